//! Cleans and compares the short texts that metadata is made of.

use crate::base::text::{collapse, mentions};
use crate::parse::Tag;
use crate::parse::entities::decode_text;
use crate::view::{ItemId, Marks, View};

/// The [`likeness`] from which a heading is a declared title in other words.
pub(super) const ALIKE: usize = 40;

/// A declared value as one line of text, if it has any. Sites escape these once too often, or not at all.
pub(super) fn plain(value: &str) -> Option<String> {
    let line = collapse(&decode_text(value));
    (!line.is_empty()).then_some(line)
}

/// Letters and digits in lower case: what is left to compare when typography is ignored.
pub(super) fn key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            key.push(c.to_ascii_lowercase());
        } else if !c.is_ascii() && c.is_alphanumeric() {
            key.extend(c.to_lowercase());
        }
    }
    key
}

/// How alike two keys are, in percent: the mean of how much of each is found in the other.
pub(super) fn likeness(one: &str, other: &str) -> usize {
    (share_in(one, other) + share_in(other, one)) / 2
}

/// By runs of four bytes, which serves scripts with and without spaces.
fn share_in(part: &str, whole: &str) -> usize {
    if part.is_empty() {
        return 0;
    }
    if whole.contains(part) {
        return 100;
    }
    let (runs, _) = part.as_bytes().as_chunks::<4>();
    let found = runs.iter().filter(|&run| whole.as_bytes().windows(4).any(|window| window == run));
    found.count() * 100 / (runs.len() + 1)
}

/// An item's text on one line, with a space wherever the layout parts it.
pub(crate) fn shown_text(view: &View<'_>, index: ItemId) -> String {
    let is_apart =
        |index: ItemId| view.items[index].is(Marks::BLOCK | Marks::SPACED) || view.items[index].tag == Tag::Br;
    let mut text = String::new();
    let mut apart_until = Vec::new();
    for inner in view.subtree(index) {
        while apart_until.pop_if(|end| *end <= inner).is_some() {
            text.push(' ');
        }
        if view.items[inner].is(Marks::TEXT) {
            text.push_str(view.items[inner].text);
        } else if is_apart(inner) {
            text.push(' ');
            apart_until.push(view.end(inner));
        }
    }
    collapse(&text)
}

/// Whether a class, id or label has one of these lower-case words, whole or joined to others in any style.
pub(super) fn names_any(class: &str, words: &[&str]) -> bool {
    !class.is_empty() && words.iter().any(|word| mentions(class, word))
}

/// A declared text without the tags that publishing systems leave in it. A `<` that starts no tag stays.
pub(super) fn without_markup(text: &str) -> Option<String> {
    #[rustfmt::skip]
    const INLINE: [&str; 9] = ["a", "b", "i", "u", "em", "strong", "span", "sup", "sub"];
    const BLOCKS: [&str; 15] =
        ["p", "br", "div", "ul", "ol", "li", "h1", "h2", "h3", "h4", "img", "meta", "table", "tr", "td"];
    // Without an end tag or a line break, the text speaks of tags and has none.
    if !text.contains("</") && !text.contains("<br") {
        return (!text.is_empty()).then(|| text.to_owned());
    }
    let mut pieces = text.split('<');
    let mut bare = pieces.next()?.to_owned();
    for piece in pieces {
        let name = piece.trim_start_matches('/').split([' ', '>', '/']).next().unwrap_or("");
        let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        match piece.split_once('>') {
            Some((_, rest)) if is_among(&INLINE) => bare.push_str(rest),
            Some((_, rest)) if is_among(&BLOCKS) => bare.extend([" ", rest]),
            _ => bare.extend(["<", piece]),
        }
    }
    plain(&bare)
}
