//! The trees' input: one byte for each feature of each segment.

use std::fmt::Display;

/// Rows that the trees take at a time: few enough for their leaves to stay in vector registers.
pub(super) const LANES: usize = 64;
/// A split names its column in one byte.
const MAX_COLUMNS: usize = 256;

/// Every column's values for [`LANES`] rows.
type Block = [[u8; LANES]; MAX_COLUMNS];

pub(crate) struct Columns {
    rows: usize,
    count: usize,
    blocks: Vec<Block>,
    /// Only kept for training.
    pub names: Option<Vec<String>>,
}

impl Columns {
    pub fn new(rows: usize, named: bool) -> Self {
        let blocks = vec![[[0; LANES]; MAX_COLUMNS]; rows.div_ceil(LANES)];
        Self { rows, count: 0, blocks, names: named.then(Vec::new) }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub(super) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// A column at a time.
    pub fn values(&self) -> Vec<u8> {
        let column = |index: usize| self.blocks.iter().flat_map(move |block| block[index]).take(self.rows);
        (0..self.count).flat_map(column).collect()
    }

    /// Adds a column from its value for each segment.
    #[inline]
    pub fn add(&mut self, name: impl Display, values: impl IntoIterator<Item = u8>) {
        let mut values = values.into_iter();
        for block in &mut self.blocks {
            for (slot, value) in block[self.count].iter_mut().zip(&mut values) {
                *slot = value;
            }
        }
        self.finish(&name);
    }

    /// Adds a fact about the whole page.
    pub fn constant(&mut self, name: impl Display, value: u8) {
        for block in &mut self.blocks {
            block[self.count] = [value; LANES];
        }
        self.finish(&name);
    }

    fn finish(&mut self, name: &dyn Display) {
        self.count += 1;
        if let Some(names) = &mut self.names {
            names.push(name.to_string());
        }
    }
}
