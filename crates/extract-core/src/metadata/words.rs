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
