//! Finds the dates of publication and revision.

use std::ops::RangeInclusive;

use url::Url;

use super::Page;
use super::clues::{Clues, Vicinity};
use super::date::{self, Date, Order};
use super::linked_data::{Class, text};
use super::words::names_any;
use crate::base::text::mentions;
use crate::lexicon::dates::{MODIFIED, PUBLISHED, UNRELATED};
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// Beside any name that speaks of a time of publication, such as `parsely-pub-date`.
const PUBLISHED_METAS: [&str; 6] =
    ["article:published_time", "datePublished", "citation_date", "dc.date.issued", "dcterms.issued", "dateCreated"];
/// How other names end that may be the date of anything, so that a dateline counts for more.
const DATE_META_ENDINGS: [&str; 3] = [".date", ".created", "_online_date"];

const MODIFIED_METAS: [&str; 6] = [
    "article:modified_time",
    "dateModified",
    "og:updated_time",
    "dcterms.modified",
    "dc.date.modified",
    "last-modified",
];

/// From `1.2.2020` to a label with a weekday, a date and a time.
const DATE_SIZES: RangeInclusive<u32> = 8..=60;
/// A date this many characters from the headline is the page's own, whatever the page declares.
const DATELINE_REACH: u32 = 200;
/// A line with more text than this is prose, and its dates are not the page's.
const MAX_DATELINE_SIZE: u32 = 130;
/// With more lower-case words than this, a full stop and no label, a short line is prose too.
const MAX_DATELINE_WORDS: usize = 7;
/// A heading that holds more than a weekday and a date is a title.
const MAX_DATE_HEADING_SIZE: u32 = 28;
/// Room for a label and a date with its weekday.
const DATE_BYTES: usize = 160;
/// How much of the text before a date is its label.
const LABEL_BYTES: usize = 24;

pub(super) fn find(page: &Page<'_>, near: &Vicinity<'_>, url: Option<&Url>, order: Order) -> Option<Date> {
    let parse = |value: String| parse(&value, order);
    let linked = |class: Class, key: &str| page.data.of(class).find_map(|thing| parse(text(thing, key)?));
    let meta = |names: &[&str]| names.iter().find_map(|name| page.declared.metas(name).find_map(parse));
    let meta_where = |test: fn(&str) -> bool| page.declared.metas_where(test).find_map(parse);
    let declared = linked(Class::Work, "datePublished")
        .or_else(|| meta(&PUBLISHED_METAS))
        .or_else(|| linked(Class::Page, "datePublished"))
        .or_else(|| meta_where(names_publication))
        .or_else(|| linked(Class::Work, "dateCreated"));
    let dates = |size: u32| near.within(size).filter_map(|index| date_at(page, near, index, order));
    let is_first_publication = |&(_, meaning): &(Date, Meaning)| meaning != Meaning::Modified;
    if let Some(declared) = declared {
        // Moving a site to a new system resets the dates that it declares. One day apart is only the time zone.
        let dateline = dates(DATELINE_REACH).find(is_first_publication).map(|(date, _)| date);
        return dateline.filter(|shown| shown.next_day() < declared).or(Some(declared));
    }
    let (mut shown, revised): (Vec<_>, Vec<_>) = dates(u32::MAX).partition(is_first_publication);
    shown.dedup_by_key(|(date, _)| *date);
    // Dates that run from newest to oldest are those of a list's entries. A thread's run the other way.
    let is_list = matches!(*shown, [(first, _), (second, _), (third, _), ..] if first > second && second > third);
    let first = |dates: &[(Date, Meaning)]| dates.first().map(|&(date, _)| date).filter(|_| !is_list);
    (first(&shown).or_else(|| meta_where(names_date)))
        .or_else(|| in_address(url?))
        .or_else(|| further_down(page, near, order).filter(|_| !is_list))
        // Where "Updated" is the whole dateline, it is the date on which this text was published.
        .or(first(&revised))
}

