//! The network's input: one byte for each feature of each segment.
//!
//! A column's name is for the reader of the code. The model knows it by its place.

/// Room for every feature, and a whole number of vector registers.
pub(super) const WIDTH: usize = 112;

pub(crate) struct Columns {
    rows: Vec<[u8; WIDTH]>,
    count: usize,
}

impl Columns {
    pub fn new(rows: usize) -> Self {
        Self { rows: vec![[0; WIDTH]; rows], count: 0 }
    }

    pub(super) fn rows(&self) -> &[[u8; WIDTH]] {
        &self.rows
    }

    /// A row at a time.
    pub fn values(&self) -> Vec<u8> {
        self.rows.iter().flat_map(|row| &row[..self.count]).copied().collect()
    }

    /// Adds a column from its value for each segment.
    #[inline]
    pub fn add(&mut self, name: &str, values: impl IntoIterator<Item = u8>) {
        self.add_several([name], values.into_iter().map(|value| [value]));
    }

    /// Adds neighbouring columns in one pass.
    #[inline]
    pub fn add_several<Name, const N: usize>(&mut self, _: [Name; N], values: impl IntoIterator<Item = [u8; N]>) {
        // This never changes the place, and spares each row a check of it.
        let start = self.count.min(WIDTH - N);
        debug_assert_eq!(start, self.count, "there is no room for these columns");
        for (row, values) in self.rows.iter_mut().zip(values) {
            row[start..start + N].copy_from_slice(&values);
        }
        self.count += N;
    }

    /// Adds facts about the whole page.
    pub fn constants<Name, const N: usize>(&mut self, names: [Name; N], values: [u8; N]) {
        self.add_several(names, std::iter::repeat(values));
    }
}
