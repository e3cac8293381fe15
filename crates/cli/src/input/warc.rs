//! WARC archives.
//!
//! The `warc` crate parses each record's header. Its readers are not used, because they put no bound on a header and
//! take an archive that is cut off inside one for complete.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use pagelens::{MAX_PAGE_BYTES, WarningCode};

use super::file::Stream;
use super::item::{Origin, Place, stored_url};
use super::{Items, Meter};
use crate::failure::Failure;
use crate::http::body::{ContentType, decompress, join_chunks};
use crate::http::head::{Head, unfold};
use crate::markup::Markup;
use crate::page::Page;

const BUFFER_BYTES: usize = 64 << 10;
/// For a record's header, and for the HTTP header inside it. Browsers accept as much.
const MAX_HEADER_BYTES: u64 = 256 << 10;
/// Enough of a body with no declared type to see whether it opens with a tag.
const SNIFFED_BYTES: u64 = 512;
/// How the format that came before WARC starts.
pub const ARC_START: &[u8] = b"filedesc://";
pub const ARC_ADVICE: &str = "this is the older ARC format; convert it to WARC, as `warcio recompress` does";

/// A page as the archive stores it.
pub struct Record {
    pub(super) url: String,
    /// Whether the crawler says that this record has only a part.
    truncated: bool,
    head: Stored,
    body: Vec<u8>,
}

/// What the headers say of a body.
#[derive(Default)]
struct Stored {
    content_type: ContentType,
    codings: String,
    chunked: bool,
    /// What the server said that it would send.
    length: Option<usize>,
    is_range: bool,
}

impl Record {
    pub fn page(&self) -> Result<Page, Failure> {
        let named = |failure: Failure| Failure::new(failure.code, format!("{}: {}", self.url, failure.message));
        let body = if self.head.chunked { join_chunks(&self.body, self.truncated) } else { Some(self.body.clone()) };
        let body = body.ok_or_else(|| Failure::new("bad_body", "the chunked body is damaged or cut off"));
        let bytes = body.and_then(|body| decompress(body, &self.head.codings)).map_err(named)?;
        let markup = self.head.content_type.markup().unwrap_or(Markup::Html);
        let page = Page::served(bytes, markup, stored_url(&self.url)?, self.head.content_type.charset);
        let is_short = !self.head.chunked && self.head.length.is_some_and(|length| self.body.len() < length);
        let part =
            if self.head.is_range { Some("a part") } else { (self.truncated || is_short).then_some("the start") };
        Ok(match part {
            Some(part) => {
                page.with_caveat(WarningCode::PartialPage, format!("the crawler stored only {part} of this page"))
            }
            None => page,
        })
    }
}

/// The pages of an archive. A damaged gzip member is one failure. Other damage ends them with one, since the next
/// record cannot be told from a page that quotes one.
pub fn records(stream: Stream, place: Place, meter: Arc<Meter>) -> Items {
    let (mut archive, mut number) = (Some(BufReader::with_capacity(BUFFER_BYTES, stream)), 0);
    Box::new(std::iter::from_fn(move || {
        loop {
            number += 1;
            match read_record(archive.as_mut()?) {
                Ok(Entry::End) if number > 1 => return None,
                Ok(Entry::End) => {
                    let failure = Failure::new("bad_archive", "the archive is empty; if it was downloaded, try again");
                    return Some(place.part('#', number, Origin::Failed(failure)));
                }
                Ok(Entry::Other) => meter.skip(),
                Ok(Entry::Page(origin)) => return Some(place.part('#', number, origin)),
                Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                    let message = format!("this record cannot be read: {cause}; reading goes on at the next whole one");
                    return Some(place.part('#', number, Origin::Failed(Failure::new("bad_archive", message))));
                }
                Err(cause) => {
                    archive = None;
                    let kept = if number > 1 { "; the records before this one were read" } else { "" };
                    let failure = Failure::new("bad_archive", format!("the archive cannot be read: {cause}{kept}"));
                    return Some(place.part('#', number, Origin::Failed(failure)));
                }
            }
        }
    }))
}

enum Entry {
    Page(Origin),
    Other,
    End,
}

