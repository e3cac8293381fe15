//! Fetches and reads one page of a crawl, on any thread.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use pagelens::binding::{Signposts, signposts};
use robotxt::Robots;
use ureq::http::StatusCode;
use url::Url;

use super::robots::permits;
use super::scope::{Scope, tidy};
use super::state::Seen;
use crate::batch::Printed;
use crate::complete::{Completer, Located};
use crate::failure::Failure;
use crate::http::{Answer, Fetcher, MAX_REDIRECTS, Validators, endless_redirects, linked, refusal, values_of};
use crate::markup::Markup;
use crate::page::Page;

type Print = dyn Fn(Page, &str) -> Result<Printed, Failure> + Send + Sync;

pub(super) struct Visitor {
    pub fetcher: Fetcher,
    pub completer: Option<Completer>,
    /// The name that rules for robots know this one by.
    pub robot: String,
    pub print: Box<Print>,
}

/// An address to visit, with all that it takes.
pub(super) struct Errand {
    pub url: Url,
    pub validators: Validators,
    /// Whether plain text counts as a page here. Behind a link it is mostly source code, or a page's own source.
    pub takes_text: bool,
    pub scope: Arc<Scope>,
    pub rules: Arc<Robots>,
}

pub(super) enum Outcome {
    Read(Box<Visit>),
    Unchanged,
    Moved(Url),
    /// With the status that says so.
    Missing(StatusCode),
    Disallowed,
    Failed(Failure),
}

#[derive(Default)]
pub(super) struct Visit {
    pub validators: Validators,
    pub seen: Seen,
    /// `None` if it is no page, or not to be indexed.
    pub printed: Option<Result<Printed, Failure>>,
}

/// A response with a body. It has no `page` if it is of another type.
struct Served {
    page: Option<Page>,
    validators: Validators,
    robots: Vec<String>,
    links: Vec<String>,
}

impl Visitor {
    pub fn visit(&self, errand: &Errand) -> Outcome {
        let visit = || {
            Ok(match self.fetch(&errand.url, &errand.validators, &errand.scope)? {
                Answer::Body(served) => Outcome::Read(self.read(served, errand)?.into()),
                Answer::Unchanged => Outcome::Unchanged,
                Answer::Moved(target) => Outcome::Moved(target),
                Answer::Refused(status @ (StatusCode::NOT_FOUND | StatusCode::GONE)) => Outcome::Missing(status),
                Answer::Refused(status) => Outcome::Failed(refusal(status)),
            })
        };
        catch_unwind(AssertUnwindSafe(visit)).unwrap_or_else(|_| Err(Failure::bug())).unwrap_or_else(Outcome::Failed)
    }

    /// A refresh counts as a redirect, and one that only hands out a session is followed here.
    fn fetch(&self, url: &Url, known: &Validators, scope: &Scope) -> Result<Answer<Served>, Failure> {
        let mut asked = scope.signed(url);
        for _ in 0..=MAX_REDIRECTS {
            let answer = self.fetcher.ask(&asked, known, |response| {
                let (robots, links) = (values_of(&response, "x-robots-tag"), values_of(&response, "link"));
                let served = Served { page: None, validators: Validators::of(&response), robots, links };
                match self.fetcher.page(response, &asked) {
                    Err(failure) if failure.code == "not_html" => Ok(Ok(served)),
                    read => Ok(read?.map(|page| Served { page: Some(page), ..served })),
                }
            })?;
            match answer {
                Answer::Body(Err(target)) | Answer::Moved(target) if tidy(&target) == *url => {
                    asked = scope.signed(&target)
                }
                Answer::Body(Err(target)) | Answer::Moved(target) => return Ok(Answer::Moved(tidy(&target))),
                Answer::Body(Ok(mut served)) => {
                    served.page.iter_mut().for_each(|page| page.url = Some(url.to_string()));
                    return Ok(Answer::Body(served));
                }
                Answer::Unchanged => return Ok(Answer::Unchanged),
                Answer::Refused(status) => return Ok(Answer::Refused(status)),
            }
        }
        Err(endless_redirects())
    }

