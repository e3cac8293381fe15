//! With `controls` on, keeps the forms that a page is for, and the controls that stand in its content.

use super::{Choice, Proposal};
use crate::base::ids::{IdVec, Span};
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// With less content than this, about three paragraphs, a page that has a form is there for the form.
const MAX_LEN_OF_FORM_PAGE: i64 = 1200;
const CHROME_ROLES: [&str; 4] = ["banner", "navigation", "contentinfo", "complementary"];

pub(super) fn forms(choice: &Choice<'_>) -> Proposal {
    if !choice.options.controls {
        return Vec::new();
    }
    let (layout, view) = (choice.layout, choice.layout.view);
    let (is_chrome, kept) = (chrome(view), &choice.kept);
    let is_control = |index: ItemId| view.items[index].is(Marks::CONTROL) && !is_chrome[index];
    let is_field =
        |index: ItemId| is_control(index) && matches!(view.items[index].tag, Tag::Input | Tag::Select | Tag::Textarea);
    let is_form_page = kept.total() <= MAX_LEN_OF_FORM_PAGE;

    let mut is_wanted = view.items.table(false);
    let mut index = ItemId::FIRST;
    while index < view.items.end() {
        if view.items[index].tag != Tag::Form || !view.search(view.descendants(index)).any(is_field) {
            index += 1;
            continue;
        }
        let content = kept.over(layout.segments_in(index));
        // Some frameworks put one form around a whole article.
        let is_wrapper = content > MAX_LEN_OF_FORM_PAGE && content * 2 > kept.total();
        let is_task = || view.descendants(index).any(|inner| is_field(inner) && asks_to_pay_or_sign_in(view, inner));
        if is_form_page || is_task() || (content > 0 && !is_wrapper) {
            is_wanted[view.subtree(index)].fill(true);
            // Its instructions and results stand beside it.
            let around = view.parent(index);
            if is_form_page && view.items[around].tag != Tag::Body && !is_wanted[around] {
                is_wanted[view.subtree(around)].fill(true);
            }
        }
        index = view.end(index);
    }

    let mut controls = Vec::new();
    let has_form = is_wanted.contains(&true);
    let is_formless = !has_form && is_form_page && view.ids().any(is_field);
    for index in view.ids() {
        let (item, segments) = (&view.items[index], layout.segments_in(index));
        let is_message = || item.is(Marks::HAS_ROLE) && view.node(index).attribute_is("role", "alert");
        let is_beside_content =
            || kept.over(segments.start.saturating_sub(1).to(layout.end().min(segments.end + 1))) > 0;
        is_wanted[index] |= is_wanted[view.parent(index)]
            || ((has_form || is_formless) && is_message())
            || ((is_control(index) || item.tag == Tag::Label) && (is_formless || is_beside_content()));
        if is_wanted[index] && is_control(index) {
            controls.push(view.subtree(index));
        }
    }
    choice.controls.get_or_init(|| controls);
    layout
        .ids()
        .filter(|&index| choice.segment(index).items().any(|item| is_wanted[item] && !is_chrome[item]))
        .collect()
}

/// Adds the kept controls, which may have no text and so no segment, to sorted ranges of items.
pub(super) fn with_controls(choice: &Choice<'_>, mut ranges: Vec<Span<ItemId>>) -> Vec<Span<ItemId>> {
    if let Some(controls) = choice.controls.get() {
        ranges.extend(controls);
        ranges.sort_by_cached_key(|range| range.start);
        ranges.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            last.end = if touches { last.end.max(next.end) } else { last.end };
            touches
        });
    }
    ranges
}

/// Whether an item is in the site's header, menus, sidebar or footer. Those of a form or `main` are its own.
fn chrome(view: &View<'_>) -> IdVec<ItemId, bool> {
    let (mut is_chrome, mut is_inside) = (view.items.table(false), view.items.table(false));
    for (index, item) in view.items.entries() {
        let parent = view.parent(index);
        is_inside[index] = is_inside[parent] || matches!(item.tag, Tag::Main | Tag::Form);
        is_chrome[index] = is_chrome[parent]
            || item.tag == Tag::Nav
            || (matches!(item.tag, Tag::Header | Tag::Footer | Tag::Aside) && !is_inside[index])
            || (item.is(Marks::HAS_ROLE)
                && CHROME_ROLES.iter().any(|role| view.node(index).attribute_is("role", role)));
    }
    is_chrome
}

fn asks_to_pay_or_sign_in(view: &View<'_>, field: ItemId) -> bool {
    let node = view.node(field);
    node.attribute_is("type", "password")
        || node.attribute_is("aria-invalid", "true")
        || node.attribute("autocomplete").is_some_and(|purpose| purpose.contains("cc-"))
}
