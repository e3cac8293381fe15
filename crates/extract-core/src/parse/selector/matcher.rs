//! Matches selectors on a whole page at once, a set of elements at a time.
//!
//! Asking each element in turn, as a browser does, goes back over its ancestors and siblings: quadratic for `a ~ b`,
//! and exponential in nested `:is()`. Here each part of a selector costs at most one pass over the page.

use selectors::attr::{AttrSelectorOperator, CaseSensitivity, ParsedAttrSelectorOperation, ParsedCaseSensitivity};
use selectors::parser::{Combinator, Component, NthSelectorData};

use super::{Css, Selector};
use crate::base::work::{BYTES_PER_STEP, tick};
use crate::base::{Error, ErrorKind};
use crate::parse::{Node, NodeId, Space, Tree};

/// Selectors are input too, so each of their bytes adds this many steps to what the page allows.
const STEPS_PER_SELECTOR_BYTE: usize = 256;
/// Making the index costs about as much as this many passes.
const PASSES_BEFORE_INDEX: usize = 8;
const MAX_BUCKETS: usize = 1 << 16;

type Complex = selectors::parser::Selector<Css>;
/// Elements by their places in page order, ascending. The document has the place 0, and is in no set.
type Set = Vec<u32>;

/// By node: whether any of the selectors matches it.
pub(crate) fn matches<'s>(tree: &Tree, selectors: impl IntoIterator<Item = &'s Selector>) -> Result<Vec<bool>, Error> {
    let (mut flags, mut matcher) = (vec![false; tree.len()], None);
    for selector in selectors {
        let matcher = matcher.get_or_insert_with(|| Matcher::new(tree));
        matcher.own_steps = matcher.own_steps.saturating_add(STEPS_PER_SELECTOR_BYTE * selector.css.len());
        for complex in selector.list.slice() {
            // Going on with fewer matches would let through what the caller has excluded.
            for place in matcher.subjects(complex).ok_or_else(|| too_costly(selector))? {
                flags[matcher.at(place).node.index()] = true;
            }
        }
    }
    Ok(flags)
}

fn too_costly(selector: &Selector) -> Error {
    let message = format!(
        "the selectors up to `{}` need more than the limit of {} steps for each byte of this page; give fewer or \
         simpler ones",
        selector.css,
        crate::base::limits::STEPS_PER_BYTE
    );
    Error::new(ErrorKind::TooLarge, message)
}

/// Its methods give `None` once the steps have run out.
struct Matcher<'t> {
    tree: &'t Tree<'t>,
    elements: Vec<Element>,
    /// By place, and all zero between uses.
    notes: Vec<u32>,
    /// Elements by the hashes of their tag, id, classes and attributes' names. Empty until it pays.
    index: Vec<Set>,
    passes: usize,
    /// Steps to use before the page's, so that a few selectors still work on a page that has none left.
    own_steps: usize,
}

#[derive(Clone, Copy)]
struct Element {
    node: NodeId,
    parent: u32,
    /// The place after its last descendant.
    end: u32,
}

impl<'t> Matcher<'t> {
    fn new(tree: &'t Tree<'t>) -> Self {
        let mut elements = vec![Element { node: NodeId::DOCUMENT, parent: 0, end: 0 }];
        let mut open = 0;
        for node in tree.document().all_descendants().filter(|node| node.is_element()) {
            let (place, parent) = (elements.len() as u32, node.parent().map_or(NodeId::DOCUMENT, |parent| parent.id));
            while elements[open as usize].node != parent {
                elements[open as usize].end = place;
                open = elements[open as usize].parent;
            }
            elements.push(Element { node: node.id, parent: open, end: u32::MAX });
            open = place;
        }
        let own_steps = PASSES_BEFORE_INDEX * (elements.len() + tree.source().len() / BYTES_PER_STEP);
        Self { tree, notes: vec![0; elements.len()], elements, index: Vec::new(), passes: 0, own_steps }
    }

    fn at(&self, place: u32) -> Element {
        self.elements[place as usize]
    }

