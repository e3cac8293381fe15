//! Says where content came from, above it.

use std::fmt::Write;

use crate::base::text::collapse;
use crate::document::{Block, BlockKind, Inline};
use crate::metadata::Metadata;
use crate::parse::NodeId;
use crate::render::render;
use crate::types::{Format, Header};

pub(crate) fn write(header: Header, metadata: &Metadata, format: Format) -> String {
    let url = metadata.url.as_ref().map(url::Url::as_str);
    match header {
        Header::None => String::new(),
        Header::Source => labelled(&[("Title: ", metadata.title.as_deref()), ("Source: ", url)], format),
        Header::FrontMatter => front_matter(&[
            ("title", metadata.title.as_deref()),
            ("url", url),
            ("author", metadata.author.as_deref()),
            ("published", metadata.published.as_deref()),
            ("site", metadata.site.as_deref()),
            ("language", metadata.language.as_deref()),
        ]),
    }
}

/// One line for each value that is known.
pub(crate) fn labelled(fields: &[(&str, Option<&str>)], format: Format) -> String {
    let lines: Vec<_> =
        fields.iter().filter_map(|(label, value)| Some(format!("{label}{}", collapse((*value)?)))).collect();
    // The lines make one paragraph, so a `*` in one could pair with a `*` in another: they are escaped together.
    let paragraph = Block::new(BlockKind::Paragraph(Inline::plain(&lines.join("\n"))), NodeId::DOCUMENT);
    render([&paragraph], format)
}

fn front_matter(fields: &[(&str, Option<&str>)]) -> String {
    let mut yaml = "---\n".to_owned();
    for (key, value) in fields {
        match value {
            Some(value) => yaml.extend([key, ": ", &quoted(value), "\n"]),
            // Or a page with no metadata would have an empty document for its front matter, not a mapping.
            None if *key == "title" => yaml.push_str("title: null\n"),
            None => {}
        }
    }
    yaml + "---"
}

/// A double-quoted scalar, with an escape for all that YAML 1.1 or 1.2 forbids or reads as a line break.
fn quoted(value: &str) -> String {
    let mut scalar = '"'.to_string();
    for c in value.chars() {
        match c {
            '"' | '\\' => scalar.extend(['\\', c]),
            // Escaping `<` keeps the text from being live HTML where front matter is rendered as Markdown.
            _ if c.is_control()
                || matches!(c, '<' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
            {
                let _ = write!(scalar, "\\u{:04X}", u32::from(c));
            }
            _ => scalar.push(c),
        }
    }
    scalar + "\""
}
