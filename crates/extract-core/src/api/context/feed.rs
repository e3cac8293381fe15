//! Looks a post up in an RSS or Atom feed.
//!
//! Only four things of an entry are needed, and the crates that model whole feeds cost the WebAssembly module 50 KB.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Entry;
use crate::base::limits::MAX_PAGE_BYTES;
use crate::base::text::collapse;
use crate::parse::entities::{decode_attribute, decode_text};
use crate::parse::{Tag, parse};

/// The reader keeps the name of each open element.
const MAX_FEED_DEPTH: usize = 64;
const FIELDS: [&str; 8] = ["id", "guid", "link", "title", "content:encoded", "content", "description", "summary"];
/// An Atom entry may have a link for each of its translations and enclosures.
const MAX_FIELDS: usize = 256;

/// `post` is an entry's id or link, or the last part of either. The error is the cause, in words.
pub(super) fn find(feed: &str, post: &str) -> Result<Entry, String> {
    let mut entries = entries(feed).map_err(|cause| format!("`feed` cannot be read as RSS or Atom ({cause})"))?;
    let post = post.trim().trim_end_matches('/');
    let position = |test: &dyn Fn(&str) -> bool| {
        let mut names = entries.iter().map(|entry| entry.id.iter().chain(&entry.link));
        names.position(|mut names| names.any(|name| test(name.trim().trim_end_matches('/'))))
    };
    let ends_with = |name: &str, end: &str| {
        let starts_part =
            |before: &str| before.is_empty() || end.starts_with(['/', '#']) || before.ends_with(['/', '#', '=', ':']);
        !end.is_empty() && name.strip_suffix(end).is_some_and(starts_part)
    };
    let found = position(&|name| name == post)
        .or_else(|| position(&|name| ends_with(name, post)))
        .or_else(|| post.rsplit_once('#').and_then(|(_, id)| position(&|name| ends_with(name, id))));
    found
        .map(|index| entries.swap_remove(index))
        .ok_or_else(|| format!("`feed` has no entry with the id or link {post}"))
}

fn entries(feed: &str) -> Result<Vec<Entry>, String> {
    if feed.len() > MAX_PAGE_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_PAGE_BYTES >> 20));
    }
    // The text is decoded already, so the encoding that it declares no longer applies.
    let feed = feed.trim_start_matches('\u{feff}').trim_start();
    let feed = feed.strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>")).map_or(feed, |(_, rest)| rest);
    let mut reader = Reader::from_str(feed);
    reader.config_mut().expand_empty_elements = true;
    let (mut entries, mut fields, mut depth, mut entry_depth) = (Vec::new(), Vec::<Field>::new(), 0, None);
    loop {
        let event = reader.read_event().map_err(|cause| cause.to_string())?;
        let in_field = entry_depth.is_some_and(|entry| depth > entry + 1);
        match &event {
            Event::Start(_) if depth == MAX_FEED_DEPTH => return Err(format!("it nests over {MAX_FEED_DEPTH} deep")),
            Event::Start(element) => {
                match (depth, element.name().as_ref()) {
                    (0, b"rss" | b"rdf:RDF" | b"feed") => {}
                    (0, _) => return Err("it starts with neither `rss` nor `feed`".to_owned()),
                    (1, b"entry") | (1 | 2, b"item") if entry_depth.is_none() => entry_depth = Some(depth),
                    _ if entry_depth == Some(depth - 1) && fields.len() < MAX_FIELDS => fields.push(Field::of(element)),
                    _ if entry_depth == Some(depth - 1) => fields[MAX_FIELDS - 1] = Field::of(element),
                    _ => {}
                }
                depth += 1;
            }
            Event::End(_) if depth <= 1 => return Ok(entries),
            Event::End(_) => {
                depth -= 1;
                if entry_depth.take_if(|entry| *entry == depth).is_some() {
                    entries.extend(entry(&std::mem::take(&mut fields)));
                } else if entry_depth == Some(depth - 1) {
                    fields.pop_if(|field| !FIELDS.contains(&&*field.name));
                    continue;
                }
            }
            Event::Eof => return Err("it ends before its last end tag".to_owned()),
            _ => {}
        }
        fields.last_mut().filter(|_| in_field).into_iter().for_each(|field| field.add(&event));
    }
}

/// A child of an RSS `item` or an Atom `entry`.
struct Field {
    name: String,
    text: String,
    is_markup: bool,
    /// Its elements and references are those of the post, and not escaped.
    is_xhtml: bool,
}

impl Field {
    fn of(element: &BytesStart<'_>) -> Self {
        let attribute = |name: &str| {
            let found = element.try_get_attribute(name).ok()??;
            Some(decode_attribute(&String::from_utf8_lossy(&found.value)).into_owned())
        };
        let (name, kind) = (String::from_utf8_lossy(element.name().as_ref()).into_owned(), attribute("type"));
        let is = |part: &str| kind.as_ref().is_some_and(|kind| kind.contains(part));
        let href =
            attribute("href").filter(|_| name == "link" && attribute("rel").is_none_or(|rel| rel == "alternate"));
        let is_markup = is("html") || matches!(&*name, "description" | "content:encoded");
        Self { text: href.unwrap_or_default(), is_markup, is_xhtml: is("xhtml"), name }
    }

    fn add(&mut self, event: &Event<'_>) {
        let written = String::from_utf8_lossy(event);
        match event {
            Event::Start(_) if self.is_markup => self.text.extend(["<", &written, ">"]),
            // HTML would take it for a second break.
            Event::End(_) if written == "br" => {}
            Event::End(_) if self.is_markup => self.text.extend(["</", &written, ">"]),
            Event::GeneralRef(_) if self.is_xhtml => self.text.extend(["&", &written, ";"]),
            Event::GeneralRef(_) => self.text.push_str(&decode_text(&["&", &written, ";"].concat())),
            Event::CData(_) if self.is_xhtml => self.text.push_str(&quick_xml::escape::escape(written)),
            Event::Text(_) | Event::CData(_) => self.text.push_str(&written),
            _ => {}
        }
    }
}

/// `None` if it has nothing to be looked up by.
fn entry(fields: &[Field]) -> Option<Entry> {
    let first = |names: &[&str]| {
        names.iter().find_map(|name| fields.iter().find(|field| field.name == *name && !field.text.trim().is_empty()))
    };
    let [id, link] =
        [&["id", "guid"][..], &["link"]].map(|names| first(names).map(|field| field.text.trim().to_owned()));
    let title = first(&["title"]).and_then(|it| if it.is_markup { title(&as_text(&it.text)) } else { title(&it.text) });
    let body = first(&["content:encoded", "content", "description", "summary", "title"]);
    let html = body.map(|it| if it.is_markup { it.text.clone() } else { as_html(it.text.trim()) }).unwrap_or_default();
    (id.is_some() || link.is_some()).then_some(Entry { id, link, title, html })
}

fn title(written: &str) -> Option<String> {
    Some(collapse(written)).filter(|title| !title.is_empty())
}

fn as_text(html: &str) -> String {
    let tree = parse(html, true);
    tree.document()
        .all_descendants()
        .filter_map(|node| node.as_text().or((node.tag() == Tag::Br).then_some(" ")))
        .collect()
}

fn as_html(text: &str) -> String {
    quick_xml::escape::escape(text).replace('\n', "<br>")
}
