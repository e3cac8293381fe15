//! What an earlier stage thinks of any range of segments.

use super::scale::{probability, share};
use crate::base::ids::{IdVec, Span};
use crate::segment::{GroupId, Layout, SegmentId, Sums};

/// Means of a probability over ranges of segments, by length.
pub(super) struct Means<'a> {
    weighted_len: &'a Sums,
    /// Length times probability, out of 255.
    pub weighted: Sums,
    pub probabilities: IdVec<SegmentId, u8>,
}

impl<'a> Means<'a> {
    pub fn of(layout: &'a Layout<'_, '_>, scores: &[i32]) -> Self {
        let probabilities: IdVec<SegmentId, u8> = scores.iter().map(|&score| probability(score)).collect();
        let weighted = layout
            .segments
            .iter()
            .zip(&probabilities)
            .map(|(segment, &p)| i64::from(segment.weighted_len) * i64::from(p));
        Self { weighted_len: &layout.weighted_len, weighted: Sums::of(weighted), probabilities }
    }

    #[inline]
    pub fn over(&self, range: Span<SegmentId>) -> u8 {
        share(self.weighted.over(range), 255 * self.weighted_len.over(range))
    }

    /// How much content a range is expected to hold.
    pub fn content(&self, range: Span<SegmentId>) -> i64 {
        self.weighted.over(range) / 255
    }

    /// A range's share of the page's content.
    pub fn part(&self, range: Span<SegmentId>) -> u8 {
        share(self.weighted.over(range), self.weighted.total())
    }

    /// How much more content than boilerplate a range holds.
    fn surplus(&self, range: Span<SegmentId>) -> i64 {
        2 * self.weighted.over(range) - 255 * self.weighted_len.over(range)
    }

    /// The group with the greatest surplus.
    pub fn best_group(&self, layout: &Layout<'_, '_>) -> GroupId {
        layout.groups.ids().max_by_key(|&group| self.surplus(layout.groups[group].segments)).unwrap_or_default()
    }
}
