//! Tells a name from the words around it in a byline.

use super::date::{self, Order};
use super::words::without_markup;
use crate::lexicon::{bylines, dates};

/// Room for several names with their degrees.
pub(super) const MAX_NAMES_BYTES: usize = 200;
/// More words than this without a comma or an "and" are a sentence.
const MAX_NAME_WORDS: usize = 6;

/// What follows a label such as "Written by" at the start of the text.
pub(super) fn after_label(text: &str) -> Option<&str> {
    let is_colon = |c: char| matches!(c, ':' | '：' | '/' | '|' | '｜');
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let ends_label = |rest: &&str| rest.trim_start().chars().next().is_none_or(is_colon);
    let phrases = bylines::BY.after(text).filter(|rest| rest.starts_with(char::is_whitespace) || ends_label(rest));
    let rest = phrases.chain(bylines::AUTHOR.after(text).filter(ends_label)).next()?;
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
        && !bylines::NOBODY.has(name);
    is_name.then(|| name.to_owned())
}

/// The names at the start of a byline, without the label before them or the date after.
pub(super) fn shown(byline: &str) -> Option<String> {
    let after_weak_label = || {
        let (first, rest) = byline.split_once(' ')?;
        let is_full_name = rest.split(' ').filter(|word| word.starts_with(char::is_uppercase)).count() > 1;
        (is_full_name && bylines::WEAK_BY.has(first)).then_some(rest)
    };
    let mut text = after_label(byline).or_else(after_weak_label).unwrap_or(byline);
    if let Some((_, start)) = date::find(text, Order::DayFirst) {
        text = &text[..start];
    }
    let mut end = 0;
    for word in text.split(['|', '•', '·', '—', '–', '/', '»', '(', '｜', '（']).next()?.split_inclusive(' ')
    {
        let bare = word.trim_end_matches([' ', ':', ',']);
        // With a capital, and no comma before it, a word such as "le" is a name.
        let is_name = bare.starts_with(char::is_uppercase) && end > 0 && !text[..end].ends_with(", ");
        let is_ending = bylines::AFTER_NAME.has(bare)
            || (dates::ON.has(bare) && !is_name)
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
    let is_call = bylines::CALLS.after(names).any(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()));
    let is_date = dates::WEEKDAYS.has(names) || dates::month(names).is_some();
    declared(names).filter(|_| !is_sentence && !is_count && !is_call && !is_date)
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
    let is_particle = |word: &str| word.starts_with(char::is_lowercase) && bylines::PARTICLES.has(word);
    let words = || names.split_whitespace().enumerate().filter(|(at, word)| *at == 0 || !is_particle(word));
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
    bylines::COMPANY.has(name.trim_end_matches('.').rsplit(' ').next().unwrap_or(name))
}
