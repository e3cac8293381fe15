//! Code blocks.

use super::dom::Node;
use super::terms::is_invisible;
use super::view::Shown;

const MADE_OF_TABLES: &[&str] = &["js-file-line-container", "syntaxhighlighter"];

pub fn is_code_block(node: Node<'_>) -> bool {
    node.is_any(&["pre", "listing", "xmp", "plaintext"])
        || (node.is("code") && node.style("white-space").starts_with("pre") && node.style("display") == "block")
        || (node.is("div") && node.style("white-space") == "pre" && node.style("font-family").contains("mono"))
        || node.has_class(MADE_OF_TABLES)
        || node.has_class(&["cm-content", "CodeMirror-code"])
}

pub fn code(block: Shown<'_>) -> String {
    let mut writer = Writer { is_made_of_tables: block.node().has_class(MADE_OF_TABLES), ..Writer::default() };
    block.children().for_each(|child| writer.walk(child));
    let lines = writer.out.trim_end().split_inclusive('\n');
    lines.skip_while(|line| line.trim().is_empty()).collect()
}

#[derive(Default)]
struct Writer {
    out: String,
    wants_new_line: bool,
    is_made_of_tables: bool,
}

impl Writer {
    fn walk(&mut self, shown: Shown<'_>) {
        if let Some(text) = shown.node().text() {
            let is_between_rows = shown.parent().is_some_and(|parent| parent.is_any(&["table", "tbody", "tr"]));
            if !(self.is_made_of_tables && is_between_rows && text.trim().is_empty()) {
                self.write(text);
            }
            return;
        }
        let is_block = (shown.is_block() || shown.is_outermost_match()) && !shown.is_any(&["td", "th"]);
        if is_block && !self.out.is_empty() && !self.out.ends_with('\n') {
            self.write("\n");
        } else if shown.node().has_class(&["line", "code-line", "token-line"]) {
            self.wish();
        }
        match shown.formula() {
            Some(formula) => self.write(&formula.tex),
            None if shown.is("br") => self.write("\n"),
            None => shown.children().for_each(|child| self.walk(child)),
        }
        if is_block {
            self.wish();
        }
    }

    fn wish(&mut self) {
        self.wants_new_line |= !self.out.ends_with('\n');
    }

    fn write(&mut self, text: &str) {
        for c in text.chars().filter(|&c| !is_invisible(c) && c != '\r') {
            if std::mem::take(&mut self.wants_new_line) && c != '\n' && !self.out.is_empty() {
                self.out.push('\n');
            }
            self.out.push(if c.is_whitespace() && c != '\t' && c != '\n' { ' ' } else { c });
        }
    }
}
