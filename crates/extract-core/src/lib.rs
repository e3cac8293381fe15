//! Turns any web page into the Markdown a language model should read.

#![forbid(unsafe_code)]

mod api;
mod batch;
mod budget;
mod content;
mod context;
mod decoy;
mod document;
mod error;
mod explain;
mod extraction;
mod html;
mod input;
#[doc(hidden)]
pub mod internal;
mod limits;
mod memo;
mod metadata;
mod options;
mod parallel;
mod pipeline;
mod render;
mod rules;
mod scan;
mod schema;
mod task;
mod text;

pub use api::{chunks, comment_context, digest, read_page};
pub use batch::{ExtractMany, Page, extract_many};
pub use budget::{Chunk, Digest, DigestPage, Region};
pub use content::Reason;
pub use context::{Context, SiteDocument, Want};
pub use error::{Error, ErrorKind};
pub use explain::{Explanation, Segment};
pub use extraction::{Extraction, Kind, Warning, WarningCode};
pub use input::Html;
pub use limits::MAX_PAGE_BYTES;
pub use options::{Favor, Format, Header, Images, Keep, Links, Options, Scope};
pub use rules::remember;

/// Reads a page, given as text or bytes.
///
/// ```
/// let html = "<nav><a href='/'>Home</a></nav><article><h1>Tides</h1><p>High water is at <b>noon</b>.</p></article>";
/// let page = pagelens::extract(html, &pagelens::Options::default().selector("article"))?;
/// assert_eq!(page.content, "# Tides\n\nHigh water is at **noon**.");
/// # Ok::<(), pagelens::Error>(())
/// ```
///
/// # Errors
/// If an option is wrong, the selector matches nothing, or the input is too large or not HTML. See [`ErrorKind`].
pub fn extract<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Extraction, Error> {
    task::Task::Extract.check(options)?;
    let reading = pipeline::Request::new(options)?.read(html.into())?;
    budget::Pager::new(&reading, options)?.part(options.cursor.as_deref(), false)
}

/// Shows what [`extract`] keeps and drops as main content, and why.
///
/// # Errors
/// As for [`extract`], and if `selector` or `scope` leaves no choice to explain.
pub fn explain<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Explanation, Error> {
    explain::explain(html.into(), options)
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
