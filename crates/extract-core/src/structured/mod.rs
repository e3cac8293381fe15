//! From a page that has been read to the results that `include` asks for. `docs/structured.md` describes them.

mod images;
mod language;
mod linked_data;
mod links;
mod posts;
mod product;
mod tables;

pub(crate) use language::check_detector;

use crate::base::text::collapse;
use crate::choose::Choice;
use crate::document::Block;
use crate::metadata::{Metadata, shown_text};
use crate::parse::Tag;
use crate::types::{Include, Kind, Options, Structured};
use crate::view::{ItemId, View};

/// A text this short is always given, since its tags are not much shorter.
const FREE_BYTES: usize = 48;
/// How many elements may stand between a picture or table and the box that it shares with its caption.
const MAX_WRAPPERS: usize = 5;
/// A box with more parts than this is a gallery or a section.
const MAX_BOX_PARTS: usize = 12;

/// What the earlier stages made of a page.
pub(crate) struct Source<'a> {
    pub page: &'a View<'a>,
    pub content: &'a View<'a>,
    pub blocks: &'a [Block],
    pub metadata: &'a Metadata,
    pub kind: Kind,
    pub options: &'a Options,
    /// A choice of main content, which is needed for posts even where it did not decide the content.
    pub choice: Option<&'a Choice<'a>>,
    /// Whether a selector said what to read.
    pub is_selected: bool,
}

/// A [`Source`], with the tables that lead from a node to its item.
struct Finder<'a> {
    source: &'a Source<'a>,
    /// By node: its item in the page.
    items: Vec<ItemId>,
    /// By node.
    is_kept: Vec<bool>,
}

pub(crate) fn gather(source: &Source<'_>) -> Structured {
    let (page, wants) = (source.page, |result: Include| source.options.include.contains(&result));
    let mut finder =
        Finder { source, items: vec![ItemId::FIRST; page.tree.len()], is_kept: vec![false; page.tree.len()] };
    page.items.entries().for_each(|(index, item)| finder.items[item.node.index()] = index);
    source.content.items.iter().for_each(|item| finder.is_kept[item.node.index()] = true);
    Structured {
        links: wants(Include::Links).then(|| links::find(&finder)),
        images: wants(Include::Images).then(|| images::find(&finder)),
        tables: wants(Include::Tables).then(|| tables::find(&finder)),
        posts: wants(Include::Posts).then(|| posts::find(&finder)),
        product: wants(Include::Product).then(|| product::find(source)).flatten(),
        linked_data: wants(Include::LinkedData).then(|| linked_data::find(page.tree)),
        detected_language: wants(Include::Language).then(|| language::detect(source.blocks)).flatten(),
    }
}

impl Finder<'_> {
    fn in_content(&self, item: ItemId) -> bool {
        self.is_kept[self.source.page.items[item].node.index()]
    }

    /// Whether the page can afford to have a text of this length in its results once more.
    fn may_repeat(&self, bytes: usize) -> bool {
        self.source.page.tree.work.repeats.take(bytes.saturating_sub(FREE_BYTES))
    }

    /// An element's words on one line, if it has any. Elements may be inside each other, so this draws on the budget.
    fn words(&self, item: ItemId) -> Option<String> {
        let (page, work) = (self.source.page, &self.source.page.tree.work);
        let parts = &page.items[page.subtree(item)];
        let bytes = || parts.iter().filter(|part| part.tag == Tag::None).map(|part| part.text.len()).sum();
        let is_affordable = page.size(item) > 0
            && work.steps.take(parts.len() - 1)
            && work.may_read(bytes())
            && self.may_repeat(page.size(item) as usize);
        is_affordable.then(|| shown_text(page, item))
    }

    /// The caption that shares a box with a picture or table.
    fn caption_beside(&self, item: ItemId) -> Option<String> {
        let page = self.source.page;
        let is_caption = |&part: &ItemId| {
            let own = &page.items[part];
            let is_named = own.tag != Tag::None && crate::base::text::mentions(own.text, "caption");
            (own.tag == Tag::Figcaption || is_named) && page.size(part) > 0 && !page.holds(part, item)
        };
        // The nearest box with other text in it.
        let mut boxes = page.ancestors(item).take(MAX_WRAPPERS).skip_while(|&up| page.size(up) == page.size(item));
        let nearest = boxes.next()?;
        let figure = std::iter::once(nearest).chain(boxes).find(|&up| page.items[up].tag == Tag::Figure);
        let around = figure.unwrap_or(nearest);
        let caption = page.children(around).take(MAX_BOX_PARTS).find(is_caption)?;
        // Outside a figure, a box with yet more text is a part of the article.
        (figure.is_some() || page.size(around) == page.size(item) + page.size(caption)).then(|| self.words(caption))?
    }
}

fn filled(text: &str) -> Option<String> {
    Some(collapse(text)).filter(|text| !text.is_empty())
}
