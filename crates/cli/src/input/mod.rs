//! From the command's arguments to a lazy stream of pages.

mod file;
mod item;
mod lines;
mod mhtml;
mod warc;

use std::ffi::{OsStr, OsString};
use std::iter::once;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pagelens::binding::{OrderedMap, digest_named};
use pagelens::{Digest, Options};

use url::Url;

use self::file::Found;
use self::item::Origin;
pub use self::item::{Identity, Item};
use crate::complete;
use crate::failure::Failure;
use crate::gzip::Stray;
use crate::http::{self, Fetcher};
use crate::page::Page;

/// What a URL weighs in the progress bar, beside files that weigh their size.
const URL_WEIGHT: u64 = 100 << 10;

type Items = Box<dyn Iterator<Item = Item>>;

/// Where the pages come from. Flatten it into a subcommand's arguments.
#[derive(clap::Args)]
pub struct Inputs {
    /// URLs, folders, files (HTML, .mhtml, .md, .jsonl, .warc, or a .txt list of URLs; gzipped too), or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// What the files and standard input hold [default: by the file's name, else html]
    #[arg(long, value_name = "KIND")]
    from: Option<Kind>,
    /// The address of the input folder, for a mirror on disk: each file gets its own under it
    #[arg(long, value_name = "URL", value_parser = file::folder_address, conflicts_with = "url")]
    base_url: Option<Url>,
    #[command(flatten)]
    pub fetching: http::Settings,
    #[command(flatten)]
    completing: complete::Flags,
    #[arg(skip)]
    meter: Arc<Meter>,
}

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    Html,
    Mhtml,
    Markdown,
    Text,
    Jsonl,
    Urls,
    Warc,
}

/// Counts what has been read so far.
#[derive(Default)]
struct Meter {
    weight: AtomicU64,
    skipped: AtomicU64,
}

impl Meter {
    fn advance(&self, weight: u64) {
        self.weight.fetch_add(weight, Relaxed);
    }

    fn skip(&self) {
        self.skipped.fetch_add(1, Relaxed);
    }
}

enum Argument<'a> {
    Stdin,
    Url(&'a str),
    Path(&'a Path),
}

impl<'a> Argument<'a> {
    fn of(input: &'a OsStr) -> Self {
        match input.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if is_url(text) => Self::Url(text),
            _ => Self::Path(Path::new(input)),
        }
    }
}

fn is_url(text: &str) -> bool {
    text.split_once("://")
        .is_some_and(|(scheme, _)| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web)))
}

impl Inputs {
    /// The pages in order. Finding the next is cheap; the slow part is [`Item::load`].
    pub fn items(&self) -> impl Iterator<Item = Item> + '_ {
        let fetcher = Arc::new(Fetcher::new(self.fetching.clone()));
        let completer = self.completing.completer(&self.fetching).map(|it| (Arc::new(it), Arc::clone(&fetcher)));
        let reader =
            Reader { from: self.from, base_url: self.base_url.clone(), meter: Arc::clone(&self.meter), fetcher };
        let items = self.arguments().flat_map(move |argument| reader.argument(&argument));
        items.map(move |item| item.completed_by(completer.clone()))
    }

    /// The files and archive records so far that were passed over as not being pages.
    pub fn skipped(&self) -> u64 {
        self.meter.skipped.load(Relaxed)
    }

    /// How much of [`Self::total_weight`] the items so far stand for.
    pub fn weight(&self) -> u64 {
        self.meter.weight.load(Relaxed)
    }

    /// The size of all the inputs, unless one is a stream. This walks the folders.
    pub fn total_weight(&self) -> Option<u64> {
        let weight = |argument| match argument {
            Argument::Stdin => None,
            Argument::Url(_) => Some(URL_WEIGHT),
            Argument::Path(path) if path.is_dir() => Some(file::walk(path, self.from).map(|found| found.size()).sum()),
            Argument::Path(path) => path.metadata().map_or(Some(0), |file| file.is_file().then_some(file.len())),
        };
        self.arguments().map(weight).sum()
    }

    /// Whether some pages come over the network.
    pub fn fetches(&self) -> bool {
        self.arguments().any(|argument| match argument {
            Argument::Stdin => self.from == Some(Kind::Urls),
            Argument::Url(_) => true,
            Argument::Path(path) => self.from.or_else(|| file::kind_by_name(path)) == Some(Kind::Urls),
        })
    }

    /// Whether there may be more than one page.
    pub fn may_be_several(&self) -> bool {
        let is_many = |kind: Option<Kind>| matches!(kind, Some(Kind::Jsonl | Kind::Urls | Kind::Warc));
        self.inputs.len() > 1
            || self.arguments().any(|argument| match argument {
                Argument::Stdin => is_many(self.from),
                Argument::Url(_) => false,
                Argument::Path(path) => path.is_dir() || is_many(self.from.or_else(|| file::kind_by_name(path))),
            })
    }

    /// All the pages as one text, and the source of each. A page that `admit` refuses fails like one that is missing.
    pub fn digest(
        &self,
        options: &Options,
        jobs: usize,
        admit: impl Fn(&Page) -> Result<(), Failure> + Send + Sync + 'static,
    ) -> Result<(Digest, Vec<String>), pagelens::Error> {
        let load = move |item: Item| (item.load().and_then(|page| admit(&page).map(|()| page)), item.source);
        let loaded = OrderedMap::new(self.items(), load).jobs(jobs);
        let mut sources = Vec::new();
        let pages = loaded.map(|(page, source)| {
            sources.push(source.clone());
            (page.map(|page| page.into_core(options)).map_err(|failure| failure.message), Some(source))
        });
        Ok((digest_named(pages, options)?, sources))
    }

    /// Whether some pages have no lasting name, by which a later run could know them.
    pub fn has_nameless_pages(&self) -> bool {
        self.from != Some(Kind::Urls) && self.inputs.iter().any(|input| input == "-")
    }

    /// Whether `file` is named as an input.
    pub fn includes(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        file.is_file() && self.inputs.iter().any(|input| Path::new(input).canonicalize().is_ok_and(|path| path == file))
    }

    fn arguments(&self) -> impl Iterator<Item = Argument<'_>> {
        self.inputs.iter().map(|input| Argument::of(input))
    }
}

