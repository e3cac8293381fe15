//! Layout tables, and the grids of data tables.

use std::collections::{BTreeSet, HashMap};

use super::terms::HEADINGS;
use super::view::Shown;

/// The filled cells by row and column, or `None` for a layout table.
pub fn grid(table: Shown<'_>) -> Option<Vec<Vec<Option<Shown<'_>>>>> {
    let rows = rows(table);
    let all_cells = || rows.iter().flat_map(|&row| cells(row));
    let has_headers =
        all_cells().any(|cell| cell.is("th")) || table.children().any(|child| child.is_any(&["thead", "caption"]));
    let is_page_part = |inner: Shown<'_>| {
        inner.is_any(HEADINGS) || inner.is_code_block() || inner.is_any(&["blockquote", "form", "hr"])
    };
    if table.node().has_role(&["presentation", "none"])
        || table.descendants().any(|inner| inner.is("table") && !inner.is_code_block())
        || (!has_headers && (table.descendants().any(is_page_part) || all_cells().any(|cell| cell.size() > 600)))
    {
        return None;
    }
    let mut placed = place(&rows, true).or_else(|| place(&rows, false))?;
    placed.retain(|_, cell| is_filled(*cell));
    let rows: BTreeSet<_> = placed.keys().map(|&(row, _)| row).collect();
    let columns: BTreeSet<_> = placed.keys().map(|&(_, column)| column).collect();
    let line = |&row| columns.iter().map(|&column| placed.get(&(row, column)).copied()).collect();
    (rows.len() >= 2 && columns.len() >= 2).then(|| rows.iter().map(line).collect())
}

fn rows(table: Shown<'_>) -> Vec<Shown<'_>> {
    let mut rows = Vec::new();
    let (footers, others): (Vec<_>, Vec<_>) = table.children().partition(|child| child.is("tfoot"));
    for child in others.into_iter().chain(footers) {
        if child.is_any(&["thead", "tbody", "tfoot"]) {
            rows.extend(child.children().filter(|row| row.is("tr")));
        } else if child.is("tr") {
            rows.push(child);
        }
    }
    rows
}

fn cells(row: Shown<'_>) -> impl Iterator<Item = Shown<'_>> {
    row.children().filter(|cell| cell.is_any(&["td", "th"]))
}

fn is_filled(cell: Shown<'_>) -> bool {
    cell.size() > 0 || cell.descendants().any(|inner| inner.formula().is_some() || inner.is("img"))
}

/// `None` if spans count, and a cell reaches past column 128.
fn place<'a>(rows: &[Shown<'a>], spans_count: bool) -> Option<HashMap<(usize, usize), Shown<'a>>> {
    let group = |row: Shown<'_>| row.parent().map(|parent| parent.index);
    let mut placed = HashMap::new();
    let mut covered = BTreeSet::new();
    for (y, &row) in rows.iter().enumerate() {
        let mut x: usize = 0;
        for cell in cells(row) {
            while covered.contains(&(y, x)) {
                x += 1;
            }
            let [width, height] = ["colspan", "rowspan"].map(|name| if spans_count { span(cell, name) } else { 1 });
            let after = x.saturating_add(width.max(1));
            if spans_count && after > 128 {
                return None;
            }
            let in_group = (y..rows.len()).take_while(|&below| group(rows[below]) == group(row));
            for below in in_group.take(if height == 0 { usize::MAX } else { height }) {
                covered.extend((x..after).map(|column| (below, column)));
            }
            placed.insert((y, x), cell);
            x = after;
        }
    }
    Some(placed)
}

fn span(cell: Shown<'_>, name: &str) -> usize {
    let digits: String = cell.node().value(name).trim().chars().take_while(char::is_ascii_digit).collect();
    if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) }
}
