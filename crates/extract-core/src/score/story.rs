//! Features that place a segment by the content as a whole, as an earlier stage sees it.
//!
//! Doubtful text is worth keeping on a page that has nothing better, and not far from a story that is already whole.

use super::columns::Columns;
use super::means::Means;
use super::scale::{EVEN, LIKELY, flag, log, share, signed_log};
use crate::segment::Layout;

/// The first likely segment with this mass after the headline opens the story.
const MIN_OPENING_MASS: u32 = 80;
/// The page's top probability is the one that this much of its mass reaches.
const TOP_MASS: i64 = 200;
/// How much higher than another a probability must be to count as better, out of 255.
const BETTER: usize = 12;

pub(super) fn add(layout: &Layout<'_, '_>, means: &Means<'_>, columns: &mut Columns) {
    ranking(layout, means, columns);
    let headline = layout.headline.as_ref().map(|headline| headline.start);
    let opens = |&index: &usize| means.probabilities[index] >= EVEN && layout.segments[index].mass >= MIN_OPENING_MASS;
    let opening = (headline.map_or(0, |headline| headline + 1)..layout.len())
        .find(opens)
        .or_else(|| (0..layout.len()).max_by_key(|&index| means.probabilities[index]))
        .unwrap_or(0);
    let story = &layout.common_group(headline.unwrap_or(opening), opening).segments;
    let beside_opening = &layout.groups[layout.segments[opening].group as usize].segments;
    columns.constants(["story's mass", "beside opening"], [log(means.content(story)), means.over(beside_opening)]);

    let best = &layout.groups[means.best_group(layout)].segments;
    let before_headline = means.weighted.before(headline.unwrap_or(0));
    let place = |index: usize| {
        let between = index.min(opening)..index.max(opening);
        [
            flag(story.contains(&index)),
            means.over(&(between.start..between.end + 1)),
            log(layout.mass.over(&between) - means.content(&between)),
            means.part(&(0..index)),
            signed_log((means.weighted.before(index) - before_headline) / 255),
            signed_log(index as i64 - index.clamp(best.start, best.end - 1) as i64),
        ]
    };
    columns.add_several(
        ["in story", "on the way", "boilerplate passed", "content before", "content since headline", "outside best"],
        (0..layout.len()).map(place),
    );
}

fn ranking(layout: &Layout<'_, '_>, means: &Means<'_>, columns: &mut Columns) {
    // For each probability, the mass that has it or a higher one.
    let mut reaching = [0; 256 + BETTER];
    for (segment, &probability) in layout.segments.iter().zip(&means.probabilities) {
        reaching[usize::from(probability)] += i64::from(segment.mass);
    }
    for probability in (0..255).rev() {
        reaching[probability] += reaching[probability + 1];
    }
    let top = reaching.iter().rposition(|&mass| mass >= TOP_MASS).unwrap_or(0);
    columns.constants(["top", "sure mass"], [top as u8, log(reaching[usize::from(LIKELY)])]);
    let rank = |&own: &u8| [log(reaching[usize::from(own) + BETTER]), share(own.into(), top as i64)];
    columns.add_several(["better mass", "of top"], means.probabilities.iter().map(rank));
}
