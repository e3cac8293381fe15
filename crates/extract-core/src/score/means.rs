//! What an earlier stage thinks of any range of segments.

use std::ops::Range;

use super::scale::{probability, share};
use crate::segment::{Layout, Sums};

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

    /// The mass of content that a range is expected to hold.
    pub fn content(&self, range: &Range<usize>) -> i64 {
        self.weighted.over(range) / 255
    }

    /// A range's share of the page's content.
    pub fn part(&self, range: &Range<usize>) -> u8 {
        share(self.weighted.over(range), self.weighted.total())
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
