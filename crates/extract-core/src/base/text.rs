//! What counts as a character of text, for every stage.

use crate::base::scan::{CASE_BIT, Chunk, Found, Pair, WIDTH, WORD, Window, find};
use crate::base::work::tick;

/// Characters that show nothing and are never written.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}') || (c.is_control() && !c.is_whitespace())
}

pub(crate) fn is_ink(c: char) -> bool {
    !c.is_whitespace() && !is_invisible(c)
}

/// Scripts that are written without spaces between words, and their punctuation.
pub(crate) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

/// The number of characters that are neither white space nor invisible.
pub(crate) fn size(text: &str) -> u32 {
    tick(text.len() / WORD);
    let (mut size, mut at) = (0, 0);
    while at < text.len() {
        let window = Window::at(text.as_bytes(), at);
        // Most of a page's texts are indentation.
        if !window.test(|chunk| !chunk.blank()).is_empty() {
            size += window.test(|chunk| chunk.within(b'!', b'~')).len();
            if !window.test(Chunk::beyond_ascii).is_empty() {
                size += size_beyond_ascii(text, at);
            }
        }
        at += WIDTH;
    }
    size
}

/// As [`size`], and quicker. `onwards` starts with the text.
#[inline(always)]
pub(crate) fn size_within(text: &str, onwards: &[u8]) -> u32 {
    let (mut count, mut at) = (0, 0);
    while at < text.len() {
        let pair = Pair::at(onwards, at, text.len());
        if !pair.test(Chunk::beyond_ascii).is_empty() {
            // All before `at` is ASCII.
            return count + size(&text[at..]);
        }
        count += pair.test(|chunk| chunk.within(b'!', b'~')).len();
        tick(Pair::WIDTH / WORD);
        at += Pair::WIDTH;
    }
    count
}

/// Of the characters that start in one chunk.
#[inline(never)]
fn size_beyond_ascii(text: &str, at: usize) -> u32 {
    let window = Window::at(text.as_bytes(), at);
    let blanks = window.test(may_start_blank).filter(|offset| !text[at + offset..].starts_with(is_ink));
    window.test(|chunk| chunk.within(0xc0, 0xff)).len() - blanks.count() as u32
}

/// The first bytes of all white space and invisible characters beyond ASCII.
#[inline(always)]
fn may_start_blank(chunk: Chunk) -> Found {
    chunk.equal(0xc2) | chunk.within(0xe1, 0xe3) | chunk.equal(0xef)
}

/// Skips white space and invisible characters, and says whether there was white space, and a line feed.
#[inline(always)]
pub(crate) fn skip_blank(text: &str) -> (&str, bool, bool) {
    let (mut spaces, mut has_line_feed) = (0, false);
    while let Some(&byte @ (b' ' | b'\n' | b'\t')) = text.as_bytes().get(spaces) {
        (spaces, has_line_feed) = (spaces + 1, has_line_feed | (byte == b'\n'));
    }
    let (text, mut has_space) = (&text[spaces..], spaces > 0);
    if text.as_bytes().first().is_none_or(u8::is_ascii_graphic) {
        return (text, has_space, has_line_feed);
    }
    for (at, c) in text.char_indices() {
        if c.is_whitespace() {
            has_space = true;
            has_line_feed |= c == '\n';
        } else if !is_invisible(c) {
            return (&text[at..], has_space, has_line_feed);
        }
    }
    ("", has_space, has_line_feed)
}

/// The length of the start of `text` that needs no change: words with single spaces between them.
#[inline]
pub(crate) fn clean_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let suspect = |chunk: Chunk| {
        let spaces = chunk.equal(b' ');
        chunk.within(0, b' ' - 1) | chunk.equal(0x7f) | (spaces & spaces.maybe_before()) | may_start_blank(chunk)
    };
    let mut from = 0;
    let end = loop {
        let Some(at) = find(bytes, from, suspect) else { break bytes.len() };
        match bytes[at] {
            b' ' if bytes.get(at + 1) != Some(&b' ') => from = at + 1,
            0x80.. if text[at..].starts_with(is_ink) => from = at + 1,
            _ => break at,
        }
    };
    end - usize::from(bytes[..end].ends_with(b" "))
}

