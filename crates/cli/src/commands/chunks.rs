//! `pagelens chunks`.

use std::borrow::Cow;

use pagelens::binding::Task;
use pagelens::{Chunk, Warning};

use crate::batch::Batch;
use crate::failure::{Status, Stop};
use crate::flags::OptionFlags;
use crate::output::{Report, json_line};

/// Divide each page into chunks for retrieval; --json prints one line for each chunk
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Chunks {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
Examples:
  pagelens chunks page.html --max-chars 1500
  pagelens chunks docs/ --max-tokens 512 --overlap 64 --json > chunks.jsonl";

impl Chunks {
    pub fn run(self) -> Result<Status, Stop> {
        self.options.check_for(Task::Chunks)?;
        self.batch.run("chunks", &self.options, |html, extractor| Ok(Divided { chunks: extractor.chunks(html)? }))
    }
}

#[derive(serde::Serialize)]
struct Divided {
    chunks: Vec<Chunk>,
}

impl Report for Divided {
    fn text(&self) -> Cow<'_, str> {
        let count = self.chunks.len();
        let numbered =
            (1..).zip(&self.chunks).map(|(number, chunk)| format!("[chunk {number} of {count}]\n\n{}", chunk.content));
        numbered.collect::<Vec<_>>().join("\n\n").into()
    }

    /// Every chunk has the page's warnings, and some have one more.
    fn warnings(&self) -> &[Warning] {
        self.chunks.iter().map(|chunk| &chunk.warnings[..]).max_by_key(|warnings| warnings.len()).unwrap_or_default()
    }

    fn messages(&self) -> Vec<&str> {
        let none = self.chunks.is_empty().then_some("no text was found, so there is no chunk; `extract` may say why");
        self.warnings().iter().map(|warning| &*warning.message).chain(none).collect()
    }

    fn json_lines(&self, source: &str) -> String {
        self.chunks.iter().map(|chunk| json_line(source, chunk)).collect()
    }
}
