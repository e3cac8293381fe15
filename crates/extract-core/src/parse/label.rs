//! The text of an element, whether or not it is shown.

use super::Node;
use crate::base::limits::NEAR_BYTES;
use crate::base::text::is_ink;
use crate::base::work::tick;

/// Ends a label that the page's steps ran out in, so that it passes no test of what the whole text is.
const CUT: char = '\0';

/// A search of an element's text, shown or not, without white space.
pub(crate) fn label(node: Node<'_>) -> impl Iterator<Item = char> {
    // Each node is a step, as each character is.
    let mut all = node.all_descendants().flat_map(|inner| inner.as_text().map_or(" ", unindented).chars());
    let mut steps = node.work().search(std::iter::repeat(()));
    let mut is_cut = false;
    std::iter::from_fn(move || {
        loop {
            let c = all.next().filter(|_| !is_cut)?;
            tick(1);
            is_cut = steps.next().is_none();
            if is_cut || is_ink(c) {
                return Some(if is_cut { CUT } else { c });
            }
        }
    })
}

/// Passes over usual indentation at once. One character stays, as the node's step.
fn unindented(text: &str) -> &str {
    let blank = text.bytes().take(NEAR_BYTES).take_while(u8::is_ascii_whitespace).count();
    &text[blank.saturating_sub(1)..]
}

/// The first character of the [`label`], found more quickly.
pub(crate) fn label_initial(node: Node<'_>) -> Option<char> {
    // Most labels start in the first text down the first children.
    let first = std::iter::successors(node.first_child(), |inner| inner.first_child()).take(3).last()?;
    let mut start = first.as_text().unwrap_or("").bytes().take(NEAR_BYTES);
    if let Some(first @ b'!'..=b'~') = start.find(|byte| !byte.is_ascii_whitespace()) {
        return Some(first.into());
    }
    let mut texts = node.descendants().filter_map(Node::as_text).take_while(|text| node.work().may_read(text.len()));
    texts.find_map(|text| text.trim_ascii_start().chars().find(|&c| is_ink(c)))
}

/// The [`label`], unless it is longer than `max` characters.
pub(crate) fn short_label(node: Node<'_>, max: usize) -> Option<String> {
    let mut label = label(node);
    let head: String = label.by_ref().take(max).collect();
    (label.next().is_none() && !head.ends_with(CUT)).then_some(head)
}
