//! Files with one page to a line: JSON Lines, and lists of URLs.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use pagelens::MAX_PAGE_BYTES;

use super::file::Stream;
use super::item::{Origin, Place, stored_url};
use super::{Item, Items, is_url};
use crate::failure::Failure;
use crate::http::Fetcher;
use crate::json::well_formed;
use crate::page::Page;

/// The largest page, with room for JSON's escapes.
const MAX_JSON_LINE_BYTES: usize = 2 * MAX_PAGE_BYTES;
/// The longest address that the HTTP client takes.
const MAX_URL_LINE_BYTES: usize = u16::MAX as usize;
const JSON_BUFFER_BYTES: usize = 64 << 10;
/// About one line, so that the progress bar does not run ahead of the downloads.
const URL_BUFFER_BYTES: usize = 64;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const JSON_SHAPE: &str = r#"each line must be like {"html": "<p>…", "url": "https://…"}"#;

/// One page for each line of JSON.
pub fn json(stream: Stream, place: Place) -> Items {
    Box::new(
        lines(stream, JSON_BUFFER_BYTES, MAX_JSON_LINE_BYTES)
            .map(move |(number, line)| place.part(':', number, line.map_or_else(Origin::Failed, Origin::JsonLine))),
    )
}

/// One page for each URL. Lines that start with `#` are comments.
pub fn urls(stream: Stream, place: Place, fetcher: Arc<Fetcher>) -> Items {
    Box::new(lines(stream, URL_BUFFER_BYTES, MAX_URL_LINE_BYTES).filter_map(move |(number, line)| {
        let failure = match line.as_deref().map(|line| str::from_utf8(line).map(str::trim)) {
            Ok(Ok(line)) if line.contains('\r') => {
                Failure::new("invalid_url", "lines end in a bare carriage return; save the file with LF or CRLF")
            }
            // Parsing would join these to the address, and another page would be fetched.
            Ok(Ok(line)) if is_url(line) && line.contains([' ', '\t']) => Failure::new(
                "invalid_url",
                "the line has a space or a tab; give one address a line and nothing else, with a space in it as %20",
            ),
            Ok(Ok(address)) if is_url(address) => return Some(Item::url(address, &fetcher)),
            Ok(_) if line.as_ref().is_ok_and(|line| line.trim_ascii_start().starts_with(b"#")) => return None,
            Ok(Ok(_)) => Failure::new(
                "invalid_url",
                "the line does not start with http:// or https://; if the file is a page, say `--from html` or `--from text`",
            ),
            Ok(Err(_)) => Failure::new("invalid_url", "the line is not UTF-8; save the file as UTF-8"),
            Err(failure) => failure.clone(),
        };
        Some(place.part(':', number, Origin::Failed(failure)))
    }))
}

/// The lines that are not blank, with their numbers. They end at the first error in reading.
fn lines(stream: Stream, buffer: usize, limit: usize) -> impl Iterator<Item = (u64, Result<Vec<u8>, Failure>)> {
    // A byte order mark is honoured: PowerShell's `>` writes UTF-16.
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
    let mut reader = Some(BufReader::with_capacity(buffer, text));
    let all = std::iter::from_fn(move || {
        read_line(reader.as_mut()?, limit).unwrap_or_else(|cause| {
            reader = None;
            Some(Err(Failure::unreadable(format_args!("{cause}; no later line was read"))))
        })
    });
    (1..).zip(all).filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()))
}

fn read_line(reader: &mut impl BufRead, limit: usize) -> io::Result<Option<Result<Vec<u8>, Failure>>> {
    let mut line = Vec::new();
    reader.take(limit as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > limit && !line.ends_with(b"\n") {
        reader.skip_until(b'\n')?;
        return Ok(Some(Err(Failure::new("too_large", format!("the line is longer than the limit of {limit} bytes")))));
    }
    // Files that were joined with `cat` have one each.
    if line.starts_with(BYTE_ORDER_MARK) {
        line.drain(..BYTE_ORDER_MARK.len());
    }
    Ok((!line.is_empty()).then_some(Ok(line)))
}

/// The `url` of a line of JSON, without decoding its page.
pub fn address(line: &[u8]) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Row {
        url: Option<String>,
    }
    serde_json::from_slice::<Row>(line).ok()?.url
}

/// Decodes a line of JSON.
pub fn page(line: &[u8]) -> Result<Page, Failure> {
    #[derive(serde::Deserialize)]
    struct Row {
        html: String,
        url: Option<String>,
    }
    let invalid = |problem: &str| Failure::new("invalid_record", problem);
    let line = str::from_utf8(line).map_err(|_| invalid("the line is not UTF-8; save the file as UTF-8"))?;
    if !line.trim_start().starts_with('{') {
        return Err(invalid(&format!("not a JSON object; {JSON_SHAPE}")));
    }
    let row: Row = serde_json::from_str(&well_formed(line.trim_end())).map_err(|cause| {
        // The source already gives the line's true number.
        invalid(&format!("{}; {JSON_SHAPE}", cause.to_string().replace(" at line 1 column ", " at column ")))
    })?;
    Ok(Page::text(row.html, stored_url(&row.url.unwrap_or_default())?))
}
