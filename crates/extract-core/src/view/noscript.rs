//! Recognises content that is in `noscript`, as Discourse serves a thread.

use std::ops::Range;

use super::Convention;
use super::hidden::{self, Contents};
use super::shown::Shown;
use crate::base::text::mentions;
use crate::lexicon::notices::ENABLE;
use crate::parse::{Node, Tag};

/// By weight, as the others here. What all the `noscript`s together must have beyond what the page shows.
const MIN_GAIN: usize = 80;
/// A `noscript` with this much prose is content by itself, if it is in a story or has the page's only headline.
const MIN_PROSE: usize = 200;
/// A request for JavaScript is no longer than this, and makes itself known at its start.
const MAX_NOTICE_WEIGHT: usize = 1500;
const NOTICE_OPENING_BYTES: usize = 300;

/// The page's source with the `noscript`s that hold content unwrapped, if there are any.
pub(super) fn unwrapped(shown: &Shown<'_, '_>) -> Option<String> {
    let (view, mut total) = (shown.view, 0);
    // The range of each one's markup, and whether it is content by itself.
    let mut found: Vec<(Range<usize>, bool)> = Vec::new();
    for noscript in view.tree.apparatus_of(Tag::Noscript) {
        let Some(markup) = noscript.only_text().filter(|markup| has_text(markup)) else { continue };
        if markup.len() <= NOTICE_OPENING_BYTES && mentions(markup, "javascript") {
            continue;
        }
        let Some(inner) = view.tree.parse_inner(markup) else { break };
        let contents = Contents::of(inner.document());
        if contents.weight == 0 || is_notice(inner.document(), &contents) || shown.has_twin_of(&contents) {
            continue;
        }
        let is_in_story = || noscript.ancestors().any(|outer| matches!(outer.tag(), Tag::Article | Tag::Main));
        let is_content = contents.prose >= MIN_PROSE
            && (((contents.has_h1 || contents.has_main) && !shown.has_h1())
                || contents.prose > 2 * shown.prose() && contents.headings > 0
                || (contents.is_text() && is_in_story()));
        total += contents.weight;
        let from = found.last().map_or(0, |(last, _)| last.end);
        // The tree builder keeps a copy of the text, and not its place.
        let search = || {
            let after = &view.tree.source().as_bytes()[from..];
            let at = from + memchr::memmem::find(after, [">", markup].concat().as_bytes())? + 1;
            Some(at..at + markup.len())
        };
        let Some(range) = view.tree.range_of(markup).or_else(search) else { break };
        found.push((range, is_content));
    }
    found.retain(|&(_, is_content)| is_content || total >= view.total_size() as usize + MIN_GAIN);
    if found.is_empty() || !view.follows(Convention::NOSCRIPT) {
        return None;
    }
    let (source, mut written) = (view.tree.source(), 0);
    let mut page = String::with_capacity(source.len());
    for (range, _) in found {
        page.extend([
            source.get(written..range.start)?,
            "</noscript><div>",
            &source[range.clone()],
            "</div><noscript>",
        ]);
        written = range.end;
    }
    Some(page + &source[written..])
}

/// Most hold only a picture or a frame, and need no parsing.
fn has_text(markup: &str) -> bool {
    let (bytes, mut start) = (markup.as_bytes(), 0);
    memchr::memchr_iter(b'<', bytes).chain([bytes.len()]).any(|end| {
        let part = &markup[std::mem::replace(&mut start, end)..end];
        let text = if part.starts_with('<') {
            memchr::memrchr(b'>', part.as_bytes()).map_or("", |at| &part[at + 1..])
        } else {
            part
        };
        !text.trim_ascii().is_empty() && !part.starts_with("<style")
    })
}

fn is_notice(markup: Node<'_>, contents: &Contents<'_>) -> bool {
    contents.weight <= MAX_NOTICE_WEIGHT && {
        let text = hidden::text(markup);
        let opening = &text[..text.floor_char_boundary(NOTICE_OPENING_BYTES)];
        let is_short = text.len() <= NOTICE_OPENING_BYTES;
        mentions(opening, "script") && (is_short || ENABLE.is_in(opening) || mentions(opening, "browser"))
    }
}
