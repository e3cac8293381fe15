//! Code blocks.

use super::dom::Node;
use super::terms::is_invisible;
use super::view::{BLOCKS, Shown};

const MADE_OF_TABLES: &[&str] = &["js-file-line-container", "syntaxhighlighter"];

pub fn is_code_block(node: Node<'_>) -> bool {
    node.is_any(&["pre", "listing", "xmp", "plaintext"])
        || (node.is("code") && node.style("white-space").starts_with("pre") && node.style("display") == "block")
        || (node.is("div") && node.style("white-space") == "pre" && node.style("font-family").contains("mono"))
        || node.has_class(MADE_OF_TABLES)
        || node.has_class(&["cm-content", "CodeMirror-code", "ql-code-block-container"])
        || node.has_class(&["blockcode", "crayon-pre", "urvanov-syntax-highlighter-pre"])
        || (node.is("code") && has_lines(node) && stands_alone(node))
}

fn has_lines(code: Node<'_>) -> bool {
    code.children().any(|child| child.is("br") || child.text().is_some_and(|text| text.trim_ascii().contains('\n')))
}

fn stands_alone(code: Node<'_>) -> bool {
    let holders = ["p", "div", "blockquote", "section", "article", "main", "body"];
    let Some(parent) = code.parent().filter(|parent| parent.is_any(&holders)) else { return false };
    let is_blank = |node: &Node<'_>| node.text().is_some_and(|text| text.trim_ascii().is_empty());
    let siblings: Vec<_> = parent.children().filter(|node| !is_blank(node)).collect();
    let is_beside = |pair: &&[Node<'_>]| pair.iter().any(|node| node.index == code.index);
    siblings.windows(2).filter(is_beside).flatten().all(|node| node.index == code.index || node.is_any(BLOCKS))
}

fn is_part(shown: Shown<'_>) -> bool {
    shown.parent().is_some_and(|it| it.is("pre")) && (shown.is("code") || (shown.is("span") && shown.node().has("id")))
}

pub fn code(block: Shown<'_>) -> String {
    let mut writer = Writer {
        is_made_of_tables: block.node().has_class(MADE_OF_TABLES),
        is_code: block.is("code"),
        ..Writer::default()
    };
    let inner: Vec<_> = block.descendants().filter(|inner| inner.is("code")).collect();
    let source = match inner[..] {
        [only] if only.node().class_mentions(&["language-"]) && only.parent().is_some_and(|it| it.is("div")) => only,
        _ => block,
    };
    source.children().for_each(|child| writer.walk(child));
    let lines = writer.out.trim_end().split_inclusive('\n');
    lines.skip_while(|line| line.trim().is_empty()).collect()
}

#[derive(Default)]
struct Writer {
    out: String,
    wants_new_line: bool,
    is_made_of_tables: bool,
    is_code: bool,
}

impl Writer {
    fn walk(&mut self, shown: Shown<'_>) {
        if let Some(text) = shown.node().text() {
            let is_between_rows = shown.parent().is_some_and(|parent| parent.is_any(&["table", "tbody", "tr"]));
            if !(self.is_made_of_tables && is_between_rows && text.trim().is_empty()) {
                let follows_break = self.is_code && shown.previous_sibling().is_some_and(|it| it.is("br"));
                self.write(if follows_break { text.strip_prefix('\n').unwrap_or(text) } else { text });
            }
            return;
        }
        let is_block = (shown.is_block() || shown.is_outermost_match()) && !shown.is_any(&["td", "th"]);
        if is_block && !self.out.is_empty() && !self.out.ends_with('\n') {
            self.write("\n");
        } else if shown.node().has_class(&["line", "code-line", "token-line"])
            || shown.node().style("display") == "block"
            || (shown.is("span") && shown.node().has("data-line") && shown.parent().is_some_and(|it| it.is("code")))
            || (is_part(shown) && shown.previous_sibling().is_some_and(is_part))
        {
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
