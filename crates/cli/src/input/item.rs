//! A page that has been found, but not yet read.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use url::Url;

use super::{Kind, file, lines, warc};
use crate::complete::{Completer, Located};
use crate::failure::Failure;
use crate::http::Fetcher;
use crate::page::Page;

/// A page to load, on any thread.
pub struct Item {
    /// What to call it in output and messages: a path, a URL, `pages.jsonl:LINE` or `crawl.warc#RECORD`.
    pub source: String,
    /// Like `source`, but the same from any working folder. Pages on standard input have none.
    location: Option<String>,
    /// Whether it came through a pipe, whose name may stand for other pages in the next run.
    is_piped: bool,
    /// What to name its output after, if it has no address.
    pub name: String,
    origin: Origin,
    completer: Option<(Arc<Completer>, Arc<Fetcher>)>,
}

/// What tells a page from the others, from one run to the next.
#[derive(Default)]
pub struct Identity {
    pub source: String,
    pub location: Option<String>,
    /// That of a line or a record, since a new crawl that is saved under the old one's name has other pages at the same
    /// numbers.
    pub address: Option<String>,
}

pub(super) enum Origin {
    File { path: PathBuf, kind: Option<Kind>, url: Option<Url> },
    Url(String, Arc<Fetcher>),
    JsonLine(Vec<u8>),
    Record(warc::Record),
    Failed(Failure),
}

impl Item {
    pub fn url(address: &str, fetcher: &Arc<Fetcher>) -> Self {
        // A password must not reach the output.
        let source = match Url::parse(address) {
            Ok(mut url) if url.password().is_some() => url.set_password(None).map_or(String::new(), |()| url.into()),
            _ => address.to_owned(),
        };
        let origin = Origin::Url(address.to_owned(), Arc::clone(fetcher));
        Self { location: Some(source.clone()), is_piped: false, name: source.clone(), source, origin, completer: None }
    }

    pub(super) fn failed(source: impl Display, failure: Failure) -> Self {
        Self {
            source: source.to_string(),
            location: None,
            is_piped: false,
            name: String::new(),
            origin: Origin::Failed(failure),
            completer: None,
        }
    }

    /// What a later run knows the page by.
    pub fn identity(&self) -> Identity {
        let address = match &self.origin {
            Origin::JsonLine(line) => lines::address(line),
            Origin::Record(record) => Some(record.url.clone()),
            _ => None,
        };
        let location = self.location.clone().filter(|_| !self.is_piped || address.is_some());
        Identity { source: self.source.clone(), location, address }
    }

    pub(super) fn completed_by(self, completer: Option<(Arc<Completer>, Arc<Fetcher>)>) -> Self {
        Self { completer, ..self }
    }

    /// Reads, downloads or decodes the page, and makes it whole if that was asked for.
    pub fn load(&self) -> Result<Page, Failure> {
        let page = self.load_alone()?;
        let Some((completer, fetcher)) = &self.completer else { return Ok(page) };
        let place = match &self.origin {
            Origin::Url(..) => page.url.as_deref().and_then(|url| Url::parse(url).ok()),
            Origin::File { path, kind: Some(Kind::Html), .. } if !self.is_piped => {
                path.canonicalize().ok().and_then(|path| Url::from_file_path(path).ok())
            }
            _ => None,
        };
        let (own, first) = (page.url.as_deref().and_then(|url| Url::parse(url).ok()), place.clone());
        let mut load = |next: &Url| match &first {
            Some(file) if file.scheme() == "file" => saved_beside(file, next, own.as_ref()),
            _ => {
                let page = fetcher.fetch(next.as_str())?;
                Ok(Some(Located { place: page.url.as_deref().and_then(|url| Url::parse(url).ok()), page }))
            }
        };
        completer.complete(Located { page, place }, fetcher, &mut load, &mut |_, _| ())
    }

    fn load_alone(&self) -> Result<Page, Failure> {
        match &self.origin {
            Origin::File { path, kind, url } => file::page(path, *kind).map(|page| page.or_at(url.clone())),
            Origin::Url(address, fetcher) => fetcher.fetch(address),
            Origin::JsonLine(line) => lines::page(line),
            Origin::Record(record) => record.page(),
            Origin::Failed(failure) => Err(failure.clone()),
        }
    }
}

/// The next page of a saved one, if that is a page in the same folder or under it. `address` is the first one's.
fn saved_beside(file: &Url, next: &Url, address: Option<&Url>) -> Result<Option<Located>, Failure> {
    let (Some(relative), Ok(path)) = (file.make_relative(next), next.to_file_path()) else { return Ok(None) };
    let is_inside =
        file.to_file_path().is_ok_and(|first| first.parent().is_some_and(|folder| path.starts_with(folder)));
    if !is_inside
        || path.components().any(|part| part.as_os_str() == "..")
        || file::kind_by_name(&path) != Some(Kind::Html)
    {
        return Ok(None);
    }
    let page = file::page(&path, Some(Kind::Html))?.or_at(address.and_then(|first| first.join(&relative).ok()));
    Ok(Some(Located { page, place: Some(next.clone()) }))
}

/// A file, which names the items that it holds.
pub(super) struct Place {
    pub source: String,
    location: Option<String>,
    is_piped: bool,
    name: String,
}

impl Place {
    pub fn new(path: &Path, name: &Path) -> Self {
        // Bytes that are not UTF-8 are escaped, so that two such names stay apart.
        let text = |path: PathBuf| {
            path.into_os_string().into_string().unwrap_or_else(|raw| raw.as_encoded_bytes().escape_ascii().to_string())
        };
        Self {
            source: text(path.to_owned()),
            location: std::path::absolute(path).ok().filter(|_| path != Path::new("-")).map(text),
            is_piped: ["/dev/stdin", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
                || path.metadata().is_ok_and(|file| !file.is_file()),
            name: file::without_endings(&name.to_string_lossy()).to_owned(),
        }
    }

    pub fn whole(self, origin: Origin) -> Item {
        Item {
            source: self.source,
            location: self.location,
            is_piped: self.is_piped,
            name: self.name,
            origin,
            completer: None,
        }
    }

    pub fn part(&self, mark: char, number: u64, origin: Origin) -> Item {
        let numbered = |whole: &String| format!("{whole}{mark}{number}");
        let location = self.location.as_ref().map(numbered);
        Item {
            source: numbered(&self.source),
            location,
            is_piped: self.is_piped,
            name: numbered(&self.name),
            origin,
            completer: None,
        }
    }
}

/// The address stored with a page, once checked, so that a bad one is not blamed on `--url`.
pub(super) fn stored_url(address: &str) -> Result<Option<String>, Failure> {
    if address.trim().is_empty() {
        return Ok(None);
    }
    let invalid =
        |cause| Failure::new("invalid_url", format!("the page's address, `{address}`, is not valid: {cause}"));
    Url::parse(address).map(|url| Some(url.into())).map_err(invalid)
}
