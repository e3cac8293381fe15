//! Sorts things into families by a hashed key.

use super::SegmentId;
use crate::base::ids::{Id, IdVec};

/// A key is looked for in this many slots. Keys made to collide then count as different, and cost no more than others.
const PROBES: usize = 16;
/// With this many slots for each key, a page's own keys do not run out of probes.
const SLOTS_PER_KEY: usize = 4;

/// `I` tells the members apart.
pub(crate) struct Partition<I = SegmentId> {
    members: IdVec<I, u32>,
    sizes: Vec<u32>,
    /// For each member, how many of its family come before it.
    pub ranks: IdVec<I, u32>,
}

impl<I: Id> Partition<I> {
    /// The keys' low bits must be well mixed.
    pub fn by(keys: impl Iterator<Item = u32>) -> Self {
        Self::by_keys(keys.collect())
    }

    fn by_keys(mut members: Vec<u32>) -> Self {
        let (mut sizes, mut keys) = (Vec::with_capacity(members.len()), Vec::with_capacity(members.len()));
        let mut ranks = Vec::with_capacity(members.len());
        // Each holds its family's number plus one.
        let mut slots = vec![0u32; (members.len() * SLOTS_PER_KEY).next_power_of_two() + PROBES];
        let mask = slots.len() - PROBES - 1;
        for member in &mut members {
            let key = *member;
            let near = &mut slots[key as usize & mask..][..PROBES];
            let place = near.iter().position(|&slot| slot == 0 || keys[slot as usize - 1] == key);
            let slot = &mut near[place.unwrap_or(0)];
            if place.is_none() || *slot == 0 {
                keys.push(key);
                sizes.push(0);
                *slot = keys.len() as u32;
            }
            *member = *slot - 1;
            ranks.push(sizes[*member as usize]);
            sizes[*member as usize] += 1;
        }
        Self { members: members.into(), sizes, ranks: ranks.into() }
    }

    /// How many families there are.
    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    /// A member's family.
    pub fn of(&self, member: I) -> usize {
        self.members[member] as usize
    }

    pub fn size(&self, family: usize) -> u32 {
        self.sizes[family]
    }

    /// For each member, the size of its family.
    pub fn sizes(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|&family| self.sizes[family as usize])
    }

    /// For each family, the sum of its members' values.
    pub fn totals(&self, values: impl Iterator<Item = i64>) -> Vec<i64> {
        let mut totals = vec![0; self.sizes.len()];
        for (&family, value) in self.members.iter().zip(values) {
            totals[family as usize] += value;
        }
        totals
    }

    /// For each member, its family's value.
    pub fn spread<T: Copy>(&self, value: impl Fn(usize) -> T) -> impl Iterator<Item = T> {
        let values: Vec<T> = (0..self.sizes.len()).map(value).collect();
        self.members.iter().map(move |&family| values[family as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_share_a_family_and_colliding_ones_do_not() {
        let partition = Partition::<usize>::by([7, 7 << 20, 7, 0, 7 << 20, 7].into_iter());
        assert_eq!(partition.sizes().collect::<Vec<_>>(), [3, 2, 3, 1, 2, 3]);
        assert_eq!(*partition.ranks, [0, 0, 1, 0, 1, 2]);
        assert_eq!(Partition::<usize>::by((0..100).map(|key| key << 20)).len(), 100);
    }
}
