//! Text nodes, with the formulas and the line breaks that some of them hold.

use super::Builder;
use crate::base::scan;
use crate::document::Style;
use crate::document::line::Gap;
use crate::parse::Tag;
use crate::view::{Convention, ItemId, Marks};

impl Builder<'_, '_> {
    #[inline]
    pub(super) fn text_node(&mut self, index: ItemId) {
        let view = self.view;
        let mut text = &view.items[index].text[self.footnotes.repeated_marker(index)..];
        let parent = &view.items[view.parent(index)];
        let keeps_lines = parent.is(Marks::KEEPS_LINES)
            || (matches!(parent.tag, Tag::Span | Tag::P) && view.items[parent.parent].is(Marks::KEEPS_LINES));
        if !keeps_lines {
            match (view.size(index), text.as_bytes()) {
                (0, _) if self.line.is_empty() => return,
                (0, [b' ' | b'\n', ..]) => return self.line.ask(Gap::Space),
                (0, _) => return self.text(index, text, false),
                // One search tells that most texts have neither a formula nor an address.
                _ if !scan::is_in_start(view.tree.onwards(text), text.len(), |chunk| chunk.among(*b"\\$/")) => {
                    return self.text(index, text, true);
                }
                _ => {}
            }
        }
        while self.scripts_open == 0
            && !self.look.style.intersects(Style::CODE)
            && let Some((range, formula)) = self.tex.first(text, view.tree)
            && view.follows(Convention::TEX_IN_TEXT)
            && self.may_split_text()
        {
            self.lines(index, &text[..range.start], keeps_lines);
            if formula.display {
                self.block_break();
            }
            self.formula(index, &formula);
            if formula.display {
                self.block_break();
            }
            text = &text[range.end..];
        }
        self.lines(index, text, keeps_lines);
    }

    #[inline]
    fn lines(&mut self, index: ItemId, mut text: &str, keeps_lines: bool) {
        while keeps_lines
            && let Some((line, rest)) = text.split_once('\n')
            && self.may_split_text()
        {
            self.text_with_addresses(index, line);
            self.line_break();
            text = rest;
        }
        self.text_with_addresses(index, text);
    }
}
