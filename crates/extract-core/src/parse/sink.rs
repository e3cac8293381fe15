//! Lets html5ever's tree builder write into the arena.
//!
//! Attributes stay out of the builder, which would copy and intern them all. The driver attaches them to the element
//! that a start tag made. Only a formatting element, which the builder may copy later, carries a ticket for them.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use html5ever::interface::{ElemName, ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, LocalName, Namespace, QualName, local_name, ns};

use super::Tag;
use super::arena::{Arena, Data, NodeId, Space};
use super::names::Name;
use super::tokenizer::Attributes;

/// A node as the builder holds it. The builder asks for names all the time, so they are kept here, not looked up.
#[derive(Clone, Debug)]
pub(super) struct Handle {
    pub id: NodeId,
    pub tag: Tag,
    pub name: LocalName,
    pub number: Name,
    pub space: Space,
    is_integration_point: bool,
}

impl Handle {
    fn unnamed(id: NodeId) -> Self {
        let number = const { Name::known("html") };
        Self { id, tag: Tag::None, name: local_name!(""), number, space: Space::Html, is_integration_point: false }
    }
}

impl ElemName for &Handle {
    #[inline]
    fn ns(&self) -> &Namespace {
        static NAMESPACES: [Namespace; 3] = [ns!(html), ns!(svg), ns!(mathml)];
        &NAMESPACES[self.space as usize]
    }

    #[inline]
    fn local_name(&self) -> &LocalName {
        &self.name
    }
}

pub(super) struct Sink<'s> {
    source: &'s str,
    pub arena: RefCell<Arena>,
    tickets: RefCell<Vec<Attributes>>,
    /// How many elements, and how many formatting elements, have been created.
    pub elements: Cell<usize>,
    pub formatting_elements: Cell<usize>,
    /// How often the builder has looked at an open element since the guard last asked.
    pub looks: Cell<usize>,
    /// The element whose name the builder asked for last.
    pub last_named: Cell<NodeId>,
    /// Set when a repeated `<html>` or `<body>` tag adds its attributes to the first.
    pub merged_into: Cell<Option<NodeId>>,
    /// While the builder is told of an element that the shortcut has made: that element, which is in its place already.
    pub made_earlier: Option<NodeId>,
}

/// A ticket's number is written six bits to a character, few enough characters for a tendril to hold inline.
const TICKET_DIGITS: usize = 5;

impl<'s> Sink<'s> {
    pub fn new(arena: Arena, source: &'s str) -> Self {
        Self {
            source,
            arena: RefCell::new(arena),
            tickets: RefCell::default(),
            elements: Cell::new(0),
            formatting_elements: Cell::new(0),
            looks: Cell::new(0),
            last_named: Cell::new(NodeId::DOCUMENT),
            merged_into: Cell::new(None),
            made_earlier: None,
        }
    }

    /// An attribute that stands for a range of the tree's attribute list.
    pub fn ticket(&self, attributes: Attributes) -> Attribute {
        let mut tickets = self.tickets.borrow_mut();
        let digits: [u8; TICKET_DIGITS] = std::array::from_fn(|place| (tickets.len() >> (6 * place)) as u8 & 63);
        tickets.push(attributes);
        let value = StrTendril::try_from_byte_slice(&digits).unwrap_or_default();
        Attribute { name: QualName::new(None, ns!(), local_name!("")), value }
    }

    fn redeem(&self, attribute: &Attribute) -> Option<Attributes> {
        if attribute.name.local != local_name!("") {
            return None;
        }
        let number = attribute.value.bytes().rev().fold(0, |number, digit| number << 6 | usize::from(digit));
        self.tickets.borrow().get(number).copied()
    }

    #[inline]
    fn insert(&self, parent: NodeId, next: Option<NodeId>, child: NodeOrText<Handle>) {
        let mut arena = self.arena.borrow_mut();
        match child {
            NodeOrText::AppendText(text) => arena.insert_text(parent, next, &text, self.source),
            NodeOrText::AppendNode(_) if self.made_earlier.is_some() => {}
            NodeOrText::AppendNode(node) => {
                arena.detach(node.id);
                arena.insert(parent, next, node.id);
            }
        }
    }

