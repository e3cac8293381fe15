//! Data tables, cell by cell.

use super::Builder;
use crate::document::{BlockKind, Inline, Table, styling};
use crate::parse::Tag;
use crate::view::{Grid, ItemId};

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
            rows.push(row.iter().map(|cell| cell.map_or_else(Inline::default, |cell| self.cell(cell))).collect());
        }
        if let Some(table) = Table::new(rows, grid.has_header, grid.columns) {
            self.push(BlockKind::Table(table), view.items[index].node);
        }
        true
    }

    fn cell(&mut self, index: ItemId) -> Inline {
        let outer = self.look.style;
        self.look.style |= styling::added_by(self.view, index, outer);
        let inline = self.single_line(index);
        self.look.style = outer;
        self.spend_link(&inline);
        inline
    }
}
