//! HTML that can do nothing but show text and pictures, and that is well-formed XML too.
//!
//! No tag or attribute of the page is copied: all of them are written here.

use std::ops::Range;
use std::sync::Arc;

use super::tokens::{self, Mark, Token};
use super::trail::Trail;
use crate::document::{Block, BlockKind, Container, ContainerKind, Inline, RunKind, Table};

/// Any other scheme may start a program, or name a file of the reader's.
const SCHEMES: [&str; 5] = ["http", "https", "mailto", "tel", "ftp"];
/// As in Markdown, the short rows of a wider table are not padded.
const MAX_PADDED_COLUMNS: usize = 16;

#[derive(Default)]
pub(super) struct Writer {
    /// The containers of the last block, outermost first.
    open: Vec<Arc<Container>>,
    started: bool,
}

impl Writer {
    pub fn write(&mut self, block: &Block, out: &mut String, trail: &mut Trail) {
        let opens_entry = self.start(block, out);
        trail.start = out.len();
        match &block.kind {
            BlockKind::Paragraph(inline) if opens_entry => write_inline(inline, out, trail),
            BlockKind::Paragraph(inline) => write_element("p", inline, out, trail),
            BlockKind::Heading(level, inline) => write_element(&format!("h{level}"), inline, out, trail),
            BlockKind::Code { language, code } => {
                out.push_str("<pre><code");
                language.iter().for_each(|language| attribute("class", &["language-", language].concat(), out));
                out.push('>');
                escape(code, 0..code.len(), out, trail);
                out.push_str("</code></pre>");
            }
            BlockKind::Math(tex) => {
                out.push_str(r#"<p><span class="math display">\["#);
                escape(tex, 0..tex.len(), out, trail);
                out.push_str(r"\]</span></p>");
            }
            BlockKind::Table(table) => write_table(table, out, trail),
            BlockKind::Rule => out.push_str("<hr/>"),
        }
    }

    pub fn finish(&mut self, out: &mut String) {
        self.leave(0, false, out);
    }

    /// Leaves the last block's containers and enters this one's. Returns whether it opens an item or a note.
    fn start(&mut self, block: &Block, out: &mut String) -> bool {
        let is_open = |container: &&Arc<Container>| {
            self.open.get(container.depth - 1).is_some_and(|open| Arc::ptr_eq(open, container))
        };
        let entered: Vec<_> = block.containers().take_while(|container| !is_open(container)).collect();
        let shared = block.container.as_ref().map_or(0, |innermost| innermost.depth) - entered.len();
        // If the list goes on, the number that its next item has by itself.
        let mut counted = match (self.open.get(shared).map(|left| left.kind), entered.last().map(|next| next.kind)) {
            (Some(ContainerKind::Item { list: before, number: last }), Some(ContainerKind::Item { list, number })) => {
                let next = last.map(|last| last + 1);
                let is_same = before == list && last.is_some() == number.is_some();
                (is_same || (number.is_some() && number == next)).then_some(next)
            }
            _ => None,
        };
        self.leave(shared, counted.is_some(), out);
        out.extend(std::mem::replace(&mut self.started, true).then_some('\n'));
        for &container in entered.iter().rev() {
            enter(container.kind, counted.take(), out);
            self.open.push(Arc::clone(container));
        }
        entered.first().is_some_and(|innermost| innermost.kind != ContainerKind::Quote)
    }

    fn leave(&mut self, depth: usize, keeps_list: bool, out: &mut String) {
        for (place, container) in self.open.drain(depth..).enumerate().rev() {
            out.push_str(match container.kind {
                ContainerKind::Quote => "</blockquote>",
                ContainerKind::Item { .. } if place == 0 && keeps_list => "</li>",
                ContainerKind::Item { number: None, .. } => "</li></ul>",
                ContainerKind::Item { .. } => "</li></ol>",
                ContainerKind::Note { .. } => "</div>",
            });
        }
    }
}

fn enter(kind: ContainerKind, counted: Option<Option<u32>>, out: &mut String) {
    out.push_str(&match (kind, counted) {
        (ContainerKind::Quote, _) => "<blockquote>".to_owned(),
        (ContainerKind::Item { number: Some(number), .. }, Some(next)) if next != Some(number) => {
            format!(r#"<li value="{number}">"#)
        }
        (ContainerKind::Item { .. }, Some(_)) => "<li>".to_owned(),
        (ContainerKind::Item { number: None, .. }, None) => "<ul><li>".to_owned(),
        (ContainerKind::Item { number: Some(1), .. }, None) => "<ol><li>".to_owned(),
        (ContainerKind::Item { number: Some(number), .. }, None) => format!(r#"<ol start="{number}"><li>"#),
        (ContainerKind::Note { number, .. }, _) => {
            format!(r#"<div id="fn{number}" role="doc-footnote"><sup>{number}</sup> "#)
        }
    });
}

fn write_table(table: &Table, out: &mut String, trail: &mut Trail) {
    let (header_rows, empty) = (table.header_rows(), Inline::default());
    // By column: the first row that no cell before reaches.
    let mut free_from = vec![0; table.columns];
    out.push_str("<table>");
    for (row, cells) in table.header.iter().chain(&table.rows).enumerate() {
        let is_header = row < header_rows;
        out.push_str(match row {
            0 if is_header => "\n<thead>",
            0 => "\n<tbody>",
            _ if row == header_rows => "</thead>\n<tbody>",
            _ => "\n",
        });
        trail.cell(row, 0, out);
        out.push_str("<tr>");
        for column in 0..cells.len().max(table.columns.min(MAX_PADDED_COLUMNS)) {
            let cell = cells.get(column).unwrap_or(&empty);
            if cell.is_empty() && free_from.get(column).is_some_and(|&free| free > row) {
                continue;
            }
            if column > 0 {
                trail.cell(row, column, out);
                trail.mark(out);
            }
            let tag = if is_header { "th" } else { "td" };
            out.extend(["<", tag]);
            if let Some(span) = table.span_over(row, column).filter(|span| span.rows.start == row) {
                let end = if is_header { span.rows.end.min(header_rows) } else { span.rows.end };
                for (name, count) in [("rowspan", end - row), ("colspan", span.columns.len())] {
                    (count > 1).then(|| attribute(name, &count.to_string(), out));
                }
                free_from[span.columns.clone()].fill(end);
            }
            out.push('>');
            write_inline(cell, out, trail);
            out.extend(["</", tag, ">"]);
        }
        out.push_str("</tr>");
    }
    let has_body = table.rows.len() + usize::from(table.header.is_some()) > header_rows;
    out.push_str(if has_body { "</tbody>\n</table>" } else { "</thead>\n</table>" });
}

fn write_element(tag: &str, inline: &Inline, out: &mut String, trail: &mut Trail) {
    out.extend(["<", tag, ">"]);
    write_inline(inline, out, trail);
    out.extend(["</", tag, ">"]);
}

fn write_inline(inline: &Inline, out: &mut String, trail: &mut Trail) {
    let mut tokens = tokens::nest(inline);
    tokens::join(&mut tokens);
    for token in &tokens {
        match token {
            Token::Text(range) => {
                trail.run(inline, range, false, out);
                // A header's lines are one text.
                let mut start = range.start;
                for line in inline.text[range.clone()].split('\n') {
                    out.push_str(if start > range.start { "<br/>" } else { "" });
                    escape(&inline.text, start..start + line.len(), out, trail);
                    start += line.len() + 1;
                }
            }
            Token::Code(range) => {
                trail.mark(out);
                out.push_str("<code>");
                trail.run(inline, range, false, out);
                escape(&inline.text, range.clone(), out, trail);
                out.push_str("</code>");
            }
            Token::Atom(kind, range) => {
                // What stands for an atom is not its text, so no place inside it can be told.
                trail.run(inline, &(range.start..range.start), true, out);
                write_atom(kind, &inline.text[range.clone()], out);
            }
            Token::Open(Mark::Link(address)) | Token::Close(Mark::Link(address)) if !is_inert(address) => {}
            Token::Open(mark) => {
                trail.mark(out);
                out.extend(["<", tag_of(mark)]);
                if let Mark::Link(address) = mark {
                    attribute("href", address, out);
                }
                out.push('>');
            }
            Token::Close(mark) => out.extend(["</", tag_of(mark), ">"]),
        }
    }
}

fn tag_of(mark: &Mark<'_>) -> &'static str {
    match mark {
        Mark::Link(_) => "a",
        Mark::Superscript => "sup",
        Mark::Subscript => "sub",
        Mark::Strike => "del",
        Mark::Strong => "strong",
        Mark::Emphasis => "em",
    }
}

fn write_atom(kind: &RunKind, text: &str, out: &mut String) {
    let (before, after) = match kind {
        RunKind::Math => (r#"<span class="math inline">\("#, r"\)</span>"),
        RunKind::Image(address) if is_inert(address) => {
            out.push_str("<img");
            attribute("src", address, out);
            attribute("alt", text, out);
            return out.push_str("/>");
        }
        RunKind::Embed(address) if is_inert(address) => {
            out.push_str("<a");
            attribute("href", address, out);
            (">", "</a>")
        }
        RunKind::NoteReference => {
            out.extend([r##"<sup><a href="#fn"##, text, r#"" role="doc-noteref">"#]);
            ("", "</a></sup>")
        }
        RunKind::Break => return out.push_str("<br/>"),
        RunKind::Checkbox => return out.push_str(if text.contains('x') { "☑ " } else { "☐ " }),
        _ => ("", ""),
    };
    out.push_str(before);
    escape(text, 0..text.len(), out, &mut Trail::default());
    out.push_str(after);
}

fn is_inert(address: &str) -> bool {
    let start = address.split(['/', '?', '#']).next().unwrap_or("");
    let is_allowed = |(scheme, _): (&str, &str)| SCHEMES.iter().any(|known| known.eq_ignore_ascii_case(scheme));
    !address.is_empty() && start.split_once(':').is_none_or(is_allowed)
}

fn attribute(name: &str, value: &str, out: &mut String) {
    let mut escaped = String::new();
    escape(value, 0..value.len(), &mut escaped, &mut Trail::default());
    out.extend([" ", name, "=\"", &escaped.replace('"', "&quot;"), "\""]);
}

fn escape(text: &str, range: Range<usize>, out: &mut String, trail: &mut Trail) {
    let stand_in = |c: char| match c {
        '&' => Some("&amp;"),
        '<' => Some("&lt;"),
        '>' => Some("&gt;"),
        '\t' | '\n' | '\r' => None,
        // XML has no way to write these.
        ..' ' | '\u{fffe}' | '\u{ffff}' => Some("\u{fffd}"),
        _ => None,
    };
    let mut start = range.start;
    for piece in text[range].split_inclusive(|c| stand_in(c).is_some()) {
        trail.text(&(start..start + piece.len()), out);
        start += piece.len();
        match piece.char_indices().next_back().and_then(|(at, last)| Some((at, stand_in(last)?))) {
            Some((at, written)) => out.extend([&piece[..at], written]),
            None => out.push_str(piece),
        }
    }
}
