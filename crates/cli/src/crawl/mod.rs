//! Reads a site. `docs/crawl.md` states the rules.

mod frontier;
mod lists;
mod robots;
mod run;
mod scope;
mod state;
mod tally;
mod traps;
mod visit;

use std::num::NonZero;
use std::sync::Arc;

use pagelens::binding::{compile, fingerprint};
use pagelens::{Extractor, Html};
use url::Url;

use self::run::Run;
use self::scope::Scope;
use self::state::State;
use self::visit::Visitor;
use crate::batch::{extension, print};
use crate::complete;
use crate::failure::{Failure, Status, Stop};
use crate::flags::OptionFlags;
use crate::http::{self, Fetcher};
use crate::output::{Output, Report};

/// What to crawl, and where to write it. Flatten it, and call [`Plan::run`].
#[derive(clap::Args)]
pub struct Plan {
    /// Where to start: a page or a sitemap. Only what is under its folder is read
    #[arg(required = true, value_name = "URL", value_parser = scope::web_address)]
    starts: Vec<Url>,
    /// Also read what is under this address. May be repeated
    #[arg(long, value_name = "URL", help_heading = "Crawling", value_parser = scope::web_address)]
    within: Vec<Url>,
    /// Stop after this many pages
    #[arg(long, value_name = "N", help_heading = "Crawling")]
    max_pages: Option<NonZero<usize>>,
    /// Go at most this many links from the start. What a sitemap or llms.txt lists is one link away
    #[arg(long, value_name = "N", help_heading = "Crawling")]
    max_depth: Option<usize>,
    /// Read only paths that start so, where * is any text and $ the end. May be repeated
    #[arg(long, value_name = "PATTERN", help_heading = "Crawling")]
    include_path: Vec<String>,
    /// Leave out paths that start so. May be repeated
    #[arg(long, value_name = "PATTERN", help_heading = "Crawling")]
    exclude_path: Vec<String>,
    #[command(flatten)]
    fetching: http::Settings,
    #[command(flatten)]
    completing: complete::Flags,
    #[command(flatten)]
    output: Output,
    /// How many pages to work on at once [default: --per-host, and one more for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

impl Plan {
    /// Calls `work` for each page, and writes what it reports. `command` tells this output from others in a folder.
    pub fn run<R: Report>(
        &self,
        command: &'static str,
        flags: &OptionFlags,
        work: impl Fn(Html<'_>, &Extractor, &str) -> Result<R, Failure> + Send + Sync + 'static,
    ) -> Result<Status, Stop> {
        let (options, json) = (flags.resolve()?, self.output.json);
        let extension = extension::<R>(json, flags);
        let asking = (&self.fetching.user_agent, self.fetching.accept_markdown, self.completing.describe());
        let settings = fingerprint(format!("{} {options:?} {asking:?}", env!("CARGO_PKG_VERSION")).as_bytes());
        let extractor = compile(None, options)?;
        let sink = self.output.destination.open(None, json, command, extension)?;
        let state = State::open(self.output.destination.folder(), format!("{command} {extension}"), settings)?;
        let visitor = Visitor {
            fetcher: Fetcher::new(self.fetching.clone()),
            completer: self.completing.completer(&self.fetching),
            robot: robots::token(&self.fetching.user_agent),
            print: Box::new(move |page, source| print(page, source, &extractor, json, &work)),
        };
        let scope = Scope::new(&self.starts, &self.within, &self.include_path, &self.exclude_path);
        Run::new(self, Arc::new(visitor), scope, state, sink).finish()
    }

    fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.jobs.map_or_else(|| usize::from(self.fetching.per_host) + cores(), NonZero::get)
    }
}
