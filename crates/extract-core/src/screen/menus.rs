//! Folds long menus.

use super::Mask;
use super::zones::{Zone, Zones};
use crate::aria::has_role;
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// A menu with more entries than this costs more than reading it when it is needed.
const MAX_ENTRIES: usize = 24;
/// A list is a menu if its entries are this short on average, with all the text around them.
const MAX_ENTRY_SIZE: usize = 32;

pub(crate) struct Fold {
    pub item: ItemId,
    pub entries: usize,
}

/// The long menus, and with `all` the short ones too. `content` has what the scorer kept.
pub(super) fn find(page: &View<'_>, zones: &Zones, content: &Mask, all: bool) -> Vec<Fold> {
    // For each item and one past the last: how many entries and how much content come before it.
    let (mut sums, mut total) = (Vec::with_capacity(page.items.len() + 1), (0, 0));
    for index in page.ids() {
        sums.push(total);
        total.0 += usize::from(is_entry(page, index));
        total.1 += if page.items[index].is(Marks::TEXT) && content[index] { page.size(index) } else { 0 };
    }
    sums.push(total);
    let sums: crate::base::ids::IdVec<ItemId, _> = sums.into();

    let (mut folds, mut index) = (Vec::new(), ItemId::FIRST);
    while index < page.items.end() {
        let (before, after) = (sums[index], sums[page.end(index)]);
        let (entries, size) = (after.0 - before.0, page.size(index));
        let is_content = 2 * (after.1 - before.1) > size;
        let is_menu = if zones.opens(page, index, Zone::NAV | Zone::FOOTER) {
            !(is_content && (all || zones.is_in(index, Zone::MAIN))) && entries > if all { 0 } else { MAX_ENTRIES }
        } else {
            entries > MAX_ENTRIES
                && size as usize <= entries * MAX_ENTRY_SIZE
                && (page.items[index].tag.is_list()
                    || page.purposes(index).has(crate::lexicon::purposes::Purpose::Navigation))
                && (zones.is_in(index, Zone::HEADER | Zone::ASIDE) || !(is_content || zones.is_in(index, Zone::MAIN)))
                && !page.contains(index, |item| item.tag == Tag::Main)
                && !has_role(page.node(index), &["menu"])
        };
        if is_menu && !zones.is_in(index, Zone::APART) {
            folds.push(Fold { item: index, entries });
            index = page.end(index);
        } else {
            index += 1;
        }
    }
    folds
}

/// A link, or what stands for one in a menu.
pub(super) fn is_entry(page: &View<'_>, index: ItemId) -> bool {
    page.is_interactive(index) && (page.items[index].tag == Tag::A || has_role(page.node(index), &["menuitem", "link"]))
}
