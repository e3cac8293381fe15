//! Plain text.

use std::fmt::Write;

use super::trail::Trail;
use crate::document::{Block, BlockKind, ContainerKind, Inline, RunKind, Style, Table};

#[derive(Default)]
pub(super) struct Writer {
    started: bool,
    last_note: Option<u32>,
}

impl Writer {
    pub fn write(&mut self, block: &Block, out: &mut String, trail: &mut Trail) {
        let separator = |tight: bool| if tight { "\n" } else { "\n\n" };
        if std::mem::replace(&mut self.started, true) {
            out.push_str(separator(block.tight));
        }
        trail.start = out.len();
        if let Some(ContainerKind::Note { number, in_list }) = block.containers().last().map(|outermost| outermost.kind)
            && self.last_note.replace(number) != Some(number)
        {
            let is_prose = matches!(block.kind, BlockKind::Paragraph(_) | BlockKind::Heading(..));
            let _ = write!(out, "[{number}]{}", if is_prose { " " } else { separator(in_list) });
        }
        match &block.kind {
            BlockKind::Paragraph(inline) | BlockKind::Heading(_, inline) => write_inline(inline, "\n", out, trail),
            BlockKind::Code { code: text, .. } | BlockKind::Math(text) => {
                trail.text(&(0..text.len()), out);
                out.push_str(text);
            }
            BlockKind::Table(table) => write_table(table, out, trail),
            BlockKind::Rule => {}
        }
    }
}

/// A cell's text on one line.
pub(crate) fn plain(inline: &Inline) -> String {
    let mut text = String::new();
    write_inline(inline, " ", &mut text, &mut Trail::default());
    text
}

fn write_inline(inline: &Inline, line_break: &str, out: &mut String, trail: &mut Trail) {
    let mut raised = Style::PLAIN;
    for (range, run) in inline.spans() {
        let was_raised = std::mem::replace(&mut raised, run.style & Style::SUPERSCRIPT);
        if raised != was_raised && raised != Style::PLAIN {
            trail.mark(out);
            out.push('^');
        }
        trail.run(inline, &range, run.kind != RunKind::Text, out);
        match run.kind {
            RunKind::Break => out.push_str(line_break),
            RunKind::NoteReference => out.extend(["[", &inline.text[range], "]"]),
            _ => out.push_str(&inline.text[range]),
        }
    }
}

fn write_table(table: &Table, out: &mut String, trail: &mut Trail) {
    for (number, row) in table.header.iter().chain(&table.rows).enumerate() {
        if number > 0 {
            out.push('\n');
        }
        let filled = row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        for (column, cell) in row[..filled].iter().enumerate() {
            if column > 0 {
                out.push('\t');
            }
            trail.cell(number, column, out);
            write_inline(cell, " ", out, trail);
        }
    }
}
