//! From elements to text (section 2 of the rules).

use super::code::code;
use super::is_invisible;
use super::shown::Shown;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Separator {
    #[default]
    Nothing,
    Space,
    LineFeed,
    BlankLine,
}

/// What a node is inside of.
#[derive(Clone, Copy, Default)]
struct Within {
    list: bool,
    one_line: bool,
}

impl Within {
    fn block_break(self) -> Separator {
        if self.list { self.line_feed() } else { self.at_most(Separator::BlankLine) }
    }

    fn line_feed(self) -> Separator {
        self.at_most(Separator::LineFeed)
    }

    fn at_most(self, separator: Separator) -> Separator {
        if self.one_line { Separator::Space } else { separator }
    }
}

pub fn write(start: &Shown<'_>, image_caption: Option<&str>) -> String {
    let mut writer = Writer { image_caption, ..Writer::default() };
    writer.walk(start, Within::default());
    writer.out
}

#[derive(Default)]
struct Writer<'a> {
    image_caption: Option<&'a str>,
    out: String,
    asked: Separator,
}

impl Writer<'_> {
    fn walk(&mut self, shown: &Shown<'_>, within: Within) {
        if let Some(text) = shown.node.text() {
            return self.text(text);
        }
        let around = if shown.is_block() { within.block_break() } else { Separator::Nothing };
        self.ask(around);
        match shown.node.name() {
            _ if shown.is_code_block() && within.one_line => self.text(&code(shown).replace('\n', " ")),
            _ if shown.is_code_block() => self.piece(&code(shown)),
            "br" if self.asked >= Separator::LineFeed && !within.one_line => self.ask(within.block_break()),
            "br" => self.ask(within.line_feed()),
            "img" => self.caption(shown.node.value("alt")),
            "ul" | "ol" | "menu" | "dir" => self.children(shown, Within { list: true, ..within }),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" if shown.is_short() => {
                self.children(shown, Within { one_line: true, ..within });
            }
            "table" if !within.one_line && is_grid(shown) => self.grid(shown, within),
            _ => self.children(shown, within),
        }
        self.ask(around);
    }

    fn children(&mut self, shown: &Shown<'_>, within: Within) {
        shown.children.iter().for_each(|child| self.walk(child, within));
    }

    fn grid(&mut self, table: &Shown<'_>, within: Within) {
        table.children_named(&["caption"]).into_iter().for_each(|caption| self.walk(caption, within));
        let cell_text = |cell: &&Shown<'_>| {
            let mut writer = Writer { image_caption: self.image_caption, ..Writer::default() };
            writer.children(cell, Within { one_line: true, ..within });
            writer.out
        };
        let line = |cells: &Vec<&Shown<'_>>| cells.iter().map(cell_text).collect::<Vec<_>>().join("\t");
        let lines: Vec<_> = rows(table).iter().map(line).collect();
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end_matches('\t')).filter(|it| !it.is_empty()).collect();
        self.piece(&lines.join("\n"));
    }

    fn caption(&mut self, alt: &str) {
        let alt = without_invisible(alt).split_whitespace().collect::<Vec<_>>().join(" ");
        let Some(template) = self.image_caption.filter(|_| !alt.is_empty()) else { return };
        let caption = template.replacen("{}", &alt, 1);
        let around = if caption.starts_with(is_cjk) { Separator::Nothing } else { Separator::Space };
        self.ask(around);
        self.text(&caption);
        self.ask(around);
    }

    fn text(&mut self, text: &str) {
        let chars: Vec<char> = without_invisible(text).chars().collect();
        let runs: Vec<&[char]> = chars.chunk_by(|a, b| a.is_whitespace() == b.is_whitespace()).collect();
        for (index, run) in runs.iter().enumerate() {
            let before = index.checked_sub(1).and_then(|before| runs[before].last());
            let after = runs.get(index + 1).and_then(|after| after.first());
            if !run[0].is_whitespace() {
                self.piece(&run.iter().collect::<String>());
            } else if !(run.contains(&'\n') && [before, after].iter().all(|side| side.is_some_and(|&c| is_cjk(c)))) {
                self.ask(Separator::Space);
            }
        }
    }

    fn ask(&mut self, separator: Separator) {
        self.asked = self.asked.max(separator);
    }

    fn piece(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let asked = std::mem::take(&mut self.asked);
        if !self.out.is_empty() {
            self.out.push_str(["", " ", "\n", "\n\n"][asked as usize]);
        }
        self.out.push_str(text);
    }
}

/// The cells of each row.
fn rows<'a, 'b>(table: &'a Shown<'b>) -> Vec<Vec<&'a Shown<'b>>> {
    let groups = table.children_named(&["thead", "tbody", "tfoot"]).into_iter();
    groups.flat_map(|group| group.children_named(&["tr"])).map(|row| row.children_named(&["td", "th"])).collect()
}

fn is_grid(table: &Shown<'_>) -> bool {
    !table.contains(|inner| inner.node.is("table") || inner.is_code_block())
        && rows(table).concat().iter().all(|cell| cell.is_short())
}

fn without_invisible(text: &str) -> String {
    text.replace(is_invisible, "")
}

fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}
