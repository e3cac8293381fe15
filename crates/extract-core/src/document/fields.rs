//! Tells the fields of a template, which a style sheet lays out apart, from the parts of one word.

use crate::base::text::is_ink;
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// One character is a letter of an animated word, or an index.
const MIN_SECOND_SIZE: u32 = 2;

pub(super) fn is_phrase(tag: Tag) -> bool {
    use Tag::*;
    matches!(tag, Span | A | Label | Time | Small | Cite | B | Strong | I | Em)
}

/// Whether a phrase element would run into the one directly before it, as in `Jo Lee3 May`.
pub(super) fn runs_into_previous(view: &View<'_>, second: ItemId) -> bool {
    let Some(first) = view.previous_sibling(second).filter(|&first| is_phrase(view.items[first].tag)) else {
        return false;
    };
    if view.size(first) == 0 || view.size(second) < MIN_SECOND_SIZE {
        return false;
    }
    let seam = view.size_before(second);
    let (last_text, first_text) = (view.text_at(seam - 1), view.text_at(seam));
    let before = view.items[last_text].text.chars().rfind(|&c| is_ink(c)).unwrap_or(' ');
    let after = view.items[first_text].text.chars().find(|&c| is_ink(c)).unwrap_or(' ');
    let either = |test: &dyn Fn(ItemId) -> bool| test(first) || test(second);
    let is_apart = if either(&|index| matches!(view.items[index].tag, Tag::Label | Tag::Time)) {
        before.is_alphanumeric() && after.is_alphanumeric()
    } else {
        (before.is_lowercase() || before.is_ascii_digit())
            && (after.is_uppercase() || after.is_ascii_digit())
            && either(&|index| is_field(view, index))
    };
    is_apart && !view.ancestors(first_text).any(|outer| matches!(view.items[outer].tag, Tag::Sup | Tag::Sub))
}

/// Editors split words anywhere, into spans that have a `style` or stand bare in a paragraph.
fn is_field(view: &View<'_>, index: ItemId) -> bool {
    let item = &view.items[index];
    match item.tag {
        Tag::Small | Tag::Cite => true,
        Tag::Span | Tag::A => {
            !item.is(Marks::HAS_STYLE) && (!item.text.is_empty() || view.items[view.parent(index)].tag != Tag::P)
        }
        _ => false,
    }
}
