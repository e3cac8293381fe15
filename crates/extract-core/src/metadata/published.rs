//! Finds the date of publication.

use url::Url;

use super::Page;
use super::clues::{Clues, Vicinity};
use super::date::{self, Date, Order};
use super::linked_data::{Class, text};
use super::words::names_any;
use crate::content::Marks;
use crate::html::Tag;

#[rustfmt::skip]
const PUBLISHED_METAS: [&str; 18] = [
    "article:published_time", "datePublished", "og:published_time", "og:article:published_time", "article:published",
    "citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "parsely-pub-date", "pubdate",
    "publishdate", "publish-date", "publish_date", "published_time", "publication_date", "sailthru.date", "dateCreated",
];
/// These may be the date of anything, so a dateline counts for more.
const DATE_METAS: [&str; 5] = ["date", "dc.date", "dcterms.date", "dcterms.created", "dc.date.created"];

#[rustfmt::skip]
const MODIFIED_LABELS: [&str; 13] = [
    "updat", "modifi", "edited", "revised", "reviewed", "aktualisiert", "mis à jour", "actualiza", "aggiornat",
    "atualiza", "更新", "修改", "编辑于",
];
/// Dates in a thread that are about a member and not a post.
const MEMBER_LABELS: [&str; 7] = ["join", "regist", "since", "last ", "beigetreten", "注册", "登录"];

/// A line with more text than this is prose, and its dates are not the page's.
const MAX_DATELINE_SIZE: u32 = 130;
/// Room for a label and a date with its weekday.
const DATE_BYTES: usize = 160;
/// How much of the text before a date is its label.
const LABEL_BYTES: usize = 24;

pub(super) fn find(page: &Page<'_>, near: &Vicinity<'_>, url: Option<&Url>, order: Order) -> Option<Date> {
    let parse = |value: String| parse(&value, order);
    let linked = |class: Class, key: &str| page.data.of(class).find_map(|thing| parse(text(thing, key)?));
    let meta = |names: &[&str]| names.iter().find_map(|name| page.declared.metas(name).find_map(parse));
    let declared = linked(Class::Work, "datePublished")
        .or_else(|| meta(&PUBLISHED_METAS))
        .or_else(|| linked(Class::Page, "datePublished"))
        .or_else(|| linked(Class::Work, "dateCreated"));
    declared.or_else(|| {
        let shown = shown(page, near, order);
        (shown.published.or_else(|| meta(&DATE_METAS))).or_else(|| in_address(url?)).or(shown.modified)
    })
}

fn parse(value: &str, order: Order) -> Option<Date> {
    date::find(value, order).map(|(date, _)| date).or_else(|| Date::compact(value.get(..8)?))
}

#[derive(Default)]
struct Shown {
    published: Option<Date>,
    modified: Option<Date>,
}

/// The dates beside the headline, or else in the first element that is marked as the date of publication.
fn shown(page: &Page<'_>, near: &Vicinity<'_>, order: Order) -> Shown {
    let view = page.view;
    let mut shown = Shown::default();
    let marked = (near.after.end..view.len()).filter(|&index| is_marked(page, index)).take(1);
    for index in near.items().chain(marked) {
        let item = &view.items[index];
        let found = if item.is(Marks::TEXT) {
            in_text(page, near, index, order)
        } else if item.tag == Tag::Time || item.tag == Tag::Other || is_marked(page, index) {
            in_element(page, index, order).map(|date| (date, label_before(page, index)))
        } else {
            None
        };
        let Some((date, label)) = found.filter(|_| !near.is_elsewhere(index)) else { continue };
        let element = if item.is(Marks::TEXT) { view.parent(index) } else { index };
        let is_modified =
            Clues::at(view, element).has(Clues::MODIFIED) && !names_any(view.items[element].text, &["publ"]);
        if is_modified || names_any(&label, &MODIFIED_LABELS) {
            shown.modified.get_or_insert(date);
        } else if !names_any(&label, &MEMBER_LABELS) {
            shown.published = Some(date);
            break;
        }
    }
    shown
}

fn is_marked(page: &Page<'_>, index: usize) -> bool {
    page.view.items[index].is(Marks::HAS_ROLE)
        && page.view.node(index).attribute("itemprop").is_some_and(|name| name.contains("datePublished"))
}

fn in_element(page: &Page<'_>, index: usize, order: Order) -> Option<Date> {
    let element = page.view.node(index);
    ["datetime", "content", "title"].into_iter().find_map(|name| parse(&element.attribute(name)?, order))
}

/// A date that starts in this text node, and the label before it.
fn in_text(page: &Page<'_>, near: &Vicinity<'_>, index: usize, order: Order) -> Option<(Date, String)> {
    let own = page.view.items[index].text;
    if !(1..=MAX_DATELINE_SIZE).contains(&page.view.size(index)) || !own.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let text = near.text_from(index, DATE_BYTES);
    let (date, start) = date::find(&text, order).filter(|&(_, start)| start < own.trim().len())?;
    let is_heading = page.view.ancestors(index).take(2).any(|up| matches!(page.view.items[up].tag, Tag::H1 | Tag::H2));
    let label = if start > 0 { tail(&text[..start]).to_owned() } else { label_before(page, index) };
    (near.line_size(index) <= MAX_DATELINE_SIZE && !is_heading).then_some((date, label))
}

/// The end of the text that comes before the item.
fn label_before(page: &Page<'_>, index: usize) -> String {
    /// A label is in the same element as its value, or the one before.
    const MAX_ITEMS: usize = 6;
    let mut preceding = page.view.items[..index].iter().rev().take(MAX_ITEMS);
    let label = preceding.find(|item| item.is(Marks::TEXT) && !item.text.trim().is_empty());
    label.map_or("", |item| tail(item.text.trim_end())).to_owned()
}

/// A label starts after the last number, which belongs to the date before.
fn tail(text: &str) -> &str {
    let text = text.rsplit(|c: char| c.is_ascii_digit()).next().unwrap_or(text);
    (text.len().saturating_sub(LABEL_BYTES)..text.len()).find_map(|start| text.get(start..)).unwrap_or("")
}

/// `/2024/01/31/`, `/2024-01-31-slug`, `/2024/jan/31/` or `/20240131/`.
fn in_address(url: &Url) -> Option<Date> {
    let path = url.path();
    let written = date::find(path, Order::Unknown).filter(|&(_, start)| path[..start].ends_with('/'));
    let whole = written.filter(|&(_, start)| {
        // In `/2024/01/10-tips` the number starts the slug.
        let mut segments = path[start..].split('/');
        segments.next().is_some_and(|year| year.len() > 4) || segments.nth(1).is_some_and(|day| day.len() <= 2)
    });
    whole.map(|(date, _)| date).or_else(|| path.split('/').find_map(Date::compact))
}
