//! A forgiving JSON reader that copies nothing and never recurses.
//!
//! Pages ship JSON-LD with trailing commas, raw line feeds in strings and comments around it, all of which a strict
//! parser refuses. Values go into one flat list, and a string is decoded only when it is asked for.

use std::borrow::Cow;
use std::iter::successors;

use memchr::memchr;

use crate::base::scan::find_byte;
use crate::base::work::{BYTES_PER_STEP, tick};

/// Bounds the memory for a page's JSON-LD. A shop's page of 250 products with their offers has about a tenth of this.
const MAX_VALUES: usize = 100_000;

/// The top-level objects of any number of JSON texts, as the members of one array.
pub(crate) struct Json<'t>(Vec<Entry<'t>>);

struct Entry<'t> {
    /// Empty in an array.
    key: &'t str,
    /// A string without its quotes, or a number, as written.
    written: &'t str,
    shape: Shape,
    parent: u32,
    /// The index after the last value inside.
    end: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Object,
    Array,
    Scalar,
}

impl<'t> Json<'t> {
    pub fn read(texts: &[&'t str]) -> Self {
        /// About what a key and its value take in real pages.
        const BYTES_PER_VALUE: usize = 32;
        let expected = texts.iter().map(|text| text.len() / BYTES_PER_VALUE).sum::<usize>().min(MAX_VALUES);
        let mut json = Self(Vec::with_capacity(expected + 1));
        json.push("", "", Shape::Array, 0);
        for text in texts {
            json.append(text);
        }
        json.close(0);
        json
    }

    pub fn root(&self) -> Value<'_> {
        Value { entries: &self.0, index: 0 }
    }

    /// The objects that have a member `key` with a scalar, each with that scalar as written.
    pub fn objects_with(&self, key: &str) -> impl Iterator<Item = (&str, Value<'_>)> {
        let members = self.0.iter().filter(move |entry| entry.key == key && entry.shape == Shape::Scalar);
        members.map(|entry| (entry.written, Value { entries: &self.0, index: entry.parent as usize }))
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'_>> {
        self.root().inside()
    }

    fn append(&mut self, text: &'t str) {
        let bytes = text.as_bytes();
        // What comes before the first object is the bracket of an array, a comment or a CDATA mark.
        let (mut at, mut open, mut key) = (memchr(b'{', bytes).unwrap_or(bytes.len()), 0, None);
        while at < bytes.len() && self.0.len() < MAX_VALUES {
            let start = at;
            at += 1;
            match bytes[start] {
                b'{' => open = self.push(key.take().unwrap_or(""), "", Shape::Object, open),
                b'[' => open = self.push(key.take().unwrap_or(""), "", Shape::Array, open),
                b'}' | b']' => (open, key) = (self.close(open), None),
                b',' => key = None,
                b'"' => {
                    let end = string_end(bytes, at);
                    let written = &text[at..end];
                    at = end + 1;
                    if key.is_none() && self.0[open].shape == Shape::Object {
                        key = Some(written);
                    } else {
                        self.push(key.take().unwrap_or(""), written, Shape::Scalar, open);
                    }
                }
                b'0'..=b'9' | b'-' if key.is_some() => {
                    at +=
                        bytes[at..].iter().take_while(|byte| byte.is_ascii_digit() || b".eE+-".contains(byte)).count();
                    self.push(key.take().unwrap_or(""), &text[start..at], Shape::Scalar, open);
                }
                _ => {}
            }
        }
        while open != 0 {
            open = self.close(open);
        }
    }

    fn push(&mut self, key: &'t str, written: &'t str, shape: Shape, parent: usize) -> usize {
        let index = self.0.len();
        self.0.push(Entry { key, written, shape, parent: parent as u32, end: index as u32 + 1 });
        index
    }

    /// Returns the container that is open afterwards.
    fn close(&mut self, open: usize) -> usize {
        self.0[open].end = self.0.len() as u32;
        self.0[open].parent as usize
    }
}

/// Where the closing quote is, or the end of the text.
fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start;
    while let Some(quote) = find_byte(bytes, at, b'"') {
        if bytes[at..quote].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
            return quote;
        }
        at = quote + 1;
    }
    bytes.len()
}

#[derive(Clone, Copy)]
pub(crate) struct Value<'j> {
    entries: &'j [Entry<'j>],
    index: usize,
}

impl<'j> Value<'j> {
    fn entry(self) -> &'j Entry<'j> {
        tick(1);
        &self.entries[self.index]
    }

    /// About how many steps it takes to read all of it.
    pub fn steps(self) -> usize {
        let entries = &self.entries[self.index..self.entry().end as usize];
        entries.iter().map(|entry| 1 + entry.written.len() / BYTES_PER_STEP).sum()
    }

    pub fn is_object(self) -> bool {
        self.entry().shape == Shape::Object
    }

    /// Empty in an array.
    pub fn key(self) -> &'j str {
        self.entry().key
    }

    pub fn parent(self) -> Self {
        Self { index: self.entry().parent as usize, ..self }
    }

    /// The values at any depth in this one, in order.
    pub fn inside(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.entry().end as usize).map(move |index| Self { index, ..self })
    }

    pub fn members(self) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < self.entry().end as usize).then_some(Self { index, ..self });
        successors(within(self.index + 1), move |member| within(member.entry().end as usize))
    }

    /// The values of a property: in JSON-LD one value and an array of them mean the same.
    pub fn all(self, key: &str) -> impl Iterator<Item = Self> + use<'j> {
        let member = self.members().find(|member| member.entry().key.eq_ignore_ascii_case(key));
        member.into_iter().flat_map(Self::each)
    }

    /// The members of an array, or else the value itself.
    pub fn each(self) -> impl Iterator<Item = Self> {
        let is_array = self.entry().shape == Shape::Array;
        (!is_array).then_some(self).into_iter().chain(self.members().take_while(move |_| is_array))
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.all(key).next()
    }

    /// A scalar as written, for keywords and identifiers.
    pub fn written(self) -> &'j str {
        self.entry().written
    }

    /// A scalar with its escapes decoded. Empty for a container.
    pub fn unescaped(self) -> Cow<'j, str> {
        unescape(self.written(), ' ')
    }

    /// As [`Self::unescaped`], with its line feeds kept.
    pub fn lines(self) -> Cow<'j, str> {
        unescape(self.written(), '\n')
    }
}

/// Decodes the escapes of a string, which has lost its quotes.
pub(crate) fn unescape(mut rest: &str, line_feed: char) -> Cow<'_, str> {
    if memchr(b'\\', rest.as_bytes()).is_none() {
        return Cow::Borrowed(rest);
    }
    let mut text = String::with_capacity(rest.len());
    while let Some((before, _)) = rest.split_once('\\') {
        text.push_str(before);
        rest = &rest[before.len()..];
        if code_unit(rest).is_some() {
            let units = std::iter::from_fn(|| code_unit(rest).inspect(|_| rest = &rest[r"\uXXXX".len()..]));
            text.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
            continue;
        }
        let mut after = rest[1..].chars();
        text.extend(after.next().map(|c| match c {
            'n' => line_feed,
            'r' | 't' | 'b' | 'f' => ' ',
            _ => c,
        }));
        rest = after.as_str();
    }
    Cow::Owned(text + rest)
}

pub(crate) fn code_unit(escape: &str) -> Option<u16> {
    u16::from_str_radix(escape.strip_prefix("\\u")?.get(..4)?, 16).ok()
}
