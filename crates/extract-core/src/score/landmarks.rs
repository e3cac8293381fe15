//! Features that place a segment by two landmarks, the headline and the lead paragraph, and by the page's topic.

use super::columns::Columns;
use super::enclosures;
use super::scale::{count, flag, share, signed_log};
use crate::base::ids::{Id, IdVec, Span};
use crate::base::words::split_text;
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::segment::{GroupId, Layout, Segment, SegmentId, Sums};

/// How many words of the description are compared with each segment.
const MAX_DESCRIPTION_WORDS: usize = 100;
/// A lead paragraph is at least this long.
const MIN_LEAD_LEN: u32 = 90;
/// Sites make the description from the lead. A paragraph with this share of its words in it, out of 255, is the lead.
const QUOTED: u8 = 170;
/// What ends the content, and how large it may be, out of 255, and still be what its name says.
const ENDINGS: [Purpose; 3] = [Purpose::Footer, Purpose::Related, Purpose::Comments];
const MAX_ENDING_SHARE: u8 = 230;

pub(super) fn add(layout: &Layout<'_, '_>, metadata: &Metadata, columns: &mut Columns) {
    title(layout, columns);
    let product = metadata.product.as_ref().and_then(|product| product.description.as_deref());
    let mut description = Vec::new();
    for text in metadata.description.as_deref().into_iter().chain(product) {
        split_text(text, &mut description, MAX_DESCRIPTION_WORDS);
    }
    let shared = shared_words(layout, &description);
    let described: IdVec<_, u8> = layout.ids().map(|index| overlap(layout, &shared, index.to(index + 1))).collect();
    columns.add("description", described.iter().copied());

    let headline = layout.headline.map(|range| range.start);
    let is_paragraph = |&index: &SegmentId| {
        let segment = &layout.segments[index];
        let is_chrome = layout.scope_of(index).is_within_any(&Purpose::CHROME, 128);
        segment.weighted_len >= MIN_LEAD_LEN && segment.linked_len * 2 < segment.weighted_len && !is_chrome
    };
    let after_headline = || layout.headline.unwrap_or_default().end.to(layout.end());
    let quoted = after_headline().filter(|&index| described[index] >= QUOTED).find(is_paragraph);
    let lead = quoted.or_else(|| after_headline().find(is_paragraph));
    relative_to("headline", layout, headline, columns);
    relative_to("lead", layout, lead, columns);
    let path = lead.map(|lead| layout.scope_of(lead).path);
    columns.add("looks like lead", layout.ids().map(|index| flag(Some(layout.scope_of(index).path) == path)));
    columns.constants(["has headline"], [flag(headline.is_some())]);
    enclosures::add(layout, headline.or(lead), columns);

    let start = lead.or(headline).unwrap_or_default();
    let mut passed = [0u32; ENDINGS.len()];
    let pass = |index: SegmentId| {
        let found = ENDINGS.map(|purpose| layout.scope_of(index).is_within(purpose, MAX_ENDING_SHARE));
        passed.iter_mut().zip(found).for_each(|(passed, found)| *passed += u32::from(found && index > start));
        passed.map(count)
    };
    columns.add_several(["footer passed", "related passed", "comments passed"], layout.ids().map(pass));
}

/// How many of each segment's words the summary has.
fn shared_words(layout: &Layout<'_, '_>, summary: &[u32]) -> Sums {
    let mut filter = [0u64; 64];
    let place = |word: u32| ((word >> 6) as usize % 64, word % 64);
    for (slot, bit) in summary.iter().map(|&word| place(word)) {
        filter[slot] |= 1 << bit;
    }
    let is_in_summary = |&word: &u32| (filter[place(word).0] >> place(word).1 & 1) as i64;
    Sums::of(layout.segments.iter().map(|segment| layout.words[segment.words()].iter().map(is_in_summary).sum()))
}

#[inline]
fn overlap(layout: &Layout<'_, '_>, shared: &Sums, range: Span<SegmentId>) -> u8 {
    let words = layout.segments[range.end - 1].words.end - layout.segments[range.start].words.start;
    share(shared.over(range), i64::from(words) + 2)
}

fn title(layout: &Layout<'_, '_>, columns: &mut Columns) {
    let shared = shared_words(layout, &layout.title);
    let by_group: IdVec<GroupId, u8> = layout.groups.iter().map(|own| overlap(layout, &shared, own.segments)).collect();
    let describe = |(index, &Segment { group, .. }): (SegmentId, &Segment)| {
        [overlap(layout, &shared, index.to(index + 1)), by_group[group], by_group[layout.groups[group].parent]]
    };
    columns.add_several(["title", "in group", "in outer group"], layout.segments.entries().map(describe));
}

fn relative_to(name: &str, layout: &Layout<'_, '_>, landmark: Option<SegmentId>, columns: &mut Columns) {
    let distance = |index: SegmentId| landmark.map_or(128, |at| signed_log(index.index() as i64 - at.index() as i64));
    // Of the smallest group that holds both: its share of the page, and how far it is above the landmark.
    let mut above = layout.groups.table(0u8);
    let around: Vec<GroupId> = landmark.into_iter().flat_map(|at| layout.groups_around(at)).collect();
    for (steps, &group) in around.iter().enumerate() {
        above[group] = count(steps + 1);
    }
    let mut common = layout.groups.table([255, above[GroupId::FIRST]]);
    for (index, group) in layout.groups.entries().skip(1) {
        common[index] = match above[index] {
            0 => common[group.parent],
            above => [share(layout.weighted_len.over(group.segments), layout.weighted_len.total()), above],
        };
    }
    let place = |(index, segment): (SegmentId, &Segment)| {
        let [shared, above] = common[segment.group];
        [distance(index), shared, above]
    };
    columns.add_several([name, "share with it", "steps from it"], layout.segments.entries().map(place));
}
