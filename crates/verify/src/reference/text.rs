//! From elements to text (section 4 of the rules).

use super::fields::{is_inline_code, runs_into_previous};
use super::formula::Formula;
use super::notes::Notes;
use super::terms::{HEADINGS, without_invisible};
use super::tex::{self, Part};
use super::view::{Shown, View};
use super::{code, table};

const SPACED: &[&str] = &["block", "d-block", "ltx_bibblock"];
const SIDE_NOTES: &[&str] = &["sidenote", "marginnote", "tooltiptext", "ltx_note_content"];
const EMOJI: &[&str] = &["emoji", "wp-smiley", "twemoji", "emojione", "smilie", "smilies"];

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Separator {
    #[default]
    Nothing,
    Space,
    LineFeed,
    BlankLine,
}

pub fn write(view: &View<'_>, has_typesetter: bool) -> String {
    let notes = Notes::find(view.root());
    let mut writer = Writer::new(&notes, has_typesetter, false);
    writer.walk(view.root());
    writer.out
}

struct Writer<'a> {
    notes: &'a Notes,
    has_typesetter: bool,
    out: String,
    asked: Separator,
    is_single_line: bool,
    /// The open `li` elements, innermost last.
    items: Vec<Item>,
    /// The number and block break of a note, and the `^` of a `sup`, that wait for a first piece of text.
    note: Option<(usize, Separator)>,
    is_raised: bool,
    follows_formula: bool,
    follows_reference: bool,
}

#[derive(Default)]
struct Item {
    has_text: bool,
    checkbox: Option<&'static str>,
}

impl<'a> Writer<'a> {
    fn new(notes: &'a Notes, has_typesetter: bool, is_single_line: bool) -> Self {
        let (out, asked, items) = Default::default();
        Self {
            notes,
            has_typesetter,
            out,
            asked,
            is_single_line,
            items,
            note: None,
            is_raised: false,
            follows_formula: false,
            follows_reference: false,
        }
    }

    fn walk(&mut self, shown: Shown<'_>) {
        if self.notes.leaves_out(shown) {
            return;
        }
        if let Some(text) = shown.node().text() {
            return self.text_node(shown, self.notes.without_number(shown, text));
        }
        let is_in_flex = shown.parent().is_some_and(|it| {
            it.node().has_class(&["flex", "inline-flex", "grid", "d-flex"])
                || ["flex", "inline-flex", "grid"].contains(&it.node().style("display").as_str())
        });
        let is_spaced = shown.node().has_class(SPACED)
            || ["block", "flex", "grid"].contains(&shown.node().style("display").as_str());
        let around = if shown.is_block() || shown.is_outermost_match() {
            block_break(shown)
        } else if shown.is("button") || is_in_flex || is_spaced || introduces(shown) {
            Separator::Space
        } else {
            Separator::Nothing
        };
        self.ask(around);
        let is_other_link =
            |other: Shown<'_>| other.is("a") && other.node().attribute("href") != shown.node().attribute("href");
        if (shown.is("a") && shown.previous_sibling().is_some_and(is_other_link)) || runs_into_previous(shown) {
            self.ask(Separator::Space);
        }
        let note = self.notes.notes.get(&shown.index).map(|&number| (number, block_break(shown)));
        self.note = self.note.or(note);
        self.element(shown);
        if note.is_some() {
            self.note = None;
        }
        self.ask(around);
    }

    fn text_node(&mut self, shown: Shown<'_>, text: &str) {
        let reach = if shown.parent().is_some_and(|parent| parent.is("span")) { 2 } else { 1 };
        let keeps_lines = shown.ancestors().take(reach).any(|outer| {
            outer.node().style("white-space").starts_with("pre")
                || outer.node().has_class(&["whitespace-pre-wrap", "whitespace-pre-line"])
        });
        let is_literal = shown.ancestors().any(|outer| is_inline_code(outer) || outer.is_any(&["sup", "sub"]));
        for part in if is_literal { vec![Part::Text(text)] } else { tex::split(text, self.has_typesetter) } {
            match part {
                Part::Text(text) if keeps_lines => {
                    for (number, line) in text.split('\n').enumerate() {
                        if number > 0 {
                            self.line_break(shown);
                        }
                        self.text(line);
                    }
                }
                Part::Text(text) => self.text(text),
                Part::Formula(formula) => {
                    let around = if formula.is_display { block_break(shown) } else { Separator::Nothing };
                    self.ask(around);
                    self.formula(&formula);
                    self.ask(around);
                }
            }
        }
    }

    fn line_break(&mut self, shown: Shown<'_>) {
        self.ask(if self.asked >= Separator::LineFeed { block_break(shown) } else { Separator::LineFeed });
    }

    fn formula(&mut self, formula: &Formula) {
        if self.follows_formula && !self.is_raised {
            self.ask(Separator::Space);
        }
        if formula.is_display {
            self.whole(&formula.tex)
        } else {
            self.piece(&formula.tex)
        }
        self.follows_formula = true;
    }

