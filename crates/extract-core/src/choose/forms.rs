//! With `controls` on, keeps the forms that a page is for, and the controls that stand in its content.

use std::ops::Range;

use super::{Choice, Reason};
use crate::parse::Tag;
use crate::view::{Marks, View};

/// With less content than this, about three paragraphs, a page that has a form is there for the form.
const MAX_MASS_OF_FORM_PAGE: i64 = 1200;
const CHROME_ROLES: [&str; 4] = ["banner", "navigation", "contentinfo", "complementary"];

impl Choice<'_, '_, '_> {
    pub(super) fn keep_forms(&mut self) {
        let (layout, view) = (self.layout, self.layout.view);
        let (is_chrome, kept) = (chrome(view), self.kept_mass());
        let is_control = |index: usize| view.items[index].is(Marks::CONTROL) && !is_chrome[index];
        let is_field = |index: usize| {
            is_control(index) && matches!(view.items[index].tag, Tag::Input | Tag::Select | Tag::Textarea)
        };
        let is_form_page = kept.total() <= MAX_MASS_OF_FORM_PAGE;

        let mut is_wanted = vec![false; view.len()];
        let mut index = 0;
        while index < view.len() {
            if view.items[index].tag != Tag::Form || !view.descendants(index).any(is_field) {
                index += 1;
                continue;
            }
            let content = kept.over(&layout.segments_in(index));
            // Some frameworks put one form around a whole article.
            let is_wrapper = content > MAX_MASS_OF_FORM_PAGE && content * 2 > kept.total();
            let is_task =
                || view.descendants(index).any(|inner| is_field(inner) && asks_to_pay_or_sign_in(view, inner));
            if is_form_page || is_task() || (content > 0 && !is_wrapper) {
                is_wanted[index..view.end(index)].fill(true);
                // Its instructions and results stand beside it.
                let around = view.parent(index);
                if is_form_page && view.items[around].tag != Tag::Body && !is_wanted[around] {
                    is_wanted[around..view.end(around)].fill(true);
                }
            }
            index = view.end(index);
        }

        let has_form = is_wanted.contains(&true);
        let is_formless = !has_form && is_form_page && (0..view.len()).any(is_field);
        for index in 0..view.len() {
            let (item, segments) = (&view.items[index], layout.segments_in(index));
            let is_message = || item.is(Marks::HAS_ROLE) && view.node(index).attribute_is("role", "alert");
            let is_beside_content =
                || kept.over(&(segments.start.saturating_sub(1)..layout.len().min(segments.end + 1))) > 0;
            is_wanted[index] |= is_wanted[view.parent(index)]
                || ((has_form || is_formless) && is_message())
                || ((is_control(index) || item.tag == Tag::Label) && (is_formless || is_beside_content()));
            if is_wanted[index] && is_control(index) {
                self.controls.push(index..view.end(index));
            }
        }
        for (number, segment) in layout.segments.iter().enumerate() {
            if segment.items().any(|item| is_wanted[item] && !is_chrome[item]) {
                self.overrule(number, Reason::NeededByKind);
            }
        }
    }

    /// Adds the kept controls, which may have no text and so no segment, to sorted ranges of items.
    pub(super) fn with_controls(&self, mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
        if !self.controls.is_empty() {
            ranges.extend(self.controls.iter().cloned());
            ranges.sort_by_cached_key(|range| range.start);
            ranges.dedup_by(|next, last| {
                let touches = next.start <= last.end;
                last.end = if touches { last.end.max(next.end) } else { last.end };
                touches
            });
        }
        ranges
    }
}

/// By item: whether it is in the site's header, menus, sidebar or footer. Those of a form or `main` are its own.
fn chrome(view: &View<'_>) -> Vec<bool> {
    let (mut is_chrome, mut is_inside) = (vec![false; view.len()], vec![false; view.len()]);
    for (index, item) in view.items.iter().enumerate() {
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

fn asks_to_pay_or_sign_in(view: &View<'_>, field: usize) -> bool {
    let node = view.node(field);
    node.attribute_is("type", "password")
        || node.attribute_is("aria-invalid", "true")
        || node.attribute("autocomplete").is_some_and(|purpose| purpose.contains("cc-"))
}
