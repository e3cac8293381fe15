//! What can go wrong: with one page, which a batch survives, or with the whole call.

use std::fmt::Display;
use std::io::{self, Write};

use pagelens::binding::Spelling;

/// The exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    Failed = 1,
    WrongCall = 2,
}

/// Why one page has no result. It is the `error` of a JSON line.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Failure {
    /// A stable name for the cause.
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// The work panicked.
    pub fn bug() -> Self {
        Self::new("internal", "pagelens has a bug; please report it with this page")
    }

    pub fn unreadable(cause: impl Display) -> Self {
        Self::new("unreadable", format!("cannot be read: {cause}"))
    }
}

impl From<pagelens::Error> for Failure {
    fn from(error: pagelens::Error) -> Self {
        Self::new(error.kind().code(), Spelling::Flag.message(&error.to_string()))
    }
}

/// Why the whole call ends early.
#[derive(Debug)]
pub enum Stop {
    WrongCall(String),
    Failed(String),
    /// Whatever reads the output has seen enough, as `head` does.
    ClosedPipe,
}

impl Stop {
    /// The output called `name` could not be written.
    pub fn writing(name: impl Display, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("cannot write {name}: {cause}")),
        }
    }

    pub fn report(self) -> Status {
        let (status, message) = match self {
            Self::WrongCall(message) => (Status::WrongCall, message),
            Self::Failed(message) => (Status::Failed, message),
            Self::ClosedPipe => return Status::Success,
        };
        tell(format_args!("error: {message}"));
        status
    }
}

/// An error from the core that is about no page in particular is about the options.
impl From<pagelens::Error> for Stop {
    fn from(error: pagelens::Error) -> Self {
        Self::WrongCall(Failure::from(error).message)
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed.
pub fn tell(line: impl Display) {
    let _ = io::stderr().write_all(format!("{}\n", printable(&line.to_string())).as_bytes());
}

/// Escapes control characters, with which a file's name or a server's header could drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars().fold(String::new(), |mut line, character| {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
        line
    })
}
