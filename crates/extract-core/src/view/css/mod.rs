//! The cascade of the page's own style sheets, for the few properties that change what text means. Nothing is fetched.

mod index;
mod look;
mod media;
mod syntax;

use index::Index;
pub(super) use look::{Declared, Look};

use crate::base::limits::{LEAST_STYLE_STEPS, STYLE_STEPS_PER_BYTE};
use crate::parse::{Node, Tag, Tree};

/// A range of [`Cascade::lists`].
#[derive(Clone, Copy, Default)]
pub(super) struct Candidates(u32, u32);

#[derive(Default)]
pub(super) struct Cascade<'t> {
    index: Index<'t>,
    /// The rules of each `class` that has been looked up, end to end.
    lists: Vec<u32>,
    /// The general rules, and then those that the open elements have for what is inside them.
    active: Vec<u32>,
    matched: Vec<u32>,
    /// With none left, the sheets apply to no further element, which hides nothing.
    steps: usize,
}

impl<'t> Cascade<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let index = Index::of(tree);
        let steps = if index.is_empty() { 0 } else { LEAST_STYLE_STEPS + STYLE_STEPS_PER_BYTE * tree.source().len() };
        Self { active: index.general.clone(), index, steps, ..Self::default() }
    }

    pub fn for_classes(&mut self, classes: &str) -> Candidates {
        let start = self.lists.len() as u32;
        for class in classes.split_ascii_whitespace() {
            if self.steps > 0 {
                self.steps = self.steps.saturating_sub(self.index.find(b'.', class, &mut self.lists));
            }
        }
        Candidates(start, self.lists.len() as u32)
    }

    /// An element's look, or `None` if no rule matches it. Elements come in page order. `active` is the count that its
    /// parent left, and becomes the one for its children.
    #[inline]
    pub fn look(&mut self, element: Node<'t>, own: Candidates, inline: Declared, active: &mut u32) -> Option<Look> {
        if self.steps == 0 {
            return None;
        }
        self.active.truncate(self.index.general.len() + *active as usize);
        self.matched.clear();
        let (live, tag) = (&self.index.live, element.tag());
        for &rule in &self.active {
            let wanted = live[rule as usize].tag;
            if wanted == tag || wanted == Tag::None {
                self.matched.push(rule);
            }
        }
        self.steps = self.steps.saturating_sub(self.active.len() / 8);
        let inherited = self.matched.len();
        self.matched.extend_from_slice(&self.lists[own.0 as usize..own.1 as usize]);
        if self.index.has_ids
            && let Some(id) = element.attribute("id")
        {
            self.steps = self.steps.saturating_sub(self.index.find(b'#', &id, &mut self.matched));
        }
        if self.matched.is_empty() { None } else { self.resolve(element, inherited, inline, active) }
    }

    fn resolve(&mut self, element: Node<'t>, inherited: usize, inline: Declared, active: &mut u32) -> Option<Look> {
        let (live, mut number) = (&self.index.live, 0);
        self.steps = self.steps.saturating_sub(self.matched.len());
        self.matched.retain(|&at| {
            let rule = &live[at as usize];
            number += 1;
            if number > inherited && rule.is_for_inside {
                if !self.active.iter().rev().take(64).any(|&known| known == at) {
                    self.active.push(at);
                    *active += 1;
                }
                return false;
            }
            rule.selector.as_ref().is_none_or(|selector| selector.matches(element, &mut self.steps))
        });
        if self.matched.is_empty() || self.steps == 0 {
            return None;
        }
        self.matched.sort_by_cached_key(|&at| live[at as usize].rank);
        let in_order = || self.matched.iter().map(|&at| live[at as usize].declared).chain([inline]);
        let look = in_order().fold(Look::empty(), |look, declared| declared.normal.apply(look));
        Some(in_order().fold(look, |look, declared| declared.important.apply(look)))
    }
}
