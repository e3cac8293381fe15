//! What a hidden element would show.

use std::iter::successors;

use super::ItemId;
use super::visibility::is_never_text;
use crate::base::text::collapse;
use crate::parse::{Node, Tag};

/// Text that the page has and the view has not.
#[allow(dead_code, reason = "for `explain`")]
pub(crate) struct HiddenText<'t> {
    pub element: Node<'t>,
    /// The item that would follow it. It may be one past the last.
    pub next: ItemId,
    pub text: String,
    /// What hides it.
    pub cause: &'static str,
}

impl<'t> HiddenText<'t> {
    pub(super) fn of(element: Node<'t>, next: ItemId) -> Option<Self> {
        let text = Some(text(element)).filter(|text| !text.is_empty())?;
        let styled = |property, value| element.style(property).is_some_and(|found| found == value);
        let cause = match () {
            () if element.has_attribute("hidden") => "the hidden attribute",
            () if styled("display", "none") || styled("visibility", "hidden") => "its style",
            () if element.attribute_is("aria-hidden", "true") => "aria-hidden",
            () => "its class",
        };
        Some(Self { element, next, text, cause })
    }
}

/// The nodes in an element, hidden or not, without the insides of those that are never text.
pub(super) fn readable(element: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    successors(Some(element), move |&node| {
        let mut upwards = successors(Some(node), |up| up.parent()).take_while(|up| up.id != element.id);
        node.first_child().filter(|_| !is_never_text(node)).or_else(|| upwards.find_map(Node::next_sibling))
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