    fn element(&mut self, shown: Shown<'_>) {
        let node = shown.node();
        if let Some(formula) = shown.formula() {
            return self.formula(formula);
        }
        if shown.is_code_block() {
            let code = code::code(shown);
            return if self.is_single_line { self.text(&code.replace('\n', " ")) } else { self.whole(&code) };
        }
        if let Some(number) = self.notes.references.get(&shown.index) {
            self.piece(&format!("[{number}]"));
            self.follows_reference = true;
            return;
        }
        if shown.is("a") && self.follows_reference {
            self.ask(Separator::Space);
        }
        match node.name() {
            "br" => self.line_break(shown),
            "q" if lacks_quotation_marks(shown) => {
                self.piece("\"");
                self.children(shown);
                self.piece("\"");
            }
            "img" if node.has_class(EMOJI) => self.text(node.value("alt")),
            "input" if node.has_keyword("type", "checkbox") => {
                if let Some(item) = self.items.last_mut() {
                    item.checkbox.get_or_insert(if node.has("checked") { "[x] " } else { "[ ] " });
                }
            }
            "span" if shown.size() > 0 && (node.has_class(SIDE_NOTES) || node.has_role(&["tooltip"])) => {
                self.ask(Separator::Space);
                self.piece("(");
                self.children(shown);
                self.piece(")");
            }
            "rt" if shown.size() > 0 => {
                self.piece("(");
                self.children(shown);
                self.piece(")");
            }
            "sup" if self.is_raised(shown) => {
                self.is_raised = true;
                self.children(shown);
                self.is_raised = false;
            }
            "li" => {
                self.items.push(Item::default());
                self.children(shown);
                self.items.pop();
            }
            "table" if !self.is_single_line => self.table(shown),
            _ if shown.is_any(HEADINGS) && shown.size() <= 300 => {
                let outside = std::mem::replace(&mut self.is_single_line, true);
                self.children(shown);
                self.is_single_line = outside;
            }
            _ => self.children(shown),
        }
    }

    fn children(&mut self, shown: Shown<'_>) {
        shown.children().for_each(|child| self.walk(child));
    }

    fn is_raised(&self, sup: Shown<'_>) -> bool {
        let label = sup.node().label();
        let is_obstacle = |it: Shown<'_>| {
            it.is_block() || it.is_outermost_match() || it.is("br") || self.notes.references.contains_key(&it.index)
        };
        label.starts_with(|c: char| c.is_alphanumeric() || "+-−".contains(c))
            && !["st", "nd", "rd", "th", "er", "re", "e", "ème", "tm"].contains(&label.to_lowercase().as_str())
            && !sup.descendants().any(is_obstacle)
            && !sup.ancestors().any(|outer| outer.is_any(&["sup", "sub"]))
    }

    fn table(&mut self, table: Shown<'_>) {
        let Some(grid) = table::grid(table) else { return self.children(table) };
        table.children().filter(|child| child.is("caption")).for_each(|caption| self.walk(caption));
        let cell_text = |cell: &Option<Shown<'_>>| {
            let mut writer = Writer::new(self.notes, self.has_typesetter, true);
            cell.iter().for_each(|&cell| writer.children(cell));
            writer.out
        };
        let lines: Vec<_> = grid.iter().map(|row| row.iter().map(cell_text).collect::<Vec<_>>().join("\t")).collect();
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end_matches('\t')).filter(|it| !it.is_empty()).collect();
        self.whole(&lines.join("\n"));
    }

    fn text(&mut self, text: &str) {
        let is_cjk = |c: char| matches!(c, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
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
        let separator = if self.is_single_line && separator > Separator::Space { Separator::Space } else { separator };
        if separator > self.asked {
            self.asked = separator;
        }
    }

    /// Writes a code block, a data table or a display formula.
    fn whole(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.items.iter_mut().for_each(|item| item.has_text = true);
        if let Some((number, block_break)) = self.note.take() {
            self.piece(&format!("[{number}]"));
            self.ask(block_break);
        }
        self.piece(text);
    }

    fn piece(&mut self, text: &str) {
        let asked = std::mem::take(&mut self.asked);
        if !self.out.is_empty() {
            self.out.push_str(["", " ", "\n", "\n\n"][asked as usize]);
        }
        if let Some((number, _)) = self.note.take() {
            self.out.push_str(&format!("[{number}] "));
        }
        if let Some(Item { has_text: false, checkbox: Some(checkbox) }) = self.items.last()
            && !self.is_single_line
        {
            self.out.push_str(checkbox);
        }
        self.items.iter_mut().for_each(|item| item.has_text = true);
        if std::mem::take(&mut self.is_raised) {
            self.out.push('^');
        }
        self.out.push_str(text);
        (self.follows_formula, self.follows_reference) = (false, false);
    }
}

fn introduces(shown: Shown<'_>) -> bool {
    let last_text = || shown.node().children().filter_map(|child| child.text()).last();
    shown.is("cite") && last_text().is_some_and(|text| text.ends_with(':'))
}

fn lacks_quotation_marks(q: Shown<'_>) -> bool {
    let is_mark = |c| "\"'“”‘„«»「『".contains(c);
    let siblings = q.node().parent().into_iter().flat_map(|parent| parent.children());
    let before = siblings.take_while(|node| node.index != q.node().index).last().and_then(|node| node.text());
    q.size() > 0
        && !q.node().label().starts_with(is_mark)
        && !before.is_some_and(|text| text.ends_with(is_mark))
        && !q.descendants().any(Shown::is_block)
}

fn block_break(shown: Shown<'_>) -> Separator {
    let is_in_list = shown.ancestors().any(|ancestor| ancestor.is_any(&["ul", "ol", "menu", "dir"]));
    if is_in_list { Separator::LineFeed } else { Separator::BlankLine }
}
