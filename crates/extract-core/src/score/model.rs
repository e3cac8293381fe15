//! The trained model, read in place from its bytes. `training/model_file.py` writes them.
//!
//! The file is six sections, each after its length in four bytes: the segment weights, the page weights, the
//! network, the title weights, the weights for confidence, and a checksum of the features that these were fitted to. All
//! numbers are little-endian.

use std::array::from_fn;

use wide::{i16x8, i32x4};

use super::columns::{Columns, WIDTH};

/// The kinds that are learned.
pub(crate) const KINDS: usize = 7;
/// A token is in one of this many slots from its home, or unknown.
const PROBES: usize = 2;
/// The numbers in a vector register.
const LANES: usize = 8;
/// The network's hidden units, whose sums stay in registers.
const UNITS: usize = 32;
/// A network's two layers together, and a line's weights, are this many bits finer than log-odds.
const NETWORK_SCALE_BITS: u32 = 23;
const LINE_SCALE_BITS: u32 = 10;

/// A trained model.
#[derive(Clone, Copy)]
pub struct Model<'m> {
    pub(crate) segment_weights: Weights<'m, 1>,
    pub(crate) page_weights: Weights<'m, KINDS>,
    pub(crate) network: Network<'m>,
    pub(crate) title_weights: Weights<'m, 1>,
    pub(crate) confidence: Line<'m>,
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
            confidence: Line(section()),
        }
    }
}

/// A hash table from tokens to `N` weights. A slot is the token's second byte, then the weights as signed bytes.
/// So one unknown token in 128 takes another's weights, which the network meets in training too.
#[derive(Clone, Copy)]
pub(crate) struct Weights<'m, const N: usize>(&'m [u8]);

impl<const N: usize> Weights<'_, N> {
    pub fn sum(&self, tokens: &[u32]) -> [i32; N] {
        tokens.iter().fold([0; N], |sums, &token| self.add(sums, token))
    }

    #[inline(always)]
    fn add(&self, mut sums: [i32; N], token: u32) -> [i32; N] {
        let Some(homes) = (self.0.len() / (1 + N)).checked_sub(PROBES) else { return sums };
        let home = ((u64::from(token) * homes as u64) >> 32) as usize;
        for slot in self.0[home * (1 + N)..][..PROBES * (1 + N)].chunks_exact(1 + N) {
            // A mask and not a branch, which would be mispredicted half the time.
            let mask = -i32::from(slot[0] == (token >> 8) as u8);
            for (sum, &weight) in sums.iter_mut().zip(&slot[1..]) {
                *sum = sum.wrapping_add(i32::from(weight as i8) & mask);
            }
        }
        sums
    }
}

impl Weights<'_, 1> {
    /// For each token, and one past the last, the sum of the weights before it. Only their differences mean anything.
    pub fn running_totals(&self, mut tokens: Vec<u32>) -> Vec<u32> {
        let mut total = 0;
        for token in &mut tokens {
            [total] = self.add([total], std::mem::replace(token, total as u32));
        }
        tokens.push(total as u32);
        tokens
    }
}

/// A linear model over bytes: a constant, then a weight for each, all as 32-bit numbers.
#[derive(Clone, Copy)]
pub(crate) struct Line<'m>(&'m [u8]);

impl Line<'_> {
    pub fn log_odds(&self, inputs: &[u8]) -> i32 {
        let terms = self.0.as_chunks().0.iter().zip([&1].into_iter().chain(inputs));
        let total: i64 = terms.map(|(&weight, &input)| i64::from(i32::from_le_bytes(weight)) * i64::from(input)).sum();
        (total >> LINE_SCALE_BITS) as i32
    }
}

/// One hidden layer of rectified units. For each pair of neighbouring columns it has each unit's two weights, as 16-bit
/// numbers. The units' biases, their weights in the output and a constant follow, as 32-bit numbers.
#[derive(Clone, Copy)]
pub(crate) struct Network<'m>(&'m [u8]);

impl Network<'_> {
    /// The log-odds for each row.
    ///
    /// Neighbouring segments agree in half their columns, so a row's sums are those of the one before, with the
    /// differences. A sum is at most 255 * 2^15 * WIDTH, which leaves room in 32 bits for the bias.
    pub fn score(&self, columns: &Columns) -> Vec<i32> {
        let Some((pairs, rest)) = self.0.split_at_checked(2 * WIDTH * UNITS) else {
            return vec![0; columns.rows().len()];
        };
        let pairs = pairs.as_chunks::<2>().0.as_chunks::<LANES>().0.as_chunks::<{ UNITS / 4 }>().0;
        let number = |at: usize| rest.as_chunks().0.get(at).map_or(0, |&bytes| i32::from_le_bytes(bytes));
        let mut sums: [i32x4; UNITS / 4] = from_fn(|four| i32x4::from_array(from_fn(|unit| number(4 * four + unit))));
        let outputs: [i64; UNITS] = from_fn(|unit| number(UNITS + unit).into());
        let (constant, mut before) = (number(2 * UNITS), &[0; WIDTH]);

        let mut scores = Vec::with_capacity(columns.rows().len());
        for row in columns.rows() {
            let mut changed = changed_pairs(row, before);
            while changed != 0 {
                let pair = changed.trailing_zeros() as usize;
                let change = |at: usize| i16::from(row[2 * pair + at]) - i16::from(before[2 * pair + at]);
                let both = u32::from(change(1) as u16) << 16 | u32::from(change(0) as u16);
                let both: i16x8 = wide::bytemuck::cast(i32x4::splat(both as i32));
                for (sum, weights) in sums.iter_mut().zip(&pairs[pair]) {
                    *sum += both.dot(i16x8::from_array(from_fn(|lane| i16::from_le_bytes(weights[lane]))));
                }
                changed &= changed - 1;
            }
            let rectified = sums.map(|sum| sum.max(i32x4::ZERO).to_array());
            let terms = rectified.as_flattened().iter().zip(&outputs).map(|(&sum, output)| i64::from(sum) * output);
            scores.push((terms.sum::<i64>() >> NETWORK_SCALE_BITS) as i32 + constant);
            before = row;
        }
        scores
    }
}

/// A bit for each pair of neighbouring columns in which two rows differ.
#[inline(always)]
fn changed_pairs(one: &[u8; WIDTH], other: &[u8; WIDTH]) -> u64 {
    let pairs = |bytes: &[u8; 2 * LANES]| wide::bytemuck::cast::<_, i16x8>(*bytes);
    let chunks = one.as_chunks().0.iter().zip(other.as_chunks().0).rev();
    !chunks
        .fold(u64::MAX, |same, (one, other)| same << LANES | u64::from(pairs(one).simd_eq(pairs(other)).to_bitmask()))
}
