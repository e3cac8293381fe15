//! From blocks to Markdown, plain text or HTML.

mod emphasis;
mod escape;
mod html;
mod inline;
mod markdown;
mod text;
mod tokens;
mod trail;

pub(crate) use text::plain;
use trail::Trail;
pub(crate) use trail::{Spot, Tracer};

use crate::document::Block;
use crate::types::Format;

pub(crate) fn render<'b>(blocks: impl IntoIterator<Item = &'b Block>, format: Format) -> String {
    let (mut writer, mut out, mut trail) = (Writer::new(format), String::new(), Trail::default());
    for block in blocks {
        writer.write(block, &mut out, &mut trail);
    }
    if let Writer::Html(writer) = &mut writer {
        writer.finish(&mut out);
    }
    crate::base::work::tick(out.len());
    out
}

/// A line of our own words among the page's, which need no escaping.
pub(crate) fn remark(words: &str, format: Format) -> String {
    if format == Format::Html { ["<p>", words, "</p>"].concat() } else { words.to_owned() }
}

/// Writes blocks one after another.
enum Writer {
    Markdown(markdown::Writer),
    Text(text::Writer),
    Html(html::Writer),
}

impl Writer {
    fn new(format: Format) -> Self {
        match format {
            Format::Markdown => Self::Markdown(markdown::Writer::default()),
            Format::Text => Self::Text(text::Writer::default()),
            Format::Html => Self::Html(html::Writer::default()),
        }
    }

    /// Appends the block, after the separator that it needs from the one before.
    fn write(&mut self, block: &Block, out: &mut String, trail: &mut Trail) {
        match self {
            Self::Markdown(writer) => writer.write(block, out, trail),
            Self::Text(writer) => writer.write(block, out, trail),
            Self::Html(writer) => writer.write(block, out, trail),
        }
    }
}
