//! From results to stdout, a file or a folder.

pub mod atomic;
mod console;
mod folder;
mod journal;
mod log;
mod names;
mod progress;
mod sink;

use std::borrow::Cow;

use pagelens::{Extraction, Warning};
use serde::Serialize;

pub use self::console::Console;
pub use self::progress::Progress;
pub use self::sink::{Destination, Sink};
use crate::failure::Failure;

/// The flags that say where and how the pages of a batch or a crawl are written.
#[derive(clap::Args)]
pub struct Output {
    /// Print one line of JSON for each page or chunk: its source with the result or an error
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    #[command(flatten)]
    pub destination: Destination,
    /// Tell errors only: no warnings, progress bar or closing count
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

/// What a subcommand makes of one page. It must serialize as an object, whose fields `--json` prints after `source`.
pub trait Report: Serialize {
    /// The ending of its files under `--out-dir`, if its text is not in the format that the options name.
    const EXTENSION: Option<&'static str> = None;

    /// What is printed without `--json`.
    fn text(&self) -> Cow<'_, str>;

    /// What is told on stderr without `--json`.
    fn warnings(&self) -> &[Warning] {
        &[]
    }

    /// The words of those warnings. A result with warnings that are not the core's overrides this.
    fn messages(&self) -> Vec<&str> {
        self.warnings().iter().map(|warning| &*warning.message).collect()
    }

    /// Why this is only the start of a result. It is written all the same, but the page counts as failed.
    fn flaw(&self) -> Option<&Failure> {
        None
    }

    /// The page's extraction, if that is what this is, so that a batch can compare it with others.
    fn into_extraction(self) -> Option<Extraction>
    where
        Self: Sized,
    {
        None
    }

    /// What is printed with `--json`. A result of several lines overrides this.
    fn json_lines(&self, source: &str) -> String {
        json_line(source, self)
    }
}

impl Report for Extraction {
    fn text(&self) -> Cow<'_, str> {
        Cow::Borrowed(&self.content)
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn into_extraction(self) -> Option<Extraction> {
        Some(self)
    }
}

/// One line of JSON, with its line feed: `source`, then the fields of `fields`.
pub fn json_line(source: &str, fields: &(impl Serialize + ?Sized)) -> String {
    #[derive(Serialize)]
    struct Line<'a, T> {
        source: &'a str,
        #[serde(flatten)]
        fields: T,
    }
    serde_json::to_string(&Line { source, fields }).expect("a report serializes as an object") + "\n"
}

pub fn error_line(source: &str, error: &Failure) -> String {
    json_line(source, &std::collections::BTreeMap::from([("error", error)]))
}
