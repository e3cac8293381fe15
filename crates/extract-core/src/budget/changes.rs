//! What has changed in a page since an earlier reading of it, as the lines that came and went.

use super::cursor::Fingerprint;
use crate::document::first_reference;
use crate::types::Format;

const CHANGES: &str = "[changes ";
const NO_CHANGES: &str = "[no changes ";
const TRUNCATED: &str = "[… truncated";
/// Pairs of lines that may be compared. With more, so much has changed that the whole page is as short.
const MAX_PAIRS: usize = 4 << 20;
/// With less than one part in this many the same, it is another page.
const MIN_SHARED_ONE_IN: usize = 10;
/// Of the lines that went from one place, this many are named, each by its first characters.
const MAX_REMOVED: usize = 6;
const MAX_REMOVED_CHARS: usize = 80;
/// In bytes. A shorter line of text, such as a count, means nothing without the line before it.
const MIN_CLEAR_LINE: usize = 24;

/// A short name for a content, by which a list of changes says what it leads to.
pub(crate) fn name_of(content: &str) -> String {
    format!("{:08x}", Fingerprint::of_text(content))
}

/// If the text is a list of changes, the name of the content that they led to.
pub(crate) fn outcome_of(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let (name, _) = text.strip_prefix(CHANGES).or_else(|| text.strip_prefix(NO_CHANGES))?.split_once(']')?;
    (name.len() == 8 && name.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(name)
}

/// `None` if little is the same. `now` is the start of `whole`, or all of it.
pub(super) fn list(before: &str, now: &str, whole: &str, format: Format) -> Option<String> {
    let marker = now.lines().find(|line| line.starts_with(TRUNCATED));
    let (mut old, mut new) = (lines(before), lines(now));
    if let (Some(_), Some(last_old), Some(last_new)) = (marker, old.last(), new.last())
        && (last_old.starts_with(last_new) || last_new.starts_with(last_old))
    {
        // The budget has cut the same line in another place.
        (_, _) = (old.pop(), new.pop());
    }
    let pairs = common(&old, &new)?;
    let size = |lines: &mut dyn Iterator<Item = &str>| lines.map(str::len).sum::<usize>();
    if size(&mut pairs.iter().map(|&(_, at)| new[at])) * MIN_SHARED_ONE_IN < size(&mut new.iter().copied()) {
        return None;
    }

    let (mut list, mut from) = (String::new(), (0, 0));
    for to in pairs.into_iter().chain([(old.len(), new.len())]) {
        let (mut removed, added) = (old[from.0..to.0].to_vec(), &new[from.1..to.1]);
        // A control that has only changed needs no second line.
        let controls: Vec<_> = added.iter().filter_map(|line| control(line)).collect();
        removed.retain(|line| control(line).is_none_or(|control| !controls.contains(&control)));
        if marker.is_some() && to.1 == new.len() {
            // What has been pushed out of the budget is still on the page.
            removed
                .truncate(removed.iter().take(MAX_REMOVED).position(|line| whole.contains(line)).unwrap_or(usize::MAX));
        }
        let is_unclear = |line: &&str| line.len() < MIN_CLEAR_LINE && !line.contains('[');
        if added.first().or(removed.first()).is_some_and(is_unclear) && from.1 > 0 {
            list.extend(["  ", &shortened(new[from.1 - 1]), "\n"]);
        }
        removed.iter().take(MAX_REMOVED).for_each(|line| list.extend(["- ", &shortened(line), "\n"]));
        if removed.len() > MAX_REMOVED {
            list += &format!("- … and {} more\n", removed.len() - MAX_REMOVED);
        }
        added.iter().for_each(|line| list.extend(["+ ", line, "\n"]));
        from = (to.0 + 1, to.1 + 1);
    }

    let mut text = [if list.is_empty() { NO_CHANGES } else { CHANGES }, &name_of(now), "]"].concat();
    match format {
        _ if list.is_empty() => {}
        // A line of code is only text within a fence, which must be longer than any that a line of context has.
        Format::Markdown => text.extend(["\n```diff\n", &list.replace("  ```", "  '''"), "```"]),
        Format::Text | Format::Html => text.extend(["\n", list.trim_end()]),
    }
    marker.inspect(|marker| text.extend(["\n\n", marker]));
    Some(text)
}

/// The lines that say something, with each of several controls in a row as one. A table's row stays whole.
fn lines(content: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for line in content.lines().map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with(TRUNCATED)) {
        let mut start = 0;
        for (at, _) in line.match_indices(" [").filter(|_| !line.starts_with('|')) {
            let follows_control =
                line[..at].ends_with(']') || (line[..at].ends_with(')') && first_reference(&line[at + 2..]).is_some());
            if follows_control && !line[at..].starts_with(" [message ") {
                parts.push(&line[std::mem::replace(&mut start, at + 1)..at]);
            }
        }
        parts.push(&line[start..]);
    }
    parts
}

/// What tells the line's first control from others: its reference, else its role and name.
fn control(line: &str) -> Option<&str> {
    let (before, description) = line.split_once('[')?;
    match first_reference(description) {
        Some(_) => description.split(' ').next(),
        None => description.split(['=', ',', ']']).next().filter(|_| before.len() <= 2).map(str::trim_end),
    }
}

fn shortened(line: &str) -> String {
    let end = line.char_indices().nth(MAX_REMOVED_CHARS).map_or(line.len(), |(at, _)| at);
    [&line[..end], if end < line.len() { "…" } else { "" }].concat()
}

/// The places of a longest run of lines that both have, in the same order.
fn common(old: &[&str], new: &[&str]) -> Option<Vec<(usize, usize)>> {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let (rows, columns) = (old.len() - head - tail, new.len() - head - tail);
    let width = columns + 1;
    // For each pair of places, how many lines are common from there on.
    let mut counts = vec![0u16; (rows + 1).checked_mul(width).filter(|&pairs| pairs <= MAX_PAIRS)?];
    let hashes = |lines: &[&str]| lines.iter().map(|line| Fingerprint::of_text(line)).collect::<Vec<_>>();
    let (old_hashes, new_hashes) = (hashes(&old[head..head + rows]), hashes(&new[head..head + columns]));
    for row in (0..rows).rev() {
        for column in (0..columns).rev() {
            let at = row * width + column;
            let is_same = old_hashes[row] == new_hashes[column];
            counts[at] = if is_same { counts[at + width + 1] + 1 } else { counts[at + width].max(counts[at + 1]) };
        }
    }
    let mut pairs: Vec<_> = (0..head).map(|at| (at, at)).collect();
    let (mut row, mut column) = (0, 0);
    while row < rows && column < columns {
        if old[head + row] == new[head + column] {
            pairs.push((head + row, head + column));
            (row, column) = (row + 1, column + 1);
        } else if counts[(row + 1) * width + column] >= counts[row * width + column + 1] {
            row += 1;
        } else {
            column += 1;
        }
    }
    pairs.extend((0..tail).map(|at| (head + rows + at, head + columns + at)));
    Some(pairs)
}
