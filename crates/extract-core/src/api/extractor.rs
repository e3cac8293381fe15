//! Options compiled once, for any number of pages and threads.

use std::fmt;
use std::sync::Arc;

use super::last_reads::LastReads;
use super::open_pages::{OpenPage, OpenPages};
use super::{context, explain};
use crate::base::Error;
use crate::budget::{self, Meter, Pager, Wanted, changes};
use crate::run::task::Task;
use crate::run::{Compiled, Request, site_rules};
use crate::types::{Extraction, Html, Options, Warning, WarningCode};
use crate::{Chunk, Context, Digest, Explanation, Page};

/// Options, selectors and site rules, checked and compiled once. Share it between threads, or clone it cheaply.
///
/// Each method gives what the function of the same name gives. A page's address and encoding go with the page:
///
/// ```
/// use pagelens::{Extractor, Html, Options};
///
/// let extractor = Extractor::new(&Options::default().exclude([".ad"]))?;
/// let html = "<p>See the <a href=/tides>tides</a>.<p class=ad>Buy a boat.";
/// let page = extractor.extract(Html::from(html).url("https://example.com/"))?;
/// assert_eq!(page.content, "See the [tides](https://example.com/tides).");
/// # Ok::<(), pagelens::Error>(())
/// ```
///
/// When a budget cuts a page, the extractor keeps that page until its last part has been read, so that following
/// cursors parses it once. It keeps the latest 16 such pages, and at most 64 MiB of their HTML. It also keeps
/// the contents that its latest 16 lists of changes led to, so that each list can be the `since` of the next call.
#[derive(Clone)]
pub struct Extractor {
    pub(crate) compiled: Compiled,
    memory: Option<Arc<Memory>>,
}

/// What an extractor shares with those that are made from it.
#[derive(Default)]
struct Memory {
    open_pages: OpenPages,
    last_reads: LastReads,
}

impl Extractor {
    /// # Errors
    /// If an option, a selector or a rule is wrong.
    pub fn new(options: &Options) -> Result<Self, Error> {
        Self::default().with(|_| options.clone())
    }

    pub(crate) fn for_one_call(options: &Options) -> Result<Self, Error> {
        Compiled::default().with(options.clone()).map(Self::keeping_no_pages)
    }

    pub(crate) fn keeping_no_pages(compiled: Compiled) -> Self {
        Self { compiled, memory: None }
    }

    /// This extractor with some options changed, such as the `cursor` or `query` of one call. The two share the rules,
    /// unless others are given, and the selectors that stay the same.
    ///
    /// ```
    /// let extractor = pagelens::Extractor::new(&pagelens::Options::default().max_chars(40))?;
    /// let html = "<p>High water is at noon.<p>Low water is at six.";
    /// let cursor = extractor.extract(html)?.next_cursor.unwrap();
    /// assert_eq!(extractor.with(|options| options.cursor(cursor))?.extract(html)?.content, "Low water is at six.");
    /// # Ok::<(), pagelens::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Self::new`].
    pub fn with(&self, change: impl FnOnce(Options) -> Options) -> Result<Self, Error> {
        Ok(Self { compiled: self.compiled.with(change(self.options().clone()))?, memory: self.memory.clone() })
    }

