//! `pagelens chunks`.

use std::borrow::Cow;

use pagelens::binding::{Task, chunks_named};
use pagelens::{Chunk, Extractor, Html, Warning};

use crate::batch::Batch;
use crate::failure::{Failure, Status, Stop};
use crate::flags::OptionFlags;
use crate::output::{Report, json_line};

/// Divide each page into chunks for retrieval; --json prints one line for each chunk
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args = describe)]
pub struct Chunks {
    #[command(flatten)]
    batch: Batch,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
A chunk is a section that fits, or else a part of one. A term stays with its definition, a lead-in with its code or \
list, and a caption with its table, whose header rows repeat. With --json each has:
  content, chars, tokens  Its text and size
  id                      The same while its source and text are
  index                   Its place in the page, from 0
  title, headings         The page's title, and the headings over it
  url                     Opens the page where it starts, by an anchor or a text fragment
  start, end              Its range in what `extract` prints
  warnings, confidence    The page's

Examples:
  pagelens chunks page.html --max-chars 1500
  pagelens chunks docs/ --max-tokens 512 --overlap 64 --json > chunks.jsonl";

/// The shared flags, as they apply to chunks.
fn describe(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "json" => flag.help("Print one line of JSON for each chunk, or for a page's error"),
        "max_chars" => flag.help("The most characters in a chunk [default: 2000, unless --max-tokens is set]"),
        "max_tokens" => flag.help("The most o200k tokens in a chunk"),
        "keep" | "cursor" | "query" | "post" | "feed" | "llms_txt" => {
            flag.help("Has no meaning for chunks").help_heading("For other commands")
        }
        "include" => flag.hide(true),
        _ => flag,
    }
}

impl Chunks {
    pub fn run(self) -> Result<Status, Stop> {
        self.options.check_for(Task::Chunks)?;
        self.batch.run_named("chunks", &self.options, Divided::of)
    }
}

#[derive(serde::Serialize)]
pub struct Divided {
    chunks: Vec<Chunk>,
}

impl Divided {
    pub fn of(html: Html<'_>, extractor: &Extractor, source: &str) -> Result<Self, Failure> {
        Ok(Self { chunks: chunks_named(extractor, html, if source == "-" { "" } else { source })? })
    }
}

impl Report for Divided {
    fn text(&self) -> Cow<'_, str> {
        let count = self.chunks.len();
        let filled = (1..).zip(&self.chunks).filter(|(_, chunk)| !chunk.content.is_empty());
        let numbered = filled.map(|(number, chunk)| format!("[chunk {number} of {count}]\n\n{}", chunk.content));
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
