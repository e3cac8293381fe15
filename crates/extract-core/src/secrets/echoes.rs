//! Finds where a page repeats a secret: in a picture of the card, a summary, an attribute or an address.

use std::borrow::Cow;
use std::ops::Range;

use super::names::{Says, says};
use super::numbers::{CARD_DIGITS, plain};
use super::{Edit, WITHHELD, mask};
use crate::base::scan::{self, Chunk};
use crate::base::text::is_invisible;
use crate::parse::{Node, NodeId, Tag, Tree};

/// In characters, as the next three. Anything shorter is everywhere by chance.
pub(super) const MIN_ECHO: usize = 3;
/// A word this long is the secret wherever it stands, and so is a shorter one that has a digit.
const MIN_DISTINCT: usize = 8;
const MIN_DISTINCT_WITH_DIGIT: usize = 6;
/// With this many and a digit, it is the secret within a longer word too.
const MIN_UNMISTAKABLE: usize = 12;
/// Searching for a secret passes over this many bytes in the time of a step.
const BYTES_PER_STEP: usize = 16;
/// In bytes: how far before a short secret its name may stand.
const NAME_REACH: usize = 40;

/// All of a page's texts end to end, without what may part the groups of a number, since an echo may be spaced in
/// another way or spread over many elements.
#[derive(Default)]
struct Stream<'t> {
    text: String,
    /// By byte: whether it goes on with a word.
    is_glued: Vec<bool>,
    pieces: Vec<Piece<'t>>,
}

struct Piece<'t> {
    range: Range<usize>,
    /// As it is in the page.
    text: &'t str,
    place: Place,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Text(NodeId),
    Attribute,
    /// Another field may have the same short number, and mean something else by it.
    FieldAttribute,
}

pub(super) fn edits(tree: &Tree<'_>, secrets: &[String]) -> Vec<Edit> {
    let secrets = searchable(secrets);
    if secrets.is_empty() {
        return Vec::new();
    }
    let mut stream = Stream::default();
    // A `noscript` holds markup, which is parsed and searched by itself if it is read.
    for node in
        tree.document().all_descendants().filter(|node| node.parent().is_none_or(|it| it.tag() != Tag::Noscript))
    {
        node.as_text().inspect(|text| stream.push(text, text, Place::Text(node.id)));
    }
    for element in tree.elements() {
        stream.push_attributes(element);
    }
    let mut is_echo = vec![false; stream.text.len()];
    for secret in secrets.iter().take_while(|_| tree.work.steps.take(stream.text.len() / BYTES_PER_STEP)) {
        stream.echoes(secret).for_each(|echo| is_echo[echo].fill(true));
    }
    let echoing = stream.pieces.iter().filter(|piece| is_echo[piece.range.clone()].contains(&true));
    let edit = |piece: &Piece<'_>| match piece.place {
        Place::Text(node) => Some(Edit::Text(node, blanked(piece, &is_echo))),
        _ => mask(tree, piece.text),
    };
    echoing.filter_map(edit).collect()
}

pub(super) fn is_in(address: &str, secrets: &[String]) -> bool {
    let secrets = searchable(secrets);
    let mut stream = Stream::default();
    if !secrets.is_empty() {
        stream.push_attribute(address, address.into(), Place::Attribute);
    }
    secrets.iter().any(|secret| stream.echoes(secret).next().is_some())
}

fn searchable(secrets: &[String]) -> Vec<String> {
    // Old forms have the word "Password" for a value, where newer ones have a placeholder.
    let is_label = |value: &str| value == "password" || !value.starts_with(char::is_lowercase);
    let is_hint = |value: &str| {
        value.chars().all(|c| c.is_alphabetic() || c == ' ') && is_label(value) && says(value).contains(Says::SECRET)
    };
    let is_telling = |value: &str| value.chars().filter(|c| c.is_alphanumeric()).count() >= MIN_ECHO;
    let wanted = secrets.iter().filter(|value| is_telling(value) && !is_hint(value));
    let mut spellings = Vec::new();
    for value in wanted {
        spellings.push(value.chars().filter_map(kept).collect());
        // A picture of the card may part its groups with other marks than the user typed.
        let digits: Vec<char> = value.chars().map(plain).filter(char::is_ascii_digit).collect();
        if CARD_DIGITS.contains(&digits.len()) && !value.contains(char::is_alphabetic) {
            let groups: Vec<String> = digits.chunks(4).map(String::from_iter).collect();
            spellings.extend(["", ".", "•"].map(|mark| groups.join(mark)));
        }
    }
    spellings.dedup();
    spellings
}

/// What stands for a character in the stream, if anything does.
fn kept(c: char) -> Option<char> {
    Some(plain(c)).filter(|&c| !matches!(c, ' ' | '+') && !is_invisible(c))
}

