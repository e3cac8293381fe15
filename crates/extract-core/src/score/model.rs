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
/// So many units' sums stay in registers. The built-in network has no more.
const BAND: usize = 36;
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
        let mut totals = vec![0; columns.rows().len()];
        for units in self.0.as_chunks::<2>().0.as_chunks().0.chunks(BAND) {
            Band::read(units).add_outputs(columns.rows(), &mut totals);
        }
        totals.iter().map(|total| (total >> NETWORK_SCALE_BITS) as i32).collect()
    }
}

/// Units that are computed side by side, four to a vector.
struct Band {
    /// For each pair of neighbouring columns, each unit's two weights.
    weights: [[[i16; LANES]; BAND / 4]; WIDTH / 2],
    biases: [[i32; 4]; BAND / 4],
    outputs: [i64; BAND],
}

impl Band {
    fn read(units: &[[[u8; 2]; WIDTH + 2]]) -> Self {
        let mut band = Self { weights: [[[0; _]; _]; _], biases: [[0; _]; _], outputs: [0; _] };
        for (unit, [weights @ .., bias, output]) in units.iter().enumerate().take(BAND) {
            for (own, pair) in band.weights.iter_mut().zip(weights.as_chunks::<2>().0) {
                own[unit / 4].as_chunks_mut().0[unit % 4] = pair.map(i16::from_le_bytes);
            }
            band.biases[unit / 4][unit % 4] = i32::from(i16::from_le_bytes(*bias)) * BIAS_SCALE;
            band.outputs[unit] = i16::from_le_bytes(*output).into();
        }
        band
    }

    /// Neighbouring segments agree in half their columns, so a row's sums are those of the one before, with the
    /// differences. A sum is at most 255 * 2^15 * WIDTH, which leaves room in 32 bits for the bias.
    fn add_outputs(&self, rows: &[[u8; WIDTH]], totals: &mut [i64]) {
        let (mut sums, mut before) = (self.biases.map(i32x4::from_array), &[0; WIDTH]);
        for (row, total) in rows.iter().zip(totals) {
            let mut changed = changed_pairs(row, before);
            while let Some(weights) = self.weights.get(changed.trailing_zeros() as usize) {
                let pair = changed.trailing_zeros() as usize;
                let change = |at: usize| i16::from(row[2 * pair + at]) - i16::from(before[2 * pair + at]);
                let both = u32::from(change(1) as u16) << 16 | u32::from(change(0) as u16);
                let both: i16x8 = wide::bytemuck::cast(i32x4::splat(both as i32));
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    *sum += both.dot(i16x8::from_array(weights));
                }
                changed &= changed - 1;
            }
            let rectified = sums.map(|sum| sum.max(i32x4::ZERO).to_array());
            let outputs = rectified.as_flattened().iter().zip(&self.outputs);
            *total += outputs.map(|(&sum, output)| i64::from(sum) * output).sum::<i64>();
            before = row;
        }
    }
}

/// A bit for each pair of neighbouring columns in which two rows differ.
#[inline(always)]
fn changed_pairs(one: &[u8; WIDTH], other: &[u8; WIDTH]) -> u128 {
    let pairs = |bytes: &[u8; 2 * LANES]| wide::bytemuck::cast::<_, i16x8>(*bytes);
    let chunks = one.as_chunks().0.iter().zip(other.as_chunks().0).rev();
    !chunks
        .fold(u128::MAX, |same, (one, other)| same << LANES | u128::from(pairs(one).simd_eq(pairs(other)).to_bitmask()))
}
