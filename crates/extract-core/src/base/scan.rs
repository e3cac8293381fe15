//! Looks at sixteen bytes at a time, in a vector register.
//!
//! Most names, values and texts in a page are a few bytes long. Calling `memchr` costs more than such a search, and a
//! loop over single bytes ends at a point that the processor cannot predict.

use std::ops::{BitAnd, BitOr, Not};

use wide::u8x16;

/// The bytes in a [`Chunk`].
pub(crate) const WIDTH: usize = 16;
/// The bytes in a [`word_at`].
pub(crate) const WORD: usize = 8;
/// Set in a lower-case ASCII letter, and clear in its capital.
pub(crate) const CASE_BIT: u8 = 0x20;
/// That bit in each byte of a word.
pub(crate) const CASE_BITS: u64 = u64::from_le_bytes([CASE_BIT; WORD]);

/// Neighbouring bytes as one number, the first of them lowest. Past the end of `bytes` there are zeros.
#[inline(always)]
pub(crate) fn word_at(bytes: &[u8], at: usize) -> u64 {
    match bytes.get(at..).and_then(<[u8]>::first_chunk) {
        Some(&word) => u64::from_le_bytes(word),
        None => word_near_end(bytes, at),
    }
}

#[inline]
fn word_near_end(bytes: &[u8], at: usize) -> u64 {
    let rest = bytes.get(at..).unwrap_or_default();
    let half = |half: &[u8; 4]| u64::from(u32::from_le_bytes(*half));
    let byte = |index: usize| u64::from(rest[index]) << (8 * index);
    // The pieces overlap, so that no loop is needed.
    match (bytes.last_chunk(), rest.first_chunk().zip(rest.last_chunk())) {
        _ if rest.is_empty() => 0,
        (Some(&last), _) => u64::from_le_bytes(last) >> (8 * (WORD - rest.len())),
        (None, Some((first, last))) => half(first) | half(last) << (8 * (rest.len() - 4)),
        (None, None) => byte(0) | byte(rest.len() / 2) | byte(rest.len() - 1),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Chunk(u8x16);

/// Some of a chunk's bytes, a bit for each. It iterates over their offsets.
#[derive(Clone, Copy)]
pub(crate) struct Found(u32);

impl Chunk {
    #[inline(always)]
    fn of(bytes: &[u8; WIDTH]) -> Self {
        Self(u8x16::from_array(*bytes))
    }

    /// With [`CASE_BIT`] set in every byte.
    #[inline(always)]
    pub fn folded(self) -> Self {
        Self(self.0 | all(CASE_BIT))
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> Found {
        Found(self.0.simd_eq(all(byte)).to_bitmask())
    }

    #[inline(always)]
    pub fn among<const N: usize>(self, wanted: [u8; N]) -> Found {
        let (mut found, mut index) = (all(0), 0);
        while index < N {
            (found, index) = (found | self.0.simd_eq(all(wanted[index])), index + 1);
        }
        Found(found.to_bitmask())
    }

    /// From `first` to `last`, with both.
    #[inline(always)]
    pub fn within(self, first: u8, last: u8) -> Found {
        let past_first = self.0 - all(first);
        Found(past_first.min(all(last - first)).simd_eq(past_first).to_bitmask())
    }

    /// White space and the other control characters before it.
    #[inline(always)]
    pub fn blank(self) -> Found {
        self.within(0, b' ')
    }

    #[inline(always)]
    pub fn beyond_ascii(self) -> Found {
        Found(self.0.to_bitmask())
    }
}

#[inline(always)]
fn all(byte: u8) -> u8x16 {
    u8x16::from_array([byte; WIDTH])
}

impl Found {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn highest(self) -> Option<usize> {
        self.0.checked_ilog2().map(|offset| offset as usize)
    }

    /// Removes those before an offset, and gives them.
    #[inline(always)]
    pub fn take_before(&mut self, offset: usize) -> Self {
        let before = self.0 & ((1 << offset) - 1);
        self.0 ^= before;
        Self(before)
    }

    /// The bytes that come just before a marked one, and the last, which may.
    #[inline(always)]
    pub fn maybe_before(self) -> Self {
        Self(self.0 >> 1 | 1 << (WIDTH - 1))
    }
}

impl Iterator for Found {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bits = std::num::NonZeroU32::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(bits.trailing_zeros() as usize)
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
        Self(self.0 ^ ((1 << WIDTH) - 1))
    }
}

/// Up to a chunk's worth of the bytes from `at`, which is before their end.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    chunk: Chunk,
    /// Near the end, the chunk starts this much earlier, or has only these bytes.
    early: usize,
    real: u32,
}

impl Window {
    #[inline(always)]
    pub fn at(bytes: &[u8], at: usize) -> Self {
        let start = at.min(bytes.len().saturating_sub(WIDTH));
        match bytes[start..].first_chunk() {
            Some(chunk) => Self { chunk: Chunk::of(chunk), early: at - start, real: u32::MAX },
            None => {
                let high = if bytes.len() > WORD { word_near_end(bytes, WORD) } else { 0 };
                let chunk = Chunk(wide::bytemuck::cast([word_at(bytes, 0).to_le(), high.to_le()]));
                Self { chunk, early: at, real: (1 << bytes.len()) - 1 }
            }
        }
    }

    /// The offsets are from `at`.
    #[inline(always)]
    pub fn test(self, test: impl Fn(Chunk) -> Found) -> Found {
        Found((test(self.chunk).0 & self.real) >> self.early)
    }
}

/// Two chunks of a text that has more bytes after it, which are read and not reported. Most texts fit in one pair, and
/// then no branch depends on their length.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    chunks: [Chunk; 2],
    real: u32,
}

