//! The HTML standard's tokenizer, reporting spans of the input in place of copies.
//!
//! The standard is written a character at a time. Here each construct is found with a vector search for the byte that
//! can end it, and character references are left for [`super::entities`] to decode if the text is ever used.

mod comment;
mod doctype;
mod name_bits;
mod raw_text;
mod tag;

use html5ever::tokenizer::Doctype;
use memchr::{memchr, memmem};

pub(crate) use name_bits::NameBits;

use crate::base::scan::{find, find_byte, word_at};

/// How many bytes are read before the consumer is asked whether to go on.
const STRIDE: usize = 16 << 10;

/// A range of bytes in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The size limit keeps every offset far below `u32::MAX`.
    #[inline(always)]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline(always)]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub fn of(self, source: &str) -> &str {
        &source[self.range()]
    }
}

/// An attribute as written: any case, undecoded, perhaps a duplicate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawAttribute {
    pub name: Span,
    pub value: Span,
}

/// The attributes of one tag.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attributes {
    /// A range of the consumer's list.
    pub list: Span,
    pub name_bits: NameBits,
}

/// The tokenizer state that text is read in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Data,
    Rcdata,
    Rawtext,
    ScriptData,
    Plaintext,
    CdataSection,
}

/// Receives tokens in order.
pub(crate) trait Consumer {
    /// Never called with an empty span. `has_references` says that it has a `&`, in a state where that may start one.
    fn text(&mut self, text: Span, state: State, has_references: bool);
    /// Where the attributes of start tags are gathered.
    fn attribute_list(&mut self) -> &mut Vec<RawAttribute>;
    /// Returns the state to continue in, which only the tree builder knows.
    fn start_tag(&mut self, name: Span, attributes: Attributes, self_closing: bool) -> State;
    fn end_tag(&mut self, name: Span);
    /// Offers the bytes after `</`. A consumer that finds the end tag which it expects takes it, and gives the length of
    /// the name and the `>`.
    fn expected_end_tag(&mut self, _word: u64) -> Option<usize> {
        None
    }
    fn comment(&mut self, text: Span);
    fn doctype(&mut self, doctype: Doctype);
    fn allows_cdata(&mut self) -> bool;
    /// Asked now and then, to end the reading early.
    fn has_had_enough(&mut self) -> bool {
        false
    }
}

/// Tokenizes `source`, whose newlines are already normalised, starting in `state` as if after the tag `last_start_tag`.
pub(crate) fn tokenize<'a>(source: &'a str, state: State, last_start_tag: &'a str, consumer: &mut impl Consumer) {
    let mut tokenizer = Tokenizer { source, at: 0, state, last_start_tag, consumer };
    while tokenizer.at < source.len() && !tokenizer.consumer.has_had_enough() {
        let pause = source.len().min(tokenizer.at + STRIDE);
        while tokenizer.at < pause {
            tokenizer.step();
        }
    }
}

struct Tokenizer<'a, 'c, C> {
    source: &'a str,
    at: usize,
    state: State,
    last_start_tag: &'a str,
    consumer: &'c mut C,
}

impl<C: Consumer> Tokenizer<'_, '_, C> {
    /// Reads a run of text and the markup that ends it.
    #[inline(always)]
    fn step(&mut self) {
        let bytes = self.source.as_bytes();
        let (end, has_references) = if self.state == State::Data { data_end(bytes, self.at) } else { self.raw_end() };
        if end > self.at {
            self.consumer.text(Span::new(self.at, end), self.state, has_references);
        }
        self.at = end;
        if std::mem::replace(&mut self.state, State::Data) == State::CdataSection {
            self.at += "]]>".len();
        } else if end < bytes.len() {
            self.markup();
        }
    }

    /// As [`data_end`], in any other state.
    #[inline(never)]
    fn raw_end(&self) -> (usize, bool) {
        let bytes = self.source.as_bytes();
        let end = match self.state {
            State::Rcdata | State::Rawtext => raw_text::end(bytes, self.at, self.last_start_tag),
            State::ScriptData => raw_text::script_end(bytes, self.at, self.last_start_tag),
            State::CdataSection => memmem::find(&bytes[self.at..], b"]]>").map_or(bytes.len(), |i| self.at + i),
            State::Plaintext | State::Data => bytes.len(),
        };
        (end, self.state == State::Rcdata && memchr(b'&', &bytes[self.at..end]).is_some())
    }

