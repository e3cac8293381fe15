//! From the kept segments to the items of the view, with the pictures and formulas that stand among them.

use super::{Choice, MIN_PARAGRAPH_LEN, Proposal, forms, speakers, threads};
use crate::base::ids::Span;
use crate::base::words::split_name;
use crate::lexicon::chrome::SHARE_ICONS;
use crate::lexicon::purposes::{Purpose, Purposes, purposes};
use crate::parse::Tag;
use crate::segment::SegmentId;
use crate::types::{Format, Images, Kind};
use crate::view::{ItemId, Marks, View, is_data_table};

/// A picture belongs to the content if this share of the text around it does, in percent.
const MIN_KEPT_AROUND: i64 = 60;
/// Text around a picture that is shorter than this is its caption, which says nothing of where it belongs.
const MAX_CAPTION_LEN: i64 = 250;
/// In a `figure` it may be longer.
const MAX_FIGURE_LEN: i64 = 1000;
/// A title, a description and a credit.
const MAX_CAPTION_SEGMENTS: usize = 3;
/// How many elements a picture may have between it and its caption's box.
const MAX_WRAPPERS: usize = 8;
/// A picture is written only within this many segments of kept text.
const NEAR: usize = 2;
/// The purposes that mark a picture as an icon, an avatar or an advertisement.
const NOT_ILLUSTRATION: [Purpose; 2] = [Purpose::Profile, Purpose::Byline];
/// A date or a tag or two may stand before an entry's heading.
const MAX_BEFORE_NAME: usize = 4;

/// The little text that shares a box with a picture.
pub(super) fn captions(choice: &Choice<'_>) -> Proposal {
    let (layout, view, options) = (choice.layout, choice.layout.view, choice.options);
    let has_pictures =
        options.images == Images::Caption || (options.images == Images::Link && options.format != Format::Text);
    let pictures = view.ids().take_while(|_| has_pictures).filter(|&item| view.items[item].tag == Tag::Img);
    let is_text = |index: SegmentId| choice.kept.at(index) >= MIN_PARAGRAPH_LEN.into();
    let is_amid_text = |line: Span<SegmentId>| {
        line.start.previous().is_some_and(is_text) && line.end < layout.end() && is_text(line.end)
    };
    let caption = |picture: ItemId| {
        let mut around = view.ancestors(picture).take(MAX_WRAPPERS).map(|item| layout.segments_in(item));
        around.find(|text| !text.is_empty()).filter(|&text| {
            text.len() <= MAX_CAPTION_SEGMENTS
                && text.iter().any(|index| choice.is_doubted(index))
                // A picture within a line is written only if the line is. Between paragraphs, that line is its caption.
                && (!text.iter().any(|index| choice.segment(index).items().contains(picture)) || is_amid_text(text))
                && (layout.linked_len.over(text) * 2 < layout.weighted_len.over(text)
                    || choice.tag(text.start) == Tag::Figcaption)
                && choice.illustrates(picture)
        })
    };
    let mut found = Vec::new();
    for picture in pictures {
        // In a gallery, each caption brings the next picture near.
        let at = layout.segments_in(picture).start;
        let is_after = |last: SegmentId| last < at && at <= last + NEAR;
        // The headline is kept after this.
        let mut before =
            layout.headline.filter(|_| options.title).map(|it| it.end - 1).into_iter().chain(found.last().copied());
        if choice.is_near_kept(at) || before.any(is_after) {
            found.extend(caption(picture).into_iter().flatten().filter(|&index| choice.is_doubted(index)));
        }
    }
    found
}

