//! Where to draw the line between content and boilerplate on this page.

use super::Reason;
use crate::base::ids::IdVec;
use crate::lexicon::purposes::Purpose;
use crate::segment::{Layout, SegmentId};
use crate::types::{Favor, Kind};

/// A few blocks with nothing of a site around them are a piece that someone has already cut out, even inside a `body`.
const MAX_FRAGMENT_SEGMENTS: usize = 12;

/// Draws the line that gives the best expected F-measure. On a page where nothing is sure, it is lower: with little to
/// lose, a doubtful segment is worth more. So some segment is always kept.
pub(super) fn apply(
    layout: &Layout<'_, '_>,
    probabilities: &[u8],
    favor: Favor,
    kind: Kind,
) -> IdVec<SegmentId, Reason> {
    if is_fragment(layout) {
        return layout.segments.table(Reason::Content);
    }
    // The weight of precision against that of recall, out of 100.
    let precision = match favor {
        // Such pages are made of many short parts, each of which the model doubts.
        Favor::Balanced if matches!(kind, Kind::Documentation | Kind::Service | Kind::Listing) => 42,
        Favor::Balanced => 57,
        Favor::Precision => 85,
        Favor::Recall => 20,
    };
    let mut lengths = [0i64; 256];
    for (segment, &probability) in layout.segments.iter().zip(probabilities) {
        lengths[usize::from(probability)] += i64::from(segment.weighted_len);
    }
    let content: i64 = (0..).zip(lengths).map(|(probability, weighted_len)| probability * weighted_len).sum();
    let (mut kept, mut right, mut best) = (0, 0, (-1, 0));
    for (probability, weighted_len) in (0..=u8::MAX).zip(lengths).rev().filter(|&(_, weighted_len)| weighted_len > 0) {
        (kept, right) = (kept + 255 * weighted_len, right + i64::from(probability) * weighted_len);
        let measure = (right << 20) / ((precision * kept + (100 - precision) * content) / 100).max(1);
        if measure >= best.0 {
            best = (measure, probability);
        }
    }
    probabilities
        .iter()
        .map(|&probability| if probability >= best.1 { Reason::Content } else { Reason::Boilerplate })
        .collect()
}

/// The model has only seen whole pages, where something is always boilerplate.
fn is_fragment(layout: &Layout<'_, '_>) -> bool {
    let content = Purpose::Content.bit() | Purpose::Details.bit() | Purpose::Caption.bit();
    layout.scopes.iter().all(|scope| content.contains(scope.purposes))
        && (layout.len() <= MAX_FRAGMENT_SEGMENTS || layout.view.tree.is_fragment())
        && layout.segments.iter().filter(|segment| segment.linked_len * 2 > segment.weighted_len).count() <= 1
}
