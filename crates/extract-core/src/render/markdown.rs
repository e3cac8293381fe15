//! Markdown's block structure: markers, indentation and the lines between blocks.

use std::fmt::Write;
use std::sync::Arc;

use super::inline::{Place, write_inline};
use super::trail::Trail;
use crate::document::{Block, BlockKind, Container, ContainerKind, Inline, Table};

/// Short rows are padded up to this width. Markdown allows them unpadded, which keeps a ragged table's size linear.
const MAX_PADDED_COLUMNS: usize = 16;

#[derive(Default)]
pub(super) struct Writer {
    /// The containers of the last block, outermost first.
    open: Vec<Open>,
    /// What starts each further line of that block.
    prefix: String,
    last: Last,
}

struct Open {
    container: Arc<Container>,
    /// The length of the prefix outside this container.
    outer_prefix: usize,
    /// `.` or `)`. Only a change of delimiter keeps two numbered lists in a row apart.
    delimiter: char,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Nothing,
    Paragraph,
    Heading,
    Other,
}

impl Writer {
    pub fn write(&mut self, block: &Block, out: &mut String, trail: &mut Trail) {
        trail.start = self.start(block, out);
        self.last = Last::Other;
        match &block.kind {
            BlockKind::Paragraph(inline) => {
                write_inline(inline, Place::Paragraph { prefix: &self.prefix }, out, trail);
                self.last = Last::Paragraph;
            }
            BlockKind::Heading(level, inline) => {
                out.extend([&"######"[..usize::from(*level)], " "]);
                write_inline(inline, Place::Heading, out, trail);
                self.last = Last::Heading;
            }
            BlockKind::Code { language, code } => self.code(language.as_deref(), code, out, trail),
            // On a line of its own, TeX that starts like a list or a quote would become one.
            BlockKind::Math(tex) if tex.starts_with(|c: char| c.is_alphabetic() || "\\({".contains(c)) => {
                trail.text(&(0..tex.len()), out);
                out.extend(["$$\n", &self.prefix, tex, "\n", &self.prefix, "$$"]);
            }
            BlockKind::Math(tex) => {
                trail.text(&(0..tex.len()), out);
                out.extend(["$$", tex, "$$"]);
            }
            BlockKind::Table(table) => self.table(table, out, trail),
            BlockKind::Rule => out.push_str("---"),
        }
    }

    /// Leaves the last block's containers and enters this one's. Returns where its first line starts.
    fn start(&mut self, block: &Block, out: &mut String) -> usize {
        let is_open = |container: &Arc<Container>| {
            self.open.get(container.depth - 1).is_some_and(|open| Arc::ptr_eq(&open.container, container))
        };
        let entered = block.containers().take_while(|container| !is_open(container)).count();
        let mut inwards = (0..entered).rev().filter_map(|outwards| block.containers().nth(outwards)).peekable();
        let shared = block.container.as_ref().map_or(0, |innermost| innermost.depth) - entered;
        let left = self.open.drain(shared..).next();
        if let Some(left) = &left {
            self.prefix.truncate(left.outer_prefix);
        }

        let mut delimiter = '.';
        let mut is_tight = false;
        if let Some(ContainerKind::Item { list, number }) = inwards.peek().map(|outermost| outermost.kind) {
            match left.as_ref().map(|left| (left.container.kind, left.delimiter)) {
                // A renderer counts on from a list's first number, so any other number starts a list.
                Some((ContainerKind::Item { list: previous, number: last }, same))
                    if previous == list && last.zip(number).is_none_or(|(last, number)| number == last + 1) =>
                {
                    (is_tight, delimiter) = (true, same);
                }
                // Notion and some editors make a list of each item, and count on.
                Some((ContainerKind::Item { number: Some(last), .. }, same)) if number == Some(last + 1) => {
                    (is_tight, delimiter) = (true, same);
                }
                Some((ContainerKind::Item { number: Some(_), .. }, '.')) => delimiter = ')',
                Some(_) => {}
                // A list may follow its item's text directly, unless it starts with a number other than 1.
                None => {
                    let in_item =
                        self.open.last().is_some_and(|open| matches!(open.container.kind, ContainerKind::Item { .. }));
                    is_tight = in_item && self.last == Last::Paragraph && number.is_none_or(|number| number == 1);
                }
            }
        }
        if self.last != Last::Nothing {
            if !is_tight || self.last == Last::Heading {
                self.new_line("", out);
            }
            out.extend(["\n", &self.prefix]);
        }
        let line = out.len() - self.prefix.len();
        for container in inwards {
            self.enter(container, std::mem::replace(&mut delimiter, '.'), out);
        }
        line
    }

    fn enter(&mut self, container: &Arc<Container>, delimiter: char, out: &mut String) {
        self.open.push(Open { container: Arc::clone(container), outer_prefix: self.prefix.len(), delimiter });
        match container.kind {
            ContainerKind::Quote => {
                out.push_str("> ");
                self.prefix.push_str("> ");
            }
            ContainerKind::Item { number: None, .. } => {
                out.push_str("- ");
                self.prefix.push_str("  ");
            }
            ContainerKind::Item { number: Some(number), .. } => {
                let start = out.len();
                let _ = write!(out, "{number}{delimiter} ");
                self.prefix.extend(std::iter::repeat_n(' ', out.len() - start));
            }
            ContainerKind::Note { number, .. } => {
                let _ = write!(out, "[^{number}]: ");
                self.prefix.push_str("    ");
            }
        }
    }

    fn new_line(&self, text: &str, out: &mut String) {
        out.extend(["\n", if text.is_empty() { self.prefix.trim_end() } else { &self.prefix }, text]);
    }

    fn code(&self, language: Option<&str>, code: &str, out: &mut String, trail: &mut Trail) {
        // Only a run at the start of a line could close the fence.
        let runs = code.split('\n').map(|line| line.trim_start().bytes().take_while(|&byte| byte == b'`').count());
        let fence = "`".repeat(runs.max().unwrap_or(0).max(2) + 1);
        out.extend([&fence, language.unwrap_or("")]);
        let mut start = 0;
        for line in code.split('\n') {
            self.new_line(line, out);
            trail.text(&(start..start + line.len()), &out[..out.len() - line.len()]);
            start += line.len() + 1;
        }
        self.new_line(&fence, out);
    }

    fn table(&self, table: &Table, out: &mut String, trail: &mut Trail) {
        write_row(table.header.as_deref().unwrap_or(&[]), 0, table.columns, out, trail);
        self.new_line("|", out);
        out.extend(std::iter::repeat_n("---|", table.columns));
        for (row, cells) in (usize::from(table.header.is_some())..).zip(&table.rows) {
            out.extend(["\n", &self.prefix]);
            write_row(cells, row, table.columns.min(MAX_PADDED_COLUMNS), out, trail);
        }
    }
}

fn write_row(cells: &[Inline], row: usize, width: usize, out: &mut String, trail: &mut Trail) {
    if !cells.is_empty() {
        trail.cell(row, 0, out);
    }
    out.push('|');
    for (column, cell) in cells.iter().enumerate() {
        if column > 0 {
            trail.cell(row, column, out);
        }
        if !cell.is_empty() {
            out.push(' ');
            write_inline(cell, Place::Cell, out, trail);
        }
        out.push_str(" |");
    }
    out.extend(std::iter::repeat_n(" |", width.saturating_sub(cells.len())));
}
