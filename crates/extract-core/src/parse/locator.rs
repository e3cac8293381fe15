//! Gives a short CSS selector that matches one element and no other.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;

use super::{Node, NodeId, Space, Tree};

/// Longer names are usually generated, and would make the selector long.
const MAX_NAME_BYTES: usize = 48;
/// Names with more digits, such as `post-1042` or `css-1x9f3a`, differ between a site's pages or builds.
const MAX_STABLE_DIGITS: usize = 1;
/// Bounds the memory. Names that first come later than this many others are not used.
const MAX_NAMES: usize = 100_000;

/// Made once for a page, in one pass over its elements.
pub(crate) struct Locator<'t> {
    /// How many elements each simple selector matches.
    counts: HashMap<Name<'t>, u32>,
    /// By node: its place among its parent's elements, from 1.
    places: Vec<u32>,
    /// By node: whether no sibling has its tag name.
    is_only_of_type: Vec<bool>,
    /// Many paths lead through the same elements.
    unique_names: RefCell<HashMap<NodeId, Option<String>>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Name<'t> {
    Tag(&'t str),
    Id(Cow<'t, str>),
    Class(&'t str, Cow<'t, str>),
}

impl<'t> Locator<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        let (places, is_only_of_type) = (vec![0; tree.len()], vec![false; tree.len()]);
        let mut locator = Self { counts: HashMap::new(), places, is_only_of_type, unique_names: RefCell::default() };
        let mut siblings = Vec::new();
        for parent in std::iter::once(tree.document()).chain(tree.elements()) {
            siblings.clear();
            for (place, child) in (1..).zip(parent.child_elements()) {
                locator.places[child.id.index()] = place;
                siblings.push(child);
                for name in names(child) {
                    if locator.counts.len() < MAX_NAMES || locator.counts.contains_key(&name) {
                        *locator.counts.entry(name).or_default() += 1;
                    }
                }
            }
            siblings.sort_by_cached_key(|sibling| sibling.name_number());
            for same in siblings.chunk_by(|a, b| a.name_number() == b.name_number()) {
                locator.is_only_of_type[same[0].id.index()] = same.len() == 1;
            }
        }
        locator
    }

    /// A name of the element's own if it has one, else a path from the nearest ancestor that does.
    pub fn selector(&self, element: Node<'t>) -> String {
        let mut steps = Vec::new();
        for node in std::iter::successors(Some(element), |node| node.parent()).filter(|node| node.is_element()) {
            if let Some(name) = self.unique_names.borrow_mut().entry(node.id).or_insert_with(|| self.unique_name(node))
            {
                steps.push(name.clone());
                break;
            }
            let mut step = if has_plain_tag(node) { node.name().to_owned() } else { String::new() };
            if !node.parent().is_some_and(Node::is_element) {
                step = ":root".to_owned();
            } else if step.is_empty() || !self.is_only_of_type[node.id.index()] {
                let _ = write!(step, ":nth-child({})", self.place(node));
            }
            steps.push(step);
        }
        steps.reverse();
        steps.join(" > ")
    }

    /// The element's number for `:nth-child`.
    pub fn place(&self, element: Node<'_>) -> u32 {
        self.places[element.id.index()]
    }

    fn unique_name(&self, element: Node<'t>) -> Option<String> {
        let digits = |name: &str| name.bytes().filter(u8::is_ascii_digit).count();
        let is_stable = |name: &str| is_identifier(name) && digits(name) <= MAX_STABLE_DIGITS;
        names(element).filter(|name| self.counts.get(name) == Some(&1)).find_map(|name| match name {
            Name::Id(id) => is_stable(&id).then(|| format!("#{id}")),
            Name::Tag(tag) => has_plain_tag(element).then(|| tag.to_owned()),
            Name::Class(tag, class) => (has_plain_tag(element) && is_stable(&class)).then(|| format!("{tag}.{class}")),
        })
    }
}

/// Best first.
fn names<'t>(element: Node<'t>) -> impl Iterator<Item = Name<'t>> {
    let (all, mut end) = (element.whole_attribute("class").unwrap_or_default(), 0);
    let classes = std::iter::from_fn(move || {
        let start = all.len() - all[end..].trim_ascii_start().len();
        end = start + all[start..].split_ascii_whitespace().next()?.len();
        Some(if let Cow::Borrowed(all) = all { all[start..end].into() } else { all[start..end].to_owned().into() })
    });
    let id = element.whole_attribute("id").map(Name::Id);
    id.into_iter()
        .chain([Name::Tag(element.name())])
        .chain(classes.map(move |class| Name::Class(element.name(), class)))
}

fn has_plain_tag(element: Node<'_>) -> bool {
    element.space() == Some(Space::Html) && is_identifier(element.name())
}

/// Whether CSS, and a shell's quotes, take the name as it is.
fn is_identifier(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::{Selector, parse};

    #[test]
    fn every_selector_matches_its_element_alone() {
        let tree = parse(
            "<main id=a><p id=a class='x md:y'>1<p class='x z'>2<p id=post-1042><o:p>3</o:p></main>\
             <div><div><div class='b&#97;r'></div><div class=bar></div></div></div><svg><a/><html/></svg><a id=9>",
            true,
        );
        let locator = Locator::new(&tree);
        for element in tree.elements() {
            let css = locator.selector(element);
            let flags = crate::parse::matches(&tree, [&Selector::parse(&css).unwrap()]).unwrap();
            let matched: Vec<_> = (0..tree.len()).filter(|&index| flags[index]).collect();
            assert_eq!(matched, [element.id.index()], "{css}");
        }
    }

    #[test]
    fn stable_names_are_preferred_to_generated_ones_and_paths() {
        let tree = parse("<div id=post-1042 class='css-1x9f3a entry'><p>1<p>2</div><div id=side></div>", true);
        let locator = Locator::new(&tree);
        let selectors: Vec<_> = tree.elements().skip(2).map(|element| locator.selector(element)).collect();
        assert_eq!(
            selectors,
            ["body", "div.entry", "div.entry > p:nth-child(1)", "div.entry > p:nth-child(2)", "#side"]
        );
    }
}
