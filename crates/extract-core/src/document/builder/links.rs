//! Links, and the references to footnotes among them.

use std::sync::Arc;

use super::Builder;
use crate::base::text::is_ink;
use crate::document::line::{Gap, Look};
use crate::document::{Inline, RunKind, Style};
use crate::lexicon::names::NOT_EMBEDS;
use crate::parse::Tag;
use crate::types::{Format, Links, Scope};
use crate::view::{Convention, ItemId, MAX_LINE_SIZE, Marks, icons};

const MAX_ICON_DEPTH: usize = 4;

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
        if view.size(index) == 0 {
            self.name_icon_link(index);
        }
        true
    }

    /// Among a page's main content, such a link is a tool unless it stands in a line or a cell.
    fn name_icon_link(&mut self, link: ItemId) {
        let (view, element) = (self.view, self.view.node(link));
        if (self.options.scope == Scope::Page || self.single_line || self.line.has_text())
            && !self.line.is_heading
            && element.attribute("href").is_some_and(|href| !href.starts_with('#') && !href.starts_with("javascript"))
            && element.descendants().take(MAX_ICON_DEPTH).any(|inner| matches!(inner.tag(), Tag::Svg | Tag::I))
            && !view.contains(link, |item| item.tag == Tag::Img || item.is(Marks::FORMULA | Marks::ICON))
            && let Some(name) = icons::name_in(element).filter(|name| !NOT_EMBEDS.is_in(name))
            && view.follows(Convention::ICONS)
        {
            self.line.ask(Gap::Space);
            self.text(link, &name, true);
            self.line.ask(Gap::Space);
        }
    }

    /// Writes a text whose bare addresses would need backslashes, which GFM takes into its links, with those addresses
    /// as links or else as code.
    #[inline]
    pub(super) fn text_with_addresses(&mut self, index: ItemId, mut text: &str) {
        while self.options.format == Format::Markdown
            && self.look.link.is_none()
            && !self.look.style.intersects(Style::CODE)
            && let Some(range) = first_awkward_address(text)
            && self.may_split_text()
        {
            let (before, address, outer) = (&text[..range.start], &text[range.clone()], self.look.style);
            self.text(index, before, before.contains(is_ink));
            let link = (self.writes_links() && address.starts_with("http")).then(|| Arc::from(address));
            self.look = Look { style: if link.is_some() { outer } else { outer | Style::CODE }, link };
            self.text(index, address, true);
            self.look = Look { style: outer, link: None };
            text = &text[range.end..];
        }
        self.text(index, text, text.contains(is_ink));
    }

    pub(super) fn writes_links(&self) -> bool {
        self.options.format != Format::Text && self.options.links == Links::Inline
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

/// The first address in a text that has a character which Markdown would escape. It ends where GFM's would.
#[inline]
fn first_awkward_address(text: &str) -> Option<std::ops::Range<usize>> {
    let mut from = 0;
    while let Some(slash) = memchr::memchr(b'/', &text.as_bytes()[from..]).map(|found| from + found) {
        let is_part = |c: char| c.is_ascii_graphic() && !matches!(c, '<' | '>' | '"');
        let word_start = from + text[from..slash].trim_end_matches(is_part).len();
        from = text.len() - text[slash..].trim_start_matches(is_part).len();
        let word = &text[word_start..from];
        let Some(start) = ["https://", "http://", "www."].iter().find_map(|scheme| word.find(scheme)) else { continue };
        let closes_bracket = !word[start..].contains('(');
        let address = word[start..].trim_end_matches(|c| "?!.,:;'".contains(c) || (closes_bracket && c == ')'));
        let bytes = address.as_bytes();
        let is_loose = |at: usize| {
            !(bytes[at - 1].is_ascii_alphanumeric() && bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric))
        };
        if address.contains(['*', '~', '`', '$', '\\']) || address.match_indices('_').any(|(at, _)| is_loose(at)) {
            return Some(word_start + start..word_start + start + address.len());
        }
    }
    None
}
