//! Writes XHTML so that the HTML parser builds the tree that an XML parser would.

use memchr::{memmem, memrchr};

use crate::base::text::mentions;

/// A prolog, a doctype and the root's attributes fit in this.
const START_BYTES: usize = 1024;
const VOID: [&str; 14] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"];
/// Left open, these take the rest of the page for their text.
const RAW_TEXT: [&str; 5] = ["script", "style", "title", "textarea", "iframe"];

/// Closes self-closed elements and escapes CDATA sections. `None` if the page is no XHTML, or has neither.
pub(crate) fn as_html(page: &str) -> Option<String> {
    let start = page[..page.floor_char_boundary(START_BYTES)].trim_start_matches(['\u{feff}', ' ', '\r', '\n']);
    let has_prolog = start.starts_with("<?xml");
    if !has_prolog && !start.contains("www.w3.org/1999/xhtml") {
        return None;
    }
    // Many sites declare the namespace and are served as HTML. Their authors close a `<div/>` later, as browsers need.
    let is_xml = has_prolog || !mentions(start, "<!doctype") || start.contains("xmlns:epub");
    let (bytes, mut html) = (page.as_bytes(), String::new());
    let (mut written, mut searched) = (0, 0);
    let mut sections = memmem::find_iter(if is_xml { bytes } else { &[] }, "<![CDATA[").peekable();
    let mut closers = memmem::find_iter(bytes, "/>").peekable();
    while let Some(end) = closers.peek().into_iter().chain(sections.peek()).copied().min() {
        let is_cdata = sections.next_if_eq(&end).is_some();
        closers.next_if_eq(&end);
        if end < searched {
            continue;
        }
        let mut at = end + "/>".len();
        let tag = memrchr(b'<', &bytes[searched..end]).map_or("", |open| &page[searched + open + 1..end]);
        let name = tag.split([' ', '\t', '\r', '\n', '>']).next().unwrap_or("");
        let is_among = |names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
        if is_cdata {
            let Some((text, _)) = page[end + "<![CDATA[".len()..].split_once("]]>") else { break };
            at = end + "<![CDATA[]]>".len() + text.len();
            if !is_among(&RAW_TEXT[..2]) {
                html.push_str(&page[written..end]);
                // The pieces keep the copies small, for a text that grows to five times its size.
                html.extend(
                    text.split_inclusive(['&', '<']).map(|piece| piece.replace('&', "&amp;").replace('<', "&lt;")),
                );
                written = at;
            }
        } else if name.starts_with(|c: char| c.is_ascii_alphabetic())
            && (name == tag || tag.ends_with(['"', '\'', ' ', '\n', '\t', '\r']))
            && !tag.contains('>')
            && (is_among(&RAW_TEXT) || (is_xml && !is_among(&VOID)))
        {
            html.extend([&page[written..end], "></", name, ">"]);
            written = at;
        }
        searched = at;
    }
    (written > 0).then(|| html + &page[written..])
}
