//! The titles that a page declares, without the site's name, and the choice between them and the headline.

use std::ops::Range;

use super::Page;
use super::linked_data::Class;
use super::site::Site;
use super::words::{ALIKE, key, likeness, plain, shown_text};
use crate::base::text::is_cjk;
use crate::lexicon::bylines::UNTITLED;
use crate::view::{ItemId, View};

/// Longer than this, a text is a paragraph and not a title. It also bounds the cost of comparing two.
const MAX_TITLE_BYTES: usize = 600;
/// After a dash, more words than this go on with the title and do not name a site or a section.
const MAX_SUFFIX_WORDS: usize = 4;
/// Longer than the name of a section.
const MIN_ARTICLE_HEADLINE_SIZE: u32 = 16;

pub(super) struct Titles {
    /// Best first.
    pub declared: Vec<Title>,
    /// The part of a title that turned out to be the site's name.
    pub site_name: Option<String>,
    /// The key of what `<title>` has after its last separator, if that was not recognised as the site's name.
    pub suffix_key: Option<String>,
}

pub(super) struct Title {
    /// Without the site's name, where that is known.
    pub text: String,
    pub key: String,
    /// Nothing more needs to be taken off it.
    is_bare: bool,
    /// It is known to be this page's own, and not one title for the whole site.
    pub is_specific: bool,
}

impl Titles {
    pub fn of(page: &Page<'_>, site: &Site) -> Self {
        let [headline, shared, element] = [
            page.data.text(Class::Work, "headline"),
            page.declared.meta(&["citation_title", "og:title", "twitter:title"]),
            page.declared.title.and_then(|title| plain(title.texts().next()?)),
        ]
        .map(|title| title.filter(|title| title.len() <= MAX_TITLE_BYTES));
        let mut titles = Self { declared: Vec::new(), site_name: None, suffix_key: None };
        for whole in [&headline, &shared, &element].into_iter().flatten() {
            let (text, site_name) = split_off_site(whole, site);
            if titles.declared.iter().any(|known| known.text == text) {
                continue;
            }
            let key = key(text);
            let is_bare = site_name.is_some() || Some(whole) != element.as_ref();
            let is_specific = is_bare && !names_no_page(&key, site);
            titles.declared.push(Title { text: text.to_owned(), key, is_bare, is_specific });
            titles.site_name = titles.site_name.or(site_name.map(str::to_owned));
        }
        titles.declared.sort_by_cached_key(|title| usize::from(names_no_page(&title.key, site)));
        if let (Some(whole), None) = (&element, &titles.site_name)
            && let [_, between @ .., last] = &*parts(whole)
            && (whole.contains('|') || between.iter().all(|part| last.len() <= 2 * part.len()))
        {
            let suffix = key(&whole[last.clone()]);
            titles.suffix_key = titles.declared.iter().all(|title| title.key != suffix).then_some(suffix);
        }
        titles
    }

    /// How nearly a key is one of the declared titles, in percent.
    pub fn likeness(&self, key: &str) -> usize {
        if self.declared.iter().any(|title| title.key == key) {
            return 100;
        }
        // A heading of a word or two is found in a long title by chance, and so is such a title in a numbered heading.
        let is_numbered = key.starts_with(|c: char| c.is_ascii_digit());
        let comparable = self.declared.iter().filter(|title| {
            (key.len() * 5 >= title.key.len() || title.has_part(key))
                && !(is_numbered && key.len() > 2 * title.key.len())
        });
        comparable.map(|title| likeness(key, &title.key)).max().unwrap_or(0)
    }

    /// The headline as shown, unless a declared title proves it to be more than the title, a mere label or a slogan.
    pub fn choose(&self, view: &View<'_>, headline: Option<ItemId>, site: &Site, is_dated: bool) -> Option<String> {
        let best = self.declared.first();
        let Some(headline) = headline else { return best.map(|title| title.main_part().to_owned()) };
        let shown = shown_text(view, headline);
        let shown_key = key(&shown);
        if let Some(best) = best.filter(|best| best.key != shown_key) {
            // A headline may hold a kicker, a subtitle or a count in an element of its own.
            let inner =
                view.descendants(headline).filter(|&index| (1..view.size(headline)).contains(&view.size(index)));
            let is_declared = |key: &str| !site.is(key) && self.declared.iter().any(|title| title.is(key));
            if let Some(text) = inner.map(|index| shown_text(view, index)).find(|text| is_declared(&key(text))) {
                return Some(text);
            }
            let is_part = self.declared.iter().any(|title| title.has_part(&shown_key));
            let is_label = shown.is_ascii() && !shown.contains(' ');
            // An article's editors often word its headline and its title for search engines quite differently.
            let is_article = is_dated && view.size(headline) >= MIN_ARTICLE_HEADLINE_SIZE;
            if best.is_specific && !is_part && (is_label || (!is_article && self.likeness(&shown_key) < ALIKE)) {
                return Some(best.main_part().to_owned());
            }
        }
        Some(bare_headline(&shown, site).to_owned())
    }

