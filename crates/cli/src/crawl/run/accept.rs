//! Acts on the outcome of a visit: follows the links, writes or removes the page, and reports it.

use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

use pagelens::binding::{Spelling, fingerprint};
use serde_json::json;
use url::Url;

use super::{Run, Visit, identity};
use crate::batch::Printed;
use crate::crawl::frontier::{Entry, Reason, original};
use crate::crawl::state::{Change, Record, Seen};
use crate::crawl::tally::Skip;
use crate::crawl::traps::{Referrer, is_dated};
use crate::crawl::visit::Outcome;
use crate::failure::{Failure, Stop};
use crate::http::{endless_redirects, refusal};
use crate::output::{error_line, json_line};

impl Run<'_> {
    pub(super) fn accept(&mut self, Visit { entry, known }: Visit, outcome: Outcome) -> Result<(), Stop> {
        let (url, is_start) = (&entry.url, matches!(entry.reason, Reason::Start));
        if is_start && !matches!(outcome, Outcome::Moved(_)) {
            self.seeds.starts.push(url.clone());
        }
        match outcome {
            Outcome::Read(visit) => {
                let record = Record { validators: visit.validators, seen: visit.seen, ..Record::default() };
                self.take_page(
                    &entry,
                    known,
                    Record { url: url.to_string(), depth: entry.depth, ..record },
                    visit.printed,
                    true,
                )
            }
            Outcome::Unchanged => self.take_page(&entry, known.clone(), known.unwrap_or_default(), None, false),
            Outcome::Moved(target) => {
                if !self.frontier.redirect(&entry, &target) {
                    return self.fail(url, &endless_redirects());
                }
                if is_start && !self.scope.holds(&target) {
                    self.console.note(format_args!("{url} leads to {target}, so the crawl starts there"));
                    Arc::make_mut(&mut self.scope).follow(url, &target);
                } else if !self.scope.holds(&target) {
                    self.console
                        .warn(url, format_args!("it leads to {target}, outside the crawl; `--within` adds that"));
                }
                self.offer(Entry { url: target, redirects: entry.redirects + 1, is_again: false, ..entry.clone() });
                self.drop_page(url, known, None)
            }
            // A site that has lost its start and has given no page is more likely to be down than empty.
            Outcome::Missing(status) if is_start || (self.console.pages == 0 && self.console.failed > 0) => {
                self.fail(url, &refusal(status))
            }
            Outcome::Missing(status) => {
                if known.as_ref().is_none_or(|known| known.result.is_none()) {
                    self.tally.skip(Skip::Broken);
                    let from =
                        if let Reason::Link(from) = &entry.reason { from.url.as_str() } else { "the site's list" };
                    self.console.warn(url, format_args!("the server answered {status} to a link from {from}"));
                }
                self.drop_page(url, known, None)
            }
            Outcome::Disallowed if is_start => {
                self.fail(url, &Failure::new("disallowed", "robots.txt asks crawlers not to read this page"))
            }
            Outcome::Disallowed => {
                self.tally.skip(Skip::Disallowed);
                self.drop_page(url, known, None)
            }
            Outcome::Failed(failure) => self.fail(url, &failure),
        }
    }

    /// `record` is what holds now, and `is_fresh` says that it is from a body that has just been read.
    fn take_page(
        &mut self,
        entry: &Entry,
        known: Option<Record>,
        record: Record,
        printed: Option<Result<Printed, Failure>>,
        is_fresh: bool,
    ) -> Result<(), Stop> {
        let (url, seen) = (&entry.url, &record.seen);
        let is_echo = matches!(&entry.reason, Reason::Link(from) if from.is_echoed_by(url, seen));
        if seen.is_page && !is_echo && self.frontier.follows(url, seen) {
            self.follow(entry, seen);
        }
        let skip = match () {
            () if !seen.is_page => Some(Skip::NotPage),
            () if seen.noindex => Some(Skip::Noindex),
            () if is_echo || self.frontier.has_twin(url, seen) || self.frontier.covers(url.as_str()) => {
                Some(Skip::Duplicate)
            }
            () => None,
        };
        if let Some(why) = skip {
            self.tally.skip(why);
            if matches!((why, &entry.reason), (Skip::NotPage, Reason::Start)) {
                self.fail(url, &Failure::new("not_html", "this is no page; start from one, or from a sitemap's .xml"))?;
            }
            return self.drop_page(url, known, is_fresh.then_some(record));
        }
        // A start that the filters leave out is read only for its links.
        if !self.scope.passes(url) {
            return self.keep(known, record, is_fresh);
        }
        if let Some(original) = original(url, seen, &self.scope).filter(|_| !entry.is_again) {
            let reason = if matches!(entry.reason, Reason::Start) { Reason::Listed } else { entry.reason.clone() };
            self.offer(Entry::new(original.clone(), entry.depth, reason));
            self.frontier.aliases.push((entry.clone(), original.into()));
            return self.keep(known, record, is_fresh);
        }
        match printed {
            Some(Ok(printed)) => self.write(url, known, record, &printed),
            Some(Err(failure)) => self.fail(url, &failure),
            None if record.result.is_some() => {
                let change = record.pending.filter(|&change| change != Change::Gone).unwrap_or(Change::Unchanged);
                self.frontier.cover(url, seen);
                self.console.pages += 1;
                self.report(url, change, None)
            }
            // It was a copy of a page that is no longer there.
            None => {
                self.frontier.queue.push_back(Entry { is_again: true, ..entry.clone() });
                Ok(())
            }
        }
    }

    fn follow(&mut self, entry: &Entry, seen: &Seen) {
        if matches!(entry.reason, Reason::Remembered) {
            return;
        }
        let (from, mut leads_on) = (Rc::new(Referrer::new(&entry.url, seen)), false);
        for link in seen.links.iter().filter_map(|link| Url::parse(link).ok()) {
            let is_queued = self.offer(Entry::new(link.clone(), entry.depth + 1, Reason::Link(Rc::clone(&from))));
            leads_on |= is_queued && !is_dated(&link);
        }
        self.traps.see(&entry.url, seen, leads_on);
        let description = seen.described_by.as_deref().and_then(|file| Url::parse(file).ok()).map(|file| vec![file]);
        let descriptions = &mut self.seeds.descriptions;
        descriptions.extend(description.filter(|files| descriptions.back() != Some(files)));
    }

    /// Records a page that is not written now. Any file of its own stays, and is checked against the page next time.
    fn keep(&mut self, known: Option<Record>, record: Record, is_fresh: bool) -> Result<(), Stop> {
        match known.and_then(|known| known.result) {
            _ if !is_fresh => Ok(()),
            None => self.state.put(record),
            result => self.state.put(Record { result, validators: Default::default(), ..record }),
        }
    }

    fn write(&mut self, url: &Url, known: Option<Record>, record: Record, printed: &Printed) -> Result<(), Stop> {
        let repeated = printed.trace.and_then(|trace| self.decoys.see(trace));
        let repeated = repeated.map(|warning| Spelling::Flag.message(&warning.message));
        printed.warnings.iter().chain(&repeated).for_each(|warning| self.console.warn(url, warning));
        self.frontier.cover(url, &record.seen);
        self.console.pages += 1;
        let page = identity(url);
        let Some(folder) = self.sink.folder() else { return self.sink.page(&page, url.as_str(), &printed.text, false) };

        let (result, known) = (fingerprint(printed.text.as_bytes()), known.unwrap_or_default());
        let change = match (&known.result, known.pending) {
            (None, _) | (_, Some(Change::New)) => Change::New,
            (Some(old), pending) if *old == result && pending != Some(Change::Changed) => Change::Unchanged,
            _ => Change::Changed,
        };
        let is_there = known.result.as_ref() == Some(&result) && folder.has(&page);
        let file = (!is_there).then(|| folder.write(&page, url.as_str(), &printed.text, false)).transpose();
        let file = file.map_err(|cause| Stop::writing(format_args!("the file for {url}"), &cause))?;
        // After the file, so that a run which is killed in between does the page again.
        self.state.put(Record { result: Some(result), pending: Some(change), ..record })?;
        self.report(url, change, file)
    }

    /// Notes that an address has no file now. `fresh` is what has just been learned of it.
    pub(super) fn drop_page(&mut self, url: &Url, known: Option<Record>, fresh: Option<Record>) -> Result<(), Stop> {
        let Some(known) = known.filter(|known| known.result.is_some() || known.pending == Some(Change::Gone)) else {
            return fresh.map_or(Ok(()), |record| self.state.put(record));
        };
        let removed = self.sink.folder().map_or(Ok(()), |folder| folder.remove(&identity(url)));
        removed.map_err(|cause| Stop::Failed(format!("cannot delete the file for {url}: {cause}")))?;
        let record = fresh.unwrap_or(Record { url: known.url, depth: known.depth, ..Record::default() });
        self.state.put(Record { pending: Some(Change::Gone), ..record })?;
        self.report(url, Change::Gone, None)
    }

    /// `file` is the name of the page's file, if that has just been written.
    fn report(&mut self, url: &Url, change: Change, file: Option<String>) -> Result<(), Stop> {
        self.tally.count(change);
        let file = file.or_else(|| Some(self.sink.folder()?.file_of(&identity(url))?.to_owned())).unwrap_or_default();
        self.announce(&match self.plan.output.json {
            true => json_line(url.as_str(), &json!({ "status": change, "file": file })),
            false => format!("{}\t{url}\t{file}\n", change.as_str()),
        })
    }

    pub(super) fn fail(&mut self, url: &Url, failure: &Failure) -> Result<(), Stop> {
        self.console.fail(url, &failure.message);
        match (self.plan.output.json, self.plan.output.destination.is_folder()) {
            (true, true) => self.announce(&error_line(url.as_str(), failure)),
            (true, false) => self.sink.stream(&error_line(url.as_str(), failure)),
            (false, _) => Ok(()),
        }
    }

    fn announce(&self, line: &str) -> Result<(), Stop> {
        self.console
            .aside(|| io::stdout().write_all(line.as_bytes()))
            .map_err(|cause| Stop::writing("the report", &cause))
    }
}
