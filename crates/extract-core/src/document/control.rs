//! Describes form controls in words, as `[input:text Email = user@example.com, required]`.

use std::collections::{HashMap, HashSet};

use super::secrets::{is_secret, shows_card_number};
use crate::base::text::collapse;
use crate::parse::{Node, Tag};
use crate::view::{ItemId, Marks, View};

/// A larger `label` is prose, and stays where it is.
const MAX_LABEL_SIZE: u32 = 200;
const MAX_LABEL_ITEMS: usize = 64;
/// A list of countries or years would crowd out the rest of the form.
const MAX_OPTIONS: usize = 12;
const WITHHELD: &str = "(not shown)";
const INPUT_TYPES: [&str; 16] = [
    "search",
    "tel",
    "url",
    "email",
    "password",
    "date",
    "month",
    "week",
    "time",
    "datetime-local",
    "number",
    "range",
    "color",
    "checkbox",
    "radio",
    "file",
];

#[derive(Default)]
pub(super) struct Controls {
    /// By control: the item that names it.
    labels: HashMap<ItemId, ItemId>,
    /// The text items of labels, which are written inside their controls and so not again.
    absorbed: HashSet<ItemId>,
    /// The labels that have been written, each of which may name any number of controls.
    written: HashMap<ItemId, String>,
}

impl Controls {
    pub fn find(view: &View<'_>) -> Self {
        let mut ids = HashMap::new();
        for index in view.ids().filter(|&index| view.items[index].is(Marks::HAS_ID)) {
            ids.entry(view.node(index).attribute("id").unwrap_or_default()).or_insert(index);
        }
        let is_control = |index: &ItemId| view.items[*index].is(Marks::CONTROL);
        let is_short = |index: &ItemId| {
            (1..=MAX_LABEL_SIZE).contains(&view.size(*index)) && view.descendants(*index).len() <= MAX_LABEL_ITEMS
        };
        let mut controls = Self::default();
        for label in view.ids().filter(|&index| view.items[index].tag == Tag::Label).filter(is_short) {
            let control = match view.node(label).attribute("for") {
                Some(id) => ids.get(&id).copied().filter(is_control),
                None => view.descendants(label).find(is_control),
            };
            let is_field = |control: &ItemId| view.size(*control) == 0 && !controls.labels.contains_key(control);
            if let Some(control) = control.filter(is_field) {
                controls.labels.insert(control, label);
                // A link, as in "I accept the terms", must stay a link.
                if !view.contains(label, |item| item.tag == Tag::A) {
                    controls
                        .absorbed
                        .extend(view.descendants(label).filter(|&inner| view.items[inner].is(Marks::TEXT)));
                }
            }
        }
        for control in view.ids().filter(is_control) {
            let named = view.node(control).attribute("aria-labelledby").unwrap_or_default();
            if let Some(label) = named.split_ascii_whitespace().find_map(|id| ids.get(id).copied().filter(is_short)) {
                controls.labels.entry(control).or_insert(label);
            }
        }
        controls
    }

    pub fn absorbs(&self, index: ItemId) -> bool {
        !self.absorbed.is_empty() && self.absorbed.contains(&index)
    }

    fn label_of(&mut self, view: &View<'_>, control: ItemId) -> Option<String> {
        let label = *self.labels.get(&control)?;
        match self.written.get(&label) {
            Some(text) => view.tree.work.repeats.take(text.len()).then(|| text.clone()),
            None => Some(self.written.entry(label).or_insert(view.line(label)).clone()),
        }
    }

