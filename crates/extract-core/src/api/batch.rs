//! Many pages at once: in input order, on several threads, in flat memory.

use std::fmt;

use crate::Extractor;
use crate::api::decoy::{DecoyWatch, Trace};
use crate::api::parallel::OrderedMap;
use crate::base::Error;
use crate::types::{Extraction, Html, Options, Page};

/// Reads many pages on all cores, and gives one result for each, in input order.
///
/// Nothing happens until the results are iterated. `pages` is advanced on the calling thread, at most eight pages
/// for each thread ahead of the results, so it may be endless. Where there are no threads, as in WASM, the pages are
/// read one by one. So they are with [`Options::count_tokens`], whose function stays on the calling thread.
///
/// ```
/// use pagelens::{Options, Page};
///
/// let pages = [Page::from("<a href='/tides'>Tides</a>").url("https://example.com/"), Page::from("<p>No link")];
/// let mut results = pagelens::extract_many(pages, &Options::default().selector("a")).jobs(2);
/// assert_eq!(results.next().unwrap()?.content, "[Tides](https://example.com/tides)");
/// assert_eq!(results.next().unwrap().unwrap_err().kind(), pagelens::ErrorKind::NoMatch);
/// # Ok::<(), pagelens::Error>(())
/// ```
pub fn extract_many<I>(pages: I, options: &Options) -> ExtractMany<I::IntoIter>
where
    I: IntoIterator<Item: Into<Page>>,
{
    ExtractMany::new(pages.into_iter(), Extractor::for_one_call(options))
}

impl Extractor {
    /// Reads many pages on all cores, as [`extract_many`] does.
    pub fn extract_many<I: IntoIterator<Item: Into<Page>>>(&self, pages: I) -> ExtractMany<I::IntoIter> {
        ExtractMany::new(pages.into_iter(), Ok(Self::keeping_no_pages(self.compiled.clone())))
    }
}

type Traced = Result<(Option<Trace>, Extraction), Error>;

type Pages<I> = std::iter::Map<I, fn(<I as Iterator>::Item) -> Page>;

/// The results of [`extract_many`]. Dropping it abandons the pages that are not yet started.
#[must_use = "no page is read until the results are iterated"]
pub struct ExtractMany<I: Iterator> {
    results: OrderedMap<Pages<I>, Page, Traced>,
    is_serial: bool,
    decoys: DecoyWatch,
}

impl<I: Iterator> ExtractMany<I> {
    /// Wrong options are the result of every page.
    fn new(pages: I, extractor: Result<Extractor, Error>) -> Self
    where
        I::Item: Into<Page>,
    {
        let is_serial = extractor.as_ref().is_ok_and(|extractor| extractor.options().count_tokens.is_some());
        let results = OrderedMap::new(pages.map(Into::into as fn(I::Item) -> Page), move |page: Page| {
            let extraction = extractor.as_ref().map_err(Error::clone)?.extract(&page)?;
            Ok((Trace::of(Html::from(&page), &extraction), extraction))
        });
        Self { results, is_serial, decoys: DecoyWatch::default() }.jobs(0)
    }

    /// Uses at most this many threads. 0, the default, is one for each core; 1 is the calling thread alone.
    pub fn jobs(self, count: usize) -> Self {
        Self { results: self.results.jobs(if self.is_serial { 1 } else { count }), ..self }
    }
}

impl<I: Iterator> Iterator for ExtractMany<I> {
    type Item = Result<Extraction, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.results.next()?.map(|(trace, mut extraction)| {
            extraction.warnings.extend(trace.and_then(|trace| self.decoys.see(trace)));
            extraction
        }))
    }
}

impl<I: Iterator> fmt::Debug for ExtractMany<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtractMany").finish_non_exhaustive()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/batch.md")]
struct Manual;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pages_own_url_and_encoding_replace_the_batchs() {
        let own = Page::from(&b"<a href=x>caf\xe9</a>"[..]).url("https://own.example/").encoding("latin1");
        let plain = Page::from(&b"<a href=x>\xd6\xd0</a>"[..]);
        let options = Options::default().selector("a").url("https://batch.example/").encoding("gbk");
        let contents: Vec<_> = extract_many([own, plain], &options).map(|page| page.unwrap().content).collect();
        assert_eq!(contents, ["[café](https://own.example/x)", "[中](https://batch.example/x)"]);
    }
}
