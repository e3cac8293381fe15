//! The subcommands, one to a file.

mod explain;
mod extract;

use crate::failure::{Status, Stop};

#[derive(clap::Subcommand)]
pub enum Command {
    Extract(extract::Extract),
    Explain(explain::Explain),
}

impl Command {
    pub fn run(self) -> Result<Status, Stop> {
        match self {
            Self::Extract(command) => command.run(),
            Self::Explain(command) => command.run(),
        }
    }
}
