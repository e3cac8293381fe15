//! Reads a code block's exact text out of a highlighter's markup.

use crate::content::{Marks, View};
use crate::html::Tag;
use crate::text::is_invisible;

pub(super) fn read(view: &View<'_>, block: usize) -> String {
    let mut code = Code::default();
    // The ends of the open elements that are lines of their own.
    let mut line_ends: Vec<usize> = Vec::new();
    let is_table = view.items[block].is(Marks::CODE_TABLE);
    for index in view.descendants(block) {
        while line_ends.pop_if(|end| *end <= index).is_some() {
            code.want_new_line();
        }
        let item = &view.items[index];
        if item.is(Marks::BLOCK | Marks::SET_APART) && !item.tag.is_cell() {
            code.start_line();
            line_ends.push(view.end(index));
        } else if item.is(Marks::CODE_LINE) {
            code.want_new_line();
        }
        if item.is(Marks::TEXT) {
            let between_cells = matches!(view.items[view.parent(index)].tag, Tag::Table | Tag::Tbody | Tag::Tr);
            if !(is_table && between_cells && item.text.trim().is_empty()) {
                code.write(item.text);
            }
        } else if item.tag == Tag::Br {
            code.write("\n");
        } else if item.is(Marks::FORMULA) {
            code.write(view.formula(index).map_or("", |formula| &formula.tex));
        }
    }
    code.finish()
}

#[derive(Default)]
struct Code {
    text: String,
    wants_new_line: bool,
}

impl Code {
    fn want_new_line(&mut self) {
        self.wants_new_line |= !self.text.is_empty() && !self.text.ends_with('\n');
    }

    /// A block that holds only a line feed is a blank line, so that line feed cannot also end the line before.
    fn start_line(&mut self) {
        self.want_new_line();
        if self.wants_new_line {
            self.write("\n");
        }
    }

    fn write(&mut self, text: &str) {
        if !self.wants_new_line && text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
            return self.text.push_str(text);
        }
        for c in text.chars().filter(|&c| c != '\r' && !is_invisible(c)) {
            if std::mem::take(&mut self.wants_new_line) && c != '\n' {
                self.text.push('\n');
            }
            self.text.push(if c.is_whitespace() && !matches!(c, '\n' | '\t') { ' ' } else { c });
        }
    }

    fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_end().len());
        let indentation = self.text.len() - self.text.trim_start().len();
        let first_line = self.text[..indentation].rfind('\n').map_or(0, |line_feed| line_feed + 1);
        self.text.drain(..first_line);
        self.text
    }
}
