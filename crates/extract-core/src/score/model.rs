//! The trained model, read in place from its bytes. `training/model_file.py` writes them.
//!
//! The file is six sections, each after its length in four bytes: the segment weights, the page weights, the
//! network, the title weights, the network for confidence, and a checksum of the features that these were fitted to. All
//! numbers are little-endian.

use wide::{i16x8, i32x4};

use super::columns::{Columns, WIDTH};

/// The linear models over a segment's tokens: for all pages, for pages that are not articles, and for names or words
/// alone.
pub(crate) const HEADS: usize = 3;
/// The kinds that are learned.
pub(crate) const KINDS: usize = 7;
/// A token is in one of this many slots from its home, or unknown.
const PROBES: usize = 2;
/// The numbers in a vector register.
const LANES: usize = 8;
/// A unit's bias is as large as the sum of many weighted bytes.
const BIAS_SCALE: i32 = 64;
/// A network's two layers together are this many bits finer than log-odds.
const NETWORK_SCALE_BITS: u32 = 23;

/// A trained model.
#[derive(Clone, Copy)]
pub struct Model<'m> {
    pub(crate) segment_weights: Weights<'m, HEADS>,
    pub(crate) page_weights: Weights<'m, KINDS>,
    pub(crate) network: Network<'m>,
    pub(crate) title_weights: Weights<'m, 1>,
    pub(crate) confidence: Network<'m>,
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
            network: Network(section()),
            title_weights: Weights(section()),
            confidence: Network(section()),
        }
    }
}

/// A hash table from tokens to `N` weights. A slot is the token's second byte, then the weights as signed bytes.
/// So one unknown token in 128 takes another's weights, which the network meets in training too.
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

/// One hidden layer of rectified units. A unit is a weight for each column, its bias and its weight in the output, all
/// as 16-bit numbers. A constant term is a unit with no weights.
#[derive(Clone, Copy)]
pub(crate) struct Network<'m>(&'m [u8]);

impl Network<'_> {
    /// The log-odds for each row.
    pub fn score(&self, columns: &Columns) -> Vec<i32> {
        let units: Vec<Unit> = self.0.as_chunks::<2>().0.as_chunks().0.iter().map(Unit::read).collect();
        let score = |row: &[u8; WIDTH]| {
            let row = row.as_chunks::<LANES>().0;
            let row = std::array::from_fn(|index| i16x8::from_array(row[index].map(i16::from)));
            (units.iter().map(|unit| unit.output(&row)).sum::<i64>() >> NETWORK_SCALE_BITS) as i32
        };
        columns.rows().iter().map(score).collect()
    }
}

struct Unit {
    weights: [i16x8; WIDTH / LANES],
    bias: i32,
    output: i64,
}

impl Unit {
    fn read(numbers: &[[u8; 2]; WIDTH + 2]) -> Self {
        let number = |index: usize| i16::from_le_bytes(numbers[index]);
        Self {
            weights: std::array::from_fn(|at| i16x8::from_array(std::array::from_fn(|lane| number(at * LANES + lane)))),
            bias: i32::from(number(WIDTH)) * BIAS_SCALE,
            output: number(WIDTH + 1).into(),
        }
    }

    /// The sum is at most 255 * 2^15 * WIDTH, which leaves room in 32 bits for the bias.
    #[inline(always)]
    fn output(&self, row: &[i16x8; WIDTH / LANES]) -> i64 {
        let mut sums = i32x4::ZERO;
        for (values, &weights) in row.iter().zip(&self.weights) {
            sums += values.dot(weights);
        }
        i64::from((sums.reduce_add() + self.bias).max(0)) * self.output
    }
}
