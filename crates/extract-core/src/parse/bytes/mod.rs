//! From what the caller gave to text: the size limit, binary files and character encodings.

pub(crate) mod decoder;

use std::borrow::Cow;

use encoding_rs::{Encoding, ISO_2022_JP, REPLACEMENT, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use html5ever::tokenizer::Doctype;

use crate::base::limits::{MAX_DECODED_BYTES, MAX_PAGE_BYTES};
use crate::base::{Error, ErrorKind};
use crate::parse::tokenizer::{self, Attributes, Consumer, RawAttribute, Span, State};
use crate::types::{Html, Warning, WarningCode};

/// Browsers look at 1,024 bytes and restart if they meet a later `<meta>`, so pages do put it further in.
const META_WINDOW: usize = 64 << 10;
/// How much of a file decides whether it is text, as in the MIME Sniffing standard.
const SNIFF_WINDOW: usize = 1445;
/// Compressed data has one control byte in ten. Text with a stray NUL or escape has far fewer.
const BINARY_ONE_IN: usize = 20;
const MIN_CONTROL_BYTES: usize = 8;

const SIGNATURES: [(&[u8], &str); 11] = [
    (b"%PDF-", "a PDF file; use a PDF text extractor"),
    (b"\x89PNG\r\n", "a PNG image; pass the page that shows it"),
    (b"\xff\xd8\xff", "a JPEG image; pass the page that shows it"),
    (b"GIF87a", "a GIF image; pass the page that shows it"),
    (b"GIF89a", "a GIF image; pass the page that shows it"),
    (b"PK\x03\x04", "a ZIP archive (perhaps .docx or .epub); unpack it and pass its HTML files"),
    (b"\x1f\x8b\x08", "gzip data; decompress it first"),
    (b"\x28\xb5\x2f\xfd", "Zstandard data; decompress it first"),
    (b"\xfd7zXZ\0", "xz data; decompress it first"),
    (b"bplist00", "a binary property list (perhaps a Safari web archive); save the page as HTML"),
    (b"From: <Saved by ", "an MHTML archive; read it with the pagelens command, or save the page as HTML"),
];

/// Returns the page as text, with a warning if some bytes could not be decoded.
pub(crate) fn decode<'a>(html: Html<'a>, label: Option<&str>) -> Result<(Cow<'a, str>, Option<Warning>), Error> {
    let chosen = named_encoding(label)?;
    let bytes = html.as_bytes();
    if bytes.len() > MAX_PAGE_BYTES {
        return Err(Error::too_large());
    }
    if let Some((_, what)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Error::new(ErrorKind::NotHtml, format!("the input is not HTML but {what}")));
    }
    // A page saved from a browser is UTF-8 whatever its `<meta>` still says.
    let utf8 = || {
        let is_utf8 = chosen.is_none() && wide_declaration(bytes).is_none() && !shifts_to_japanese(bytes);
        is_utf8.then(|| decoder::as_utf8(bytes))?
    };
    let (text, warning) = match html.as_text().map(Cow::Borrowed).or_else(utf8) {
        Some(text) => (text, None),
        None => {
            let unmarked = || (chosen.or_else(|| declared_encoding(bytes)).unwrap_or(UTF_8), 0);
            let (used, mark) = Encoding::for_bom(bytes).unwrap_or_else(unmarked);
            let (text, had_errors) = decoder::decode(used, &bytes[mark..])?;
            let is_unread = chosen.is_none() && used != ISO_2022_JP && shifts_to_japanese(bytes);
            (text, if is_unread { Some(undeclared_japanese()) } else { had_errors.then(|| undecodable(used)) })
        }
    };
    refuse_binary(&text)?;
    check_length(&text)?;
    match html.converter.map(|convert| convert(text.trim_start_matches('\u{feff}'))) {
        Some(page) if page.len() > MAX_PAGE_BYTES => Err(Error::too_large()),
        page => Ok((page.map_or(text, Cow::Owned), warning)),
    }
}

pub(super) fn check_length(text: &str) -> Result<(), Error> {
    if text.len() > MAX_DECODED_BYTES {
        let message =
            format!("in UTF-8 the page is over the limit of {} MiB; split it into parts", MAX_DECODED_BYTES >> 20);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}

pub(crate) fn named_encoding(label: Option<&str>) -> Result<Option<&'static Encoding>, Error> {
    let Some(label) = label else { return Ok(None) };
    Encoding::for_label_no_replacement(label.as_bytes()).map(Some).ok_or_else(|| {
        Error::invalid_option(format!(
            "`encoding` is `{label}`, which is no known encoding; use a label such as utf-8, gbk, big5, shift_jis, \
             windows-1252 or utf-16le"
        ))
    })
}

