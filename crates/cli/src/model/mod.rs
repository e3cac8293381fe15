//! Calls to an OpenAI-compatible endpoint.

mod answer;
mod client;
mod complaint;
mod dialects;
mod key;
mod prompt;
mod reply;
mod settings;

pub use self::answer::{about_digest, about_page, admit};
pub use self::prompt::Task;
pub use self::settings::{Handling, ModelFlags, adapt_help, words};
