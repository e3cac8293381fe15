//! Pairs the labels in a row of tabs with the panels that they open.

use std::iter::successors;

use crate::parse::{Node, NodeId, Tag, Tree, label, short_label};

const MAX_TABS: usize = 64;
const MAX_LABEL: usize = 80;
/// The panels are in one of this many elements around the row.
const MAX_DISTANCE: usize = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Part {
    #[default]
    None,
    Row,
    /// It is written at its panel.
    Label,
    /// With its label, unless the panel opens with the same words.
    Panel(Option<NodeId>),
}

/// By node. Empty on a page with no tabs.
#[derive(Default)]
pub(super) struct Tabs(Vec<Part>);

impl Tabs {
    #[inline]
    pub fn part(&self, element: Node<'_>) -> Part {
        self.0.get(element.id.index()).copied().unwrap_or_default()
    }

    #[cold]
    pub fn add_row(&mut self, tree: &Tree<'_>, row: Node<'_>) {
        if self.part(row) != Part::None {
            return;
        }
        self.0.resize(tree.len(), Part::None);
        self.0[row.id.index()] = Part::Row;
        let is_tab = |node: &Node<'_>| {
            node.attribute_is("role", "tab") || matches!(node.tag(), Tag::Label | Tag::Button) || node.has_fragment()
        };
        let mut tabs: Vec<_> = row.descendants().filter(is_tab).take(MAX_TABS).collect();
        tabs.dedup_by(|inner, outer| inner.ancestors().take(MAX_DISTANCE).any(|it| it.id == outer.id));
        let targets: Vec<_> = tabs.iter().map(|&tab| target(tab)).collect();
        let panels = panels_after(row, &targets);
        for (number, &(panel, named)) in panels.iter().enumerate() {
            let by_label = || {
                tabs.iter().position(|tab| {
                    tab.has_attribute("id") && tab.attribute("id") == panel.attribute("aria-labelledby")
                })
            };
            let by_order = || (panels.len() == tabs.len()).then_some(number);
            let Some(tab) = named.or_else(by_label).or_else(by_order).map(|at| tabs[at]) else { continue };
            let Some(name) = short_label(tab, MAX_LABEL).filter(|name| !name.is_empty()) else { continue };
            if self.part(tab) == Part::None && label(panel).next().is_some() {
                let is_said = label(panel).take(name.chars().count()).eq(name.chars())
                    && panel.descendants().take(MAX_TABS).any(|inner| inner.tag().is_heading());
                self.0[tab.id.index()] = Part::Label;
                self.0[panel.id.index()] = Part::Panel((!is_said).then_some(tab.id));
            }
        }
    }
}

/// The id that a tab names.
fn target(tab: Node<'_>) -> Option<String> {
    let fragment = |name| Some(tab.attribute(name)?.strip_prefix('#')?.to_owned());
    let named = tab.attribute("aria-controls").or_else(|| tab.attribute("data-tab")).map(String::from);
    named.or_else(|| ["data-bs-target", "data-target", "href"].into_iter().find_map(fragment))
}

/// Each with the number of the tab that names it.
fn panels_after<'t>(row: Node<'t>, targets: &[Option<String>]) -> Vec<(Node<'t>, Option<usize>)> {
    let scope = row.ancestors().take(MAX_DISTANCE).last().unwrap_or(row);
    let after = |node: Node<'t>| {
        successors(Some(node), |inner| inner.parent()).take_while(|it| it.id != scope.id).find_map(Node::next_sibling)
    };
    let (mut panels, mut next) = (Vec::new(), after(row));
    for () in row.work().search(std::iter::repeat(())) {
        let Some(node) = next.filter(|node| panels.len() < targets.len() && !node.attribute_is("role", "tablist"))
        else {
            break;
        };
        let id = node.attribute("id");
        let named = id.and_then(|id| targets.iter().position(|target| target.as_deref() == Some(&id)));
        let is_panel =
            named.is_some() || node.attribute_is("role", "tabpanel") || node.written_class() == "tabbed-block";
        panels.extend(is_panel.then_some((node, named)));
        next = node.first_child().filter(|_| !is_panel).or_else(|| after(node));
    }
    panels
}
