//! Which inline elements change the look of their text.

use super::Style;
use crate::base::text::mentions;
use crate::lexicon::content::ORDINAL_ENDINGS;
use crate::parse::{Node, Tag, label};
use crate::view::{Convention, Footnotes, ItemId, Marks, View};

const LONGEST_ORDINAL_ENDING: usize = 3;
/// Longer text in `sub` is small print, and longer terms and summaries are prose.
const MAX_SUBSCRIPT_SIZE: u32 = 24;
const MAX_TERM_SIZE: u32 = 160;

/// The style that an element adds to `current`, but for superscripts.
pub(super) fn added_by(view: &View<'_>, index: ItemId, current: Style) -> Style {
    let item = &view.items[index];
    let by_tag = match item.tag {
        Tag::Code | Tag::Kbd | Tag::Samp | Tag::Tt => return Style::CODE,
        // Sphinx's signatures are full of `*` and `_`.
        Tag::Dt if view.node(index).has_class("sig") => return Style::CODE,
        // Markdown has no marks inside code.
        _ if current.intersects(Style::CODE) => return Style::PLAIN,
        // Google Docs wraps whole documents in a `b` that is not bold.
        Tag::B | Tag::Strong if !item.is(Marks::LIGHT) => Style::STRONG,
        Tag::Dt | Tag::Summary if view.size(index) <= MAX_TERM_SIZE => Style::STRONG,
        // Icon fonts borrow `i`, and draw a word such as `check` as a picture.
        Tag::I if mentions(item.text, "icon") => Style::PLAIN,
        Tag::I | Tag::Em => Style::EMPHASIS,
        Tag::S | Tag::Del | Tag::Strike => Style::STRIKE,
        Tag::Sub if is_lowered(view, index) && !current.intersects(Style::SUPERSCRIPT) => Style::SUBSCRIPT,
        _ => Style::PLAIN,
    };
    by_tag | by_style(view, index)
}

/// A container's weight and slant are its theme's, and so are a link's. Only a phrase or one short line stands out.
fn by_style(view: &View<'_>, index: ItemId) -> Style {
    let item = &view.items[index];
    if !item.is(Marks::BOLD | Marks::ITALIC | Marks::STRUCK) {
        return Style::PLAIN;
    }
    let is_line =
        || view.size(index) <= MAX_TERM_SIZE && !view.contains(index, |inner| inner.is(Marks::BLOCK | Marks::LIGHT));
    let stands_out = match item.tag {
        Tag::Span | Tag::Font | Tag::B | Tag::Strong | Tag::I | Tag::Em | Tag::U => true,
        Tag::P | Tag::Div => is_line(),
        _ => false,
    };
    let style = |is_set: bool, style: Style| if is_set { style } else { Style::PLAIN };
    style(stands_out && item.is(Marks::BOLD), Style::STRONG)
        | style(stands_out && item.is(Marks::ITALIC), Style::EMPHASIS)
        | style(item.is(Marks::STRUCK), Style::STRIKE)
}

/// What is written around an element's text, where a browser sets it off by drawing or by position.
#[inline]
pub(super) fn punctuation(view: &View<'_>, index: ItemId) -> Option<[&'static str; 2]> {
    let item = &view.items[index];
    let marks = match item.tag {
        Tag::Rt => ["(", ")"],
        Tag::Span if is_side_note(view, index) => ["(", ")"],
        Tag::Other if is_bare_quotation(view, index) => ["\""; 2],
        _ => return None,
    };
    (view.size(index) > 0 && view.follows(Convention::PUNCTUATION)).then_some(marks)
}

/// Sites that write their own quotation marks turn the browser's off.
fn is_bare_quotation(view: &View<'_>, index: ItemId) -> bool {
    let (element, marks) = (view.node(index), ['"', '\'', '“', '”', '‘', '„', '«', '»', '「', '『']);
    element.name() == "q"
        && label(element).next().is_some_and(|first| !marks.contains(&first))
        && !element.previous_sibling().and_then(Node::as_text).is_some_and(|before| before.ends_with(marks))
        && !view.contains(index, |item| item.is(Marks::BLOCK))
}

#[inline]
fn is_side_note(view: &View<'_>, index: ItemId) -> bool {
    let item = &view.items[index];
    item.is(Marks::SIDE_NOTE) || (item.is(Marks::HAS_ROLE) && view.node(index).attribute_is("role", "tooltip"))
}

fn is_lowered(view: &View<'_>, sub: ItemId) -> bool {
    view.size(sub) <= MAX_SUBSCRIPT_SIZE && !view.contains(sub, |item| item.is(Marks::BLOCK))
}

/// Whether a `sup` is an exponent or the like, which would change meaning if it ran into the text before it.
pub(super) fn is_raised(view: &View<'_>, sup: ItemId, footnotes: &Footnotes) -> bool {
    let start: String = label(view.node(sup)).take(LONGEST_ORDINAL_ENDING + 1).collect();
    start.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '+' | '-' | '−'))
        && !ORDINAL_ENDINGS.has(&start)
        && !view.descendants(sup).any(|inner| {
            let item = &view.items[inner];
            item.is(Marks::BLOCK | Marks::SET_APART) || item.tag == Tag::Br || footnotes.reference(inner).is_some()
        })
}
