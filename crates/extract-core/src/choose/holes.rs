//! Leaves no hole in a text: what an author sets among the paragraphs is kept with them.
//!
//! The model weighs text by its length, so it cares little for a warning of five words or a small table. Readers do.

use super::{Choice, MIN_PARAGRAPH_LEN, Reason};
use crate::base::ids::IdVec;
use crate::base::words::hash;
use crate::lexicon::purposes::{Purpose, Purposes};
use crate::parse::Tag;
use crate::segment::{Group, Scope, ScopeId, SegmentId};
use crate::types::Favor;
use crate::view::{ItemId, Marks};

/// The most segments in a row that count as a hole, and not as a part of its own.
const MAX_HOLE: usize = 40;
/// More nodes than this make a box a widget.
const MAX_BOX_ITEMS: usize = 100;
/// Probabilities out of 255. Below them, the model has recognised an advertisement or a plea in the text.
const MIN_FOR_PROSE: u8 = 15;
const MIN_FOR_PARAGRAPH: u8 = 25;
const MIN_FOR_UNNAMED: u8 = 40;
/// The names that editors and generators give to a note, a quotation or an equation within a text.
#[rustfmt::skip]
const INSET_NAMES: [u32; 13] = [
    hash("admonition"), hash("callout"), hash("alert"), hash("note"), hash("tip"), hash("hint"), hash("warning"),
    hash("caution"), hash("danger"), hash("toggle"), hash("quote"), hash("math"), hash("equation"),
];

#[rustfmt::skip]
const REFERENCES: [&str; 14] = [
    "references", "reference", "sources", "bibliography", "quellen", "références", "referencias", "参考", "参考资料", "参考链接",
    "参考文献", "参考文章", "參考資料", "參考",
];

/// What the markup between a segment and the text around it makes the segment.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// A part of the site.
    Apart,
    /// A picture's caption, which most labels leave out.
    Caption,
    /// Only the elements that an author writes text with.
    Prose,
    /// A table, a glossary, a quotation or a note, in whatever wrappers.
    Inset,
    /// A box that does not say what it is, with its item.
    Unnamed(ItemId),
}

