//! What is open in front of a page: dialogs, and the menus and lists that a control has opened.

use super::controls::is_control;
use super::hidden::{Cause, Contents, is_dialog};
use super::visibility::links_sheet;
use super::{ItemId, Marks, View};
use crate::aria::{Ids, has_role, is_live, is_noted};
use crate::base::words::split_name;
use crate::lexicon::Words;
use crate::lexicon::purposes::{Purpose, Purposes, purposes};
use crate::lexicon::screens::{DIALOGS, OPEN};
use crate::parse::{Node, NodeId, Tag};

/// A page that seems to have more has them in stock, and not open. The last ones are looked at.
const MAX_CANDIDATES: usize = 16;
/// How many elements a dialog may have around it that open and close with it.
const MAX_WRAPPERS: usize = 4;
/// A menu that starts within this many items of its button reads best where it is.
const NEAR_ITEMS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub item: ItemId,
    /// `dialog`, `menu` or `listbox`.
    pub word: &'static str,
    pub is_modal: bool,
}

impl View<'_> {
    /// In page order.
    pub fn layers(&self) -> Vec<Layer> {
        let mut layers = dialogs(self);
        layers.extend(popups(self));
        layers.sort_by_cached_key(|layer| layer.item);
        layers
    }

    /// Whether all that the page hides is known. A sheet that it only links to may well hide dialogs, drawers and toasts.
    pub fn is_sure(&self) -> bool {
        is_live(self.tree) || !links_sheet(self.tree)
    }

    pub fn says_open(&self, index: ItemId) -> bool {
        says_open(self.node(index))
    }

    /// Whether a word of an element's class or id is among these.
    pub fn is_named(&self, index: ItemId, words: &Words) -> bool {
        names(self.node(index)).iter().any(|word| words.hashes.contains(word))
    }

    pub fn purposes(&self, index: ItemId) -> Purposes {
        purposes(&names(self.node(index)))
    }
}

/// The elements that are `aria-hidden` only because a dialog is open.
pub(super) fn behind(view: &View<'_>) -> impl Iterator<Item = NodeId> {
    let mut is_behind = vec![false; view.tree.len()];
    let modals = dialogs(view).into_iter().filter(|layer| layer.is_modal);
    modals.flat_map(|layer| blocked(view, layer.item)).for_each(|element| is_behind[element.id.index()] = true);
    view.hidden.iter().filter(move |it| it.cause == Cause::Aria && is_behind[it.node.index()]).map(|it| it.node)
}

fn dialogs(view: &View<'_>) -> Vec<Layer> {
    let is_live = is_live(view.tree);
    let is_declared = |index: ItemId| view.items[index].tag == Tag::Dialog || is_dialog(view.node(index));
    let is_candidate = |&index: &ItemId| {
        let (item, element) = (&view.items[index], view.node(index));
        let is_undeclared =
            || if is_live { is_noted(element, "front") } else { says_open(element) && is_called_dialog(element) };
        !item.is(Marks::TEXT)
            && !matches!(item.tag, Tag::Html | Tag::Body)
            && (is_declared(index) || (is_undeclared() && !view.search(view.descendants(index)).any(is_declared)))
            && (view.size(index) > 0 || element.descendants().any(is_control))
    };
    let candidates: Vec<_> = view.ids().rev().filter(is_candidate).take(MAX_CANDIDATES).collect();
    let is_sure = view.is_sure();

    let mut layers: Vec<Layer> = Vec::new();
    for &item in candidates.iter().rev() {
        let element = view.node(item);
        let blocks = !blocked(view, item).is_empty();
        let mut wrappers = element.ancestors().take(MAX_WRAPPERS).filter(|&outer| is_called_dialog(outer));
        let is_open = element.tag() == Tag::Dialog
            || blocks
            || says_open(element)
            || wrappers.any(says_open)
            || (is_sure && (is_live || !element.has_class("fade")));
        let is_modal = blocks
            || element.attribute_is("aria-modal", "true")
            || has_role(element, &["alertdialog"])
            || is_noted(element, "modal")
            || (element.has_class("modal") && !element.has_attribute("aria-modal"));
        match layers.last_mut() {
            // One dialog may be declared on each of its wrappers.
            Some(outer) if view.holds(outer.item, item) && view.size(outer.item) == view.size(item) => {
                outer.is_modal |= is_modal;
            }
            _ => layers.extend(is_open.then_some(Layer { item, word: "dialog", is_modal })),
        }
    }
    layers
}

fn popups(view: &View<'_>) -> Vec<Layer> {
    let ids = Ids::of(view.tree);
    let expanded = view.ids().filter(|&index| view.node(index).attribute_is("aria-expanded", "true"));
    let opened = expanded.filter_map(|control| {
        let mut named = ["aria-controls", "aria-owns"].iter().flat_map(|name| ids.referred(view.node(control), name));
        Some((control, named.find(|&popup| has_role(popup, &["menu", "listbox"]))?))
    });
    let layer = |(control, popup): (ItemId, Node<'_>)| {
        let item = view.ids().find(|&index| view.items[index].node == popup.id)?;
        let word = if has_role(popup, &["menu"]) { "menu" } else { "listbox" };
        (item > view.end(control) + NEAR_ITEMS).then_some(Layer { item, word, is_modal: false })
    };
    opened.take(MAX_WRAPPERS).filter_map(layer).collect()
}

fn is_called_dialog(element: Node<'_>) -> bool {
    element.attribute("class").is_some_and(|class| class.split_ascii_whitespace().any(|name| DIALOGS.closes(name)))
}

fn says_open(element: Node<'_>) -> bool {
    let class = element.attribute("class").unwrap_or_default();
    let is_state = |name: &str| {
        let (owner, last) = name.rsplit_once('-').unwrap_or(("is", name));
        OPEN.has(last) && (owner == "is" || owner.ends_with('-') || DIALOGS.closes(owner))
    };
    class.split_ascii_whitespace().any(is_state)
        || element.attribute("data-state").is_some_and(|state| OPEN.has(&state))
        || element.attribute_is("aria-hidden", "false")
        || element.style("display").is_some_and(|display| matches!(&*display, "block" | "flex") && is_dialog(element))
}

/// What a dialog has shut off with `aria-hidden` or `inert`, if that is most of the page.
fn blocked<'t>(view: &View<'t>, dialog: ItemId) -> Vec<Node<'t>> {
    let element = view.node(dialog);
    let around = std::iter::once(element).chain(element.ancestors());
    let beside = around.flat_map(|outer| outer.preceding_elements().chain(outer.following_elements()));
    let is_shut_off = |other: &Node<'_>| {
        (other.attribute_is("aria-hidden", "true") || other.has_attribute("inert"))
            && !is_dialog(*other)
            && ![Purpose::Overlay, Purpose::Navigation].iter().any(|&purpose| purposes(&names(*other)).has(purpose))
    };
    let mut blocked: Vec<_> = beside.filter(is_shut_off).collect();
    let buttons = blocked.iter().flat_map(|other| other.descendants()).filter(|inner| inner.tag() == Tag::Button);
    let weight: usize = blocked.iter().copied().chain(buttons).map(|part| Contents::of(part).weight).sum();
    if 2 * weight <= (view.total_size() - view.size(dialog)) as usize {
        blocked.clear();
    }
    blocked
}

fn names(element: Node<'_>) -> Vec<u32> {
    let mut words = Vec::new();
    for name in ["class", "id"].into_iter().filter_map(|name| element.attribute(name)) {
        split_name(&name, |word| words.push(word));
    }
    words
}
