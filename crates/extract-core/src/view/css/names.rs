//! Classes and ids in selectors, and a quick filter of those that an element and its ancestors have.

use std::borrow::Cow;

use crate::base::scan::{self, Chunk};

/// A set that may seem to have a name that it has not.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(8))]
pub(in crate::view) struct Names(u128);

impl Names {
    /// With the name that has this [`quick_hash`](crate::base::memo::quick_hash).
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

/// Where the name that starts at an offset ends, unless it has a backslash. Quicker than [`name_at`].
#[inline(always)]
pub(super) fn plain_name_end(sheet: &[u8], start: usize) -> Option<usize> {
    let is_in_name = |chunk: Chunk| {
        chunk.folded().within(b'a', b'z') | chunk.within(b'0', b'9') | chunk.among(*b"-_") | chunk.beyond_ascii()
    };
    scan::find(sheet, start, |chunk| !is_in_name(chunk)).filter(|&end| sheet[end] != b'\\')
}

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
