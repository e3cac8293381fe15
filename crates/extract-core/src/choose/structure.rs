//! Respects the page's structure: no half list or table, no reference without its note, no heading without its section.

use std::collections::HashSet;

use super::{Choice, MIN_PARAGRAPH_LEN, Proposal, Reason};
use crate::base::ids::{Id, Span};
use crate::base::words::mix;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::scale::SURE;
use crate::score::turns::has_speaker;
use crate::segment::{Group, Partition, SegmentId};
use crate::types::Kind;
use crate::view::{Footnotes, ItemId, is_data_table};

/// A list or table with larger items than this, on average, lays out parts of the page, which are judged one by one.
const MAX_MEAN_ITEM_LEN: i64 = 600;
/// Likewise if its items have this many segments each, as cards and posts do.
const MAX_SEGMENTS_PER_ITEM: usize = 2;
/// A list or table is kept whole if this share of it, in percent, scores as content. Otherwise it is dropped whole.
const MIN_KEPT_OF_BLOCK: i64 = 40;
/// Fewer kept cards than this set no pattern.
const MIN_KEPT_CARDS: i64 = 3;
/// Below this probability, out of 255, the model has recognised a heading or a card as an advertisement or a plea.
const MIN_PROBABILITY: u8 = 25;

pub(super) fn rest_of_blocks(choice: &Choice<'_>) -> Proposal {
    split_blocks(choice, true)
}

/// What names a kept quotation's source, or a kept listing's file.
pub(super) fn sources(choice: &Choice<'_>) -> Proposal {
    let (layout, view) = (choice.layout, choice.layout.view);
    let is_source = |index: SegmentId| {
        let quote = choice.group(index);
        choice.kind != Kind::Forum
            && view.items[layout.scopes[quote.inner].item].tag == Tag::Blockquote
            && index + 1 == quote.segments.end
            && choice.kept.over(quote.segments) > 0
    };
    let is_file = |index: SegmentId| {
        let code = index + 1;
        code < layout.end()
            && choice.kept.at(code) > 0
            && choice.is_code(code)
            && layout.common_group(index, code).segments == index.to(code + 1)
            && layout
                .text(index)
                .split_once('.')
                .is_some_and(|(stem, ending)| !stem.contains(' ') && !ending.is_empty())
    };
    choice.doubted_where(|index| choice.len(index) < MIN_PARAGRAPH_LEN && (is_source(index) || is_file(index)))
}

pub(super) fn strays(choice: &Choice<'_>) -> Proposal {
    let mut items = split_blocks(choice, false);
    items.retain(|&index| choice.len(index) < MIN_PARAGRAPH_LEN);
    items
}

/// The lists and tables of which a part is kept, and of which that part is or is not enough.
fn split_blocks(choice: &Choice<'_>, enough: bool) -> Proposal {
    let (layout, view) = (choice.layout, choice.layout.view);
    let is_block = |&item: &ItemId| matches!(view.items[item].tag, Tag::Ul | Tag::Ol | Tag::Dl | Tag::Table);
    let (mut found, mut until) = (Vec::new(), SegmentId::FIRST);
    for group in &layout.groups {
        let (kept, len) = (choice.kept.over(group.segments), layout.weighted_len.over(group.segments));
        if group.segments.start >= until
            && (1..len).contains(&kept)
            && let Some(block) = layout.wrappers(group).map(|scope| scope.item).find(is_block)
            && is_plain_block(choice, block, group.segments)
        {
            until = group.segments.end;
            // Dropping all that there is would be worse than half a list.
            if enough == (kept * 100 >= len * MIN_KEPT_OF_BLOCK || kept * 2 > choice.kept.total()) {
                found.extend(group.segments);
            }
        }
    }
    found
}

fn is_plain_block(choice: &Choice<'_>, block: ItemId, segments: Span<SegmentId>) -> bool {
    let view = choice.layout.view;
    let is_item = |item: ItemId| matches!(view.items[item].tag, Tag::Li | Tag::Dt | Tag::Dd | Tag::Td | Tag::Th);
    let items = view.search(view.descendants(block)).filter(|&item| is_item(item) && view.size(item) > 0).count();
    segments.len() <= items * MAX_SEGMENTS_PER_ITEM
        && choice.layout.weighted_len.over(segments) <= MAX_MEAN_ITEM_LEN * items as i64
        && (view.items[block].tag != Tag::Table || is_data_table(view, block))
        // The lists of facts about each speaker would make a list of posts seem plain.
        && !(choice.kind == Kind::Forum && choice.tag(segments.start) != Tag::Th && segments.iter().any(|index| has_speaker(choice.layout, index)))
}

