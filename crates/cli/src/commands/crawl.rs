//! `pagelens crawl`.

use pagelens::binding::Task;

use super::chunks::Divided;
use crate::crawl::Plan;
use crate::failure::{Status, Stop};
use crate::flags::OptionFlags;

/// Read a site from its links, sitemaps and llms.txt, and write each page as `extract` does
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args = describe)]
pub struct Crawl {
    #[command(flatten)]
    plan: Plan,
    /// Write each page's chunks, as `chunks` does
    #[arg(long, help_heading = "Output")]
    chunks: bool,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
It obeys robots.txt, Crawl-delay, noindex and nofollow. With --out-dir, a later run downloads only what has changed or \
was not reached, deletes the files of pages that are gone, and prints for each page whether it is new, changed, \
unchanged or gone.

Examples:
  pagelens crawl https://example.com/docs/ --out-dir docs
  pagelens crawl https://example.com/docs/ --chunks --max-tokens 512 --json > chunks.jsonl
  pagelens crawl https://example.com/ --max-pages 200 --exclude-path /tag/ --exclude-path '*?sort='";

/// Flags that are about one page, or about another command.
const NOT_FOR_CRAWLS: [&str; 5] = ["url", "cursor", "post", "feed", "llms_txt"];

fn describe(flag: clap::Arg) -> clap::Arg {
    let is_hidden = NOT_FOR_CRAWLS.contains(&flag.get_id().as_str());
    flag.hide(is_hidden)
}

impl Crawl {
    pub fn run(self) -> Result<Status, Stop> {
        if let Some(name) = NOT_FOR_CRAWLS.iter().find(|name| self.options.given(name).is_some()) {
            return Err(Stop::WrongCall(format!("`--{}` has no meaning in a crawl; omit it", name.replace('_', "-"))));
        }
        if self.chunks {
            self.options.check_for(Task::Chunks)?;
            return self.plan.run("crawl --chunks", &self.options, Divided::of);
        }
        self.options.check_for(Task::Extract)?;
        self.plan.run("crawl", &self.options, |html, extractor, _| Ok(extractor.extract(html)?))
    }
}
