//! Where a crawl gets addresses when its links run out: canonical copies, sitemaps, llms.txt, and the last run.

use std::collections::{HashSet, VecDeque};

use url::Url;

use super::Run;
use crate::crawl::frontier::{Entry, Reason};
use crate::crawl::lists::{self, Library};
use crate::crawl::scope::tidy;
use crate::crawl::state::Seen;
use crate::crawl::tally::Skip;
use crate::failure::{Failure, Stop};

/// The most that one index may list.
const MAX_LISTS: usize = 50_000;

#[derive(Default)]
pub(super) struct Seeds {
    /// The starts that are pages, after their redirects.
    pub starts: Vec<Url>,
    sitemaps: VecDeque<(Url, Claim)>,
    /// Of each row of llms.txt files, the first that exists counts.
    pub descriptions: VecDeque<Vec<Url>>,
    tried: HashSet<Url>,
    has_remembered: bool,
}

/// Who says that there is a sitemap at an address.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Caller,
    Site,
    Custom,
}

fn is_sitemap(start: &Url) -> bool {
    [".xml", ".xml.gz"].iter().any(|ending| start.path().ends_with(ending))
}

/// Whether a start lists pages, and is none itself.
pub(super) fn is_list(start: &Url) -> bool {
    is_sitemap(start) || start.path().ends_with("/llms.txt")
}

impl Run<'_> {
    pub(super) fn start(&mut self) {
        for start in self.plan.starts.iter().map(tidy) {
            if is_sitemap(&start) {
                self.seeds.sitemaps.push_back((start, Claim::Caller));
            } else if is_list(&start) {
                self.seeds.starts.push(start);
            } else {
                self.offer(Entry::new(start, 0, Reason::Start));
            }
        }
    }

    /// Queues more addresses, and returns whether there were any.
    pub(super) fn refill(&mut self) -> Result<bool, Stop> {
        while self.frontier.queue.is_empty() {
            if !self.frontier.aliases.is_empty() {
                self.settle_aliases()?;
            } else if let Some(start) = self.seeds.starts.pop() {
                self.find_lists(&start)?;
            } else if let Some((sitemap, claim)) = self.seeds.sitemaps.pop_front() {
                self.read_sitemap(&sitemap, claim)?;
            } else if let Some(files) = self.seeds.descriptions.pop_front() {
                self.read_description(&files)?;
            } else if !std::mem::replace(&mut self.seeds.has_remembered, true) {
                self.recall();
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A copy is written after all if its original was not.
    fn settle_aliases(&mut self) -> Result<(), Stop> {
        for (entry, original) in std::mem::take(&mut self.frontier.aliases) {
            if self.frontier.covers(&original) {
                self.tally.skip(Skip::Duplicate);
                self.drop_page(&entry.url, self.state.get(entry.url.as_str())?, None)?;
            } else {
                self.frontier.queue.push_back(Entry { is_again: true, ..entry });
            }
        }
        Ok(())
    }

    fn find_lists(&mut self, start: &Url) -> Result<(), Stop> {
        let (Ok(rules), Some(root)) = (self.rules(start)?, self.scope.root_of(start)) else { return Ok(()) };
        if self.plan.max_depth == Some(0) {
            return Ok(());
        }
        let folders: Vec<_> =
            root.path().rmatch_indices('/').filter_map(|(at, _)| root.join(&root.path()[..=at]).ok()).collect();
        let usual =
            [folders.first().filter(|_| folders.len() > 1), folders.last().filter(|_| rules.sitemaps().is_empty())];
        let usual =
            usual.into_iter().flatten().filter_map(|folder| Some((folder.join("sitemap.xml").ok()?, Claim::Custom)));
        self.seeds.sitemaps.extend(rules.sitemaps().iter().map(|url| (url.clone(), Claim::Site)).chain(usual));
        self.seeds.descriptions.push_back(folders.iter().filter_map(|folder| folder.join("llms.txt").ok()).collect());
        Ok(())
    }

    fn read_sitemap(&mut self, url: &Url, claim: Claim) -> Result<(), Stop> {
        if !self.scope.is_on_site(url) {
            self.console.warn(url, "this sitemap is on another site, and was not read; `--within` adds a site");
            return Ok(());
        }
        let is_repeat = self.seeds.tried.contains(url);
        match self.read_list(url, lists::sitemap)? {
            Ok(Some(Seen { parts, .. })) => {
                self.seeds.sitemaps.extend(parts.iter().filter_map(|part| Some((Url::parse(part).ok()?, Claim::Site))));
            }
            _ if claim == Claim::Custom || is_repeat => {}
            missing => {
                let failure =
                    missing.err().unwrap_or(Failure::new("http_status", "there is no sitemap that may be read"));
                match claim {
                    Claim::Caller => self.fail(url, &failure)?,
                    _ => self.console.warn(url, format_args!("pages may be missed: {}", failure.message)),
                }
            }
        }
        Ok(())
    }

    fn read_description(&mut self, files: &[Url]) -> Result<(), Stop> {
        for file in files {
            if matches!(self.read_list(file, lists::llms_txt)?, Ok(Some(seen)) if !seen.links.is_empty()) {
                break;
            }
        }
        Ok(())
    }

    /// Queues the pages of a list that has not been tried and may be read.
    fn read_list(&mut self, url: &Url, parse: fn(&str, &Url) -> Seen) -> Result<Result<Option<Seen>, Failure>, Stop> {
        if !self.scope.is_on_site(url) || self.seeds.tried.len() >= MAX_LISTS || !self.seeds.tried.insert(url.clone()) {
            return Ok(Ok(None));
        }
        let rules = match self.rules(url)? {
            Ok(rules) if rules.is_url_allowed(url) => rules,
            refused => return Ok(refused.map(|_| None)),
        };
        let may_go = |target: &Url| target.origin() == url.origin() && rules.is_url_allowed(target);
        let mut library = Library { visitor: &self.visitor, scope: &self.scope, state: &mut self.state };
        let found = library.read(url, &may_go, parse)?;
        for link in found.iter().flatten().flat_map(|seen| &seen.links).filter_map(|link| Url::parse(link).ok()) {
            self.offer(Entry::new(tidy(&link), 1, Reason::Listed));
        }
        Ok(found)
    }

    /// A page that nothing leads to any more is gone only if the server says so. A site that gave no page at all is more
    /// likely to be down than empty.
    fn recall(&mut self) {
        for (url, depth) in self.state.pages().into_iter().filter(|_| self.console.pages > 0).collect::<Vec<_>>() {
            if let Some(url) = Url::parse(&url).ok().filter(|url| self.scope.holds(url)) {
                self.offer(Entry::new(url, depth, Reason::Remembered));
            }
        }
    }
}
