//! The view of a page with its controls, when the caller asks for them.

use super::revealed::Fate;
use super::{ItemId, Marks, View, layers, visibility, walk};
use crate::aria::{Ids, Kind, Role, is_live, is_noted};
use crate::parse::{Node, Tag};

/// What a view has besides text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Showing {
    Text,
    Controls,
    /// For a caller that can click: also what only takes clicks, and nothing that must be opened first.
    Actions,
}

impl<'t> View<'t> {
    /// The same page without the `excluded` nodes, which is indexed by node, and perhaps with its controls.
    pub fn with(&self, excluded: &[bool], showing: Showing) -> Self {
        let mut kept = self.fates.to_vec();
        if showing == Showing::Actions && is_live(self.tree) {
            kept.clear();
        }
        kept.resize(self.tree.len(), Fate::Open);
        if showing > Showing::Text {
            layers::behind(self).for_each(|node| kept[node.index()] = Fate::Revealed);
        }
        let fates: Vec<_> =
            kept.iter().zip(excluded).map(|(&fate, &is_out)| if is_out { Fate::Withdrawn } else { fate }).collect();
        let mut rules = visibility::Rules::new(self.tree, self.conventions, showing);
        let mut view = Self { fates: kept.into(), ..walk::walk(self.tree, self.conventions, &mut rules, &fates) };
        if showing > Showing::Text {
            view.mark_stand_ins(excluded, showing);
        }
        view
    }

    /// Whether an item is a link or a control.
    pub fn is_interactive(&self, index: ItemId) -> bool {
        let item = &self.items[index];
        item.is(Marks::CONTROL) || (item.tag == Tag::A && self.node(index).has_attribute("href"))
    }

    /// Marks the labels that are drawn in place of their inputs, and the elements that only take clicks.
    fn mark_stand_ins(&mut self, excluded: &[bool], showing: Showing) {
        let (ids, mut is_settled) = (Ids::of(self.tree), excluded.to_vec());
        self.items.iter().for_each(|item| is_settled[item.node.index()] = true);
        let mut control_end = ItemId::FIRST;
        for index in self.ids() {
            let element = self.node(index);
            let is_stand_in = if element.tag() == Tag::Label {
                let input = ids.labelled(element).filter(|&input| is_drawn_by_label(input));
                let input = input.filter(|_| !self.contains(index, |item| item.is(Marks::CONTROL)));
                input.is_some_and(|input| !std::mem::replace(&mut is_settled[input.id.index()], true))
            } else {
                showing == Showing::Actions
                    && index >= control_end
                    && takes_clicks(element)
                    && !self.is_interactive(index)
                    && (element.tag() == Tag::Tr
                        || !self.search(self.descendants(index)).any(|it| self.is_interactive(it)))
            };
            if is_stand_in {
                self.items[index].marks |= Marks::CONTROL | Marks::SPACED;
            }
            if self.is_interactive(index) || element.tag() == Tag::Label {
                control_end = control_end.max(self.end(index));
            }
        }
    }
}

pub(super) fn is_control(element: Node<'_>) -> bool {
    Role::of(element).is_some_and(|role| role.kind != Kind::Group)
        || (element.tag() == Tag::Svg && is_noted(element, "clickable"))
}

/// Whether a browser shows it only once something has been clicked.
pub(super) fn is_closed(element: Node<'_>, showing: Showing) -> bool {
    element.has_attribute("popover") || (showing == Showing::Actions && is_in_closed_details(element))
}

pub(super) fn is_in_closed_details(node: Node<'_>) -> bool {
    node.tag() != Tag::Summary
        && node.parent().is_some_and(|parent| parent.tag() == Tag::Details && !parent.has_attribute("open"))
}

fn is_drawn_by_label(input: Node<'_>) -> bool {
    ["checkbox", "radio", "file"].iter().any(|kind| input.attribute_is("type", kind))
}

fn takes_clicks(element: Node<'_>) -> bool {
    !matches!(element.tag(), Tag::Html | Tag::Body)
        && (is_noted(element, "clickable")
            || element.has_attribute("onclick")
            || (element.tag() == Tag::A && !element.has_attribute("name") && element.first_child().is_some()))
}
