//! What blogs call their special pages, in titles, addresses and class names.

use crate::lexicon::blogs::{NAMES, Names};
use crate::metadata::Metadata;
use crate::segment::Layout;
use crate::types::Kind;

/// A longer title is that of an article about the thing, such as "How I built my guestbook".
const MAX_TITLE_WORDS: usize = 3;
const MAX_TITLE_CHARS: usize = 24;
const MAX_CJK_TITLE_CHARS: usize = 8;
/// Room around a Chinese name for words such as "my" and "little", but not for a subject.
const MAX_CJK_AROUND: usize = 4;
/// A class name only speaks for the page if its element holds this much of it, out of 255.
const MIN_SHARE: u8 = 50;

/// The kinds that the page is named for. A name is a hint: the page must have the kind's shape too.
pub(super) fn named_kinds(layout: &Layout<'_, '_>, metadata: &Metadata) -> Vec<Kind> {
    let is_short = |title: &&str| {
        let limit = if title.contains(crate::base::text::is_cjk) { MAX_CJK_TITLE_CHARS } else { MAX_TITLE_CHARS };
        title.chars().count() <= limit && title.split(' ').count() <= MAX_TITLE_WORDS
    };
    let title = metadata.title.as_deref().filter(is_short).unwrap_or("").to_lowercase();
    let is_page =
        |part: &&str| !part.is_empty() && !part.starts_with("index.") && *part != "page" && part.parse::<u8>().is_err();
    let path = metadata.url.as_ref().and_then(|url| url.path().rsplit('/').find(is_page)).unwrap_or("");
    let path = path.trim_end_matches(".html").to_ascii_lowercase();
    // A long title is a post's, and its theme's `archive` class is on the list beside it.
    let may_be_special = !title.is_empty() || metadata.title.is_none();
    let large =
        || layout.scopes.iter().filter(|scope| scope.share >= MIN_SHARE).flat_map(|scope| &layout.names[scope.names()]);
    let is_named = |names: &&Names| {
        title.split(' ').chain([&*path]).any(|word| names.words.has(word))
            || (!title.is_empty() && names.phrases.iter().any(|phrase| is_mostly(&title, phrase)))
            || (may_be_special && large().any(|name| names.classes.hashes.contains(name)))
    };
    NAMES.iter().filter(is_named).map(|names| names.kind).collect()
}

fn is_mostly(title: &str, phrase: &str) -> bool {
    title.contains(phrase)
        && (!phrase.contains(crate::base::text::is_cjk)
            || title.chars().count() <= phrase.chars().count() + MAX_CJK_AROUND)
}
