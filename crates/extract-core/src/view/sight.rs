//! Text that is moved off the screen or set too small, and the short names for screen readers that stay all the same.

use super::css::Look;
use crate::base::words::split_name;
use crate::lexicon::purposes::{Purpose, purposes};
use crate::parse::{Node, Tag, label, short_label};

/// In characters. Longer text names nothing.
const MAX_NAME: usize = 80;

#[inline]
pub(super) fn is_out_of(element: Node<'_>, look: Look) -> bool {
    match look.is_off_screen() {
        true => !is_name(element, false) && !is_formula(element),
        false => look.intersects(Look::FAR_INDENTED) && !is_name(element, true),
    }
}

/// A box of no height with a link to elsewhere is spam. A closed panel has no height either, but it has a name for its
/// script to find it by, or blocks inside.
#[inline]
pub(super) fn is_flat_with_link(element: Node<'_>) -> bool {
    let is = |property, values: &[&str]| element.style(property).is_some_and(|own| values.contains(&&*own));
    let leaves = |link: Node<'_>| link.attribute("href").is_some_and(|href| href.starts_with("http"));
    element.has_attribute("style")
        && element.written_class().is_empty()
        && !element.has_attribute("id")
        && element.child_elements().any(leaves)
        && is("height", &["0", "0px", "1px"])
        && is("overflow", &["hidden"])
        && ["padding", "padding-top", "padding-bottom"].into_iter().all(|name| element.style(name).is_none())
}

/// Typesetters draw a formula, and keep its MathML out of sight.
fn is_formula(element: Node<'_>) -> bool {
    element.child_elements().next().is_some_and(|first| first.tag() == Tag::Math)
}

/// Whether an element's text says in words what an icon, a logo or a drawn price shows. `keeps_box` says that the
/// element is still where it was, with a picture in place of its text.
pub(super) fn is_name(element: Node<'_>, keeps_box: bool) -> bool {
    let Some(name) = short_label(element, MAX_NAME) else { return element.tag() == Tag::H1 };
    let needs_name =
        |tag: Tag| tag.is_cell() || tag.is_heading() || matches!(tag, Tag::A | Tag::Button | Tag::Label | Tag::Caption);
    let is_all_of = |outer: Node<'_>| needs_name(outer.tag()) && label(outer).take(MAX_NAME + 1).eq(name.chars());
    let mut words = Vec::new();
    split_name(&element.attribute("class").unwrap_or_default(), |word| words.push(word));
    let mut beside = element.preceding_elements().take(1).chain(element.following_elements().take(1));
    name.is_empty()
        || (needs_name(element.tag()) && (keeps_box || element.tag() != Tag::A))
        || purposes(&words).has(Purpose::Offscreen)
        || element.ancestors().take(2).any(is_all_of)
        || beside.any(|other| other.attribute_is("aria-hidden", "true"))
}
