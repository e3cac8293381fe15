//! Decides which fields are secret, from their type, `autocomplete`, names, labels, shape and neighbours.

use std::cell::OnceCell;

use super::echoes::MIN_ECHO;
use super::names::{Says, says};
use super::numbers::{CARD_DIGITS, card_number, digits, is_grouped_as_card};
use super::texts;
use crate::aria::{Ids, Kind, Role, has_role, is_editable, is_noted};
use crate::base::text::mentions;
use crate::lexicon::secrets::HIDE;
use crate::parse::{NameBits, Node, Tag, Tags, Tree};

/// How many nodes before or after a field may hold its label or its button.
const NEAR_NODES: usize = 24;
/// How many fields apart those of one card may be, and how many elements up their group.
const NEAR: usize = 4;
/// In bytes. The rest of a label is not read, and longer text before a field is no label.
const MAX_LABEL: usize = 160;
/// Text this short before a field is its label, even if it has a placeholder.
const MAX_BARE_LABEL: usize = 40;
/// The longest part of a number that is split over several boxes.
const MAX_BOX: usize = 6;
/// A code that is typed a character to a box has this many at least.
const MIN_CODE_BOXES: usize = 4;
/// More digits than an expiry date has.
const MIN_PARTIAL_CARD: usize = 7;
/// The roles of fields that a page may draw itself.
const DRAWN: &[&str] = &["textbox", "searchbox", "combobox"];

struct Field<'a, 't> {
    element: Node<'t>,
    value: String,
    ids: &'a Ids<'t>,
    /// What its own names and labels say. Most fields are empty, and never asked.
    says: OnceCell<Says>,
}

/// The secret fields. Their values are added to `values`.
pub(super) fn secret<'t>(tree: &'t Tree<'t>, with_controls: bool, values: &mut Vec<String>) -> Vec<Node<'t>> {
    const FIELDS: &Tags = &Tags::of(&[Tag::Input, Tag::Textarea, Tag::Select]);
    let may_be_field = |element: &Node<'_>| {
        FIELDS.has(element.tag())
            || element.has_attribute("contenteditable")
            || (element.has_attribute("role") && has_role(*element, DRAWN))
    };
    let candidates = tree.elements_with(FIELDS, const { NameBits::of(&["contenteditable", "role"]) });
    let (elements, others): (Vec<_>, Vec<_>) = candidates.filter(may_be_field).partition(|&it| is_field(it));
    values.extend(others.into_iter().filter_map(hidden_card));
    let (ids, elements) = (Ids::of(tree), elements.into_iter());
    let field = |element| Field { element, value: value_of(element), ids: &ids, says: OnceCell::new() };
    let fields: Vec<_> = elements.map(field).collect();
    // Without controls only echoes can be written, and a quantity or the like is too short to have any.
    let matters = |field: &Field<'_, '_>| match with_controls {
        true => !field.value.is_empty() || field.element.tag() == Tag::Select,
        false => field.value.len() >= MIN_ECHO,
    };
    let (mut secret, mut place) = (Vec::new(), 0usize);
    for run in fields.chunk_by(|first, second| {
        first.is_small()
            && second.is_small()
            && words_before(second.element).1
            && !first.says(Says::NUMBER)
            && !second.says(Says::NUMBER)
    }) {
        let joined: String = run.iter().map(|field| &*field.value).collect();
        if run.len() > 1 && !joined.is_empty() && is_split_secret(run, &joined) {
            secret.extend(run.iter().map(|field| field.element));
            values.push(joined);
        } else {
            for (place, field) in (place..).zip(run).filter(|(_, field)| matters(field)) {
                let (before, after) = (&fields[place.saturating_sub(NEAR)..place], &fields[place + 1..]);
                if let Some(value) = field.secret(before, &after[..after.len().min(NEAR)]) {
                    secret.push(field.element);
                    values.push(value);
                }
            }
        }
        place += run.len();
    }
    secret
}

fn is_field(element: Node<'_>) -> bool {
    let takes_text = |role: Role| matches!(role.kind, Kind::Field | Kind::Range);
    match element.tag() {
        Tag::Input => Role::of(element).is_some_and(takes_text),
        Tag::Textarea | Tag::Select => true,
        // Some widgets give the role to a wrapper around the real field.
        _ => {
            is_editable(element)
                || (has_role(element, DRAWN) && !element.descendants().any(|it| it.tag() == Tag::Input))
        }
    }
}

fn value_of(field: Node<'_>) -> String {
    match field.tag() {
        Tag::Input => field.attribute("value").unwrap_or_default().trim().to_owned(),
        Tag::Select => String::new(),
        _ => text_of(field, usize::MAX).trim().to_owned(),
    }
}

