//! The nodes of a tree in one vector, and the edits that the tree builder makes to them.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::Tag;
use super::names::{Name, Names};
use super::tokenizer::{Attributes, NameBits, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(NonZeroU32);

impl NodeId {
    pub const DOCUMENT: Self = Self(NonZeroU32::MIN);

    #[inline(always)]
    pub(super) fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The node's place in a side array.
    #[inline(always)]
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
    Doctype,
    Element { name: Name, space: Space, attributes: Attributes },
    Text(Text),
    Comment(Text),
}

#[derive(Clone, Copy)]
pub(crate) enum Text {
    /// As it stands in the source.
    Written(Span),
    /// An index into the arena's own texts, for one that had to be decoded or joined.
    Own(u32),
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

impl Slot {
    #[inline(always)]
    pub fn name_bits(&self) -> NameBits {
        if let Data::Element { attributes, .. } = &self.data { attributes.name_bits } else { NameBits::default() }
    }
}

pub(super) struct Arena {
    slots: Vec<Slot>,
    texts: Vec<String>,
    /// The nodes that are [`Tag::is_apparatus`].
    pub apparatus: Vec<NodeId>,
    pub names: Names,
    /// The name, public identifier and system identifier.
    pub doctype: [String; 3],
}

impl Arena {
    /// An arena that holds the document node.
    pub fn with_capacity(capacity: usize) -> Self {
        let slots = Vec::with_capacity(capacity);
        let mut arena = Self {
            slots,
            texts: Vec::new(),
            apparatus: Vec::new(),
            names: Names::default(),
            doctype: Default::default(),
        };
        arena.create(Tag::None, Data::Document);
        arena
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn create(&mut self, tag: Tag, data: Data) -> NodeId {
        let slot = Slot { parent: None, previous: None, next: None, first_child: None, last_child: None, tag, data };
        self.push(slot)
    }

    #[inline(always)]
    fn push(&mut self, slot: Slot) -> NodeId {
        let node = NodeId::at(self.len());
        if slot.tag.is_apparatus() {
            self.apparatus.push(node);
        }
        self.slots.push(slot);
        node
    }

    /// Makes a node as the last child of `parent`.
    #[inline(always)]
    pub fn append(&mut self, parent: NodeId, tag: Tag, data: Data) -> NodeId {
        let node = NodeId::at(self.len());
        let previous = self[parent].last_child.replace(node);
        *self.child_after(parent, previous) = Some(node);
        let parent = Some(parent);
        self.push(Slot { parent, previous, next: None, first_child: None, last_child: None, tag, data })
    }

    pub fn own(&mut self, text: String) -> Text {
        self.texts.push(text);
        Text::Own(self.texts.len() as u32 - 1)
    }

    #[inline(always)]
    pub fn text<'a>(&'a self, text: Text, source: &'a str) -> &'a str {
        match text {
            Text::Written(span) => span.of(source),
            Text::Own(index) => &self.texts[index as usize],
        }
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
    pub fn insert_text(&mut self, parent: NodeId, next: Option<NodeId>, text: &str, source: &str) {
        let previous = *self.child_before(parent, next);
        match previous.map(|previous| (previous, &self[previous].data)) {
            Some((_, &Data::Text(Text::Own(index)))) => self.texts[index as usize].push_str(text),
            Some((previous, &Data::Text(Text::Written(span)))) => {
                self[previous].data = Data::Text(self.own([span.of(source), text].concat()));
            }
            _ => {
                let text = self.own(text.to_owned());
                let node = self.create(Tag::None, Data::Text(text));
                self.insert(parent, next, node);
            }
        }
    }

    #[inline(always)]
    pub fn ends_with_text(&self, parent: NodeId) -> bool {
        // The parent itself is no text.
        matches!(self[self[parent].last_child.unwrap_or(parent)].data, Data::Text(_))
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

    #[inline(always)]
    fn child_after(&mut self, parent: NodeId, previous: Option<NodeId>) -> &mut Option<NodeId> {
        let slot = &mut self[previous.unwrap_or(parent)];
        std::hint::select_unpredictable(previous.is_some(), &mut slot.next, &mut slot.first_child)
    }
}

impl Index<NodeId> for Arena {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Slot {
        &self.slots[id.index()]
    }
}

impl IndexMut<NodeId> for Arena {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Slot {
        &mut self.slots[id.index()]
    }
}
