//! Alerts, toasts and status messages.

use super::Mask;
use super::zones::{Zone, Zones};
use crate::aria::{has_role, is_on};
use crate::lexicon::screens::{ERRORS, TOASTS};
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// A larger live region is a part of the page that is kept up to date, and no message.
const MAX_NOTICE_SIZE: u32 = 600;

pub(super) struct Notice {
    pub item: ItemId,
    pub word: &'static str,
    /// It is about the whole page, and comes before it.
    pub leads: bool,
}

pub(super) fn find(page: &View<'_>, zones: &Zones, kept: &Mask, is_app: bool) -> Vec<Notice> {
    let (mut notices, mut index) = (Vec::new(), ItemId::FIRST);
    while index < page.items.end() {
        let notice = read(page, zones, index).filter(|notice| {
            // An author's warning may have the role too, and is a part of the text.
            let is_in_text = !is_app && !notice.leads && !zones.is_in(index, Zone::FORM | Zone::LAYER);
            !(is_in_text && kept[index] && zones.is_in(index, Zone::ARTICLE))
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
    let is_in_line = !item.is(Marks::BLOCK) || page.ancestors(index).any(|outer| page.items[outer].tag.is_cell());
    let leads = !zones.is_in(index, Zone::LAYER) && (is_toast || (!is_in_page && !is_in_line && is_last(page, index)));
    Some(Notice { item: index, word: if is_alert { "alert" } else { "status" }, leads })
}

/// Whether it stands after the page's last field and most of its text, where scripts append their messages.
fn is_last(page: &View<'_>, index: ItemId) -> bool {
    let is_field = |other: ItemId| matches!(page.items[other].tag, Tag::Input | Tag::Select | Tag::Textarea);
    let is_beside_field = page.parent(index).to(index).rev().take(8).any(is_field);
    !is_beside_field && 2 * page.size_before(index) >= page.total_size() - page.size(index)
}
