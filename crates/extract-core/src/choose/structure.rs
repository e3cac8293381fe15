//! Respects the page's structure: no half list or table, no reference without its note, no heading without its section.

use std::collections::HashSet;

use super::{Choice, Reason};
use crate::base::ids::Span;
use crate::base::words::hash;
use crate::parse::Tag;
use crate::score::scale::SURE;
use crate::segment::SegmentId;
use crate::view::{Footnotes, ItemId};

/// A list or table with larger items than this, on average, lays out parts of the page, which are judged one by one.
const MAX_MEAN_ITEM_LEN: i64 = 600;
/// Likewise if its items have this many segments each, as cards and posts do.
const MAX_SEGMENTS_PER_ITEM: usize = 2;
/// A list or table is kept whole if this share of it, in percent, scores as content. Otherwise it is dropped whole.
const MIN_KEPT_OF_BLOCK: i64 = 40;
/// Below this probability, out of 255, the model has recognised a heading as an advertisement's or a plea's.
const MIN_FOR_HEADING: u8 = 25;

impl Choice<'_, '_, '_> {
    pub(super) fn keep_blocks_whole(&mut self) {
        let (layout, view) = (self.layout, self.layout.view);
        let mut judged_until = SegmentId::FIRST;
        let mut kept_in_page = layout.ids().filter(|&index| self.is_kept(index)).count();
        for group in &layout.groups {
            let is_block = |item: &ItemId| matches!(view.items[*item].tag, Tag::Ul | Tag::Ol | Tag::Dl | Tag::Table);
            let Some(block) = layout.wrappers(group).map(|scope| scope.item).find(is_block) else { continue };
            let range = group.segments;
            let kept: i64 = range.filter(|&index| self.is_kept(index)).map(|index| layout.weighted_len.at(index)).sum();
            let weighted_len = layout.weighted_len.over(range);
            if range.start < judged_until || kept == 0 || kept == weighted_len || !self.is_plain_block(block, range) {
                continue;
            }
            judged_until = range.end;
            let reason = if kept * 100 >= weighted_len * MIN_KEPT_OF_BLOCK {
                Reason::RestOfBlock
            } else {
                Reason::RestOfDroppedBlock
            };
            // Dropping all that there is would be worse than half a list.
            let kept_outside = kept_in_page - range.filter(|&index| self.is_kept(index)).count();
            let reason = if kept_outside == 0 { Reason::RestOfBlock } else { reason };
            kept_in_page = kept_outside + if reason.is_kept() { range.len() } else { 0 };
            range.for_each(|index| self.overrule(index, reason));
        }
    }

    fn is_plain_block(&self, block: ItemId, segments: Span<SegmentId>) -> bool {
        let view = self.layout.view;
        let is_item = |item: &ItemId| matches!(view.items[*item].tag, Tag::Li | Tag::Dt | Tag::Dd | Tag::Td | Tag::Th);
        let items = view.descendants(block).filter(|item| is_item(item) && view.size(*item) > 0).count();
        let is_table = view.items[block].tag == Tag::Table;
        segments.len() <= items * MAX_SEGMENTS_PER_ITEM
            && self.layout.weighted_len.over(segments) <= MAX_MEAN_ITEM_LEN * items as i64
            && (!is_table || crate::view::is_data_table(view, block))
    }

    pub(super) fn keep_notes(&mut self) {
        let (layout, view) = (self.layout, self.layout.view);
        let footnotes = Footnotes::find(view);
        let mut wanted = HashSet::new();
        for item in view.ids() {
            // A reference follows the start of its segment, and comes before its note.
            if let Some(number) = footnotes.reference(item)
                && layout.segments_in(item).end.previous().is_some_and(|segment| self.is_kept(segment))
            {
                wanted.insert(number);
            }
            if footnotes.note(item).is_some_and(|number| wanted.contains(&number)) {
                layout.segments_in(item).for_each(|segment| self.overrule(segment, Reason::Footnote));
            }
        }
    }

    pub(super) fn settle_headings(&mut self) {
        let layout = self.layout;
        // Going backwards: for each level, whether anything is kept before the next heading of that level or above.
        let mut has_content = [false; 7];
        let has_body = layout.ids().any(|index| self.is_kept(index) && !self.tag(index).is_heading());
        for index in layout.ids().rev() {
            let Some(level) = self.tag(index).heading_level().map(usize::from) else {
                if self.is_kept(index) {
                    has_content = [true; 7];
                }
                continue;
            };
            let segment = &layout.segments[index];
            let next = Some(index + 1).filter(|&next| next < layout.end());
            let leads_kept =
                next.is_some_and(|next| self.is_kept(next) && layout.groups[segment.group].segments.contains(next));
            if leads_kept && self.probabilities[index] >= MIN_FOR_HEADING && self.reasons[index] != Reason::Intrusion {
                self.overrule(index, Reason::HeadsContent);
            } else if has_body && !has_content[level] && !leads_kept && !self.stands_alone(index) {
                self.overrule(index, Reason::HeadsNothing);
            }
            has_content[level..].fill(false);
            if self.is_kept(index) {
                has_content[..level].fill(true);
            }
        }
    }

    /// Keeps the label of a note or warning whose text is kept.
    pub(super) fn keep_box_titles(&mut self) {
        let layout = self.layout;
        for group in layout.groups.iter().skip(1) {
            let first = group.segments.start;
            let is_title = || layout.is_named(first, 1, &[const { hash("title") }]);
            let is_in_text = first > SegmentId::FIRST && self.is_kept(first - 1) && self.is_kept(first + 1);
            if is_in_text
                && self.reasons[first] == Reason::Boilerplate
                && self.probabilities[first] >= MIN_FOR_HEADING
                && is_title()
            {
                self.reasons[first] = Reason::HeadsContent;
            }
        }
    }

    /// A heading that names a card or an entry is content in itself, and so is one whose section is a picture.
    fn stands_alone(&self, heading: SegmentId) -> bool {
        let layout = self.layout;
        let segment = &layout.segments[heading];
        let next = layout.segments.get(heading + 1);
        (segment.linked_len > 0 || layout.groups_around(heading).take(2).any(|group| layout.groups[group].repeats > 2))
            && self.kind != crate::types::Kind::Article
            || next.is_none_or(|next| next.images > 0 && next.group == segment.group)
            || self.probabilities[heading] > SURE
    }
}
