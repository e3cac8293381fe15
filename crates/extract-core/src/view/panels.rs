//! The parts of accordions and tabs, as their attributes and classes declare them.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::hidden::is_dialog;
use crate::base::text::mentions;
use crate::parse::{NameBits, Node, NodeId, Tag, Tags, Tree, label};

pub(super) struct Panels<'t> {
    tree: &'t Tree<'t>,
    /// The ids of the panels that some button or tab opens.
    controlled: OnceCell<HashSet<String>>,
    /// For a heading with a button in it, how many of its children have text.
    labelled_children: HashMap<NodeId, usize>,
}

impl<'t> Panels<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        Self { tree, controlled: OnceCell::new(), labelled_children: HashMap::new() }
    }

    #[inline(never)]
    pub fn is_accordion_heading(&mut self, button: Node<'t>) -> bool {
        if opens_popup(button) {
            return false;
        }
        let class = &*button.attribute("class").unwrap_or_default();
        let expands = button.has_attribute("aria-expanded");
        let is_heading =
            |node: &Node| node.tag().is_heading() || node.tag() == Tag::Dt || node.attribute_is("role", "heading");
        button.parent().filter(is_heading).is_some_and(|heading| expands || self.is_only_text_of(heading, button))
            || button.children().any(|child| child.tag().is_heading())
            || mentions(class, "accordion")
            || mentions(class, "faq")
            || (expands
                && button.has_attribute("aria-controls")
                && !button.ancestors().any(|ancestor| matches!(ancestor.tag(), Tag::Nav | Tag::Header)))
    }

    fn is_only_text_of(&mut self, heading: Node<'t>, button: Node<'t>) -> bool {
        let has_text = |node: &Node| {
            node.as_text().map_or_else(|| label(*node).next().is_some(), |text| crate::base::text::size(text) > 0)
        };
        let count =
            self.labelled_children.entry(heading.id).or_insert_with(|| heading.children().filter(has_text).count());
        *count == usize::from(has_text(&button))
    }

    #[inline(never)]
    pub fn can_be_opened(&self, element: Node<'t>) -> bool {
        // An animation's wrapper is what hides the panel.
        let only_child = element.first_child().filter(|child| child.is_element() && child.next_sibling().is_none());
        self.is_panel(element)
            || only_child
                .is_some_and(|child| !is_dialog(element) && child.has_attribute("role") && self.is_panel(child))
    }

    fn is_panel(&self, element: Node<'t>) -> bool {
        let role = element.attribute("role").unwrap_or_default().to_ascii_lowercase();
        let class = element.attribute("class").unwrap_or_default();
        // The ARIA pattern for an accordion makes each panel a region that its heading labels.
        let is_labelled_region = role == "region" && element.has_attribute("aria-labelledby");
        let test_id = element.attribute("data-testid").unwrap_or_default();
        let mut names = class.split_ascii_whitespace().chain([&*test_id]).filter(|name| name.len() >= "faqbody".len());
        if role == "tabpanel" || is_labelled_region || names.any(names_a_panel) {
            return true;
        }
        let is_chrome = element.tag() == Tag::Nav || matches!(&*role, "menu" | "dialog" | "listbox" | "navigation");
        !is_chrome && element.attribute("id").is_some_and(|id| self.controlled().contains(&*id))
    }

    fn controlled(&self) -> &HashSet<String> {
        self.controlled.get_or_init(|| {
            let mut ids = HashSet::new();
            for element in self.tree.elements_with(const { &Tags::of(&[]) }, const { NameBits::of(&["aria-controls"]) })
            {
                if let Some(controls) = element.attribute("aria-controls")
                    && (element.has_attribute("aria-expanded")
                        || element.has_attribute("data-expanded")
                        || element.attribute_is("role", "tab"))
                    && !opens_popup(element)
                {
                    let named = controls.split_ascii_whitespace().take_while(|_| self.tree.work.parts.take(1));
                    ids.extend(named.map(str::to_owned));
                }
            }
            ids
        })
    }
}

pub(super) fn opens_popup(element: Node<'_>) -> bool {
    element.attribute("aria-haspopup").is_some_and(|value| !value.eq_ignore_ascii_case("false"))
}

fn names_a_panel(class: &str) -> bool {
    ["pane", "content", "body", "answer", "collapse", "text"].iter().any(|word| mentions(class, word))
        && [
            "accordion",
            "collapsible",
            "expander",
            "spoiler",
            "faq",
            "callout",
            "admonition",
            "tab-",
            "tab_",
            "tabs",
            "tabpanel",
            "tabbed",
        ]
        .iter()
        .any(|word| mentions(class, word))
}