    pub fn describe(&mut self, view: &View<'_>, index: ItemId) -> String {
        let node = view.node(index);
        let attribute =
            |name: &str| node.attribute(name).map(|value| collapse(&value)).filter(|value| !value.is_empty());
        let written_type = attribute("type").unwrap_or_default().to_ascii_lowercase();
        let role = attribute("role").unwrap_or_default().to_ascii_lowercase();
        let kind = match node.tag() {
            Tag::Input if matches!(&*written_type, "submit" | "reset" | "button" | "image") => "button".to_owned(),
            Tag::Input if INPUT_TYPES.contains(&&*written_type) => format!("input:{written_type}"),
            Tag::Input => "input:text".to_owned(),
            Tag::Select | Tag::Textarea => node.name().to_owned(),
            _ if matches!(&*role, "checkbox" | "radio" | "switch") => format!("input:{role}"),
            _ => "button".to_owned(),
        };
        let is_toggle = matches!(&*kind, "input:checkbox" | "input:radio" | "input:switch");

        let label = Some(view.line(index))
            .filter(|text| !text.is_empty())
            .or_else(|| self.label_of(view, index))
            .or_else(|| attribute("value").filter(|_| kind == "button" && node.tag() == Tag::Input))
            .or_else(|| ["aria-label", "alt", "title", "name"].into_iter().find_map(attribute))
            .or_else(|| node.child_elements().find_map(|icon| icon.attribute("alt")).map(|alt| collapse(&alt)))
            .or_else(|| (kind == "button" && node.tag() == Tag::Input).then_some(written_type))
            .unwrap_or_default();
        let mut details = Vec::new();
        let value = match node.tag() {
            Tag::Select => selection(node, &mut details),
            Tag::Textarea => Some(collapse(&node.texts().collect::<String>())).filter(|text| !text.is_empty()),
            // Radio buttons share a name, so without a label only the value tells them apart.
            _ if is_toggle => attribute("value").filter(|_| Some(&label) == attribute("name").as_ref()),
            _ if kind == "button" => None,
            _ => attribute("value"),
        };
        // Short of work, the attribute or label that marks a secret may have been missed.
        let is_withheld = is_secret(node, &label) || view.tree.work.has_run_out();
        if is_withheld {
            details.clear();
        }
        if value.is_none() {
            details.extend(attribute("placeholder").map(|hint| format!("placeholder {hint}")));
        }

        let mut text = format!("[{kind} {label}").trim_end().to_owned();
        if let Some(value) = value {
            text.extend([" = ", if is_withheld || shows_card_number(&value) { WITHHELD } else { &value }]);
        }
        for note in states(node, is_toggle).map(str::to_owned).chain(details) {
            text.extend([", ", &note]);
        }
        text + "]"
    }
}

fn states(control: Node<'_>, is_toggle: bool) -> impl Iterator<Item = &'static str> {
    let is = |name: &str| control.has_attribute(name) || control.attribute_is(&format!("aria-{name}"), "true");
    let is_invalid = control.attribute("aria-invalid").is_some_and(|value| !matches!(&*value, "" | "false"))
        || ["is-invalid", "invalid", "ng-invalid"].iter().any(|class| control.has_class(class));
    let states = [
        ("checked", is_toggle && is("checked")),
        ("unchecked", is_toggle && !is("checked")),
        ("selected", is("selected") || is("pressed")),
        ("disabled", is("disabled") || is_in_disabled_fieldset(control)),
        ("readonly", is("readonly")),
        ("required", is("required")),
        ("invalid", is_invalid),
    ];
    states.into_iter().filter_map(|(state, applies)| applies.then_some(state))
}

/// A disabled `fieldset` disables all that is in it, except in its legend.
fn is_in_disabled_fieldset(control: Node<'_>) -> bool {
    let mut steps = std::iter::once(control).chain(control.ancestors()).zip(control.ancestors());
    steps.any(|(inner, outer)| {
        outer.tag() == Tag::Fieldset && outer.has_attribute("disabled") && inner.tag() != Tag::Legend
    })
}

/// What a `select` has chosen. Its other options go to `details`.
fn selection(select: Node<'_>, details: &mut Vec<String>) -> Option<String> {
    let options: Vec<_> = select.all_descendants().filter(|node| node.tag() == Tag::Option).collect();
    let is_disabled = |option: &Node<'_>| {
        option.has_attribute("disabled")
            || option.parent().is_some_and(|group| group.tag() == Tag::Optgroup && group.has_attribute("disabled"))
    };
    let text = |option: &Node<'_>| {
        let text = collapse(&option.attribute("label").unwrap_or_else(|| option.texts().collect()));
        if shows_card_number(&text) { WITHHELD.to_owned() } else { text }
    };
    let mut chosen: Vec<_> = options.iter().filter(|option| option.has_attribute("selected")).collect();
    if !select.has_attribute("multiple") {
        // A browser shows the last that is marked, else the first that can be chosen.
        chosen = chosen.pop().or_else(|| options.iter().find(|option| !is_disabled(option))).into_iter().collect();
    }
    let chosen_ids: HashSet<_> = chosen.iter().map(|option| option.id).collect();
    let others: Vec<_> =
        options.iter().filter(|option| !chosen_ids.contains(&option.id) && !option.has_attribute("hidden")).collect();
    let listed = others
        .iter()
        .take(MAX_OPTIONS)
        .map(|option| text(option) + if is_disabled(option) { " (disabled)" } else { "" });
    let mut listed: Vec<_> = listed.filter(|text| !text.is_empty()).collect();
    listed.extend((others.len() > MAX_OPTIONS).then(|| format!("{} more", others.len() - MAX_OPTIONS)));
    details.extend((!listed.is_empty()).then(|| format!("other options: {}", listed.join(" / "))));
    let chosen = chosen.into_iter().map(text).collect::<Vec<_>>().join(" / ");
    (!chosen.is_empty()).then(|| chosen + " (selected)")
}
