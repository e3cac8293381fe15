//! What a caller gives and gets, defined once for Rust, the command line and the bindings.

mod extraction;
mod input;
#[cfg(feature = "o200k")]
mod o200k;
mod options;
mod page;
mod structured;
mod tokens;

pub(crate) use extraction::unrated;
pub use extraction::{Extraction, Kind, Region, Warning, WarningCode};
pub use input::Html;
pub use options::{Favor, Format, Header, Images, Keep, Links, Options, Scope};
pub use page::Page;
pub(crate) use structured::Structured;
pub use structured::{Block, BlockKind, Image, Include, Link, Post, Product, Table, Variant};
pub(crate) use tokens::TokenCounter;
