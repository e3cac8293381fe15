//! Runs a subcommand's work on every page, from the inputs to the output.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pagelens::binding::{DecoyWatch, OrderedMap, Spelling, Task, Trace, compile};
use pagelens::{Digest, Extraction, Extractor, Format, Html};

use crate::failure::{Failure, Status, Stop};
use crate::flags::OptionFlags;
use crate::input::{Identity, Inputs, Item};
use crate::output::{Output, Progress, Report, Sink, error_line};
use crate::page::Page;
use crate::remember::Memory;

/// Downloads mostly wait, so they get at least this many threads, however few the cores.
const FETCHING_JOBS: usize = 16;

/// What the one result of several pages is called, in messages and as a file.
const MERGED: &str = "review";

/// The arguments that every page-by-page subcommand shares. Flatten it, and call [`Batch::run`].
#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
    /// How many pages to work on at once [default: one for each core; at least 16 for URLs]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    /// Store --selector and --exclude in the rules file, for the site of each page that they read
    #[arg(long, help_heading = "Reading options")]
    remember: bool,
}

/// A page's output, ready to write.
pub struct Printed {
    pub text: String,
    url: Option<String>,
    pub warnings: Vec<String>,
    extraction: Option<Extraction>,
    pub trace: Option<Trace>,
    flaw: Option<Failure>,
}

impl Batch {
    /// The settings for any further downloads.
    pub fn fetching(&self) -> crate::http::Settings {
        self.inputs.fetching.clone()
    }

    /// Whether the texts of several pages may follow each other in one stream or file.
    pub fn prints_several(&self) -> bool {
        !self.output.json
            && !self.output.destination.is_folder()
            && (self.output.destination.appends() || self.inputs.may_be_several())
    }

    fn sink<R: Report>(&self, command: &'static str, flags: &OptionFlags) -> Result<Sink, Stop> {
        let Output { json, destination, .. } = &self.output;
        destination.open(Some(&self.inputs), *json, command, extension::<R>(*json, flags))
    }

