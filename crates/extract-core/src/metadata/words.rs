//! Cleans and compares the short texts that metadata is made of.

use crate::html::entities::decode_text;
use crate::text::collapse;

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

/// How much of the key `part` is found in the key `whole`, in percent, by runs of four bytes.
pub(super) fn share_in(part: &str, whole: &str) -> usize {
    if part.is_empty() {
        return 0;
    }
    if whole.contains(part) {
        return 100;
    }
    let runs = part.as_bytes().chunks_exact(4);
    let total = runs.len() + 1;
    runs.filter(|run| whole.as_bytes().windows(4).any(|window| window == *run)).count() * 100 / total
}

/// Whether a `class` or `id` has one of these lower-case words, whole or joined to others in any style.
pub(super) fn names_any(class: &str, words: &[&str]) -> bool {
    !class.is_empty() && words.iter().any(|word| crate::text::mentions(class, word))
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
