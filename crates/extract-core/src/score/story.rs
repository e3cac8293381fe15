//! Features that place a segment by the content as a whole, as an earlier stage sees it.
//!
//! Doubtful text is worth keeping on a page that has nothing better, and not far from a story that is already whole.

use super::columns::Columns;
use super::means::Means;
use super::scale::{EVEN, LIKELY, flag, log, signed_log};
use crate::base::ids::Id;
use crate::segment::{Layout, SegmentId};

/// The first likely segment with this length after the headline opens the story.
const MIN_OPENING_LEN: u32 = 80;
/// The page's top probability is the one that this much of its length reaches.
const TOP_LEN: i64 = 200;
/// How much higher than another a probability must be to count as better, out of 255.
const BETTER: usize = 12;

pub(super) fn add(layout: &Layout<'_, '_>, means: &Means<'_>, columns: &mut Columns) {
    ranking(layout, means, columns);
    let headline = layout.headline.map(|headline| headline.start);
    let opens = |&index: &SegmentId| {
        means.probabilities[index] >= EVEN && layout.segments[index].weighted_len >= MIN_OPENING_LEN
    };
    let opening = headline
        .map_or(SegmentId::FIRST, |headline| headline + 1)
        .to(layout.end())
        .find(opens)
        .or_else(|| layout.ids().max_by_key(|&index| means.probabilities[index]))
        .unwrap_or_default();
    let story = layout.common_group(headline.unwrap_or(opening), opening).segments;

    let best = layout.groups[means.best_group(layout)].segments;
    let before_headline = means.weighted.before(headline.unwrap_or_default());
    let place = |index: SegmentId| {
        let between = index.min(opening).to(index.max(opening));
        [
            flag(story.contains(index)),
            log(layout.weighted_len.over(between) - means.content(between)),
            means.part(SegmentId::FIRST.to(index)),
            signed_log((means.weighted.before(index) - before_headline) / 255),
            signed_log(index.index() as i64 - index.clamp(best.start, best.end - 1).index() as i64),
        ]
    };
    columns.add_several(
        ["in story", "boilerplate passed", "content before", "content since headline", "outside best"],
        layout.ids().map(place),
    );
}

fn ranking(layout: &Layout<'_, '_>, means: &Means<'_>, columns: &mut Columns) {
    // For each probability, the length that has it or a higher one.
    let mut reaching = [0; 256 + BETTER];
    for (segment, &probability) in layout.segments.iter().zip(&means.probabilities) {
        reaching[usize::from(probability)] += i64::from(segment.weighted_len);
    }
    for probability in (0..255).rev() {
        reaching[probability] += reaching[probability + 1];
    }
    let top = reaching.iter().rposition(|&weighted_len| weighted_len >= TOP_LEN).unwrap_or(0);
    columns.constants(["top", "sure mass"], [top as u8, log(reaching[usize::from(LIKELY)])]);
    columns.add("better mass", means.probabilities.iter().map(|&own| log(reaching[usize::from(own) + BETTER])));
}
