//! Finds the element that shows the page's title.

use super::site::{Site, leads_home};
use super::title::{Titles, parts};
use super::words::{ALIKE, key};
use crate::base::text::size;
use crate::lexicon::names::{LOGO, TITLE_ID_PARTS, TITLE_PARTS, TRAIL, UNSEEN};
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// A heading longer than this is a paragraph in the wrong tag.
const MAX_HEADLINE_SIZE: u32 = 250;
/// An element with more nodes than this is a container, however little text it has.
const MAX_HEADLINE_ITEMS: usize = 64;
/// How many `h1` elements, and how many others of a title's length, are compared with the titles.
const MAX_CANDIDATES: usize = 24;
/// A page with this many `h1` elements, none like its title, uses them for its sections.
const MIN_SECTIONS: usize = 3;
/// How far up a heading's surroundings are looked at.
const NEAR_ANCESTORS: usize = 3;

/// The worst [`rank`] of an element that is marked as a title.
const MARKED_RANK: u8 = 4;

pub(super) fn find(view: &View<'_>, titles: &Titles, site: &Site) -> Option<ItemId> {
    let first_level = view.ids().filter(|&index| view.items[index].tag == Tag::H1 && has_headline_size(view, index));
    let mut best: Option<(usize, ItemId)> = None;
    let mut unlike = Vec::new();
    for index in first_level.take(MAX_CANDIDATES) {
        let key = key(&view.line(index));
        if key.is_empty() || is_logo(view, index, site.is(&key)) {
            continue;
        }
        let may_be_site = site.is(&key) || titles.suffix_key.as_ref() == Some(&key);
        let likeness = if may_be_site { 0 } else { titles.likeness(&key) };
        let is_prominent = !is_in_furniture(view, index) && !UNSEEN.is_in(view.items[index].text);
        let score = 2 * likeness + usize::from(is_prominent);
        if likeness >= ALIKE && best.is_none_or(|(best, _)| score > best) {
            best = Some((score, index));
        } else if is_prominent {
            unlike.push((may_be_site, index));
        }
    }
    if let Some((_, index)) = best {
        return Some(index);
    }
    // A list's entries are linked, and a manual's sections numbered.
    let is_entry = |&(_, index): &(bool, ItemId)| {
        view.descendants(index).any(|inner| view.items[inner].tag == Tag::A && view.size(inner) == view.size(index))
            || view.line(index).starts_with(|c: char| c.is_ascii_digit())
    };
    let are_sections = unlike.len() >= MIN_SECTIONS
        && titles.declared.first().is_some_and(|title| title.is_specific || unlike.iter().all(is_entry));
    let first = unlike.iter().min().filter(|_| !are_sections);
    match (repeating_title(view, titles, site), first) {
        (Some((rank, index)), Some(&(may_be_site, _))) if rank == 2 || (may_be_site && rank <= MARKED_RANK) => {
            Some(index)
        }
        (_, Some(&(_, index))) => Some(index),
        (repeating, None) => repeating.map(|(_, index)| index),
    }
}

fn has_headline_size(view: &View<'_>, index: ItemId) -> bool {
    (1..=MAX_HEADLINE_SIZE).contains(&view.size(index)) && view.descendants(index).len() <= MAX_HEADLINE_ITEMS
}

fn is_logo(view: &View<'_>, index: ItemId, is_site_name: bool) -> bool {
    let mut around = view.ancestors(index).take(1).chain(view.subtree(index));
    LOGO.is_in(view.items[index].text)
        || around.any(|near| view.items[near].tag == Tag::A && (is_site_name || leads_home(view, near)))
        || (is_site_name && view.ancestors(index).take(NEAR_ANCESTORS).any(|up| view.items[up].tag == Tag::Header))
}

fn is_in_furniture(view: &View<'_>, index: ItemId) -> bool {
    view.ancestors(index).any(|up| matches!(view.items[up].tag, Tag::Nav | Tag::Footer | Tag::Aside | Tag::Dialog))
}

/// The most headline-like element, other than an `h1`, whose text is a declared title or the main part of one,
/// after its [`rank`].
fn repeating_title(view: &View<'_>, titles: &Titles, site: &Site) -> Option<(u8, ItemId)> {
    let mut wanted = Vec::new();
    for title in &titles.declared {
        let parts = parts(&title.text);
        let longest = parts.iter().rev().max_by_key(|part| part.len()).cloned();
        let leading =
            parts.iter().rev().take(3).map(|part| 0..part.end).filter(|part| part.end * 4 >= title.text.len());
        wanted.extend(leading.chain(longest).map(|part| (size(&title.text[part.clone()]), key(&title.text[part]))));
    }
    wanted.retain(|(_, key)| !key.is_empty() && !site.is(key) && titles.suffix_key.as_ref() != Some(key));
    let mut is_wanted_size = [false; MAX_HEADLINE_SIZE as usize + 1];
    for (size, _) in wanted.iter().filter(|(size, _)| *size <= MAX_HEADLINE_SIZE) {
        is_wanted_size[*size as usize] = true;
    }
    let sized = view.ids().filter(|&index| {
        view.items[index].tag != Tag::None && is_wanted_size.get(view.size(index) as usize) == Some(&true)
    });
    let ranked = sized.filter_map(|index| Some((rank(view, index)?, index))).take(MAX_CANDIDATES);
    let repeating = ranked.filter(|&(_, index)| {
        let shown = key(&view.line(index));
        wanted.iter().any(|(_, key)| *key == shown) && !is_in_furniture(view, index) && !is_in_trail(view, index)
    });
    repeating.min()
}

/// Lower is more like a headline. An element that is not marked out in any way is none.
fn rank(view: &View<'_>, index: ItemId) -> Option<u8> {
    let item = &view.items[index];
    match item.tag.heading_level() {
        _ if !has_headline_size(view, index) => None,
        Some(1) => None,
        Some(level) => Some(level),
        None if TITLE_PARTS.is_in(item.text) => Some(MARKED_RANK),
        None if item.is(Marks::HAS_ID)
            && view.node(index).attribute("id").is_some_and(|id| TITLE_ID_PARTS.is_in(&id)) =>
        {
            Some(MARKED_RANK)
        }
        None if matches!(item.tag, Tag::B | Tag::Strong | Tag::Font | Tag::Big | Tag::Legend) => Some(7),
        None => matches!(item.tag, Tag::Div | Tag::P | Tag::Td).then_some(8),
    }
}

/// Whether the item is the last step of a breadcrumb trail.
fn is_in_trail(view: &View<'_>, index: ItemId) -> bool {
    let mut around = [index].into_iter().chain(view.ancestors(index).take(NEAR_ANCESTORS));
    !view.items[index].tag.is_heading() && around.any(|near| TRAIL.is_in(view.items[near].text))
}
