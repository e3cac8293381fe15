//! The tag name and attribute states.

use memchr::memchr;

use super::{RawAttribute, Span};

pub(super) struct ScannedTag {
    pub name: Span,
    pub self_closing: bool,
    /// Just past the closing `>`.
    pub end: usize,
}

const SPACE: u8 = 1;
const SLASH: u8 = 2;
const CLOSE: u8 = 4;
const EQUALS: u8 = 8;

const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    classes[b' ' as usize] = SPACE;
    classes[b'\t' as usize] = SPACE;
    classes[b'\n' as usize] = SPACE;
    classes[b'\x0c' as usize] = SPACE;
    classes[b'/' as usize] = SLASH;
    classes[b'>' as usize] = CLOSE;
    classes[b'=' as usize] = EQUALS;
    classes
};

pub(super) fn ends_name(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & (SPACE | SLASH | CLOSE) != 0
}

/// Scans from the first letter of a tag's name to its end. `None` if the input ends first.
#[inline]
pub(super) fn scan(bytes: &[u8], start: usize, attributes: &mut Vec<RawAttribute>) -> Option<ScannedTag> {
    let mut at = find(bytes, start + 1, SPACE | SLASH | CLOSE)?;
    let name = Span::new(start, at);
    loop {
        match *bytes.get(at)? {
            b'>' => return Some(ScannedTag { name, self_closing: false, end: at + 1 }),
            b'/' if bytes.get(at + 1) == Some(&b'>') => {
                return Some(ScannedTag { name, self_closing: true, end: at + 2 });
            }
            b'/' | b' ' | b'\t' | b'\n' | b'\x0c' => at += 1,
            _ => {
                let (attribute, end) = scan_attribute(bytes, at)?;
                attributes.push(attribute);
                at = end;
            }
        }
    }
}

#[inline]
fn scan_attribute(bytes: &[u8], start: usize) -> Option<(RawAttribute, usize)> {
    // The first character belongs to the name even if it is `=`.
    let name_end = find(bytes, start + 1, SPACE | SLASH | CLOSE | EQUALS)?;
    let name = Span::new(start, name_end);
    let at = skip_spaces(bytes, name_end)?;
    if bytes[at] != b'=' {
        return Some((RawAttribute { name, value: Span::new(name_end, name_end) }, at));
    }
    let at = skip_spaces(bytes, at + 1)?;
    let (value, end) = match bytes[at] {
        quote @ (b'"' | b'\'') => {
            let close = at + 1 + memchr(quote, &bytes[at + 1..])?;
            (Span::new(at + 1, close), close + 1)
        }
        _ => {
            let end = find(bytes, at, SPACE | CLOSE)?;
            (Span::new(at, end), end)
        }
    };
    Some((RawAttribute { name, value }, end))
}

#[inline]
fn find(bytes: &[u8], from: usize, classes: u8) -> Option<usize> {
    Some(from + bytes.get(from..)?.iter().position(|&byte| CLASSES[usize::from(byte)] & classes != 0)?)
}

#[inline]
fn skip_spaces(bytes: &[u8], mut at: usize) -> Option<usize> {
    while CLASSES[usize::from(*bytes.get(at)?)] == SPACE {
        at += 1;
    }
    Some(at)
}
