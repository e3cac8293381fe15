//! Keeps page text from being read as Markdown, with as few backslashes as will do.

use std::cell::{LazyCell, OnceCell};
use std::fmt::Write;

use crate::base::scan::{self, Chunk, Found};
use crate::document::{Inline, RunKind, Style};

/// The longest name of a character reference, with its `#` or `;`.
const MAX_REFERENCE: usize = 33;
/// CommonMark's longest list number.
const MAX_LIST_DIGITS: usize = 9;

#[inline(always)]
fn may_be_markup(chunk: Chunk) -> Found {
    // The range is [ \ ] ^ _ and the backtick.
    chunk.within(b'[', b'`') | chunk.among(*b"*~(<&$|:")
}

/// Escapes the text of one paragraph, heading or cell.
pub(super) struct Escaper<'a> {
    inline: &'a Inline,
    in_cell: bool,
    pub in_link: bool,
    /// Whether the block starts with `[`, and so could be taken for a definition.
    pub starts_with_bracket: bool,
    /// Where the last note reference ends in the output. A `[` there would make it the text of a link.
    pub reference_end: Option<usize>,
    after_dollar: bool,
    after_tilde: bool,
    partners: OnceCell<Partners>,
}

/// A delimiter with nothing to pair with means nothing, and needs no backslash.
struct Partners {
    star: bool,
    underscore: bool,
    backtick: bool,
    strike: bool,
    math: bool,
    at_sign: bool,
}

impl Partners {
    fn of(inline: &Inline) -> Self {
        let several = |byte: u8| memchr::memchr_iter(byte, inline.text.as_bytes()).nth(1).is_some();
        let styled = |style: Style| inline.runs.iter().any(|run| run.style.intersects(style));
        Self {
            star: several(b'*') || styled(Style::STRONG | Style::EMPHASIS),
            underscore: several(b'_'),
            backtick: several(b'`') || styled(Style::CODE),
            strike: styled(Style::STRIKE),
            // A `$` in code cannot be escaped, yet it can close a formula.
            math: inline.spans().any(|(range, run)| {
                run.kind == RunKind::Math || (run.style.intersects(Style::CODE) && inline.text[range].contains('$'))
            }),
            at_sign: inline.text.contains('@'),
        }
    }
}

impl<'a> Escaper<'a> {
    pub fn new(inline: &'a Inline, in_cell: bool) -> Self {
        let partners = OnceCell::new();
        Self {
            inline,
            in_cell,
            in_link: false,
            starts_with_bracket: false,
            reference_end: None,
            after_dollar: false,
            after_tilde: false,
            partners,
        }
    }

    /// Appends `text`. At the start of a line, more characters mean something.
    pub fn write(&mut self, mut text: &str, starts_line: bool, out: &mut String) {
        if starts_line && let Some(at) = block_marker(text) {
            out.extend([&text[..at], "\\", &text[at..=at]]);
            text = &text[at + 1..];
        }
        let (mut written, mut from) = (0, 0);
        while let Some(at) = scan::find(text.as_bytes(), from, may_be_markup) {
            let byte = text.as_bytes()[at];
            out.push_str(&text[written..at]);
            (written, from) = (at, at + 1);
            if byte == b'[' && self.reference_end == Some(out.len()) {
                // pulldown-cmark overlooks a backslash here.
                out.push_str("&#91;");
                written += 1;
            } else if self.is_markup(byte, out, &text[from..]) {
                out.push('\\');
            }
        }
        out.push_str(&text[written..]);
    }

