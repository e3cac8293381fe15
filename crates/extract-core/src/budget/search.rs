//! Finds the best cut that fits, by measuring the very text that would be returned.
//!
//! Every step is bounded by the size of the part, not of the document, so cutting a whole document is linear.

use super::cuts::{Cut, Level};
use super::flow::Flow;
use super::meter::{FULL, Load, Meter};
use super::slice::Span;
use crate::base::Error;

/// A cut at a better place is worth leaving a fifth of the budget unused.
pub(crate) const WELL_USED: Load = FULL / 5 * 4;
/// The first probe goes this many positions at least.
const MIN_STEP: usize = 32;
/// More positions than any marker is worth.
const MARKER_POSITIONS: usize = 512;
/// An address takes no position. Up to this length, the first probe is not much larger for it.
const USUAL_ADDRESS_BYTES: usize = 256;
/// A list of cuts is many times the size of its text, so it reaches back this many positions at most.
const MAX_WINDOW: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub limit: Load,
    /// The best kind of cut that reaches this load is taken.
    pub enough: Load,

    /// Whether to give up an address, rather than stay under `enough`.
    pub must_fill: bool,
}

impl Goal {
    pub const FILL: Self = Self { limit: FULL, enough: WELL_USED, must_fill: true };

    /// For a part that may take the loads from `base` up to `limit`.
    pub fn between(base: Load, limit: Load) -> Self {
        Self { limit, enough: limit - limit.saturating_sub(base) / 5, must_fill: false }
    }
}

/// A span, with the load of the text made from it. The load is zero if nothing fits.
#[derive(Clone)]
pub(crate) struct Fit {
    pub span: Span,
    pub load: Load,
}

pub(crate) struct Search<'a> {
    pub flow: &'a Flow,
    pub meter: &'a Meter,
    pub goal: Goal,
    /// Makes the whole text, with its header and markers, that a span would give.
    pub compose: &'a dyn Fn(&Span) -> String,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Start,
    End,
}

impl Search<'_> {
    /// The start of `whole`. It is empty only if not even one character fits.
    pub fn head(&self, whole: &Span) -> Result<Fit, Error> {
        let mut best = self.reach(whole, Side::Start)?;
        // White space in code that is longer than the budget can be in no part.
        let mut whole = whole.clone();
        if !best.span.range.is_empty() && self.flow.is_in_code(best.span.range.end) && self.is_blank(&best, &whole) {
            whole.range.start = best.span.range.end;
            best = self.reach(&whole, Side::Start)?;
        }
        let (whole, obstacle) = (&whole, best.span.range.end);
        let is_blank = |fit: &Fit| self.is_blank(fit, whole);
        let mut width = 1;
        // What stands in the way is a link, image, formula or table that is too long.
        while obstacle + width / 2 < whole.range.end
            && (is_blank(&best) || (self.goal.must_fill && best.load < self.goal.enough))
        {
            let simpler = self.reach(&Span { simple: obstacle..obstacle + width, ..whole.clone() }, Side::Start)?;
            let is_past_help = simpler.span.range.end < obstacle + width || simpler.span.range == whole.range;
            if is_blank(&best) || simpler.load >= self.goal.enough {
                best = simpler;
            }
            if is_past_help {
                break;
            }
            width *= 2;
        }
        if is_blank(&best) {
            best = Fit { span: Span { range: whole.range.start..whole.range.start, ..whole.clone() }, load: 0 };
        }
        Ok(best)
    }

    fn is_blank(&self, fit: &Fit, whole: &Span) -> bool {
        fit.span.range != whole.range && self.flow.slice(&fit.span).is_empty()
    }

    /// The end of `whole`, which may be empty.
    pub fn tail(&self, whole: &Span) -> Result<Fit, Error> {
        self.reach(whole, Side::End)
    }

    fn reach(&self, whole: &Span, side: Side) -> Result<Fit, Error> {
        let (start, end) = (whole.range.start, whole.range.end);
        // From here on, a place is its distance from the side that is kept.
        let position = |distance: usize| if side == Side::Start { start + distance } else { end - distance };
        let between = |near: usize, far: usize| position(near).min(position(far))..position(near).max(position(far));
        let measure = |distance: usize| -> Result<Fit, Error> {
            let span = Span { range: between(0, distance), ..whole.clone() };
            Ok(Fit { load: self.meter.load(&(self.compose)(&span))?, span })
        };

        let length = whole.range.len();
        let mut over = (self.meter.limit() / 4 / (1 + self.flow.longest_address / USUAL_ADDRESS_BYTES)).max(MIN_STEP);
        while over < length && measure(over)?.load <= self.goal.limit {
            over *= 2;
        }
        // The whole needs no marker, so it may fit where a little less does not.
        if length <= over.saturating_add(MARKER_POSITIONS) {
            let all = measure(length)?;
            if all.load <= self.goal.limit {
                return Ok(all);
            }
        }
        over = over.min(length);

        let mut best = Fit { span: Span { range: between(0, 0), ..whole.clone() }, load: 0 };
        let mut cuts: Vec<Cut> = self.flow.coarse_cuts(&between(0, over));
        for level in Level::ALL {
            if level == Level::Sentence {
                let mut near = best.span.range.len();
                while over - near > MAX_WINDOW {
                    let middle = near.midpoint(over);
                    if measure(middle)?.load <= self.goal.limit { near = middle } else { over = middle }
                }
                let mut range = between(near.saturating_sub(MAX_WINDOW).max(best.span.range.len()), over);
                range.start = self.flow.leaf_start(range.start).max(start).max(range.start.saturating_sub(MAX_WINDOW));
                cuts = self.flow.fine_cuts(&Span { range, ..whole.clone() });
            }
            let distances = cuts.iter().filter(|cut| cut.level <= level).map(|cut| cut.at.abs_diff(position(0)));
            let mut distances: Vec<_> = distances.filter(|&at| best.span.range.len() < at && at < over).collect();
            if side == Side::End {
                distances.reverse();
            }
            let mut open = distances.as_slice();
            while let Some(&distance) = open.get(open.len() / 2) {
                let fit = measure(distance)?;
                if fit.load <= self.goal.limit {
                    (best, open) = (fit, &open[open.len() / 2 + 1..]);
                } else {
                    (over, open) = (distance, &open[..open.len() / 2]);
                }
            }
            if best.load >= self.goal.enough && !best.span.range.is_empty() {
                break;
            }
        }
        Ok(best)
    }
}
