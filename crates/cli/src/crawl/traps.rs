//! Notices when a site makes up addresses without end, or gives one page under many.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use super::scope::is_token;
use super::state::Seen;

pub(super) const MAX_ADDRESS_BYTES: usize = 2048;
/// A relative link that is served under every folder adds one more of itself each time.
const MAX_SEGMENT_COPIES: usize = 3;
const MAX_SEGMENTS: usize = 24;
/// A family of addresses is closed when its pages in a row have this much staleness between them.
const MAX_STALENESS: u32 = 1200;
/// So a calendar ends after 24 months that say nothing new, or after 120 that only lead to more dates. Any other family
/// ends after 1,200 pages that differ in nothing but numbers.
const STALE_DATE: u32 = 50;
const BARREN_DATE: u32 = 10;
const STALE_PAGE: u32 = 1;
const CALENDAR_WORDS: [&str; 12] = [
    "calendar",
    "calendars",
    "cal",
    "kalender",
    "calendrier",
    "calendario",
    "date",
    "day",
    "week",
    "month",
    "year",
    "ym",
];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// What a page's links need to know of it.
pub(super) struct Referrer {
    pub url: Url,
    text: String,
}

impl Referrer {
    pub fn new(url: &Url, seen: &Seen) -> Self {
        Self { url: url.clone(), text: seen.text.clone() }
    }

    /// Whether the same page came back from a folder further down, as from a server that answers any path.
    pub fn is_echoed_by(&self, url: &Url, seen: &Seen) -> bool {
        self.text == seen.text && url.path().matches('/').count() > self.url.path().matches('/').count()
    }
}

#[derive(Default)]
pub(super) struct Traps {
    gists: HashSet<String>,
    /// By family.
    staleness: HashMap<String, u32>,
}

impl Traps {
    /// `leads_on` says that the page has a link to something new that is not a date.
    pub fn see(&mut self, url: &Url, seen: &Seen, leads_on: bool) {
        let is_stale = !self.gists.insert(seen.gist.clone());
        let added = match (is_dated(url), is_stale) {
            (true, _) if leads_on => 0,
            (true, true) => STALE_DATE,
            (true, false) if names_calendar(url) => BARREN_DATE,
            (false, true) => STALE_PAGE,
            _ => 0,
        };
        if added == 0 {
            self.staleness.remove(&family(url));
        } else {
            *self.staleness.entry(family(url)).or_default() += added;
        }
    }

    /// Whether a link only leads further into a trap.
    pub fn catches(&self, url: &Url, from: &Url) -> bool {
        let segments: Vec<_> = url.path().split('/').filter(|segment| !segment.is_empty()).collect();
        let is_repeated = |own: &&str| segments.iter().filter(|other| *other == own).count() > MAX_SEGMENT_COPIES;
        let own = family(url);
        url.as_str().len() > MAX_ADDRESS_BYTES
            || segments.len() > MAX_SEGMENTS
            || segments.iter().any(is_repeated)
            || (self.staleness.get(&own).is_some_and(|&staleness| staleness >= MAX_STALENESS)
                && (own == family(from) || (is_dated(url) && is_dated(from))))
    }
}

/// The same for the addresses that one page is likely to be served under.
pub(super) fn place(url: &Url) -> String {
    let path = percent_decode_str(url.path()).decode_utf8_lossy().to_lowercase();
    let is_index = |segment: &str| segment.split_once('.').is_some_and(|(stem, _)| matches!(stem, "index" | "default"));
    let segments = path.split('/').map(|segment| segment.split(';').next().unwrap_or(segment));
    let telling = segments.filter(|segment| !segment.is_empty() && !is_index(segment) && !is_token(segment));
    telling.map(|segment| segment.trim_end_matches(".html")).fold(url.authority().to_owned(), |all, it| all + "/" + it)
}

/// An address's path without its numbers and months, and whether it has a query.
fn family(url: &Url) -> String {
    let segments = url.path().split('/').filter(|segment| !is_token(segment));
    let named = segments.flat_map(|segment| words(segment).filter(|word| !is_month(word)).chain(["/".to_owned()]));
    named.chain(url.query().map(|_| "?".to_owned())).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty()).map(str::to_ascii_lowercase)
}

fn is_month(word: &str) -> bool {
    MONTHS.iter().any(|month| *month == word || month[..3] == *word)
}

fn names_calendar(url: &Url) -> bool {
    let rest = &url[Position::BeforePath..];
    rest.contains(|c: char| c.is_ascii_digit()) && words(rest).any(|word| CALENDAR_WORDS.contains(&&*word))
}

/// Whether it has a year with its month, or the words of a calendar.
pub(super) fn is_dated(url: &Url) -> bool {
    let rest = &url[Position::BeforePath..];
    let numbers: Vec<_> = rest.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).collect();
    let is_year = |digits: &str| digits.len() == 4 && matches!(digits.parse(), Ok(1800..=2999));
    let is_month_number = |digits: &str| digits.len() <= 2 && matches!(digits.parse(), Ok(1..=12));
    let is_compact =
        |digits: &&str| matches!(digits.len(), 6 | 8) && is_year(&digits[..4]) && is_month_number(&digits[4..6]);
    names_calendar(url)
        || numbers.iter().any(is_compact)
        || numbers.windows(2).any(|pair| {
            (is_year(pair[0]) && is_month_number(pair[1])) || (is_month_number(pair[0]) && is_year(pair[1]))
        })
        || (numbers.iter().any(|number| is_year(number)) && words(rest).any(|word| is_month(&word)))
}
