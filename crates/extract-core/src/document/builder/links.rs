//! Links, and the references to footnotes among them.

use std::sync::Arc;

use super::Builder;
use crate::document::line::{Gap, Look};
use crate::document::{Inline, RunKind, Style};
use crate::parse::Tag;
use crate::types::{Format, Links};
use crate::view::{Convention, ItemId, MAX_LINE_SIZE, Marks};

impl Builder<'_, '_> {
    /// Returns whether the link's children are still to be read.
    pub(super) fn link(&mut self, index: ItemId) -> bool {
        let view = self.view;
        let href = view.node(index).attribute("href");
        let is_fallback =
            |&other: &ItemId| view.items[other].is(Marks::IMAGE_FALLBACK) && view.parent(other) == view.parent(index);
        let previous = ItemId::FIRST.to(index).rfind(|other| !is_fallback(other)).unwrap_or_default();
        let mut before = std::iter::once(previous).chain(view.ancestors(previous));
        if self.line.gap == Gap::None
            && !self.line.is_empty()
            && let Some(sibling) =
                before.find(|&other| other <= view.parent(index) || view.parent(other) == view.parent(index))
            && sibling > view.parent(index)
            && view.items[sibling].tag == Tag::A
            && view.node(sibling).attribute("href") != href
            && view.follows(Convention::SPACING)
        {
            self.line.ask(Gap::Space);
        }
        if let Some(number) = self.footnotes.reference(index) {
            self.begin(index);
            let look = Look { style: self.look.style & Style::DELIMITED, link: None };
            self.line.piece(&number.to_string(), RunKind::NoteReference, &look);
            return false;
        }
        self.line.part_from_reference();
        // A heading that links to itself is a permalink.
        let href = href.filter(|href| self.writes_links() && !(self.line.is_heading && href.starts_with('#')));
        let link: Option<Arc<str>> = href.and_then(|href| self.address(self.base().link(&href, view.size(index) > 0)?));
        match view
            .search(view.descendants(index))
            .find(|&inner| view.items[inner].tag.is_heading() && view.size(inner) > 0)
        {
            Some(heading) if !self.single_line && view.size(heading) <= MAX_LINE_SIZE => {
                self.link_heading = link.map(|link| (heading, link));
            }
            _ => self.look.link = link,
        }
        true
    }

    fn writes_links(&self) -> bool {
        self.options.format == Format::Markdown && self.options.links == Links::Inline
    }

    /// Writes an entry's name with the address of the nearest link that has no text.
    pub(super) fn name_with_bare_link(&mut self, name: ItemId) {
        let view = self.view;
        let is_bare = |&index: &ItemId| view.items[index].tag == Tag::A && view.size(index) == 0;
        let bare = view.ancestors(name).find_map(|around| view.search(view.descendants(around)).find(is_bare));
        let href = bare.filter(|_| self.writes_links()).and_then(|bare| view.node(bare).attribute("href"));
        let link = href.and_then(|href| self.address(self.base().link(&href, true)?));
        let outer = std::mem::replace(&mut self.look.link, link);
        self.text(name, view.items[name].text, true);
        self.look.link = outer;
    }

    /// A link around several blocks or cells is written up to the first that has words, and on two at most.
    pub(super) fn spend_link(&mut self, written: &Inline) {
        if self.look.link.is_none() {
            return;
        }
        let mut linked = written.spans().filter(|(_, run)| run.has_link(self.look.link.as_ref())).peekable();
        if linked.peek().is_some()
            && (linked
                .any(|(range, run)| run.kind == RunKind::Text && written.text[range].contains(char::is_alphabetic))
                || std::mem::replace(&mut self.link_is_written, true))
        {
            self.look.link = None;
        }
    }
}
