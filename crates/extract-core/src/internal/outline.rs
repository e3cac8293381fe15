//! The structure that the Markdown is meant to have, for the round-trip check.

use crate::base::Error;
use crate::document::{BlockKind, ContainerKind};
use crate::run::{Compiled, Request};
use crate::types::{Format, Html, Options};

/// One line for each block: its containers from the outside in, then its kind, as in `quote bullet paragraph`.
///
/// Containers are `quote`, `bullet`, `numbered` and `note`. Kinds are `paragraph`, `h1` to `h6`, `code`, `math`,
/// `rule` and `table ROWSxCOLUMNS`, where the header is not counted as a row.
///
/// # Errors
/// As for [`crate::extract`].
pub fn block_outline<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Vec<String>, Error> {
    let reading = Request::new(&Compiled::default().with(options.clone())?).read(html.into())?;
    let lines = reading.blocks.iter().map(|block| {
        let kind = match &block.kind {
            BlockKind::Paragraph(_) => "paragraph".to_owned(),
            BlockKind::Heading(level, _) => format!("h{level}"),
            BlockKind::Code { .. } => "code".to_owned(),
            BlockKind::Math(_) => "math".to_owned(),
            BlockKind::Table(table) => format!("table {}x{}", table.rows.len(), table.columns),
            BlockKind::Rule => "rule".to_owned(),
        };
        block.containers().fold(kind, |inner, container| match container.kind {
            ContainerKind::Quote => format!("quote {inner}"),
            ContainerKind::Item { number: None, .. } => format!("bullet {inner}"),
            ContainerKind::Item { .. } => format!("numbered {inner}"),
            ContainerKind::Note { .. } => format!("note {inner}"),
        })
    });
    Ok(lines.collect())
}

/// The plain text of the content that these options choose. With pictures, that has their captions.
///
/// # Errors
/// As for [`crate::extract`].
pub fn text_as_chosen<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<String, Error> {
    let as_text = Compiled::default().with(options.clone().format(Format::Text))?;
    let mut request = Request::new(&as_text);
    request.choose_by = options;
    Ok(crate::render::render(&request.read(html.into())?.blocks, Format::Text))
}
