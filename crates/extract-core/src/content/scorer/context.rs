//! Features that tell a segment what an earlier stage thinks of the segments around it.

use std::ops::Range;

use super::columns::Columns;
use super::family::Families;
use super::scale::{count, log, logit, probability, share, signed_log};
use crate::content::layout::{Layout, Sums};

/// How many segments on either side make the near and the far neighbourhood.
const WINDOWS: [usize; 2] = [3, 12];
/// A segment that is this likely, out of 255, and has this mass, anchors the content.
const ANCHOR: (u8, u32) = (170, 80);

/// Means of a probability over ranges of segments, by mass.
pub(super) struct Means<'a> {
    mass: &'a Sums,
    /// Mass times probability, out of 255.
    pub weighted: Sums,
    pub probabilities: Vec<u8>,
}

impl<'a> Means<'a> {
    pub fn of(layout: &'a Layout<'_, '_>, scores: &[i32]) -> Self {
        let probabilities: Vec<u8> = scores.iter().map(|&score| probability(score)).collect();
        let weighted =
            layout.segments.iter().zip(&probabilities).map(|(segment, &p)| i64::from(segment.mass) * i64::from(p));
        Self { mass: &layout.mass, weighted: Sums::of(weighted), probabilities }
    }

    #[inline]
    pub fn over(&self, range: &Range<usize>) -> u8 {
        share(self.weighted.over(range), 255 * self.mass.over(range))
    }

    /// How much more content than boilerplate a range holds.
    fn surplus(&self, range: &Range<usize>) -> i64 {
        2 * self.weighted.over(range) - 255 * self.mass.over(range)
    }

    /// The group with the greatest surplus.
    pub fn best_group(&self, layout: &Layout<'_, '_>) -> usize {
        (0..layout.groups.len()).max_by_key(|&group| self.surplus(&layout.groups[group].segments)).unwrap_or(0)
    }
}

/// The score itself, and its mean over each level of groups.
pub(super) fn add_levels<'a>(
    name: &str,
    layout: &'a Layout<'_, '_>,
    families: &Families,
    scores: &[i32],
    columns: &mut Columns,
) -> Means<'a> {
    columns.add(name, scores.iter().map(|&score| logit(score)));
    let means = Means::of(layout, scores);
    let by_group: Vec<u8> = layout.groups.iter().map(|group| means.over(&group.segments)).collect();
    for (level, groups) in families.levels.iter().enumerate() {
        columns.add(format_args!("{name}: level {level}"), groups.iter().map(|&group| by_group[group as usize]));
    }
    columns.add(format_args!("{name}: section"), families.sections.iter().map(|section| means.over(section)));
    means
}

pub(super) fn add_all(name: &str, layout: &Layout<'_, '_>, families: &Families, scores: &[i32], columns: &mut Columns) {
    let means = add_levels(name, layout, families, scores, columns);
    neighbours(name, layout, families, &means, columns);
    extent(name, layout, families, &means, columns);
}

fn neighbours(name: &str, layout: &Layout<'_, '_>, families: &Families, means: &Means<'_>, columns: &mut Columns) {
    let (all, length) = (|| 0..layout.len(), layout.len());
    let at = |index: usize| means.probabilities.get(index).copied().unwrap_or(0);
    columns.add(format_args!("{name}: previous"), all().map(|index| at(index.wrapping_sub(1))));
    columns.add(format_args!("{name}: next"), all().map(|index| at(index + 1)));
    for window in WINDOWS {
        columns.add(
            format_args!("{name}: {window} before"),
            all().map(|index| means.over(&(index.saturating_sub(window)..index))),
        );
        columns.add(
            format_args!("{name}: {window} after"),
            all().map(|index| means.over(&(index + 1..length.min(index + 1 + window)))),
        );
    }
    columns.add(format_args!("{name}: heading"), families.sections.iter().map(|section| at(section.start)));

    let lookalikes = &families.lookalikes;
    let masses = lookalikes.totals(layout.segments.iter().map(|segment| segment.mass.into()));
    let weighted = lookalikes.totals(all().map(|index| means.weighted.over(&(index..index + 1))));
    columns.add(
        format_args!("{name}: lookalikes"),
        lookalikes.spread(|family| share(weighted[family], 255 * masses[family])),
    );
    columns.add(
        format_args!("{name}: lookalikes' part"),
        lookalikes.spread(|family| share(weighted[family], means.weighted.total())),
    );
    let in_row = |group: u32| means.over(&layout.groups[layout.groups[group as usize].parent as usize].segments);
    columns.add(format_args!("{name}: repeats"), families.repeated.iter().map(|group| group.map_or(0, in_row)));

    let is_anchor = |index: usize| at(index) >= ANCHOR.0 && layout.segments[index].mass >= ANCHOR.1;
    let distances = |order: &mut dyn Iterator<Item = usize>| -> Vec<u8> {
        let mut distance = u8::MAX;
        let step = |index| {
            let following = if is_anchor(index) { 0 } else { distance.saturating_add(1) };
            std::mem::replace(&mut distance, following)
        };
        order.map(step).collect()
    };
    columns.add(format_args!("{name}: since anchor"), distances(&mut all()));
    columns.add(format_args!("{name}: until anchor"), distances(&mut all().rev()).into_iter().rev());
}