impl Choice<'_, '_, '_> {
    /// Keeps what stands between two kept parts of one container, if it is written as a part of the text is.
    pub(super) fn fill_holes(&mut self, favor: Favor) {
        let layout = self.layout;
        let kept: Vec<SegmentId> =
            layout.ids().filter(|&index| matches!(self.reasons[index], Reason::Content | Reason::RestOfText)).collect();
        let is_text = self.texts(|index| self.tag(index) == Tag::P);
        for (&before, &after) in kept
            .iter()
            .zip(kept.iter().skip(1))
            .filter(|&(before, &after)| (2..=MAX_HOLE + 1).contains(&before.to(after).len()))
        {
            let container = layout.common_group(before, after);
            for index in (before + 1).to(after) {
                let is_open = matches!(self.reasons[index], Reason::Boilerplate | Reason::RestOfDroppedBlock);
                if is_open
                    && (self.is_code(index)
                        || (is_text[container.inner] && self.belongs_to_text(index, container, favor)))
                {
                    self.reasons[index] = Reason::FillsHole;
                }
            }
        }
    }

    fn belongs_to_text(&self, index: SegmentId, container: &Group, favor: Favor) -> bool {
        let (segment, probability) = (&self.layout.segments[index], self.probabilities[index]);
        let is_link = segment.linked_len * 2 > segment.weighted_len;
        match self.setting(index, container) {
            Setting::Apart => false,
            Setting::Caption => favor == Favor::Recall,
            Setting::Prose => !is_link || (probability >= MIN_FOR_PROSE && self.tag(index) != Tag::Div),
            Setting::Inset => !is_link,
            Setting::Unnamed(outermost) => probability >= MIN_FOR_UNNAMED && self.is_only_text(outermost),
        }
    }

    fn setting(&self, segment: SegmentId, container: &Group) -> Setting {
        use Tag::*;
        let layout = self.layout;
        let (mut purposes, mut is_prose, mut is_inset) = (Purposes::empty(), true, false);
        let mut outermost = ItemId::FIRST;
        let top = layout.scopes[container.inner].item;
        for scope in layout.scopes_around(segment).take_while(|scope| scope.item > top) {
            outermost = scope.item;
            let item = &layout.view.items[outermost];
            let is_named = layout.names[scope.names()].iter().any(|name| INSET_NAMES.contains(name));
            let is_figure = item.tag == Figure && self.is_written_figure(scope);
            is_inset |= is_named || is_figure || matches!(item.tag, Table | Dl | Blockquote);
            is_prose &= !item.is(Marks::BLOCK)
                || item.tag.is_heading()
                || matches!(item.tag, P | Ul | Ol | Li | Details | Summary);
            purposes |= scope.purposes;
            // A note is often an `aside`, and a table's caption is no picture's.
            if is_named {
                purposes -= Purpose::Sidebar.bit();
            }
            if is_figure {
                purposes -= Purpose::Caption.bit();
            }
        }
        let is_for = |&purpose: &Purpose| purposes.has(purpose);
        if Purpose::CHROME.iter().chain(&[Purpose::Byline, Purpose::Form]).any(is_for) {
            Setting::Apart
        } else if is_prose {
            Setting::Prose
        } else if [Purpose::Offscreen, Purpose::Profile].iter().any(is_for) {
            Setting::Apart
        } else if is_for(&Purpose::Caption) {
            Setting::Caption
        } else if is_inset {
            Setting::Inset
        } else {
            Setting::Unnamed(outermost)
        }
    }

    /// A poll or a plea has a field or a link, and a credit has its picture.
    fn is_only_text(&self, element: ItemId) -> bool {
        let view = self.layout.view;
        let mut inside = view.descendants(element).map(|item| view.items[item].tag);
        inside.len() <= MAX_BOX_ITEMS && !inside.any(|tag| matches!(tag, Tag::A | Tag::Img | Tag::Input))
    }

    /// Whether a `figure` holds a table, code or a quotation. Its caption may come before or after that.
    fn is_written_figure(&self, figure: &Scope) -> bool {
        let inside = self.layout.segments_in(figure.item);
        let is_written = |index: SegmentId| {
            let block = self.layout.segments[index].block;
            let parent = self.layout.view.items[self.layout.view.parent(block)].tag;
            self.is_code(index) || self.tag(index).is_cell() || [self.tag(index), parent].contains(&Tag::Blockquote)
        };
        inside.take(2).any(is_written)
    }

    /// The model tires of a very long text, since labels often stop before the end of one. So where most of a
    /// container's plain paragraphs are kept, the rest are.
    pub(super) fn keep_rest_of_text(&mut self) {
        let layout = self.layout;
        let is_plain = |index: SegmentId| {
            let segment = &layout.segments[index];
            matches!(self.tag(index), Tag::P | Tag::Blockquote)
                && segment.weighted_len >= MIN_PARAGRAPH_LEN
                && segment.linked_len * 2 < segment.weighted_len
                && layout.scope_of(index).names().len() == 1
        };
        let is_text = self.texts(is_plain);
        let is_rest = |&index: &SegmentId| {
            let container = &layout.groups[layout.segments[index].group];
            is_text[container.inner]
                && self.probabilities[index] >= MIN_FOR_PARAGRAPH
                && !self.is_kept(index)
                && is_plain(index)
                && !matches!(self.setting(index, container), Setting::Apart | Setting::Caption)
        };
        for index in layout.ids().filter(is_rest).collect::<Vec<_>>() {
            self.reasons[index] = Reason::RestOfText;
        }
    }

    /// By a group's innermost scope: whether more of its own paragraphs is kept than is dropped.
    fn texts(&self, is_paragraph: impl Fn(SegmentId) -> bool) -> IdVec<ScopeId, bool> {
        let layout = self.layout;
        let mut balances = layout.scopes.table(0);
        for (index, segment) in layout.segments.entries().filter(|&(index, _)| is_paragraph(index)) {
            balances[layout.groups[segment.group].inner] +=
                i64::from(segment.weighted_len) * if self.is_kept(index) { 1 } else { -1 };
        }
        balances.iter().map(|&balance| balance > 0).collect()
    }

    /// A short list of links that the author heads as the text's sources is a part of it.
    pub(super) fn keep_references(&mut self) {
        let layout = self.layout;
        let is_text = self.texts(|index| self.tag(index) == Tag::P);
        for (index, heading) in layout.segments.entries().filter(|(_, segment)| layout.tag(segment).is_heading()) {
            let container = &layout.groups[heading.group];
            let is_named = || {
                let text = layout.text(index).to_lowercase();
                REFERENCES.contains(&text.trim_matches(|c: char| !c.is_alphabetic()))
            };
            if heading.weighted_len <= MIN_PARAGRAPH_LEN && is_text[container.inner] && is_named() {
                let is_entry =
                    |&entry: &SegmentId| self.tag(entry) == Tag::Li && self.setting(entry, container) == Setting::Prose;
                let entries = (index + 1).to(container.segments.end).take_while(is_entry).count();
                if entries > 0 {
                    index.to(index + 1 + entries).for_each(|index| self.overrule(index, Reason::Footnote));
                }
            }
        }
    }

    /// Text often ends on a table, a listing or a note, which the model doubts because no prose follows.
    pub(super) fn keep_closing_blocks(&mut self) {
        let layout = self.layout;
        let Some(last) = layout.ids().rfind(|&index| self.is_kept(index)) else { return };
        let container = &layout.groups[layout.segments[last].group];
        for index in (last + 1).to(container.segments.end) {
            let is_block = match self.setting(index, container) {
                Setting::Apart | Setting::Caption => false,
                setting => setting == Setting::Inset || self.is_code(index),
            };
            if !is_block || layout.segments[index].linked_len > 0 || self.probabilities[index] < MIN_FOR_PROSE {
                break;
            }
            self.reasons[index] = Reason::RestOfBlock;
        }
    }
}
