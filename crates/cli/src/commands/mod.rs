//! The subcommands, one to a file.

mod extract;

use crate::failure::{Status, Stop};

#[derive(clap::Subcommand)]
pub enum Command {
    Extract(extract::Extract),
}

impl Command {
    pub fn run(self) -> Result<Status, Stop> {
        match self {
            Self::Extract(command) => command.run(),
        }
    }
}
