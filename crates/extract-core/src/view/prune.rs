//! Narrows a view to chosen parts.

use super::{Item, ItemId, Marks, View};
use crate::base::ids::{Id, IdVec, Span};
use crate::parse::Tag;

impl<'t> View<'t> {
    /// Keeps the items in `ranges`, which are sorted and apart, with their ancestors up to the lowest common one.
    pub fn keep(&self, ranges: &[Span<ItemId>]) -> Self {
        let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else {
            return self.with_items(IdVec::default(), 0);
        };
        let root = self.root_for(first.start, last.end - 1);
        let mut kept = self.items.table(false);
        for &range in ranges.iter().filter(|range| !range.is_empty()) {
            kept[range].fill(true);
            // Any item before the range that holds a part of it holds its start.
            let mut outer = self.parent(range.start);
            while !std::mem::replace(&mut kept[outer], true) {
                outer = self.parent(outer);
            }
        }
        // For each item, and one past the last, the first kept item that is not before it.
        let mut new_index: IdVec<ItemId, _> = vec![ItemId::FIRST; self.items.len() + 1].into();
        let mut next = ItemId::FIRST;
        for index in self.subtree(root) {
            next += usize::from(kept[index]);
            new_index[index + 1] = next;
        }

        let (mut items, mut size) = (IdVec::with_capacity(next.index()), 0);
        for index in self.subtree(root).filter(|&index| kept[index]) {
            let item = self.items[index];
            items.push(Item { parent: new_index[item.parent], end: new_index[item.end], size_before: size, ..item });
            size += self.size_before(index + 1) - item.size_before;
        }
        self.with_items(items, size)
    }

    fn with_items(&self, items: IdVec<ItemId, Item<'t>>, size: u32) -> Self {
        Self { items, formulas: self.formulas.clone(), hidden: Vec::new(), fates: self.fates.clone(), size, ..*self }
    }

    /// Keeps the elements whose nodes are flagged, each set apart from the others.
    pub fn keep_matches(mut self, matched: &[bool]) -> Self {
        let mut ranges = Vec::new();
        let mut index = ItemId::FIRST;
        while index < self.items.end() {
            let item = &mut self.items[index];
            if matched[item.node.index()] && !item.is(Marks::IMAGE_FALLBACK) {
                item.marks |= Marks::SET_APART;
                ranges.push(index.to(item.end));
                index = item.end;
            } else {
                index += 1;
            }
        }
        self.keep(&ranges)
    }

    /// Rows need their table, and a part of a code block is still code.
    fn root_for(&self, first: ItemId, last: ItemId) -> ItemId {
        let upwards = |index: ItemId| std::iter::once(index).chain(self.ancestors(index));
        let is_table_part = |index: ItemId| self.items[index].tag.is_row_group() || self.items[index].tag == Tag::Tr;
        let common = upwards(first).find(|&index| self.holds(index, last) && !is_table_part(index)).unwrap_or_default();
        upwards(common).filter(|&index| self.items[index].is(Marks::CODE_BLOCK)).last().unwrap_or(common)
    }
}
