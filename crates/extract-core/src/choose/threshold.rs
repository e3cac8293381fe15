//! Where to draw the line between content and boilerplate on this page.

use super::Choice;
use crate::types::{Favor, Kind};

/// The least probability to keep, for the best expected F-measure. On a page where nothing is sure, it is lower: with
/// little to lose, a doubtful segment is worth more. So some segment is always kept.
pub(super) fn of(choice: &Choice<'_>) -> u8 {
    // The weight of precision against that of recall, out of 100.
    let precision = match choice.options.favor {
        // Such pages are made of many short parts, each of which the model doubts.
        Favor::Balanced if matches!(choice.kind, Kind::Documentation | Kind::Service | Kind::Listing) => 42,
        Favor::Balanced if matches!(choice.kind, Kind::Product | Kind::Collection) => 50,
        Favor::Balanced => 59,
        Favor::Precision => 85,
        Favor::Recall => 20,
    };
    let mut lengths = [0i64; 256];
    for (segment, &probability) in choice.probabilities.entries() {
        lengths[usize::from(probability)] += i64::from(choice.len(segment));
    }
    let content: i64 = (0..).zip(lengths).map(|(probability, len)| probability * len).sum();
    let (mut kept, mut right, mut best) = (0, 0, (-1, 0));
    for (probability, len) in (0..=u8::MAX).zip(lengths).rev().filter(|&(_, len)| len > 0) {
        (kept, right) = (kept + 255 * len, right + i64::from(probability) * len);
        let measure = (right << 20) / ((precision * kept + (100 - precision) * content) / 100).max(1);
        if measure >= best.0 {
            best = (measure, probability);
        }
    }
    best.1
}