    fn node(&self, place: u32) -> Node<'t> {
        self.tree.node(self.at(place).node)
    }

    fn pay(&mut self, steps: usize) -> Option<()> {
        tick(steps);
        let own = steps.min(self.own_steps);
        self.own_steps -= own;
        self.tree.work.steps.take(steps - own).then_some(())
    }

    /// What a selector matches, found from left to right.
    fn subjects(&mut self, selector: &Complex) -> Option<Set> {
        let mut found = Set::new();
        for compound in compounds(selector).rev() {
            found = match compound.last().and_then(Component::as_combinator) {
                Some(_) if found.is_empty() => break,
                Some(combinator) => self.related(compound, combinator, &found, true)?,
                None => self.compound(compound)?,
            };
        }
        Some(found)
    }

    /// The elements for which a selector in `:has()` holds, found from right to left.
    fn anchors(&mut self, selector: &Complex) -> Option<Set> {
        let (mut found, mut link) = (Set::new(), None);
        for compound in compounds(selector) {
            found = match link {
                Some(_) if found.is_empty() => break,
                Some(combinator) => self.related(compound, combinator, &found, false)?,
                None => self.compound(compound)?,
            };
            link = compound.last().and_then(Component::as_combinator);
        }
        Some(found)
    }

    /// The matches of `compound` that a combinator joins to one of `others`, which stand on its left or on its right.
    fn related(&mut self, compound: &[Component<Css>], by: Combinator, others: &[u32], on_left: bool) -> Option<Set> {
        let mut found = self.compound(compound)?;
        let Self { elements, notes, .. } = self;
        let at = |place: u32| elements[place as usize];
        if by == Combinator::Descendant {
            let (mut rest, mut reach) = (others, 0);
            found.retain(|&place| {
                while let [other, after @ ..] = rest
                    && *other < place + u32::from(!on_left)
                {
                    (rest, reach) = (after, reach.max(at(*other).end));
                }
                if on_left { place < reach } else { rest.first().is_some_and(|&next| next < at(place).end) }
            });
            return Some(found);
        }
        // Two elements are joined if they lead to the same place.
        let meeting = |place: u32, is_left: bool| match (by, is_left) {
            (Combinator::Child, true) | (Combinator::NextSibling, false) => place as usize,
            (Combinator::NextSibling, true) => {
                let Element { parent, end, .. } = at(place);
                if elements.get(end as usize).is_some_and(|next| next.parent == parent) { end as usize } else { 0 }
            }
            _ => at(place).parent as usize,
        };
        // Of those that lead to one place, the first is noted if they are on the left, and otherwise the last.
        for &other in others {
            let note = &mut notes[meeting(other, on_left)];
            if *note == 0 || !on_left {
                *note = other;
            }
        }
        found.retain(|&place| match notes[meeting(place, !on_left)] {
            0 => false,
            other if on_left => other < place,
            other => other > place,
        });
        others.iter().for_each(|&other| notes[meeting(other, on_left)] = 0);
        Some(found)
    }

    fn compound(&mut self, parts: &[Component<Css>]) -> Option<Set> {
        let mut found = self.candidates(parts);
        for part in parts.iter().filter(|part| !part.is_combinator()) {
            if found.is_empty() {
                break;
            }
            let mut steps = found.len();
            let members = match part {
                Component::Is(list) | Component::Where(list) | Component::Negation(list) => {
                    self.union(&mut list.slice().iter(), Self::subjects)?
                }
                Component::Has(list) => self.union(&mut list.iter().map(|it| &it.selector), Self::anchors)?,
                Component::Nth(nth) => self.nth((1..self.elements.len() as u32).collect(), nth)?,
                Component::NthOf(nth) => {
                    let among = self.union(&mut nth.selectors().iter(), Self::subjects)?;
                    self.nth(among, nth.nth_data())?
                }
                _ => {
                    found.retain(|&place| has(self.node(place), part, &mut steps));
                    self.pay(steps)?;
                    continue;
                }
            };
            found.retain(|place| members.binary_search(place).is_ok() != matches!(part, Component::Negation(_)));
            self.pay(steps)?;
        }
        Some(found)
    }

    fn union(
        &mut self,
        list: &mut dyn Iterator<Item = &Complex>,
        find: fn(&mut Self, &Complex) -> Option<Set>,
    ) -> Option<Set> {
        let mut all = Set::new();
        for selector in list {
            let found = find(self, selector)?;
            self.pay(all.len())?;
            let (mut merged, mut rest) = (Set::new(), all.as_slice());
            for place in found {
                let (before, after) = rest.split_at(rest.partition_point(|&other| other < place));
                merged.extend_from_slice(before);
                merged.push(place);
                rest = after.strip_prefix(&[place]).unwrap_or(after);
            }
            merged.extend_from_slice(rest);
            all = merged;
        }
        Some(all)
    }

    /// Those that have the wanted number among their siblings in the set.
    fn nth(&mut self, mut among: Set, nth: &NthSelectorData) -> Option<Set> {
        self.pay(among.len())?;
        let name =
            |place: u32| self.node(place).name_number() * 4 + self.node(place).space().map_or(3, |it| it as usize);
        let family = |place: u32| (self.at(place).parent, if nth.ty.is_of_type() { name(place) } else { 0 });
        let mut sorted = among.clone();
        sorted.sort_by_cached_key(|&place| family(place).1);
        sorted.sort_by_cached_key(|&place| family(place).0 as usize);
        let mut is_wanted = Vec::new();
        for siblings in sorted.chunk_by(|&one, &other| family(one) == family(other)) {
            let number = |before: usize| if nth.ty.is_from_end() { siblings.len() - before } else { before + 1 };
            let may_count = !nth.ty.is_only() || siblings.len() == 1;
            is_wanted.extend((0..siblings.len()).map(|it| may_count && nth.an_plus_b.matches_index(number(it) as i32)));
        }
        sorted.iter().zip(is_wanted).for_each(|(&place, is_wanted)| self.notes[place as usize] = is_wanted.into());
        among.retain(|&place| std::mem::take(&mut self.notes[place as usize]) == 1);
        Some(among)
    }

    /// All the matches of a compound, and perhaps other elements.
    fn candidates(&mut self, parts: &[Component<Css>]) -> Set {
        self.passes += 1;
        if self.passes == PASSES_BEFORE_INDEX {
            self.make_index();
        }
        let names = parts.iter().filter(|_| !self.index.is_empty()).filter_map(|part| match part {
            Component::LocalName(name) => Some(&name.name),
            Component::ID(name) | Component::Class(name) => Some(name),
            Component::AttributeInNoNamespaceExists { local_name, .. }
            | Component::AttributeInNoNamespace { local_name, .. } => Some(local_name),
            _ => None,
        });
        let fewest = names.map(|name| &self.index[bucket(name.0.as_bytes(), &self.index)]).min_by_key(|set| set.len());
        fewest.cloned().unwrap_or_else(|| (1..self.elements.len() as u32).collect())
    }

    fn make_index(&mut self) {
        let mut index = vec![Set::new(); (4 * self.elements.len()).min(MAX_BUCKETS)];
        for place in 1..self.elements.len() as u32 {
            let mut add = |name: &[u8]| {
                let at = bucket(name, &index);
                if index[at].last() != Some(&place) {
                    index[at].push(place);
                }
            };
            let node = self.node(place);
            add(node.name().as_bytes());
            node.written_attributes().for_each(|(name, _)| add(name));
            node.whole_attribute("id").inspect(|id| add(id.as_bytes()));
            let classes = node.whole_attribute("class").unwrap_or_default();
            classes.split_ascii_whitespace().for_each(|class| add(class.as_bytes()));
        }
        self.index = index;
    }
}

