//! What a crawl has yet to visit, nearest first, and what it has had.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use pagelens::binding::is_later_page;
use url::Url;

use super::scope::{Scope, may_be_page};
use super::state::Seen;
use super::traps::{Referrer, place};
use crate::http::MAX_REDIRECTS;

/// Why an address is to be visited.
#[derive(Clone)]
pub(super) enum Reason {
    Start,
    Link(Rc<Referrer>),
    /// A sitemap or llms.txt has it.
    Listed,
    /// An earlier run wrote it, and nothing leads to it now.
    Remembered,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub url: Url,
    pub depth: usize,
    pub reason: Reason,
    pub redirects: usize,
    /// It has been visited once, and now turns out to need its own file.
    pub is_again: bool,
}

impl Entry {
    pub fn new(url: Url, depth: usize, reason: Reason) -> Self {
        Self { url, depth, reason, redirects: 0, is_again: false }
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    pub queue: VecDeque<Entry>,
    /// Pages that name another as their canonical address, until that one has had its turn.
    pub aliases: Vec<(Entry, String)>,
    /// Every address that has been queued.
    known: HashSet<String>,
    redirects: HashMap<String, String>,
    /// The addresses whose text has been written: by themselves, as a later page of an article, or as HTML.
    covered: HashSet<String>,
    /// The text and the [`place`] of each page that has been written, and of each whose links have been followed.
    written: HashSet<(String, String)>,
    followed: HashSet<(String, String)>,
    /// Addresses on the same site that are not under the start.
    pub outside: HashSet<String>,
}

impl Frontier {
    /// Queues an address if it is new and may be read, and returns whether it was.
    pub fn offer(&mut self, entry: Entry, scope: &Scope, max_depth: Option<usize>) -> bool {
        let url = &entry.url;
        let is_wanted = match entry.reason {
            Reason::Start => true,
            _ if !may_be_page(url) || max_depth.is_some_and(|most| entry.depth > most) => false,
            _ if !scope.holds(url) => {
                self.outside.extend(scope.is_on_site(url).then(|| url.to_string()));
                false
            }
            _ => scope.passes(url),
        };
        let is_new = is_wanted && self.known.insert(url.to_string());
        self.queue.extend(is_new.then_some(entry));
        is_new
    }

    /// Lets an address be queued again, by a sitemap or a page that is in no trap.
    pub fn forget(&mut self, url: &Url) {
        self.known.remove(url.as_str());
    }

    /// Notes a redirect, and returns whether it ends somewhere.
    pub fn redirect(&mut self, from: &Entry, to: &Url) -> bool {
        self.redirects.insert(from.url.to_string(), to.to_string());
        from.redirects < MAX_REDIRECTS && !self.redirects.contains_key(self.end_of(to.as_str()))
    }

    fn end_of<'a>(&'a self, url: &'a str) -> &'a str {
        let onwards = std::iter::successors(Some(url), |url| self.redirects.get(*url).map(String::as_str));
        onwards.take(MAX_REDIRECTS + 1).last().unwrap_or(url)
    }

    /// Whether what is at an address has been written, under that one or another.
    pub fn covers(&self, url: &str) -> bool {
        let twins = url.strip_suffix(".md").into_iter().flat_map(|stem| {
            let folder = stem.trim_end_matches(".html").trim_end_matches("index");
            [stem.to_owned(), format!("{stem}.html"), format!("{stem}/"), folder.to_owned()]
        });
        twins.chain([self.end_of(url).to_owned()]).any(|twin| self.covered.contains(&twin))
    }

    /// Whether the same text has been written from much the same address.
    pub fn has_twin(&self, url: &Url, seen: &Seen) -> bool {
        self.written.contains(&(seen.text.clone(), place(url)))
    }

    /// Whether this is the first time that these links are followed.
    pub fn follows(&mut self, url: &Url, seen: &Seen) -> bool {
        self.followed.insert((seen.text.clone(), place(url)))
    }

    pub fn cover(&mut self, url: &Url, seen: &Seen) {
        self.written.insert((seen.text.clone(), place(url)));
        self.covered.extend(seen.parts.iter().chain(&seen.markdown).cloned().chain([url.to_string()]));
    }
}

/// The other address that a page is a copy of, if the page can be believed. Many sites name their home page on every
/// page, or the first page of a thread on its later ones.
pub(super) fn original(url: &Url, seen: &Seen, scope: &Scope) -> Option<Url> {
    let canonical = Url::parse(seen.canonical.as_deref()?).ok().filter(|canonical| canonical != url)?;
    let is_home =
        canonical.query().is_none() && scope.root_of(&canonical).is_some_and(|it| place(&it) == place(&canonical));
    let is_believable =
        !is_later_page(canonical.as_str(), url.as_str()) && (!is_home || place(url) == place(&canonical));
    (is_believable && scope.holds(&canonical) && scope.passes(&canonical)).then_some(canonical)
}
