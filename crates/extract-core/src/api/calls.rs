//! The public functions that take one call's options.

use crate::base::Error;
use crate::types::{Extraction, Html, Options};
use crate::{Chunk, Context, Digest, Explanation, Extractor, Page};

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
/// If an option is wrong, the selector matches nothing, or the input is too large or not HTML. See [`ErrorKind`](crate::ErrorKind).
pub fn extract<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Extraction, Error> {
    Extractor::for_one_call(options)?.extract(html)
}

/// Shows what [`extract`] keeps and drops as main content, and why.
///
/// # Errors
/// As for [`extract`], and if `selector` or `scope` leaves no choice to explain.
pub fn explain<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Explanation, Error> {
    Extractor::for_one_call(options)?.explain(html)
}

/// Gives `rules` with `selector` and `exclude` stored for the site of `url`, as JSON to save and pass in later calls.
///
/// ```
/// use pagelens::Options;
///
/// let page = Options::default().url("https://example.com/tides");
/// let rules = pagelens::remember(&page.clone().selector("#log"))?;
/// assert_eq!(pagelens::extract("<p>Menu<p id=log>Calm", &page.rules(rules))?.content, "Calm");
/// # Ok::<(), pagelens::Error>(())
/// ```
///
/// # Errors
/// If there is no `url`, there is neither a `selector` nor an `exclude`, or an option is wrong.
pub fn remember(options: &Options) -> Result<String, Error> {
    Extractor::for_one_call(options)?.remember()
}

/// [`extract`](crate::extract) for an agent's tool: dialogs and controls are described, `max_chars` is 8000 unless it is set
/// (from 500 to 50000), and the truncation marker names the cursor that reads on.
///
/// ```
/// let html = "<form><input name=email value=user@example.com><button disabled>Pay</button></form>";
/// let page = pagelens::read_page(html, &pagelens::Options::default())?;
/// assert_eq!(page.content, "[input:text email = user@example.com] [button Pay, disabled]");
/// # Ok::<(), pagelens::Error>(())
/// ```
///
/// # Errors
/// Those of [`extract`](crate::extract).
pub fn read_page<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Extraction, Error> {
    Extractor::for_one_call(options)?.read_page(html)
}

/// Divides a page into pieces for retrieval, each within `max_chars` (2000 by default) or `max_tokens`.
///
/// ```
/// let html = "<h1>Tides</h1><h2 id=neap>Neap</h2><p>The range is small.<h2 id=spring>Spring</h2><p>It is large.";
/// let options = pagelens::Options::default().url("https://example.com/tides").max_chars(40);
/// let last = pagelens::chunks(html, &options)?.pop().unwrap();
/// assert_eq!(last.content, "## Spring\n\nIt is large.");
/// assert_eq!(last.headings, ["Tides", "Spring"]);
/// assert_eq!(last.url.unwrap(), "https://example.com/tides#spring");
/// # Ok::<(), pagelens::Error>(())
/// ```
///
/// # Errors
/// Those of [`extract`](crate::extract).
pub fn chunks<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Vec<Chunk>, Error> {
    Extractor::for_one_call(options)?.chunks(html)
}

/// Puts several pages under one budget (20000 characters by default), each with its title and source. Short pages
/// pass their unused share on, and text that an earlier page had is left out.
///
/// # Errors
/// If an option is wrong, or the budget cannot hold every title and source. A page that cannot be read is no error
/// here: its entry in [`Digest::pages`] says why.
pub fn digest(pages: impl IntoIterator<Item: Into<Page>>, options: &Options) -> Result<Digest, Error> {
    Extractor::for_one_call(options)?.digest(pages)
}

/// [`digest`], with a name for each page, such as its file's, to serve as the source of one that has no address.
/// A page that could not be loaded is given as the reason.
///
/// # Errors
/// Those of [`digest`].
pub fn digest_named(
    pages: impl Iterator<Item = (Result<Page, String>, Option<String>)>,
    options: &Options,
) -> Result<Digest, Error> {
    Extractor::for_one_call(options)?.digest_named(pages)
}

/// What a comment bot should know of a page: its kind and title, then the text that fits that kind, in 12000
/// characters with both ends kept. The result's `wants` names the site's documents that would complete it.
///
/// # Errors
/// Those of [`extract`](crate::extract).
pub fn comment_context<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Context, Error> {
    Extractor::for_one_call(options)?.comment_context(html)
}
