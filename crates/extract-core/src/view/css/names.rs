//! Classes and ids in selectors, and a quick filter of those that an element and its ancestors have.

use std::borrow::Cow;

use crate::base::memo::SPREAD;
use crate::base::scan::{WORD, word_at};

/// A set that may seem to have a name that it has not.
#[derive(Clone, Copy, Default)]
pub(in crate::view) struct Names(u128);

impl Names {
    /// Looks only at the length and both ends. The high bits are the best.
    #[inline(always)]
    pub(super) fn hash(name: &str) -> u64 {
        let bytes = name.as_bytes();
        let ends = word_at(bytes, 0).wrapping_mul(SPREAD) ^ word_at(bytes, bytes.len().saturating_sub(WORD));
        ends.wrapping_add(bytes.len() as u64).wrapping_mul(SPREAD)
    }

    #[inline(always)]
    pub(super) fn and(self, hash: u64) -> Self {
        Self(self.0 | 1 << (hash >> (u64::BITS - u128::BITS.ilog2())))
    }

    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(super) fn may_hold(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

const IS_IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
        byte += 1;
    }
    table
};

/// The name that starts at an offset, without its backslashes, and where it ends.
#[inline(always)]
pub(super) fn name_at(selector: &str, start: usize) -> (Cow<'_, str>, usize) {
    let (bytes, mut end, mut has_escapes) = (selector.as_bytes(), start, false);
    while end < bytes.len() {
        if IS_IN_NAME[usize::from(bytes[end])] {
            end += 1;
        } else if bytes[end] == b'\\' {
            (end, has_escapes) = ((end + 2).min(bytes.len()), true);
        } else {
            break;
        }
    }
    let written = &selector[start..end];
    (if has_escapes { written.replace('\\', "").into() } else { written.into() }, end)
}
