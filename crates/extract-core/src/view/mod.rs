//! What a reader sees: the shown nodes of the tree as a flat list in reading order.
//!
//! An element's descendants are the items from it up to its `end`, so later stages skip a subtree with one jump and
//! work bottom-up with one reverse loop. The rules are those of `docs/literal.md`, and the conventions.

mod classes;
mod controls;
mod conventions;
mod css;
mod figures;
mod footnotes;
mod formula;
mod furniture;
mod grid;
mod hidden;
pub(crate) mod icons;
mod layers;
mod mathml;
mod noscript;
mod page_data;
mod panels;
mod prune;
mod revealed;
mod roles;
mod shown;
mod sight;
mod tabs;
mod visibility;
mod walk;

use std::rc::Rc;

pub(crate) use controls::Showing;
pub(crate) use conventions::{Convention, Conventions};
pub(crate) use footnotes::Footnotes;
pub(crate) use formula::Formula;
pub(crate) use grid::{CellSpan, Grid, is_data_table};
pub(crate) use hidden::HiddenText;
pub(crate) use layers::Layer;

use crate::base::ids::{Id, IdVec, Span, id};
use crate::base::work::Search;
use crate::parse::{Node, NodeId, Tag, Tree};

/// A larger heading is an unclosed tag that swallowed the text after it. The literal rule limits a cell to this too.
pub(crate) const MAX_LINE_SIZE: u32 = 300;

/// What is revealed may hold more to reveal, and each level takes another walk.
const MAX_REVEALED_DEPTH: usize = 3;

id!(
    /// An item of a view. The first is the root.
    ItemId
);

#[derive(Clone)]
pub(crate) struct View<'t> {
    pub tree: &'t Tree<'t>,
    pub conventions: &'t Conventions,
    /// The first is the root. Empty only after pruning.
    pub items: IdVec<ItemId, Item<'t>>,
    /// Sorted by node.
    formulas: Rc<[(NodeId, Formula)]>,
    /// In reading order. Empty after pruning.
    hidden: Vec<hidden::Hidden>,
    /// By node, or empty if nothing is hidden.
    fates: Rc<[revealed::Fate]>,
    size: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Item<'t> {
    pub node: NodeId,
    /// The root is its own parent.
    pub parent: ItemId,
    /// The index after the last descendant.
    pub end: ItemId,
    /// The total size of the text before this item.
    size_before: u32,
    /// What it is shown as, which a style or a role may make other than its own tag. [`Tag::None`] for text and formulas.
    pub tag: Tag,
    pub marks: Marks,
    /// A text node's text, or an element's `class` as written, cut if it is very long.
    pub text: &'t str,
}

bitflags::bitflags! {
    /// What the rules found out about an item.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Marks: u32 {
        const TEXT = 1;
        const FORMULA = 1 << 1;
        const BLOCK = 1 << 2;
        const CODE_BLOCK = 1 << 3;
        /// A code block laid out as a table, whose white space between cells is not code.
        const CODE_TABLE = 1 << 4;
        const CODE_LINE = 1 << 5;
        /// Its children are laid out apart from each other.
        const FLEX = 1 << 6;
        const SPACED = 1 << 7;
        const EMOJI = 1 << 8;
        /// A `noscript` that stands for the image inside it.
        const IMAGE_FALLBACK = 1 << 9;
        /// Chosen without its neighbours, so it must not run into what comes next.
        const SET_APART = 1 << 10;
        const HAS_ID = 1 << 11;
        /// It has `role`, `itemprop` or another attribute that says what it is for.
        const HAS_ROLE = 1 << 12;
        /// A control that is to be described. Only a view made with controls has any.
        const CONTROL = 1 << 13;
        /// A table that was for layout before a part of it was dropped, whatever it looks like now.
        const LAYOUT_TABLE = 1 << 14;
        /// The element that starts a thread's second or later post.
        const OPENS_POST = 1 << 31;
        /// Text that names an entry whose link has no text of its own, such as an icon or a cover over a card.
        const ENTRY_NAME = 1 << 15;
        /// The line feeds in its text are shown.
        const KEEPS_LINES = 1 << 16;
        const HAS_STYLE = 1 << 17;
        /// A note that is written inside its sentence, and shown in the margin.
        const SIDE_NOTE = 1 << 18;
        /// These are as its style says, whatever its tag.
        const BOLD = 1 << 19;
        const LIGHT = 1 << 20;
        const ITALIC = 1 << 21;
        const STRUCK = 1 << 22;
        /// How its style numbers a list.
        const LETTERED = 1 << 23;
        const ROMAN = 1 << 24;
        const CAPITALS = 1 << 25;
        /// Its class is one that notes and warnings have.
        const CALLOUT = 1 << 26;
        /// An icon that stands for words in a sentence.
        const ICON = 1 << 27;
        /// A player or a frame, with no children.
        const EMBED = 1 << 28;
        /// A line of a diff, if it is in code.
        const ADDED = 1 << 29;
        const REMOVED = 1 << 30;
    }
}

impl Item<'_> {
    #[inline]
    pub fn is(&self, marks: Marks) -> bool {
        self.marks.intersects(marks)
    }
}

