//! `pagelens extract`.

use pagelens::binding::Task;

use crate::batch::Batch;
use crate::failure::{Status, Stop};
use crate::flags::OptionFlags;

/// Print each page's main content as Markdown or text
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Extract {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
Examples:
  pagelens extract page.html --url https://example.com/post
  pagelens extract page.html --selector .post --exclude .share --format text
  pagelens extract - --max-chars 4000 --keep ends < page.html
  pagelens extract saved/ --json > pages.jsonl
  pagelens extract crawl.warc.gz --json -o pages.jsonl
  pagelens extract urls.txt --out-dir notes --skip-done
  pagelens extract https://example.com/post --append -o today.md";

impl Extract {
    pub fn run(self) -> Result<Status, Stop> {
        self.options.check_for(Task::Extract)?;
        self.batch.run("extract", &self.options, |html, extractor| Ok(extractor.extract(html)?))
    }
}
