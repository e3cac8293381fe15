//! The work that one page may cause, in proportion to its size. `docs/limits.md` states it for users.
//!
//! One pass over a page needs no budget. What can grow faster is a search made from each of many places, and text
//! written once for each of many uses. So the tree's and the view's searches draw on the budget themselves, and a rule
//! that uses them is bounded without knowing it.

use std::cell::Cell;

use crate::base::limits::{
    LEAST_REPEATS, LEAST_STEPS, MAX_NODES, MAX_PAGE_BYTES, NEAR_BYTES, NEAR_STEPS, REPEATS_PER_BYTE, STEPS_PER_BYTE,
};

/// About as many bytes are scanned in the time of a step from one node to the next.
pub(crate) const BYTES_PER_STEP: usize = 4;

pub(crate) struct Work {
    /// Steps of searches, past the first few of each. With none left, a search sees only what is near.
    pub steps: Allowance,
    /// Bytes of output that the page does not spell out each time: addresses, shared labels and indentation.
    pub repeats: Allowance,
    /// What takes memory as a node does: nodes, then blank cells, and the lines and formulas that a text splits into.
    pub parts: Allowance,
}

impl Work {
    pub fn for_page(bytes: usize) -> Self {
        let bytes = bytes as u64;
        Self {
            steps: Allowance::of(LEAST_STEPS + STEPS_PER_BYTE * bytes),
            repeats: Allowance::of((LEAST_REPEATS + REPEATS_PER_BYTE * bytes).min(MAX_PAGE_BYTES as u64)),
            parts: Allowance::of(MAX_NODES as u64),
        }
    }

    pub fn has_run_out(&self) -> bool {
        self.steps.is_out() || self.repeats.is_out() || self.parts.is_out()
    }

    /// The items of a search, which ends early if it goes far and the steps run out.
    #[inline(always)]
    pub fn search<I: Iterator>(&self, items: I) -> Search<'_, I> {
        Search { items, free: NEAR_STEPS, steps: &self.steps }
    }

    /// As [`Self::search`], and quicker.
    #[inline]
    pub fn position<T>(&self, items: &[T], test: impl FnMut(&T) -> bool) -> Option<usize> {
        let reach = (items.len() as u64).min(NEAR_STEPS as u64 + 1 + self.steps.left()) as usize;
        let found = items[..reach].iter().position(test);
        tick(found.unwrap_or(reach));
        self.steps.take(found.unwrap_or(reach).saturating_sub(NEAR_STEPS));
        found
    }

    /// Whether a text of this length may be read, by a caller that may come back to it many times.
    #[inline(always)]
    pub fn may_read(&self, bytes: usize) -> bool {
        bytes <= NEAR_BYTES || self.steps.take(bytes / BYTES_PER_STEP)
    }
}

/// A part of the budget. Once it has run out, it stays so.
pub(crate) struct Allowance {
    given: u64,
    asked: Cell<u64>,
}

impl Allowance {
    pub fn of(given: u64) -> Self {
        Self { given, asked: Cell::new(0) }
    }

    /// Whether there was this much left. Nothing is always to be had.
    #[inline]
    pub fn take(&self, amount: usize) -> bool {
        self.asked.set(self.asked.get() + amount as u64);
        #[cfg(test)]
        PAID.set(PAID.get() + if self.is_out() { 0 } else { amount as u64 });
        amount == 0 || !self.is_out()
    }

    #[inline]
    pub fn is_out(&self) -> bool {
        self.asked.get() > self.given
    }

    #[inline]
    pub fn left(&self) -> u64 {
        self.given.saturating_sub(self.asked.get())
    }

    /// Goes on from where a first reading of the same page left off.
    pub fn follow(&self, first: &Self) {
        self.asked.set(self.asked() + if first.is_out() { self.given + 1 } else { first.asked() });
    }

    pub fn asked(&self) -> u64 {
        self.asked.get()
    }

    /// How much has been asked for, in thousandths of what was given.
    pub fn share_asked(&self) -> u64 {
        self.asked() * 1000 / self.given
    }
}

#[derive(Clone)]
pub(crate) struct Search<'w, I> {
    items: I,
    free: usize,
    steps: &'w Allowance,
}

impl<I: Iterator> Iterator for Search<'_, I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        let item = self.items.next()?;
        match self.free.checked_sub(1) {
            Some(free) => self.free = free,
            None if self.steps.take(1) => {}
            None => return None,
        }
        Some(item)
    }
}

#[cfg(test)]
thread_local! {
    /// All that this thread has done, whether or not it drew on a budget.
    pub(crate) static ODOMETER: Cell<u64> = const { Cell::new(0) };
    /// All that budgets have granted on this thread.
    pub(crate) static PAID: Cell<u64> = const { Cell::new(0) };
}

/// Lets the unit tests count work. In any other build it is nothing.
#[inline(always)]
pub(crate) fn tick(_steps: usize) {
    #[cfg(test)]
    ODOMETER.set(ODOMETER.get() + _steps as u64);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_is_whole_until_the_steps_run_out_and_then_sees_what_is_near() {
        let work = Work { steps: Allowance::of(100), ..Work::for_page(0) };
        let far = [0; NEAR_STEPS + 50];
        assert_eq!(work.search(far.iter()).count(), far.len());
        assert_eq!(work.position(&far, |_| false), None);
        assert!(!work.has_run_out());
        assert_eq!(work.search(far.iter()).count(), NEAR_STEPS);
        assert!(work.has_run_out());
        let numbers = Vec::from_iter(0..100);
        assert_eq!([3, 99].map(|wanted| work.position(&numbers, |&number| number == wanted)), [Some(3), None]);
        assert!(work.may_read(NEAR_BYTES) && !work.may_read(NEAR_BYTES + 1));
    }
}
