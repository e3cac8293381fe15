//! Tells a name from the words around it in a byline.

use super::date::{self, Order};
use crate::text::is_cjk;

/// Room for several names with their degrees.
pub(super) const MAX_NAMES_BYTES: usize = 200;
/// More words than this without a comma or an "and" are a sentence.
const MAX_NAME_WORDS: usize = 6;

/// What introduces an author, in lower case. Each is followed by a space or a colon.
#[rustfmt::skip]
const LABELS: [&str; 34] = [
    "by", "written by", "posted by", "published by", "words by", "story by", "text by", "article by", "post by",
    "authored by", "created by", "submitted by", "started by", "contributed by", "author", "authors", "author(s)",
    "about the author", "von", "autor", "autorin", "geschrieben von", "par", "auteur", "écrit par", "por", "escrito por",
    "autore", "автор", "作者", "撰文", "著者", "執筆", "文",
];
/// What follows a name in a byline, in lower case.
#[rustfmt::skip]
const ENDINGS: [&str; 22] = [
    "on", "in", "at", "am", "le", "el", "for", "published", "posted", "updated", "last", "reviewed", "medically",
    "edited", "follow", "share", "date", "is", "has", "was", "view", "read",
];
/// Whole values that stand where a name would, in lower case.
#[rustfmt::skip]
const PLACEHOLDERS: [&str; 20] = [
    "admin", "administrator", "author", "authors", "unknown", "anonymous", "null", "undefined", "none", "user", "by",
    "name", "default", "guest", "about", "written", "posted", "staff writer", "佚名", "管理员",
];

/// What follows a label such as "Written by" at the start of the text.
pub(super) fn after_label(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let rests = LABELS.iter().filter_map(|label| {
        let rest = text.get(label.len()..).filter(|_| text[..label.len()].eq_ignore_ascii_case(label))?;
        let is_noun = label.starts_with("aut") && !label.ends_with("by") || !label.is_ascii() && !label.contains(' ');
        let has_colon = rest.trim_start().starts_with([':', '：', '/', '|', '｜']);
        (has_colon || rest.trim().is_empty() || (!is_noun && rest.starts_with(char::is_whitespace))).then_some(rest)
    });
    let rest = rests.min_by_key(|rest| rest.len())?;
    Some(rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ':' | '：' | '/' | '|' | '｜')))
}

/// A value that the page declares to be its author, unless it is an address or a placeholder.
pub(super) fn declared(value: &str) -> Option<String> {
    let name = after_label(value).filter(|_| !value.starts_with(['v', 'V'])).unwrap_or(value);
    let is_name = name.len() <= MAX_NAMES_BYTES
        && name.chars().any(char::is_alphabetic)
        && !name.contains("//")
        && !name.starts_with(['/', '#', '{', '@'])
        && !name.starts_with("www.")
        && !PLACEHOLDERS.iter().any(|placeholder| placeholder.eq_ignore_ascii_case(name));
    is_name.then(|| name.to_owned())
}

/// The names at the start of a byline, without the label before them or the date after.
pub(super) fn shown(byline: &str) -> Option<String> {
    let mut text = after_label(byline).unwrap_or(byline);
    if let Some((_, start)) = date::find(text, Order::DayFirst) {
        text = &text[..start];
    }
    let mut end = 0;
    for word in text.split(['|', '•', '·', '—', '–', '/', '»', '(', '｜', '（']).next()?.split_inclusive(' ')
    {
        let bare = word.trim_end_matches([' ', ':', ',']);
        let is_ending = ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(bare))
            || bare == "-"
            || word.contains([':', '：'])
            || (end > 0 && bare.starts_with(|c: char| c.is_ascii_digit() || c == '@'));
        if is_ending {
            break;
        }
        end += word.len();
    }
    let names = text[..end].trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '-' | ';' | '，' | '@'));
    let mut runs = names.split([',', '&', ';']).flat_map(|run| run.split(" and "));
    let is_sentence =
        runs.any(|run| run.split_whitespace().count() > MAX_NAME_WORDS) || names.contains(['。', '?', '!']);
    let is_count = names.starts_with(|c: char| c.is_ascii_digit()) && names.contains(' ');
    declared(names).filter(|_| !is_sentence && !is_count)
}

/// Whether the text is written as names are, where no markup says that it is one.
pub(super) fn is_capitalized(names: &str) -> bool {
    let words = names.split_whitespace().count();
    let capitals = names.split_whitespace().filter(|word| word.starts_with(|c: char| c.is_uppercase() || is_cjk(c)));
    capitals.count() * 2 > words
}
