//! Which elements are form controls, when the caller asks for them.

use super::Marks;
use crate::parse::{Node, Tag, short_label};

/// An element with more text than this is a clickable card, whose text is content.
const MAX_WIDGET_LABEL: usize = 60;
const WIDGET_ROLES: [&str; 4] = ["button", "checkbox", "radio", "switch"];

pub(super) fn is_control(element: Node<'_>, marks: Marks) -> bool {
    match element.tag() {
        Tag::Input => !element.attribute("type").is_some_and(|kind| kind.trim().eq_ignore_ascii_case("hidden")),
        Tag::Button | Tag::Select | Tag::Textarea => true,
        Tag::Div | Tag::Span | Tag::Other if marks.intersects(Marks::HAS_ROLE) => {
            WIDGET_ROLES.iter().any(|role| element.attribute_is("role", role))
                && short_label(element, MAX_WIDGET_LABEL).is_some()
                && !element
                    .descendants()
                    .any(|inner| matches!(inner.tag(), Tag::Input | Tag::A) || inner.tag().is_heading())
        }
        _ => false,
    }
}