fn text_of(element: Node<'_>, max_bytes: usize) -> String {
    let mut text = String::new();
    for part in texts(element).filter_map(Node::as_text).filter(|part| element.work().may_read(part.len())) {
        text.push_str(if text.is_empty() { part.trim_start() } else { part });
        if text.len() >= max_bytes {
            break;
        }
    }
    text
}

/// Whether the page or its snapshot says outright that the field is secret.
fn is_declared(field: Node<'_>) -> bool {
    is_noted(field, "secret")
        || field.style("-webkit-text-security").is_some_and(|mask| mask != "none")
        || (field.tag() == Tag::Input && field.attribute("autocomplete").is_some_and(|it| mentions(&it, "cc-exp")))
        || field.attribute_is("type", "password")
}

impl<'t> Field<'_, 't> {
    fn says(&self, what: Says) -> bool {
        self.says.get_or_init(|| self.read_names()).intersects(what)
    }

    fn read_names(&self) -> Says {
        let Self { element, ids, .. } = *self;
        let mut labels = ids.labels(element);
        labels.extend(ids.referred(element, "aria-labelledby"));
        // A label that floats over its field comes after it.
        let after = element.following_elements().next();
        let is_last = |label: &Node<'_>| label.following_elements().next().is_none();
        labels.extend(after.filter(|it| it.tag() == Tag::Label && !it.has_attribute("for") && is_last(it)));
        // A component is named where it is used.
        let template = element.ancestors().take(2 * NEAR).find(|outer| outer.tag() == Tag::Template);
        let host = template.and_then(Node::parent);
        let slotted = host.into_iter().flat_map(|host| element.work().search(host.children()));
        labels.extend(slotted.filter(|child| child.attribute_is("slot", "label")).take(1));

        let attributes = |of: Node<'t>, names: &[&str]| {
            names.iter().filter_map(|name| of.attribute(name)).map(String::from).collect::<Vec<_>>()
        };
        let has_letters = |names: &[String]| names.iter().any(|name| name.contains(char::is_alphabetic));
        let mut names: Vec<_> = labels.into_iter().map(|label| text_of(label, MAX_LABEL)).collect();
        names.extend(attributes(element, &["aria-label"]));
        names.extend(host.map(|host| attributes(host, &["label", "name"])).unwrap_or_default());
        if !has_letters(&names) {
            let hints = attributes(element, &["placeholder", "title"]);
            // Beside a field that has a hint of its own, a heading or a link is about something else.
            let is_label = |text: &Node<'_>| {
                let is_other =
                    |outer: Node<'_>| outer.tag().is_heading() || matches!(outer.tag(), Tag::A | Tag::Button);
                !has_letters(&hints)
                    || (words(*text).len() <= MAX_BARE_LABEL && !text.ancestors().take(2).any(is_other))
            };
            let before = words_before(element).0.filter(is_label).map(words);
            names.extend(before.filter(|text| text.len() <= MAX_LABEL).map(String::from));
            names.extend(label_before(element).map(|label| text_of(label, MAX_LABEL)));
        }
        names.extend(attributes(element, &["placeholder", "title"]));
        names.extend(attributes(element, &["autocomplete", "name", "id"]));
        // An address to send a new password to is none, and in India a postcode is a PIN.
        if element.attribute_is("type", "email") || element.attribute_is("autocomplete", "postal-code") {
            return Says::NUMBER;
        }
        names.iter().fold(Says::empty(), |said, name| said | says(name))
    }

    /// What of its value is secret, if the field is.
    fn secret(&self, before: &[Self], after: &[Self]) -> Option<String> {
        if is_declared(self.element) || self.says(Says::SECRET) || has_hide_button(self.element) {
            return Some(self.value.clone());
        }
        let (count, is_other_number) = (self.digit_count(), self.says(Says::NUMBER));
        let (is_long, is_grouped) = (CARD_DIGITS.contains(&count), is_grouped_as_card(&self.value));
        let is_about_card = |other: &Self| other.says(Says::CARD) || other.is_named_code();
        // A year has four digits too.
        let is_code = count == 3 || (count == 4 && !self.value.starts_with("20"));
        let is_secret = if self.says(Says::CARD) && (is_long || count >= MIN_PARTIAL_CARD) {
            is_long || !is_other_number
        } else if is_other_number {
            is_grouped && card_number(&self.value).is_some()
        } else {
            is_grouped
                || (is_long && before.iter().chain(after).any(is_about_card))
                || (is_code && before.iter().any(Self::holds_card))
        };
        if is_secret { Some(self.value.clone()) } else { card_number(&self.value).filter(|_| !is_other_number) }
    }

    /// 0 unless the value is a number.
    fn digit_count(&self) -> usize {
        let may_be_number = self.value.len() <= MAX_LABEL;
        may_be_number.then(|| digits(&self.value)).flatten().map_or(0, |digits| digits.len())
    }

    fn is_named_code(&self) -> bool {
        self.says(Says::SECRET) && matches!(self.digit_count(), 3 | 4)
    }

    fn holds_card(&self) -> bool {
        CARD_DIGITS.contains(&self.digit_count())
            && (self.says(Says::CARD)
                || is_grouped_as_card(&self.value)
                || (!self.says(Says::NUMBER) && card_number(&self.value).is_some()))
    }

    fn max_length(&self) -> Option<usize> {
        self.element.attribute("maxlength")?.trim().parse().ok()
    }

    fn is_small(&self) -> bool {
        self.element.tag() == Tag::Input
            && (self.max_length().is_some_and(|most| most <= MAX_BOX) || (1..=MAX_BOX).contains(&self.digit_count()))
    }
}

