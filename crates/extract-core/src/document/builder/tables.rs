//! Data tables, cell by cell.

use super::Builder;
use crate::document::line::Gap;
use crate::document::{BlockKind, Inline, RunKind, Table, styling};
use crate::parse::Tag;
use crate::view::{Convention, Grid, ItemId, icons};

impl Builder<'_, '_> {
    /// Returns false, having read nothing, if the table is for layout.
    pub(super) fn data_table(&mut self, index: ItemId) -> bool {
        let view = self.view;
        let Some(grid) = Grid::of(view, index) else { return false };
        for caption in view.children(index).filter(|&child| view.items[child].tag == Tag::Caption) {
            self.walk(view.subtree(caption));
        }
        let mut rows: Vec<Vec<Inline>> = Vec::with_capacity(grid.rows.len());
        for row in &grid.rows {
            rows.push(
                row.iter().map(|cell| cell.map_or_else(Inline::default, |cell| self.cell(&grid, cell))).collect(),
            );
        }
        if let Some(table) = Table::new(rows, grid) {
            self.push(BlockKind::Table(table), view.items[index].node);
        }
        true
    }

    fn cell(&mut self, grid: &Grid, first: ItemId) -> Inline {
        let (view, outer) = (self.view, self.look.style);
        self.single_line = true;
        for cell in std::iter::successors(Some(first), |cell| grid.continued.get(cell).copied()) {
            self.look.style = outer | styling::added_by(view, cell, outer);
            self.line.is_glued = cell != first;
            self.walk(view.descendants(cell));
        }
        if view.size(first) == 0
            && !self.line.has_text()
            && let Some(value) = icons::value_of(view.node(first))
            && view.follows(Convention::ICONS)
        {
            self.line.ask(Gap::Space);
            self.piece(first, &value, RunKind::Text);
        }
        (self.single_line, self.line.is_glued, self.look.style) = (false, false, outer);
        let inline = self.line.take();
        self.spend_link(&inline);
        inline
    }

    /// Before a cell of a table that is written inside a line. Returns false if its row is to be read as blocks.
    pub(super) fn inner_cell(&mut self, cell: ItemId) -> bool {
        let view = self.view;
        let is_inner = self.single_line && !self.line.is_heading && view.follows(Convention::TABLES);
        let is_cell = |other: &ItemId| view.items[*other].tag.is_cell() && view.size(*other) > 0;
        let mut cells = view.search(view.children(view.parent(cell))).filter(is_cell);
        if is_inner && is_cell(&cell) && cells.next() != Some(cell) {
            // Two cells are a name and its value, and more need telling apart.
            if cells.nth(1).is_some() {
                self.line.gap = Gap::None;
                self.piece(cell, ";", RunKind::Text);
            }
            self.line.ask(Gap::Space);
        }
        is_inner
    }
}
