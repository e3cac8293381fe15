//! A summary of a tag's attribute names. Most of those that later stages ask for are absent, and this says so at once.

use std::ops::{BitOr, BitOrAssign};

/// A set of names, in any case, that may seem to have one that it has not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct NameBits(u32);

/// The names that most elements have, or that every element is asked for. No other name shares a row's bit, unless it
/// falls in the same slot. This changes only the speed.
#[rustfmt::skip]
const APART: [&[&str]; 14] = [
    &["class"], &["id"], &["href"], &["style"], &["role"], &["hidden"], &["aria-hidden"], &["aria-controls"],
    &["itemprop"], &["itemtype"], &["data-testid"], &["rel"], &["contenteditable"],
    &["data-pagefind-body", "data-tex", "data-latex", "data-math", "data-formula", "data-equation"],
];
const SLOTS: usize = 512;

/// The number of each slot's bit.
const BITS: &[u8; SLOTS] = &{
    let (mut bits, mut at) = ([0; SLOTS], 0);
    while at < SLOTS {
        bits[at] = (APART.len() + at % (u32::BITS as usize - APART.len())) as u8;
        at += 1;
    }
    let mut row = 0;
    while row < APART.len() {
        let mut names = APART[row];
        while let [name, rest @ ..] = names {
            (bits[slot(name.as_bytes())], names) = (row as u8, rest);
        }
        row += 1;
    }
    bits
};

/// The factors keep the common names of real pages apart.
#[inline(always)]
const fn slot(name: &[u8]) -> usize {
    match (name.first(), name.last()) {
        (Some(&first), Some(&last)) => (33 * (first as usize % 32) + last as usize % 32 + 56 * name.len()) % SLOTS,
        _ => 0,
    }
}

impl NameBits {
    #[inline(always)]
    pub const fn one(name: &[u8]) -> Self {
        Self(1u32.wrapping_shl(BITS[slot(name)] as u32))
    }

    pub const fn of(mut names: &[&str]) -> Self {
        let mut bits = 0;
        while let [name, rest @ ..] = names {
            (bits, names) = (bits | Self::one(name.as_bytes()).0, rest);
        }
        Self(bits)
    }

    /// False if the two have no name in common.
    #[inline(always)]
    pub fn may_meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for NameBits {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for NameBits {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
