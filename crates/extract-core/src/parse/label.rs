//! The text of an element, whether or not it is shown.

use super::Node;
use crate::base::text::is_ink;

/// All of an element's text, shown or not, without white space.
pub(crate) fn label(node: Node<'_>) -> impl Iterator<Item = char> {
    node.texts().flat_map(str::chars).filter(|&c| is_ink(c))
}

/// The [`label`], unless it is longer than `max` characters.
pub(crate) fn short_label(node: Node<'_>, max: usize) -> Option<String> {
    let mut label = label(node);
    let head = label.by_ref().take(max).collect();
    label.next().is_none().then_some(head)
}
