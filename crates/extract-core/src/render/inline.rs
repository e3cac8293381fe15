//! Markdown inside a paragraph, heading or cell.

use std::collections::HashSet;

use super::emphasis;
use super::escape::{Escaper, write_address};
use super::tokens::{self, Mark, Token};
use super::trail::Trail;
use crate::document::{Inline, Run, RunKind, Style};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place<'a> {
    /// `prefix` starts each line after the first.
    Paragraph {
        prefix: &'a str,
    },
    Heading,
    Cell,
}

pub(super) fn write_inline(inline: &Inline, place: Place<'_>, out: &mut String, trail: &mut Trail) {
    let (plain, linked, mut nested);
    let tokens = match inline.runs.as_slice() {
        // Most blocks and cells have no marks to settle.
        [Run { kind: RunKind::Text, style: Style::PLAIN, link: None, .. }] => {
            plain = [Token::Text(0..inline.text.len())];
            &plain[..]
        }
        [Run { kind: RunKind::Text, style: Style::PLAIN, link: Some(link), end: 1.. }] => {
            linked = [Token::Open(Mark::Link(link)), Token::Text(0..inline.text.len()), Token::Close(Mark::Link(link))];
            &linked[..]
        }
        _ => {
            nested = tokens::nest(inline);
            emphasis::settle(&mut nested, &inline.text);
            tokens::join(&mut nested);
            &nested
        }
    };

    let start = out.len();
    let mut writer = Writer {
        text: &inline.text,
        place,
        escaper: Escaper::new(inline, place == Place::Cell),
        line_start: start,
        out,
    };
    let mut rest = tokens;
    while let [token, after @ ..] = rest {
        rest = match rest {
            [Token::Open(Mark::Link(address)), Token::Text(range), Token::Close(Mark::Link(_)), after @ ..]
                if is_autolink(address, &inline.text[range.clone()]) =>
            {
                trail.run(inline, range, false, writer.out);
                writer.out.extend(["<", address, ">"]);
                after
            }
            _ => {
                match token {
                    Token::Text(range) | Token::Code(range) => trail.run(inline, range, false, writer.out),
                    Token::Atom(_, range) => trail.run(inline, range, true, writer.out),
                    Token::Open(_) => trail.mark(writer.out),
                    Token::Close(_) => {}
                }
                writer.token(token);
                after
            }
        };
    }
    // Hashes after a space would be taken for the heading's closing sequence.
    let before_hashes = out[start..].trim_end_matches('#');
    if place == Place::Heading
        && start + before_hashes.len() < out.len()
        && (before_hashes.is_empty() || before_hashes.ends_with(' '))
    {
        out.insert(start + before_hashes.len(), '\\');
    }
}

/// A link that shows its own address needs it only once.
fn is_autolink(address: &str, text: &str) -> bool {
    address == text
        && (address.starts_with("https://") || address.starts_with("http://"))
        && address.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>|\\`$".contains(&byte))
}

struct Writer<'a> {
    text: &'a str,
    place: Place<'a>,
    escaper: Escaper<'a>,
    line_start: usize,
    out: &'a mut String,
}

impl Writer<'_> {
    fn at_line_start(&self) -> bool {
        self.out.len() == self.line_start && matches!(self.place, Place::Paragraph { .. })
    }

    fn token(&mut self, token: &Token<'_>) {
        match token {
            Token::Text(range) => {
                let (text, starts_line) = (&self.text[range.clone()], self.at_line_start());
                self.escaper.starts_with_bracket |= starts_line && text.starts_with('[');
                self.escaper.write(text, starts_line, self.out);
            }
            Token::Code(range) => self.code(&self.text[range.clone()]),
            Token::Atom(kind, range) => self.atom(kind, &self.text[range.clone()]),
            Token::Open(Mark::Link(_)) => {
                self.open_bracket();
                self.escaper.in_link = true;
            }
            Token::Close(Mark::Link(address)) => {
                self.destination(address);
                self.escaper.in_link = false;
            }
            Token::Open(Mark::Superscript) => self.out.push_str("<sup>"),
            Token::Close(Mark::Superscript) => self.out.push_str("</sup>"),
            Token::Open(Mark::Subscript) => self.out.push_str("<sub>"),
            Token::Close(Mark::Subscript) => self.out.push_str("</sub>"),
            Token::Open(mark) | Token::Close(mark) => self.out.extend(mark.delimiter()),
        }
    }

    fn atom(&mut self, kind: &RunKind, text: &str) {
        match kind {
            RunKind::Math => {
                self.out.push('$');
                self.verbatim(text);
                self.out.push('$');
            }
            RunKind::Image(address) => {
                self.out.push_str("![");
                let in_link = std::mem::replace(&mut self.escaper.in_link, true);
                self.escaper.write(text, false, self.out);
                self.escaper.in_link = in_link;
                self.destination(address);
            }
            RunKind::Embed(address) => {
                self.open_bracket();
                let in_link = std::mem::replace(&mut self.escaper.in_link, true);
                self.escaper.write(text, false, self.out);
                self.escaper.in_link = in_link;
                self.out.push_str("](");
                write_address(address, self.out);
                self.out.push_str(" \"embedded\")");
            }
            RunKind::NoteReference => {
                self.open_bracket();
                self.out.extend(["^", text, "]"]);
                self.escaper.reference_end = Some(self.out.len());
            }
            RunKind::Break => match self.place {
                Place::Paragraph { prefix } => {
                    // GFM would take the backslash for the end of a bare address.
                    let last_word = self.out[self.line_start..].rsplit(' ').next().unwrap_or("");
                    let is_bare = (last_word.contains("://") || last_word.starts_with("www."))
                        && !last_word.ends_with([')', '>', '`']);
                    self.out.extend([if is_bare { " \\\n" } else { "\\\n" }, prefix]);
                    self.line_start = self.out.len();
                }
                Place::Cell => self.out.push_str("<br>"),
                Place::Heading => self.out.push(' '),
            },
            RunKind::Checkbox | RunKind::Text => {
                self.escaper.starts_with_bracket = true;
                self.out.push_str(text);
            }
        }
    }

    fn open_bracket(&mut self) {
        self.escaper.starts_with_bracket |= self.at_line_start();
        if self.out.len() > self.line_start && self.out.ends_with('!') {
            // Or the link would be an image.
            self.out.insert(self.out.len() - 1, '\\');
        }
        self.out.push('[');
    }

    fn destination(&mut self, address: &str) {
        self.out.push_str("](");
        write_address(address, self.out);
        self.out.push(')');
    }

    fn code(&mut self, code: &str) {
        if !code.bytes().any(|byte| matches!(byte, b'`' | b'|')) && !code.starts_with(' ') {
            return self.out.extend(["`", code, "`"]);
        }
        let runs: HashSet<usize> = code.split(|c| c != '`').map(str::len).filter(|&length| length > 0).collect();
        let fence = "`".repeat((1..).find(|length| !runs.contains(length)).unwrap_or(1));
        // A parser strips one space from each end, if there is one at both.
        let has_spaces = code.starts_with(' ') && code.ends_with(' ') && code.len() > 1;
        let padding = if has_spaces || code.starts_with('`') || code.ends_with('`') { " " } else { "" };
        self.out.extend([&fence, padding]);
        self.verbatim(code);
        self.out.extend([padding, &fence]);
    }

    /// A table is split at its pipes before anything in its cells is read.
    fn verbatim(&mut self, text: &str) {
        if self.place == Place::Cell { self.out.push_str(&text.replace('|', "\\|")) } else { self.out.push_str(text) }
    }
}
