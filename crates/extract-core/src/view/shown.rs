//! How much a page says without its hidden parts, which tells a wrapper around its text from a closed menu.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::hidden::{Contents, is_dialog, is_main, prose_weight, weight};
use super::{ItemId, Marks, View};
use crate::base::words::mix;
use crate::parse::Tag;

/// Two texts that start with this many equal letters are the same text, or one is an excerpt of the other.
const OPENING_BYTES: usize = 32;
/// A `main` with less holds a spinner or a headline.
const MIN_MAIN_SIZE: u32 = 200;

/// Each measure is taken when it is first needed.
pub(super) struct Shown<'v, 't> {
    pub view: &'v View<'t>,
    prose: OnceCell<usize>,
    landmarks: OnceCell<(bool, bool)>,
    /// The text items by their openings. Text that has just been revealed has no item.
    openings: OnceCell<HashMap<u32, Option<ItemId>>>,
}

impl<'v, 't> Shown<'v, 't> {
    pub fn of(view: &'v View<'t>) -> Self {
        Self { view, prose: OnceCell::new(), landmarks: OnceCell::new(), openings: OnceCell::new() }
    }

    /// The weight of the sentences outside links, menus, footers, side bars and dialogs.
    pub fn prose(&self) -> usize {
        *self.prose.get_or_init(|| {
            let (view, mut index, mut prose) = (self.view, ItemId::FIRST, 0);
            while let Some(item) = view.items.get(index) {
                let is_skipped = matches!(item.tag, Tag::A | Tag::Nav | Tag::Footer | Tag::Aside | Tag::Dialog)
                    || (item.is(Marks::HAS_ROLE) && is_dialog(view.node(index)));
                prose += if item.is(Marks::TEXT) { prose_weight(item.text) } else { 0 };
                index = if is_skipped { item.end } else { index + 1 };
            }
            prose
        })
    }

    pub fn has_h1(&self) -> bool {
        self.landmarks().0
    }

    pub fn has_main(&self) -> bool {
        self.landmarks().1
    }

    fn landmarks(&self) -> (bool, bool) {
        *self.landmarks.get_or_init(|| {
            let view = self.view;
            let is_main = |index: ItemId| {
                let item = &view.items[index];
                (item.tag == Tag::Main || item.is(Marks::HAS_ROLE)) && is_main(view.node(index))
            };
            (
                view.ids().any(|index| view.items[index].tag == Tag::H1 && view.size(index) > 0),
                view.ids().any(|index| is_main(index) && view.size(index) >= MIN_MAIN_SIZE),
            )
        })
    }

    /// Whether most of the prose is on the page already.
    pub fn has_twin_of(&self, contents: &Contents<'_>) -> bool {
        let known = contents.passages.iter().filter(|text| self.openings().contains_key(&opening(text)));
        2 * known.map(|text| weight(text)).sum::<usize>() > contents.prose
    }

    /// The text item that starts as `text` does.
    pub fn item_like(&self, text: &str) -> Option<ItemId> {
        *self.openings().get(&opening(text))?
    }

    pub fn add(&mut self, contents: &Contents<'_>) {
        self.openings();
        if let Some(openings) = self.openings.get_mut() {
            openings.extend(contents.passages.iter().map(|text| (opening(text), None)));
        }
    }

    fn openings(&self) -> &HashMap<u32, Option<ItemId>> {
        self.openings.get_or_init(|| {
            let texts = self.view.items.entries().filter(|(_, item)| item.is(Marks::TEXT));
            let long = texts.filter(|(_, item)| item.text.trim_ascii().len() >= OPENING_BYTES);
            long.map(|(index, item)| (opening(item.text), Some(index))).collect()
        })
    }
}

fn opening(text: &str) -> u32 {
    text.bytes().filter(|&byte| byte > b' ').take(OPENING_BYTES).fold(0, |hash, byte| mix(hash, byte.into()))
}