    /// Calls `work` for each page, on several threads, and writes what it reports in input order. `command` is the
    /// subcommand's name.
    pub fn run<R: Report>(
        &self,
        command: &'static str,
        flags: &OptionFlags,
        work: impl Fn(Html<'_>, &Extractor) -> Result<R, Failure> + Send + Sync + 'static,
    ) -> Result<Status, Stop> {
        self.run_named(command, flags, move |html, extractor, _| work(html, extractor))
    }

    /// [`Self::run`], for work that needs the page's source too.
    pub fn run_named<R: Report>(
        &self,
        command: &'static str,
        flags: &OptionFlags,
        work: impl Fn(Html<'_>, &Extractor, &str) -> Result<R, Failure> + Send + Sync + 'static,
    ) -> Result<Status, Stop> {
        let mut memory = self.remember.then(|| Memory::new(flags)).transpose()?;
        let (extractor, json) = (compile(None, flags.resolve()?)?, self.output.json);
        let sink = RefCell::new(self.sink::<R>(command, flags)?);

        let mut decoys = DecoyWatch::default();
        let mut progress = Progress::new(&self.inputs, self.output.quiet, sink.borrow().is_terminal());
        let mut already_done = 0;
        let items = self.inputs.items().filter(|item| {
            let skipped = sink.borrow().skips(item);
            already_done += u64::from(skipped);
            !skipped
        });
        let is_resumable = sink.borrow().is_resumable();
        let results =
            OrderedMap::new(items.map(|item| (item, self.inputs.weight())), move |(item, weight): (Item, _)| {
                let result =
                    catch_unwind(AssertUnwindSafe(|| print(item.load()?, &item.source, &extractor, json, &work)))
                        .unwrap_or_else(|_| Err(Failure::bug()));
                let identity = if is_resumable { item.identity() } else { Identity::default() };
                (item.source, identity, item.name, weight, result)
            });
        for (source, identity, name, weight, result) in results.jobs(self.jobs()) {
            match result {
                Ok(Printed { mut text, url, mut warnings, extraction, trace, flaw }) => {
                    if let Some(memory) = &mut memory {
                        memory.store(url.as_deref().or(extraction.as_ref().and_then(|page| page.url.as_deref())))?;
                    }
                    if let Some((mut extraction, warning)) = extraction.zip(trace.and_then(|trace| decoys.see(trace))) {
                        warnings.push(Spelling::Flag.message(&warning.message));
                        extraction.warnings.push(warning);
                        text = if json { extraction.json_lines(&source) } else { text };
                    }
                    warnings.iter().for_each(|warning| progress.warn(&source, warning));
                    sink.borrow_mut().page(&identity, &url.unwrap_or(name), &text, flaw.is_some())?;
                    match flaw {
                        Some(flaw) => progress.failed(weight, &source, &flaw.message),
                        None => progress.read(weight),
                    }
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

    /// Calls `work` once, on the digest of the pages that `admit` passes and all the sources, and writes what it reports.
    pub fn run_merged<R: Report>(
        &self,
        command: &'static str,
        flags: &OptionFlags,
        admit: impl Fn(Html<'_>, &Extractor) -> Result<(), Failure> + Send + Sync + 'static,
        work: impl FnOnce(Digest, Vec<String>) -> Result<R, Failure>,
    ) -> Result<Status, Stop> {
        flags.check_for(Task::Digest)?;
        let options = flags.resolve()?;
        let mut sink = self.sink::<R>(command, flags)?;
        let extractor = compile(None, options.clone())?;
        let admit = move |page: &Page| admit(page.html(), &page.extractor(&extractor)?);
        let (digest, sources) = self.inputs.digest(&options, self.jobs(), admit)?;
        // No bar: the pages are all read by now.
        let mut progress = Progress::new(&self.inputs, self.output.quiet, true);
        for (source, page) in sources.iter().zip(&digest.pages) {
            page.error.iter().for_each(|error| progress.failed(0, source, &Spelling::Flag.message(error)));
            for warning in page.warnings.iter().filter(|_| !self.output.json) {
                progress.warn(source, &Spelling::Flag.message(&warning.message));
            }
        }
        match work(digest, sources) {
            Ok(report) => {
                let (text, warnings) = present(&report, MERGED, self.output.json);
                warnings.iter().for_each(|warning| progress.warn(MERGED, warning));
                sink.page(&Identity::default(), MERGED, &text, report.flaw().is_some())?;
                report.flaw().into_iter().for_each(|flaw| progress.failed(0, MERGED, &flaw.message));
            }
            Err(failure) => {
                progress.failed(0, MERGED, &failure.message);
                if self.output.json {
                    sink.stream(&error_line(MERGED, &failure))?;
                }
            }
        }
        sink.finish(progress.any_failed())?;
        Ok(if progress.any_failed() { Status::Failed } else { Status::Success })
    }

    fn jobs(&self) -> usize {
        match self.jobs {
            None | Some(0) if self.inputs.fetches() => {
                std::thread::available_parallelism().map_or(1, usize::from).max(FETCHING_JOBS)
            }
            jobs => jobs.unwrap_or(0),
        }
    }
}

/// The ending of the files under `--out-dir`.
pub fn extension<R: Report>(json: bool, flags: &OptionFlags) -> &'static str {
    match (R::EXTENSION, flags.given("format")) {
        _ if json => ".json",
        (Some(own), _) => own,
        (_, Some(format)) if format == Format::Text.as_str() => ".txt",
        (_, Some(format)) if format == Format::Html.as_str() => ".html",
        _ => ".md",
    }
}

pub fn print<R: Report>(
    page: Page,
    source: &str,
    extractor: &Extractor,
    json: bool,
    work: impl Fn(Html<'_>, &Extractor, &str) -> Result<R, Failure>,
) -> Result<Printed, Failure> {
    let report = work(page.html(), &page.extractor(extractor)?, source)?;
    let (text, warnings) = present(&report, source, json);
    let flaw = report.flaw().cloned();
    let extraction = report.into_extraction();
    let trace = extraction.as_ref().and_then(|extraction| Trace::of(page.html(), extraction));
    Ok(Printed { text, url: page.url, warnings, extraction, trace, flaw })
}

/// What to write, and what to warn of.
fn present(report: &impl Report, source: &str, json: bool) -> (String, Vec<String>) {
    let text = match json {
        true => report.json_lines(source),
        false => Some(report.text()).filter(|text| !text.is_empty()).map_or(String::new(), |text| format!("{text}\n")),
    };
    // A line of JSON holds its own warnings, if there is a line.
    let messages = if json && !text.is_empty() { Vec::new() } else { report.messages() };
    (text, messages.into_iter().map(|words| Spelling::Flag.message(words)).collect())
}
