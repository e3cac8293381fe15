//! List items: their letters, their ticks, and the flat lists of word processors and editors.

use super::Builder;
use crate::base::text::split_at;
use crate::document::RunKind;
use crate::document::line::{Gap, Look};
use crate::parse::{Node, Tag};
use crate::view::{Convention, ItemId, Marks, View};

/// `mmmcmxcix` is the largest Roman number.
const MAX_ROMAN: u32 = 3999;
const MAX_MARKER_SIZE: u32 = 12;
/// Word's marker comes after a few empty elements at most.
const MAX_ITEMS_BEFORE_MARKER: usize = 12;

impl Builder<'_, '_> {
    pub(super) fn item(&mut self, index: ItemId) {
        let view = self.view;
        let (item, list) = (view.node(index), view.parent(index));
        let kind = item.attribute("data-list");
        let ticked = match kind.as_deref() {
            Some(state @ ("checked" | "unchecked")) => Some(state == "checked"),
            _ => tick_of(view, index),
        };
        self.task.checked = ticked.filter(|_| view.follows(Convention::CHECKBOXES));
        let level = flat_level(view, index).or(kind.as_ref().map(|_| 0));
        if let Some(level) = level.filter(|_| view.follows(Convention::EDITOR_LISTS)) {
            let is_numbered = kind.map_or(view.items[list].tag == Tag::Ol, |kind| kind == "ordered");
            let number = is_numbered
                .then(|| self.nesting.next_number(item).filter(|_| level == 0 && !item.has_attribute("data-list")));
            return self.nesting.open_flat_item(level, number);
        }
        let number = self.nesting.next_number(item);
        let in_cell = self.single_line && !self.line.is_heading;
        let label = number.and_then(|number| label(view, list, number).or_else(|| in_cell.then(|| number.to_string())));
        let label = label.filter(|_| view.follows(Convention::LIST_LABELS));
        self.nesting.open_item(number.filter(|_| label.is_none()));
        self.label = label.map(|label| (view.end(index), label + "."));
    }

    /// Writes the label of an item, before its first text.
    pub(super) fn write_label(&mut self, index: ItemId) {
        if let Some((_, label)) = self.label.take().filter(|(end, _)| index < *end) {
            self.line.piece(&label, RunKind::Text, &Look::default());
            self.line.gap = Gap::Space;
        }
    }

    /// Word writes an item as a paragraph that starts with its marker.
    pub(super) fn word_item(&mut self, index: ItemId) {
        let (view, paragraph) = (self.view, self.view.node(index));
        let declared = paragraph.style("mso-list").and_then(|list| number_after(&list, "level"));
        if (declared.is_none() && !view.items[index].text.starts_with("MsoList")) || self.single_line {
            return;
        }
        let Some(marker) = word_marker(view, index).filter(|_| view.follows(Convention::EDITOR_LISTS)) else { return };
        let text = view.items[marker].text.trim();
        let number = text.strip_suffix(['.', ')']).and_then(|digits| digits.parse::<u16>().ok());
        // A letter, or a number such as `1.2`, is what the text refers to.
        let is_label = number.is_none() && view.size(marker) > 1;
        self.skipped = (!is_label).then_some(marker);
        let level = declared.or_else(|| half_inches(paragraph)).unwrap_or(1).saturating_sub(1);
        self.nesting.open_flat_item(level, number.map(|number| Some(number.into())));
    }
}

/// The level from 0 that Quill gives on an item, and Google Docs on its list.
fn flat_level(view: &View<'_>, item: ItemId) -> Option<usize> {
    let of_list = || {
        let name = split_at(view.items[view.parent(item)].text, "lst-kix_")?.1.split(' ').next()?;
        name.rsplit_once('-')?.1.parse().ok()
    };
    let in_quill = || split_at(view.items[view.parent(view.parent(item))].text, "ql-editor").map(|_| 0);
    number_after(view.items[item].text, "ql-indent-").or_else(of_list).or_else(in_quill).or_else(|| {
        let next = view.node(item).following_elements().next()?;
        split_at(next.written_class(), "ql-indent-").map(|_| 0)
    })
}

/// As Google Docs, Tiptap, Quill and Notion write it with no `input`.
fn tick_of(view: &View<'_>, item: ItemId) -> Option<bool> {
    let (element, list) = (view.node(item), view.node(view.parent(item)));
    let state = element
        .attribute("aria-checked")
        .or_else(|| element.attribute("data-checked"))
        .or_else(|| list.attribute("data-checked"));
    state.map(|state| state == "true").or_else(|| {
        let first = view.items.get(item + 1).filter(|first| first.parent == item && !first.is(Marks::TEXT))?;
        first.text.strip_prefix("checkbox checkbox-").map(|state| state == "on")
    })
}

fn word_marker(view: &View<'_>, paragraph: ItemId) -> Option<ItemId> {
    let mut first = view.descendants(paragraph).take(MAX_ITEMS_BEFORE_MARKER);
    let marker = first.find(|&inner| view.items[inner].is(Marks::TEXT) && view.size(inner) > 0)?;
    let is_ignored =
        view.ancestors(marker).take(3).any(|outer| view.node(outer).style("mso-list").is_some_and(|it| it == "ignore"));
    // Filtered HTML keeps only the tiny spaces after the marker.
    let has_spacer = || {
        marker + 1 < view.end(paragraph)
            && view.node(marker + 1).style("font").is_some_and(|font| font.starts_with("7.0pt"))
    };
    (view.size(marker) <= MAX_MARKER_SIZE && view.size(marker) < view.size(paragraph) && (is_ignored || has_spacer()))
        .then_some(marker)
}

/// Word indents each level by half an inch.
fn half_inches(paragraph: Node<'_>) -> Option<usize> {
    let margin = paragraph.style("margin-left")?;
    let (whole, fraction) = margin.split_once('.')?;
    let whole: usize = whole.parse::<u16>().unwrap_or(0).into();
    Some(if margin.ends_with("in") { 2 * whole + usize::from(fraction >= "5") } else { (whole + 18) / 36 })
}

fn number_after(text: &str, prefix: &str) -> Option<usize> {
    let (_, rest) = split_at(text, prefix)?;
    rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

/// The letter or Roman number of an item, if its list has those.
fn label(view: &View<'_>, list: ItemId, number: u32) -> Option<String> {
    let (item, kind) = (&view.items[list], view.node(list).attribute("type"));
    let (is_roman, has_capitals) = match kind.as_deref() {
        _ if item.is(Marks::LETTERED | Marks::ROMAN) => (item.is(Marks::ROMAN), item.is(Marks::CAPITALS)),
        Some(kind @ ("a" | "A" | "i" | "I")) => (matches!(kind, "i" | "I"), matches!(kind, "A" | "I")),
        _ => return None,
    };
    let (mut label, mut rest) = (String::new(), Some(number).filter(|number| (1..=MAX_ROMAN).contains(number))?);
    #[rustfmt::skip]
    let numerals = [(1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"),
        (9, "ix"), (5, "v"), (4, "iv"), (1, "i")];
    while let Some((value, numeral)) = numerals.into_iter().find(|&(value, _)| value <= rest) {
        if is_roman {
            label.push_str(numeral);
            rest -= value;
        } else {
            label.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
    }
    Some(if has_capitals { label.to_ascii_uppercase() } else { label })
}
