//! Alerts, toasts and status messages.

use super::Mask;
use super::zones::{Zone, Zones};
use crate::aria::{has_role, is_on};
use crate::lexicon::notices::WAITING;
use crate::lexicon::screens::{ERRORS, TOASTS};
use crate::parse::Tag;
use crate::view::{Item, ItemId, Marks, View};

/// A larger live region is a part of the page that is kept up to date, and no message.
const MAX_NOTICE_SIZE: u32 = 600;
/// A message that a script adds to the page has this many elements around it at most, with `body`.
const MAX_APPENDED_DEPTH: usize = 4;
/// A box with a field and no more text than this is that field's, and so is a message in it.
const MAX_FIELD_SIZE: u32 = 80;

pub(super) struct Notice {
    pub item: ItemId,
    pub word: &'static str,
    /// It is about the whole page, and comes before it.
    pub leads: bool,
}

pub(super) fn find(page: &View<'_>, zones: &Zones, kept: &Mask, is_app: bool) -> Vec<Notice> {
    let (mut notices, mut index, is_sure) = (Vec::new(), ItemId::FIRST, page.is_sure());
    while index < page.items.end() {
        let notice = read(page, zones, index).filter(|notice| {
            // An author's warning may have the role too, and is a part of the text.
            let is_in_text = !is_app && !notice.leads && !zones.is_in(index, Zone::FORM | Zone::LAYER);
            // A page keeps spinners and messages in stock, which a linked sheet hides.
            let is_shown = is_sure
                || page.says_open(index)
                || (has_role(page.node(index), &["alert", "status"])
                    && (notice.leads || is_app || kept[index])
                    && !WAITING.opens(&page.line(index)));
            is_shown && !(is_in_text && kept[index] && zones.is_in(index, Zone::ARTICLE))
        });
        index = if notice.is_some() { page.end(index) } else { index + 1 };
        notices.extend(notice);
    }
    // In a long page, an alert after the content would be cut off.
    for notice in notices.iter_mut().filter(|notice| is_app && notice.word == "alert") {
        notice.leads |= !zones.is_in(notice.item, Zone::FORM | Zone::LAYER) && is_last(page, notice.item);
    }
    notices
}

fn read(page: &View<'_>, zones: &Zones, index: ItemId) -> Option<Notice> {
    let (item, element) = (&page.items[index], page.node(index));
    if item.is(Marks::TEXT | Marks::CONTROL)
        || !(1..=MAX_NOTICE_SIZE).contains(&page.size(index))
        || zones.is_in(index, Zone::SIDELINED)
    {
        return None;
    }
    let is_in_page =
        zones.is_in(index, Zone::MAIN | Zone::ARTICLE | Zone::FORM | Zone::LAYER | Zone::CHROME | Zone::ASIDE);
    let is_toast = item.text.split(' ').any(|class| TOASTS.closes(class) && !class.contains("no-"))
        && !zones.is_in(index, Zone::ARTICLE);
    let is_declared = has_role(element, &["alert", "status"]);
    // A region around several messages is announced as a whole, and each of them is one.
    let is_announced = || {
        is_on(element, "aria-live")
            && !element.attribute_is("aria-live", "off")
            && !is_in_page
            && !page.search(page.descendants(index)).any(|inner| has_role(page.node(inner), &["alert", "status"]))
    };
    if !is_toast && !is_declared && !is_announced() {
        return None;
    }
    let is_alert = has_role(element, &["alert"]) || page.is_named(index, &ERRORS);
    let is_appended = page.ancestors(index).take(MAX_APPENDED_DEPTH).any(|outer| page.items[outer].tag == Tag::Body);
    let leads = !zones.is_in(index, Zone::LAYER) && (is_toast || (!is_in_page && is_appended && is_last(page, index)));
    Some(Notice { item: index, word: if is_alert { "alert" } else { "status" }, leads })
}

/// Whether it stands after most of the page's text, where scripts append their messages, and beside no field.
fn is_last(page: &View<'_>, index: ItemId) -> bool {
    let is_field = |item: &Item<'_>| matches!(item.tag, Tag::Input | Tag::Select | Tag::Textarea);
    let around = page.parent(index);
    let is_beside_field = page.size(around) - page.size(index) <= MAX_FIELD_SIZE && page.contains(around, is_field);
    !is_beside_field && 2 * page.size_before(index) >= page.total_size() - page.size(index)
}
