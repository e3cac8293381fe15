//! Elements that would run into each other.

use super::terms::ink;
use super::view::Shown;

const PHRASES: &[&str] = &["span", "a", "label", "time", "small", "cite", "b", "strong", "i", "em"];

pub fn is_inline_code(shown: Shown<'_>) -> bool {
    shown.is_any(&["code", "kbd", "samp", "tt"]) || (shown.is("dt") && shown.node().has_class(&["sig"]))
}

pub fn runs_into_previous(second: Shown<'_>) -> bool {
    let Some(first) = second.previous_sibling() else { return false };
    if !first.is_any(PHRASES) || !second.is_any(PHRASES) || second.size() < 2 {
        return false;
    }
    let Some((before, _)) = characters(first).last() else { return false };
    let Some((after, text)) = characters(second).next() else { return false };
    if second.ancestors().any(is_inline_code) || text.ancestors().any(|outer| outer.is_any(&["sup", "sub"])) {
        return false;
    }
    if first.is_any(&["label", "time"]) || second.is_any(&["label", "time"]) {
        return before.is_alphanumeric() && after.is_alphanumeric();
    }
    (is_field(first) || is_field(second))
        && (before.is_lowercase() || before.is_ascii_digit())
        && (after.is_uppercase() || after.is_ascii_digit())
}

fn characters(shown: Shown<'_>) -> impl Iterator<Item = (char, Shown<'_>)> {
    shown.descendants().flat_map(|inner| ink(inner.node().text().unwrap_or("")).map(move |c| (c, inner)))
}

fn is_field(shown: Shown<'_>) -> bool {
    let is_bare_in_paragraph = shown.node().value("class").is_empty() && shown.parent().is_some_and(|it| it.is("p"));
    shown.is_any(&["small", "cite"])
        || (shown.is_any(&["span", "a"]) && !shown.node().has("style") && !is_bare_in_paragraph)
}
