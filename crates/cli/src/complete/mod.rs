//! Makes a page whole before it is read: renders a JavaScript shell, and joins an article's later pages.

mod browser;

use std::path::PathBuf;

use pagelens::binding::is_later_page;
use pagelens::{Extraction, Format, Options, WarningCode};
use url::Url;

use self::browser::Browser;
use crate::failure::Failure;
use crate::http::{self, Fetcher};
use crate::page::Page;

/// Longer threads are better crawled, and a list that makes up its next page must end somewhere.
const MAX_JOINED_PAGES: usize = 100;

#[derive(clap::Args)]
pub struct Flags {
    /// Have this Chromium or Chrome render the pages that are JavaScript shells, and no others
    #[arg(long, value_name = "PATH", help_heading = "Fetching", value_parser = browser::program)]
    browser: Option<PathBuf>,
    /// Join the pages of an article or thread into one
    #[arg(long, help_heading = "Fetching")]
    follow_next: bool,
}

impl Flags {
    /// `None` if there is nothing to do.
    pub fn completer(&self, fetching: &http::Settings) -> Option<Completer> {
        let browser = self.browser.clone().map(|program| Browser::new(program, fetching));
        (browser.is_some() || self.follow_next).then_some(Completer { browser, follow_next: self.follow_next })
    }

    /// All that may change a page's result.
    pub fn describe(&self) -> String {
        format!("{} {}", self.browser.is_some(), self.follow_next)
    }
}

pub struct Completer {
    browser: Option<Browser>,
    follow_next: bool,
}

/// A page, and where it can be opened again: on the web or as a file.
pub struct Located {
    pub page: Page,
    pub place: Option<Url>,
}

/// Gives the page at an address, or `None` if that is not to be read.
pub type Loader<'a> = dyn FnMut(&Url) -> Result<Option<Located>, Failure> + 'a;

impl Completer {
    /// `seen` is shown each page as it will be read, and told whether a browser made it.
    pub fn complete(
        &self,
        first: Located,
        fetcher: &Fetcher,
        load: &mut Loader<'_>,
        seen: &mut dyn FnMut(&Located, bool),
    ) -> Result<Page, Failure> {
        let (Located { mut page, place }, mut last) = self.look(first, fetcher, seen)?;
        let title = last.as_ref().and_then(|first| first.title.clone());
        let (mut places, mut bytes) = (Vec::from_iter(place), page.bytes().len());
        while let Some(here) = places.last().filter(|_| self.follow_next)
            && let Some((next, before)) =
                last.take().and_then(|it| Some((Url::parse(&it.next_page?).ok()?, it.content)))
            && !places.contains(&next)
        {
            let loaded = match places.len() < MAX_JOINED_PAGES && bytes < pagelens::MAX_PAGE_BYTES {
                true => load(&next).and_then(|found| found.map(|it| self.look(it, fetcher, seen)).transpose()),
                false => Err(Failure::new("too_large", format!("{} pages have been joined", places.len()))),
            };
            let (sequel, read) = match loaded {
                Ok(Some(sequel)) => sequel,
                Ok(None) => break,
                Err(failure) => {
                    let message = format!("the next page, {next}, is missing from this text: {}", failure.message);
                    page = page.with_caveat(WarningCode::PartialPage, message);
                    break;
                }
            };
            let is_new = sequel.place.as_ref().is_some_and(|place| !places.contains(place));
            let is_same_work = is_later_page(here.as_str(), next.as_str())
                || are_alike(title.as_deref(), read.as_ref().and_then(|read| read.title.as_deref()));
            // Past its end, a site may give its last page again under any number.
            let says_more = read.as_ref().is_some_and(|read| !read.content.is_empty() && read.content != before);
            if !(is_new && is_same_work && says_more) {
                break;
            }
            bytes += sequel.page.bytes().len();
            places.extend(sequel.place);
            (page, last) = (page.with_sequel(sequel.page), read);
        }
        page.joined = places.into_iter().skip(1).collect();
        Ok(page)
    }

    /// The page, rendered if need be, and its plain text. One that cannot be read is left to fail later.
    fn look(
        &self,
        mut found: Located,
        fetcher: &Fetcher,
        seen: &mut dyn FnMut(&Located, bool),
    ) -> Result<(Located, Option<Extraction>), Failure> {
        let options = found.place.iter().map(Url::as_str).fold(Options::default().format(Format::Text), Options::url);
        let mut read = pagelens::extract(found.page.html_as_served(), &options).ok();
        let is_shell = read.iter().flat_map(|read| &read.warnings).any(|it| it.code == WarningCode::JavascriptShell);
        let browser = self.browser.as_ref().filter(|_| is_shell);
        if let Some(browser) = browser {
            found.page = Page::text(browser.render(&found, fetcher)?, found.page.url.clone());
            read = self.follow_next.then(|| pagelens::extract(found.page.html(), &options).ok()).flatten();
        }
        seen(&found, browser.is_some());
        Ok((found, read))
    }
}

/// Whether two titles differ in no more than a page's number and a word or two at the end.
fn are_alike(first: Option<&str>, other: Option<&str>) -> bool {
    /// `page of`, `continued` or `第页`.
    const MAX_ADDED_LETTERS: usize = 12;
    let (Some(first), Some(other)) = (first, other) else { return true };
    let letters = |title: &str| title.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect::<String>();
    // `Release 2.0` is no later page of `Release 1.0`.
    let digits = |title: &str| title.matches(char::is_numeric).collect::<String>();
    digits(other).starts_with(&digits(first))
        && letters(other).strip_prefix(&letters(first)).is_some_and(|added| {
            added.is_empty()
                || (added.chars().count() <= MAX_ADDED_LETTERS && other.contains(|c: char| c.is_ascii_digit()))
        })
}
