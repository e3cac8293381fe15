//! Leaves no hole in a text: what an author sets among the paragraphs is kept with them.
//!
//! The model weighs text by its length, so it cares little for a warning of five words or a small table. Readers do.

use super::articles::is_byline;
use super::{Choice, MIN_PARAGRAPH_LEN, Proposal};
use crate::base::ids::IdVec;
use crate::lexicon::names;
use crate::lexicon::purposes::{Purpose, Purposes};
use crate::parse::Tag;
use crate::segment::{Group, Scope, ScopeId, SegmentId};
use crate::types::Favor;
use crate::view::{ItemId, Marks};

/// The most segments in a row that count as a hole, and not as a part of its own.
const MAX_HOLE: usize = 40;
/// More nodes than this make a box a widget.
const MAX_BOX_ITEMS: usize = 100;
/// Probabilities out of 255. Below them, the model has recognised an advertisement or a plea in the text.
const MIN_FOR_PROSE: u8 = 15;
const MIN_FOR_UNNAMED: u8 = 40;
/// At either end of the text, where a site sets most of its own lines.
const MIN_AT_EDGE: u8 = 64;

/// What the markup between a segment and the text around it makes the segment.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// A part of the site.
    Apart,
    /// A picture's caption, which most labels leave out.
    Caption,
    /// Only the elements that an author writes text with.
    Prose,
    /// A table, a glossary, a quotation or a note, in whatever wrappers.
    Inset,
    /// A box that does not say what it is, with its item.
    Unnamed(ItemId),
}

/// What stands between two kept parts of one container, if it is written as a part of the text is.
pub(super) fn holes(choice: &Choice<'_>) -> Proposal {
    let is_text = texts(choice);
    let mut found = Vec::new();
    for (before, after) in choice.all_kept().zip(choice.all_kept().skip(1)) {
        let hole = (before + 1).to(after);
        if (1..=MAX_HOLE).contains(&hole.len()) {
            let container = choice.layout.common_group(before, after);
            found.extend(hole.filter(|&index| {
                choice.is_doubted(index)
                    && (choice.is_code(index) || (is_text[container.inner] && belongs(choice, index, container)))
            }));
        }
    }
    found
}

fn belongs(choice: &Choice<'_>, index: SegmentId, container: &Group) -> bool {
    let probability = choice.probabilities[index];
    match setting(choice, index, container) {
        Setting::Apart => false,
        Setting::Caption => choice.options.favor == Favor::Recall,
        Setting::Prose => !choice.is_link(index) || (probability >= MIN_FOR_PROSE && choice.tag(index) != Tag::Div),
        Setting::Inset => !choice.is_link(index) || (probability >= MIN_FOR_PROSE && choice.tag(index).is_cell()),
        Setting::Unnamed(outermost) => probability >= MIN_FOR_UNNAMED && is_only_text(choice, outermost),
    }
}

fn setting(choice: &Choice<'_>, segment: SegmentId, container: &Group) -> Setting {
    use Tag::*;
    let layout = choice.layout;
    let (mut purposes, mut is_prose, mut is_inset) = (Purposes::empty(), true, false);
    let mut outermost = ItemId::FIRST;
    let top = layout.scopes[container.inner].item;
    for scope in layout.scopes_around(segment).take_while(|scope| scope.item > top) {
        outermost = scope.item;
        let item = &layout.view.items[outermost];
        let is_named = layout.names[scope.names()].iter().any(|name| names::INSET.hashes.contains(name));
        let is_figure = item.tag == Figure && is_written_figure(choice, scope);
        is_inset |= is_named || is_figure || matches!(item.tag, Table | Dl | Blockquote | Details | Address);
        is_prose &=
            !item.is(Marks::BLOCK) || item.tag.is_heading() || matches!(item.tag, P | Ul | Ol | Li | Details | Summary);
        purposes |= scope.purposes;
        // A note is often an `aside`, and a table's caption is no picture's.
        if is_named {
            purposes.remove(Purpose::Sidebar.bit());
        }
        // A quotation's footer names its source, and an address within a text is no byline.
        if matches!(item.tag, Blockquote | Address) {
            purposes.remove(Purpose::Footer.bit() | Purpose::Byline.bit());
        }
        // Small print among the paragraphs is the author's.
        if item.tag == P {
            purposes.remove(Purpose::Footer.bit());
        }
        if is_figure {
            purposes.remove(Purpose::Caption.bit());
        }
    }
    let is_for = |&purpose: &Purpose| purposes.has(purpose);
    if Purpose::CHROME.iter().chain(&[Purpose::Byline, Purpose::Form]).any(is_for) {
        Setting::Apart
    } else if is_prose {
        Setting::Prose
    } else if [Purpose::Offscreen, Purpose::Profile].iter().any(is_for) {
        Setting::Apart
    } else if is_for(&Purpose::Caption) {
        Setting::Caption
    } else if is_inset {
        Setting::Inset
    } else {
        Setting::Unnamed(outermost)
    }
}

