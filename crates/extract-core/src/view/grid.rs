//! Tells data tables from layout, and lines their cells up.

use std::collections::HashMap;
use std::ops::Range;

use super::figures::{self, Filled};
use super::{ItemId, icons};
use crate::base::limits::MAX_SPANNED_COLUMNS;
use crate::parse::Tag;
use crate::view::{Convention, Item, MAX_LINE_SIZE, Marks, View};

/// In a table with no header, a cell this large holds a part of the page, not a value.
const MAX_DATA_CELL_SIZE: u32 = 600;

/// With more rows of headings than this, a table is of headings throughout.
const MAX_HEADER_ROWS: usize = 6;

/// A data table's filled cells.
pub(crate) struct Grid {
    /// A row may be shorter than the table.
    pub rows: Vec<Vec<Option<ItemId>>>,
    pub columns: usize,
    pub header_rows: usize,
    /// The cells that cover several rows or columns, in page order.
    pub spans: Vec<CellSpan>,
    /// By cell: the one that has the rest of its figure.
    pub continued: HashMap<ItemId, ItemId>,
}

#[derive(Clone, Debug)]
pub(crate) struct CellSpan {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// Where a table's cells stand before its empty rows and columns are removed.
struct Placing {
    /// Each cell's first column.
    columns: Vec<Vec<usize>>,
    spans: Vec<(ItemId, CellSpan)>,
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
        {
            return None;
        }
        let mut rows = rows(view, table);
        if view.contains(table, is_table) && !holds_data_tables(view, &rows) {
            return None;
        }
        // HTML 4 required the footer to be written before the body.
        rows.sort_by_cached_key(|row| usize::from(view.items[row.group].tag == Tag::Tfoot));
        let cells = || rows.iter().flat_map(|row| &row.cells);
        // With roles in place of tags, text can stand outside the cells.
        if element.tag() != Tag::Table && cells().map(|&cell| view.size(cell)).sum::<u32>() < view.size(table) {
            return None;
        }
        let is_labelled = cells().any(|&cell| view.items[cell].tag == Tag::Th)
            || view.children(table).any(|child| matches!(view.items[child].tag, Tag::Thead | Tag::Caption));
        if !is_labelled
            && (view.contains(table, is_page_part) || cells().any(|&cell| view.size(cell) > MAX_DATA_CELL_SIZE))
        {
            return None;
        }
        let unspanned = || {
            let columns = rows.iter().map(|row| (0..row.cells.len()).collect()).collect();
            Self::compact(view, &rows, Placing { columns, spans: Vec::new() })
        };
        let spanned = place_with_spans(view, &rows).and_then(|placing| Self::compact(view, &rows, placing));
        // A basket with one line is still a table, whose controls belong to their row.
        let has_rows = |grid: &Self| grid.rows.len() > 1 || view.contains(table, |item| item.is(Marks::CONTROL));
        spanned.or_else(unspanned).filter(|grid| grid.columns > 1 && has_rows(grid))
    }

    /// Each cell in the next column, whatever it spans.
    fn literal(view: &View<'_>, table: ItemId) -> Option<Self> {
        let rows = rows(view, table);
        let is_grid = !view.contains(table, |item| item.tag == Tag::Table || item.is(Marks::CODE_BLOCK))
            && rows.iter().flat_map(|row| &row.cells).all(|&cell| view.size(cell) <= MAX_LINE_SIZE);
        is_grid.then(|| Self {
            header_rows: rows
                .iter()
                .take(1)
                .filter(|row| row.cells.iter().all(|&it| view.items[it].tag == Tag::Th))
                .count(),
            spans: Vec::new(),
            continued: HashMap::new(),
            columns: rows.iter().map(|row| row.cells.len()).max().unwrap_or(0),
            rows: rows.iter().map(|row| row.cells.iter().copied().map(Some).collect()).collect(),
        })
    }