/// Turns arguments into items.
#[derive(Clone)]
struct Reader {
    from: Option<Kind>,
    base_url: Option<Url>,
    meter: Arc<Meter>,
    fetcher: Arc<Fetcher>,
}

impl Reader {
    fn argument(&self, argument: &Argument<'_>) -> Items {
        match *argument {
            Argument::Stdin => self.file(Path::new("-"), "stdin"),
            Argument::Url(address) => {
                self.meter.advance(URL_WEIGHT);
                Box::new(once(Item::url(address, &self.fetcher)))
            }
            Argument::Path(path) if path.is_dir() => self.folder(path),
            Argument::Path(path) => self.file(path, path.file_name().unwrap_or_default()),
        }
    }

    fn folder(&self, folder: &Path) -> Items {
        let (reader, root) = (self.clone(), folder.to_owned());
        let mut found = file::walk(folder, self.from).peekable();
        while found.next_if(|found| matches!(found, Found::Other)).is_some() {
            self.meter.skip();
        }
        if found.peek().is_none() {
            let message = match self.from {
                None => "holds no .html, .htm, .mhtml or .warc file; name other files one by one",
                Some(_) => "holds no file whose ending fits `--from`; name other files one by one",
            };
            return Box::new(once(Item::failed(folder.display(), Failure::new("no_pages", message))));
        }
        Box::new(found.flat_map(move |found| -> Items {
            match found {
                Found::Wanted(path) => reader.file(&path, path.strip_prefix(&root).unwrap_or(&path)),
                Found::Unreadable(path, failure) => Box::new(once(Item::failed(path.display(), failure))),
                Found::Other => {
                    reader.meter.skip();
                    Box::new(std::iter::empty())
                }
            }
        }))
    }

    /// `name` is the part of the path that output files are named after.
    fn file(&self, path: &Path, name: impl AsRef<Path>) -> Items {
        let place = item::Place::new(path, name.as_ref());
        let stream = || file::open(path, Some(Arc::clone(&self.meter)), Stray::Damage);
        let items = match self.from.or_else(|| file::kind_by_name(path)) {
            Some(Kind::Jsonl) => stream().map(|stream| lines::json(stream, place)),
            Some(Kind::Urls) => stream().map(|stream| lines::urls(stream, place, Arc::clone(&self.fetcher))),
            Some(Kind::Warc) => stream().map(|stream| warc::records(stream, place, Arc::clone(&self.meter))),
            kind @ (Some(Kind::Html | Kind::Mhtml | Kind::Markdown | Kind::Text) | None) => {
                self.meter.advance(path.metadata().map_or(0, |file| file.len()));
                let base = self.base_url.as_ref().filter(|_| path != Path::new("-"));
                let url = base.map(|base| file::address_under(base, name.as_ref()));
                let origin = Origin::File { path: path.to_owned(), kind, url };
                return Box::new(once(place.whole(origin)));
            }
        };
        items.unwrap_or_else(|failure| Box::new(once(Item::failed(path.display(), failure))))
    }
}
