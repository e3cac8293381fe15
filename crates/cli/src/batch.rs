//! Runs a subcommand's work on every page, from the inputs to the output.

use std::io::{self, Write};

use pagelens::internal::{OrderedMap, Spelling};
use pagelens::{Html, Options};

use crate::failure::{Failure, Status, Stop, tell};
use crate::flags::OptionFlags;
use crate::input::{Inputs, Item};
use crate::output::{Report, error_line};

/// The arguments that every page-by-page subcommand shares. Flatten it, and call [`Batch::run`].
#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    inputs: Inputs,
    /// Print one line of JSON for each page: its source with the result or an error
    #[arg(long)]
    json: bool,
    /// How many pages to work on at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
}

impl Batch {
    /// Calls `work` for each page, on several threads, and writes what it reports in input order.
    pub fn run<R: Report + Send + 'static>(
        &self,
        flags: &OptionFlags,
        work: impl Fn(Html<'_>, &Options) -> Result<R, Failure> + Send + Sync + 'static,
    ) -> Result<Status, Stop> {
        let options = flags.resolve()?;
        let results = OrderedMap::new(self.inputs.items(), move |item: Item| {
            let result = item.load().and_then(|page| work(page.html(), &page.options(&options)));
            (item.source, result)
        });
        let (mut status, mut separator) = (Status::Success, "");
        for (source, result) in results.jobs(self.jobs.unwrap_or(0)) {
            let text = match result {
                Ok(report) if self.json => report.json_lines(&source),
                Ok(report) => {
                    for warning in report.warnings() {
                        tell(format_args!("warning: {source}: {}", Spelling::Flag.message(&warning.message)));
                    }
                    if report.text().is_empty() {
                        continue;
                    }
                    format!("{}{}\n", std::mem::replace(&mut separator, "\n"), report.text())
                }
                Err(failure) => {
                    status = Status::Failed;
                    tell(format_args!("error: {source}: {}", failure.message));
                    if self.json { error_line(&source, &failure) } else { continue }
                }
            };
            io::stdout().write_all(text.as_bytes()).map_err(|cause| Stop::writing("the output", &cause))?;
        }
        Ok(status)
    }
}