impl<'t> View<'t> {
    pub fn of(tree: &'t Tree<'t>, conventions: &'t Conventions) -> Self {
        let (mut rules, mut fates) = (visibility::Rules::new(tree, conventions, Showing::Text), Vec::new());
        let mut view = walk::walk(tree, conventions, &mut rules, &fates);
        for _ in 0..MAX_REVEALED_DEPTH {
            if view.hidden.is_empty() {
                break;
            }
            fates.resize(tree.len(), revealed::Fate::Open);
            if !revealed::settle(&view, &mut fates) {
                break;
            }
            view = walk::walk(tree, conventions, &mut rules, &fates);
        }
        Self { fates: fates.into(), ..view }
    }

    /// The source of a page that has, as ordinary markup, the content that this one keeps in `noscript` or in its data.
    pub fn completed(&self) -> Option<(String, Convention)> {
        let shown = shown::Shown::of(self);
        let by = |convention, complete: fn(&shown::Shown<'_, '_>) -> Option<String>| {
            Some((self.conventions.is_on(convention).then(|| complete(&shown))??, convention))
        };
        by(Convention::NOSCRIPT, noscript::unwrapped).or_else(|| by(Convention::PAGE_DATA, page_data::with_story))
    }

    /// See [`Conventions::follow`].
    #[inline]
    pub fn follows(&self, convention: Convention) -> bool {
        self.conventions.follow(convention)
    }

    /// The hidden elements that hold text, in reading order.
    pub fn hidden_texts(&self) -> impl Iterator<Item = HiddenText<'t>> {
        self.hidden.iter().filter_map(|&hidden| HiddenText::of(self.tree.node(hidden.node), hidden))
    }

    pub fn ids(&self) -> Span<ItemId> {
        self.items.ids()
    }

    #[inline]
    pub fn node(&self, index: ItemId) -> Node<'t> {
        self.tree.node(self.items[index].node)
    }

    #[inline]
    pub fn parent(&self, index: ItemId) -> ItemId {
        self.items[index].parent
    }

    #[inline]
    pub fn end(&self, index: ItemId) -> ItemId {
        self.items[index].end
    }

    #[inline]
    pub fn descendants(&self, index: ItemId) -> Span<ItemId> {
        (index + 1).to(self.end(index))
    }

    /// The item and its descendants.
    #[inline]
    pub fn subtree(&self, index: ItemId) -> Span<ItemId> {
        index.to(self.end(index))
    }

    /// Whether `inner` is `outer` or inside it.
    #[inline]
    pub fn holds(&self, outer: ItemId, inner: ItemId) -> bool {
        self.subtree(outer).contains(inner)
    }

    /// Makes a search draw on the page's work. It ends early if it goes far and the steps run out.
    #[inline]
    pub fn search<I: Iterator>(&self, items: I) -> Search<'t, I> {
        self.tree.work.search(items)
    }

    pub fn children(&self, index: ItemId) -> impl Iterator<Item = ItemId> {
        let within = move |child: ItemId| (child < self.end(index)).then_some(child);
        std::iter::successors(within(index + 1), move |&child| within(self.end(child)))
    }

    pub fn ancestors(&self, index: ItemId) -> impl Iterator<Item = ItemId> {
        let up = |&index: &ItemId| (index > ItemId::FIRST).then(|| self.parent(index));
        self.search(std::iter::successors(up(&index), up))
    }

    #[inline]
    pub fn previous_sibling(&self, index: ItemId) -> Option<ItemId> {
        let before = index.previous().filter(|&before| before != self.parent(index))?;
        std::iter::once(before).chain(self.ancestors(before)).find(|&other| self.parent(other) == self.parent(index))
    }

    /// The text item that holds a character, counted from 0 as sizes are.
    pub fn text_at(&self, character: u32) -> ItemId {
        ItemId::at(self.items.partition_point(|item| item.size_before <= character) - 1)
    }

    pub fn contains(&self, index: ItemId, test: impl Fn(&Item<'t>) -> bool) -> bool {
        self.tree.work.position(&self.items[self.descendants(index)], test).is_some()
    }

    pub fn total_size(&self) -> u32 {
        self.size
    }

    /// The size of all the text that comes before the item. `index` may be one past the last.
    #[inline]
    pub fn size_before(&self, index: ItemId) -> u32 {
        self.items.get(index).map_or(self.size, |item| item.size_before)
    }

    /// The number of shown characters in an item, white space not counted.
    #[inline]
    pub fn size(&self, index: ItemId) -> u32 {
        self.size_before(self.end(index)) - self.items[index].size_before
    }

    /// An item's shown text on one line.
    pub fn line(&self, index: ItemId) -> String {
        let parts = self.items[self.subtree(index)].iter().map(|item| match item.tag {
            _ if item.is(Marks::TEXT) => item.text,
            _ if item.is(Marks::BLOCK) => " ",
            Tag::Br => " ",
            _ => "",
        });
        crate::base::text::collapse_parts(parts)
    }

    pub fn formula(&self, index: ItemId) -> Option<&Formula> {
        let found = self.formulas.binary_search_by_key(&self.items[index].node, |(node, _)| *node);
        found.ok().map(|at| &self.formulas[at].1)
    }
}
