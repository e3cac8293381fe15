//! Rejoins the figures of a financial table, whose currency signs and closing brackets stand in columns of their own.

use std::collections::HashMap;

use super::{ItemId, View};

/// In characters, as in `US$` and `)%`.
const MAX_SIGN_SIZE: u32 = 3;

/// A row's filled cells, each with its column.
pub(super) type Filled = Vec<(usize, ItemId)>;

/// Merges the columns that hold parts of one figure. Columns are numbered without gaps, before and after. Returns the
/// cells that have left their rows, each under the cell that it continues.
pub(super) fn rejoin(
    view: &View<'_>,
    rows: &mut [Filled],
    columns: &mut usize,
    spans: impl Fn(ItemId) -> bool,
) -> HashMap<ItemId, ItemId> {
    // By column: whether some row has one figure in it and the next, and whether some row has two things there.
    let (mut is_joint, mut is_apart) = (vec![false; *columns], vec![false; *columns]);
    for pair in rows.iter().flat_map(|row| row.windows(2)).filter(|pair| pair[0].0 + 1 == pair[1].0) {
        let column = pair[0].0;
        if !is_apart[column] {
            let side = if are_one_figure(view, pair[0].1, pair[1].1) { &mut is_joint } else { &mut is_apart };
            side[column] = true;
        }
    }
    let mut continued = HashMap::new();
    if !(0..*columns).any(|column| is_joint[column] && !is_apart[column]) {
        return continued;
    }
    // A heading may start in the spacer before its figures.
    let mut is_spacer = vec![true; *columns];
    rows.iter().flatten().for_each(|&(column, cell)| is_spacer[column] &= column > 0 && spans(cell));
    let mut merged = vec![0; *columns];
    for column in 1..*columns {
        let before = column - 1;
        merged[column] = merged[before] + usize::from(is_apart[before] || !(is_joint[before] || is_spacer[before]));
    }
    *columns = merged[*columns - 1] + 1;
    for row in rows {
        row.iter_mut().for_each(|(column, _)| *column = merged[*column]);
        continued.extend(row.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| (pair[0].1, pair[1].1)));
        row.dedup_by_key(|&mut (column, _)| column);
    }
    continued
}

fn are_one_figure(view: &View<'_>, left: ItemId, right: ItemId) -> bool {
    let is =
        |cell: ItemId, test: fn(&str) -> bool| (1..=MAX_SIGN_SIZE).contains(&view.size(cell)) && test(&view.line(cell));
    let is_figure = |cell: ItemId| view.size(cell) > 0 && !view.line(cell).contains(char::is_alphabetic);
    (is(left, |sign| {
        sign.trim_end_matches('(').ends_with(['$', '€', '£', '¥', '₹', '₩']) && !sign.contains(char::is_numeric)
    }) && is_figure(right))
        || (is(right, |sign| sign.chars().all(|c| matches!(c, ')' | '%'))) && is_figure(left))
}
