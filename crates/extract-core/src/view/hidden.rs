//! What a hidden element would show.

use std::iter::successors;

use super::ItemId;
use super::visibility::is_never_text;
use crate::base::scan::{WIDTH, Window};
use crate::base::text::collapse;
use crate::parse::{Node, NodeId, Tag};

/// A shorter text node is a label or a name. See [`weight`].
const MIN_PROSE_WEIGHT: usize = 40;

/// An outermost element that the page hides.
#[derive(Clone, Copy)]
pub(super) struct Hidden {
    pub node: NodeId,
    pub parent: ItemId,
    /// The item that would follow it. It may be one past the last.
    pub next: ItemId,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Attribute,
    Style,
    Class,
    Aria,
    StyleSheet,
    OutOfSight,
}

/// Text that the page has and the view has not.
pub(crate) struct HiddenText<'t> {
    pub element: Node<'t>,
    /// The item that would follow it. It may be one past the last.
    pub next: ItemId,
    pub text: String,
    /// What hides it.
    pub cause: &'static str,
}

impl<'t> HiddenText<'t> {
    pub(super) fn of(element: Node<'t>, hidden: Hidden) -> Option<Self> {
        let text = Some(text(element)).filter(|text| !text.is_empty())?;
        let cause = match hidden.cause {
            Cause::Attribute => "the hidden attribute",
            Cause::Style => "its style",
            Cause::Class => "its class",
            Cause::Aria => "aria-hidden",
            Cause::StyleSheet => "a style sheet",
            Cause::OutOfSight => "its size or position",
        };
        Some(Self { element, next: hidden.next, text, cause })
    }
}

/// The bytes that are not white space. A Chinese character weighs three, and says about as much as three letters.
pub(super) fn weight(text: &str) -> usize {
    let in_chunk = |at| Window::at(text.as_bytes(), at).test(|chunk| !chunk.blank()).len() as usize;
    (0..text.len()).step_by(WIDTH).map(in_chunk).sum()
}

/// The weight of a text node that is long enough to be part of a sentence.
pub(super) fn prose_weight(text: &str) -> usize {
    Some(text)
        .filter(|text| text.len() >= MIN_PROSE_WEIGHT)
        .map(weight)
        .filter(|&it| it >= MIN_PROSE_WEIGHT)
        .unwrap_or(0)
}

/// What is in an element outside its dialogs, by [`weight`].
#[derive(Default)]
pub(super) struct Contents<'t> {
    pub weight: usize,
    pub linked: usize,
    pub prose: usize,
    /// The text nodes that count as prose.
    pub passages: Vec<&'t str>,
    pub headings: usize,
    pub has_h1: bool,
    pub has_main: bool,
    pub has_fields: bool,
}

impl<'t> Contents<'t> {
    pub fn of(element: Node<'t>) -> Self {
        let mut contents = Self::default();
        for node in entered(element, |inner| !is_dialog(inner)) {
            if let Some(text) = node.as_text() {
                let weight = weight(text);
                contents.weight += weight;
                if weight > 0 && node.ancestors().take(3).any(|outer| outer.tag() == Tag::A) {
                    contents.linked += weight;
                } else if weight >= MIN_PROSE_WEIGHT {
                    contents.prose += weight;
                    contents.passages.push(text);
                }
                continue;
            }
            let tag = node.tag();
            contents.headings += usize::from(tag.is_heading());
            contents.has_h1 |= tag == Tag::H1;
            contents.has_main |= is_main(node);
            contents.has_fields |= tag == Tag::Textarea
                || (tag == Tag::Input && !["hidden", "checkbox"].iter().any(|kind| node.attribute_is("type", kind)));
        }
        contents
    }

    /// Whether it is neither a menu nor a form.
    pub fn is_text(&self) -> bool {
        2 * self.linked < self.weight && !self.has_fields
    }
}

pub(super) fn is_main(element: Node<'_>) -> bool {
    element.tag() == Tag::Main || element.attribute_is("role", "main")
}

pub(super) fn is_dialog(element: Node<'_>) -> bool {
    element.attribute("role").is_some_and(|role| role.ends_with("dialog")) || element.attribute_is("aria-modal", "true")
}

/// The nodes in an element, hidden or not, without the insides of those that are never text.
pub(super) fn readable(element: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    entered(element, |_| true)
}

fn entered(element: Node<'_>, is_wanted: fn(Node<'_>) -> bool) -> impl Iterator<Item = Node<'_>> {
    successors(Some(element), move |&node| {
        let mut upwards = successors(Some(node), |up| up.parent()).take_while(|up| up.id != element.id);
        node.first_child()
            .filter(|_| is_wanted(node))
            .filter(|_| !is_never_text(node) || (node.id == element.id && node.tag() == Tag::Button))
            .or_else(|| upwards.find_map(Node::next_sibling))
    })
}

/// On one line.
pub(super) fn text(element: Node<'_>) -> String {
    let is_break = |node: Node<'_>| node.tag().is_block() || node.tag() == Tag::Br;
    let mut text = String::new();
    for node in readable(element) {
        if is_break(node) || node.previous_sibling().is_some_and(is_break) {
            text.push(' ');
        }
        text.push_str(node.as_text().unwrap_or(""));
    }
    collapse(&text)
}

#[cfg(test)]
mod tests {
    use crate::view::{Conventions, View};

    #[test]
    fn hidden_elements_are_listed_with_their_text_and_place() {
        let page = "<p>a</p><div hidden><p>b</p>c<script>d</script></div><i hidden> </i><svg hidden>e</svg><p>f</p>";
        let (tree, conventions) = (crate::parse::parse(page, true), Conventions::default());
        let view = View::of(&tree, &conventions);
        let listed: Vec<_> =
            view.hidden_texts().map(|it| (it.element.name(), it.cause, it.text, view.line(it.next))).collect();
        assert_eq!(listed, [("div", "the hidden attribute", "b c".to_owned(), "f".to_owned())]);
    }
}
