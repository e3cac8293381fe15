//! From a response's headers and raw body to a page's bytes.

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use pagelens::MAX_PAGE_BYTES;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use crate::failure::Failure;
use crate::gzip::{self, Gunzip, Stray};
use crate::markup::Markup;

/// No server stacks more, and each may cost as much as a whole page.
const MAX_CODINGS: usize = 3;
const BROTLI_BUFFER_BYTES: usize = 16 << 10;
const ZSTD_MAGIC: &[u8] = &[0x28, 0xb5, 0x2f, 0xfd];

/// What a `Content-Type` header says.
#[derive(Default)]
pub struct ContentType {
    /// Such as `text/html`, in lower case. `None` if the header is missing or empty.
    pub essence: Option<String>,
    /// `None` if no encoding has that label, since browsers then ignore it too.
    pub charset: Option<&'static Encoding>,
}

impl ContentType {
    pub fn parse(header: &str) -> Self {
        // A strict parser would lose the type or the charset to a malformed parameter, or to a header that is repeated.
        let mut parts = header.split([';', ',']);
        let essence = parts.next().unwrap_or_default().trim().to_ascii_lowercase();
        let charset = parts.filter_map(|part| part.split_once('=')).find_map(|(name, value)| {
            let label = name.trim().eq_ignore_ascii_case("charset").then(|| value.trim().trim_matches(['"', '\'']))?;
            Encoding::for_label_no_replacement(label.as_bytes())
        });
        Self { essence: (!essence.is_empty()).then_some(essence), charset }
    }

    pub fn markup(&self) -> Option<Markup> {
        match self.essence.as_deref()? {
            "text/html" | "application/xhtml+xml" => Some(Markup::Html),
            "text/markdown" | "text/x-markdown" => Some(Markup::Markdown),
            "text/plain" => Some(Markup::Text),
            _ => None,
        }
    }
}

/// Reads one page, and stops at the size limit.
pub fn read_limited(reader: impl Read, failure: impl FnOnce(io::Error) -> Failure) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    reader.take(MAX_PAGE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failure)?;
    if bytes.len() > MAX_PAGE_BYTES { Err(pagelens::binding::too_large().into()) } else { Ok(bytes) }
}

/// Decodes a feed or a text file by its byte order mark, else `charset`, else its XML declaration, else as UTF-8.
pub fn decode_document(bytes: &[u8], charset: Option<&'static Encoding>) -> String {
    charset
        .or_else(|| pagelens::binding::xml_encoding(bytes))
        .unwrap_or(encoding_rs::UTF_8)
        .decode(bytes)
        .0
        .into_owned()
}

/// Undoes the codings that a `Content-Encoding` header lists.
pub fn decompress(body: Vec<u8>, header: &str) -> Result<Vec<u8>, Failure> {
    let codings: Vec<_> = header.split(',').map(str::trim).filter(|coding| !coding.is_empty()).collect();
    if codings.len() > MAX_CODINGS {
        return Err(Failure::new("bad_body", format!("the body is compressed more than {MAX_CODINGS} times over")));
    }
    codings.into_iter().rev().try_fold(body, |body, coding| {
        let damaged = |cause: &dyn std::fmt::Display| {
            Failure::new("bad_body", format!("the {coding} body is damaged or cut off: {cause}"))
        };
        let reader: Box<dyn Read> = match coding.to_ascii_lowercase().as_str() {
            // Some crawlers store the body decompressed, and keep the header.
            "gzip" | "x-gzip" if body.starts_with(gzip::MAGIC) => {
                Box::new(Gunzip::new(Cursor::new(body), Stray::Ignored))
            }
            "deflate" if has_zlib_header(&body) => Box::new(ZlibDecoder::new(Cursor::new(body))),
            "deflate" => Box::new(DeflateDecoder::new(Cursor::new(body))),
            "br" => Box::new(brotli_decompressor::Decompressor::new(Cursor::new(body), BROTLI_BUFFER_BYTES)),
            "zstd" => Box::new(Cursor::new(zstd_frames(&body).map_err(|cause| damaged(&cause))?)),
            // `identity`, or a mistake such as `utf-8`. The core refuses the body if it is not HTML.
            _ => return Ok(body),
        };
        read_limited(reader, |cause| damaged(&cause))
    })
}

/// Decodes every frame, until they are over the size limit. Bytes that start no further frame are ignored.
fn zstd_frames(mut body: &[u8]) -> io::Result<Vec<u8>> {
    use ReadFrameHeaderError::{BadMagicNumber, MagicNumberReadError, SkipFrame};
    let (mut decoder, mut bytes) = (FrameDecoder::new(), Vec::new());
    while !body.is_empty() {
        let room = (MAX_PAGE_BYTES + 1 - bytes.len()) as u64;
        let is_cut_magic = ZSTD_MAGIC.starts_with(body);
        match StreamingDecoder::new_with_decoder(&mut body, &mut decoder) {
            Ok(frame) => frame.take(room).read_to_end(&mut bytes)?,
            Err(FrameDecoderError::ReadFrameHeaderError(SkipFrame { length, .. })) => {
                body = body.get(length as usize..).ok_or(io::ErrorKind::UnexpectedEof)?;
                continue;
            }
            Err(FrameDecoderError::ReadFrameHeaderError(BadMagicNumber(_) | MagicNumberReadError(_)))
                if !bytes.is_empty() && !is_cut_magic =>
            {
                break;
            }
            Err(cause) => return Err(io::Error::other(cause)),
        };
        if bytes.len() > MAX_PAGE_BYTES {
            break;
        }
        if decoder.get_checksum_from_data().is_some_and(|sum| Some(sum) != decoder.get_calculated_checksum()) {
            return Err(io::Error::other("a frame has the wrong checksum"));
        }
    }
    Ok(bytes)
}

/// `deflate` means the zlib format (RFC 1950, whose header this checks), but some servers send the bare stream.
fn has_zlib_header(body: &[u8]) -> bool {
    matches!(*body, [method, flags, ..] if method & 0x0f == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31))
}

/// Joins the chunks of a stored body. `None` if a chunk is damaged or missing, unless `cut_short` excuses that.
pub fn join_chunks(body: &[u8], cut_short: bool) -> Option<Vec<u8>> {
    let size_line = |bytes| match httparse::parse_chunk_size(bytes) {
        Ok(httparse::Status::Complete((start, size))) => Some((start, usize::try_from(size).ok()?)),
        _ => None,
    };
    // Some crawlers store the body joined, and keep the header.
    if !body.first().is_some_and(u8::is_ascii_hexdigit) || size_line(body).is_none() {
        return Some(body.to_vec());
    }
    let (mut joined, mut rest) = (Vec::with_capacity(body.len()), body);
    while let Some((start, size)) = size_line(rest) {
        if size == 0 {
            return Some(joined);
        }
        let (chunk, after) = rest[start..].split_at(size.min(rest.len() - start));
        joined.extend_from_slice(chunk);
        let Some(after) = after.strip_prefix(b"\r\n") else { break };
        rest = after;
    }
    cut_short.then_some(joined)
}
