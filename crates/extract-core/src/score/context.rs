//! Features that tell a segment what an earlier stage thinks of the segments around it and like it.

use super::columns::Columns;
use super::family::Families;
use super::means::Means;
use super::scale::{log, logit, share};
use crate::base::ids::{IdVec, Span};
use crate::segment::{GroupId, Layout, Segment, SegmentId};

pub(super) fn add(
    layout: &Layout<'_, '_>,
    families: &Families,
    scores: &[i32],
    means: &Means<'_>,
    columns: &mut Columns,
) {
    let at = |index: SegmentId| means.probabilities.get(index).copied().unwrap_or(0);
    let by_group: IdVec<GroupId, u8> = layout.groups.iter().map(|group| means.over(group.segments)).collect();
    let neighbours = |((index, segment), &score): ((SegmentId, &Segment), &i32)| {
        [
            logit(score),
            index.previous().map_or(0, at),
            at(index + 1),
            by_group[segment.group],
            by_group[families.boxes[index]],
            means.over(families.sections[index]),
        ]
    };
    columns.add_several(
        ["linear", "previous", "next", "in group", "in box", "in section"],
        layout.segments.entries().zip(scores).map(neighbours),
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
