//! Reads a code block's exact text out of a highlighter's markup.

use crate::base::text::{is_invisible, mentions};
use crate::parse::Tag;
use crate::view::{Convention, ItemId, Marks, View};

/// Also says whether its lines were given the signs of a diff.
pub(super) fn read(view: &View<'_>, block: ItemId) -> (String, bool) {
    let mut code = Code::default();
    // The innermost line of a diff: its end and its sign.
    let mut changed = (ItemId::FIRST, ' ');
    // The ends of the open elements that are lines of their own.
    let mut line_ends: Vec<ItemId> = Vec::new();
    let is_table = view.items[block].is(Marks::CODE_TABLE);
    let follows_markup = || view.follows(Convention::CODE_MARKUP);
    for index in view.descendants(framed_code(view, block).filter(|_| follows_markup()).unwrap_or(block)) {
        while line_ends.pop_if(|end| *end <= index).is_some() {
            code.want_new_line();
        }
        let item = &view.items[index];
        if item.is(Marks::BLOCK | Marks::SET_APART) && !item.tag.is_cell() {
            code.start_line();
            line_ends.push(view.end(index));
        } else if item.is(Marks::CODE_LINE)
            || ((is_next_part(view, index) || is_data_line(view, index)) && follows_markup())
        {
            code.want_new_line();
        }
        if item.is(Marks::ADDED | Marks::REMOVED)
            && item.is(Marks::CODE_LINE | Marks::BLOCK)
            && view.follows(Convention::DIFF_SIGNS)
        {
            changed = (item.end, if item.is(Marks::ADDED) { '+' } else { '-' });
        }
        if let Some(sign) =
            sign_of_edit(view, index).filter(|_| code.is_at_line_start() && view.follows(Convention::DIFF_SIGNS))
        {
            changed = (item.end, sign);
        }
        if item.is(Marks::TEXT) {
            let between_cells = matches!(view.items[view.parent(index)].tag, Tag::Table | Tag::Tbody | Tag::Tr);
            if !(is_table && between_cells && item.text.trim().is_empty()) {
                // Outside `pre`, the line feed after a `br` only wraps the source.
                let follows_break = view.items[block].tag == Tag::Code
                    && view.items[index - 1].tag == Tag::Br
                    && view.parent(index - 1) == view.parent(index);
                code.write(item.text.strip_prefix('\n').filter(|_| follows_break).unwrap_or(item.text));
                if index < changed.0 && view.size(index) > 0 {
                    code.signs.push((code.text.trim_end().len(), changed.1));
                }
            }
        } else if item.tag == Tag::Br {
            code.write("\n");
        } else if item.is(Marks::FORMULA) {
            code.write(view.formula(index).map_or("", |formula| &formula.tex));
        }
    }
    code.finish()
}

/// For `ins` and `del` that reach to the end of a line.
#[inline]
fn sign_of_edit(view: &View<'_>, index: ItemId) -> Option<char> {
    let (item, end) = (&view.items[index], view.end(index));
    let sign = match item.tag {
        Tag::Del => '-',
        Tag::Other if view.node(index).name() == "ins" => '+',
        _ => return None,
    };
    let is_last = end == view.end(item.parent) && matches!(view.items[item.parent].tag, Tag::Pre | Tag::Code);
    let ends_line =
        view.items[end - 1].text.ends_with('\n') || view.items.get(end).is_some_and(|next| next.text.starts_with('\n'));
    (is_last || ends_line).then_some(sign)
}

/// Chat interfaces put a title bar inside the `pre`, and the code in a `div` after it.
fn framed_code(view: &View<'_>, block: ItemId) -> Option<ItemId> {
    let mut all = view.descendants(block).filter(|&index| view.items[index].tag == Tag::Code);
    let code = all.next().filter(|&code| view.items[view.parent(code)].tag == Tag::Div)?;
    (mentions(view.items[code].text, "language-") && all.next().is_none()).then_some(code)
}

fn is_data_line(view: &View<'_>, index: ItemId) -> bool {
    view.items[index].tag == Tag::Span
        && view.items[view.parent(index)].tag == Tag::Code
        && view.node(index).has_attribute("data-line")
}

/// WeChat writes each line as a `code` of its own, and Medium each paragraph as a `span` with an id.
fn is_next_part(view: &View<'_>, index: ItemId) -> bool {
    let is_part = |index: ItemId| {
        let item = &view.items[index];
        item.tag == Tag::Code || (item.tag == Tag::Span && item.is(Marks::HAS_ID))
    };
    is_part(index)
        && view.items[view.parent(index)].tag == Tag::Pre
        && view.previous_sibling(index).is_some_and(is_part)
}

#[derive(Default)]
struct Code {
    text: String,
    wants_new_line: bool,
    /// An offset in each line that is added or removed, with its sign.
    signs: Vec<(usize, char)>,
}

impl Code {
    fn is_at_line_start(&self) -> bool {
        self.wants_new_line || self.text.is_empty() || self.text.ends_with('\n')
    }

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

    /// Starts each line with its sign or a space, unless the page has written the signs.
    fn add_signs(&mut self) -> bool {
        let (mut signs, mut end) = (self.signs.iter().peekable(), 0);
        let (mut signed, mut lacks_sign) = (String::new(), false);
        for line in self.text.split_inclusive('\n') {
            end += line.len();
            let sign =
                std::iter::from_fn(|| signs.next_if(|&&(at, _)| at <= end)).last().map_or(' ', |&(_, sign)| sign);
            lacks_sign |= sign != ' ' && !line.starts_with(sign);
            signed.extend((line != "\n").then_some(sign));
            signed.push_str(line);
        }
        if lacks_sign {
            self.text = signed;
        }
        lacks_sign
    }

    fn finish(mut self) -> (String, bool) {
        let is_diff = !self.signs.is_empty() && self.add_signs();
        self.text.truncate(self.text.trim_end().len());
        let indentation = self.text.len() - self.text.trim_start().len();
        let first_line = self.text[..indentation].rfind('\n').map_or(0, |line_feed| line_feed + 1);
        self.text.drain(..first_line);
        (self.text, is_diff)
    }
}
