//! Takes secrets out of the tree, so that no later stage can write one: first the values of secret fields, then their
//! echoes elsewhere on the page.
//!
//! `js/page/secrets` does the same in a live page, with the same words. The cases in `tests/secrets.jsonl` hold both
//! to the same answers.

mod echoes;
mod fields;
mod names;
mod numbers;

use std::ops::Range;

pub(crate) use numbers::card_number;

use crate::parse::{Node, NodeId, Tag, Tree};

/// What a secret value is overwritten with. Being a control character, it is never written.
pub(crate) const MASK: char = '\u{1}';
/// What is written in its place.
pub(crate) const WITHHELD: &str = "(not shown)";

/// The values that have been found to be secret.
#[derive(Default)]
pub(crate) struct Secrets(Vec<String>);

enum Edit {
    Text(NodeId, String),
    /// An attribute's value, as a range of the source.
    Mask(Range<usize>),
}

impl Secrets {
    /// Finds the tree's secrets, and takes them out together with those that are known already. `with_controls`
    /// says that the values of fields will be written.
    pub fn withhold(&mut self, tree: &mut Tree<'_>, with_controls: bool) {
        let mut masks = Vec::new();
        for field in fields::secret(tree, with_controls, &mut self.0) {
            match field.tag() {
                Tag::Input => masks.extend(field.written("value").and_then(|it| mask(tree, it.as_written()))),
                _ => masks.extend(texts(field).map(|text| Edit::Text(text.id, MASK.into()))),
            }
        }
        let echoes = echoes::edits(tree, &self.0);
        for edit in echoes.into_iter().chain(masks) {
            match edit {
                Edit::Text(node, text) => tree.replace_text(node, text),
                Edit::Mask(range) => tree.overwrite(range, MASK),
            }
        }
    }

    /// Whether an address repeats a secret.
    pub fn is_in(&self, address: &str) -> bool {
        echoes::is_in(address, &self.0)
    }
}

fn mask(tree: &Tree<'_>, written: &str) -> Option<Edit> {
    tree.range_of(written).map(Edit::Mask)
}

fn texts(element: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    element.descendants().filter(|node| node.as_text().is_some())
}