    /// The headline, the best declared title and the last, each unless it is the site's name or a placeholder.
    pub fn wordings(&self, view: &View<'_>, headline: Option<ItemId>, site: &Site) -> [Option<String>; 3] {
        let shown = headline.map(|headline| bare_headline(&shown_text(view, headline), site).to_owned());
        let mut declared = self.declared.iter().filter(|title| !names_no_page(&title.key, site));
        let (best, last) = (declared.next(), declared.next_back());
        let [best, last] = [best, last.or(best)].map(|title| title.map(|title| title.main_part().to_owned()));
        [shown, best, last]
    }
}

fn bare_headline<'a>(shown: &'a str, site: &Site) -> &'a str {
    let title = split_off_site(shown, site).0;
    title.split(" | ").next().filter(|first| title.split(" | ").all(|part| part.len() <= first.len())).unwrap_or(title)
}

fn names_no_page(key: &str, site: &Site) -> bool {
    key.is_empty() || site.is(key) || UNTITLED.has(key)
}

impl Title {
    fn is(&self, other: &str) -> bool {
        self.key.starts_with(other) && (self.key == other || key(self.main_part()) == other)
    }

    fn has_part(&self, other: &str) -> bool {
        self.key == other
            || (self.key.contains(other) && parts(&self.text).into_iter().any(|part| key(&self.text[part]) == other))
    }

    /// Without what follows a bar, or a few words after a dash: the name of a site or section that was not declared.
    fn main_part(&self) -> &str {
        let text = &*self.text;
        let parts = parts(text);
        let is_barred = |pair: &&[Range<usize>]| text[pair[0].end..pair[1].start].contains(['|', '｜', '_']);
        if let Some(pair) = parts.windows(2).find(is_barred) {
            return &text[..pair[0].end];
        }
        match &*parts {
            [.., before, last] if !self.is_bare => {
                let suffix = &text[last.clone()];
                let is_name = suffix.split(' ').count() <= MAX_SUFFIX_WORDS
                    && suffix.len() <= 3 * before.end
                    && (!suffix.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit()) || suffix.contains('.'));
                if is_name { &text[..before.end] } else { text }
            }
            _ => text,
        }
    }
}

/// The title, and the site's name if that stood before or after it.
fn split_off_site<'a>(title: &'a str, site: &Site) -> (&'a str, Option<&'a str>) {
    let parts = parts(title);
    let part = |index: usize| &title[parts[index].clone()];
    if parts.len() > 1 {
        let last = parts.len() - 1;
        if let Some(at) = (1..=last).find(|&at| site.is(&key(part(at))) || site.is(&key(&title[parts[at].start..]))) {
            return (&title[..parts[at - 1].end], Some(part(at)));
        } else if site.is(&key(part(0))) {
            return (&title[parts[1].start..], Some(part(0)));
        } else if site.resembles(&key(part(last))) {
            return (&title[..parts[last - 1].end], Some(part(last)));
        }
    }
    match title.split_once(": ") {
        Some((name, rest)) if site.is(&key(name)) => (rest, Some(name)),
        _ => (title, None),
    }
}

/// Where the parts of a title are, between the marks that sites put before their name.
pub(super) fn parts(title: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    let is_mark =
        |c: char| matches!(c, '|' | '｜' | '-' | '–' | '—' | '_' | '·' | '•' | '»' | '«' | '›' | '/' | ':' | '~');
    for (at, mark) in title.match_indices(is_mark) {
        let (before, after) = (&title[start..at], &title[at + mark.len()..]);
        let touches_cjk = || before.ends_with(is_cjk) || after.starts_with(is_cjk);
        let separates = matches!(mark, "|" | "｜")
            || (before.ends_with([' ', ':']) && after.starts_with(' '))
            || (matches!(mark, "-" | "_") && touches_cjk());
        if separates {
            parts.push(start..start + before.trim_end_matches([' ', ':']).len());
            start = at + mark.len();
        }
    }
    parts.push(start..title.len());
    let trim = |part: Range<usize>| part.end - title[part.clone()].trim_start().len()..part.end;
    parts.into_iter().map(trim).filter(|part| !part.is_empty()).collect()
}