/// A poll or a plea has a field or a link, and a credit has its picture.
fn is_only_text(choice: &Choice<'_>, element: ItemId) -> bool {
    let view = choice.layout.view;
    view.descendants(element).len() <= MAX_BOX_ITEMS
        && !view.contains(element, |item| matches!(item.tag, Tag::A | Tag::Img | Tag::Input))
}

/// Whether a `figure` holds a table, code or a quotation. Its caption may come before or after that.
fn is_written_figure(choice: &Choice<'_>, figure: &Scope) -> bool {
    let view = choice.layout.view;
    choice.layout.segments_in(figure.item).take(2).any(|index| {
        let tags = [choice.tag(index), view.items[view.parent(choice.segment(index).block)].tag];
        choice.is_code(index) || tags[0].is_cell() || tags.contains(&Tag::Blockquote)
    })
}

/// By a group's innermost scope: whether more of its own paragraphs is kept than is dropped.
fn texts(choice: &Choice<'_>) -> IdVec<ScopeId, bool> {
    let mut balances = choice.layout.scopes.table(0);
    for index in choice.layout.ids().filter(|&index| choice.tag(index) == Tag::P) {
        balances[choice.group(index).inner] += 2 * choice.kept.at(index) - i64::from(choice.len(index));
    }
    balances.iter().map(|&balance| balance > 0).collect()
}

/// Text often ends on a table, a listing or a note, which the model doubts because no prose follows.
pub(super) fn closing_blocks(choice: &Choice<'_>) -> Proposal {
    let Some(last) = choice.all_kept().next_back() else { return Vec::new() };
    let container = choice.group(last);
    let is_block = |&index: &SegmentId| {
        choice.segment(index).linked_len == 0
            && choice.probabilities[index] >= MIN_FOR_PROSE
            && match setting(choice, index, container) {
                Setting::Apart | Setting::Caption => false,
                setting => setting == Setting::Inset || choice.is_code(index),
            }
    };
    (last + 1).to(container.segments.end).take_while(is_block).collect()
}

/// The model doubts whatever has no prose on both sides. So this goes outwards from the first and the last paragraph,
/// until it meets something of the site's.
pub(super) fn edges(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let paragraphs = choice.kept_where(|index| choice.tag(index) == Tag::P);
    let mut lengths = layout.groups.table(0);
    paragraphs.iter().for_each(|&index| lengths[choice.segment(index).group] += choice.kept.at(index));
    let text = lengths.entries().max_by_key(|&(_, &len)| len).filter(|&(_, &len)| 2 * len > choice.kept.total());
    let Some((text, _)) = text else { return Vec::new() };
    let container = &layout.groups[text];
    let mut own = paragraphs.into_iter().filter(|&index| choice.segment(index).group == text);
    let (Some(first), Some(last)) = (own.next(), own.next_back()) else { return Vec::new() };
    let is_text = |&index: &SegmentId| {
        let (probability, is_link) = (choice.probabilities[index], choice.is_link(index));
        choice.is_kept(index)
            || choice.is_code(index)
            || choice.is_doubted(index)
                && match setting(choice, index, container) {
                    Setting::Inset => probability >= MIN_FOR_PROSE && (!is_link || choice.tag(index).is_cell()),
                    // The model is a good judge of a longer paragraph.
                    Setting::Prose => {
                        probability >= MIN_AT_EDGE
                            && choice.segment(index).links == 0
                            && (index < first || choice.segment(index).last_char != ':')
                            && choice.len(index) < MIN_PARAGRAPH_LEN
                            && !is_byline(choice, index)
                    }
                    Setting::Unnamed(outermost) => probability >= MIN_AT_EDGE && is_only_text(choice, outermost),
                    Setting::Apart | Setting::Caption => false,
                }
    };
    // Between a headline and the text of its own container stand the byline and the like.
    let start = if layout.headline.is_some_and(|it| it.end <= container.segments.start) {
        container.segments.start
    } else {
        first
    };
    let (before, after) = (start.to(first), (last + 1).to(container.segments.end));
    let code = before.chain(after).filter(|&index| choice.is_code(index) && choice.is_doubted(index));
    before
        .rev()
        .take(MAX_HOLE)
        .take_while(is_text)
        .chain(after.take(MAX_HOLE).take_while(is_text))
        .chain(code)
        .collect()
}
