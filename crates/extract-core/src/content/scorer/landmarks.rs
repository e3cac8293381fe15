//! Features that place a segment by two landmarks, the headline and the lead paragraph, and by the page's topic.

use std::ops::Range;

use super::columns::Columns;
use super::scale::{count, log, share, signed_log};
use crate::content::layout::vocabulary::Purpose;
use crate::content::layout::words::split_text;
use crate::content::layout::{Layout, Sums};
use crate::html::Tag;
use crate::metadata::Metadata;

/// How many words of the title or description are compared with each segment.
const MAX_SUMMARY_WORDS: usize = 100;
/// A lead paragraph has at least this mass.
const MIN_LEAD_MASS: u32 = 90;
/// Sites make the description from the lead. A paragraph with this share of its words in it, out of 255, is the lead.
const QUOTED: u8 = 170;
/// What ends the content, and how large it may be, out of 255, and still be what its name says.
const ENDINGS: [Purpose; 4] = [Purpose::Footer, Purpose::Related, Purpose::Comments, Purpose::Share];
const MAX_ENDING_SHARE: u8 = 230;

pub(super) fn add(layout: &Layout<'_, '_>, metadata: &Metadata, columns: &mut Columns) {
    let (all, total) = (|| 0..layout.len(), layout.mass.total());
    columns.constant("page mass", log(total));
    columns.constant("page linked", share(layout.link_mass.total(), total));
    columns.add("position", all().map(|index| share(layout.mass.before(index), total)));
    topic("title", layout, [metadata.title.as_deref(), None], columns);
    let product = metadata.product.as_ref().and_then(|product| product.description.as_deref());
    let described = topic("description", layout, [metadata.description.as_deref(), product], columns);

    let headline = layout.headline.as_ref().map(|range| range.start);
    let is_paragraph = |&index: &usize| {
        let segment = &layout.segments[index];
        let is_chrome = Purpose::CHROME.iter().any(|&purpose| layout.scope_of(index).is_within(purpose, 128));
        segment.mass >= MIN_LEAD_MASS && segment.link_mass * 2 < segment.mass && !is_chrome
    };
    let after_headline = || layout.headline.as_ref().map_or(0, |range| range.end)..layout.len();
    let quoted = after_headline().filter(|&index| described[index] >= QUOTED).find(is_paragraph);
    let lead = quoted.or_else(|| after_headline().find(is_paragraph));
    relative_to("headline", layout, headline, columns);
    relative_to("lead", layout, lead, columns);
    let path = lead.map(|lead| layout.scope_of(lead).path);
    columns.add("looks like lead", all().map(|index| (Some(layout.scope_of(index).path) == path).into()));

    let start = lead.or(headline).unwrap_or(0);
    let mut passed = |name: &dyn std::fmt::Display, test: &dyn Fn(usize) -> bool| {
        let sums = Sums::of(all().map(|index| i64::from(index > start && test(index))));
        columns.add(format_args!("{name} passed"), all().map(|index| count(sums.before(index + 1))));
    };
    passed(&"headlines", &|index| layout.view.items[layout.segments[index].block as usize].tag == Tag::H1);
    passed(&"links", &|index| layout.segments[index].link_mass == layout.segments[index].mass);
    for purpose in ENDINGS {
        passed(&format_args!("{purpose:?}"), &|index| layout.scope_of(index).is_within(purpose, MAX_ENDING_SHARE));
    }
}

/// Returns the share of each segment's words that the summary has.
fn topic(name: &str, layout: &Layout<'_, '_>, summaries: [Option<&str>; 2], columns: &mut Columns) -> Vec<u8> {
    let mut words = Vec::new();
    for summary in summaries.into_iter().flatten() {
        split_text(summary, &mut words, MAX_SUMMARY_WORDS);
    }
    let mut filter = [0u64; 64];
    let place = |word: u32| ((word >> 6) as usize % 64, word % 64);
    for (slot, bit) in words.iter().map(|&word| place(word)) {
        filter[slot] |= 1 << bit;
    }
    let is_in_summary = |&word: &u32| (filter[place(word).0] >> place(word).1 & 1) as i64;
    let shared =
        Sums::of(layout.segments.iter().map(|segment| layout.words[segment.words()].iter().map(is_in_summary).sum()));
    let overlap = |range: &Range<usize>| {
        let words = layout.segments[range.end - 1].words.end - layout.segments[range.start].words.start;
        share(shared.over(range), i64::from(words) + 2)
    };
    let own: Vec<u8> = (0..layout.len()).map(|index| overlap(&(index..index + 1))).collect();
    let by_group: Vec<u8> = layout.groups.iter().map(|group| overlap(&group.segments)).collect();
    let groups = || layout.segments.iter().map(|segment| segment.group as usize);
    columns.add(format_args!("words of the {name}"), own.iter().copied());
    columns.add(format_args!("group's words of the {name}"), groups().map(|group| by_group[group]));
    columns.add(
        format_args!("outer words of the {name}"),
        groups().map(|group| by_group[layout.groups[group].parent as usize]),
    );
    own
}

fn relative_to(name: &str, layout: &Layout<'_, '_>, landmark: Option<usize>, columns: &mut Columns) {
    let distance = |index: usize| landmark.map_or(255, |at| signed_log(index as i64 - at as i64));
    columns.add(format_args!("from {name}"), (0..layout.len()).map(distance));
    // Of the smallest group that holds both: its share of the page, and how far it is above the segment and the landmark.
    let mut above = vec![0u8; layout.groups.len()];
    let around: Vec<usize> = landmark.into_iter().flat_map(|at| layout.groups_around(at)).collect();
    for (steps, &group) in around.iter().enumerate() {
        above[group] = count(steps + 1);
    }
    let mut common = vec![[255, 0, above[0]]; layout.groups.len()];
    for (index, group) in layout.groups.iter().enumerate().skip(1) {
        let [outer_share, steps, outer_above] = common[group.parent as usize];
        common[index] = match above[index] {
            0 => [outer_share, steps.saturating_add(1), outer_above],
            above => [share(layout.mass.over(&group.segments), layout.mass.total()), 0, above],
        };
    }
    for (part, what) in ["share with", "steps to", "steps from"].iter().enumerate() {
        columns.add(
            format_args!("{what} {name}"),
            layout.segments.iter().map(|segment| common[segment.group as usize][part]),
        );
    }
}