    /// The tag open state, at a `<` that is known to start markup.
    #[inline(always)]
    fn markup(&mut self) {
        let at = self.at;
        let rest = &self.source.as_bytes()[at + 1..];
        let is_end_tag = rest.first() == Some(&b'/');
        if is_end_tag && let Some(length) = self.consumer.expected_end_tag(word_at(rest, 1)) {
            self.at += "</".len() + length;
            return;
        }
        if rest.get(usize::from(is_end_tag)).is_some_and(u8::is_ascii_alphabetic) {
            return self.tag(at + 1 + usize::from(is_end_tag), is_end_tag);
        }
        match rest {
            [b'/', b'>', ..] => self.at += "</>".len(),
            [b'/', ..] => self.bogus_comment(at + 2),
            [b'!', ..] => self.markup_declaration(at + 2),
            _ => self.bogus_comment(at + 1),
        }
    }

    #[inline(always)]
    fn tag(&mut self, name_start: usize, is_end_tag: bool) {
        let Some(tag) = tag::scan(self.source.as_bytes(), name_start, self.consumer.attribute_list()) else {
            // A tag cut off by the end of the input is dropped.
            self.at = self.source.len();
            return;
        };
        self.at = tag.end;
        if is_end_tag {
            self.consumer.attribute_list().truncate(tag.attributes.list.start as usize);
            self.consumer.end_tag(tag.name);
        } else {
            self.state = self.consumer.start_tag(tag.name, tag.attributes, tag.self_closing);
            if self.state != State::Data {
                self.last_start_tag = tag.name.of(self.source);
            }
        }
    }

    fn markup_declaration(&mut self, at: usize) {
        let rest = &self.source.as_bytes()[at..];
        if rest.starts_with(b"--") {
            let (text, end) = comment::scan(self.source.as_bytes(), at + 2);
            self.consumer.comment(text);
            self.at = end;
        } else if starts_with_ignoring_case(rest, "doctype") {
            let inside = self.up_to_closing_bracket(at + "doctype".len());
            let closed = inside.range().end < self.source.len();
            self.consumer.doctype(doctype::parse(inside.of(self.source), closed));
        } else if rest.starts_with(b"[CDATA[") && self.consumer.allows_cdata() {
            self.at = at + "[CDATA[".len();
            self.state = State::CdataSection;
        } else {
            self.bogus_comment(at);
        }
    }

    fn bogus_comment(&mut self, at: usize) {
        let text = self.up_to_closing_bracket(at);
        self.consumer.comment(text);
    }

    /// Moves past the next `>` and returns what came before it.
    fn up_to_closing_bracket(&mut self, at: usize) -> Span {
        let bytes = self.source.as_bytes();
        let end = memchr(b'>', &bytes[at..]).map_or(bytes.len(), |i| at + i);
        self.at = end + 1;
        Span::new(at, end)
    }
}

/// Finds the next `<` that starts markup, and says whether a `&` comes before it. Any other `<`, as in `<4>` or `a < b`,
/// is text.
#[inline(always)]
fn data_end(bytes: &[u8], mut at: usize) -> (usize, bool) {
    let mut has_ampersand = false;
    loop {
        // Tags often follow each other directly, which is not worth a vector search.
        if bytes.get(at) != Some(&b'<') {
            let mut found = find(bytes, at, |chunk| chunk.among([b'<', b'&']));
            if let Some(ampersand) = found.filter(|&found| bytes[found] == b'&') {
                (found, has_ampersand) = (find_byte(bytes, ampersand, b'<'), true);
            }
            let Some(found) = found else { return (bytes.len(), has_ampersand) };
            at = found;
        }
        match &bytes[at + 1..] {
            [b'/', _, ..] => return (at, has_ampersand),
            [next, ..] if next.is_ascii_alphabetic() || matches!(next, b'!' | b'?') => return (at, has_ampersand),
            _ => at += 1,
        }
    }
}

fn starts_with_ignoring_case(bytes: &[u8], prefix: &str) -> bool {
    bytes.get(..prefix.len()).is_some_and(|head| head.eq_ignore_ascii_case(prefix.as_bytes()))
}