    fn parent(&self, node: &Handle) -> Option<NodeId> {
        self.arena.borrow()[node.id].parent
    }
}

impl TreeSink for Sink<'_> {
    type Handle = Handle;
    type Output = Arena;
    type ElemName<'a>
        = &'a Handle
    where
        Self: 'a;

    fn finish(self) -> Arena {
        self.arena.into_inner()
    }

    fn parse_error(&self, _message: Cow<'static, str>) {}

    fn set_quirks_mode(&self, _mode: QuirksMode) {}

    fn get_document(&self) -> Handle {
        Handle::unnamed(NodeId::DOCUMENT)
    }

    #[inline]
    fn elem_name<'a>(&'a self, target: &'a Handle) -> &'a Handle {
        self.last_named.set(target.id);
        self.looks.update(|looks| looks + 1);
        target
    }

    #[inline]
    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, flags: ElementFlags) -> Handle {
        let tag = Tag::of(&name.ns, &name.local);
        let space = match name.ns {
            ns!(svg) => Space::Svg,
            ns!(mathml) => Space::MathMl,
            _ => Space::Html,
        };
        self.elements.set(self.elements.get() + 1);
        self.formatting_elements.set(self.formatting_elements.get() + usize::from(tag.is_formatting()));
        let attributes = attributes.first().and_then(|first| self.redeem(first)).unwrap_or_default();
        let mut arena = self.arena.borrow_mut();
        let number = arena.names.of_element(&name.local);
        let data = Data::Element { name: number, space, attributes };
        let id = self.made_earlier.unwrap_or_else(|| arena.create(tag, data));
        let is_integration_point = flags.mathml_annotation_xml_integration_point;
        Handle { id, tag, name: name.local, number, space, is_integration_point }
    }

    fn create_comment(&self, text: StrTendril) -> Handle {
        let mut arena = self.arena.borrow_mut();
        let text = arena.own(text.into());
        Handle::unnamed(arena.create(Tag::None, Data::Comment(text)))
    }

    fn create_pi(&self, _target: StrTendril, data: StrTendril) -> Handle {
        self.create_comment(data)
    }

    #[inline]
    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.insert(parent.id, None, child);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        if let Some(parent) = self.parent(sibling) {
            self.insert(parent, Some(sibling.id), child);
        }
    }

    fn append_based_on_parent_node(&self, element: &Handle, previous: &Handle, child: NodeOrText<Handle>) {
        match self.parent(element) {
            Some(parent) => self.insert(parent, Some(element.id), child),
            None => self.append(previous, child),
        }
    }

    fn append_doctype_to_document(&self, name: StrTendril, public_id: StrTendril, system_id: StrTendril) {
        let mut arena = self.arena.borrow_mut();
        arena.doctype = [name, public_id, system_id].map(String::from);
        arena.append(NodeId::DOCUMENT, Tag::None, Data::Doctype);
    }

    fn get_template_contents(&self, target: &Handle) -> Handle {
        target.clone()
    }

    fn allow_declarative_shadow_roots(&self, _parent: &Handle) -> bool {
        // The template stays a template; the view decides what it shows.
        false
    }

    #[inline]
    fn same_node(&self, x: &Handle, y: &Handle) -> bool {
        self.looks.update(|looks| looks + 1);
        x.id == y.id
    }

    fn add_attrs_if_missing(&self, target: &Handle, _attributes: Vec<Attribute>) {
        self.merged_into.set(Some(target.id));
    }

    fn remove_from_parent(&self, target: &Handle) {
        self.arena.borrow_mut().detach(target.id);
    }

    fn reparent_children(&self, node: &Handle, new_parent: &Handle) {
        let mut arena = self.arena.borrow_mut();
        while let Some(child) = arena[node.id].first_child {
            arena.detach(child);
            arena.insert(new_parent.id, None, child);
        }
    }

    fn is_mathml_annotation_xml_integration_point(&self, handle: &Handle) -> bool {
        handle.is_integration_point
    }
}
