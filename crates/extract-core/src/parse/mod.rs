//! From bytes to a tree: decoding, our tokenizer, html5ever's tree builder with its guard and shortcut, and selectors.

mod arena;
pub(crate) mod bytes;
mod driver;
mod edit;
pub(crate) mod entities;
mod guard;
mod label;
mod locator;
mod names;
pub(crate) mod refresh;
mod selector;
mod shortcut;
mod sink;
mod tag;
pub(crate) mod tokenizer;
mod tree;
pub(crate) mod xhtml;

use std::borrow::Cow;

use memchr::{memchr, memchr2};

pub(crate) use arena::{Data, NodeId, Space};
pub(crate) use label::{label, label_initial, short_label};
pub(crate) use locator::Locator;
pub(crate) use selector::{Selector, matches};
pub(crate) use tag::{Tag, Tags};
pub(crate) use tokenizer::NameBits;
pub(crate) use tree::{Node, Tree, distinct_attributes};

/// Parses a page as a browser would, with scripts on or off. The caller has checked its size, and must ask
/// [`Tree::check_whole`] whether all of it was read.
pub(crate) fn parse(text: &str, scripting: bool) -> Tree<'_> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let is_plain = memchr2(b'\r', 0, text.as_bytes()).is_none();
    let source = if is_plain { Cow::Borrowed(text) } else { Cow::Owned(normalize_newlines(text)) };
    let has_nul = !is_plain && memchr(0, source.as_bytes()).is_some();
    let mut driver = driver::Driver::new(&source, scripting, has_nul);
    tokenizer::tokenize(&source, tokenizer::State::Data, "", &mut driver);
    let (arena, attributes, flattened, work) = driver.finish();
    work.parts.take(arena.len());
    Tree { source, arena, attributes, flattened, work: Box::new(work) }
}

/// Turns CRLF and CR into LF.
pub(crate) fn normalize_newlines(mut text: &str) -> String {
    let mut source = String::with_capacity(text.len());
    while let Some(at) = memchr(b'\r', text.as_bytes()) {
        source.push_str(&text[..at]);
        text = &text[at + 1..];
        if !text.starts_with('\n') {
            source.push('\n');
        }
    }
    source + text
}
