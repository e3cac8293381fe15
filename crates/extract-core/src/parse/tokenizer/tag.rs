//! The tag name and attribute states.

use super::{Attributes, NameBits, RawAttribute, Span};
use crate::base::scan::{self, find_byte};

pub(super) struct ScannedTag {
    pub name: Span,
    pub attributes: Attributes,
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

#[inline(always)]
pub(super) fn ends_name(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & (SPACE | SLASH | CLOSE) != 0
}

/// Scans from the first letter of a tag's name to its end. `None` if the input ends first.
#[inline(always)]
pub(super) fn scan(bytes: &[u8], start: usize, list: &mut Vec<RawAttribute>) -> Option<ScannedTag> {
    let mut at = find(bytes, start + 1, SPACE | SLASH | CLOSE)?;
    let (name, first, mut name_bits) = (Span::new(start, at), list.len(), NameBits::default());
    let (self_closing, end) = loop {
        at += usize::from(bytes.get(at) == Some(&b' '));
        let byte = *bytes.get(at)?;
        if byte == b'>' {
            break (false, at + 1);
        } else if !ends_name(byte) {
            let (attribute, end) = scan_attribute(bytes, at)?;
            name_bits |= NameBits::one(&bytes[attribute.name.range()]);
            list.push(attribute);
            at = end;
        } else if bytes[at..].starts_with(b"/>") {
            break (true, at + 2);
        } else {
            at += 1;
        }
    };
    Some(ScannedTag {
        name,
        attributes: Attributes { list: Span::new(first, list.len()), name_bits },
        self_closing,
        end,
    })
}

#[inline(always)]
fn scan_attribute(bytes: &[u8], start: usize) -> Option<(RawAttribute, usize)> {
    // The first character belongs to the name even if it is `=`.
    let name_end = find(bytes, start + 1, SPACE | SLASH | CLOSE | EQUALS)?;
    let name = Span::new(start, name_end);
    let mut at = name_end + 1;
    if !bytes[name_end..].starts_with(b"=\"") {
        at = skip_spaces(bytes, name_end)?;
        if bytes[at] != b'=' {
            return Some((RawAttribute { name, value: Span::new(name_end, name_end) }, at));
        }
        at = skip_spaces(bytes, at + 1)?;
    }
    let (value, end) = match bytes[at] {
        quote @ (b'"' | b'\'') => {
            let close = find_byte(bytes, at + 1, quote)?;
            (Span::new(at + 1, close), close + 1)
        }
        _ => {
            let end = find(bytes, at, SPACE | CLOSE)?;
            (Span::new(at, end), end)
        }
    };
    Some((RawAttribute { name, value }, end))
}

#[inline(always)]
fn find(bytes: &[u8], mut at: usize, classes: u8) -> Option<usize> {
    loop {
        // Every byte that has a class, and the few others in the same ranges.
        at = scan::find(bytes, at, |chunk| chunk.blank() | chunk.equal(b'/') | chunk.within(b'=', b'>'))?;
        if CLASSES[usize::from(bytes[at])] & classes != 0 {
            return Some(at);
        }
        at += 1;
    }
}

#[inline]
fn skip_spaces(bytes: &[u8], mut at: usize) -> Option<usize> {
    while CLASSES[usize::from(*bytes.get(at)?)] == SPACE {
        at += 1;
    }
    Some(at)
}
