//! Gives a table its header, drops its empty rows, and says which cells span others.

use super::{Inline, Style, Table};
use crate::view::{CellSpan, Grid};

/// What Markdown cannot say of a table. Rows are counted from the header.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    /// How many of the rows under the header are header too.
    subheaders: usize,
    /// By first column, then by first row.
    spans: Vec<CellSpan>,
}

impl Table {
    /// `None` if the cells turned out to hold nothing that is written, such as images when images are off.
    pub(super) fn new(mut rows: Vec<Vec<Inline>>, grid: Grid) -> Option<Self> {
        let has_content = |row: &Vec<Inline>| row.iter().any(|cell| !cell.is_empty());
        // Editors with no header rows leave authors to make the first row bold.
        let is_bold =
            |row: &Vec<Inline>| row.iter().flat_map(|cell| &cell.runs).all(|run| run.style.intersects(Style::STRONG));
        let has_header =
            rows.first().is_some_and(|first| has_content(first) && (grid.header_rows > 0 || is_bold(first)));
        let shape = (grid.header_rows > 1 || !grid.spans.is_empty()).then(|| {
            let kept: Vec<_> = (0..rows.len()).filter(|&row| has_content(&rows[row])).collect();
            let (rank, mut spans) = (|row: usize| kept.partition_point(|&other| other < row), grid.spans);
            spans.retain(|span| kept.binary_search(&span.rows.start).is_ok());
            spans.iter_mut().for_each(|span| span.rows = rank(span.rows.start)..rank(span.rows.end));
            spans.sort_by_cached_key(|span| span.columns.start);
            Box::new(Shape { subheaders: rank(grid.header_rows).saturating_sub(1) * usize::from(has_header), spans })
        });
        rows.retain(has_content);
        let header = has_header.then(|| rows.remove(0));
        (has_header || !rows.is_empty()).then_some(Self { header, rows, columns: grid.columns, shape })
    }

    /// The header, and the rows under it that name the columns further.
    pub fn header_rows(&self) -> usize {
        usize::from(self.header.is_some()) + self.shape.as_ref().map_or(0, |shape| shape.subheaders)
    }

    pub fn spans(&self) -> &[CellSpan] {
        self.shape.as_ref().map_or(&[], |shape| &shape.spans)
    }

    /// The cell that starts in this column, and reaches this row.
    pub fn span_over(&self, row: usize, column: usize) -> Option<&CellSpan> {
        let before = self.spans().partition_point(|span| (span.columns.start, span.rows.start) <= (column, row));
        self.spans()[..before].last().filter(|span| span.columns.start == column && span.rows.contains(&row))
    }
}
