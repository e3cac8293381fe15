//! The descriptions of controls, and the parts of a screen.

use super::Builder;
use crate::document::controls::{Controls, Marker, Step};
use crate::document::line::{Gap, Look};
use crate::document::{Block, BlockKind, Inline, RunKind, Style};
use crate::metadata::Metadata;
use crate::parse::{NodeId, Tag};
use crate::screen::Screen;
use crate::types::Options;
use crate::view::{Footnotes, ItemId, Marks, View};

/// The blocks of what is in front, and those of the rest of the page.
pub(crate) fn build_screen(
    screen: &Screen<'_>,
    controls: &mut Controls,
    metadata: &Metadata,
    options: &Options,
) -> [Vec<Block>; 2] {
    let openings = std::mem::take(&mut controls.openings);
    let mut build = |view: &View<'_>| {
        let mut builder = Builder::new(view, &metadata.base, options, Footnotes::find(view));
        builder.controls = std::mem::take(controls);
        builder.page = metadata.url.as_ref().filter(|_| options.refs);
        builder.read();
        *controls = builder.controls;
        builder.blocks.iter_mut().take(1).for_each(|first| first.tight = false);
        builder.blocks
    };
    let mut front = Vec::new();
    for ((layer, view), opening) in screen.front.iter().zip(openings) {
        let blocks = build(view);
        let Some(layer) =
            layer.filter(|_| !blocks.is_empty() || opening.as_ref().is_some_and(|it| it.starts_with("dialog ")))
        else {
            front.extend(blocks);
            continue;
        };
        let closing =
            ["end of ", layer.word, if layer.is_modal { "; the page behind it is blocked" } else { "" }].concat();
        let line = |text: String| {
            let mut inline = Inline::default();
            inline.push(&["[", &text, "]"].concat(), RunKind::Text, Style::CONTROL, None);
            Block::new(BlockKind::Paragraph(inline), view.items.first().map_or(NodeId::DOCUMENT, |root| root.node))
        };
        front.extend(opening.map(line));
        front.extend(blocks);
        front.push(line(closing));
    }
    [front, screen.rest.iter().flat_map(build).collect()]
}

impl Builder<'_, '_> {
    /// Writes the markers that are tied to an item. Gives the next item, unless this one is still to be read.
    #[inline(never)]
    pub(super) fn markers(&mut self, index: ItemId) -> Option<ItemId> {
        let item = &self.view.items[index];
        let step = self.controls.step(item.node);
        let markers = self.controls.take(item.node);
        // A link's own spacing is in its marker.
        let stands_apart = !item.is(Marks::TEXT) && (step != Step::Read || !markers.is_empty());
        if stands_apart {
            self.boundary(index);
        }
        markers.into_iter().for_each(|marker| self.marker(index, &marker));
        if stands_apart {
            self.boundary(index);
        }
        match step {
            Step::Read => None,
            Step::Into => Some(index + 1),
            Step::Over => Some(self.view.end(index)),
        }
    }

    fn marker(&mut self, index: ItemId, marker: &Marker) {
        let own = marker.link.filter(|_| self.writes_links()).and_then(|link| {
            let element = self.view.tree.node(link);
            let written = element.attribute(if element.tag() == Tag::A { "href" } else { "src" })?;
            Some(self.shortened(self.base().link(&written, true)?.into_owned()))
        });
        // A button in a link is a link of its own, since brackets cannot be nested.
        let address = own.or_else(|| self.look.link.as_deref().map(String::from)).and_then(|it| self.address(it));
        let text = if address.is_some() { marker.text.clone() } else { ["[", &marker.text, "]"].concat() };
        let [before, after] = marker.spaces.map(|is_spaced| if is_spaced { Gap::Space } else { Gap::None });
        self.line.ask(if self.line.ends_with_control() { Gap::Space } else { before });
        self.line.part_from_reference();
        self.begin(index);
        self.line.piece(&text, RunKind::Text, &Look { style: Style::CONTROL, link: address });
        self.line.ask(after);
    }

    /// A caller that clicks needs an address only to see where a link leads.
    fn shortened(&self, address: String) -> String {
        let Some(page) = self.page else { return address };
        let after = |start: &str| address.strip_prefix(start);
        let (origin, whole) = (&page[..url::Position::BeforePath], &page[..url::Position::AfterPath]);
        let folder = &whole[..whole.rfind('/').map_or(0, |at| at + 1)];
        let fragment = after(&page[..url::Position::AfterQuery]).filter(|rest| rest.starts_with('#'));
        let is_file = |rest: &&str| rest.starts_with(char::is_alphanumeric) && !rest.contains(':');
        let beside = after(folder).filter(|rest| folder.len() > origin.len() + 1 && is_file(rest));
        let path = after(origin).filter(|rest| rest.starts_with('/') && !rest.starts_with("//"));
        fragment.or(beside).or(path).map(String::from).unwrap_or(address)
    }
}