    fn is_markup(&mut self, byte: u8, before: &str, after: &str) -> bool {
        let (previous, next) = (before.chars().next_back(), after.chars().next());
        let partners = || self.partners.get_or_init(|| Partners::of(self.inline));
        let between = |test: fn(char) -> bool| previous.is_some_and(test) && next.is_some_and(test);
        let follows_space = previous.is_none_or(char::is_whitespace);
        match byte {
            b'\\' => next.is_none_or(|next| next.is_ascii_punctuation()),
            b'*' => !between(|c| c == ' ') && partners().star,
            b'_' => !between(|c| c == ' ') && !between(char::is_alphanumeric) && partners().underscore,
            b'`' => partners().backtick,
            // Of two, it is enough to stop the one that could close.
            b'~' => partners().strike || (std::mem::replace(&mut self.after_tilde, true) && !follows_space),
            b'$' => partners().math || (std::mem::replace(&mut self.after_dollar, true) && !follows_space),
            b'[' | b']' => self.in_link,
            b'(' => previous == Some(']'),
            b':' => previous == Some(']') && self.starts_with_bracket,
            b'^' => previous == Some('['),
            b'<' => {
                next.is_none_or(|c| c.is_ascii_alphabetic() || "/!?".contains(c) || (c != ' ' && partners().at_sign))
            }
            b'&' => is_reference(after),
            _ => self.in_cell,
        }
    }
}

/// The offset of the character that would make a line of text a heading, quote, list, rule or table.
fn block_marker(line: &str) -> Option<usize> {
    let bytes = line.as_bytes();
    let ends_marker = |at: usize| bytes.get(at).is_none_or(|&byte| byte == b' ');
    let leading = |test: fn(&u8) -> bool| bytes.iter().take_while(|byte| test(byte)).count();
    match bytes.first()? {
        b'>' => Some(0),
        b'#' => ends_marker(leading(|&byte| byte == b'#')).then_some(0),
        b'-' | b'+' | b'*' if ends_marker(1) => Some(0),
        b'-' | b'=' | b'_' | b'*' | b'|' | b':' => {
            (leading(|byte| b"-=_*|: ".contains(byte)) == bytes.len()).then_some(0)
        }
        b'[' => matches!(bytes, [_, b' ' | b'x' | b'X', b']', ..]).then_some(0),
        b'0'..=b'9' => {
            let digits = leading(u8::is_ascii_digit);
            (digits <= MAX_LIST_DIGITS && matches!(bytes.get(digits), Some(b'.' | b')')) && ends_marker(digits + 1))
                .then_some(digits)
        }
        _ => None,
    }
}

/// Whether `&` followed by this would be read as a character reference.
fn is_reference(after: &str) -> bool {
    let name = after.strip_prefix('#').unwrap_or(after).as_bytes();
    let length = name.iter().take(MAX_REFERENCE).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    length > 0 && name.get(length) == Some(&b';')
}

/// Appends an address so that nothing in it ends the link, or starts anything else.
pub(super) fn write_address(address: &str, out: &mut String) {
    let needs_care = |chunk: Chunk| !chunk.within(b'!', b'~') | chunk.among(*b"()<>\\\"`|$&");
    // One pair at a time, as in Wikipedia's titles, is safe in every parser.
    let balanced = LazyCell::new(|| {
        let mut parentheses = address.matches(['(', ')']);
        std::iter::from_fn(|| Some((parentheses.next()?, parentheses.next()))).all(|pair| pair == ("(", Some(")")))
    });
    let mut rest = address;
    while let Some(at) = scan::find(rest.as_bytes(), 0, needs_care) {
        out.push_str(&rest[..at]);
        let mut chars = rest[at..].chars();
        let c = chars.next().unwrap_or_default();
        rest = chars.as_str();
        match c {
            '(' | ')' if *balanced => out.push(c),
            '$' => out.push_str("\\$"),
            '&' => out.push_str(if is_reference(rest) { "\\&" } else { "&" }),
            _ if c.is_ascii() || c.is_whitespace() || c.is_control() => {
                for byte in c.encode_utf8(&mut [0; 4]).bytes() {
                    let _ = write!(out, "%{byte:02X}");
                }
            }
            _ => out.push(c),
        }
    }
    out.push_str(rest);
}