    fn read(&self, served: Served, errand: &Errand) -> Result<Visit, Failure> {
        let (url, mut validators) = (&errand.url, served.validators);
        let Some(mut page) = served.page.filter(|page| errand.takes_text || page.markup != Markup::Text) else {
            return Ok(Visit { validators, ..Visit::default() });
        };
        let mut signs = match signposts(page.html_as_served(), url, &self.robot) {
            Err(error) if error.kind() == pagelens::ErrorKind::NotHtml => {
                return Ok(Visit { validators, ..Visit::default() });
            }
            found => found?,
        };
        let mut allowed = permits(&signs.robots, &served.robots, &self.robot);
        if let Some(completer) = self.completer.as_ref().filter(|_| allowed.0) {
            let (mut is_first, mut is_as_served, mut lacks_part) = (true, true, false);
            let mut see = |found: &Located, is_rendered: bool| {
                let is_first = std::mem::take(&mut is_first);
                is_as_served &= !is_rendered;
                let place = found.place.as_ref().filter(|_| is_rendered || !is_first);
                match place.and_then(|place| signposts(found.page.html_as_served(), place, &self.robot).ok()) {
                    Some(rendered) if is_first => signs = rendered,
                    Some(later) if permits(&later.robots, &[], &self.robot).1 => signs.links.extend(later.links),
                    _ => {}
                }
            };
            let first = Located { page, place: Some(url.clone()) };
            let mut load = |next: &Url| {
                let sequel = self.sequel(next, errand);
                lacks_part |= sequel.is_err();
                sequel
            };
            page = completer.complete(first, &self.fetcher, &mut load, &mut see)?;
            allowed = permits(&signs.robots, &served.robots, &self.robot);
            // The server can say only that the first response is as it was.
            if !is_as_served || lacks_part || !page.joined.is_empty() {
                validators = Validators::default();
            }
        }
        let Signposts { links, canonical, described_by, markdown, text, gist, .. } = signs;
        let address =
            |own: Option<Url>, words: &[&str]| own.or(linked(&served.links, words, url)).map(|it| tidy(&it).into());
        let mut distinct = HashSet::new();
        let links = links.iter().filter(|link| allowed.1 && matches!(link.scheme(), "http" | "https")).map(tidy);
        let seen = Seen {
            is_page: true,
            noindex: !allowed.0,
            links: links.map(String::from).filter(|link| distinct.insert(link.clone())).collect(),
            parts: page.joined.iter().map(Url::to_string).collect(),
            canonical: address(canonical, &["canonical"]),
            described_by: address(described_by, &["describedby"]),
            markdown: address(markdown, &["alternate", "text/markdown"]),
            text,
            gist,
        };
        Ok(Visit { validators, seen, printed: allowed.0.then(|| (self.print)(page, url.as_str())) })
    }

    /// A later page of an article, if the crawl may read it.
    fn sequel(&self, next: &Url, errand: &Errand) -> Result<Option<Located>, Failure> {
        let (mut url, scope) = (tidy(next), &errand.scope);
        for _ in 0..=MAX_REDIRECTS {
            let is_allowed = url.origin() == errand.url.origin() && errand.rules.is_url_allowed(&url);
            if !(is_allowed && scope.holds(&url) && scope.passes(&url)) {
                return Ok(None);
            }
            match self.fetch(&url, &Validators::default(), scope)? {
                Answer::Body(Served { page, robots, .. }) => {
                    let may_be_indexed = |page: &Page| {
                        let own = signposts(page.html_as_served(), &url, &self.robot).map(|signs| signs.robots);
                        permits(&own.unwrap_or_default(), &robots, &self.robot).0
                    };
                    return Ok(page.filter(may_be_indexed).map(|page| Located { page, place: Some(url) }));
                }
                Answer::Moved(target) => url = target,
                Answer::Unchanged => return Ok(None),
                Answer::Refused(status) => return Err(refusal(status)),
            }
        }
        Err(endless_redirects())
    }
}
