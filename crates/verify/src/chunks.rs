//! Checks each chunk's range and id, and takes out what it repeats from elsewhere in the page.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use pagelens::Chunk;

/// The chunks' texts without the header rows, row labels and footnotes that they repeat from outside their ranges.
///
/// # Errors
/// If two ids are equal, the ranges miss or repeat any words of `whole`, or a range lacks the words of its chunk.
pub fn own_texts(chunks: &[Chunk], whole: &str) -> Result<Vec<String>> {
    let ids: HashSet<_> = chunks.iter().map(|chunk| &chunk.id).collect();
    ensure!(ids.len() == chunks.len(), "two chunks have one id");
    let bytes: Vec<_> = whole.char_indices().map(|(at, _)| at).chain([whole.len()]).collect();
    let (mut texts, mut done) = (Vec::new(), 0);
    for (index, chunk) in chunks.iter().enumerate() {
        ensure!(
            chunk.index == index && chunk.start <= chunk.end && chunk.end < bytes.len(),
            "chunk {index} is misplaced"
        );
        let (start, end) = (bytes[chunk.start], bytes[chunk.end]);
        ensure!(start >= done, "chunk {index} starts inside the one before");
        let is_simplified = chunks[index.saturating_sub(1)..=index].iter().any(|near| !near.warnings.is_empty());
        let gap = &whole[done..start];
        ensure!(is_simplified || !gap.contains(char::is_alphanumeric), "no range has {gap:?}");
        let text = without_table_context(without_notes(&chunk.content, whole, start..end), whole, start);
        // Both ends of plain prose must be just where the range says.
        let is_plain = |text: &str| text.chars().all(|c| c.is_alphabetic() || " ,.'\n".contains(c));
        let range = &whole[start..end];
        ensure!(
            !is_plain(&text) || !is_plain(range) || text == range.trim(),
            "chunk {index} is {text:?}, not {range:?}"
        );
        texts.push(text);
        done = end;
    }
    Ok(texts)
}

fn without_notes<'c>(mut text: &'c str, whole: &str, range: std::ops::Range<usize>) -> &'c str {
    while let Some((before, note)) = text.rsplit_once("\n\n[^")
        && let Some((number, _)) = note.split_once("]: ")
        && !whole[range.clone()].lines().any(|line| line.starts_with(&format!("[^{number}]: ")))
        && whole.contains(&format!("[^{note}"))
    {
        text = before;
    }
    text
}

/// Leaves the first row of the header, which any later part of a table may repeat.
fn without_table_context(text: &str, whole: &str, start: usize) -> String {
    let line_start = whole[..start].rfind('\n').map_or(0, |at| at + 1);
    let is_rule = |row: &str| row.starts_with("|---|");
    let mut above: Vec<_> = whole[..line_start].lines().rev().map_while(row_in).collect();
    above.truncate(above.iter().position(|row| is_rule(row)).unwrap_or(0));
    above.reverse();
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let own = whole[line_start..].lines().next().and_then(row_in);
    let Some(own) = own.filter(|_| lines.get(1).and_then(|line| row_in(line)).is_some_and(is_rule)) else {
        return text.to_owned();
    };
    let repeats = |line: &str, row: &str| row_in(line) == Some(row) && row != own;
    let repeated = lines[2..].iter().zip(&above).take_while(|(line, row)| repeats(line, row)).count();
    lines.drain(2..2 + repeated);
    if let Some(line) = lines.get_mut(2).filter(|_| start == line_start) {
        let (own, above) = (cells(own), Vec::from_iter(above.iter().map(|row| cells(row))));
        let is_carried = |column: usize, cell: &str| {
            let mut upwards = above.iter().rev().filter_map(|row| row.get(column));
            own.get(column).is_none_or(|own| own.is_empty()) && upwards.find(|it| !it.is_empty()) == Some(&cell)
        };
        let row = row_in(line).unwrap_or_default();
        let kept = cells(row).into_iter().enumerate().map(|(column, it)| if is_carried(column, it) { "" } else { it });
        *line = format!("{}| {} |", &line[..line.len() - row.len()], kept.collect::<Vec<_>>().join(" | "));
    }
    lines.join("\n")
}

/// A table's row without its indentation.
fn row_in(line: &str) -> Option<&str> {
    line.find('|').filter(|_| line.ends_with('|')).map(|first| &line[first..])
}

fn cells(row: &str) -> Vec<&str> {
    row.get(1..).unwrap_or_default().split_terminator(" |").map(str::trim).collect()
}

#[cfg(test)]
mod tests {
    use super::without_notes;

    #[test]
    fn a_reference_before_a_colon_is_not_its_note() {
        let own = "Two tides[^1]: ebb and flood.";
        let whole = format!("{own}\n\n[^1]: Each day.");
        assert_eq!(without_notes(&whole, &whole, 0..own.len()), own);
        assert_eq!(without_notes(&whole, &whole, 0..whole.len()), whole);
    }
}
