//! Text that a page holds twice: once for each size of screen, or again at the ends of a carousel.
//!
//! What an author repeats, such as a refrain, is in the same markup each time. A twin has a name that tells the style
//! sheet which of the two to show. Posts quote each other, and a reference describes one parameter for many functions,
//! so those kinds of page have no twins.

use super::{Choice, Proposal};
use crate::base::ids::IdVec;
use crate::base::words::{hash, mix};
use crate::parse::Tag;
use crate::segment::{Layout, Scope, SegmentId, Sums};
use crate::view::Marks;

/// Less than this is a label or a price, which may well be the same for two things.
const MIN_TWIN_LEN: i64 = 100;
/// How far above the text the name that tells twins apart may be, and how much of each class is compared.
const MAX_DEPTH: usize = 16;
const MAX_CLASS_BYTES: usize = 200;

pub(super) fn twins(choice: &Choice<'_>) -> Proposal {
    let (layout, is_twin) = (choice.layout, find(choice));
    if !is_twin.contains(&true) {
        return Vec::new();
    }
    let mut dropped = choice.kept_where(|index| {
        let is_entry = matches!(choice.tag(index), Tag::Li | Tag::Td | Tag::Th | Tag::Dd);
        is_twin[index] && !is_entry && i64::from(choice.len(index)) >= MIN_TWIN_LEN
    });
    let originals = Sums::of(layout.ids().map(|index| (choice.is_kept(index) && !is_twin[index]).into()));
    let mut until = SegmentId::FIRST;
    for group in &layout.groups {
        let (range, tag) = (group.segments, layout.view.items[layout.scopes[group.inner].item].tag);
        let is_in_table = tag == Tag::Tr || tag.is_cell() || tag.is_row_group();
        if range.start >= until && !is_in_table && originals.over(range) == 0 && choice.kept.over(range) >= MIN_TWIN_LEN
        {
            until = range.end;
            dropped.extend(range);
        }
    }
    dropped
}

/// Whether a segment is kept, and has the text of an earlier kept one in other markup.
fn find(choice: &Choice<'_>) -> IdVec<SegmentId, bool> {
    let (layout, copies) = (choice.layout, &choice.families.copies);
    // By family of copies, which are only known to start alike: the first that is kept, and its whole text.
    let mut originals = vec![None; copies.len()];
    let is_twin = |index: SegmentId| {
        let family = copies.of(index);
        if !choice.is_kept(index) || copies.size(family) == 1 || choice.is_code(index) {
            return false;
        }
        let text = fingerprint(layout, index);
        let (original, its_text) = *originals[family].get_or_insert((index, text));
        text == its_text && markup_differs(layout, original, index)
    };
    layout.ids().map(is_twin).collect()
}

fn fingerprint(layout: &Layout<'_, '_>, segment: SegmentId) -> u32 {
    let items = &layout.view.items[layout.segments[segment].items()];
    let texts = items.iter().filter(|item| item.is(Marks::TEXT)).map(|item| item.text.trim_ascii());
    texts.filter(|text| !text.is_empty()).fold(0, |all, text| mix(all, hash(text)))
}

fn markup_differs(layout: &Layout<'_, '_>, one: SegmentId, other: SegmentId) -> bool {
    let markup = |scope: &Scope| {
        let item = &layout.view.items[scope.item];
        (item.tag, item.text.len(), &item.text.as_bytes()[..item.text.len().min(MAX_CLASS_BYTES)])
    };
    let pairs = layout.scopes_around(one).zip(layout.scopes_around(other));
    let mut apart = pairs.take_while(|(one, other)| one.item != other.item).take(MAX_DEPTH);
    apart.any(|(one, other)| markup(one) != markup(other))
}
