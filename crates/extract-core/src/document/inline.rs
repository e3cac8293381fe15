//! A paragraph's, heading's or cell's text, divided into runs.

use std::ops::Range;
use std::sync::Arc;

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
    pub link: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RunKind {
    Text,
    /// The text is TeX.
    Math,
    /// The text is the alt text. The address is empty if the image has none that can be written.
    Image(Arc<str>),
    /// A player or frame. The text is its name.
    Embed(Arc<str>),
    /// The text is a line feed.
    Break,
    /// The text is the note's number.
    NoteReference,
    /// The text is `[x] ` or `[ ] `.
    Checkbox,
}

impl RunKind {
    /// Whether it is written only in Markdown, and is no part of the text.
    pub fn is_media(&self) -> bool {
        matches!(self, Self::Image(_) | Self::Embed(_))
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Style: u8 {
        const STRONG = 1;
        const EMPHASIS = 1 << 1;
        const STRIKE = 1 << 2;
        const CODE = 1 << 3;
        const SUBSCRIPT = 1 << 4;
        /// Either of [`Self::SUPERSCRIPTS`].
        const SUPERSCRIPT = 1 << 5 | 1 << 6;
        /// The description of a control, dialog or message. It has no mark, but a budget avoids cutting it.
        const CONTROL = 1 << 7;
    }
}

impl Style {
    pub const PLAIN: Self = Self::empty();
    /// Superscripts take these two by turns, so that neighbours stay apart.
    pub const SUPERSCRIPTS: [Self; 2] = [Self::from_bits_retain(1 << 5), Self::from_bits_retain(1 << 6)];
    /// The styles that Markdown writes with `*` and `~`.
    pub const DELIMITED: Self = Self::STRONG.union(Self::EMPHASIS).union(Self::STRIKE);
}

pub(crate) fn same_link(a: Option<&Arc<str>>, b: Option<&Arc<str>>) -> bool {
    a.map(Arc::as_ptr) == b.map(Arc::as_ptr)
}

impl Run {
    pub fn address_length(&self) -> usize {
        match &self.kind {
            RunKind::Image(address) | RunKind::Embed(address) => address.len(),
            _ => self.link.as_deref().map_or(0, str::len),
        }
    }

    pub fn has_link(&self, link: Option<&Arc<str>>) -> bool {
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
    pub fn push(&mut self, text: &str, kind: RunKind, style: Style, link: Option<&Arc<str>>) {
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
