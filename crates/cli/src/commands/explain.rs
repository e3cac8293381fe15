//! `pagelens explain`.

use std::borrow::Cow;

use pagelens::Explanation;

use crate::batch::Batch;
use crate::failure::{Status, Stop};
use crate::flags::OptionFlags;
use crate::output::Report;

/// Show what was kept and dropped as main content, and why, as an HTML report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
Examples:
  pagelens explain page.html -o report.html
  pagelens explain saved/ --out-dir reports
  pagelens explain page.html --json";

impl Explain {
    pub fn run(self) -> Result<Status, Stop> {
        self.batch.run("explain", &self.options, |html, extractor| Ok(extractor.explain(html)?))
    }
}

impl Report for Explanation {
    const EXTENSION: Option<&'static str> = Some(".html");

    fn text(&self) -> Cow<'_, str> {
        Cow::Owned(self.to_html())
    }
}
