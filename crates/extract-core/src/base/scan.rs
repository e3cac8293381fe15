//! Looks at eight bytes at a time, in a plain integer.
//!
//! Most names, values and texts in a page are a few bytes long. Calling `memchr` costs more than such a search, and a
//! loop over single bytes ends at a point that the processor cannot predict.

use std::ops::{BitAnd, BitOr, Not};

/// The bytes in a [`Word`].
pub(crate) const WIDTH: usize = 8;
/// Set in a lower-case ASCII letter, and clear in its capital.
pub(crate) const CASE_BIT: u8 = 0x20;
const ONES: u64 = u64::from_le_bytes([1; WIDTH]);
const HIGH_BITS: u64 = ONES << 7;

/// Neighbouring bytes, the first of them lowest.
#[derive(Clone, Copy)]
pub(crate) struct Word(pub u64);

/// Some of a word's bytes, each marked by its high bit.
#[derive(Clone, Copy)]
pub(crate) struct Found(u64);

impl Word {
    /// Past the end of `bytes` there are zeros.
    #[inline(always)]
    pub fn at(bytes: &[u8], at: usize) -> Self {
        match bytes.get(at..).and_then(<[u8]>::first_chunk) {
            Some(&word) => Self(u64::from_le_bytes(word)),
            None => Self::near_end(bytes, at),
        }
    }

    #[inline]
    fn near_end(bytes: &[u8], at: usize) -> Self {
        let rest = bytes.get(at..).unwrap_or_default();
        let half = |half: &[u8; 4]| u64::from(u32::from_le_bytes(*half));
        let byte = |index: usize| u64::from(rest[index]) << (8 * index);
        // The pieces overlap, so that no loop is needed.
        Self(match (bytes.last_chunk(), rest.first_chunk().zip(rest.last_chunk())) {
            _ if rest.is_empty() => 0,
            (Some(&last), _) => u64::from_le_bytes(last) >> (8 * (WIDTH - rest.len())),
            (None, Some((first, last))) => half(first) | half(last) << (8 * (rest.len() - 4)),
            (None, None) => byte(0) | byte(rest.len() / 2) | byte(rest.len() - 1),
        })
    }

    /// With [`CASE_BIT`] set in every byte.
    #[inline(always)]
    pub fn folded(self) -> Self {
        Self(self.0 | (ONES * CASE_BIT as u64))
    }

    /// `limit` is at most 128.
    #[inline(always)]
    pub fn below(self, limit: u8) -> Found {
        Found(!(((self.0 & !HIGH_BITS) + ONES * (128 - limit as u64)) | self.0) & HIGH_BITS)
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> Found {
        Self(self.0 ^ (ONES * byte as u64)).below(1)
    }

    #[inline(always)]
    pub fn beyond_ascii(self) -> Found {
        Found(self.0 & HIGH_BITS)
    }
}

impl Found {
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        ((self.0 >> 7).wrapping_mul(ONES) >> 56) as u32
    }

    /// The bytes that come just before a marked one, and the last, which may.
    #[inline(always)]
    pub fn maybe_before(self) -> Self {
        Self(self.0 >> 8 | 1 << (u64::BITS - 1))
    }
}

impl BitOr for Found {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Found {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Found {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ HIGH_BITS)
    }
}

/// The offset of the first byte at or after `at` that `test` marks.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], mut at: usize, test: impl Fn(Word) -> Found) -> Option<usize> {
    while at < bytes.len() {
        let found = test(Word::at(bytes, at));
        if found.any() {
            return Some(at + found.0.trailing_zeros() as usize / 8).filter(|&at| at < bytes.len());
        }
        at += WIDTH;
    }
    None
}

/// As [`find`], for one byte that is usually near and sometimes very far.
#[inline(always)]
pub(crate) fn find_byte(bytes: &[u8], at: usize, byte: u8) -> Option<usize> {
    let rest = bytes.get(at..)?;
    let Some(near) = rest.first_chunk::<{ 2 * WIDTH }>() else { return Some(at + memchr::memchr(byte, rest)?) };
    let [low, high] = [Word::at(near, 0).equal(byte), Word::at(near, WIDTH).equal(byte)];
    match u128::from(high.0) << 64 | u128::from(low.0) {
        0 => Some(at + near.len() + memchr::memchr(byte, &rest[near.len()..])?),
        found => Some(at + found.trailing_zeros() as usize / 8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_is_tested_apart_from_its_neighbours() {
        for (byte, beside) in (0..=u8::MAX).flat_map(|byte| [0, 1, b'<', 0x7f, 0x80, 0xff].map(|b| (byte, b))) {
            let bytes = [beside, byte, beside, byte, byte, beside, beside, byte];
            let count = |test: fn(&u8) -> bool| bytes.into_iter().filter(test).count() as u32;
            let word = Word::at(&bytes, 0);
            assert_eq!(word.equal(b'<').count(), count(|&byte| byte == b'<'));
            assert_eq!(word.below(b'!').count(), count(|&byte| byte < b'!'));
            assert_eq!((!word.beyond_ascii()).count(), count(u8::is_ascii));
        }
    }

    #[test]
    fn a_byte_is_found_at_every_distance_from_both_ends() {
        for length in 1..40 {
            for (place, from) in (0..length).flat_map(|place| (0..=length).map(move |from| (place, from))) {
                let mut bytes = vec![b'a'; length];
                bytes[place] = 0;
                let expected = (from <= place).then_some(place);
                assert_eq!(find(&bytes, from, |word| word.equal(0)), expected);
                assert_eq!(find_byte(&bytes, from, 0), expected);
            }
        }
    }
}
