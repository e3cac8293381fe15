//! Looks a post up in an RSS or Atom feed.

use atom_syndication::TextType;
use quick_xml::events::Event;

use super::Entry;
use crate::base::limits::MAX_PAGE_BYTES;
use crate::base::text::collapse;
use crate::parse::{Tag, parse};

/// The feed parsers recurse on the elements that they do not know.
const MAX_FEED_DEPTH: usize = 64;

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
    if is_atom(feed)? {
        let feed = atom_syndication::Feed::read_from(feed.as_bytes()).map_err(|cause| cause.to_string())?;
        Ok(feed.entries.into_iter().map(atom_entry).collect())
    } else {
        let channel = rss::Channel::read_from(feed.as_bytes()).map_err(|cause| cause.to_string())?;
        Ok(channel.items.into_iter().map(rss_entry).collect())
    }
}

/// Also checks the depth.
fn is_atom(feed: &str) -> Result<bool, String> {
    let mut reader = quick_xml::Reader::from_str(feed);
    let (mut depth, mut is_atom) = (0, false);
    loop {
        match reader.read_event().map_err(|cause| cause.to_string())? {
            Event::Start(_) if depth == MAX_FEED_DEPTH => return Err(format!("it nests over {MAX_FEED_DEPTH} deep")),
            Event::Start(element) => {
                is_atom |= depth == 0 && element.local_name().as_ref() == b"feed";
                depth += 1;
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => return Ok(is_atom),
            _ => {}
        }
    }
}

fn rss_entry(item: rss::Item) -> Entry {
    let html = item.content.or(item.description).or_else(|| item.title.as_deref().map(as_html)).unwrap_or_default();
    Entry { id: item.guid.map(|guid| guid.value), link: item.link, title: item.title.as_deref().and_then(title), html }
}

fn atom_entry(entry: atom_syndication::Entry) -> Entry {
    let content = entry.content.and_then(|content| {
        let is_markup = content.content_type.is_some_and(|kind| kind.contains("html"));
        Some((content.value?, is_markup))
    });
    let summary = entry.summary.unwrap_or_else(|| entry.title.clone());
    let (text, is_markup) = content.unwrap_or((summary.value, summary.r#type != TextType::Text));
    Entry {
        id: Some(entry.id),
        link: entry.links.into_iter().find(|link| link.rel == "alternate").map(|link| link.href),
        title: if entry.title.r#type == TextType::Text { title(&entry.title) } else { title(&as_text(&entry.title)) },
        html: if is_markup { text } else { as_html(&text) },
    }
}

fn title(written: &str) -> Option<String> {
    Some(collapse(written)).filter(|title| !title.is_empty())
}

fn as_text(html: &str) -> String {
    let tree = parse(html, true);
    tree.document().descendants().filter_map(|node| node.as_text().or((node.tag() == Tag::Br).then_some(" "))).collect()
}

fn as_html(text: &str) -> String {
    quick_xml::escape::escape(text).replace('\n', "<br>")
}