    /// Removes the rows and columns in which nothing stands. `None` if the page cannot afford the blanks that spans make.
    fn compact(view: &View<'_>, rows: &[Row], Placing { columns, spans }: Placing) -> Option<Self> {
        let is_filled = |cell: ItemId| {
            view.size(cell) > 0
                || view.contains(cell, |item| item.is(Marks::FORMULA | Marks::CONTROL) || item.tag == Tag::Img)
                || (icons::value_of(view.node(cell)).is_some() && view.follows(Convention::ICONS))
        };
        let mut filled: Vec<Filled> = (rows.iter().zip(&columns))
            .map(|(row, columns)| {
                columns.iter().copied().zip(row.cells.iter().copied()).filter(|&(_, cell)| is_filled(cell)).collect()
            })
            .collect();
        let mut is_used = vec![false; columns.iter().flatten().max().map_or(0, |last| last + 1)];
        filled.iter().flatten().for_each(|&(column, _)| is_used[column] = true);
        let used: Vec<usize> = (0..is_used.len()).filter(|&column| is_used[column]).collect();
        filled.iter_mut().flatten().for_each(|(column, _)| *column = used.partition_point(|used| used < column));
        let mut columns = used.len();
        let continued = figures::rejoin(view, &mut filled, &mut columns, |cell| span(view, cell, "colspan") > 1);

        let width = |row: &Filled| row.last().map_or(0, |last| last.0 + 1);
        let blanks: usize =
            filled.iter().zip(rows).map(|(filled, row)| width(filled).saturating_sub(row.cells.len())).sum();
        if !(view.tree.work.repeats.take(blanks * " |".len()) && view.tree.work.parts.take(blanks)) {
            return None;
        }
        let kept = || (0..filled.len()).filter(|&row| !filled[row].is_empty());
        // Under the first row, one heading by itself names a group of rows.
        let is_header = |&(place, row): &(usize, usize)| {
            view.items[rows[row].group].tag == Tag::Thead
                || (filled[row].iter().all(|&(_, cell)| view.items[cell].tag == Tag::Th)
                    && (place == 0 || filled[row].len() > 1))
        };
        let header_rows = match kept().enumerate().take_while(is_header).take(MAX_HEADER_ROWS + 1).count() {
            count if count > MAX_HEADER_ROWS || (count > 1 && kept().nth(count).is_none()) => 1,
            count => count,
        };
        let kept: Vec<usize> = kept().take_while(|_| !spans.is_empty()).collect();
        let compacted = |(cell, span): (ItemId, CellSpan)| {
            let (row, rank) = (&filled[span.rows.start], |all: &[usize], at| all.partition_point(|&it| it < at));
            let place = row.binary_search_by_key(&cell, |&(_, cell)| cell).ok()?;
            let (start, width) = (row[place].0, rank(&used, span.columns.end) - rank(&used, span.columns.start));
            let end = row.get(place + 1).map_or(columns, |next| next.0).min(start + width);
            Some(CellSpan { rows: rank(&kept, span.rows.start)..rank(&kept, span.rows.end), columns: start..end })
        };
        let spans = spans.into_iter().filter_map(compacted).filter(|it| it.rows.len() * it.columns.len() > 1).collect();
        let rows = filled.iter().filter(|row| !row.is_empty()).map(|row| {
            let mut cells = Vec::with_capacity(row.len());
            for &(column, cell) in row {
                cells.resize(column, None);
                cells.push(Some(cell));
            }
            cells
        });
        Some(Self { rows: rows.collect(), columns, header_rows, spans, continued })
    }
}

pub(crate) fn is_data_table(view: &View<'_>, table: ItemId) -> bool {
    Grid::of(view, table).is_some()
}

fn is_table(item: &Item<'_>) -> bool {
    item.tag == Tag::Table && !item.is(Marks::CODE_BLOCK)
}

/// Whether a table with a row of headers has only small tables of data in its cells, and none in those.
fn holds_data_tables(view: &View<'_>, rows: &[Row]) -> bool {
    let is_header = |row: &Row| row.cells.len() > 1 && row.cells.iter().all(|&cell| view.items[cell].tag == Tag::Th);
    let is_data = |inner: ItemId| !view.contains(inner, is_table) && is_data_table(view, inner);
    rows.first().is_some_and(is_header)
        && rows.iter().flat_map(|row| &row.cells).all(|&cell| {
            view.size(cell) <= MAX_DATA_CELL_SIZE
                && view.search(view.descendants(cell)).filter(|&inner| is_table(&view.items[inner])).all(is_data)
        })
}

fn is_page_part(item: &Item<'_>) -> bool {
    item.tag.is_heading() || item.is(Marks::CODE_BLOCK) || matches!(item.tag, Tag::Blockquote | Tag::Form | Tag::Hr)
}

fn rows(view: &View<'_>, table: ItemId) -> Vec<Row> {
    let row = |row: ItemId| Row { group: view.parent(row), cells: outermost(view, row, Tag::is_cell).collect() };
    outermost(view, table, |tag| tag == Tag::Tr).map(row).collect()
}

/// Where roles make the table, plain elements may stand between its parts.
fn outermost(view: &View<'_>, around: ItemId, is_wanted: fn(Tag) -> bool) -> impl Iterator<Item = ItemId> {
    let mut next = around + 1;
    std::iter::from_fn(move || {
        while next < view.end(around) {
            let (index, tag) = (next, view.items[next].tag);
            let is_passed = is_wanted(tag) || tag.is_cell() || matches!(tag, Tag::Caption | Tag::Table);
            next = if is_passed { view.end(index) } else { index + 1 };
            if is_wanted(tag) {
                return Some(index);
            }
        }
        None
    })
}

/// `None` if the spans would make the table too wide.
fn place_with_spans(view: &View<'_>, rows: &[Row]) -> Option<Placing> {
    // For each column, the first row that no cell above reaches.
    let mut free_from = [0usize; MAX_SPANNED_COLUMNS];
    let mut placed = Placing { columns: Vec::with_capacity(rows.len()), spans: Vec::new() };
    let mut group_end = 0;
    for (number, row) in rows.iter().enumerate() {
        if number == group_end {
            group_end += rows[number..].iter().take_while(|later| later.group == row.group).count();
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
            let bottom = number.saturating_add(height).min(group_end);
            for free in free_from.get_mut(column..end)? {
                *free = (*free).max(bottom);
            }
            if end - column > 1 || bottom - number > 1 {
                placed.spans.push((cell, CellSpan { rows: number..bottom, columns: column..end }));
            }
            column = end;
        }
        placed.columns.push(columns);
    }
    Some(placed)
}

fn span(view: &View<'_>, cell: ItemId, attribute: &str) -> usize {
    let element = view.node(cell);
    let by_role = || element.attribute(if attribute == "colspan" { "aria-colspan" } else { "aria-rowspan" });
    let value = element.attribute(attribute).or_else(by_role).unwrap_or_default();
    let digits = value.trim().chars().map_while(|c| c.to_digit(10)).map(|digit| digit as usize);
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit)).unwrap_or(1)
}
