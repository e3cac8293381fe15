//! Files, folders and standard input.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use url::Url;
use walkdir::WalkDir;

use super::warc::{ARC_ADVICE, ARC_START};
use super::{Kind, Meter, is_url, mhtml};
use crate::failure::Failure;
use crate::gzip::{self, Gunzip, Stray};
use crate::http::body::{decode_document, read_limited};
use crate::markup::Markup;
use crate::page::Page;

const ENDINGS: &[(&str, Kind)] = &[
    (".html", Kind::Html),
    (".htm", Kind::Html),
    (".xhtml", Kind::Html),
    (".shtml", Kind::Html),
    (".mhtml", Kind::Mhtml),
    (".mht", Kind::Mhtml),
    (".md", Kind::Markdown),
    (".markdown", Kind::Markdown),
    (".jsonl", Kind::Jsonl),
    (".ndjson", Kind::Jsonl),
    (".txt", Kind::Urls),
    (".urls", Kind::Urls),
    (".warc", Kind::Warc),
    (".wet", Kind::Warc),
];

/// Enough of a file's start to tell that it is not a page.
const TELLING_BYTES: u64 = 1024;

pub type Stream = Box<dyn Read>;

fn strip_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

fn split_name(name: &str) -> (&str, Option<Kind>) {
    let name = strip_ending(name, ".gz").unwrap_or(name);
    ENDINGS.iter().find_map(|&(ending, kind)| Some((strip_ending(name, ending)?, Some(kind)))).unwrap_or((name, None))
}

pub fn without_endings(name: &str) -> &str {
    split_name(name).0
}

pub fn kind_by_name(path: &Path) -> Option<Kind> {
    split_name(&path.to_string_lossy()).1
}

/// Checks `--base-url`.
pub fn folder_address(given: &str) -> Result<Url, String> {
    let url = Url::parse(given).ok().filter(|url| !url.cannot_be_a_base());
    url.map(crate::http::without_credentials).ok_or("give a whole address, such as https://example.com/docs/".into())
}

/// The address of a file, from that of its folder and its path in there.
pub fn address_under(folder: &Url, path: &Path) -> Url {
    let (mut url, path) = (folder.clone(), path.to_string_lossy());
    url.set_query(None);
    url.set_fragment(None);
    if let Ok(mut segments) = url.path_segments_mut() {
        segments.pop_if_empty().extend(strip_ending(&path, ".gz").unwrap_or(&path).split(std::path::is_separator));
    }
    url
}

/// A file in a folder.
pub enum Found {
    Wanted(PathBuf),
    Other,
    Unreadable(PathBuf, Failure),
}

impl Found {
    pub fn size(&self) -> u64 {
        if let Self::Wanted(path) = self { path.metadata().map_or(0, |file| file.len()) } else { 0 }
    }
}

/// The files under a folder, sorted by name. Lists of URLs are wanted only when asked for, so that reading a folder
/// never fetches anything by surprise; so are JSON Lines and Markdown, which are as likely to be an earlier run's output.
pub fn walk(folder: &Path, from: Option<Kind>) -> impl Iterator<Item = Found> + use<> {
    let wanted = move |kind| match from {
        None => matches!(kind, Kind::Html | Kind::Mhtml | Kind::Warc),
        // They share an ending.
        Some(Kind::Text) => kind == Kind::Urls,
        Some(from) => from == kind,
    };
    WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        // macOS puts a binary `._page.html` beside each file that it archives.
        Ok(entry) if entry.file_name().as_encoded_bytes().starts_with(b"._") => Some(Found::Other),
        Ok(entry) if kind_by_name(entry.path()).is_some_and(wanted) => Some(Found::Wanted(entry.into_path())),
        Ok(_) => Some(Found::Other),
        Err(cause) => {
            let path = cause.path().map(Path::to_owned).unwrap_or_default();
            Some(Found::Unreadable(path, Failure::unreadable(io::Error::from(cause))))
        }
    })
}

/// Opens a file, or standard input for `-`, and decompresses it if it is gzipped, whatever its name.
pub fn open(path: &Path, meter: Option<Arc<Meter>>, stray: Stray) -> Result<Stream, Failure> {
    let mut stream: Stream = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(BufReader::new(File::open(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Failure::new("not_found", "no such file; a web address starts with https://"),
            _ => Failure::unreadable(cause),
        })?))
    };
    if let Some(meter) = meter {
        stream = Box::new(Metered(stream, meter));
    }
    let mut start = Vec::new();
    stream.by_ref().take(gzip::MAGIC.len() as u64).read_to_end(&mut start).map_err(Failure::unreadable)?;
    let gzipped = start == gzip::MAGIC;
    let stream = Cursor::new(start).chain(stream);
    Ok(if gzipped { Box::new(Gunzip::new(BufReader::new(stream), stray)) } else { Box::new(stream) })
}

/// Reads a file that holds one page, of the `kind` that its name or `--from` gives.
pub fn page(path: &Path, kind: Option<Kind>) -> Result<Page, Failure> {
    let (mut stream, mut start) = (open(path, None, Stray::Ignored)?, Vec::new());
    stream.by_ref().take(TELLING_BYTES).read_to_end(&mut start).map_err(Failure::unreadable)?;
    let kind = if matches!(kind, None | Some(Kind::Html)) && mhtml::opens(&start) { Some(Kind::Mhtml) } else { kind };
    if kind.is_none() && start.starts_with(ARC_START) {
        return Err(Failure::new("not_html", ARC_ADVICE));
    }
    if kind.is_none()
        && let Some((what, word)) = other_kind(&start)
    {
        return Err(Failure::new("not_html", format!("looks like {what}; say `--from {word}`, or `--from html`")));
    }
    let bytes = read_limited(start.as_slice().chain(stream), Failure::unreadable)?;
    let markup = match kind {
        Some(Kind::Mhtml) => return mhtml::page(&bytes),
        Some(Kind::Markdown) => Markup::Markdown,
        Some(Kind::Text) => Markup::Text,
        _ => Markup::Html,
    };
    Ok(Page::served(bytes, markup, None, None))
}

/// Any text is valid HTML, so a batch that is taken for one page would otherwise give nonsense with no complaint.
fn other_kind(start: &[u8]) -> Option<(&'static str, &'static str)> {
    let start = decode_document(start, None);
    let marks: String = start.chars().filter(|mark| !mark.is_whitespace()).collect();
    // A list may open with a comment or a column's name.
    let mut lines = start.split(['\r', '\n']).map(str::trim).take_while(|line| !line.contains('<'));
    if start.starts_with("WARC/1.") {
        Some(("a WARC archive", "warc"))
    } else if marks.starts_with("{\"") || marks.starts_with("[{\"") {
        Some(("JSON, which is read only with one object a line", "jsonl"))
    } else {
        lines.any(|line| is_url(line) && !line.contains(' ')).then_some(("a list of URLs", "urls"))
    }
}

struct Metered(Stream, Arc<Meter>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.advance(count as u64))
    }
}
