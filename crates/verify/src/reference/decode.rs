//! Bytes to text: a byte order mark, else UTF-8 if the bytes are valid as such, else the page's `<meta>`.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::dom::{Dom, Node};

/// Decodes a page that comes with no label.
pub fn decode(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let dom = Dom::parse(&WINDOWS_1252.decode_without_bom_handling(bytes).0, false);
    let declared = dom.nodes().filter(|node| node.is("meta")).find_map(declared_by);
    declared.map_or(UTF_8, Encoding::output_encoding).decode(bytes).0.into_owned()
}

fn declared_by(meta: Node<'_>) -> Option<&'static Encoding> {
    if let Some(label) = meta.attribute("charset") {
        return Encoding::for_label(label.as_bytes());
    }
    let content = meta.attribute("content").filter(|_| meta.has_keyword("http-equiv", "content-type"))?.to_lowercase();
    let label = content.split_once("charset")?.1.trim_start_matches([' ', '=', '"', '\'']);
    Encoding::for_label(label.split([' ', ';', '"', '\'']).next()?.as_bytes())
}
