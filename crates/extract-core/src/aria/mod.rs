//! What ARIA and HTML say of an element by itself: its role, and the elements that it refers to.

mod ids;
mod role;

pub(crate) use ids::Ids;
pub(crate) use role::{Kind, Role, is_editable};

use crate::parse::{Node, Tree};

/// Whether the snapshot of a live page has noted this of the element. `docs/agents.md` lists the notes.
pub(crate) fn is_noted(element: Node<'_>, note: &str) -> bool {
    element.attribute("data-pagelens").is_some_and(|notes| notes.split(' ').any(|it| it == note))
}

/// Whether the page is a snapshot, in which all that is hidden says so itself.
pub(crate) fn is_live(tree: &Tree<'_>) -> bool {
    tree.document().child_elements().next().is_some_and(|root| is_noted(root, "live"))
}

/// Whether the element declares one of these roles.
pub(crate) fn has_role(element: Node<'_>, roles: &[&str]) -> bool {
    element.attribute("role").is_some_and(|own| roles.iter().any(|role| own.trim_ascii().eq_ignore_ascii_case(role)))
}

/// Whether a state such as `aria-invalid` has any value but the one that turns it off.
pub(crate) fn is_on(element: Node<'_>, state: &str) -> bool {
    element.attribute(state).is_some_and(|value| !value.is_empty() && !value.eq_ignore_ascii_case("false"))
}
