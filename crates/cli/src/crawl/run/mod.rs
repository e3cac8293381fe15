//! One run of a crawl. Pages are fetched a wave at a time, and all is decided in their order, so a run can be repeated.

mod accept;
mod seeds;

use std::sync::Arc;

use pagelens::binding::{DecoyWatch, OrderedMap};
use url::Url;

use self::seeds::Seeds;
use super::Plan;
use super::frontier::{Entry, Frontier, Reason};
use super::lists::Library;
use super::robots::{Rules, Sites};
use super::scope::{Scope, tidy};
use super::state::{Record, State};
use super::tally::{Skip, Tally};
use super::traps::Traps;
use super::visit::{Errand, Outcome, Visitor};
use crate::failure::{Failure, Status, Stop};
use crate::input::Identity;
use crate::output::{Console, Sink};

/// Enough to keep every job busy, and few enough that a trap is noticed soon.
const PAGES_PER_JOB: usize = 8;

pub(super) struct Run<'p> {
    plan: &'p Plan,
    visitor: Arc<Visitor>,
    scope: Arc<Scope>,
    state: State,
    sink: Sink,
    sites: Sites,
    frontier: Frontier,
    seeds: Seeds,
    traps: Traps,
    decoys: DecoyWatch,
    console: Console,
    tally: Tally,
    /// One, once some site has asked for a delay.
    jobs: usize,
}

/// An address, with what an earlier run recorded of it.
struct Visit {
    entry: Entry,
    known: Option<Record>,
}

/// The request for an address, or its outcome if that needs none.
type Task = Result<Errand, Outcome>;

impl<'p> Run<'p> {
    pub fn new(plan: &'p Plan, visitor: Arc<Visitor>, scope: Scope, state: State, sink: Sink) -> Self {
        let mut console = Console::new(plan.output.quiet, sink.is_terminal());
        // The first answer may be slow to come.
        console.bar(|| None);
        Self {
            console,
            tally: Tally::new(plan.output.destination.is_folder()),
            plan,
            visitor,
            scope: scope.into(),
            state,
            sink,
            sites: Sites::default(),
            frontier: Frontier::default(),
            seeds: Seeds::default(),
            traps: Traps::default(),
            decoys: DecoyWatch::default(),
            jobs: plan.jobs(),
        }
    }

    pub fn finish(mut self) -> Result<Status, Stop> {
        self.start();
        let most = self.plan.max_pages.map_or(usize::MAX, usize::from);
        while self.console.pages < most && (!self.frontier.queue.is_empty() || self.refill()?) {
            self.wave(most - self.console.pages)?;
        }
        let (waiting, outside) = (self.frontier.queue.len(), self.frontier.outside.len());
        if waiting > 0 {
            self.console.note(format_args!("stopped at `--max-pages`, with {waiting} more waiting"));
        } else if self.console.pages >= most {
            self.console.note("stopped at `--max-pages`; there may be more");
        } else if self.console.pages <= self.plan.starts.len() && outside > 0 {
            self.console
                .note(format_args!("{outside} of the site's addresses are not under the start; `--within` adds them"));
        }
        let plan = self.plan;
        if let (0, 0, [start, ..]) = (self.console.pages, self.console.failed, &plan.starts[..])
            && plan.starts.iter().all(seeds::is_list)
        {
            let failure = Failure::new("empty_page", "this list leads to no page that may be read; check its address");
            self.fail(&tidy(start), &failure)?;
        }
        let failed = self.console.failed > 0;
        self.sink.finish(failed)?;
        self.state.finish()?;
        self.tally.close(self.console);
        Ok(if failed { Status::Failed } else { Status::Success })
    }

    /// Visits at most `room` addresses from the front of the queue.
    fn wave(&mut self, room: usize) -> Result<(), Stop> {
        let mut wave = Vec::new();
        while wave.len() < room.min(self.jobs.saturating_mul(PAGES_PER_JOB))
            && let Some(entry) = self.frontier.queue.pop_front()
        {
            wave.extend(self.prepare(entry)?);
        }
        let (visits, errands): (Vec<_>, Vec<_>) = wave.into_iter().unzip();
        let (visitor, mut left) = (Arc::clone(&self.visitor), visits.len());
        let work = move |errand: Task| errand.map_or_else(|known| known, |it| visitor.visit(&it));
        for (visit, outcome) in visits.into_iter().zip(OrderedMap::new(errands.into_iter(), work).jobs(self.jobs)) {
            self.accept(visit, outcome)?;
            left -= 1;
            self.tally.draw(&mut self.console, self.frontier.queue.len() + left);
        }
        Ok(())
    }

    /// `None` if the address is passed over.
    fn prepare(&mut self, entry: Entry) -> Result<Option<(Visit, Task)>, Stop> {
        let url = entry.url.clone();
        if let Reason::Link(from) = &entry.reason
            && self.traps.catches(&url, &from.url)
        {
            if self.tally.skip(Skip::Trap) {
                self.console
                    .warn(&url, "this and others like it are left out, since such addresses seem to have no end");
            }
            self.frontier.forget(&url);
            return Ok(None);
        }
        let known = self.state.get(url.as_str())?;
        if self.frontier.covers(url.as_str()) {
            self.tally.skip(Skip::Duplicate);
            return self.drop_page(&url, known, None).map(|()| None);
        }
        let has_file = self.sink.folder().is_some_and(|folder| folder.has(&identity(&url)));
        let usable = known.as_ref().filter(|known| {
            self.state.is_current(known) && if known.result.is_some() { has_file } else { !entry.is_again }
        });
        // What a run that was cut short has done counts as done, unless the server can be asked at no cost.
        let is_done = usable.is_some_and(|known| {
            known.seen.is_page
                && (self.plan.output.destination.skips_done()
                    || (known.pending.is_some() && known.validators.is_empty()))
        });
        let errand = match self.rules(&url)? {
            Err(failure) => Err(Outcome::Failed(failure)),
            Ok(rules) if !rules.is_url_allowed(&url) => Err(Outcome::Disallowed),
            Ok(_) if is_done => Err(Outcome::Unchanged),
            Ok(rules) => Ok(Errand {
                url,
                validators: usable.map(|known| known.validators.clone()).unwrap_or_default(),
                takes_text: !matches!(entry.reason, Reason::Link(_)),
                scope: Arc::clone(&self.scope),
                rules,
            }),
        };
        Ok(Some((Visit { entry, known }, errand)))
    }

    fn rules(&mut self, url: &Url) -> Result<Rules, Stop> {
        let mut library = Library { visitor: &self.visitor, scope: &self.scope, state: &mut self.state };
        let (rules, is_new) = self.sites.rules(url, &mut library)?;
        let delay = rules.as_ref().ok().and_then(|rules| rules.crawl_delay());
        if let Some(delay) = delay.filter(|delay| is_new && !delay.is_zero()) {
            self.visitor.fetcher.pace(url, delay);
            self.jobs = 1;
            let (site, seconds) = (url.authority(), delay.as_secs_f64());
            self.console.note(format_args!("{site} asks for {seconds} s between requests"));
        }
        Ok(rules)
    }

    fn offer(&mut self, entry: Entry) -> bool {
        self.frontier.offer(entry, &self.scope, self.plan.max_depth)
    }
}

fn identity(url: &Url) -> Identity {
    Identity { source: url.to_string(), location: Some(url.to_string()), address: None }
}
