//! What a reader sees: the shown nodes of the tree as a flat list in reading order.
//!
//! An element's descendants are the items from it up to its `end`, so later stages skip a subtree with one jump and
//! work bottom-up with one reverse loop. The rules are those of `docs/text-rules.md`.

mod classes;
mod controls;
mod footnotes;
mod formula;
mod furniture;
mod grid;
mod mathml;
mod noscript;
mod prune;
mod visibility;
mod walk;

use std::ops::Range;
use std::rc::Rc;

pub(crate) use footnotes::Footnotes;
pub(crate) use formula::Formula;
pub(crate) use grid::{Grid, is_data_table};
pub(crate) use noscript::better_without_scripts;

use crate::parse::{Node, NodeId, Tag, Tree};

pub(crate) struct View<'t> {
    pub tree: &'t Tree<'t>,
    /// The first is the root. Empty only after pruning.
    pub items: Vec<Item<'t>>,
    /// Sorted by node.
    formulas: Rc<[(NodeId, Formula)]>,
    size: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Item<'t> {
    pub node: NodeId,
    /// The root is its own parent.
    pub parent: u32,
    /// The index after the last descendant.
    pub end: u32,
    /// The total size of the text before this item.
    size_before: u32,
    /// [`Tag::None`] for text and formulas.
    pub tag: Tag,
    pub marks: Marks,
    /// A text node's text, or an element's `class` as written.
    pub text: &'t str,
}

/// What the rules found out about an item, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u32);

impl Marks {
    pub const TEXT: Self = Self(1);
    pub const FORMULA: Self = Self(1 << 1);
    pub const BLOCK: Self = Self(1 << 2);
    pub const CODE_BLOCK: Self = Self(1 << 3);
    /// A code block laid out as a table, whose white space between cells is not code.
    pub const CODE_TABLE: Self = Self(1 << 4);
    pub const CODE_LINE: Self = Self(1 << 5);
    /// Its children are laid out apart from each other.
    pub const FLEX: Self = Self(1 << 6);
    pub const SPACED: Self = Self(1 << 7);
    pub const EMOJI: Self = Self(1 << 8);
    /// A `noscript` that stands for the image inside it.
    pub const IMAGE_FALLBACK: Self = Self(1 << 9);
    /// Chosen without its neighbours, so it must not run into what comes next.
    pub const SET_APART: Self = Self(1 << 10);
    pub const HAS_ID: Self = Self(1 << 11);
    /// It has `role`, `itemprop` or another attribute that says what it is for.
    pub const HAS_ROLE: Self = Self(1 << 12);
    /// A form control that is to be described. Only a view made with controls has any.
    pub const CONTROL: Self = Self(1 << 15);
    /// A table that was for layout before a part of it was dropped, whatever it looks like now.
    pub const LAYOUT_TABLE: Self = Self(1 << 13);
    /// Text that names an entry whose link has no text of its own, such as an icon or a cover over a card.
    pub const ENTRY_NAME: Self = Self(1 << 14);
    /// The line feeds in its text are shown.
    pub const KEEPS_LINES: Self = Self(1 << 16);
    pub const HAS_STYLE: Self = Self(1 << 17);
    /// A note that is written inside its sentence, and shown in the margin.
    pub const SIDE_NOTE: Self = Self(1 << 18);

    /// Whether any of `marks` is set.
    #[inline]
    pub fn has(self, marks: Self) -> bool {
        self.0 & marks.0 != 0
    }
}

impl std::ops::BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Item<'_> {
    #[inline]
    pub fn is(&self, marks: Marks) -> bool {
        self.marks.has(marks)
    }
}

impl<'t> View<'t> {
    /// `excluded` is indexed by node, or empty.
    pub fn of(tree: &'t Tree<'t>, excluded: &[bool]) -> Self {
        Self::with(tree, excluded, false)
    }

    pub fn with(tree: &'t Tree<'t>, excluded: &[bool], controls: bool) -> Self {
        walk::walk(tree, excluded, controls, u32::MAX)
    }

    /// The size of the text that a page shows, if that is less than `limit`. It reads no further than it must.
    pub fn size_under(tree: &'t Tree<'t>, limit: u32) -> Option<u32> {
        Some(walk::walk(tree, &[], false, limit).size).filter(|&size| size < limit)
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn node(&self, index: usize) -> Node<'t> {
        self.tree.node(self.items[index].node)
    }

    #[inline]
    pub fn parent(&self, index: usize) -> usize {
        self.items[index].parent as usize
    }

    #[inline]
    pub fn end(&self, index: usize) -> usize {
        self.items[index].end as usize
    }

    #[inline]
    pub fn descendants(&self, index: usize) -> Range<usize> {
        index + 1..self.end(index)
    }

    /// Whether `inner` is `outer` or inside it.
    #[inline]
    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        (outer..self.end(outer)).contains(&inner)
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.end(index)).then_some(child);
        std::iter::successors(within(index + 1), move |&child| within(self.end(child)))
    }

    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        let up = |&index: &usize| (index > 0).then(|| self.parent(index));
        std::iter::successors(up(&index), up)
    }

    #[inline]
    pub fn previous_sibling(&self, index: usize) -> Option<usize> {
        let before = index.checked_sub(1).filter(|&before| before != self.parent(index))?;
        std::iter::once(before).chain(self.ancestors(before)).find(|&other| self.parent(other) == self.parent(index))
    }

    /// The text item that holds a character, counted from 0 as sizes are.
    pub fn text_at(&self, character: u32) -> usize {
        self.items.partition_point(|item| item.size_before <= character) - 1
    }

    pub fn contains(&self, index: usize, test: impl Fn(&Item<'t>) -> bool) -> bool {
        self.items[self.descendants(index)].iter().any(test)
    }

    pub fn total_size(&self) -> u32 {
        self.size
    }

    /// The size of all the text that comes before the item. `index` may be one past the last.
    #[inline]
    pub fn size_before(&self, index: usize) -> u32 {
        self.items.get(index).map_or(self.size, |item| item.size_before)
    }

    /// The number of shown characters in an item, white space not counted.
    #[inline]
    pub fn size(&self, index: usize) -> u32 {
        self.size_before(self.end(index)) - self.items[index].size_before
    }

    /// An item's shown text on one line.
    pub fn line(&self, index: usize) -> String {
        let parts = self.items[index..self.end(index)].iter().map(|item| match item.tag {
            _ if item.is(Marks::TEXT) => item.text,
            _ if item.is(Marks::BLOCK) => " ",
            Tag::Br => " ",
            _ => "",
        });
        crate::base::text::collapse(&parts.collect::<String>())
    }

    pub fn formula(&self, index: usize) -> Option<&Formula> {
        let found = self.formulas.binary_search_by_key(&self.items[index].node, |(node, _)| *node);
        found.ok().map(|at| &self.formulas[at].1)
    }
}
