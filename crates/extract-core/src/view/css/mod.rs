//! The cascade of the page's own style sheets, for the few properties that change what text means. Nothing is fetched.

mod index;
mod look;
mod media;
mod names;
mod rule;
mod syntax;

use index::Index;
use look::Change;
pub(super) use look::{Declared, Look};
use names::Names;

use crate::base::memo::quick_hash;
use crate::parse::{NameBits, Node, Tag, Tree};

/// What a `class` attribute brings: a range of [`Cascade::lists`], and its names.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidates(u32, u32, Names);

/// What an element passes on to its children.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// How many rules it and its ancestors have made active.
    active: u32,
    /// The [`tag_bits`] of those rules.
    tags: u64,
    names: Names,
}

/// The tags that a rule is for, as a set that may seem to have more.
#[inline(always)]
fn tag_bits(tag: Tag) -> u64 {
    if tag == Tag::None { u64::MAX } else { 1 << (tag as u8 % 64) }
}

/// A rule is not made active again while it is among this many that were made so last.
const RECENT: usize = 64;
/// Noting a rule for later takes memory, which this bounds.
const STEPS_PER_KEPT_RULE: usize = 8;

#[derive(Default)]
pub(super) struct Cascade<'t> {
    index: Index<'t>,
    /// The rules of each `class` that has been looked up, end to end.
    lists: Vec<u32>,
    /// The general rules, and then those that the open elements have for what is inside them. Each is with the
    /// tag that it is for.
    active: Vec<(Tag, u32)>,
    /// The [`tag_bits`] of the general rules.
    general_tags: u64,
    candidates: Vec<u32>,
    matched: Vec<((u16, u32, u32), Declared)>,
}