/// A part that each card of a row has once, such as its name or its description.
pub(super) fn card_parts(choice: &Choice<'_>) -> Proposal {
    let is_open = |index: SegmentId| choice.is_doubted(index) && choice.probabilities[index] >= MIN_PROBABILITY;
    let in_cards: Vec<(SegmentId, &Group)> = (choice.layout.ids())
        .filter(|&index| choice.is_kept(index) || is_open(index))
        .filter_map(|index| Some((index, choice.card(index)?)))
        .collect();
    let key =
        |&(index, card): &(SegmentId, &Group)| mix(card.parent.index() as u32, choice.layout.scope_of(index).path);
    let parts = Partition::<usize>::by(in_cards.iter().map(key));
    let kept = parts.totals(in_cards.iter().map(|&(index, _)| choice.is_kept(index).into()));
    let is_usual = |part: usize, card: &Group| {
        kept[part] >= MIN_KEPT_CARDS && kept[part] * 2 >= i64::from(card.repeats) && parts.size(part) <= card.repeats
    };
    (0..)
        .zip(in_cards)
        .filter(|&(place, (_, card))| is_usual(parts.of(place), card))
        .map(|(_, (index, _))| index)
        .collect()
}

pub(super) fn notes(choice: &Choice<'_>) -> Proposal {
    let (layout, view) = (choice.layout, choice.layout.view);
    let (footnotes, mut wanted, mut found) = (Footnotes::find(view), HashSet::new(), Vec::new());
    if footnotes.is_empty() {
        return found;
    }
    // A shop's notes in the site's footer are its terms of sale.
    let is_shop = matches!(choice.kind, Kind::Product | Kind::Collection | Kind::Service);
    let is_small_print = |index: SegmentId| is_shop && layout.scope_of(index).is_within(Purpose::Footer, u8::MAX);
    let mut in_note = Span::default();
    for item in view.ids() {
        // A reference follows the start of its segment, and comes before its note.
        if let Some(number) = footnotes.reference(item)
            && let Some(segment) = layout.segments_in(item).end.previous()
            && (choice.is_kept(segment) || in_note.contains(segment))
        {
            wanted.insert(number);
        }
        if footnotes.note(item).is_some_and(|number| wanted.contains(&number)) {
            in_note = in_note.end.max(layout.segments_in(item).start).to(in_note.end.max(layout.segments_in(item).end));
            found.extend(in_note.filter(|&index| !is_small_print(index)));
        }
    }
    found
}

pub(super) fn leading_headings(choice: &Choice<'_>) -> Proposal {
    headings(choice, true)
}

pub(super) fn empty_headings(choice: &Choice<'_>) -> Proposal {
    headings(choice, false)
}

/// A last line such as "More on this:" heads its links as a heading would.
pub(super) fn last_label(choice: &Choice<'_>) -> Proposal {
    let is_label = |&index: &SegmentId| {
        let next = index + 1;
        matches!(choice.segment(index).last_char, ':' | '：')
            && choice.len(index) < MIN_PARAGRAPH_LEN
            && choice.segment(index).links == 0
            && !choice.tag(index).is_cell()
            && next < choice.layout.end()
            && choice.is_link(next)
            && choice.probabilities[index] < SURE
    };
    choice.all_kept().next_back().filter(is_label).into_iter().collect()
}

/// The headings that should be kept, or those that should not.
fn headings(choice: &Choice<'_>, keep: bool) -> Proposal {
    let has_body = choice.all_kept().any(|index| !choice.tag(index).is_heading());
    // Going backwards: for each level, whether anything is kept before the next heading of that level or above.
    let (mut has_content, mut is_next_kept) = ([false; 7], false);
    let is_found = |&index: &SegmentId| {
        let Some(level) = choice.tag(index).heading_level().map(usize::from) else {
            is_next_kept = choice.is_kept(index);
            has_content = if is_next_kept { [true; 7] } else { has_content };
            return false;
        };
        let leads_kept = is_next_kept && choice.group(index).segments.contains(index + 1);
        is_next_kept = if choice.is_kept(index) {
            leads_kept || !has_body || has_content[level] || stands_alone(choice, index)
        } else {
            leads_kept
                && choice.probabilities[index] >= MIN_PROBABILITY
                && choice.verdicts[index].reason != Reason::Intrusion
        };
        has_content[level..].fill(false);
        if is_next_kept {
            has_content[..level].fill(true);
        }
        is_next_kept == keep
    };
    choice.layout.ids().rev().filter(is_found).collect()
}

/// A heading that names a card or an entry is content in itself, and so is one whose section is a picture.
fn stands_alone(choice: &Choice<'_>, heading: SegmentId) -> bool {
    let (layout, segment) = (choice.layout, choice.segment(heading));
    (segment.linked_len > 0 || layout.groups_around(heading).take(2).any(|group| layout.groups[group].repeats > 2))
        && choice.kind != Kind::Article
        || layout.segments.get(heading + 1).is_none_or(|next| next.images > 0 && next.group == segment.group)
        || choice.probabilities[heading] > SURE
        // A price or a sentence that is set large.
        || (segment.prose.has_currency && 2 * segment.prose.digits >= segment.weighted_len)
        || (segment.weighted_len >= MIN_PARAGRAPH_LEN && segment.linked_len == 0)
}
