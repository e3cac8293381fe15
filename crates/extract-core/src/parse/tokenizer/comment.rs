//! The comment states.

use memchr::memchr_iter;

use super::Span;

/// Scans from just past `<!--`. Returns the comment's text and the offset after its end.
pub(super) fn scan(bytes: &[u8], start: usize) -> (Span, usize) {
    let rest = &bytes[start..];
    let with_length = |length: usize| Span::new(start, start + length);
    for close in memchr_iter(b'>', rest) {
        let text = match &rest[..close] {
            [] | [b'-'] => &[],
            [text @ .., b'-', b'-'] | [text @ .., b'-', b'-', b'!'] => text,
            _ => continue,
        };
        return (with_length(text.len()), start + close + 1);
    }
    let text = match rest {
        [text @ .., b'-', b'-', b'!'] | [text @ .., b'-', b'-'] => text,
        [text @ .., b'-'] | text => text,
    };
    (with_length(text.len()), bytes.len())
}