/// One line: white space collapsed and trimmed, invisible characters removed.
pub(crate) fn collapse(mut text: &str) -> String {
    tick(text.len() / WORD);
    let mut line = String::with_capacity(text.len());
    loop {
        let (rest, has_space, _) = skip_blank(text);
        if rest.is_empty() {
            return line;
        }
        if has_space && !line.is_empty() {
            line.push(' ');
        }
        let (words, rest) = rest.split_at(clean_length(rest));
        line.push_str(words);
        text = rest;
    }
}

/// As [`collapse`], of the parts end to end.
pub(crate) fn collapse_parts<'t>(parts: impl Iterator<Item = &'t str>) -> String {
    const USUAL_BYTES: usize = 256;
    let mut text = String::with_capacity(USUAL_BYTES);
    text.extend(parts);
    collapse(&text)
}

/// As `split_ascii_whitespace`, and quicker for a `class`.
#[inline]
pub(crate) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        let end = find(text.as_bytes(), 0, |chunk| chunk.among(*b" \t\n\x0c\r")).unwrap_or(text.len());
        let token;
        (token, text) = text.split_at(end);
        (end > 0).then_some(token)
    })
}

/// Whether one of the [`tokens`] is `wanted`.
pub(crate) fn has_token(text: &str, wanted: &str) -> bool {
    let (bytes, mut from) = (text.as_bytes(), 0);
    let Some(&first) = wanted.as_bytes().first() else { return false };
    while let Some(at) = find(bytes, from, |chunk| chunk.equal(first)) {
        from = find(bytes, at + 1, |chunk| chunk.among(*b" \t\n\x0c\r")).unwrap_or(bytes.len());
        if bytes[at..from] == *wanted.as_bytes() && bytes[..at].last().is_none_or(u8::is_ascii_whitespace) {
            return !first.is_ascii_whitespace();
        }
    }
    false
}

/// As `split_once`, for an ASCII separator in a short text, where the standard search takes longer to set up than to run.
pub(crate) fn split_at<'t>(text: &'t str, separator: &str) -> Option<(&'t str, &'t str)> {
    let (&first, mut from) = (separator.as_bytes().first()?, 0);
    loop {
        let at = find(text.as_bytes(), from, |chunk| chunk.equal(first))?;
        if text[at..].bytes().take(separator.len()).eq(separator.bytes()) {
            return Some((&text[..at], &text[at + separator.len()..]));
        }
        from = at + 1;
    }
}

/// Whether `text` holds the lower-case ASCII `word`, in any case.
pub(crate) fn mentions(text: &str, word: &str) -> bool {
    tick(text.len() / WORD);
    let (text, word) = (text.as_bytes(), word.as_bytes());
    let &[first, second, ..] = word else {
        return word.is_empty() || text.iter().any(|byte| byte.eq_ignore_ascii_case(&word[0]));
    };
    let may_start =
        |chunk: Chunk| chunk.folded().equal(first | CASE_BIT) & chunk.folded().equal(second | CASE_BIT).maybe_before();
    let mut from = 0;
    while let Some(at) = find(text, from, may_start) {
        if text.get(at..at + word.len()).is_some_and(|part| part.eq_ignore_ascii_case(word)) {
            return true;
        }
        from = at + 1;
    }
    false
}

#[cfg(test)]
mod tests {
    #[test]
    fn size_counts_a_character_once_wherever_its_bytes_fall() {
        for letters in 0..140 {
            assert_eq!(super::size(&format!("{}中\u{a0}😀 é\u{200b}.", "a".repeat(letters))), letters as u32 + 4);
        }
    }

    #[test]
    fn what_follows_a_text_is_no_part_of_its_size() {
        let source = format!("{}é\u{a0}{}", "ab \n\x7f".repeat(15), "c d".repeat(20));
        for (end, _) in source.char_indices() {
            assert_eq!(super::size_within(&source[..end], source.as_bytes()), super::size(&source[..end]));
        }
    }

    #[test]
    fn a_token_is_found_only_whole() {
        let text = "aab ab-c\tcab  a\nthe-last-and-longest é";
        for wanted in ["", " a", "a", "ab", "aab", "ab-c", "c", "cab", "cab  a", "the-last-and-longest", "é", "è"] {
            assert_eq!(super::has_token(text, wanted), super::tokens(text).any(|it| it == wanted), "{wanted}");
        }
    }

    #[test]
    fn a_text_is_split_at_the_first_whole_separator() {
        for text in ["", "/", "/.", "a/b/.c/.d", "é//.", "a long text that has none, but ends with /"] {
            assert_eq!(super::split_at(text, "/."), text.split_once("/."));
        }
    }
}
