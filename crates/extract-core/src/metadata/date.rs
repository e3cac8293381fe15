//! Reads calendar dates from text, in the forms of English, Chinese, Japanese, Korean and the main European languages.

use std::fmt;
use std::ops::RangeInclusive;

use crate::lexicon::dates::{FILLERS, month};

/// Earlier years are history or placeholders (`0001`, `1970`), later ones are other numbers.
const YEARS: RangeInclusive<u32> = 1971..=2099;

/// No longer than `, ` or ` / `.
const MAX_GAP_BYTES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Date {
    year: u32,
    month: u32,
    day: u32,
}

impl Date {
    fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let days = match month {
            2 => 28 + u32::from(year.is_multiple_of(4)),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => return None,
        };
        (YEARS.contains(&year) && (1..=days).contains(&day)).then_some(Self { year, month, day })
    }

    pub fn next_day(self) -> Self {
        let Self { year, month, day } = self;
        let following = [(year, month, day + 1), (year, month + 1, 1), (year + 1, 1, 1)];
        following.into_iter().find_map(|(year, month, day)| Self::new(year, month, day)).unwrap_or(self)
    }

    /// A Unix time in seconds or milliseconds, as a day in UTC.
    pub fn from_timestamp(digits: &str) -> Option<Self> {
        const SECONDS_IN_A_DAY: u64 = 86_400;
        let seconds: u64 = digits.get(..10).filter(|_| matches!(digits.len(), 10 | 13))?.parse().ok()?;
        let mut days = (seconds / SECONDS_IN_A_DAY).checked_sub(365)? as u32;
        for (year, month) in YEARS.flat_map(|year| (1..=12).map(move |month| (year, month))) {
            if let Some(date) = Self::new(year, month, days + 1) {
                return Some(date);
            }
            days -= (28..=31).rfind(|&last| Self::new(year, month, last).is_some())?;
        }
        None
    }

    /// Eight digits, as in `20240131`.
    pub fn compact(digits: &str) -> Option<Self> {
        let number: u32 = digits.parse().ok().filter(|_| digits.len() == 8)?;
        Self::new(number / 10_000, number / 100 % 100, number % 100)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// How to read `03/04/2020`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
    Unknown,
}

impl Order {
    pub fn of(language: Option<&str>) -> Self {
        match language {
            Some("en-US") => Self::MonthFirst,
            None | Some("en" | "en-CA") => Self::Unknown,
            Some(_) => Self::DayFirst,
        }
    }
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    start: usize,
    /// What stands between the token before and this one.
    gap: &'a str,
}

/// The first whole date in the text, and where it starts.
pub(super) fn find(text: &str, order: Order) -> Option<(Date, usize)> {
    may_have_year(text).then(|| all(text, order).next())?
}

/// A quick test that rules out most text with a number in it.
pub(super) fn may_have_year(text: &str) -> bool {
    text.as_bytes()
        .windows(4)
        .any(|four| matches!(four, [b'1', b'9', ..] | [b'2', b'0', ..]) && four.iter().all(u8::is_ascii_digit))
}

/// Every whole date in the text, and where it starts.
pub(super) fn all(text: &str, order: Order) -> impl Iterator<Item = (Date, usize)> {
    let mut window = [None, None];
    tokens(text).filter_map(move |token| {
        let [first, second] = window;
        window = [second, Some(token)];
        let date = read([first?, second?, token], order)?;
        window = [None, None];
        Some((date, first?.start))
    })
}

/// Runs of digits and runs of letters, without the fillers.
fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    let all = std::iter::from_fn(move || {
        let start = end + text[end..].find(|c: char| c.is_ascii_digit() || c.is_alphabetic())?;
        let is_number = text.as_bytes()[start].is_ascii_digit();
        let length = text[start..].find(|c: char| if is_number { !c.is_ascii_digit() } else { !c.is_alphabetic() });
        let gap = &text[end..start];
        end = length.map_or(text.len(), |length| start + length);
        Some(Token { text: &text[start..end], start, gap })
    });
    let mut unit = None;
    all.filter_map(move |token| {
        if FILLERS.has(token.text) {
            // `2024年1月` separates numbers as `2024-1-` does.
            unit = (token.text.len() == "年".len() && !token.text.is_ascii()).then_some("-");
            return None;
        }
        Some(Token { gap: unit.take().unwrap_or(token.gap), ..token })
    })
}

fn read([first, second, third]: [Token<'_>; 3], order: Order) -> Option<Date> {
    let number = |token: Token<'_>, digits: RangeInclusive<usize>| {
        digits.contains(&token.text.len()).then(|| token.text.parse::<u32>().ok()).flatten()
    };
    let (year, small) = (|token| number(token, 4..=4), |token| number(token, 1..=2));
    if second.gap.len() > MAX_GAP_BYTES || third.gap.len() > MAX_GAP_BYTES {
        return None;
    }
    let separator = Some(second.gap.trim()).filter(|&gap| gap == third.gap.trim() && matches!(gap, "-" | "/" | "."));
    if let Some(year) = year(first) {
        let day = small(third)?;
        return Date::new(year, separator.and_then(|_| small(second)).or_else(|| month(second.text))?, day);
    }
    let year = year(third)?;
    match (small(first), small(second)) {
        (Some(day), None) => Date::new(year, month(second.text)?, day),
        (None, Some(day)) => Date::new(year, month(first.text)?, day),
        (Some(one), Some(other)) => match (Date::new(year, other, one), Date::new(year, one, other), separator?) {
            (Some(day_first), Some(month_first), separator) if one != other => match order {
                Order::MonthFirst => Some(month_first),
                Order::Unknown if separator != "." => None,
                _ => Some(day_first),
            },
            (day_first, month_first, _) => day_first.or(month_first),
        },
        (None, None) => None,
    }
}