/// A declared date of revision, else one that the dateline labels so.
pub(super) fn modified(page: &Page<'_>, near: &Vicinity<'_>, order: Order) -> Option<Date> {
    let linked = |class: Class| page.data.of(class).find_map(|thing| parse(&text(thing, "dateModified")?, order));
    let shown = |index: ItemId| {
        // One text may have both dates, and then that of publication is the one that it stands for.
        let item = &page.view.items[index];
        let is_short = item.is(Marks::TEXT) && DATE_SIZES.contains(&(page.view.size(index) / 2));
        let label = (is_short && date::may_have_year(item.text)).then(|| MODIFIED.find(item.text)).flatten();
        let own = label.and_then(|label| date::find(&item.text[label..], order).filter(|&(_, at)| at <= LABEL_BYTES));
        let (date, meaning) = date_at(page, near, index, order)?;
        own.map(|(date, _)| date).or((meaning == Meaning::Modified).then_some(date))
    };
    linked(Class::Work)
        .or_else(|| MODIFIED_METAS.iter().find_map(|name| parse(&page.declared.meta(&[name])?, order)))
        .or_else(|| linked(Class::Page))
        .or_else(|| near.within(DATELINE_REACH).find_map(shown))
}

/// The first date among the items around a post that is not labelled as that of something else.
pub(crate) fn date_among(
    view: &View<'_>,
    mut items: impl Iterator<Item = ItemId>,
    language: Option<&str>,
) -> Option<String> {
    let order = Order::of(language);
    let is_own = |label: &str| !UNRELATED.is_in(label) && !MODIFIED.is_in(label);
    let date = items.find_map(|index| {
        let (item, size) = (&view.items[index], view.size(index));
        if !item.is(Marks::TEXT) {
            let may_have = item.tag != Tag::None && size <= *DATE_SIZES.end() && item.tag != Tag::Img;
            return may_have.then(|| in_element(view, index, order))?.filter(|_| is_own(&label_before(view, index)));
        }
        let text = crate::base::text::collapse(Some(item.text).filter(|_| (1..=MAX_DATELINE_SIZE).contains(&size))?);
        let label = |start: usize| if start > 0 { tail(&text[..start]).to_owned() } else { label_before(view, index) };
        date::all(&text, order).find(|&(_, start)| is_own(&label(start))).map(|(date, _)| date)
    });
    date.map(|date| date.to_string())
}

fn names_publication(name: &str) -> bool {
    mentions(name, "pub")
        && names_any(name, &["date", "time", "published"])
        && !names_any(name, &["modif", "updat", "unpub"])
}

