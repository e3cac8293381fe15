#![doc = include_str!("../TOUR.md")]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(all(feature = "binding", feature = "internal")),
    allow(dead_code, unused_imports, reason = "the stages have hooks for the two hidden modules")
)]

// The stages, in order. Each imports only those above it.
mod base;

mod types;

mod parse;

mod lexicon;

mod aria;

mod secrets;

mod view;

mod metadata;

mod segment;

mod score;

mod choose;

mod screen;

mod document;

mod render;

mod structured;

mod budget;

mod run;

mod api;

#[cfg(feature = "binding")]
#[doc(hidden)]
pub mod binding;

#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal;

pub use api::batch::{ExtractMany, extract_many};
pub use api::calls::{chunks, comment_context, digest, explain, extract, read_page, remember};
pub use api::context::{Context, SiteDocument, Want};
pub use api::explain::{Explanation, Segment};
pub use api::extractor::Extractor;
pub use base::error::{Error, ErrorKind};
pub use base::limits::MAX_PAGE_BYTES;
pub use budget::{Chunk, Digest, DigestPage};
pub use choose::Reason;
pub use types::{
    Block, BlockKind, Extraction, Favor, Format, Header, Html, Image, Images, Include, Keep, Kind, Link, Links,
    Options, Page, Post, Product, Region, Scope, Table, Variant, Warning, WarningCode,
};

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
