//! Tells a name from the words around it in a byline.

use super::date::{self, Order};
use super::words::without_markup;

/// Room for several names with their degrees.
pub(super) const MAX_NAMES_BYTES: usize = 200;
/// More words than this without a comma or an "and" are a sentence.
const MAX_NAME_WORDS: usize = 6;

/// What introduces an author, in lower case. 
#[rustfmt::skip]
const LABELS: [&str; 32] = [
    "by", "written by", "posted by", "published by", "words by", "story by", "text by", "article by", "post by",
    "authored by", "created by", "submitted by", "started by", "contributed by", "articles by", "all articles by",
    "view all posts by", "this post was written by", "this article was written by", "von", "geschrieben von", "par",
    "écrit par", "por", "escrito por", "publicado por", "scritto da", "geschreven door", "skrevet av", "skrevet af",
    "ditulis oleh", "بقلم",
];
/// "By" in languages where it starts much else. It counts only in an element that is known to be a byline.
const WEAK_LABELS: [&str; 5] = ["di", "door", "av", "af", "oleh"];
/// These introduce an author only before a colon, or in an element of their own.
#[rustfmt::skip]
const NOUN_LABELS: [&str; 24] = [
    "author", "authors", "author(s)", "about the author", "contributors", "autor", "autorin", "auteur", "autore",
    "Автор", "作者", "本文作者", "文章作者", "撰文", "著者", "文", "执笔", "執筆", "글", "autora", "yazar", "penulis",
    "szerző", "tác giả",
];
/// What follows a name in a byline, in lower case.
#[rustfmt::skip]
const ENDINGS: [&str; 24] = [
    "on", "in", "at", "for", "published", "posted", "updated", "last", "reviewed", "medically",
    "edited", "follow", "share", "date", "is", "has", "was", "view", "read", "publié", "publicado", "pubblicato",
    "veröffentlicht", "aktualisiert",
];
/// "On" before a date. With a capital, and no comma before it, it is a name such as Le.
const DATE_WORDS: [&str; 6] = ["am", "le", "el", "em", "il", "op"];
/// The parts of a name that have no capital.
const PARTICLES: [&str; 14] =
    ["de", "del", "della", "la", "da", "das", "do", "dos", "di", "du", "van", "von", "der", "den"];
/// Whole values that stand where a name would, in lower case.
#[rustfmt::skip]
const PLACEHOLDERS: [&str; 22] = [
    "admin", "administrator", "webmaster", "author", "authors", "topic author", "unknown", "anonymous", "null",
    "undefined", "none", "user", "by", "name", "default", "guest", "about", "written", "posted", "community", "佚名",
    "管理员",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// What follows a label such as "Written by" at the start of the text.
pub(super) fn after_label(text: &str) -> Option<&str> {
    let is_colon = |c: char| matches!(c, ':' | '：' | '/' | '|' | '｜');
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let initial = text.bytes().next()?.to_ascii_lowercase();
    let after = |label: &&str| {
        let start = text.get(..label.len()).filter(|_| label.as_bytes()[0] == initial)?;
        start.eq_ignore_ascii_case(label).then(|| &text[label.len()..])
    };
    let ends_label = |rest: &&str| rest.trim_start().chars().next().is_none_or(is_colon);
    let phrases =
        LABELS.iter().filter_map(after).filter(|rest| rest.starts_with(char::is_whitespace) || ends_label(rest));
    let rest = phrases.chain(NOUN_LABELS.iter().filter_map(after).filter(ends_label)).next()?;
    Some(rest.trim_start_matches(|c: char| c.is_whitespace() || is_colon(c)))
}

/// A value that the page declares to be its author, unless it is an address or a placeholder.
pub(super) fn declared(value: &str) -> Option<String> {
    let value = &*without_markup(value)?;
    let name = after_label(value).filter(|_| !value.starts_with(['v', 'V'])).unwrap_or(value);
    let is_address = |rest: &str| rest.contains('@') && !rest.contains(' ');
    let name = name
        .split_once(" <")
        .or_else(|| name.split_once(" ("))
        .filter(|(_, rest)| is_address(rest))
        .map_or(name, |(name, _)| name);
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
    let after_weak_label = || {
        let (first, rest) = byline.split_once(' ')?;
        let is_full_name = rest.split(' ').filter(|word| word.starts_with(char::is_uppercase)).count() > 1;
        (is_full_name && WEAK_LABELS.iter().any(|label| label.eq_ignore_ascii_case(first))).then_some(rest)
    };
    let mut text = after_label(byline).or_else(after_weak_label).unwrap_or(byline);
    if let Some((_, start)) = date::find(text, Order::DayFirst) {
        text = &text[..start];
    }
    let mut end = 0;
    for word in text.split(['|', '•', '·', '—', '–', '/', '»', '(', '｜', '（']).next()?.split_inclusive(' ')
    {
        let bare = word.trim_end_matches([' ', ':', ',']);
        let is_ending = ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(bare))
            || DATE_WORDS.contains(&bare)
            || ((end == 0 || text[..end].ends_with(", ")) && DATE_WORDS.iter().any(|it| it.eq_ignore_ascii_case(bare)))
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
    let is_weekday = WEEKDAYS.iter().any(|day| day.eq_ignore_ascii_case(names) || day[..3].eq_ignore_ascii_case(names));
    declared(names).filter(|_| !is_sentence && !is_count && !is_weekday && date::month(names).is_none())
}

/// `Doe, Jane` as `Jane Doe`, since commas separate authors.
pub(super) fn given_name_first(cited: String) -> String {
    match cited.split_once(", ") {
        Some((family, given)) if !given.contains(',') => format!("{given} {family}"),
        _ => cited,
    }
}

/// Whether the text is written as names are.
pub(super) fn is_capitalized(names: &str) -> bool {
    let words = || names.split_whitespace().enumerate().filter(|(at, word)| *at == 0 || !PARTICLES.contains(word));
    // Many scripts have no capitals.
    let capitals = words().filter(|(_, word)| word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase()));
    capitals.count() * 5 >= words().count() * 3
}

/// Whether the text has the shape of one person's name: two or three capitalised words.
pub(super) fn is_personal(name: &str) -> bool {
    let is_name = |word: &str| {
        let mut letters = word.chars();
        letters.next().is_some_and(char::is_uppercase)
            && letters.all(|c| c.is_lowercase() || matches!(c, '.' | '-' | '\''))
    };
    matches!(name.split(' ').count(), 2 | 3)
        && name.split(' ').all(is_name)
        && !name.starts_with("The ")
        && !is_company(name)
}

pub(super) fn is_company(name: &str) -> bool {
    const ENDINGS: [&str; 9] = ["inc", "ltd", "llc", "gmbh", "ag", "group", "company", "corporation", "university"];
    let last = name.trim_end_matches('.').rsplit(' ').next().unwrap_or(name);
    ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(last))
}
