//! The subcommands, one to a file.

mod ask;
mod chunks;
mod context;
mod crawl;
mod digest;
mod explain;
mod extract;
mod mcp;
mod read;
mod summarize;

use crate::failure::{Status, Stop};

// Deferred, so that a call sets up only its own subcommand's flags. The lines here are the list in `pagelens --help`.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print each page's main content as Markdown or text
    Extract(extract::Extract),
    /// Show what was kept and dropped, and why
    Explain(explain::Explain),
    /// Print a page for an agent, a part at a time
    Read(read::Read),
    /// Divide each page into chunks for retrieval
    Chunks(chunks::Chunks),
    /// Read a whole site, and keep a folder up to date with it
    Crawl(crawl::Crawl),
    /// Print all the pages as one text under one budget
    Digest(digest::Digest),
    /// Print what a comment bot should know of each page
    Context(context::Context),
    /// Have a language model summarize pages
    Summarize(summarize::Summarize),
    /// Have a language model answer a question from a page
    Ask(ask::Ask),
    /// Serve read_page and digest to an agent, over the Model Context Protocol
    Mcp(mcp::Mcp),
}

impl Command {
    pub fn run(self) -> Result<Status, Stop> {
        match self {
            Self::Extract(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Read(command) => command.run(),
            Self::Chunks(command) => command.run(),
            Self::Crawl(command) => command.run(),
            Self::Digest(command) => command.run(),
            Self::Context(command) => command.run(),
            Self::Summarize(command) => command.run(),
            Self::Ask(command) => command.run(),
            Self::Mcp(command) => command.run(),
        }
    }
}
