//! From bytes to a tree: decoding, our tokenizer, the limits guard, html5ever's tree builder, and CSS selectors.

mod arena;
pub(crate) mod bytes;
mod driver;
pub(crate) mod entities;
mod guard;
mod locator;
mod selector;
mod sink;
mod tag;
pub(crate) mod tokenizer;
mod tree;

use html5ever::tendril::StrTendril;
use memchr::memchr;

pub(crate) use arena::{Data, NodeId, Space};
pub(crate) use locator::Locator;
pub(crate) use selector::Selector;
pub(crate) use tag::Tag;
pub(crate) use tree::{Node, Tree, distinct_attributes};

/// Parses a page as a browser would, with scripts on or off. The caller has checked its size.
pub(crate) fn parse(text: &str, scripting: bool) -> Tree {
    let source = normalize_newlines(text.strip_prefix('\u{feff}').unwrap_or(text));
    let mut driver = driver::Driver::new(&source, scripting);
    tokenizer::tokenize(&source, tokenizer::State::Data, "", &mut driver);
    driver.finish()
}

/// Copies the page into the one buffer that all its text nodes share, turning CRLF and CR into LF.
pub(crate) fn normalize_newlines(mut text: &str) -> StrTendril {
    let mut source = StrTendril::with_capacity(text.len() as u32);
    while let Some(at) = memchr(b'\r', text.as_bytes()) {
        source.push_slice(&text[..at]);
        text = &text[at + 1..];
        if !text.starts_with('\n') {
            source.push_char('\n');
        }
    }
    source.push_slice(text);
    source
}
