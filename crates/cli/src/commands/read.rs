//! `pagelens read`.

use pagelens::binding::Task;

use crate::batch::Batch;
use crate::failure::{Status, Stop};
use crate::flags::OptionFlags;

/// Print a page for an agent: with its controls and dialogs, 8000 characters at a time
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Read {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
Examples:
  pagelens read checkout.html
  pagelens read checkout.html --refs --since before.md
  pagelens read manual.html --max-tokens 2000 --query 'how do I reset it?'
  pagelens read manual.html --cursor CURSOR";

impl Read {
    pub fn run(self) -> Result<Status, Stop> {
        self.options.check_for(Task::ReadPage)?;
        self.batch.run("read", &self.options, |html, extractor| Ok(extractor.read_page(html)?))
    }
}
