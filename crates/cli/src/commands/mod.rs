//! The subcommands, one to a file.

mod ask;
mod chunks;
mod context;
mod digest;
mod explain;
mod extract;
mod mcp;
mod read;
mod summarize;

use crate::failure::{Status, Stop};

#[derive(clap::Subcommand)]
pub enum Command {
    Extract(extract::Extract),
    Explain(explain::Explain),
    Read(read::Read),
    Chunks(chunks::Chunks),
    Digest(digest::Digest),
    Context(context::Context),
    Summarize(summarize::Summarize),
    Ask(ask::Ask),
    Mcp(mcp::Mcp),
}

impl Command {
    pub fn run(self) -> Result<Status, Stop> {
        match self {
            Self::Extract(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Read(command) => command.run(),
            Self::Chunks(command) => command.run(),
            Self::Digest(command) => command.run(),
            Self::Context(command) => command.run(),
            Self::Summarize(command) => command.run(),
            Self::Ask(command) => command.run(),
            Self::Mcp(command) => command.run(),
        }
    }
}
