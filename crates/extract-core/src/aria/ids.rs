//! Finds elements by id, each within its own shadow root or frame.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::parse::{Node, Tag, Tree};

/// More ids in one attribute, or labels for one field, name nothing.
const MAX_REFERRED: usize = 8;

type Index<'t> = HashMap<String, Vec<Node<'t>>>;

/// Each index is made when it is first needed.
pub(crate) struct Ids<'t> {
    tree: &'t Tree<'t>,
    has_templates: OnceCell<bool>,
    elements: OnceCell<Index<'t>>,
    labels: OnceCell<Index<'t>>,
}

impl<'t> Ids<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        Self { tree, has_templates: OnceCell::new(), elements: OnceCell::new(), labels: OnceCell::new() }
    }

    /// The elements that an attribute such as `aria-labelledby` names, in its order.
    pub fn referred(&self, element: Node<'t>, attribute: &str) -> Vec<Node<'t>> {
        let ids = element.attribute(attribute).unwrap_or_default();
        let ids = ids.split_ascii_whitespace().take(MAX_REFERRED);
        ids.filter_map(|id| self.with_id(&self.key(element, id)).first().copied()).collect()
    }

    /// The labels that name a field with `for`, or else the one around it.
    pub fn labels(&self, field: Node<'t>) -> Vec<Node<'t>> {
        let tied = field.attribute("id").map(|id| self.tied_labels(field, &self.key(field, &id))).unwrap_or_default();
        if !tied.is_empty() {
            return tied.iter().copied().take(MAX_REFERRED).collect();
        }
        field.ancestors().find(|outer| outer.tag() == Tag::Label).into_iter().collect()
    }

    /// The input that a label is for.
    pub fn labelled(&self, label: Node<'t>) -> Option<Node<'t>> {
        let is_input = |node: &Node<'_>| node.tag() == Tag::Input && !node.attribute_is("type", "hidden");
        label.descendants().find(is_input).or_else(|| self.referred(label, "for").into_iter().find(is_input))
    }

    fn tied_labels(&self, field: Node<'t>, key: &str) -> &[Node<'t>] {
        let labels = self.labels.get_or_init(|| self.index("for")).get(key).map_or(&[][..], Vec::as_slice);
        if labels.len() < 2 || self.with_id(key).len() != labels.len() {
            return labels;
        }
        // A template that is repeated with the same id gives each field the label that came with it.
        let place = self.tree.work.position(self.with_id(key), |other| other.id == field.id);
        place.map_or(&[], |place| &labels[place..=place])
    }

    fn with_id(&self, key: &str) -> &[Node<'t>] {
        self.elements.get_or_init(|| self.index("id")).get(key).map_or(&[], Vec::as_slice)
    }

    fn index(&self, attribute: &str) -> Index<'t> {
        let mut index = Index::new();
        for element in self.tree.elements().filter(|element| attribute == "id" || element.tag() == Tag::Label) {
            if let Some(id) = element.attribute(attribute) {
                index.entry(self.key(element, &id)).or_default().push(element);
            }
        }
        index
    }

    /// In markup a shadow root is a `template`. A snapshot has none, and says where each element comes from.
    fn key(&self, element: Node<'t>, id: &str) -> String {
        let has_templates = *self.has_templates.get_or_init(|| self.tree.apparatus_of(Tag::Template).next().is_some());
        let template = element.ancestors().take_while(|_| has_templates).find(|outer| outer.tag() == Tag::Template);
        let root = element.attribute("data-pagelens-root").unwrap_or_default();
        format!("{} {root} {id}", template.map_or(0, |template| template.id.index()))
    }
}
