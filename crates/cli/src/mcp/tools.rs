//! What the tools do. Pages come from the arguments or the fetcher, and never from a file.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use pagelens::binding::{OrderedMap, Task, digest_named};
use pagelens::{Extractor, Header, Warning};
use serde_json::{Value, json};

use super::arguments::{Arguments, from_core, invalid};
use super::outline::{Outline, shorten};
use crate::failure::Failure;
use crate::http::Fetcher;
use crate::input::Item;
use crate::page::Page;

/// With the default budget, more would get little but their titles. `tools.json` states it.
const MAX_DIGEST_PAGES: usize = 50;
/// Downloads mostly wait.
const FETCHING_JOBS: usize = 16;
/// An agent reads on in a few pages at a time, and each may be 64 MiB.
const KEPT_PAGES: usize = 4;
/// Longer than any honest description. Metadata is the page's to choose, and is outside the budget.
const MAX_METADATA_CHARS: usize = 500;

#[derive(Default)]
pub struct Tools {
    /// Keeps the pages that are being read by cursors, so that each is parsed once.
    extractor: Extractor,
    /// The latest pages by URL, newest first. A cursor needs the very page that it came from, which may have changed.
    recent: Mutex<VecDeque<(String, Arc<Page>)>>,
}

/// A tool's result.
pub struct Output {
    /// The content, then any notes on it. Many clients show a model only these.
    pub texts: Vec<String>,
    pub fields: Value,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct GivenPage {
    html: String,
    url: Option<String>,
}

impl Tools {
    pub fn read_page(&self, mut arguments: Arguments, fetcher: &Arc<Fetcher>) -> Result<Output, Failure> {
        let (url, html) = (arguments.take::<String>("url", "a string")?, arguments.take("html", "a string")?);
        let wants_outline = arguments.take("outline", "true or false")? == Some(true);
        let reads_on = arguments.has("cursor");
        let options = arguments.into_options(Task::ReadPage)?.header(Header::Source);
        let page = match (html, url) {
            (Some(html), url) => Arc::new(Page::text(html, url)),
            (None, Some(url)) => self.fetch(url, reads_on, fetcher)?,
            (None, None) => return Err(invalid("give `url` to fetch a page, or `html` to read one that you have")),
        };
        let extractor = self.extractor.with(|_| page.options(&options)).map_err(from_core)?;
        let mut read = extractor.read_page(page.html()).map_err(from_core)?;
        let regions = std::mem::take(&mut read.outline);
        let outline = Outline::bounded(if wants_outline { regions } else { Vec::new() });
        let metadata = [&mut read.title, &mut read.author, &mut read.site, &mut read.description];
        metadata.into_iter().flatten().for_each(|text| shorten(text, MAX_METADATA_CHARS));
        let mut fields = json!(read);
        (fields["outline"], fields["outline_truncated"]) = (json!(outline.regions), outline.truncated.into());
        let notes = read.warnings.iter().map(|warning| note("", warning)).chain([outline.text()]);
        Ok(Output { texts: [read.content].into_iter().chain(notes).collect(), fields })
    }

    pub fn digest(&self, mut arguments: Arguments, fetcher: &Arc<Fetcher>) -> Result<Output, Failure> {
        let urls: Vec<String> = arguments.take("urls", "a list of strings")?.unwrap_or_default();
        let given: Vec<GivenPage> =
            arguments.take("pages", "a list of objects, each with `html` and perhaps `url`")?.unwrap_or_default();
        let options = arguments.into_options(Task::Digest)?;
        let count = urls.len() + given.len();
        if !(1..=MAX_DIGEST_PAGES).contains(&count) {
            return Err(invalid(format!("give from 1 to {MAX_DIGEST_PAGES} pages in `urls` and `pages`, not {count}")));
        }

        let items = urls.iter().map(|url| Item::url(url, fetcher));
        let fetched = OrderedMap::new(items, |item: Item| (item.load(), Some(item.source))).jobs(FETCHING_JOBS);
        let given = given.into_iter().map(|GivenPage { html, url }| {
            let url = url.filter(|url| !url.is_empty());
            (Ok(Page::text(html, url.clone())), url)
        });
        let mut sources = Vec::new();
        let pages = fetched.chain(given).take_while(|_| !fetcher.is_cancelled()).map(|(page, source)| {
            sources.push(source.unwrap_or_else(|| format!("page {}", sources.len() + 1)));
            (page.map(|page| page.into_core(&options)).map_err(|failure| for_agent(failure).message), None)
        });
        let digest = digest_named(pages, &options).map_err(from_core)?;

        let mut notes = Vec::new();
        for (source, page) in sources.iter().zip(&digest.pages) {
            notes.extend(page.error.iter().map(|error| format!("Not read: {source}: {error}")));
            notes.extend(page.warnings.iter().map(|warning| note(&format!("{source}: "), warning)));
        }
        if digest.pages.iter().all(|page| page.error.is_some()) {
            return Err(Failure::new("no_pages", format!("no page could be read\n{}", notes.join("\n"))));
        }
        let mut fields = json!(digest);
        for (place, source) in sources.into_iter().enumerate() {
            fields["pages"][place]["source"] = source.into();
        }
        Ok(Output { texts: [digest.content].into_iter().chain(notes).collect(), fields })
    }

    fn fetch(&self, url: String, reads_on: bool, fetcher: &Fetcher) -> Result<Arc<Page>, Failure> {
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = recent().iter().find(|(known, _)| reads_on && *known == url).map(|(_, page)| Arc::clone(page));
        let page = match kept {
            Some(page) => page,
            None => Arc::new(fetcher.fetch(&url).map_err(for_agent)?),
        };
        let mut recent = recent();
        recent.retain(|(known, _)| *known != url);
        recent.push_front((url, Arc::clone(&page)));
        recent.truncate(KEPT_PAGES);
        Ok(page)
    }
}

/// Gives a failed download the remedy that an agent has, which has no flags and no files.
fn for_agent(failure: Failure) -> Failure {
    let remedy = match failure.code {
        "invalid_url" => "give a whole http or https URL. No local file is read, but you can pass its text as `html`",
        "not_html" => "use another tool for this kind of file",
        "http_status" => "check the URL. If the page needs a login or a browser, get it there and pass it as `html`",
        "network" => "check the URL, or try later",
        "timeout" => "try later, or have the user start the server with a higher `--timeout`",
        _ => return failure,
    };
    let cause = failure.message.split(';').next().unwrap_or_default();
    Failure::new(failure.code, format!("{cause}; {remedy}"))
}

fn note(about: &str, warning: &Warning) -> String {
    format!("Warning: {about}{}", warning.message)
}
