//! Tells data tables from layout, and lines their cells up.

use super::ItemId;
use crate::base::limits::MAX_SPANNED_COLUMNS;
use crate::parse::Tag;
use crate::view::{Convention, Item, MAX_LINE_SIZE, Marks, View};

/// In a table with no header, a cell this large holds a part of the page, not a value.
const MAX_DATA_CELL_SIZE: u32 = 600;

/// A data table's filled cells.
pub(crate) struct Grid {
    /// A row may be shorter than the table.
    pub rows: Vec<Vec<Option<ItemId>>>,
    pub columns: usize,
    pub has_header: bool,
}

struct Row {
    /// The `thead`, `tbody` or `tfoot`.
    group: ItemId,
    cells: Vec<ItemId>,
}

impl Grid {
    /// `None` if the table is for layout.
    pub fn of(view: &View<'_>, table: ItemId) -> Option<Self> {
        if !view.follows(Convention::TABLES) {
            return Self::literal(view, table);
        }
        let element = view.node(table);
        if view.items[table].is(Marks::LAYOUT_TABLE)
            || element.attribute_is("role", "presentation")
            || element.attribute_is("role", "none")
            || view.contains(table, |item| item.tag == Tag::Table && !item.is(Marks::CODE_BLOCK))
        {
            return None;
        }
        let mut rows = rows(view, table);
        // HTML 4 required the footer to be written before the body.
        rows.sort_by_cached_key(|row| usize::from(view.items[row.group].tag == Tag::Tfoot));
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let is_labelled = cells().any(|&cell| view.items[cell].tag == Tag::Th)
            || view.children(table).any(|child| matches!(view.items[child].tag, Tag::Thead | Tag::Caption));
        if !is_labelled
            && (view.contains(table, is_page_part) || cells().any(|&cell| view.size(cell) > MAX_DATA_CELL_SIZE))
        {
            return None;
        }
        let unspanned =
            || Self::compact(view, &rows, &Vec::from_iter(rows.iter().map(|row| (0..row.cells.len()).collect())));
        let spanned = place_with_spans(view, &rows).and_then(|columns| Self::compact(view, &rows, &columns));
        spanned.or_else(unspanned).filter(|grid| grid.rows.len() > 1 && grid.columns > 1)
    }

    /// Each cell in the next column, whatever it spans.
    fn literal(view: &View<'_>, table: ItemId) -> Option<Self> {
        let rows = rows(view, table);
        let is_grid = !view.contains(table, |item| item.tag == Tag::Table || item.is(Marks::CODE_BLOCK))
            && rows.iter().flat_map(|row| &row.cells).all(|&cell| view.size(cell) <= MAX_LINE_SIZE);
        is_grid.then(|| Self {
            has_header: rows.first().is_some_and(|row| row.cells.iter().all(|&cell| view.items[cell].tag == Tag::Th)),
            columns: rows.iter().map(|row| row.cells.len()).max().unwrap_or(0),
            rows: rows.iter().map(|row| row.cells.iter().copied().map(Some).collect()).collect(),
        })
    }

    /// Removes the rows and columns in which nothing stands. `None` if the page cannot afford the blanks that spans make.
    fn compact(view: &View<'_>, rows: &[Row], columns: &[Vec<usize>]) -> Option<Self> {
        let is_filled = |cell: ItemId| {
            view.size(cell) > 0 || view.contains(cell, |item| item.is(Marks::FORMULA) || item.tag == Tag::Img)
        };
        let filled: Vec<Vec<(usize, ItemId)>> = (rows.iter().zip(columns))
            .map(|(row, columns)| {
                columns.iter().copied().zip(row.cells.iter().copied()).filter(|&(_, cell)| is_filled(cell)).collect()
            })
            .collect();
        let mut is_used = vec![false; columns.iter().flatten().max().map_or(0, |last| last + 1)];
        filled.iter().flatten().for_each(|&(column, _)| is_used[column] = true);
        let used: Vec<usize> = (0..is_used.len()).filter(|&column| is_used[column]).collect();

        let width = |row: &Vec<(usize, ItemId)>| row.last().map_or(0, |last| used.partition_point(|&it| it <= last.0));
        let blanks: usize =
            filled.iter().zip(rows).map(|(filled, row)| width(filled).saturating_sub(row.cells.len())).sum();
        if !(view.tree.work.repeats.take(blanks * " |".len()) && view.tree.work.parts.take(blanks)) {
            return None;
        }
        let first = filled.iter().position(|row| !row.is_empty());
        let has_header = first.is_some_and(|first| {
            view.items[rows[first].group].tag == Tag::Thead
                || filled[first].iter().all(|&(_, cell)| view.items[cell].tag == Tag::Th)
        });
        let rows = filled.iter().filter(|row| !row.is_empty()).map(|row| {
            let mut cells = Vec::with_capacity(row.len());
            for &(column, cell) in row {
                cells.resize(used.partition_point(|&used| used < column), None);
                cells.push(Some(cell));
            }
            cells
        });
        Some(Self { rows: rows.collect(), columns: used.len(), has_header })
    }
}

pub(crate) fn is_data_table(view: &View<'_>, table: ItemId) -> bool {
    Grid::of(view, table).is_some()
}

fn is_page_part(item: &Item<'_>) -> bool {
    item.tag.is_heading() || item.is(Marks::CODE_BLOCK) || matches!(item.tag, Tag::Blockquote | Tag::Form | Tag::Hr)
}

fn rows(view: &View<'_>, table: ItemId) -> Vec<Row> {
    let tag = |index: ItemId| view.items[index].tag;
    let row = |group: ItemId, row: ItemId| Row {
        group,
        cells: view.children(row).filter(|&cell| tag(cell).is_cell()).collect(),
    };
    let mut rows = Vec::new();
    for child in view.children(table) {
        if tag(child) == Tag::Tr {
            rows.push(row(table, child));
        } else if tag(child).is_row_group() {
            rows.extend(view.children(child).filter(|&inner| tag(inner) == Tag::Tr).map(|inner| row(child, inner)));
        }
    }
    rows
}

/// Each cell's first column. `None` if the spans would make the table too wide.
fn place_with_spans(view: &View<'_>, rows: &[Row]) -> Option<Vec<Vec<usize>>> {
    // For each column, the first row that no cell above reaches.
    let mut free_from = [0usize; MAX_SPANNED_COLUMNS];
    let mut placed = Vec::with_capacity(rows.len());
    for (number, row) in rows.iter().enumerate() {
        if number > 0 && rows[number - 1].group != row.group {
            free_from.fill(0);
        }
        let mut column = 0;
        let mut columns = Vec::with_capacity(row.cells.len());
        for &cell in &row.cells {
            while *free_from.get(column)? > number {
                column += 1;
            }
            columns.push(column);
            let end = column.saturating_add(span(view, cell, "colspan").max(1));
            let height = Some(span(view, cell, "rowspan")).filter(|&rows| rows > 0).unwrap_or(usize::MAX);
            for free in free_from.get_mut(column..end)? {
                *free = (*free).max(number.saturating_add(height));
            }
            column = end;
        }
        placed.push(columns);
    }
    Some(placed)
}

fn span(view: &View<'_>, cell: ItemId, attribute: &str) -> usize {
    let value = view.node(cell).attribute(attribute).unwrap_or_default();
    let digits = value.trim().chars().map_while(|c| c.to_digit(10)).map(|digit| digit as usize);
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit)).unwrap_or(1)
}
