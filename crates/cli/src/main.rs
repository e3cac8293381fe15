//! The `pagelens` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(pagelens_cli::run(std::env::args_os()))
}