/// Where the segment stands in relation to the content as a whole.
fn extent(name: &str, layout: &Layout<'_, '_>, families: &Families, means: &Means<'_>, columns: &mut Columns) {
    let (all, total) = (|| 0..layout.len(), means.weighted.total());
    columns.constant(format_args!("{name}: page content"), log(total / 255));
    columns.constant(format_args!("{name}: page mean"), means.over(&all()));
    columns.add(format_args!("{name}: content before"), all().map(|index| share(means.weighted.before(index), total)));
    let from_headline = layout.headline.as_ref().map_or(0, |headline| means.weighted.before(headline.start));
    columns.add(
        format_args!("{name}: content since headline"),
        all().map(|index| signed_log((means.weighted.before(index) - from_headline) / 255)),
    );
    // The longest stretch of boilerplate that a reader passes on the way here from the headline.
    let start = layout.headline.as_ref().map_or(0, |headline| headline.start);
    let (mut stretch, mut longest, mut started) = (0, 0, false);
    let passed = all().map(|index| {
        if index > start && means.probabilities[index] >= 128 {
            (stretch, started) = (0, started || layout.segments[index].mass >= ANCHOR.1);
        } else if started {
            stretch += 1;
            longest = longest.max(stretch);
        }
        count(longest)
    });
    columns.add(format_args!("{name}: longest gap passed"), passed);
    let parts: Vec<u8> = layout.groups.iter().map(|group| share(means.weighted.over(&group.segments), total)).collect();
    for (level, groups) in families.levels.iter().enumerate() {
        columns.add(format_args!("{name}: level {level} part"), groups.iter().map(|&group| parts[group as usize]));
    }

    let best = means.best_group(layout);
    let range = &layout.groups[best].segments;
    columns.constant(format_args!("{name}: best group's part"), parts[best]);
    columns.constant(format_args!("{name}: best group's mean"), means.over(range));
    let outside = |index: usize| index as i64 - index.clamp(range.start, range.end - 1) as i64;
    columns.add(format_args!("{name}: outside best"), all().map(|index| signed_log(outside(index))));

    // The branch that a segment is on: the largest group around it that does not hold the bulk of the content.
    let mut branch = vec![0; layout.groups.len()];
    let mut steps = vec![0u8; layout.groups.len()];
    for (index, group) in layout.groups.iter().enumerate().skip(1) {
        let parent = group.parent as usize;
        if parts[index] < 128 {
            branch[index] = if branch[parent] == 0 { index } else { branch[parent] };
            steps[index] = steps[parent].saturating_add(1);
        }
    }
    let branches = || {
        layout.segments.iter().enumerate().map(|(index, segment)| match branch[segment.group as usize] {
            0 => (index..index + 1, segment.group as usize),
            group => (layout.groups[group].segments.clone(), layout.groups[group].parent as usize),
        })
    };
    columns.add(
        format_args!("{name}: steps to trunk"),
        layout.segments.iter().map(|segment| steps[segment.group as usize]),
    );
    columns.add(format_args!("{name}: branch"), branches().map(|(range, _)| means.over(&range)));
    columns.add(format_args!("{name}: branch mass"), branches().map(|(range, _)| log(layout.mass.over(&range))));
    columns.add(
        format_args!("{name}: branch linked"),
        branches().map(|(range, _)| share(layout.link_mass.over(&range), layout.mass.over(&range))),
    );
    columns.add(format_args!("{name}: trunk"), branches().map(|(_, trunk)| means.over(&layout.groups[trunk].segments)));
    columns.add(format_args!("{name}: trunk part"), branches().map(|(_, trunk)| parts[trunk]));
    columns.add(
        format_args!("{name}: content after branch"),
        branches().map(|(range, _)| log((total - means.weighted.before(range.end)) / 255)),
    );
}
