//! The names of icons, and the buttons and icons that are words of a sentence.

use crate::base::text::{collapse, is_cjk, is_ink};
use crate::base::words::split_name;
use crate::lexicon::chrome::COPY;
use crate::lexicon::folds::READ_MORE;
use crate::lexicon::names::{CROSS_ICONS, TICK_ICONS};
use crate::parse::{Node, Tag, label, short_label};

/// In characters. Longer text describes a picture.
const MAX_NAME: usize = 80;
/// An icon with its wrappers and paths.
const MAX_NODES: usize = 16;

/// The name that an element's author gave it, or gave to the icon in it.
pub(crate) fn name_in(element: Node<'_>) -> Option<String> {
    parts(element).find_map(|part| {
        let name = match part.name() {
            "title" => part.only_text()?.into(),
            _ => {
                ["aria-label", "title"].into_iter().find_map(|name| part.attribute(name).filter(|it| !it.is_empty()))?
            }
        };
        let name = collapse(&name);
        let name = [" icon", " Icon"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
        // A sprite's symbol has its file's name for a title.
        let is_identifier =
            name.contains(['-', '_']) && name.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte));
        (!is_identifier && (1..=MAX_NAME).contains(&name.chars().count())).then(|| name.to_owned())
    })
}

/// What a cell with no text says: its checkbox's state, its icon's name, or the sign that the icon draws.
pub(crate) fn value_of(cell: Node<'_>) -> Option<String> {
    cell.child_elements().next()?;
    let state = parts(cell).find_map(|part| match part.tag() {
        Tag::Input if part.attribute_is("type", "checkbox") || part.attribute_is("type", "radio") => {
            Some(part.has_attribute("checked"))
        }
        _ => part.attribute("aria-checked").map(|state| state == "true"),
    });
    let sign = || {
        let mut words = Vec::new();
        for part in parts(cell).skip(1) {
            for name in ["class", "href", "xlink:href", "data-icon"].into_iter().filter_map(|name| part.attribute(name))
            {
                split_name(&name, |word| words.push(word));
            }
        }
        let has = |known: &[u32]| words.iter().any(|word| known.contains(word));
        let drawn = short_label(cell, 1).filter(|text| text.starts_with(['✓', '✔', '✗', '✘', '✕', '×', '✅', '❌']));
        drawn
            .or_else(|| has(CROSS_ICONS.hashes).then(|| "✗".into()))
            .or_else(|| has(TICK_ICONS.hashes).then(|| "✓".into()))
    };
    let is_control = |part: Node<'_>| matches!(part.tag(), Tag::Button | Tag::Input | Tag::Select | Tag::Iframe);
    match state {
        Some(is_checked) => Some(if is_checked { "[x]" } else { "[ ]" }.to_owned()),
        None if parts(cell).any(is_control) => None,
        None => cell.child_elements().take(2).find_map(name_in).or_else(sign),
    }
}

/// Up to the first that is switched off.
fn parts(element: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_on = |part: &Node<'_>| {
        !part.has_attribute("hidden")
            && !part.has_class("hidden")
            && part.style("display").is_none_or(|it| it != "none")
    };
    std::iter::once(element)
        .chain(element.all_descendants())
        .take(MAX_NODES)
        .filter(|part| part.is_element())
        .take_while(is_on)
}

pub(super) fn is_icon_in_sentence(element: Node<'_>) -> bool {
    (element.tag() == Tag::Svg || (element.attribute_is("role", "img") && label(element).next().is_none()))
        && is_in_sentence(element)
        && element.next_sibling().and_then(Node::as_text).is_some_and(|after| after.contains(is_ink))
        && name_in(element).is_some()
}

pub(super) fn is_button_in_sentence(button: Node<'_>) -> bool {
    let goes_on = || {
        let after = button.next_sibling().and_then(Node::as_text).unwrap_or("");
        button.previous_sibling().is_none()
            && after.starts_with(' ')
            && after.trim_start().starts_with(char::is_lowercase)
    };
    let is_alone = button.previous_sibling().is_none() && button.next_sibling().is_none();
    let wrapper = button.parent().filter(|parent| is_alone && !parent.tag().is_block());
    (is_in_sentence(wrapper.unwrap_or(button)) || goes_on())
        && short_label(button, MAX_NAME).is_some_and(|label| !READ_MORE.is_in(&label) && !COPY.has(&label))
}

/// Whether it comes after a word, in a sentence that has not ended.
fn is_in_sentence(element: Node<'_>) -> bool {
    let before = element.previous_sibling().and_then(Node::as_text).unwrap_or("");
    let goes_on = element.next_sibling().and_then(Node::as_text).is_some_and(|after| after.contains(is_ink));
    let last = before.trim_end().chars().next_back();
    last.is_some_and(|last| match last {
        '(' | '“' | '「' | ':' => goes_on,
        ',' => true,
        _ if is_cjk(last) => goes_on && last.is_alphabetic(),
        _ => {
            last.is_alphanumeric()
                && before.ends_with(char::is_whitespace)
                && (goes_on || (before.trim().contains(' ') && element.parent().is_some_and(|it| it.tag() == Tag::P)))
        }
    })
}
