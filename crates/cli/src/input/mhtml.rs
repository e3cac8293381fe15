//! MHTML, in which a browser saves a page with its styles, frames and pictures.
//!
//! `mail-parser` reads the headers and undoes the transfer encodings. Its reader of whole messages is not used: it would
//! decode every picture, and spoil a page that is not in UTF-8, since Chrome names no charset there.

use std::collections::HashMap;

use encoding_rs::{Encoding, ISO_2022_JP};
use mail_parser::decoders::{base64::base64_decode, quoted_printable::quoted_printable_decode};
use mail_parser::parsers::MessageStream;
use mail_parser::{MessageParser, MessagePart, MimeHeaders};
use memchr::memmem;
use pagelens::WarningCode;

use super::is_url;
use super::item::stored_url;
use crate::failure::Failure;
use crate::markup::{Markup, escaped};
use crate::page::Page;

/// Whether a file that starts like this is MHTML, whatever its name.
pub fn opens(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start).to_ascii_lowercase();
    let head = || start.lines().take_while(|line| !line.is_empty() && !line.trim_start().starts_with('<'));
    start.starts_with("from: <saved by ")
        || ["mime-version:", "content-type: multipart/related"]
            .iter()
            .all(|field| head().any(|line| line.starts_with(field)))
}

pub fn page(file: &[u8]) -> Result<Page, Failure> {
    let bad = |message: &str| Failure::new("bad_archive", message);
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start();
    let whole = Part::of(file).filter(|whole| whole.head.content_type().is_some());
    let whole = whole.ok_or_else(|| bad("this is not MHTML; if it is HTML, say `--from html`"))?;
    let start = whole.parameter("start").map(|id| id.trim_matches(['<', '>']).to_owned());
    let is_cut = whole.delimiters().is_some_and(|lines| !lines.iter().any(|&(_, is_last)| is_last));
    // One level down, a page may be the alternative to its plain text.
    let parts: Vec<_> = whole.parts().into_iter().flat_map(Part::parts).collect();
    let pages = || parts.iter().filter(|part| part.is("text", "html") || part.is("application", "xhtml+xml"));
    let root = start.and_then(|id| pages().find(|part| part.head.content_id() == Some(&id))).or_else(|| pages().next());
    let root = root.ok_or_else(|| bad("the MHTML holds no whole HTML page; if it is cut off, save it again"))?;
    let html = root.content().ok_or_else(|| bad("the page in the MHTML is damaged; save it again"))?;

    // Word and a page that was opened from disk give a path of the machine that saved it.
    let url = root.head.content_location().filter(|location| is_url(location)).map(stored_url).transpose()?.flatten();
    let charset = root.parameter("charset").and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    // Writers name one by default, so UTF-8 comes first, as it does before a `<meta>`. ISO-2022-JP looks like it.
    let charset = charset.filter(|&charset| charset == ISO_2022_JP || str::from_utf8(&html).is_err());
    let page = Page::served(restored(&html, root, &parts), Markup::Html, url, charset);
    let message = "the MHTML is cut off after its page, so text that the page's styles hide may show; save it again";
    Ok(if is_cut { page.with_caveat(WarningCode::PartialPage, message) } else { page })
}

struct Part<'f> {
    head: MessagePart<'f>,
    body: &'f [u8],
}

impl<'f> Part<'f> {
    fn of(bytes: &'f [u8]) -> Option<Self> {
        let (mut stream, mut head) = (MessageStream::new(bytes), MessagePart::default());
        let is_whole = stream.parse_headers(&MessageParser::default(), &mut head.headers);
        is_whole.then_some(Self { head, body: bytes.get(stream.offset()..)? })
    }

    fn is(&self, kind: &str, subtype: &str) -> bool {
        self.head.is_content_type(kind, subtype)
    }

    /// One of its content type's.
    fn parameter(&self, name: &str) -> Option<&str> {
        self.head.content_type()?.attribute(name)
    }

    /// If it is multipart, where each line between its parts starts, and whether that is the closing one.
    fn delimiters(&self) -> Option<Vec<(usize, bool)>> {
        let mark = format!("--{}", self.parameter("boundary")?);
        let line = |at: usize| {
            let rest = self.body[at + mark.len()..].split(|&byte| byte == b'\n').next()?.trim_ascii();
            matches!(rest, b"" | b"--").then_some((at, !rest.is_empty()))
        };
        let starts_line = |&at: &usize| at == 0 || self.body[at - 1] == b'\n';
        Some(memmem::find_iter(self.body, &mark).filter(starts_line).filter_map(line).collect())
    }