fn undecodable(used: &'static Encoding) -> Warning {
    let name = used.name();
    let message =
        format!("some bytes are not valid {name} and became U+FFFD; name the page's encoding with `encoding`");
    Warning::new(WarningCode::UndecodableBytes, message)
}

fn undeclared_japanese() -> Warning {
    let message = "the page seems to be in ISO-2022-JP, which it does not declare; set `encoding` to iso-2022-jp";
    Warning::new(WarningCode::UndecodableBytes, message)
}

/// Whether the bytes have ISO-2022-JP's escape to kanji. That encoding uses seven bits, so it is valid UTF-8 too.
fn shifts_to_japanese(bytes: &[u8]) -> bool {
    memchr::memchr_iter(0x1b, bytes).any(|at| matches!(bytes[at + 1..], [b'$', b'@' | b'B', ..])) && bytes.is_ascii()
}

fn refuse_binary(text: &str) -> Result<(), Error> {
    let head = &text.as_bytes()[..text.len().min(SNIFF_WINDOW)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 0x0b | 0x0e..=0x1a | 0x1c..=0x1f)).count();
    if controls >= MIN_CONTROL_BYTES && controls * BINARY_ONE_IN > head.len() {
        let message = "the input is not HTML but binary data; if it is UTF-16 with no byte order mark, \
                       set `encoding` to utf-16le or utf-16be";
        return Err(Error::new(ErrorKind::NotHtml, message));
    }
    Ok(())
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    wide_declaration(bytes).or_else(|| meta_encoding(bytes)).or_else(|| xml_encoding(bytes))
}

/// The start of an XML declaration shows UTF-16 as well as a byte order mark does.
fn wide_declaration(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [b'<', 0, b'?', 0, b'x', 0, ..] => Some(UTF_16LE),
        [0, b'<', 0, b'?', 0, b'x', ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The encoding that a leading XML declaration names.
pub fn xml_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(rest.split(['"', '\'']).nth(1)?.as_bytes()).map(Encoding::output_encoding)
}

fn meta_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    // Markup is ASCII in every encoding that a `<meta>` can declare.
    let head = encoding_rs::mem::decode_latin1(&bytes[..bytes.len().min(META_WINDOW)]);
    let head = super::normalize_newlines(&head);
    let mut finder = MetaFinder { source: &head, attributes: Vec::new(), found: None };
    tokenizer::tokenize(&head, State::Data, "", &mut finder);
    // The standard's corrections: a page whose `<meta>` could be read as ASCII is not UTF-16.
    finder.found.map(|found| match found {
        _ if [UTF_16LE, UTF_16BE, REPLACEMENT].contains(&found) => UTF_8,
        _ if found == X_USER_DEFINED => WINDOWS_1252,
        _ => found,
    })
}

struct MetaFinder<'a> {
    source: &'a str,
    attributes: Vec<RawAttribute>,
    found: Option<&'static Encoding>,
}

impl MetaFinder<'_> {
    fn declared_by(&self, attributes: &[RawAttribute]) -> Option<&'static Encoding> {
        let value = |name: &str| {
            let found = attributes.iter().find(|raw| raw.name.of(self.source).eq_ignore_ascii_case(name))?;
            Some(found.value.of(self.source).to_ascii_lowercase())
        };
        if let Some(label) = value("charset") {
            return Encoding::for_label(label.as_bytes());
        }
        let content =
            value("content").filter(|_| value("http-equiv").is_some_and(|header| header == "content-type"))?;
        let label = content.split_once("charset")?.1.trim_start().strip_prefix('=')?;
        Encoding::for_label(label.split([' ', '"', '\'', ';']).find(|part| !part.is_empty())?.as_bytes())
    }
}

impl Consumer for MetaFinder<'_> {
    fn attribute_list(&mut self) -> &mut Vec<RawAttribute> {
        &mut self.attributes
    }

    fn start_tag(&mut self, name: Span, attributes: Attributes, _self_closing: bool) -> State {
        let name = name.of(self.source);
        if self.found.is_none() && name.eq_ignore_ascii_case("meta") {
            self.found = self.declared_by(&self.attributes[attributes.list.range()]);
        }
        if name.eq_ignore_ascii_case("script") { State::ScriptData } else { State::Data }
    }

    fn text(&mut self, _text: Span, _state: State, _has_references: bool) {}

    fn end_tag(&mut self, _name: Span) {}

    fn comment(&mut self, _text: Span) {}

    fn doctype(&mut self, _doctype: Doctype) {}

    fn allows_cdata(&mut self) -> bool {
        false
    }
}