fn blanked(piece: &Piece<'_>, is_echo: &[bool]) -> String {
    let (mut text, mut at) = (String::new(), piece.range.start);
    let was_echo = |at: usize| at > 0 && is_echo[at - 1];
    for c in piece.text.chars() {
        let length = kept(c).map_or(0, char::len_utf8);
        match (is_echo.get(at) == Some(&true), was_echo(at)) {
            (true, false) if length > 0 => text.push_str(WITHHELD),
            (true, true) => {}
            _ => text.push(c),
        }
        at += length;
    }
    text
}

impl<'t> Stream<'t> {
    fn push(&mut self, written: &'t str, text: &str, place: Place) {
        let (start, mut is_in_word, mut rest) = (self.text.len(), false, text);
        let may_change = |chunk: Chunk| !chunk.within(b'!', b'~') | chunk.among(*b"+-");
        loop {
            let (same, other) = rest.split_at(scan::find(rest.as_bytes(), 0, may_change).unwrap_or(rest.len()));
            self.text.push_str(same);
            let in_word = same.bytes().map(|byte| byte.is_ascii_alphanumeric());
            self.is_glued.extend(in_word.map(|is_in| std::mem::replace(&mut is_in_word, is_in) & is_in));
            let mut chars = other.chars();
            let Some(c) = chars.next().map(kept) else { break };
            rest = chars.as_str();
            let was_in_word = std::mem::replace(&mut is_in_word, c.is_some_and(|c| c.is_ascii_alphanumeric()));
            self.text.extend(c);
            self.is_glued.resize(self.text.len(), was_in_word && is_in_word);
        }
        if self.text.len() > start {
            self.pieces.push(Piece { range: start..self.text.len(), text: written, place });
        }
    }

    fn push_attributes(&mut self, element: Node<'t>) {
        let is_field = matches!(element.tag(), Tag::Input | Tag::Option);
        for (_, value) in element.written_attributes() {
            // The parser shares the attributes of an element that it reopens.
            if element.work().may_read(value.as_written().len()) {
                let place = if is_field { Place::FieldAttribute } else { Place::Attribute };
                self.push_attribute(value.as_written(), value.decode(), place);
            }
        }
    }

    fn push_attribute(&mut self, written: &'t str, value: Cow<'_, str>, place: Place) {
        // No echo runs from one attribute into the next.
        self.text.push('\0');
        self.is_glued.push(false);
        if memchr::memchr(b'%', value.as_bytes()).is_none() {
            return self.push(written, &value, place);
        }
        let decoded = percent_encoding::percent_decode_str(&value).decode_utf8_lossy();
        let both = if decoded == value { decoded } else { [&*value, "?", &decoded].concat().into() };
        self.push(written, &both, place);
    }

    /// The last few words of a piece before a place in it, with their spaces.
    fn before(&self, at: usize, piece: &Piece<'_>) -> String {
        let start = self.text.ceil_char_boundary(at.saturating_sub(NAME_REACH).max(piece.range.start));
        let mut words = String::new();
        for (offset, c) in self.text[start..at].char_indices() {
            let is_apart = c.is_ascii_alphanumeric() && !self.is_glued[start + offset];
            words.extend((is_apart && words.ends_with(|last: char| last.is_ascii())).then_some(' '));
            words.push(c);
        }
        words
    }

    fn echoes(&self, secret: &str) -> impl Iterator<Item = Range<usize>> {
        let (length, has_digit) = (secret.chars().count(), secret.contains(|c: char| c.is_ascii_digit()));
        let piece_at = |at: usize| &self.pieces[self.pieces.partition_point(|piece| piece.range.end <= at)];
        self.text.match_indices(secret).map(|(at, _)| at..at + secret.len()).filter(move |echo| {
            let (first, last) = (piece_at(echo.start), piece_at(echo.end - 1));
            let is_word = !self.is_glued[echo.start] && self.is_glued.get(echo.end) != Some(&true);
            let is_whole = first.range.start == echo.start && last.range.end == echo.end;
            let is_in_one = echo.end <= first.range.end;
            match length {
                MIN_UNMISTAKABLE.. if has_digit => true,
                MIN_DISTINCT.. => is_word,
                MIN_DISTINCT_WITH_DIGIT.. if has_digit => is_word && (is_in_one || is_whole),
                // It is all that an element says, or its text says what it is, as in "CVC 083".
                _ => {
                    let is_named = || (says(first.text) | says(&self.before(echo.start, first))).contains(Says::SECRET);
                    is_word && is_in_one && first.place != Place::FieldAttribute && (is_whole || is_named())
                }
            }
        })
    }
}
