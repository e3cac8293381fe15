//! The trained model, read in place from its bytes. `training/model_file.py` writes them.
//!
//! The file is five sections, each after its length in four bytes: the segment weights, the page weights, two
//! forests, and the names of the columns that they were fitted to. All numbers are little-endian.

use super::columns::{Columns, LANES};

/// The linear models over a segment's tokens: for all pages, for pages that are not articles, and for names or words
/// alone.
pub(crate) const HEADS: usize = 3;
/// The kinds that are learned.
pub(crate) const KINDS: usize = 7;
/// A token is in one of this many slots from its home, or unknown.
const PROBES: usize = 2;
const LEAVES: usize = 32;
const SPLIT_BYTES: usize = 3;
const TREE_BYTES: usize = SPLIT_BYTES * (LEAVES - 1) + 2 * LEAVES;
/// Leaves are this many times finer than log-odds, since hundreds of them add up.
const LEAF_SCALE: i32 = 64;

/// A trained model.
#[derive(Clone, Copy)]
pub struct Model<'m> {
    pub(crate) segment_weights: Weights<'m, HEADS>,
    pub(crate) page_weights: Weights<'m, KINDS>,
    pub(crate) forests: [Forest<'m>; 2],
}

impl<'m> Model<'m> {
    /// The model that is built in.
    pub fn embedded() -> Self {
        Self::read(include_bytes!("model.bin"))
    }

    /// A missing or short section reads as one that knows nothing, which lets training run the earlier stages alone.
    pub fn read(mut bytes: &'m [u8]) -> Self {
        let mut section = || {
            let (length, rest) = bytes.split_first_chunk().unwrap_or((&[0; 4], &[]));
            let section;
            (section, bytes) = rest.split_at(rest.len().min(u32::from_le_bytes(*length) as usize));
            section
        };
        Self {
            segment_weights: Weights(section()),
            page_weights: Weights(section()),
            forests: [Forest(section()), Forest(section())],
        }
    }
}

/// A hash table from tokens to `N` weights. A slot is the token's second byte, then the weights as signed bytes.
/// So one unknown token in 128 takes another's weights, which the trees meet in training too.
#[derive(Clone, Copy)]
pub(crate) struct Weights<'m, const N: usize>(&'m [u8]);

impl<const N: usize> Weights<'_, N> {
    #[inline]
    pub fn sum(&self, tokens: &[u32]) -> [i32; N] {
        let mut sums = [0; N];
        let Some(homes) = (self.0.len() / (1 + N)).checked_sub(PROBES) else { return sums };
        for &token in tokens {
            let home = ((u64::from(token) * homes as u64) >> 32) as usize;
            let slots = self.0[home * (1 + N)..][..PROBES * (1 + N)].chunks_exact(1 + N);
            for slot in slots {
                // A mask and not a branch, which would be mispredicted half the time.
                let mask = -i32::from(slot[0] == (token >> 8) as u8);
                for (sum, &weight) in sums.iter_mut().zip(&slot[1..]) {
                    *sum += i32::from(weight as i8) & mask;
                }
            }
        }
        sums
    }
}

/// Trees, each written as the order in which it grew. Split `n` is a leaf, a column and a threshold: the leaf's rows
/// above the threshold move to the new leaf `n + 1`. The leaves' values follow, two bytes each.
///
/// Replaying the splits down whole columns takes no branch and suits vector instructions, which makes it several times
/// as fast as walking each row down each tree.
#[derive(Clone, Copy)]
pub(crate) struct Forest<'m>(&'m [u8]);

impl Forest<'_> {
    /// The log-odds for each row.
    pub fn score(&self, columns: &Columns) -> Vec<i32> {
        let mut scores = Vec::with_capacity(columns.rows() + LANES);
        for block in columns.blocks() {
            let mut sums = [0; LANES];
            for tree in self.0.as_chunks::<TREE_BYTES>().0 {
                let (splits, values) = tree.split_at(SPLIT_BYTES * (LEAVES - 1));
                let mut leaves = [0u8; LANES];
                for (new, &[split, column, threshold]) in (1u8..).zip(splits.as_chunks().0) {
                    for (leaf, value) in leaves.iter_mut().zip(block[usize::from(column)]) {
                        // New leaves have the highest numbers so far.
                        *leaf = (*leaf).max(new * u8::from((*leaf == split) & (value > threshold)));
                    }
                }
                let values = values.as_chunks::<2>().0;
                for (sum, leaf) in sums.iter_mut().zip(leaves) {
                    *sum += i32::from(i16::from_le_bytes(values[usize::from(leaf) % LEAVES]));
                }
            }
            scores.extend(sums.map(|sum| sum / LEAF_SCALE));
        }
        scores.truncate(columns.rows());
        scores
    }
}

#[cfg(test)]
mod tests {
    use super::Model;
    use crate::internal::training::features;

    #[test]
    fn the_embedded_model_was_fitted_to_the_columns_that_the_core_computes() {
        let names = features("<p>Any page.</p>", &Model::embedded()).unwrap().names.join("\n");
        assert!(include_bytes!("model.bin").ends_with(names.as_bytes()), "features changed; run training/train.py");
    }
}
