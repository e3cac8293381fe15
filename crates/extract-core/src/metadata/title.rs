//! The titles that a page declares, and the site's name as it appears in them.

use super::Page;
use super::linked_data::Class;
use super::words::{key, plain};

/// Longer than this, a text is a paragraph and not a title. It also bounds the cost of comparing two.
pub(super) const MAX_TITLE_BYTES: usize = 600;

pub(super) struct Titles {
    /// Best first.
    pub declared: Vec<Title>,
    /// The keys of the site's names.
    site_keys: Vec<String>,
}

pub(super) struct Title {
    /// Without the site's name.
    pub text: String,
    pub key: String,
}

impl Titles {
    pub fn of(page: &Page<'_>, site: Option<&str>) -> Self {
        let labels = page.host.split('.').rev().skip(1).filter(|label| !matches!(*label, "www" | "co" | "com" | "org"));
        let names = site.into_iter().chain([page.host.trim_start_matches("www.")]).chain(labels);
        let mut titles =
            Self { declared: Vec::new(), site_keys: names.map(key).filter(|key| !key.is_empty()).collect() };
        let written = [
            page.data.text(Class::Work, "headline"),
            page.declared.meta(&["og:title", "twitter:title"]),
            page.declared.title.and_then(|title| plain(title.texts().next()?)),
        ];
        for whole in written.into_iter().flatten().filter(|whole| whole.len() <= MAX_TITLE_BYTES) {
            let text = titles.without_site(&whole);
            if titles.declared.iter().all(|known| known.text != text) {
                titles.declared.push(Title { text: text.to_owned(), key: key(text) });
            }
        }
        titles.declared.sort_by_key(|title| titles.site_keys.contains(&title.key));
        titles
    }

    pub fn is_site(&self, key: &str) -> bool {
        self.site_keys.iter().any(|site| site == key)
    }

    fn without_site<'a>(&self, title: &'a str) -> &'a str {
        let parts = parts(title);
        match parts.iter().position(|part| self.is_site(&key(&title[part.clone()]))) {
            Some(0) if parts.len() > 1 => &title[parts[1].start..],
            Some(site @ 1..) => &title[..parts[site - 1].end],
            _ => title,
        }
    }
}

/// Where the parts of a title are, between the marks that sites put before their name.
pub(super) fn parts(title: &str) -> Vec<std::ops::Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, mark) in title.match_indices(['|', '｜', '-', '–', '—', '_', '·', '•', '»', '«', '›', '/', ':', '~'])
    {
        let (before, after) = (&title[start..at], &title[at + mark.len()..]);
        let is_cjk = |c: Option<char>| c.is_some_and(crate::text::is_cjk);
        let separates = matches!(mark, "|" | "｜")
            || (before.ends_with([' ', ':']) && after.starts_with(' '))
            || (matches!(mark, "-" | "_") && (is_cjk(before.chars().next_back()) || is_cjk(after.chars().next())));
        if separates {
            parts.push(start..start + before.trim_end_matches([' ', ':']).len());
            start = at + mark.len();
        }
    }
    parts.push(start..title.len());
    let trim = |part: std::ops::Range<usize>| part.end - title[part.clone()].trim_start().len()..part.end;
    parts.into_iter().map(trim).filter(|part| !part.is_empty()).collect()
}
