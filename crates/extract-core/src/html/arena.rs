//! The nodes of a tree in one vector, and the edits that the tree builder makes to them.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use html5ever::LocalName;
use html5ever::tendril::StrTendril;

use super::Tag;
use super::tokenizer::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(NonZeroU32);

impl NodeId {
    pub const DOCUMENT: Self = Self(NonZeroU32::MIN);

    pub(super) fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The node's place in a side array.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Html,
    Svg,
    MathMl,
}

pub(crate) enum Data {
    Document,
    /// The name, public identifier and system identifier.
    Doctype(Box<[StrTendril; 3]>),
    /// `attributes` is a range of the tree's attribute list.
    Element {
        name: LocalName,
        space: Space,
        attributes: Span,
    },
    Text(StrTendril),
    Comment(StrTendril),
}

pub(super) struct Slot {
    pub parent: Option<NodeId>,
    pub previous: Option<NodeId>,
    pub next: Option<NodeId>,
    pub first_child: Option<NodeId>,
    pub last_child: Option<NodeId>,
    pub tag: Tag,
    pub data: Data,
}

#[derive(Default)]
pub(super) struct Arena(Vec<Slot>);

impl Arena {
    /// An arena that holds the document node.
    pub fn with_capacity(capacity: usize) -> Self {
        let mut arena = Self(Vec::with_capacity(capacity));
        arena.create(Tag::None, Data::Document);
        arena
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn create(&mut self, tag: Tag, data: Data) -> NodeId {
        self.0.push(Slot { parent: None, previous: None, next: None, first_child: None, last_child: None, tag, data });
        NodeId::at(self.0.len() - 1)
    }

    /// Puts a node that has no parent before `next`, or last if there is none.
    #[inline]
    pub fn insert(&mut self, parent: NodeId, next: Option<NodeId>, node: NodeId) {
        let previous = self.child_before(parent, next).replace(node);
        *self.child_after(parent, previous) = Some(node);
        let slot = &mut self[node];
        (slot.parent, slot.previous, slot.next) = (Some(parent), previous, next);
    }

    /// As [`Self::insert`], joining the text to a text node before it.
    #[inline]
    pub fn insert_text(&mut self, parent: NodeId, next: Option<NodeId>, text: StrTendril) {
        if let Some(previous) = *self.child_before(parent, next)
            && let Data::Text(existing) = &mut self[previous].data
        {
            existing.push_tendril(&text);
        } else {
            let node = self.create(Tag::None, Data::Text(text));
            self.insert(parent, next, node);
        }
    }

    #[inline]
    pub fn detach(&mut self, node: NodeId) {
        let slot = &mut self[node];
        let Some(parent) = slot.parent.take() else { return };
        let (previous, next) = (slot.previous.take(), slot.next.take());
        *self.child_after(parent, previous) = next;
        *self.child_before(parent, next) = previous;
    }

    fn child_before(&mut self, parent: NodeId, next: Option<NodeId>) -> &mut Option<NodeId> {
        match next {
            Some(next) => &mut self[next].previous,
            None => &mut self[parent].last_child,
        }
    }

    fn child_after(&mut self, parent: NodeId, previous: Option<NodeId>) -> &mut Option<NodeId> {
        match previous {
            Some(previous) => &mut self[previous].next,
            None => &mut self[parent].first_child,
        }
    }
}

impl Index<NodeId> for Arena {
    type Output = Slot;

    fn index(&self, id: NodeId) -> &Slot {
        &self.0[id.index()]
    }
}

impl IndexMut<NodeId> for Arena {
    fn index_mut(&mut self, id: NodeId) -> &mut Slot {
        &mut self.0[id.index()]
    }
}
