//! Notes and warnings that a manual sets apart in a box.

use crate::base::text::mentions;
use crate::lexicon::names::CALLOUT_KINDS;
use crate::parse::Tag;
use crate::view::{Item, ItemId, Marks, View};

/// A larger element is a part of the page that happens to have such a class.
const MAX_SIZE: u32 = 5000;
const MAX_TITLE_SIZE: u32 = 100;

pub(super) struct Callout {
    pub title: Option<ItemId>,
    /// With a capital. `None` if the callout says it itself.
    pub kind: Option<String>,
}

pub(super) fn read(view: &View<'_>, index: ItemId) -> Option<Callout> {
    let item = &view.items[index];
    if !matches!(item.tag, Tag::Div | Tag::Aside | Tag::Section | Tag::Details | Tag::Blockquote)
        || !(1..=MAX_SIZE).contains(&view.size(index))
    {
        return None;
    }
    let declared = view.node(index).attribute("data-callout").unwrap_or_default();
    let names = || declared.split(' ').chain(item.text.split([' ', '-', '_']));
    // `hint` is also GitBook's word for any callout, so it comes last.
    let kind = CALLOUT_KINDS.iter().find(|kind| names().any(|name| name.eq_ignore_ascii_case(kind)));
    if kind.is_none() && !["admonition", "markdown-alert", "custom-block"].iter().any(|name| item.text.contains(name)) {
        return None;
    }
    let first_text = view.text_at(view.size_before(index));
    let is_title = |&inner: &ItemId| {
        let Item { tag, text: class, .. } = view.items[inner];
        view.size(inner) <= MAX_TITLE_SIZE
            && view.size(inner) < view.size(index)
            && (tag.is_heading()
                || tag == Tag::Summary
                || ["title", "heading", "header", "label"].iter().any(|it| mentions(class, it)))
    };
    let title = view.ancestors(first_text).take_while(|&inner| inner > index).find(is_title);
    // Callouts inside each other may all open with one title.
    let opening = view.items[view.subtree(title.unwrap_or(first_text))].iter();
    if !view.search(opening).all(|item| view.tree.work.may_read(item.text.len())) || view.tree.work.steps.is_out() {
        return None;
    }
    let opening = title.map_or_else(|| view.items[first_text].text.to_owned(), |title| view.line(title));
    let is_bold = view.ancestors(first_text).take(2).any(|it| matches!(view.items[it].tag, Tag::B | Tag::Strong));
    // A title in another script is taken for the kind's translation, and a bare `note` may be any aside.
    let is_titled = title.is_some() || is_bold;
    let is_unsaid = |kind: &&str| {
        let is_grave = ["warning", "danger", "caution"].contains(kind);
        !CALLOUT_KINDS.is_in(&opening[..opening.floor_char_boundary(MAX_TITLE_SIZE as usize)])
            && if is_titled { is_grave && opening.is_ascii() } else { is_grave || !item.text.starts_with(kind) }
    };
    let kind = kind.filter(is_unsaid).map(|kind| kind[..1].to_ascii_uppercase() + &kind[1..]);
    Some(Callout { title: title.filter(|&title| !view.items[title].is(Marks::CODE_BLOCK)), kind })
}
