//! Bytes to text: a byte order mark, else UTF-8 if the bytes are valid as such, else what the page declares.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::dom::{Dom, Node};

/// Decodes a page that comes with no label.
pub fn decode(bytes: &[u8]) -> String {
    // ISO-2022-JP is ASCII with escapes, and so valid UTF-8 too.
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| !(text.is_ascii() && text.contains("\x1b$"))) {
        return text.to_owned();
    }
    let dom = Dom::parse(&WINDOWS_1252.decode_without_bom_handling(bytes).0, false);
    let declared = dom.nodes().filter(|node| node.is("meta")).find_map(declared_by);
    let declared = declared.or_else(|| {
        // The parser takes an XML declaration for a comment.
        let declaration = dom.nodes().nth(1)?.comment().filter(|_| bytes.starts_with(b"<?xml"))?;
        Encoding::for_label(declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?.as_bytes())
    });
    declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes).0.into_owned()
}

fn declared_by(meta: Node<'_>) -> Option<&'static Encoding> {
    if let Some(label) = meta.attribute("charset") {
        return Encoding::for_label(label.as_bytes());
    }
    let is_content_type = meta.value("http-equiv").eq_ignore_ascii_case("content-type");
    let content = meta.attribute("content").filter(|_| is_content_type)?.to_lowercase();
    let label = content.split_once("charset")?.1.trim_start_matches([' ', '=', '"', '\'']);
    Encoding::for_label(label.split([' ', ';', '"', '\'']).next()?.as_bytes())
}
