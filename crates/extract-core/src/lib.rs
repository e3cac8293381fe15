//! Turns any web page into the Markdown a language model should read.

#![forbid(unsafe_code)]

mod error;
mod extraction;
mod html;
mod input;
#[doc(hidden)]
pub mod internal;
mod limits;
mod options;
mod schema;

pub use error::{Error, ErrorKind};
pub use extraction::{Extraction, Kind, Warning, WarningCode};
pub use input::Html;
pub use limits::MAX_PAGE_BYTES;
pub use options::{Favor, Format, Images, Keep, Links, Options, Scope};
