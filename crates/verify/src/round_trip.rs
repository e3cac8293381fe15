//! Reads our Markdown back with pulldown-cmark, and compares it with our plain text and our blocks.

use pagelens::{Format, Images, Links, Options, Scope};
use pulldown_cmark::{Event, LinkType, Options as Extensions, Parser, Tag, TagEnd};

use crate::difference::{Difference, compare};

const URL: &str = "https://example.com/folder/page";
const EXTENSIONS: Extensions = Extensions::ENABLE_TABLES
    .union(Extensions::ENABLE_STRIKETHROUGH)
    .union(Extensions::ENABLE_FOOTNOTES)
    .union(Extensions::ENABLE_TASKLISTS)
    .union(Extensions::ENABLE_MATH);

/// Checks the whole page and its main content, each with links and images and without them.
pub fn check(page: &[u8]) -> anyhow::Result<Result<(), Difference>> {
    for (scope, name) in [(Scope::Page, "page"), (Scope::Main, "main")] {
        let linked = Options::default().scope(scope).url(URL);
        let bare = linked.clone().links(Links::Text).images(Images::None);
        for (options, has_links) in [(linked, true), (bare, false)] {
            let markdown = pagelens::extract(page, &options)?.content;
            // Pictures bring their captions, which `format=text` leaves out with them.
            let text = if has_links && scope == Scope::Main {
                pagelens::internal::text_as_chosen(page, &options)?
            } else {
                pagelens::extract(page, &Options::default().scope(scope).url(URL).format(Format::Text))?.content
            };
            let outline = pagelens::internal::block_outline(page, &options)?;
            if let Err(mut difference) = holds(&markdown, &text, &outline, has_links) {
                let flags = if has_links { "" } else { " --links text --images none" };
                difference.check = format!("{} with --scope {name}{flags}", difference.check);
                return Ok(Err(difference));
            }
        }
    }
    Ok(Ok(()))
}

/// Whether `markdown` has the words of `text`, the blocks of `outline`, no HTML but our own, and no links or images
/// unless `has_links`.
pub fn holds(markdown: &str, text: &str, outline: &[String], has_links: bool) -> Result<(), Difference> {
    let mut read = ReadBack { has_links, ..ReadBack::default() };
    Parser::new_ext(markdown, EXTENSIONS).for_each(|event| read.event(event));
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    compare("live markup", [("Markdown", &read.live.join(" ")), ("allowed", "")])?;
    compare("text", [("Markdown", &words(&read.text)), ("text", &words(text))])?;
    compare("block structure", [("Markdown", &read.outline.join("; ")), ("blocks", &outline.join("; "))])
}

#[derive(Default)]
struct ReadBack {
    has_links: bool,
    text: String,
    /// In the form of `pagelens::internal::block_outline`.
    outline: Vec<String>,
    /// HTML, links and images that must have come from the page's text.
    live: Vec<String>,
    containers: Vec<&'static str>,
    /// For each open list, whether it is numbered.
    lists: Vec<bool>,
    /// The kind of the block being read, once it is known.
    block: Option<String>,
    rows: usize,
    open_images: usize,
    in_embed: bool,
    /// A `<sup>` waits for its first word.
    is_raised: bool,
}

impl ReadBack {
    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => self.inline(&text),
            Event::DisplayMath(tex) if self.block.is_none() => {
                self.inline(&tex);
                self.block = Some("math".to_owned());
            }
            Event::DisplayMath(tex) => self.live.push(format!("$${tex}$$")),
            Event::InlineHtml(html) | Event::Html(html) => match &*html {
                "<br>" => self.inline(" "),
                "<sup>" | "</sup>" | "<sub>" | "</sub>" => {
                    self.inline("");
                    self.is_raised = &*html == "<sup>" || (self.is_raised && &*html != "</sup>");
                }
                _ => self.live.push(html.into_string()),
            },
            Event::FootnoteReference(number) => self.inline(&format!("[{number}]")),
            Event::TaskListMarker(is_checked) => self.inline(if is_checked { "[x] " } else { "[ ] " }),
            Event::SoftBreak | Event::HardBreak => self.inline(" "),
            Event::Rule => self.next_block(Some("rule".to_owned())),
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        // A link with a title stands for a player or a frame, which plain text lacks as it lacks images.
        let is_embed = matches!(&tag, Tag::Link { title, .. } if &**title == "embedded");
        let is_image = is_embed || matches!(tag, Tag::Image { .. });
        self.in_embed |= is_embed;
        match tag {
            Tag::Paragraph => self.next_block(None),
            Tag::Heading { level, .. } => self.next_block(Some(level.to_string())),
            Tag::CodeBlock(_) => self.next_block(Some("code".to_owned())),
            Tag::Table(columns) => {
                self.next_block(Some(columns.len().to_string()));
                self.rows = 0;
            }
            Tag::TableRow => self.rows += 1,
            Tag::TableCell => self.text.push(' '),
            Tag::BlockQuote(_) => self.enter("quote"),
            Tag::List(first) => self.lists.push(first.is_some()),
            Tag::Item => self.enter(if self.lists.last() == Some(&true) { "numbered" } else { "bullet" }),
            Tag::FootnoteDefinition(number) => {
                self.enter("note");
                self.text.push_str(&format!("[{number}] "));
            }
            Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. } => {
                self.inline("");
                self.open_images += usize::from(is_image);
                let is_payload =
                    ["javascript:", "data:"].iter().any(|scheme| dest_url.to_lowercase().starts_with(scheme));
                if !self.has_links || is_payload || !matches!(link_type, LinkType::Inline | LinkType::Autolink) {
                    self.live.push(format!("a link to {dest_url}"));
                }
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock => self.next_block(None),
            TagEnd::Table => {
                self.block = self.block.take().map(|columns| format!("table {}x{columns}", self.rows));
                self.next_block(None);
            }
            TagEnd::BlockQuote(_) | TagEnd::Item | TagEnd::FootnoteDefinition => {
                self.next_block(None);
                self.containers.pop();
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Image => self.open_images -= 1,
            TagEnd::Link => self.open_images -= usize::from(std::mem::take(&mut self.in_embed)),
            _ => {}
        }
    }

    fn enter(&mut self, container: &'static str) {
        self.next_block(None);
        self.containers.push(container);
    }

    fn next_block(&mut self, kind: Option<String>) {
        if let Some(ended) = std::mem::replace(&mut self.block, kind) {
            self.outline.push([&self.containers[..], &[&ended]].concat().join(" "));
        }
        self.text.push(' ');
    }

    /// The items of a tight list have no paragraph events, so a paragraph is known by its contents.
    fn inline(&mut self, text: &str) {
        match self.block.as_deref() {
            None | Some("math") => self.block = Some("paragraph".to_owned()),
            Some("rule") => self.next_block(Some("paragraph".to_owned())),
            Some(_) => {}
        }
        // Plain text has no images.
        if self.open_images == 0 {
            let word = text.trim_start();
            self.text.push_str(&text[..text.len() - word.len()]);
            if !word.is_empty() && std::mem::take(&mut self.is_raised) {
                self.text.push('^');
            }
            self.text.push_str(word);
        }
    }
}
