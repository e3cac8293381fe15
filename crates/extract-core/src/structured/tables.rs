//! The content's tables as rectangles of text.

use super::Finder;
use crate::document::{self, BlockKind, Inline};
use crate::parse::Tag;
use crate::render::plain;
use crate::types::Table;

const HEADER_JOINT: &str = " / ";

pub(super) fn find(finder: &Finder<'_>) -> Vec<Table> {
    let page = finder.source.page;
    let tables = finder.source.blocks.iter().filter_map(|block| {
        let BlockKind::Table(table) = &block.kind else { return None };
        let item = finder.items[block.node.index()];
        let own = page.children(item).find(|&child| page.items[child].tag == Tag::Caption);
        let mut rows = cells(finder, table);
        let header: Vec<_> = rows.drain(..table.header_rows()).collect();
        Some(Table {
            caption: own.map_or_else(|| finder.caption_beside(item), |caption| finder.words(caption)),
            header: (!header.is_empty()).then(|| (0..table.columns).map(|column| name(&header, column)).collect()),
            rows,
        })
    });
    tables.collect()
}

/// Every row, padded and with its spans filled in for as long as the page can afford that.
fn cells(finder: &Finder<'_>, table: &document::Table) -> Vec<Vec<String>> {
    let work = &finder.source.page.tree.work;
    let padded = |cells: &Vec<Inline>| {
        let mut row: Vec<_> = cells.iter().map(plain).collect();
        if work.parts.take(table.columns.saturating_sub(row.len())) {
            row.resize(table.columns, String::new());
        }
        row
    };
    let mut rows: Vec<_> = table.header.iter().chain(&table.rows).map(padded).collect();
    for span in table.spans() {
        let text = rows[span.rows.start].get(span.columns.start).cloned().unwrap_or_default();
        let copies = span.rows.len().saturating_mul(span.columns.len()) - 1;
        if work.repeats.take(copies.saturating_mul(text.len() + 1)) {
            let covered = rows[span.rows.clone()].iter_mut().filter_map(|row| row.get_mut(span.columns.clone()));
            covered.flatten().filter(|cell| cell.is_empty()).for_each(|cell| cell.clone_from(&text));
        }
    }
    rows
}

fn name(header: &[Vec<String>], column: usize) -> String {
    let cells = header.iter().filter_map(|row| row.get(column));
    let mut names: Vec<&str> = cells.map(String::as_str).filter(|name| !name.is_empty()).collect();
    names.dedup();
    names.join(HEADER_JOINT)
}