    /// Reads a page.
    ///
    /// # Errors
    /// Those of [`extract`](crate::extract).
    pub fn extract<'a>(&self, html: impl Into<Html<'a>>) -> Result<Extraction, Error> {
        self.part(Task::Extract, html.into())
    }

    /// Reads a page for an agent's tool.
    ///
    /// # Errors
    /// Those of [`read_page`](crate::read_page).
    pub fn read_page<'a>(&self, html: impl Into<Html<'a>>) -> Result<Extraction, Error> {
        self.part(Task::ReadPage, html.into())
    }

    /// Divides a page into pieces for retrieval.
    ///
    /// # Errors
    /// Those of [`chunks`](crate::chunks).
    pub fn chunks<'a>(&self, html: impl Into<Html<'a>>) -> Result<Vec<Chunk>, Error> {
        self.chunks_named(html.into(), "")
    }

    pub(crate) fn chunks_named(&self, html: Html<'_>, name: &str) -> Result<Vec<Chunk>, Error> {
        let call = self.for_task(Task::Chunks)?;
        let reading = Request::new(&call).noting(Wanted::Anchors).read(html)?;
        budget::divide(&reading.into(), &call.options, &Meter::new(&call.options)?, name)
    }

    /// What a comment bot should know of a page.
    ///
    /// # Errors
    /// Those of [`comment_context`](crate::comment_context).
    pub fn comment_context<'a>(&self, html: impl Into<Html<'a>>) -> Result<Context, Error> {
        context::build(html.into(), &self.for_task(Task::CommentContext)?)
    }

    /// Shows what [`Self::extract`] keeps and drops as main content, and why.
    ///
    /// # Errors
    /// Those of [`explain`](crate::explain).
    pub fn explain<'a>(&self, html: impl Into<Html<'a>>) -> Result<Explanation, Error> {
        explain::explain(html.into(), &self.compiled)
    }

    /// Puts several pages under one budget.
    ///
    /// # Errors
    /// Those of [`digest`](crate::digest).
    pub fn digest(&self, pages: impl IntoIterator<Item: Into<Page>>) -> Result<Digest, Error> {
        self.digest_named(pages.into_iter().map(|page| (Ok(page.into()), None)))
    }

    pub(crate) fn digest_named(
        &self,
        pages: impl Iterator<Item = (Result<Page, String>, Option<String>)>,
    ) -> Result<Digest, Error> {
        let call = self.for_task(Task::Digest)?;
        let read = |page: Page| Request::new(&call).read(Html::from(&page)).map_err(|error| error.to_string());
        budget::gather(
            pages.map(|(page, name)| (page.and_then(read), name)),
            &call.options,
            &Meter::new(&call.options)?,
        )
    }

    pub(crate) fn remember(&self) -> Result<String, Error> {
        site_rules::with_site(&self.compiled.rules, self.options())
    }

    pub(crate) fn options(&self) -> &Options {
        &self.compiled.options
    }

    fn for_task(&self, task: Task) -> Result<Compiled, Error> {
        self.compiled.with(task.resolve(self.options())?)
    }

    fn part(&self, task: Task, html: Html<'_>) -> Result<Extraction, Error> {
        let call = self.for_task(task)?;
        let Options { max_chars, max_tokens, cursor, since, .. } = &call.options;
        if max_chars.is_some() || max_tokens.is_some() || cursor.is_some() || since.is_some() {
            return self.part_of(html, &call, task == Task::ReadPage);
        }
        Request::new(&call).read(html).map(|reading| Pager::new(reading, &call.options).whole(&call.options))
    }

    fn part_of(&self, html: Html<'_>, call: &Compiled, is_paging: bool) -> Result<Extraction, Error> {
        let options = &call.options;
        let open_pages = self.memory.as_ref().map(|memory| &memory.open_pages);
        if let Some(pages) = open_pages.filter(|_| options.cursor.is_some())
            && let Some(page) = pages.take(html, call)
        {
            let part = page.pager.part(options, is_paging);
            if part.as_ref().map_or(true, |part| part.truncated) {
                pages.put(page);
            }
            return part;
        }
        let wanted = if Meter::of(options)?.is_some() { Wanted::Outline } else { Wanted::Nothing };
        let pager = Pager::new(Request::new(call).noting(wanted).read(html)?, options);
        let mut part = pager.part(options, is_paging)?;
        if let Some(since) = options.since.as_deref().filter(|_| options.cursor.is_none()) {
            self.keep_changes(&mut part, since, &pager, options)?;
        }
        if let Some(pages) = open_pages.filter(|_| part.truncated) {
            pages.put(OpenPage::new(html, call, pager));
        }
        Ok(part)
    }

    /// Replaces a part's content with what has changed in it.
    fn keep_changes(&self, part: &mut Extraction, since: &str, pager: &Pager, options: &Options) -> Result<(), Error> {
        let (name, last_reads) = (changes::name_of(&part.content), self.memory.as_ref().map(|it| &it.last_reads));
        let before = match changes::outcome_of(since) {
            None => Some(since.to_owned()),
            Some(outcome) if outcome == name => Some(part.content.clone()),
            Some(outcome) => last_reads.and_then(|reads| reads.get(outcome)),
        };
        let Some(before) = before else {
            let message = "`since` is itself a list of changes, so the whole content is given; pass the last whole \
                           content, or make all the calls through one `Extractor`, which remembers it";
            part.warnings.push(Warning::new(WarningCode::UnknownSince, message));
            return Ok(());
        };
        if let Some(list) = pager.changes(&before, &part.content, options)? {
            part.chars = list.chars().count();
            let content = std::mem::replace(&mut part.content, list);
            if let Some(reads) = last_reads {
                reads.put(name, content);
            }
        }
        Ok(())
    }
}

impl Default for Extractor {
    fn default() -> Self {
        Self { compiled: Compiled::default(), memory: Some(Arc::default()) }
    }
}

impl fmt::Debug for Extractor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extractor").field("options", self.options()).finish_non_exhaustive()
    }
}
