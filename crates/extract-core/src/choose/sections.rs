//! Sections that the model doubts for their shape or their words, and that stand where the author's others do.

use std::collections::HashMap;

use super::{Choice, MIN_PARAGRAPH_LEN, Proposal};
use crate::lexicon::chrome::POINTERS;
use crate::lexicon::names::END_NOTES;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::segment::{Group, SegmentId};
use crate::types::Favor;

/// What a site appends to a text. Not an overlay, since that has the name of a subject: cookies, dialogs, consent.
const APPENDED: [Purpose; 10] = {
    use Purpose::*;
    [Navigation, Footer, Sidebar, Comments, Related, Share, Promotion, Profile, Byline, Form]
};
/// More segments than this after the text are a part of the site.
const MAX_TAIL: usize = 60;
/// With more text than this, a page is no index, and the links after it lead to its neighbours.
const MAX_INTRODUCTION_LEN: i64 = 400;
const MIN_INDEX_ENTRIES: usize = 3;
/// How far above a note its name may be, and how many segments of a share bar or the like may stand before it.
const NOTE_DEPTH: usize = 3;
const MAX_BEFORE_NOTE: usize = 8;
const NOT_NOTE: [Purpose; 8] = {
    use Purpose::*;
    [Navigation, Sidebar, Comments, Related, Share, Promotion, Overlay, Form]
};

/// Whether the segments are written as an author writes, with nothing of the site among them.
fn is_written(choice: &Choice<'_>, index: SegmentId, within: &Group) -> bool {
    let (segment, tag) = (choice.segment(index), choice.tag(index));
    (tag.is_heading() || tag.is_cell() || matches!(tag, Tag::P | Tag::Li | Tag::Dt | Tag::Dd) || choice.is_code(index))
        && segment.fields == 0
        && !choice.is_apart(index, &APPENDED, within)
}

/// The headed sections after the last kept text, in its own container. A list of the site's other pages is none, unless
/// it stands among the author's.
pub(super) fn tail(choice: &Choice<'_>) -> Proposal {
    let is_paragraph = |&index: &SegmentId| choice.tag(index) == Tag::P && choice.len(index) >= MIN_PARAGRAPH_LEN;
    let Some(last) = choice.all_kept().rfind(is_paragraph) else { return Vec::new() };
    let container = choice.group(last);
    let rest = (last + 1).to(container.segments.end);
    let Some(start) = rest.take(MAX_TAIL).find(|&index| choice.tag(index).is_heading()) else { return Vec::new() };
    let is_plain = |&index: &SegmentId| {
        let tag = choice.tag(index);
        is_written(choice, index, container)
            && !choice.is_apart(index, &[Purpose::Overlay], container)
            && choice.segment(index).images == 0
            && if tag.is_heading() { !choice.is_link(index) } else { tag != Tag::P || choice.is_kept(index) }
    };
    let is_authors =
        |&index: &SegmentId| choice.tag(index) == Tag::Li && (!choice.is_link(index) || choice.leads_off_site(index));
    // Once the author has ended on one list, only its heading can say that the next is the site's.
    let mut has_begun = false;
    let is_own = |&index: &SegmentId| {
        let is_pointer = choice.tag(index).is_heading() && POINTERS.opens(&choice.layout.text(index));
        has_begun = is_authors(&index) || (has_begun && !is_pointer);
        has_begun && choice.tag(index) == Tag::Li
    };
    let end = start.to(rest.end).take(MAX_TAIL).take_while(is_plain).filter(is_own).last();
    start.to(end.map_or(start, |end| end + 1)).filter(|&index| choice.is_doubted(index)).collect()
}

/// A page that only introduces others ends on the list of them, in the element that holds its headline and its text.
pub(super) fn index(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let (Some(headline), Some(last)) = (layout.headline, choice.all_kept().next_back()) else { return Vec::new() };
    let (page, next) = (layout.common_group(headline.start, last), last.max(headline.end - 1) + 1);
    if choice.kept.total() > MAX_INTRODUCTION_LEN || !page.purposes.has(Purpose::Content) || next >= page.segments.end {
        return Vec::new();
    }
    let is_list = |list: &&Group| {
        let (outer, own) = (&layout.scopes[list.outer], list.segments);
        matches!(layout.view.items[outer.item].tag, Tag::Ul | Tag::Ol | Tag::Dl)
            && (own.start == next && own.end == page.segments.end && own.len() >= MIN_INDEX_ENTRIES)
            && outer.parent == page.inner
            // Texinfo calls its index a menu.
            && (list.purposes - Purpose::Navigation.bit()).is_empty()
            && own.iter().all(|entry| choice.families.copies.ranks[entry] == 0 && !choice.leads_off_site(entry))
    };
    layout
        .groups_around(next)
        .map(|group| &layout.groups[group])
        .find(is_list)
        .into_iter()
        .flat_map(|list| list.segments)
        .collect()
}

/// A section with the element and the heading of two kept ones beside it.
pub(super) fn siblings(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let look = |group: &Group| {
        let (heading, element) = (group.segments.start, layout.view.items[layout.scopes[group.outer].item].tag);
        (element == Tag::Section).then_some((group.parent, choice.tag(heading).heading_level()?))
    };
    let is_kept = |group: &Group| choice.kept.over(group.segments) * 2 > layout.weighted_len.over(group.segments);
    let mut kept: HashMap<_, usize> = HashMap::new();
    for look in layout.groups.iter().filter(|group| is_kept(group)).filter_map(look) {
        *kept.entry(look).or_default() += 1;
    }
    let (mut found, mut until) = (Vec::new(), SegmentId::FIRST);
    for group in layout.groups.iter().take_while(|_| !kept.is_empty()) {
        let (own, parent) = (group.segments, &layout.groups[group.parent]);
        if own.start >= until && !is_kept(group) && look(group).is_some_and(|look| kept.get(&look) > Some(&1)) {
            until = own.end;
            let is_prose = layout.linked_len.over(own) * 4 < layout.weighted_len.over(own)
                && own.iter().all(|index| is_written(choice, index, parent) && choice.segment(index).images == 0)
                && own.iter().all(|index| choice.tag(index) != Tag::P || choice.group(index).inner == group.inner);
            found.extend(own.filter(|_| is_prose));
        }
    }
    found
}

/// Boxes that are named so, between the text and the end of its `article`.
pub(super) fn notes(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let is_paragraph = |&index: &SegmentId| choice.tag(index) == Tag::P && choice.len(index) >= MIN_PARAGRAPH_LEN;
    let last = choice.all_kept().rfind(is_paragraph).filter(|_| choice.options.favor != Favor::Precision);
    let Some(last) = last else { return Vec::new() };
    let story = layout.groups_around(last).take(NOTE_DEPTH).last().map_or(last, |up| layout.groups[up].segments.end);
    let is_note = |&index: &SegmentId| {
        choice.is_doubted(index)
            && layout.is_named(index, NOTE_DEPTH, END_NOTES.hashes)
            && choice.segment(index).fields == 0
            && !choice.is_apart(index, &NOT_NOTE, layout.common_group(last, index))
    };
    let mut after = (last + 1).to(story).take(MAX_TAIL).filter(|&index| !choice.is_kept(index));
    let first = after.by_ref().take(MAX_BEFORE_NOTE).find(is_note);
    first.into_iter().chain(after.take_while(is_note).filter(|_| first.is_some())).collect()
}
