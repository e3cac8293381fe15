//! Accessible names, in the order of accname 1.2 and HTML-AAM.

use crate::aria::{Ids, Kind, Role};
use crate::base::ids::Span;
use crate::base::text::{collapse, is_ink};
use crate::document::fields;
use crate::lexicon::screens::{ICON_SETS, ICON_STYLES};
use crate::parse::{Node, Tag};
use crate::view::{ItemId, Marks, View, icons};

/// More text is prose, and stays where it is.
pub(super) const MAX_NAME_SIZE: u32 = 200;
/// Names are cut here, which text of that size does not reach.
const MAX_NAME_BYTES: usize = 1024;
/// In characters: what is left of a name that is too long.
const CUT_NAME: usize = 80;
/// How many items may stand between a field and a label that is not tied to it.
const MAX_ITEMS_TO_LABEL: usize = 12;

#[derive(Default)]
pub(super) struct Name {
    pub text: String,
    /// The shown elements that it is the text of.
    pub sources: Vec<ItemId>,
}

pub(super) struct Namer<'a, 't> {
    page: &'a View<'t>,
    pub ids: Ids<'t>,
    /// By node.
    items: Vec<Option<ItemId>>,
}

impl<'a, 't> Namer<'a, 't> {
    pub fn of(page: &'a View<'t>) -> Self {
        let mut items = vec![None; page.tree.len()];
        page.items.entries().for_each(|(index, item)| items[item.node.index()] = Some(index));
        Self { page, ids: Ids::of(page.tree), items }
    }

    /// `None` if the node is hidden.
    pub fn item(&self, node: Node<'_>) -> Option<ItemId> {
        self.items[node.id.index()]
    }

    /// The name that an element's author gave it, which comes before its content.
    pub fn given(&self, element: Node<'t>, role: Role) -> Name {
        let mut named_by = self.ids.referred(element, "aria-labelledby");
        // A field may name itself, to have its value spoken.
        named_by.retain(|other| other.id != element.id || role.kind != Kind::Field);
        let mut name = self.of_elements(named_by);
        if name.text.is_empty() {
            name.text = attribute(element, &["aria-label"]).unwrap_or_default();
        }
        let is_labelable = matches!(element.tag(), Tag::Input | Tag::Select | Tag::Textarea | Tag::Button | Tag::Other)
            || role.kind == Kind::Toggle;
        if is_labelable {
            let mut labels = self.ids.labels(element);
            // A button in a label is there to reveal or clear the label's field.
            labels.retain(|label| {
                role != Role::BUTTON || label.attribute("for").is_some_and(|id| element.attribute_is("id", &id))
            });
            let labelled = self.of_elements(labels);
            if name.text.is_empty() || name.text == labelled.text {
                name = labelled;
            }
        }
        name
    }

    /// For a control that has neither a given name nor content.
    pub fn last_resort(&self, index: ItemId, element: Node<'t>, role: Role) -> Name {
        let is_button = role == Role::BUTTON && element.tag() == Tag::Input;
        let own: &[&str] = if is_button { &["alt", "value", "title"] } else { &["title"] };
        if let Some(text) = attribute(element, own) {
            return Name { text, sources: Vec::new() };
        }
        let is_field = matches!(role.kind, Kind::Toggle | Kind::Field | Kind::Range);
        let beside = if is_field { self.label_beside(index, role) } else { None };
        let hint = attribute(element, &["placeholder", "aria-placeholder", "data-placeholder"]);
        let mut name = self.of_elements(beside.filter(|_| hint.is_none()).into_iter().collect());
        if name.text.is_empty() {
            // An icon font's word is better than nothing, though it is hidden from a screen reader.
            let drawn = || icons::name_in(element).or_else(|| Some(hidden_text(element)).filter(|it| !it.is_empty()));
            name.text = (hint.or_else(|| (role.kind == Kind::Action && self.page.size(index) == 0).then(drawn)?))
                .or_else(|| attribute(element, &["name"]))
                .or_else(|| Some(attribute(element, &["type"]).filter(|_| is_button)?.to_ascii_lowercase()))
                .unwrap_or_default();
        }
        name
    }

