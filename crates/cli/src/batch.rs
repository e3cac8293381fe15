//! Runs a subcommand's work on every page, from the inputs to the output.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pagelens::internal::{DecoyWatch, OrderedMap, Spelling, Trace};
use pagelens::{Extraction, Format, Html, Options};

use crate::failure::{Failure, Status, Stop};
use crate::flags::OptionFlags;
use crate::input::{Inputs, Item};
use crate::output::{Destination, Progress, Report, error_line};
use crate::rules::Memory;

/// Downloads mostly wait, so they get at least this many threads, however few the cores.
const FETCHING_JOBS: usize = 16;

/// The arguments that every page-by-page subcommand shares. Flatten it, and call [`Batch::run`].
#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    inputs: Inputs,
    /// Print one line of JSON for each page: its source with the result or an error
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    destination: Destination,
    /// Tell errors only: no warnings, progress bar or closing count
    #[arg(short, long, help_heading = "Output")]
    quiet: bool,
    /// How many pages to work on at once [default: one for each core; at least 16 for URLs]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    /// Store --selector and --exclude in the rules file, for the site of each page that they read
    #[arg(long, help_heading = "Reading options")]
    remember: bool,
}

/// A page's output, ready to write.
struct Printed {
    text: String,
    url: Option<String>,
    warnings: Vec<String>,
    extraction: Option<Extraction>,
    trace: Option<Trace>,
}

impl Batch {
    /// The settings for any further downloads.
    pub fn fetching(&self) -> crate::http::Settings {
        self.inputs.fetching.clone()
    }

    /// Calls `work` for each page, on several threads, and writes what it reports in input order.
    pub fn run<R: Report>(
        &self,
        flags: &OptionFlags,
        work: impl Fn(Html<'_>, &Options) -> Result<R, Failure> + Send + Sync + 'static,
    ) -> Result<Status, Stop> {
        let mut memory = self.remember.then(|| Memory::new(flags)).transpose()?;
        let (options, json) = (flags.resolve()?, self.json);
        let sink = RefCell::new(self.destination.open(&self.inputs, json, self.extension::<R>(flags))?);

        let mut decoys = DecoyWatch::default();
        let mut progress = Progress::new(&self.inputs, self.quiet, sink.borrow().is_terminal());
        let mut already_done = 0;
        let items = self.inputs.items().filter(|item| {
            let skipped = sink.borrow().skips(item);
            already_done += u64::from(skipped);
            !skipped
        });
        let results =
            OrderedMap::new(items.map(|item| (item, self.inputs.weight())), move |(item, weight): (Item, _)| {
                let result =
                    catch_unwind(AssertUnwindSafe(|| print(&item, &options, json, &work))).unwrap_or_else(|_| {
                        Err(Failure::new("internal", "pagelens has a bug; please report it with this page"))
                    });
                (item.source, item.identity, item.name, weight, result)
            });
        for (source, identity, name, weight, result) in results.jobs(self.jobs()) {
            match result {
                Ok(Printed { mut text, url, mut warnings, extraction, trace }) => {
                    if let Some(memory) = &mut memory {
                        memory.store(url.as_deref().or(extraction.as_ref().and_then(|page| page.url.as_deref())))?;
                    }
                    if let Some((mut extraction, warning)) = extraction.zip(trace.and_then(|trace| decoys.see(trace))) {
                        warnings.push(Spelling::Flag.message(&warning.message));
                        extraction.warnings.push(warning);
                        text = if json { extraction.json_lines(&source) } else { text };
                    }
                    warnings.iter().for_each(|warning| progress.warn(&source, warning));
                    sink.borrow_mut().page(identity.as_deref(), &url.unwrap_or(name), &text)?;
                    progress.read(weight);
                }
                Err(failure) => {
                    progress.failed(weight, &source, &failure.message);
                    if json {
                        sink.borrow_mut().stream(&error_line(&source, &failure))?;
                    }
                }
            }
        }
        let failed = progress.any_failed();
        sink.into_inner().finish(failed)?;
        progress.close(already_done);
        Ok(if failed { Status::Failed } else { Status::Success })
    }

    fn jobs(&self) -> usize {
        match self.jobs {
            None | Some(0) if self.inputs.fetches() => {
                std::thread::available_parallelism().map_or(1, usize::from).max(FETCHING_JOBS)
            }
            jobs => jobs.unwrap_or(0),
        }
    }

    fn extension<R: Report>(&self, flags: &OptionFlags) -> &'static str {
        match (R::EXTENSION, flags.given("format")) {
            _ if self.json => ".json",
            (Some(own), _) => own,
            (_, Some(format)) if format == Format::Text.as_str() => ".txt",
            _ => ".md",
        }
    }
}

fn print<R: Report>(
    item: &Item,
    options: &Options,
    json: bool,
    work: impl Fn(Html<'_>, &Options) -> Result<R, Failure>,
) -> Result<Printed, Failure> {
    let page = item.load()?;
    let report = work(page.html(), &page.options(options))?;
    let mut warnings: Vec<_> = page.caveat.map(str::to_owned).into_iter().collect();
    let text = if json {
        report.json_lines(&item.source)
    } else {
        warnings.extend(report.warnings().iter().map(|warning| Spelling::Flag.message(&warning.message)));
        let text = report.text();
        if text.is_empty() { String::new() } else { format!("{text}\n") }
    };
    let extraction = report.into_extraction();
    let trace = extraction.as_ref().and_then(|extraction| Trace::of(page.html(), extraction));
    Ok(Printed { text, url: page.url, warnings, extraction, trace })
}
