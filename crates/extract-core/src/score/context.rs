//! Features that tell a segment what an earlier stage thinks of the segments around it and like it.

use super::columns::Columns;
use super::family::Families;
use super::means::Means;
use super::scale::{log, logit, share};
use crate::segment::{Layout, Segment};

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
    let boxes = families.levels[1].iter().map(|&group| means.over(&layout.groups[group as usize].segments));
    columns.add_several([name, "in box"], scores.iter().zip(boxes).map(|(&score, mean)| [logit(score), mean]));
    means
}

pub(super) fn add(layout: &Layout<'_, '_>, families: &Families, means: &Means<'_>, columns: &mut Columns) {
    let at = |index: usize| means.probabilities.get(index).copied().unwrap_or(0);
    let neighbours = |(index, segment): (usize, &Segment)| {
        let section = &families.sections[index];
        [
            at(index.wrapping_sub(1)),
            at(index + 1),
            means.over(&(index.saturating_sub(WINDOW)..index)),
            means.over(&layout.groups[segment.group as usize].segments),
            means.over(section),
            at(section.start),
        ]
    };
    columns.add_several(
        ["previous", "next", "before", "in group", "in section", "heading"],
        layout.segments.iter().enumerate().map(neighbours),
    );

    let lookalikes = &families.lookalikes;
    let masses = lookalikes.totals(layout.segments.iter().map(|segment| segment.mass.into()));
    let weighted = lookalikes.totals((0..layout.len()).map(|index| means.weighted.over(&(index..index + 1))));
    let describe =
        |family: usize| [255 * masses[family], means.weighted.total()].map(|whole| share(weighted[family], whole));
    columns.add_several(["lookalikes", "lookalikes' part"], lookalikes.spread(describe));
    branches(layout, means, columns);
}

/// A segment's branch is the largest group around it that does not hold the bulk of the content.
fn branches(layout: &Layout<'_, '_>, means: &Means<'_>, columns: &mut Columns) {
    let describe = |range: &std::ops::Range<usize>| {
        [means.over(range), log(layout.mass.over(range)), log(means.content(&(range.end..layout.len())))]
    };
    let mut branches = vec![None; layout.groups.len()];
    for (index, group) in layout.groups.iter().enumerate().skip(1) {
        let own = || (means.part(&group.segments) < 128).then(|| describe(&group.segments));
        branches[index] = branches[group.parent as usize].or_else(own);
    }
    let branch = |(index, segment): (usize, &Segment)| {
        branches[segment.group as usize].unwrap_or_else(|| describe(&(index..index + 1)))
    };
    columns
        .add_several(["branch", "branch mass", "content after branch"], layout.segments.iter().enumerate().map(branch));
}