    /// A `label` that is tied to nothing, and stands right beside a field: after a box to tick, else before.
    fn label_beside(&self, field: ItemId, role: Role) -> Option<Node<'t>> {
        let page = self.page;
        let is_control = |index: &ItemId| page.items[*index].is(Marks::CONTROL);
        let is_label = |index: &ItemId| page.items[*index].tag == Tag::Label;
        let label = if role.kind == Kind::Toggle {
            let after = page.end(field).to(page.end(page.parent(field))).take(MAX_ITEMS_TO_LABEL);
            let label = after.take_while(|index| !is_control(index)).find(is_label)?;
            (page.size_before(label) == page.size_before(page.end(field))).then_some(label)?
        } else {
            let before = ItemId::FIRST.to(field).rev().take(MAX_ITEMS_TO_LABEL);
            let label = before.take_while(|index| !is_control(index)).find(is_label)?;
            // A label that floats over its field comes after it, in a box that holds the two.
            let is_own = page.holds(page.parent(label), field)
                || !page.search(page.descendants(page.parent(label))).any(|index| is_control(&index));
            (is_own && page.size_before(page.end(label)) == page.size_before(field)).then_some(label)?
        };
        Some(page.node(label)).filter(|&label| self.ids.referred(label, "for").is_empty())
    }

    fn of_elements(&self, elements: Vec<Node<'t>>) -> Name {
        let text_of = |&element: &Node<'t>| {
            attribute(element, &["aria-label"]).unwrap_or_else(|| match self.item(element) {
                Some(item) => self.content(self.page.descendants(item), true),
                None => hidden_text(element),
            })
        };
        let text = clipped(collapse(&elements.iter().map(text_of).collect::<Vec<_>>().join(" ")));
        // One label may name any number of controls.
        if !self.page.tree.work.repeats.take(text.len()) {
            return Name::default();
        }
        let sources = elements.into_iter().filter(|it| !it.has_attribute("aria-label")).filter_map(|it| self.item(it));
        Name { text, sources: sources.collect() }
    }

    /// The text of some items, without that of controls among them. `is_spoken` adds the names of icons and pictures,
    /// and lets an element's `aria-label` replace its text.
    pub fn content(&self, items: Span<ItemId>, is_spoken: bool) -> String {
        let (page, mut text, mut next) = (self.page, String::new(), items.start);
        let mut gaps = Vec::new();
        let icon_in = |element: Node<'_>| {
            let mut icons = element.child_elements().take(3).filter(|it| it.tag() == Tag::Svg && is_spoken);
            icons.find(|icon| !icon.attribute_is("aria-hidden", "true")).and_then(icons::name_in).unwrap_or_default()
        };
        if let Some(first) = page.items.get(items.start).filter(|_| !items.is_empty()) {
            text = icon_in(page.node(first.parent)) + " ";
        }
        for index in page.search(items) {
            let (item, element) = (&page.items[index], page.node(index));
            if index < next || text.len() > MAX_NAME_BYTES {
                continue;
            }
            while gaps.pop_if(|end| *end <= index).is_some() {
                text.push(' ');
            }
            if item.is(Marks::TEXT) {
                text.push_str(if page.tree.work.may_read(item.text.len()) { item.text } else { "" });
                continue;
            }
            let is_control = item.is(Marks::CONTROL) && item.tag != Tag::Label;
            let spoken = attribute(element, &["aria-label", "alt"]).filter(|_| is_spoken && !is_control);
            if is_control || spoken.is_some() {
                text.extend([" ", spoken.as_deref().unwrap_or(""), " "]);
                next = item.end;
            } else if let Some(formula) = page.formula(index) {
                text.push_str(&formula.tex);
            } else if item.is(Marks::BLOCK | Marks::SPACED) || item.tag == Tag::Br {
                text.extend([" ", &icon_in(element), " "]);
                gaps.push(item.end);
            } else {
                let icon = icon_in(element);
                let is_apart = fields::is_phrase(item.tag) && fields::runs_into_previous(page, index);
                let gap = if is_apart || !icon.is_empty() { " " } else { "" };
                text.extend([gap, &icon, gap]);
            }
        }
        collapse(&text)
    }
}

/// The first of these attributes that says something.
pub(super) fn attribute(element: Node<'_>, names: &[&str]) -> Option<String> {
    names.iter().filter_map(|name| element.attribute(name)).find(|value| value.contains(is_ink)).map(|it| collapse(&it))
}

/// What the class of an icon says that it draws, as in `fa-search`.
pub(super) fn icon(control: Node<'_>) -> Option<String> {
    std::iter::once(control).chain(control.descendants().take(MAX_ITEMS_TO_LABEL)).find_map(|part| {
        let class = part.attribute("class")?;
        let mut drawn = class.split_ascii_whitespace().flat_map(|name| ICON_SETS.after(name));
        drawn.find(|name| name.len() > 2 && !ICON_STYLES.has(name)).map(|name| clipped(name.to_owned()))
    })
}

pub(super) fn clipped(mut name: String) -> String {
    if crate::base::text::size(&name) > MAX_NAME_SIZE {
        name = name.chars().take(CUT_NAME).chain(['…']).collect();
    }
    name
}

fn hidden_text(element: Node<'_>) -> String {
    let is_text = |node: &Node<'_>| {
        !matches!(node.parent().map(Node::tag), Some(Tag::Script | Tag::Style | Tag::Textarea | Tag::Option))
    };
    let texts = element.descendants().filter(is_text).filter_map(Node::as_text);
    let readable = texts.filter(|text| element.work().may_read(text.len()));
    let text: String = readable.flat_map(|text| text.chars().chain([' '])).take(MAX_NAME_BYTES).collect();
    // Icon fonts use the private-use area.
    clipped(collapse(&text.replace(|c| matches!(c, '\u{e000}'..='\u{f8ff}'), "")))
}