impl<'t> Cascade<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let mut index = Index::of(tree);
        index.work = index.work.filter(|_| !index.is_empty());
        let active: Vec<_> = index.general.iter().map(|&at| (index.live[at as usize].tag, at)).collect();
        let general_tags = active.iter().fold(0, |tags, &(tag, _)| tags | tag_bits(tag));
        Self { active, general_tags, index, ..Self::default() }
    }

    /// Those of a `class` whose names are yet to be added.
    pub fn new_candidates(&self) -> Candidates {
        Candidates(self.lists.len() as u32, self.lists.len() as u32, Names::default())
    }

    /// Adds to the newest candidates.
    #[inline]
    pub fn add_class(&mut self, class: &str, own: &mut Candidates) {
        let Some(work) = self.index.work.filter(|work| !work.steps.is_out()) else { return };
        let (hash, known) = (quick_hash(class), self.lists.len());
        let looked_at = self.index.find(b'.', class, hash, &mut self.lists);
        work.steps.take(looked_at + STEPS_PER_KEPT_RULE * (self.lists.len() - known));
        (own.1, own.2) = (self.lists.len() as u32, own.2.and(hash));
    }

    /// An element's look, or `None` if no rule changes it in a way that is `also` asked about or would change how it is
    /// read. Elements come in page order. `context` is the parent's, and becomes the element's own.
    #[inline(always)]
    pub fn look(
        &mut self,
        element: Node<'t>,
        own: Candidates,
        inline: Declared,
        also: Look,
        context: &mut Context,
    ) -> Option<Look> {
        // With no steps left, the sheets apply to no further element, which hides nothing.
        let (tag, steps) = (element.tag(), &self.index.work?.steps);
        // With no children, only a picture, a frame or a field has anything to hide.
        if steps.is_out()
            || (element.first_child().is_none() && !matches!(tag, Tag::Img | Tag::Iframe | Tag::Input | Tag::Br))
        {
            return None;
        }
        context.names = context.names.union(own.2);
        let may_have_rules = (own.0 < own.1)
            | ((self.general_tags | context.tags) & tag_bits(tag) != 0)
            | (self.index.has_ids & element.may_have_any(const { NameBits::of(&["id"]) }));
        if !may_have_rules {
            return None;
        }
        *context = self.gather(element, own, *context);
        if self.candidates.is_empty() { None } else { self.resolve(element, inline, also) }
    }

    /// Finds the rules that may match an element, and makes active those that it has for what is inside it.
    #[inline(never)]
    fn gather(&mut self, element: Node<'t>, own: Candidates, mut context: Context) -> Context {
        let (tag, steps) = (element.tag(), &element.work().steps);
        self.active.truncate(self.index.general.len() + context.active as usize);
        self.candidates.clear();
        if own.0 < own.1 {
            self.candidates.extend_from_slice(&self.lists[own.0 as usize..own.1 as usize]);
        }
        if self.index.has_ids
            && let Some(id) = element.attribute("id")
        {
            let hash = quick_hash(&id);
            context.names = context.names.and(hash);
            steps.take(self.index.find(b'#', &id, hash, &mut self.candidates));
        }
        steps.take(self.candidates.len() + self.active.len() / 8);
        let (live, inherited, names) = (&self.index.live, self.active.len(), context.names);
        let fits = |at: u32| {
            let rule = &live[at as usize];
            (rule.tag == tag || rule.tag == Tag::None) && names.may_hold(rule.needs)
        };
        let mut kept = 0;
        for number in 0..self.candidates.len() {
            let at = self.candidates[number];
            let rule = &live[at as usize];
            if rule.is_for_inside
                && names.may_hold(rule.needs)
                && !self.active.iter().rev().take(RECENT).any(|&(_, it)| it == at)
            {
                self.active.push((rule.tag, at));
                (context.active, context.tags) = (context.active + 1, context.tags | tag_bits(rule.tag));
                steps.take(STEPS_PER_KEPT_RULE);
            }
            self.candidates[kept] = at;
            kept += usize::from(!rule.is_for_inside && fits(at));
        }
        self.candidates.truncate(kept);
        for &(wanted, at) in &self.active[..inherited] {
            if (wanted == tag || wanted == Tag::None) && fits(at) {
                self.candidates.push(at);
            }
        }
        context
    }

    /// Most rules only undo what others do, and are tried only where one of those has matched.
    fn resolve(&mut self, element: Node<'t>, inline: Declared, also: Look) -> Option<Look> {
        let (live, telling) = (&self.index.live, Look::telling(element.tag()) | also);
        let (mut raised, mut is_last_pass) = (inline.set() & telling, false);
        let given = element.work().steps.left() as usize;
        let mut steps = given.saturating_sub(self.candidates.len());
        self.matched.clear();
        loop {
            let at_stake = raised.qualified();
            for rule in self.candidates.iter().map(|&at| &live[at as usize]) {
                let tells = rule.declared.set().intersects(telling);
                let is_wanted =
                    if is_last_pass { !tells && rule.declared.decided().intersects(at_stake) } else { tells };
                if is_wanted && let Some(rank) = rule.rank_for(element, &mut steps) {
                    raised |= rule.declared.set() & telling;
                    self.matched.push((rank, rule.declared));
                }
            }
            if std::mem::replace(&mut is_last_pass, true) || raised.is_empty() {
                break;
            }
        }
        // With the last step gone, a match may have been cut short.
        if !element.work().steps.take(given - steps + usize::from(steps == 0)) || self.matched.is_empty() {
            return None;
        }
        let layers = [self.winners(|it| it.normal), inline.normal, self.winners(|it| it.important), inline.important];
        Some(layers.iter().fold(Look::empty(), |look, change| change.apply(look)))
    }

    /// Each flag as the matched rule of the highest rank decides it.
    fn winners(&self, part: fn(&Declared) -> Change) -> Change {
        let mut winners = Change::default();
        for (_, declared) in &self.matched {
            winners =
                Change { decided: winners.decided | part(declared).decided, set: winners.set | part(declared).set };
        }
        let mut rest = if self.matched.len() > 1 { winners.set.bits() } else { 0 };
        while rest != 0 {
            let flag = Look::from_bits_retain(1 << rest.trailing_zeros());
            let deciding = self.matched.iter().filter(|(_, declared)| part(declared).decided.contains(flag));
            let last = deciding.max_by_key(|(rank, _)| *rank);
            winners.set.set(flag, last.is_some_and(|(_, declared)| part(declared).set.contains(flag)));
            rest &= rest - 1;
        }
        winners
    }
}
