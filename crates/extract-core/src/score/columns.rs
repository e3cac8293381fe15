//! The network's input: one byte for each feature of each segment.

use std::fmt::Display;

/// Room for every feature, and a whole number of vector registers.
pub(super) const WIDTH: usize = 144;

pub(crate) struct Columns {
    rows: Vec<[u8; WIDTH]>,
    count: usize,
    /// Only kept for training.
    pub names: Option<Vec<String>>,
}

impl Columns {
    pub fn new(rows: usize, named: bool) -> Self {
        Self { rows: vec![[0; WIDTH]; rows], count: 0, names: named.then(Vec::new) }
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
    pub fn add(&mut self, name: impl Display, values: impl IntoIterator<Item = u8>) {
        self.add_several([name], values.into_iter().map(|value| [value]));
    }

    /// Adds neighbouring columns in one pass.
    #[inline]
    pub fn add_several<const N: usize>(&mut self, names: [impl Display; N], values: impl IntoIterator<Item = [u8; N]>) {
        for (row, values) in self.rows.iter_mut().zip(values) {
            row[self.count..][..N].copy_from_slice(&values);
        }
        self.count += N;
        if let Some(known) = &mut self.names {
            names.iter().for_each(|name| remember(known, name));
        }
    }

    /// Adds facts about the whole page.
    pub fn constants<const N: usize>(&mut self, names: [impl Display; N], values: [u8; N]) {
        self.add_several(names, std::iter::repeat(values));
    }
}

/// Apart from the generic code, so that it is compiled once.
#[inline(never)]
fn remember(names: &mut Vec<String>, name: &dyn Display) {
    names.push(name.to_string());
}
