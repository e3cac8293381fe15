//! Files and folders.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use pagelens::MAX_PAGE_BYTES;
use walkdir::WalkDir;

use super::{Item, Origin};
use crate::failure::Failure;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
const HTML_ENDINGS: &[&str] = &[".html", ".htm", ".xhtml", ".shtml"];

/// The HTML files under a folder, sorted by name.
pub fn walk(folder: &Path) -> impl Iterator<Item = Item> + use<> {
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir() && is_html(entry.path())).then(|| Item::file(entry.into_path())),
        Err(cause) => Some(Item {
            source: cause.path().map(|path| path.display().to_string()).unwrap_or_default(),
            origin: Origin::Failed(Failure::unreadable(io::Error::from(cause))),
        }),
    })
}

fn is_html(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    HTML_ENDINGS.iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending))
}

/// Reads one page, gzipped or not, and stops at the size limit.
pub fn read_page(reader: impl Read) -> Result<Vec<u8>, Failure> {
    let mut reader = BufReader::new(reader);
    let gzipped = reader.fill_buf().map_err(Failure::unreadable)?.starts_with(GZIP_MAGIC);
    let reader: Box<dyn Read> = if gzipped { Box::new(MultiGzDecoder::new(reader)) } else { Box::new(reader) };
    let mut bytes = Vec::new();
    reader.take(MAX_PAGE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Failure::unreadable)?;
    if bytes.len() > MAX_PAGE_BYTES { Err(pagelens::internal::too_large().into()) } else { Ok(bytes) }
}