impl Pair {
    pub const WIDTH: usize = 2 * WIDTH;

    /// From `at`, which is before `end`.
    #[inline(always)]
    pub fn at(onwards: &[u8], at: usize, end: usize) -> Self {
        #[cold]
        fn padded(rest: &[u8]) -> [u8; Pair::WIDTH] {
            let mut bytes = [0; _];
            bytes[..rest.len()].copy_from_slice(rest);
            bytes
        }

        let spare;
        let bytes = match onwards.get(at..at + Self::WIDTH).and_then(<[u8]>::first_chunk) {
            Some(bytes) => bytes,
            None => {
                spare = padded(&onwards[at..]);
                &spare
            }
        };
        let chunks = bytes.as_chunks().0;
        let real = u32::MAX >> (at + Self::WIDTH).saturating_sub(end);
        Self { chunks: [Chunk::of(&chunks[0]), Chunk::of(&chunks[1])], real }
    }

    #[inline(always)]
    pub fn test(self, test: impl Fn(Chunk) -> Found) -> Found {
        Found((test(self.chunks[1]).0 << WIDTH | test(self.chunks[0]).0) & self.real)
    }
}

/// Whether `test` marks one of the first `length` bytes. Those after them may be read.
#[inline(always)]
pub(crate) fn is_in_start(onwards: &[u8], length: usize, test: impl Fn(Chunk) -> Found) -> bool {
    let mut at = 0;
    while at < length && Pair::at(onwards, at, length).test(&test).is_empty() {
        at += Pair::WIDTH;
    }
    at < length
}

/// The offset of the first byte at or after `at` that `test` marks.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], mut at: usize, test: impl Fn(Chunk) -> Found) -> Option<usize> {
    #[inline(never)]
    fn near_end(bytes: &[u8], at: usize, test: impl Fn(Chunk) -> Found) -> Option<usize> {
        (at < bytes.len()).then(|| Window::at(bytes, at).test(test).next())?.map(|offset| at + offset)
    }

    while let Some(chunk) = bytes.get(at..at + WIDTH).and_then(<[u8]>::first_chunk) {
        if let Some(offset) = test(Chunk::of(chunk)).next() {
            return Some(at + offset);
        }
        at += WIDTH;
    }
    near_end(bytes, at, test)
}

/// As [`find`], for one byte that is usually near and sometimes very far.
#[inline(always)]
pub(crate) fn find_byte(bytes: &[u8], at: usize, byte: u8) -> Option<usize> {
    const NEAR: usize = 6 * WIDTH;
    let rest = bytes.get(at..)?;
    let Some(near) = rest.first_chunk::<NEAR>() else { return Some(at + memchr::memchr(byte, rest)?) };
    for (pair, [low, high]) in near.as_chunks().0.as_chunks().0.iter().enumerate() {
        if let Some(offset) = Found(Chunk::of(high).equal(byte).0 << WIDTH | Chunk::of(low).equal(byte).0).next() {
            return Some(at + 2 * WIDTH * pair + offset);
        }
    }
    Some(at + NEAR + memchr::memchr(byte, &rest[NEAR..])?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_is_tested_apart_from_its_neighbours() {
        for (byte, beside) in (0..=u8::MAX).flat_map(|byte| [0, 1, b'<', 0x7f, 0x80, 0xff].map(|b| (byte, b))) {
            let bytes = [beside, byte, beside, byte, byte, beside, beside, byte].repeat(2);
            let places = |test: fn(&u8) -> bool| Vec::from_iter((0..WIDTH).filter(|&at| test(&bytes[at])));
            let chunk = Chunk::of(bytes.first_chunk().unwrap());
            assert_eq!(Vec::from_iter(chunk.equal(b'<')), places(|&byte| byte == b'<'));
            assert_eq!(Vec::from_iter(chunk.within(b'<', 0x80)), places(|byte| (b'<'..=0x80).contains(byte)));
            assert_eq!(Vec::from_iter(!chunk.beyond_ascii()), places(u8::is_ascii));
        }
    }

    #[test]
    fn a_byte_is_found_at_every_distance_from_both_ends() {
        for length in (1..40).chain([100, 130]) {
            for (place, from) in (0..length).flat_map(|place| (0..=length).map(move |from| (place, from))) {
                let mut bytes = vec![b'a'; length];
                bytes[place] = 0;
                let expected = (from <= place).then_some(place);
                assert_eq!(find(&bytes, from, |chunk| chunk.equal(0)), expected);
                assert_eq!(find_byte(&bytes, from, 0), expected);
                assert_eq!(is_in_start(&bytes, from, |chunk| chunk.equal(0)), place < from);
            }
        }
    }
}
