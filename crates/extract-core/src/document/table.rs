//! Gives a table its header, and drops its empty rows.

use super::{Inline, Style, Table};

impl Table {
    /// `None` if the cells turned out to hold nothing that is written, such as images when images are off.
    pub(super) fn new(mut rows: Vec<Vec<Inline>>, has_header: bool, columns: usize) -> Option<Self> {
        let has_content = |row: &Vec<Inline>| row.iter().any(|cell| !cell.is_empty());
        // Editors with no header rows leave authors to make the first row bold.
        let is_bold =
            |row: &Vec<Inline>| row.iter().flat_map(|cell| &cell.runs).all(|run| run.style.intersects(Style::STRONG));
        let has_header = rows.first().is_some_and(|first| has_content(first) && (has_header || is_bold(first)));
        rows.retain(has_content);
        let header = has_header.then(|| rows.remove(0));
        (has_header || !rows.is_empty()).then_some(Self { header, rows, columns })
    }
}
