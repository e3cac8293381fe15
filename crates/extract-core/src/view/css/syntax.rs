//! Finds the rules and declarations of a style sheet without reading them.
//!
//! Pages carry far more CSS than text, and nearly all of it is for other pages or other properties. Tokenizing it would
//! take longer than the rest of the work, so this only looks for braces, outside strings and comments.

use wide::u8x16;

use super::media::holds_on_desktop;

/// Conditions and layers inside each other. Deeper rules are not read.
const MAX_NESTING: usize = 16;
/// Rules in no layer win over those in any.
pub(super) const NO_LAYER: u16 = u16::MAX;

pub(super) struct Rule<'t> {
    pub selectors: &'t str,
    pub block: &'t str,
    /// Later layers have higher numbers.
    pub layer: u16,
}

/// Gives the style rules that apply on a desktop's screen. `layers` counts the layers of all the page's sheets.
pub(super) fn rules<'t>(css: &'t str, layers: &mut u16, mut found: impl FnMut(Rule<'t>)) {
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
            found(Rule { selectors: prelude, block: &css[at..close], layer });
            at = close + 1;
            continue;
        };
        let (name, condition) = at_rule.split_at(at_rule.bytes().take_while(u8::is_ascii_alphabetic).count());
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is("layer") {
            *layers = (*layers + 1).min(NO_LAYER - 1);
            layer = *layers;
        }
        let applies = is("layer")
            || ((is("media") || is("container")) && holds_on_desktop(condition))
            || (is("supports") && !condition.trim_start_matches([' ', '(']).starts_with("not"));
        if applies && open.len() < MAX_NESTING {
            open.push(layer);
        } else {
            at = block_end(css, at) + 1;
        }
    }
}

/// Each name and value in a block, without the rules nested in it.
pub(super) fn declarations(block: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < block.len() {
            let (start, end) = (at, next_mark(block, at, b';').unwrap_or(block.len()));
            at = end + 1;
            if block.as_bytes().get(end) == Some(&b'{') {
                at = block_end(block, at) + 1;
            } else {
                let declaration = trim_start(&block[start..end]);
                if let Some(colon) = declaration.bytes().position(|byte| byte == b':') {
                    return Some((declaration[..colon].trim_ascii_end(), &declaration[colon + 1..]));
                }
            }
        }
        None
    })
}

/// Old pages wrap a sheet in an HTML comment.
pub(super) fn trim_start(mut css: &str) -> &str {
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
#[inline]
fn block_end(css: &str, mut at: usize) -> usize {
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
pub(super) fn find_any<const N: usize>(bytes: &[u8], mut at: usize, wanted: [u8; N]) -> Option<usize> {
    while let Some(&chunk) = bytes.get(at..)?.first_chunk::<16>() {
        let chunk = u8x16::from_array(chunk);
        let found = wanted.iter().fold(u8x16::splat(0), |found, &byte| found | chunk.simd_eq(u8x16::splat(byte)));
        match found.to_bitmask() {
            0 => at += 16,
            bits => return Some(at + bits.trailing_zeros() as usize),
        }
    }
    Some(at + bytes[at..].iter().position(|byte| wanted.iter().any(|one| one == byte))?)
}
