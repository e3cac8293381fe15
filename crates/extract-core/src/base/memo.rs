//! Remembers what was worked out from a string, since a page repeats the same `class` many times.

/// Enough for the distinct classes of a usual page, and quick to clear.
const SLOT_BITS: u32 = 9;
/// 2^64 over the golden ratio, which spreads any difference into the high bits.
pub(crate) const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Each string has one slot and evicts what was there, so strings that collide cost no more than with no memo.
pub(crate) struct Memo<'t, V>(Vec<Option<(&'t str, V)>>);

impl<'t, V: Clone> Memo<'t, V> {
    pub fn new() -> Self {
        Self(vec![None; 1 << SLOT_BITS])
    }

    #[inline]
    pub fn get(&mut self, key: &'t str, work_out: impl FnOnce() -> V) -> V {
        match &mut self.0[slot(key.as_bytes())] {
            Some((known, value)) if *known == key => value.clone(),
            slot => slot.insert((key, work_out())).1.clone(),
        }
    }
}

/// Looks only at the length and both ends, which tell most classes apart.
#[inline]
fn slot(bytes: &[u8]) -> usize {
    let ends = match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&first), Some(&last)) => u64::from_le_bytes(first).wrapping_mul(SPREAD) ^ u64::from_le_bytes(last),
        _ => bytes.iter().fold(0, |all, &byte| all << 8 | u64::from(byte)),
    };
    (ends.wrapping_add(bytes.len() as u64).wrapping_mul(SPREAD) >> (u64::BITS - SLOT_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_that_share_a_slot_keep_their_own_values() {
        let (one, other) = ("the same A at both ends", "the same B at both ends");
        assert_eq!(slot(one.as_bytes()), slot(other.as_bytes()));
        let mut memo = Memo::new();
        assert_eq!([memo.get(one, || 1), memo.get(one, || 2), memo.get(other, || 3)], [1, 1, 3]);
    }
}
