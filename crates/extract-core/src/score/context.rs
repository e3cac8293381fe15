//! Features that tell a segment what an earlier stage thinks of the segments around it and like it.

use super::columns::Columns;
use super::family::Families;
use super::means::Means;
use super::scale::{log, logit, share};
use crate::base::ids::Span;
use crate::segment::{Layout, Segment, SegmentId};

/// How many segments before one are its neighbourhood.
const WINDOW: usize = 12;

/// The score itself, and its mean over the box that the segment is in.
pub(super) fn add_own<'a>(
    name: &str,
    layout: &'a Layout<'_, '_>,
    families: &Families,
    scores: &[i32],
    columns: &mut Columns,
) -> Means<'a> {
    let means = Means::of(layout, scores);
    let boxes = families.levels[1].iter().map(|&group| means.over(layout.groups[group].segments));
    columns.add_several([name, "in box"], scores.iter().zip(boxes).map(|(&score, mean)| [logit(score), mean]));
    means
}

pub(super) fn add(layout: &Layout<'_, '_>, families: &Families, means: &Means<'_>, columns: &mut Columns) {
    let at = |index: SegmentId| means.probabilities.get(index).copied().unwrap_or(0);
    let neighbours = |(index, segment): (SegmentId, &Segment)| {
        let section = families.sections[index];
        [
            index.previous().map_or(0, at),
            at(index + 1),
            means.over(index.saturating_sub(WINDOW).to(index)),
            means.over(layout.groups[segment.group].segments),
            means.over(section),
            at(section.start),
        ]
    };
    columns.add_several(
        ["previous", "next", "before", "in group", "in section", "heading"],
        layout.segments.entries().map(neighbours),
    );

    let lookalikes = &families.lookalikes;
    let lengths = lookalikes.totals(layout.segments.iter().map(|segment| segment.weighted_len.into()));
    let weighted = lookalikes.totals(layout.ids().map(|index| means.weighted.at(index)));
    let describe =
        |family: usize| [255 * lengths[family], means.weighted.total()].map(|whole| share(weighted[family], whole));
    columns.add_several(["lookalikes", "lookalikes' part"], lookalikes.spread(describe));
    branches(layout, means, columns);
}

/// A segment's branch is the largest group around it that does not hold the bulk of the content.
fn branches(layout: &Layout<'_, '_>, means: &Means<'_>, columns: &mut Columns) {
    let describe = |range: Span<SegmentId>| {
        [means.over(range), log(layout.weighted_len.over(range)), log(means.content(range.end.to(layout.end())))]
    };
    let mut branches = layout.groups.table(None);
    for (index, group) in layout.groups.entries().skip(1) {
        let own = || (means.part(group.segments) < 128).then(|| describe(group.segments));
        branches[index] = branches[group.parent].or_else(own);
    }
    let branch = |(index, segment): (SegmentId, &Segment)| {
        branches[segment.group].unwrap_or_else(|| describe(index.to(index + 1)))
    };
    columns.add_several(["branch", "branch mass", "content after branch"], layout.segments.entries().map(branch));
}