/// From right to left. Each but the leftmost ends with the combinator on its left.
fn compounds(selector: &Complex) -> impl DoubleEndedIterator<Item = &[Component<Css>]> {
    selector.iter_raw_match_order().as_slice().split_inclusive(Component::is_combinator)
}

/// The same in any ASCII case.
fn bucket(name: &[u8], index: &[Set]) -> usize {
    let hash = name.iter().fold(0, |hash, byte| crate::base::words::mix(hash, byte.to_ascii_lowercase().into()));
    hash as usize % index.len()
}

/// Whether an element passes a test that looks at no other element.
pub(super) fn has(element: Node<'_>, part: &Component<Css>, steps: &mut usize) -> bool {
    let is_html = element.space() == Some(Space::Html);
    let mut attribute = |name: &str| {
        let value = element.whole_attribute(name);
        *steps += element.written_attributes().len() + value.as_ref().map_or(0, |value| value.len() / BYTES_PER_STEP);
        value
    };
    let compare = |own: &str, operator: AttrSelectorOperator, value: &str, case: ParsedCaseSensitivity| {
        let ignores_case = case == ParsedCaseSensitivity::AsciiCaseInsensitive
            || (is_html && case == ParsedCaseSensitivity::AsciiCaseInsensitiveIfInHtmlElementInHtmlDocument);
        let case = if ignores_case { CaseSensitivity::AsciiCaseInsensitive } else { CaseSensitivity::CaseSensitive };
        operator.eval_str(own, value, case)
    };
    match part {
        Component::LocalName(name) => element.name() == if is_html { &name.lower_name.0 } else { &name.name.0 },
        Component::ID(id) => attribute("id").is_some_and(|own| own == id.0),
        Component::Class(class) => attribute("class").is_some_and(|own| crate::base::text::has_token(&own, &class.0)),
        Component::AttributeInNoNamespaceExists { local_name, .. } => attribute(&local_name.0).is_some(),
        Component::AttributeInNoNamespace { local_name, operator, value, case_sensitivity } => {
            attribute(&local_name.0).is_some_and(|own| compare(&own, *operator, &value.0, *case_sensitivity))
        }
        Component::AttributeOther(test) => attribute(&test.local_name.0).is_some_and(|own| match &test.operation {
            ParsedAttrSelectorOperation::Exists => true,
            ParsedAttrSelectorOperation::WithValue { operator, case_sensitivity, value } => {
                compare(&own, *operator, &value.0, *case_sensitivity)
            }
        }),
        Component::Empty => element.children().all(|child| child.as_comment().is_some()),
        Component::Root | Component::Scope | Component::ImplicitScope | Component::ParentSelector => {
            !element.parent().is_some_and(Node::is_element)
        }
        Component::ExplicitUniversalType | Component::ExplicitAnyNamespace | Component::RelativeSelectorAnchor => true,
        // No prefix can be declared and every element has a namespace. The parser refuses all the rest.
        _ => false,
    }
}
