//! Code blocks.

use super::is_invisible;
use super::shown::Shown;

pub fn code(block: &Shown<'_>) -> String {
    let mut writer = Writer::default();
    block.children.iter().for_each(|child| writer.walk(child));
    writer.out.trim_end().split_inclusive('\n').skip_while(|line| line.trim().is_empty()).collect()
}

#[derive(Default)]
struct Writer {
    out: String,
    /// A block has ended in the middle of a line.
    must_end_line: bool,
}

impl Writer {
    fn walk(&mut self, shown: &Shown<'_>) {
        let has_own_lines = shown.is_block() && !shown.node.is_any(&["td", "th"]);
        if has_own_lines && self.is_mid_line() {
            self.write("\n");
        }
        self.write(if shown.node.is("br") { "\n" } else { shown.node.text().unwrap_or_default() });
        shown.children.iter().for_each(|child| self.walk(child));
        self.must_end_line |= has_own_lines && self.is_mid_line();
    }

    fn is_mid_line(&self) -> bool {
        !self.out.is_empty() && !self.out.ends_with('\n')
    }

    fn write(&mut self, text: &str) {
        for c in text.chars().filter(|&c| !is_invisible(c) && c != '\r') {
            if std::mem::take(&mut self.must_end_line) && c != '\n' {
                self.out.push('\n');
            }
            self.out.push(if c.is_whitespace() && c != '\t' && c != '\n' { ' ' } else { c });
        }
    }
}
