//! Gathers pieces of text into an [`Inline`], settling the white space between them.

use std::sync::Arc;

use super::inline::same_link;
use super::{Inline, Run, RunKind, Style};
use crate::base::text::{clean_length, is_cjk, skip_blank};

/// The separators that can stand between two pieces of text, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    LineFeed,
    BlankLine,
}

/// How the text now being read looks.
#[derive(Clone, Default)]
pub(super) struct Look {
    pub style: Style,
    pub link: Option<Arc<str>>,
}

#[derive(Default)]
pub(super) struct Line {
    inline: Inline,
    /// The strongest separator asked for since the last piece.
    pub gap: Gap,
    /// Whether a piece of inline code has ended since the last piece, so that the gap is not code.
    pub code_ended: bool,
    /// In a heading, a line break is a space.
    pub is_heading: bool,
    /// Whether the next piece follows the last directly, whatever is asked for.
    pub is_glued: bool,
    /// Whether the last piece, images aside, is a note reference.
    ends_with_reference: bool,
    has_text: bool,
}

impl Line {
    pub fn is_empty(&self) -> bool {
        self.inline.is_empty()
    }

    pub fn has_text(&self) -> bool {
        self.has_text
    }

    #[inline]
    pub fn ask(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Before a formula in this style. Two in a row would run together, as `\alphax` in text and `$$` in Markdown.
    pub fn part_formulas(&mut self, style: Style) {
        if self
            .last_piece()
            .is_some_and(|last| last.kind == RunKind::Math && !(style - last.style).intersects(Style::SUPERSCRIPT))
        {
            self.ask(Gap::Space);
        }
    }

    /// Before a link. Parsers take `[^1][text](address)` for a link with the label `text`, and lose the note.
    pub fn part_from_reference(&mut self) {
        if self.ends_with_reference {
            self.ask(Gap::Space);
        }
    }

    pub fn ends_with_control(&self) -> bool {
        self.inline.runs.last().is_some_and(|last| last.style.intersects(Style::CONTROL))
    }

    /// Images are no pieces of text, so that they change nothing between Markdown and plain text.
    fn last_piece(&self) -> Option<&Run> {
        self.inline.runs.iter().rfind(|run| !run.kind.is_media())
    }

    /// The style for a new superscript, which must not merge with one just before it.
    pub fn next_superscript(&self) -> Style {
        let [first, second] = Style::SUPERSCRIPTS;
        if self.inline.runs.last().is_some_and(|last| last.style.intersects(first)) { second } else { first }
    }

    /// Hands over what was gathered, keeping the buffers for the next block.
    pub fn take(&mut self) -> Inline {
        /// A longer text is not worth having twice in memory.
        const MAX_COPIED_BYTES: usize = 1 << 20;
        (self.ends_with_reference, self.has_text) = (false, false);
        if self.inline.text.len() > MAX_COPIED_BYTES {
            self.inline.text.shrink_to_fit();
            self.inline.runs.shrink_to_fit();
            return std::mem::take(&mut self.inline);
        }
        let inline = Inline { text: self.inline.text.clone(), runs: self.inline.runs.drain(..).collect() };
        self.inline.text.clear();
        inline
    }

    #[inline]
    pub fn piece(&mut self, text: &str, kind: RunKind, look: &Look) {
        if !kind.is_media() {
            (self.ends_with_reference, self.has_text) = (kind == RunKind::NoteReference, true);
        }
        let gap = std::mem::take(&mut self.gap);
        let code_ended = std::mem::take(&mut self.code_ended);
        if !std::mem::take(&mut self.is_glued)
            && gap > Gap::None
            && let Some(last) = self.inline.runs.last()
        {
            self.has_text = true;
            // Marks hug their words: the separator takes only what both of its neighbours have.
            let shared = last.style & look.style;
            let link = look.link.as_ref().filter(|_| same_link(last.link.as_ref(), look.link.as_ref()));
            if gap == Gap::Space || self.is_heading {
                self.inline.push(" ", RunKind::Text, if code_ended { shared - Style::CODE } else { shared }, link);
            } else {
                self.inline.push("\n", RunKind::Break, shared - Style::DELIMITED - Style::CODE, link);
            }
        }
        self.inline.push(text, kind, look.style, look.link.as_ref());
    }

    /// Adds a text node, collapsing its white space.
    pub fn text(&mut self, mut text: &str, look: &Look) {
        let mut previous = None;
        loop {
            let (rest, has_space, has_line_feed) = skip_blank(text);
            let next = rest.chars().next();
            // A line break in the source is no word boundary in Chinese or Japanese.
            if has_space && !(has_line_feed && previous.is_some_and(is_cjk) && next.is_some_and(is_cjk)) {
                self.ask(Gap::Space);
            }
            if next.is_none() {
                return;
            }
            let (words, rest) = rest.split_at(clean_length(rest));
            self.piece(words, RunKind::Text, look);
            (previous, text) = (words.chars().next_back(), rest);
        }
    }
}