fn read_record(archive: &mut impl BufRead) -> io::Result<Entry> {
    let cut_off = || io::Error::other("it is cut off");
    while skip_line_end(archive)? {}
    let (header, complete) = read_header(archive)?;
    if header.is_empty() {
        return Ok(Entry::End);
    }
    if header.starts_with(ARC_START) {
        return Err(io::Error::other(ARC_ADVICE));
    }
    if !header.iter().zip(b"WARC/").all(|(found, expected)| found == expected) {
        return Err(io::Error::other("no WARC record starts here"));
    }
    if !complete && (header.len() as u64) < MAX_HEADER_BYTES {
        return Err(cut_off());
    }
    let malformed = || io::Error::other("a record's header is malformed");
    let header = unfold(&header);
    let (_, (_, fields, length)) = warc::parser::headers(&header).map_err(|_| malformed())?;
    let field = |name: &str| {
        let value = fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1;
        Some(String::from_utf8_lossy(value).trim().to_owned())
    };
    field("Content-Length").ok_or_else(malformed)?;

    let mut block = archive.take(length as u64);
    let content_type = ContentType::parse(&field("Content-Type").unwrap_or_default());
    let is_http = content_type.essence.as_deref().is_none_or(|essence| essence == "application/http");
    let kind = field("WARC-Type").unwrap_or_default().to_ascii_lowercase();
    let head = match kind.as_str() {
        "response" if is_http => read_http_head(&mut block)?,
        "response" | "resource" | "conversion" => Ok(Some(Stored { content_type, ..Stored::default() })),
        _ => Ok(None),
    };
    let entry = match head {
        // Such as robots.txt and the crawler's log. A conversion is a page's text, as in Common Crawl's WET files.
        Ok(Some(head)) if head.content_type.markup() == Some(Markup::Text) && kind != "conversion" => Entry::Other,
        Ok(Some(head)) => match read_body(&mut block, &head)? {
            Some(Ok(body)) => {
                // WARC 1.0's grammar has the address in angle brackets, and wget follows it.
                let url = field("WARC-Target-URI").unwrap_or_default().trim_matches(['<', '>']).to_owned();
                let truncated = field("WARC-Truncated").or_else(|| field("WARC-Segment-Number")).is_some();
                Entry::Page(Origin::Record(Record { url, truncated, head, body }))
            }
            Some(Err(failure)) => Entry::Page(Origin::Failed(failure)),
            None => Entry::Other,
        },
        Ok(None) => Entry::Other,
        Err(failure) => Entry::Page(Origin::Failed(failure)),
    };
    io::copy(&mut block, &mut io::sink())?;
    if block.limit() > 0 {
        return Err(cut_off());
    }
    // Two line ends should follow. Some writers give fewer, but then the next record must start.
    let is_closed = skip_line_end(archive)? && skip_line_end(archive)?;
    if is_closed || archive.fill_buf()?.iter().zip(b"WARC/").all(|(found, expected)| found == expected) {
        Ok(entry)
    } else {
        Err(io::Error::other("a record does not have the length that it states"))
    }
}

/// Whether there was one.
fn skip_line_end(reader: &mut impl BufRead) -> io::Result<bool> {
    let mut skip = |byte: u8| {
        let is_next = reader.fill_buf()?.first() == Some(&byte);
        reader.consume(is_next.into());
        io::Result::Ok(is_next)
    };
    Ok(skip(b'\r')? | skip(b'\n')?)
}

/// The lines up to and with the first empty one, and whether there was one.
fn read_header(reader: &mut impl BufRead) -> io::Result<(Vec<u8>, bool)> {
    let (mut reader, mut header) = (reader.take(MAX_HEADER_BYTES), Vec::new());
    while reader.read_until(b'\n', &mut header)? > 0 {
        if header.ends_with(b"\n\r\n") || header.ends_with(b"\n\n") {
            return Ok((header, true));
        }
    }
    Ok((header, false))
}

/// `None` for a redirect, an error page, or any other answer that is not the page asked for.
fn read_http_head(block: &mut impl BufRead) -> io::Result<Result<Option<Stored>, Failure>> {
    let head = loop {
        let (mut header, _) = read_header(block)?;
        // Crawlers write HTTP/2 answers in HTTP/1's form, under a version that httparse refuses.
        let version_end = header.iter().position(|&byte| byte == b' ').filter(|_| header.starts_with(b"HTTP/"));
        if let Some(end) = version_end {
            header.splice(..end, *b"HTTP/1.1");
        }
        match Head::parse(&header) {
            Ok(Some((head, _))) if head.is_interim() && !block.fill_buf()?.is_empty() => {}
            Ok(Some((head, _))) => break head,
            _ => return Ok(Err(Failure::new("invalid_record", "the record's HTTP header is malformed"))),
        }
    };
    Ok(Ok((200..300).contains(&head.status).then(|| Stored {
        content_type: head.values("content-type").last().map(|value| ContentType::parse(value)).unwrap_or_default(),
        codings: head.values("content-encoding").join(","),
        chunked: head.values("transfer-encoding").iter().any(|value| value.to_ascii_lowercase().contains("chunked")),
        length: head.values("content-length").first().and_then(|length| length.parse().ok()),
        is_range: head.status == 206,
    })))
}

/// `None` if the body is not a page.
fn read_body(block: &mut io::Take<impl Read>, head: &Stored) -> io::Result<Option<Result<Vec<u8>, Failure>>> {
    let mut body = Vec::new();
    block.by_ref().take(SNIFFED_BYTES).read_to_end(&mut body)?;
    let opens_as_html = || {
        let start = String::from_utf8_lossy(&body).to_ascii_lowercase();
        start.contains("<html") || start.contains("<!doctype html")
    };
    if !(head.content_type.markup().is_some() || head.content_type.essence.is_none() && opens_as_html()) {
        return Ok(None);
    }
    if block.limit() > (MAX_PAGE_BYTES - body.len()) as u64 {
        return Ok(Some(Err(pagelens::binding::too_large().into())));
    }
    block.read_to_end(&mut body)?;
    Ok(Some(Ok(body)))
}
