//! Remembers what was worked out from a string, since a page repeats the same `class` many times.

use crate::base::scan::{WORD, word_at};

/// Enough that few of a page's distinct classes collide, and quick to clear.
const SLOT_BITS: u32 = 11;
const USUAL_ENTRIES: usize = 256;
/// 2^64 over the golden ratio, which spreads any difference into the high bits.
pub(crate) const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Each string has one slot and evicts what was there, so strings that collide cost no more than with no memo.
pub(crate) struct Memo<'t, V> {
    /// Indexes of `entries`, or past their end.
    slots: Vec<u16>,
    entries: Vec<(&'t str, V)>,
}

impl<'t, V: Clone> Memo<'t, V> {
    pub fn new() -> Self {
        Self { slots: vec![u16::MAX; 1 << SLOT_BITS], entries: Vec::with_capacity(USUAL_ENTRIES) }
    }

    #[inline(always)]
    pub fn get(&mut self, key: &'t str, work_out: impl FnOnce() -> V) -> V {
        let slot = slot(key);
        match self.entries.get(usize::from(self.slots[slot])) {
            Some((known, value)) if *known == key => value.clone(),
            _ => self.insert(slot, key, work_out).clone(),
        }
    }

    #[inline(never)]
    fn insert(&mut self, slot: usize, key: &'t str, work_out: impl FnOnce() -> V) -> &V {
        let (entry, at) = ((key, work_out()), self.entries.len().min(self.slots[slot].into()));
        match self.entries.get_mut(at) {
            Some(evicted) => *evicted = entry,
            None => self.entries.push(entry),
        }
        self.slots[slot] = at as u16;
        &self.entries[at].1
    }
}

#[inline(always)]
fn slot(key: &str) -> usize {
    (quick_hash(key) >> (u64::BITS - SLOT_BITS)) as usize
}

/// Looks only at the length and both ends, which tell most classes apart. The high bits are the best.
#[inline(always)]
pub(crate) fn quick_hash(name: &str) -> u64 {
    let bytes = name.as_bytes();
    let first = word_at(bytes, 0);
    let last = bytes.last_chunk::<WORD>().map_or(first, |&last| u64::from_le_bytes(last));
    (first.wrapping_mul(SPREAD) ^ last).wrapping_add(bytes.len() as u64).wrapping_mul(SPREAD)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_that_share_a_slot_keep_their_own_values() {
        let (one, other) = ("the same A at both ends", "the same B at both ends");
        assert_eq!(slot(one), slot(other));
        let mut memo = Memo::new();
        assert_eq!([memo.get(one, || 1), memo.get(one, || 2), memo.get(other, || 3)], [1, 1, 3]);
    }
}