fn names_date(name: &str) -> bool {
    let ends_with = |ending: &str| {
        name.as_bytes()[name.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
    };
    name.eq_ignore_ascii_case("date") || DATE_META_ENDINGS.into_iter().any(ends_with)
}

fn parse(value: &str, order: Order) -> Option<Date> {
    const MAX_PRINTED_WORDS: usize = 12;
    // C and Java print the time between the day and the year: `Tue Mar 05 10:00:00 CET 2024`.
    let printed = || match value.splitn(MAX_PRINTED_WORDS, ' ').collect::<Vec<_>>()[..] {
        [_, month, day, time, .., year] if time.contains(':') => date::find(&[month, day, year].join(" "), order),
        _ => None,
    };
    let written = date::find(value, order).or_else(printed).map(|(date, _)| date);
    written.or_else(|| Date::compact(value.get(..8)?)).or_else(|| Date::from_timestamp(value))
}

/// A date further from the headline counts if it is labelled, or is the only one that is marked up as a date.
fn further_down(page: &Page<'_>, near: &Vicinity<'_>, order: Order) -> Option<Date> {
    let view = page.view;
    let may_be_dateline = |&index: &ItemId| match view.items[index].tag {
        Tag::Time => true,
        Tag::None => {
            let text = view.items[index].text;
            DATE_SIZES.contains(&view.size(index))
                && text.as_bytes().windows(2).any(|pair| matches!(pair, b"20" | b"19"))
                && (PUBLISHED.is_in(text) || Clues::at(view, view.parent(index)).intersects(Clues::DATE))
        }
        _ => is_marked(page, index),
    };
    let dates = near.beyond().filter(may_be_dateline).filter_map(|index| date_at(page, near, index, order));
    let mut dates = dates.filter(|&(_, meaning)| meaning != Meaning::Modified);
    let (first, meaning) = dates.next()?;
    (meaning == Meaning::Published || dates.all(|(other, _)| other == first)).then_some(first)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Published,
    Modified,
    Unstated,
}

fn date_at(page: &Page<'_>, near: &Vicinity<'_>, index: ItemId, order: Order) -> Option<(Date, Meaning)> {
    let view = page.view;
    let item = &view.items[index];
    let (date, label, element) = if item.is(Marks::TEXT) {
        let (date, label) = in_text(page, near, index, order)?;
        (date, label, view.parent(index))
    } else if item.tag == Tag::Time || item.tag == Tag::Other || is_marked(page, index) {
        (in_element(view, index, order)?, label_before(view, index), index)
    } else {
        return None;
    };
    let is_classed_modified =
        Clues::at(view, element).intersects(Clues::MODIFIED) && !mentions(view.items[element].text, "publ");
    let meaning = if MODIFIED.is_in(&label) || is_classed_modified {
        Meaning::Modified
    } else if PUBLISHED.is_in(&label) || is_marked(page, element) {
        Meaning::Published
    } else {
        Meaning::Unstated
    };
    (!UNRELATED.is_in(&label) || meaning == Meaning::Modified)
        .then_some((date, meaning))
        .filter(|_| !near.is_elsewhere(index))
}

fn is_marked(page: &Page<'_>, index: ItemId) -> bool {
    page.view.items[index].is(Marks::HAS_ROLE)
        && page.view.node(index).attribute("itemprop").is_some_and(|name| name.contains("datePublished"))
}

fn in_element(view: &View<'_>, index: ItemId, order: Order) -> Option<Date> {
    let element = view.node(index);
    ["datetime", "content", "title"].into_iter().find_map(|name| parse(&element.attribute(name)?, order))
}

/// A date that starts in this text node, if possible not that of a revision, and the label before it.
fn in_text(page: &Page<'_>, near: &Vicinity<'_>, index: ItemId, order: Order) -> Option<(Date, String)> {
    let own = page.view.items[index].text;
    if !(1..=MAX_DATELINE_SIZE).contains(&page.view.size(index)) || !own.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let text = near.text_from(index, DATE_BYTES);
    if !date::may_have_year(&text) {
        return None;
    }
    let label = |start: usize| if start > 0 { tail(&text[..start]).to_owned() } else { label_before(page.view, index) };
    let dates = date::all(&text, order).take_while(|&(_, start)| start < own.trim().len());
    let found = dates.map(|(date, start)| (date, label(start))).min_by_key(|(_, label)| MODIFIED.is_in(label))?;
    let is_title = |up: ItemId| page.view.items[up].tag.is_heading() && page.view.size(up) > MAX_DATE_HEADING_SIZE;
    let is_sentence = own.trim_end().ends_with('.')
        && own.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() > MAX_DATELINE_WORDS
        && !PUBLISHED.is_in(&found.1)
        && !MODIFIED.is_in(&found.1);
    let is_dateline = near.line_size(index) <= MAX_DATELINE_SIZE && !is_sentence;
    (is_dateline && !page.view.ancestors(index).take(2).any(is_title)).then_some(found)
}

/// The end of the text that comes before the item.
fn label_before(view: &View<'_>, index: ItemId) -> String {
    /// A label is in the same element as its value, or the one before.
    const MAX_ITEMS: usize = 6;
    let mut preceding = view.items[ItemId::FIRST.to(index)].iter().rev().take(MAX_ITEMS);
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
