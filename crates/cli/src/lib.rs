//! The `pagelens` command, as a library so that the Python package can provide it too. It has no public API.

// Each imports only those above it.
mod failure;

mod gzip;

mod json;

mod markup;

mod page;

mod http;

mod flags;

mod complete;

mod input;

mod output;

mod remember;

mod batch;

mod crawl;

mod model;

mod mcp;

mod commands;

use std::ffi::OsString;

use clap::Parser;

use crate::failure::Status;

/// Turns any web page into the Markdown a language model should read.
#[derive(Parser)]
#[command(name = "pagelens", bin_name = "pagelens", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const AFTER_HELP: &str = "\
Examples:
  pagelens extract page.html
  pagelens extract https://example.com/post
  pagelens extract saved/ --json > pages.jsonl
  pagelens crawl https://example.com/docs/ --chunks --json > chunks.jsonl

Exit status: 0 success, 1 some input failed (the rest are still done), 2 a wrong call.";

/// Runs the command and returns its exit code. `args` starts with the program's name.
#[doc(hidden)]
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let status = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command.run().unwrap_or_else(failure::Stop::report),
        Err(message) => {
            // Only a closed stream can fail here, and then there is nobody to tell.
            let _ = message.print();
            if message.use_stderr() { Status::WrongCall } else { Status::Success }
        }
    };
    status as u8
}
