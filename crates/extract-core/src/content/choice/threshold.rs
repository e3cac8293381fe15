//! Where to draw the line between content and boilerplate on this page.

use super::Reason;
use crate::Favor;
use crate::content::layout::Layout;

/// Draws the line that gives the best expected F-measure. On a page where nothing is sure, it is lower: with little to
/// lose, a doubtful segment is worth more. So some segment is always kept.
pub(super) fn apply(layout: &Layout<'_, '_>, probabilities: &[u8], favor: Favor) -> Vec<Reason> {
    // The weight of precision against that of recall, out of 100.
    let precision = match favor {
        Favor::Balanced => 50,
        Favor::Precision => 80,
        Favor::Recall => 20,
    };
    let mut masses = [0i64; 256];
    for (segment, &probability) in layout.segments.iter().zip(probabilities) {
        masses[usize::from(probability)] += i64::from(segment.mass);
    }
    let content: i64 = (0..).zip(masses).map(|(probability, mass)| probability * mass).sum();
    let (mut kept, mut right, mut best) = (0, 0, (-1, 0));
    for (probability, mass) in (0..=u8::MAX).zip(masses).rev().filter(|&(_, mass)| mass > 0) {
        (kept, right) = (kept + 255 * mass, right + i64::from(probability) * mass);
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