/// Whether boxes in a row hold the parts of one secret.
fn is_split_secret(boxes: &[Field<'_, '_>], joined: &str) -> bool {
    let first = &boxes[0];
    let group_names = first.element.ancestors().take(NEAR).filter_map(|outer| match outer.tag() {
        Tag::Fieldset => Some(text_of(outer.child_elements().next().filter(|it| it.tag() == Tag::Legend)?, MAX_LABEL)),
        _ => outer.attribute("aria-label").filter(|_| has_role(outer, &["group"])).map(String::from),
    });
    let of_group = group_names
        .chain(words_before(first.element).0.map(words).map(String::from))
        .fold(Says::empty(), |said, it| said | says(&it));
    let is_said = |what: Says| of_group.contains(what) || boxes.iter().any(|field| field.says(what));
    let count = digits(joined).map_or(0, |digits| digits.len());
    let takes_one = |field: &Field<'_, '_>| {
        field.max_length() == Some(1) || (field.digit_count() == 1 && field.element.has_attribute("inputmode"))
    };
    let is_card = || {
        let spaced: String = boxes.iter().flat_map(|field| [&field.value, " "]).collect();
        is_grouped_as_card(&spaced) || (boxes.iter().all(|it| it.digit_count() > 2) && card_number(joined).is_some())
    };
    is_said(Says::SECRET)
        || boxes.iter().any(|field| is_declared(field.element))
        || (!of_group.contains(Says::NUMBER)
            && ((is_said(Says::CARD) && count >= MIN_PARTIAL_CARD)
                || (boxes.len() >= MIN_CODE_BOXES && count > 0 && boxes.iter().all(takes_one))
                || is_card()))
}

/// The nearest words before a field and after the field before it, and whether the two fields adjoin: no label stands
/// between them, or only one that numbers the second.
fn words_before(field: Node<'_>) -> (Option<Node<'_>>, bool) {
    let mut nearest = None;
    for node in field.parsed_before().take(NEAR_NODES) {
        if is_field(node) {
            return (nearest, true);
        }
        let is_shown = || !matches!(node.parent().map(Node::tag), Some(Tag::Script | Tag::Style | Tag::Title));
        let text = node.as_text().filter(|text| field.work().may_read(text.len())).unwrap_or("").trim();
        if text.contains(char::is_alphabetic) && is_shown() {
            let is_numbering = text.len() <= MAX_LABEL && text.contains(|c: char| c.is_ascii_digit());
            nearest = nearest.or(Some(node));
            if !is_numbering {
                break;
            }
        }
    }
    (nearest, false)
}

fn words(text: Node<'_>) -> &str {
    text.as_text().unwrap_or("").trim()
}

/// A `label` in the field's own row, though a hint may stand between the two.
fn label_before(field: Node<'_>) -> Option<Node<'_>> {
    let mut before = field.parsed_before().take(NEAR_NODES).take_while(|&node| !is_field(node));
    let label = before.find(|node| node.tag() == Tag::Label)?;
    field.ancestors().take(NEAR).any(|outer| Some(outer.id) == label.parent().map(|it| it.id)).then_some(label)
}

/// The number of a card that an earlier step of a checkout has left in a hidden input.
fn hidden_card(input: Node<'_>) -> Option<String> {
    let value =
        input.attribute("value").filter(|value| value.len() <= MAX_LABEL && input.attribute_is("type", "hidden"))?;
    let is_card = digits(&value).is_some_and(|digits| CARD_DIGITS.contains(&digits.len()))
        && says(&input.attribute("name")?).contains(Says::CARD | Says::SECRET);
    is_card.then(|| value.into_owned())
}

/// A revealed password may have nothing to tell it by but the "Hide password" beside it.
fn has_hide_button(field: Node<'_>) -> bool {
    let near = field.parsed_after().take(NEAR_NODES / 2).take_while(|&node| !is_field(node));
    let name = |node: Node<'_>| {
        let own = node.as_text().filter(|text| text.len() <= MAX_LABEL).map(String::from);
        own.or_else(|| ["aria-label", "title"].iter().find_map(|name| node.attribute(name)).map(String::from))
    };
    near.filter_map(name).any(|name| HIDE.is_in(&name) && says(&name).contains(Says::SECRET))
}