    /// The parts that it holds whole, or itself if it is not multipart.
    fn parts(self) -> Vec<Self> {
        let Some(starts) = self.delimiters() else { return vec![self] };
        let between = |pair: &[(usize, bool)]| {
            let bytes = self.body[pair[0].0..pair[1].0].strip_suffix(b"\n")?;
            Self::of(bytes.strip_suffix(b"\r").unwrap_or(bytes).splitn(2, |&byte| byte == b'\n').nth(1)?)
        };
        starts.windows(2).filter_map(between).collect()
    }

    fn content(&self) -> Option<Vec<u8>> {
        match self.head.content_transfer_encoding().map(str::to_ascii_lowercase).as_deref() {
            Some("quoted-printable") => quoted_printable_decode(self.body),
            Some("base64") => base64_decode(self.body),
            _ => Some(self.body.to_vec()),
        }
    }

    /// What follows `cid:` in a reference to it.
    fn id(&self) -> Option<&[u8]> {
        self.head.content_id().or_else(|| self.head.content_location()?.strip_prefix("cid:")).map(str::as_bytes)
    }
}

/// Undoes what Chrome changes as it saves: each `<style>` becomes a link to a part, a frame's address becomes its
/// part's, links within the page get its whole address, and shadow roots get an attribute of their own. Linked sheets
/// stay out, as they do for the live page.
fn restored(html: &[u8], root: &Part<'_>, parts: &[Part<'_>]) -> Vec<u8> {
    let address = root.head.content_location().and_then(|location| location.split('#').next());
    let own_link = format!(" href=\"{}#", escaped(address.unwrap_or_default()));
    let own_link = memmem::Finder::new(&own_link);
    let mut unused: HashMap<_, _> = parts.iter().filter_map(|part| Some((part.id()?, part))).collect();
    let mut put_back = |piece: &[u8]| {
        if let Some(rest) = piece.strip_prefix(b"template shadowmode=") {
            return Some([b"template shadowrootmode=", rest].concat());
        }
        if piece.starts_with(b"a ") {
            let at = own_link.find(piece).filter(|&at| !piece[..at].contains(&b'>'))?;
            return Some([&piece[..at], b" href=\"#", &piece[at + own_link.needle().len()..]].concat());
        }
        let name = [&b"link "[..], b"iframe ", b"frame "].into_iter().find(|name| piece.starts_with(name))?;
        let (tag, after) = piece.split_at(memchr::memchr(b'>', piece)? + 1);
        let quote = memmem::find(tag, b"\"cid:")?;
        let id = tag[quote + "\"cid:".len()..].split(|&byte| byte == b'"').next()?;
        let part = unused.remove(id)?;
        if name != b"link " {
            let address = escaped(part.head.content_location().unwrap_or("about:blank"));
            return Some([&piece[..=quote], address.as_bytes(), &piece[quote + "\"cid:".len() + id.len()..]].concat());
        }
        let css = part.content().filter(|_| part.is("text", "css"))?;
        // So that no string in it can end the element.
        let css = css.chunk_by(|&a, &b| [a, b] != *b"</").collect::<Vec<_>>().join(&b'\\');
        Some([b"style ", &tag[name.len()..], &css, b"</style>", after].concat())
    };
    let mut page = Vec::with_capacity(html.len());
    for piece in html.split_inclusive(|&byte| byte == b'<') {
        page.extend_from_slice(put_back(piece).as_deref().unwrap_or(piece));
    }
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_own_styles_and_its_frames_addresses_are_put_back() {
        let parts = Part::of(include_bytes!("../../tests/data/harbour.mhtml")).unwrap().parts();
        let html = restored(&parts[0].content().unwrap(), &parts[0], &parts);
        let html = String::from_utf8_lossy(&html);
        for text in [".gone { display: none; }", r#""<\/style>"; }</style>"#, r#"src="http://127.0.0.1:8471/map""#] {
            assert!(html.contains(text), "{text} in {html}");
        }
        assert!(!html.contains(".linked {") && !html.contains("frame's own"), "{html}");
    }
}
