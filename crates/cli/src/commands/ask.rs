//! `pagelens ask`.

use clap::ArgAction;
use pagelens::binding::Task::Extract;

use crate::batch::Batch;
use crate::failure::{Status, Stop};
use crate::flags::OptionFlags;
use crate::model::{self, Handling, ModelFlags, Task};

/// Have a language model answer a question from a page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args(model::adapt_help))]
// One input, or a question without its quotes would be taken for files and its last word.
#[command(mut_arg("inputs", |input| input.num_args(1).action(ArgAction::Set).index(1)))]
pub struct Ask {
    #[command(flatten)]
    batch: Batch,
    /// The question, in quotes. Unless --query is given, it also picks the passages to send from a long page
    #[arg(index = 2, value_parser = model::words)]
    question: String,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
Examples:
  export PAGELENS_ENDPOINT=http://localhost:8080/v1 PAGELENS_MODEL=my-model
  pagelens ask https://example.com/manual 'How do I reset it?'
  pagelens ask products/ 'What does it cost?' --json > prices.jsonl";

impl Ask {
    pub fn run(self) -> Result<Status, Stop> {
        let Self { batch, question, model, mut options } = self;
        let client = model.resolve(batch.fetching(), &mut options)?;
        options.assume("query", question.as_str());
        options.check_for(Extract)?;
        let handling = Handling::new(&batch, &options);
        batch.run_named("ask", &options, move |html, extractor, source| {
            model::about_page(&client, html, extractor, source, handling, Task::Ask(&question))
        })
    }
}
