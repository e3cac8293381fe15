//! Finds the rules and declarations of a style sheet without reading them.
//!
//! Pages carry far more CSS than text, and nearly all of it is for other pages or other properties. Tokenizing it would
//! take longer than the rest of the work, so this only looks for braces, outside strings and comments.

use super::media::holds_on_desktop;
use crate::base::scan;

/// Conditions and layers inside each other. Deeper rules are not read.
const MAX_NESTING: usize = 16;
const MAX_ANSWERS: usize = 32;
/// Rules in no layer win over those in any.
pub(super) const NO_LAYER: u16 = u16::MAX;

pub(super) struct Written<'t> {
    pub selectors: &'t str,
    /// The sheet from the start of the selectors, since a search is quicker where it need not mind an end.
    pub onwards: &'t [u8],
    pub block: &'t str,
    /// Later layers have higher numbers.
    pub layer: u16,
}

/// Reads all of a page's sheets, in order.
#[derive(Default)]
pub(super) struct Reader<'t> {
    layers: u16,
    /// A page repeats a few media queries many times.
    answers: Vec<(&'t str, bool)>,
}

impl<'t> Reader<'t> {
    /// Gives the style rules that apply on a desktop's screen.
    pub fn rules(&mut self, css: &'t str, mut found: impl FnMut(Written<'t>)) {
        // The layer of each open at-rule.
        let (mut at, mut open) = (0, Vec::new());
        while let Some(end) = next_mark(css, at, b';') {
            let prelude = trim_start(&css[at..end]);
            at = end + 1;
            match css.as_bytes()[end] {
                b'{' => {}
                b'}' => {
                    open.pop();
                    continue;
                }
                _ => continue,
            }
            let mut layer = open.last().copied().unwrap_or(NO_LAYER);
            let Some(at_rule) = prelude.strip_prefix('@') else {
                let close = block_end(css, at);
                found(Written {
                    selectors: prelude,
                    onwards: &css.as_bytes()[end - prelude.len()..],
                    block: &css[at..close],
                    layer,
                });
                at = close + 1;
                continue;
            };
            let (name, condition) = at_rule.split_at(at_rule.bytes().take_while(u8::is_ascii_alphabetic).count());
            let is = |known: &str| name.eq_ignore_ascii_case(known);
            if is("layer") {
                self.layers = (self.layers + 1).min(NO_LAYER - 1);
                layer = self.layers;
            }
            let applies = is("layer")
                || ((is("media") || is("container")) && self.holds(condition))
                || (is("supports") && !condition.trim_start_matches([' ', '(']).starts_with("not"));
            if applies && open.len() < MAX_NESTING {
                open.push(layer);
            } else {
                at = nested_block_end(css, at) + 1;
            }
        }
    }

    fn holds(&mut self, query: &'t str) -> bool {
        if let Some(&(_, holds)) = self.answers.iter().find(|(known, _)| *known == query) {
            return holds;
        }
        let holds = holds_on_desktop(query);
        self.answers.extend((self.answers.len() < MAX_ANSWERS).then_some((query, holds)));
        holds
    }
}

/// The names and values in a block, without the rules nested in it. `is_wanted` sees each declaration first.
pub(super) fn declarations(block: &str, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = (&str, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < block.len() {
            let (start, end) = (at, next_mark(block, at, b';').unwrap_or(block.len()));
            at = end + 1;
            if block.as_bytes().get(end) == Some(&b'{') {
                at = nested_block_end(block, at) + 1;
            } else {
                let declaration = trim_start(&block[start..end]);
                if is_wanted(declaration)
                    && let Some(colon) = find_any(declaration.as_bytes(), 0, [b':'])
                {
                    return Some((declaration[..colon].trim_ascii_end(), &declaration[colon + 1..]));
                }
            }
        }
        None
    })
}

/// Old pages wrap a sheet in an HTML comment.
#[inline(always)]
pub(super) fn trim_start(css: &str) -> &str {
    if matches!(css.as_bytes().first(), Some(b'.' | b'a'..=b'z')) { css } else { trim_slowly(css) }
}

fn trim_slowly(mut css: &str) -> &str {
    loop {
        css = css.trim_ascii_start();
        css = match css.as_bytes() {
            [b'/', b'*', ..] => css[2..].split_once("*/").map_or("", |(_, rest)| rest),
            [b'<', b'!', b'-', b'-', ..] => &css[4..],
            [b'-', b'-', b'>', ..] => &css[3..],
            _ => return css,
        };
    }
}

/// The offset of the brace that closes a block, from inside it.
#[inline(always)]
fn block_end(css: &str, at: usize) -> usize {
    // Most blocks have nothing in them that needs care.
    match find_any(css.as_bytes(), at, [b'{', b'}', b'"', b'\'', b'*', b'\\']) {
        Some(mark) if css.as_bytes()[mark] == b'}' => mark,
        mark => nested_block_end(css, mark.unwrap_or(css.len())),
    }
}

fn nested_block_end(css: &str, mut at: usize) -> usize {
    let mut depth = 0usize;
    while let Some(brace) = next_mark(css, at, b'}') {
        match css.as_bytes()[brace] {
            b'{' => depth += 1,
            _ if depth == 0 => return brace,
            _ => depth -= 1,
        }
        at = brace + 1;
    }
    css.len()
}

/// The next brace or `also` that is in no string or comment.
#[inline(always)]
fn next_mark(css: &str, mut at: usize, also: u8) -> Option<usize> {
    let bytes = css.as_bytes();
    loop {
        at = find_any(bytes, at, [b'{', b'}', b'"', b'\'', b'*', b'\\', also])?;
        match bytes[at] {
            b'\\' => at += 2,
            b'*' if bytes[..at].ends_with(b"/") => at += css[at + 1..].find("*/")? + "**/".len(),
            b'*' => at += 1,
            quote @ (b'"' | b'\'') => at = string_end(bytes, at + 1, quote)? + 1,
            _ => return Some(at),
        }
    }
}

fn string_end(bytes: &[u8], mut at: usize, quote: u8) -> Option<usize> {
    loop {
        at = find_any(bytes, at, [quote, b'\n', b'\\'])?;
        if bytes[at] != b'\\' {
            return Some(at);
        }
        at += 2;
    }
}

#[inline(always)]
fn find_any<const N: usize>(bytes: &[u8], at: usize, wanted: [u8; N]) -> Option<usize> {
    scan::find(bytes, at, |chunk| chunk.among(wanted))
}
