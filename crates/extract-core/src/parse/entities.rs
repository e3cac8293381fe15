//! Turns spans of the source into the text they stand for: character references, NUL and letter case.

use std::borrow::Cow;
use std::cmp::Ordering;

use html5ever::data::C1_REPLACEMENTS;

use crate::base::scan::find;

/// The standard's names, sorted, each with its code points. html5ever's hash table of them would add 75 KB to the
/// gzipped WebAssembly module.
const NAMES: &str = include_str!("entities.txt");
/// The longest name is `CounterClockwiseContourIntegral`.
const MAX_NAME: usize = 31;
/// The longest names that work without a semicolon, such as `frac12`.
const MAX_LEGACY_NAME: usize = 6;

/// Decodes the character references in text.
pub(crate) fn decode_text(raw: &str) -> Cow<'_, str> {
    if find_ampersand(raw).is_none() { Cow::Borrowed(raw) } else { Cow::Owned(decode(raw, false)) }
}

/// Decodes an attribute's value, where `&copy=1` is left alone.
#[inline]
pub(crate) fn decode_attribute(raw: &str) -> Cow<'_, str> {
    if find(raw.as_bytes(), 0, |chunk| chunk.equal(b'&') | chunk.equal(0)).is_none() {
        Cow::Borrowed(raw)
    } else {
        Cow::Owned(decode(&replace_nul(raw), true))
    }
}

pub(crate) fn replace_nul(raw: &str) -> Cow<'_, str> {
    if find(raw.as_bytes(), 0, |chunk| chunk.equal(0)).is_some() {
        Cow::Owned(raw.replace('\0', "\u{fffd}"))
    } else {
        Cow::Borrowed(raw)
    }
}

/// The name of a tag, attribute or doctype as the tree holds it.
#[inline]
pub(crate) fn normal_name(raw: &str) -> Cow<'_, str> {
    if raw.bytes().any(|byte| byte == 0 || byte.is_ascii_uppercase()) {
        Cow::Owned(replace_nul(raw).to_ascii_lowercase())
    } else {
        Cow::Borrowed(raw)
    }
}

#[inline]
fn find_ampersand(raw: &str) -> Option<usize> {
    find(raw.as_bytes(), 0, |chunk| chunk.equal(b'&'))
}

fn decode(mut raw: &str, in_attribute: bool) -> String {
    let mut text = String::with_capacity(raw.len());
    while let Some(ampersand) = find_ampersand(raw) {
        text.push_str(&raw[..ampersand]);
        raw = &raw[ampersand + 1..];
        let reference = if raw.starts_with('#') { numeric(raw) } else { named(raw, in_attribute) };
        let Reference { first, second, length } = reference.unwrap_or(Reference::one('&', 0));
        text.push(first);
        text.extend(second);
        raw = &raw[length..];
    }
    text.push_str(raw);
    text
}

struct Reference {
    first: char,
    second: Option<char>,
    /// Bytes after the ampersand.
    length: usize,
}

impl Reference {
    fn one(first: char, length: usize) -> Self {
        Self { first, second: None, length }
    }
}

fn numeric(raw: &str) -> Option<Reference> {
    let bytes = raw.as_bytes();
    let (radix, start) = if matches!(bytes.get(1), Some(b'x' | b'X')) { (16, 2) } else { (10, 1) };
    let (mut code, mut end) = (0u32, start);
    while let Some(digit) = bytes.get(end).and_then(|&byte| char::from(byte).to_digit(radix)) {
        code = code.saturating_mul(radix).saturating_add(digit);
        end += 1;
    }
    let character = match code {
        0 => None,
        0x80..=0x9f => C1_REPLACEMENTS[code as usize - 0x80].or(char::from_u32(code)),
        _ => char::from_u32(code),
    };
    let length = end + usize::from(bytes.get(end) == Some(&b';'));
    (end > start).then(|| Reference::one(character.unwrap_or(char::REPLACEMENT_CHARACTER), length))
}

fn named(raw: &str, in_attribute: bool) -> Option<Reference> {
    let bytes = raw.as_bytes();
    let length = bytes.iter().take(MAX_NAME).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let next = bytes.get(length);
    if next == Some(&b';')
        && let Some(reference) = look_up(&raw[..=length])
    {
        return Some(reference);
    }
    if in_attribute {
        return if length > MAX_LEGACY_NAME || next == Some(&b'=') { None } else { look_up(&raw[..length]) };
    }
    (2..=length.min(MAX_LEGACY_NAME)).rev().find_map(|prefix| look_up(&raw[..prefix]))
}

fn look_up(name: &str) -> Option<Reference> {
    let (first, second) = match name.as_bytes() {
        // Most references on real pages are these.
        b"amp;" => (0x26, 0),
        b"nbsp;" => (0xa0, 0),
        b"quot;" => (0x22, 0),
        b"lt;" => (0x3c, 0),
        b"gt;" => (0x3e, 0),
        b"rsquo;" => (0x2019, 0),
        b"copy;" => (0xa9, 0),
        b"raquo;" => (0xbb, 0),
        b"ndash;" => (0x2013, 0),
        b"mdash;" => (0x2014, 0),
        b"ldquo;" => (0x201c, 0),
        b"rdquo;" => (0x201d, 0),
        b"hellip;" => (0x2026, 0),
        _ => search(name)?,
    };
    let character = |code| char::from_u32(code).filter(|&c| c != '\0');
    Some(Reference { first: character(first)?, second: character(second), length: name.len() })
}

/// A binary search over the lines of [`NAMES`]. The second code point is 0 if there is none.
fn search(name: &str) -> Option<(u32, u32)> {
    let (mut lines, is_line_feed) = (NAMES, |byte: u8| byte == b'\n');
    loop {
        let start = lines.bytes().take(lines.len() / 2).rposition(is_line_feed).map_or(0, |end| end + 1);
        let end = start + lines[start..].bytes().position(is_line_feed)?;
        // The space after a name sorts before any character of a longer one.
        match lines[start..end].bytes().take(name.len() + 1).cmp(name.bytes().chain([b' '])) {
            Ordering::Less => lines = &lines[end + 1..],
            Ordering::Greater => lines = &lines[..start],
            Ordering::Equal => {
                let fields = lines[start + name.len()..end].split_ascii_whitespace();
                let mut codes = fields.filter_map(|hex| u32::from_str_radix(hex, 16).ok());
                return Some((codes.next()?, codes.next().unwrap_or(0)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_are_those_of_html5ever() {
        // Its table also holds every prefix of a name, as (0, 0).
        let table = &html5ever::data::NAMED_ENTITIES;
        for (name, &codes) in table.entries() {
            let found = look_up(name).map(|it| (it.first.into(), it.second.map_or(0, u32::from)));
            assert_eq!(found.unwrap_or((0, 0)), codes, "{name}");
        }
        assert_eq!(NAMES.lines().count(), table.values().filter(|codes| codes.0 != 0).count());
    }
}
