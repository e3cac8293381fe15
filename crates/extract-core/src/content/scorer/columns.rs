//! The trees' input: one byte for each feature of each segment, a column at a time.

use std::fmt::Display;

pub(crate) struct Columns {
    rows: usize,
    values: Vec<u8>,
    /// Only kept for training.
    pub names: Option<Vec<String>>,
}

impl Columns {
    pub fn new(rows: usize, named: bool) -> Self {
        Self { rows, values: Vec::new(), names: named.then(Vec::new) }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn values(&self) -> &[u8] {
        &self.values
    }

    pub fn column(&self, index: usize) -> &[u8] {
        self.values.get(index * self.rows..(index + 1) * self.rows).unwrap_or(&[])
    }

    /// Adds a column from its value for each segment.
    #[inline]
    pub fn add(&mut self, name: impl Display, values: impl IntoIterator<Item = u8>) {
        let end = self.values.len() + self.rows;
        self.values.extend(values);
        debug_assert_eq!(self.values.len(), end, "{name}");
        if let Some(names) = &mut self.names {
            names.push(name.to_string());
        }
    }

    /// Adds a fact about the whole page.
    pub fn constant(&mut self, name: impl Display, value: u8) {
        self.add(name, std::iter::repeat_n(value, self.rows));
    }
}