impl<'p> Choice<'p> {
    /// The content without its headline.
    pub fn body(&self) -> View<'p> {
        let view = self.layout.view;
        let mut body = view.keep(&forms::with_controls(self, self.body_items()));
        let speakers = if self.kind == Kind::Forum { speakers::speakers(self) } else { Vec::new() };
        let has_speaker = |table: Span<SegmentId>| {
            speakers.get(speakers.partition_point(|&name| name < table.start)).is_some_and(|&name| name < table.end)
        };
        let is_layout = |&index: &ItemId| {
            view.items[index].tag == Tag::Table
                && self.kept.over(self.layout.segments_in(index)) > 0
                && (has_speaker(self.layout.segments_in(index)) || !is_data_table(view, index))
        };
        let tables = view.ids().filter(is_layout).map(|table| (view.items[table].node, Marks::LAYOUT_TABLE));
        let names = self.bare_links().iter().filter_map(|&link| self.name_beside(link));
        let links = names.map(|name| (view.items[name].node, Marks::ENTRY_NAME));
        let posts = threads::openings(self).into_iter().map(|post| (view.items[post].node, Marks::OPENS_POST));
        let mut marks = Vec::new();
        for (node, mark) in tables.chain(links).chain(posts) {
            marks.resize(view.tree.len(), Marks::empty());
            marks[node.index()] |= mark;
        }
        if !marks.is_empty() {
            body.items.iter_mut().for_each(|item| item.marks |= marks[item.node.index()]);
        }
        body
    }

    /// Links with no text whose addresses are content.
    fn bare_links(&self) -> &[ItemId] {
        self.special.as_ref().map_or(&[], |special| &special.bare_links)
    }

    /// The first text of the entry that a link with no text is in, or of its heading, unless that has a link already.
    fn name_beside(&self, link: ItemId) -> Option<ItemId> {
        let layout = self.layout;
        let entry = layout.view.ancestors(link).map(|item| layout.segments_in(item)).find(|entry| !entry.is_empty())?;
        let heading = entry.take(MAX_BEFORE_NAME).find(|&index| self.tag(index).is_heading());
        let name = &layout.segments[heading.unwrap_or(entry.start)];
        (name.links == 0).then_some(name.first)
    }

    pub(super) fn body_items(&self) -> Vec<Span<ItemId>> {
        let (layout, view) = (self.layout, self.layout.view);
        let is_body = |index: SegmentId| self.is_kept(index) && !layout.headline.unwrap_or_default().contains(index);
        let mut ranges: Vec<Span<ItemId>> = Vec::new();
        let mut keep = |range: Span<ItemId>| match ranges.last_mut() {
            Some(last) if last.end >= range.start => last.end = last.end.max(range.end),
            _ => ranges.push(range),
        };
        for next in layout.ids().chain([layout.end()]) {
            let previous = next.previous().map(|previous| &layout.segments[previous]);
            let start = previous.map_or(ItemId::FIRST, |previous| previous.end);
            let end = layout.segments.get(next).map_or(view.items.end(), |segment| segment.start);
            let (after_kept, before_kept) =
                (next.previous().is_some_and(is_body), next < layout.end() && is_body(next));
            // The boundary that ended a run of text must stay, or the run would join the next one in its block.
            if after_kept
                && previous.is_some_and(|previous| view.holds(previous.block, start))
                && (view.items[start].is(Marks::BLOCK) || view.items[start].tag == Tag::Br)
                && !view.items[start].is(Marks::FORMULA)
            {
                keep(start.to(start + 1));
            }
            let near_kept = self.is_near_kept(next);
            for index in start.to(end).filter(|_| near_kept) {
                let item = &view.items[index];
                let belongs = match item.tag {
                    _ if item.is(Marks::FORMULA) => (after_kept && before_kept) || self.illustrates(index),
                    Tag::Img => self.illustrates(index),
                    Tag::Noscript => item.is(Marks::IMAGE_FALLBACK) && self.illustrates(index),
                    Tag::A if self.bare_links().binary_search(&index).is_ok() => true,
                    // An empty cell holds its column in place.
                    Tag::Td | Tag::Th => self.kept.over(layout.segments_in(view.parent(index))) > 0,
                    _ => after_kept && before_kept,
                };
                if belongs {
                    keep(index.to(index + 1));
                }
            }
            if before_kept {
                keep(layout.segments[next].items());
            }
        }
        ranges
    }

    fn is_near_kept(&self, next: SegmentId) -> bool {
        self.kept.over(next.saturating_sub(NEAR).to(self.layout.end().min(next + NEAR))) > 0
    }

    /// Whether a picture or formula with no text of its own stands in the content.
    fn illustrates(&self, figure: ItemId) -> bool {
        let (layout, view) = (self.layout, self.layout.view);
        let alt = view.node(figure).attribute("alt").unwrap_or_default();
        if SHARE_ICONS.has(alt.trim()) && view.items[view.parent(figure)].tag == Tag::A {
            return false;
        }
        let mut words = Vec::new();
        for item in std::iter::once(figure).chain(view.ancestors(figure)) {
            let segments = layout.segments_in(item);
            let weighted_len = layout.weighted_len.over(segments);
            if weighted_len > if view.items[item].tag == Tag::Figure { MAX_FIGURE_LEN } else { MAX_CAPTION_LEN }
                || item == ItemId::FIRST
                || (weighted_len > 0 && self.kept.over(segments) == weighted_len)
            {
                return self.kept.over(segments) * 100 >= weighted_len * MIN_KEPT_AROUND;
            }
            words.clear();
            if view.tree.work.steps.take(view.items[item].text.len()) {
                split_name(view.items[item].text, |word| words.push(word));
            }
            let purposes = purposes(&words) | Purposes::of_tag(view.items[item].tag);
            if Purpose::CHROME.iter().chain(&NOT_ILLUSTRATION).any(|&purpose| purposes.has(purpose)) {
                return false;
            }
        }
        false
    }
}
