//! A control's value and states.

use super::name::attribute;
use crate::aria::{Kind, Role, is_on};
use crate::base::text::collapse;
use crate::parse::{Node, Tag};
use crate::secrets::{MASK, WITHHELD, card_number};

/// A list of countries or years would crowd out the rest of the form.
const MAX_OPTIONS: usize = 12;

/// A longer bound stands for none.
const MAX_BOUND_BYTES: usize = 12;

/// Every word that may follow a comma in a description.
pub(super) const WORDS: &str = "checked unchecked mixed selected pressed expanded collapsed current ascending \
                                descending disabled readonly required invalid modal placeholder other level icon";

pub(super) fn states(control: Node<'_>, role: Role) -> Vec<&'static str> {
    let aria = |name: &str, value: &str| control.attribute_is(&["aria-", name].concat(), value);
    let is_native = matches!(control.tag(), Tag::Input | Tag::Select | Tag::Textarea | Tag::Button | Tag::Other);
    let is = |name: &str| (is_native && control.has_attribute(name)) || aria(name, "true");
    let is_toggle = role.kind == Kind::Toggle || control.has_attribute("aria-checked");
    let is_mixed = aria("checked", "mixed") || aria("pressed", "mixed");
    let is_checked = if control.tag() == Tag::Input { control.has_attribute("checked") } else { is("checked") };
    let details = control.parent().filter(|parent| control.tag() == Tag::Summary && parent.tag() == Tag::Details);
    let is_open = details.map(|details| details.has_attribute("open"));
    let states = [
        ("checked", is_toggle && is_checked && !is_mixed),
        ("unchecked", is_toggle && !is_checked && !is_mixed),
        ("mixed", is_mixed),
        ("selected", aria("selected", "true")),
        ("pressed", aria("pressed", "true")),
        ("expanded", is_open.unwrap_or_else(|| aria("expanded", "true"))),
        ("collapsed", is_open.map_or_else(|| aria("expanded", "false"), |is_open| !is_open)),
        ("current", is_on(control, "aria-current")),
        ("ascending", aria("sort", "ascending")),
        ("descending", aria("sort", "descending")),
        ("disabled", is("disabled") || (role.takes_input() && is_in_disabled_group(control, is_native))),
        ("readonly", is("readonly")),
        ("required", is("required")),
        ("invalid", is_invalid(control)),
    ];
    states.into_iter().filter_map(|(state, applies)| applies.then_some(state)).collect()
}

pub(super) fn is_invalid(control: Node<'_>) -> bool {
    is_on(control, "aria-invalid")
        || ["is-invalid", "invalid", "ng-invalid"].iter().any(|class| control.has_class(class))
}

/// A disabled `fieldset` disables the native controls in it, except in its legend.
fn is_in_disabled_group(control: Node<'_>, is_native: bool) -> bool {
    let mut steps = std::iter::once(control).chain(control.ancestors()).zip(control.ancestors());
    steps.any(|(inner, outer)| {
        outer.attribute_is("aria-disabled", "true")
            || (is_native
                && outer.tag() == Tag::Fieldset
                && outer.has_attribute("disabled")
                && inner.tag() != Tag::Legend)
    })
}

/// The value that a field or a range has in its markup. What else there is to say goes to `details`.
pub(super) fn value(control: Node<'_>, role: Role, details: &mut Vec<String>) -> Option<String> {
    let bound = |names: [&str; 2]| {
        attribute(control, &names).filter(|it| role.kind == Kind::Range && it.len() <= MAX_BOUND_BYTES)
    };
    if let (Some(least), Some(most)) = (bound(["aria-valuemin", "min"]), bound(["aria-valuemax", "max"])) {
        details.push(format!("{least} to {most}"));
    }
    let written = match control.tag() {
        Tag::Select => return selection(control, details),
        Tag::Textarea => control.texts().collect(),
        Tag::Input => control.attribute("value").unwrap_or_default().into_owned(),
        _ => String::new(),
    };
    // Short of work, the attribute or label that marks a secret may have been missed.
    if written.contains(MASK) || (!written.is_empty() && control.work().has_run_out()) {
        return Some(WITHHELD.to_owned());
    }
    let declared =
        attribute(control, &["aria-valuetext", "aria-valuenow", "value"]).filter(|_| role.kind == Kind::Range);
    Some(collapse(&written)).filter(|text| !text.is_empty()).or(declared)
}

/// What a `select` has chosen. Its other options go to `details`.
fn selection(select: Node<'_>, details: &mut Vec<String>) -> Option<String> {
    if select.texts().any(|text| text.contains(MASK)) || select.work().has_run_out() {
        return Some(WITHHELD.to_owned());
    }
    let options: Vec<_> = select.all_descendants().filter(|node| node.tag() == Tag::Option).collect();
    let is_disabled = |option: &Node<'_>| {
        option.has_attribute("disabled")
            || option.parent().is_some_and(|group| group.tag() == Tag::Optgroup && group.has_attribute("disabled"))
    };
    let text = |option: &Node<'_>| {
        let text = collapse(&option.attribute("label").unwrap_or_else(|| option.texts().collect()));
        if card_number(&text).is_some() { WITHHELD.to_owned() } else { text }
    };
    let is_multiple = select.has_attribute("multiple");
    // A browser shows the last that is marked, else the first that can be chosen.
    let only = (options.iter().rfind(|option| option.has_attribute("selected")))
        .or_else(|| options.iter().find(|option| !is_disabled(option)))
        .map(|option| option.id);
    let is_chosen =
        |option: &&Node<'_>| if is_multiple { option.has_attribute("selected") } else { Some(option.id) == only };
    let others: Vec<_> =
        options.iter().filter(|option| !is_chosen(option) && !option.has_attribute("hidden")).collect();
    let listed = others
        .iter()
        .take(MAX_OPTIONS)
        .map(|option| text(option) + if is_disabled(option) { " (disabled)" } else { "" });
    let mut listed: Vec<_> = listed.filter(|text| !text.is_empty()).collect();
    listed.extend((others.len() > MAX_OPTIONS).then(|| format!("{} more", others.len() - MAX_OPTIONS)));
    details.extend((!listed.is_empty()).then(|| format!("other options: {}", listed.join(" / "))));
    let chosen = options.iter().filter(is_chosen).map(text).collect::<Vec<_>>().join(" / ");
    (!chosen.is_empty()).then(|| chosen + " (selected)")
}
