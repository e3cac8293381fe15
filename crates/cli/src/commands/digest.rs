//! `pagelens digest`.

use std::io::{self, Write};

use pagelens::DigestPage;
use pagelens::binding::{Spelling, Task};

use crate::failure::{Status, Stop, tell};
use crate::flags::OptionFlags;
use crate::input::Inputs;

/// Loading a page is mostly waiting.
const LOADING_JOBS: usize = 16;

/// Print all the pages as one text under one budget (20000 characters unless set), each with its title and source
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Digest {
    #[command(flatten)]
    inputs: Inputs,
    /// Print one line of JSON: the content, and what became of each page
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
Examples:
  pagelens digest saved/ --max-tokens 8000 --links text
  pagelens digest urls.txt --query 'battery life' > notes.md";

impl Digest {
    pub fn run(self) -> Result<Status, Stop> {
        self.options.check_for(Task::Digest)?;
        let (digest, sources) = self.inputs.digest(&self.options.resolve()?, LOADING_JOBS, |_| Ok(()))?;

        for (source, DigestPage { error, warnings, .. }) in sources.iter().zip(&digest.pages) {
            error.iter().for_each(|error| tell(format_args!("error: {source}: {}", Spelling::Flag.message(error))));
            for warning in warnings.iter().filter(|_| !self.json) {
                tell(format_args!("warning: {source}: {}", Spelling::Flag.message(&warning.message)));
            }
        }
        let mut out = io::stdout();
        let written = match self.json {
            true => serde_json::to_writer(&mut out, &digest).map_err(io::Error::from).and_then(|()| writeln!(out)),
            false if digest.content.is_empty() => Ok(()),
            false => writeln!(out, "{}", digest.content),
        };
        written.map_err(|cause| Stop::writing("the output", &cause))?;
        Ok(if digest.pages.iter().any(|page| page.error.is_some()) { Status::Failed } else { Status::Success })
    }
}
