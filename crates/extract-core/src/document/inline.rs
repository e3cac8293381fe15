//! A paragraph's, heading's or cell's text, divided into runs.

use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inline {
    /// The runs' texts, end to end, with white space collapsed. It neither starts nor ends with a space.
    pub text: String,
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// Where the run ends in the text. It starts where the one before it ends.
    pub end: usize,
    pub kind: RunKind,
    pub style: Style,
    /// Runs of one link share the allocation.
    pub link: Option<Rc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RunKind {
    Text,
    /// The text is TeX.
    Math,
    /// The text is the alt text. The address is empty if the image has none that can be written.
    Image(Rc<str>),
    /// The text is a line feed.
    Break,
    /// The text is the note's number.
    NoteReference,
    /// The text is `[x] ` or `[ ] `.
    Checkbox,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style(u8);

impl Style {
    pub const PLAIN: Self = Self(0);
    pub const STRONG: Self = Self(1);
    pub const EMPHASIS: Self = Self(1 << 1);
    pub const STRIKE: Self = Self(1 << 2);
    pub const CODE: Self = Self(1 << 3);
    pub const SUBSCRIPT: Self = Self(1 << 4);
    /// Superscripts take these two by turns, so that neighbours stay apart.
    pub const SUPERSCRIPTS: [Self; 2] = [Self(1 << 5), Self(1 << 6)];
    pub const SUPERSCRIPT: Self = Self::SUPERSCRIPTS[0].with(Self::SUPERSCRIPTS[1]);
    /// The description of a form control. It has no mark, but a budget avoids cutting it.
    pub const CONTROL: Self = Self(1 << 7);
    /// The styles that Markdown writes with `*` and `~`.
    pub const DELIMITED: Self = Self::STRONG.with(Self::EMPHASIS).with(Self::STRIKE);

    /// Whether any of `styles` is set.
    pub fn has(self, styles: Self) -> bool {
        self.0 & styles.0 != 0
    }

    pub const fn with(self, styles: Self) -> Self {
        Self(self.0 | styles.0)
    }

    pub fn without(self, styles: Self) -> Self {
        Self(self.0 & !styles.0)
    }

    pub fn only(self, styles: Self) -> Self {
        Self(self.0 & styles.0)
    }
}

pub(crate) fn same_link(a: Option<&Rc<str>>, b: Option<&Rc<str>>) -> bool {
    a.map(Rc::as_ptr) == b.map(Rc::as_ptr)
}

impl Run {
    pub fn has_link(&self, link: Option<&Rc<str>>) -> bool {
        same_link(self.link.as_ref(), link)
    }
}

impl Inline {
    /// Unstyled text, whose white space the caller has collapsed.
    pub fn plain(text: &str) -> Self {
        let mut inline = Self::default();
        inline.push(text, RunKind::Text, Style::PLAIN, None);
        inline
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Adds a run, or lengthens the last one if it is text of the same look.
    #[inline]
    pub fn push(&mut self, text: &str, kind: RunKind, style: Style, link: Option<&Rc<str>>) {
        self.text.push_str(text);
        let end = self.text.len();
        match self.runs.last_mut() {
            Some(last) if kind == RunKind::Text && last.kind == kind && last.style == style && last.has_link(link) => {
                last.end = end;
            }
            _ => self.runs.push(Run { end, kind, style, link: link.cloned() }),
        }
    }

    /// Each run with its range of the text.
    pub fn spans(&self) -> impl Iterator<Item = (Range<usize>, &Run)> {
        self.runs.iter().scan(0, |start, run| Some((std::mem::replace(start, run.end)..run.end, run)))
    }
}
