//! From blocks to Markdown or plain text.

mod emphasis;
mod escape;
mod inline;
mod markdown;
mod text;
mod tokens;

use crate::document::Block;
use crate::types::Format;

pub(crate) fn render<'b>(blocks: impl IntoIterator<Item = &'b Block>, format: Format) -> String {
    let mut writer = Writer::new(format);
    let mut out = String::new();
    for block in blocks {
        writer.write(block, &mut out);
    }
    crate::base::work::tick(out.len());
    out
}

/// Writes blocks one after another. It is cheap to copy, so a caller can try a block and go back.
#[derive(Clone)]
pub(crate) enum Writer {
    Markdown(markdown::Writer),
    Text(text::Writer),
}

impl Writer {
    pub fn new(format: Format) -> Self {
        match format {
            Format::Markdown => Self::Markdown(markdown::Writer::default()),
            Format::Text => Self::Text(text::Writer::default()),
        }
    }

    /// Appends the block, after the separator that it needs from the one before.
    pub fn write(&mut self, block: &Block, out: &mut String) {
        match self {
            Self::Markdown(writer) => writer.write(block, out),
            Self::Text(writer) => writer.write(block, out),
        }
    }
}
