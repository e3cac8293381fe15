//! `pagelens summarize`.

use pagelens::binding::Task::Extract;

use crate::batch::Batch;
use crate::failure::{Status, Stop};
use crate::flags::OptionFlags;
use crate::model::{self, Handling, ModelFlags, Task};

/// Have a language model summarize each page, or review them all together
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args(model::adapt_help))]
pub struct Summarize {
    #[command(flatten)]
    batch: Batch,
    /// What to do with the text, in place of summarizing it
    #[arg(long, value_name = "TEXT", value_parser = model::words, allow_hyphen_values = true)]
    instruction: Option<String>,
    /// Write one review of all the pages, from their digest
    #[arg(long, conflicts_with_all = ["skip_done", "remember", "header"])]
    merge: bool,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
Examples:
  export PAGELENS_ENDPOINT=http://localhost:8080/v1 PAGELENS_MODEL=my-model
  pagelens summarize https://example.com/post
  pagelens summarize urls.txt --out-dir summaries --skip-done
  pagelens summarize page.html --instruction 'Translate this into French.'
  pagelens summarize today/ --merge --instruction 'Write a daily report.' --append -o log.md";

impl Summarize {
    pub fn run(self) -> Result<Status, Stop> {
        let Self { batch, instruction, merge, model, mut options } = self;
        let client = model.resolve(batch.fetching(), &mut options)?;
        let handling = Handling::new(&batch, &options);
        if merge {
            let task = instruction.as_deref().map_or(Task::Merge, Task::Instruction);
            return batch.run_merged(
                "summarize",
                &options,
                move |html, extractor| model::admit(html, extractor, handling),
                |digest, sources| model::about_digest(&client, digest, sources, task),
            );
        }
        options.check_for(Extract)?;
        batch.run_named("summarize", &options, move |html, extractor, source| {
            let task = instruction.as_deref().map_or(Task::Summarize, Task::Instruction);
            model::about_page(&client, html, extractor, source, handling, task)
        })
    }
}
