//! Narrows a view to chosen parts.

use std::ops::Range;

use super::{Item, Marks, View};
use crate::parse::Tag;

impl<'t> View<'t> {
    /// Keeps the items in `ranges`, which are sorted and apart, with their ancestors up to the lowest common one.
    pub fn keep(&self, ranges: &[Range<usize>]) -> Self {
        let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else {
            return self.with_items(Vec::new(), 0);
        };
        let root = self.root_for(first.start, last.end - 1);
        let mut kept = vec![false; self.len()];
        for range in ranges {
            kept[range.clone()].fill(true);
        }
        for index in self.descendants(root).rev() {
            kept[self.parent(index)] |= kept[index];
        }

        let mut items: Vec<Item<'t>> = Vec::new();
        let mut new_index = vec![0; self.len()];
        let mut size = 0;
        for index in (root..self.end(root)).filter(|&index| kept[index]) {
            let item = self.items[index];
            new_index[index] = items.len() as u32;
            let parent = new_index[item.parent as usize];
            items.push(Item { parent, end: items.len() as u32 + 1, size_before: size, ..item });
            size += self.size_before(index + 1) - item.size_before;
        }
        for index in (1..items.len()).rev() {
            let Item { parent, end, .. } = items[index];
            let parent = &mut items[parent as usize];
            parent.end = parent.end.max(end);
        }
        self.with_items(items, size)
    }

    fn with_items(&self, items: Vec<Item<'t>>, size: u32) -> Self {
        Self { tree: self.tree, items, formulas: self.formulas.clone(), size }
    }

    /// Keeps the elements whose nodes are flagged, each set apart from the others.
    pub fn keep_matches(mut self, matched: &[bool]) -> Self {
        let mut ranges = Vec::new();
        let mut index = 0;
        while let Some(item) = self.items.get_mut(index) {
            if matched[item.node.index()] && !item.is(Marks::IMAGE_FALLBACK) {
                item.marks |= Marks::SET_APART;
                ranges.push(index..item.end as usize);
                index = item.end as usize;
            } else {
                index += 1;
            }
        }
        self.keep(&ranges)
    }

    /// Rows need their table, and a part of a code block is still code.
    fn root_for(&self, first: usize, last: usize) -> usize {
        let upwards = |index: usize| std::iter::once(index).chain(self.ancestors(index));
        let is_table_part = |index: usize| self.items[index].tag.is_row_group() || self.items[index].tag == Tag::Tr;
        let common = upwards(first).find(|&index| self.holds(index, last) && !is_table_part(index)).unwrap_or(0);
        upwards(common).filter(|&index| self.items[index].is(Marks::CODE_BLOCK)).last().unwrap_or(common)
    }
}
