//! Finds who wrote the page.

use super::Page;
use super::clues::{Clues, Vicinity};
use super::linked_data::Class;
use super::names::{self, MAX_NAMES_BYTES};
use super::title::Titles;
use super::words::{key, names_any};
use crate::content::{Marks, View};
use crate::html::Tag;
use crate::text::collapse;

const AUTHOR_METAS: [&str; 7] =
    ["citation_author", "parsely-author", "author", "article:author", "dc.creator", "sailthru.author", "byl"];
/// Papers with more authors than this are cited by the first few.
const MAX_AUTHORS: usize = 32;
/// An element with more text than this is a biography or a post, and the name is in a smaller one.
const MAX_BYLINE_SIZE: u32 = 120;
/// An avatar, a name and a few icons.
const MAX_BYLINE_ITEMS: usize = 60;
/// How many items past the headline's vicinity are searched for an author's box.
const MAX_FAR_ITEMS: usize = 3000;

/// `is_dated` says that the page has a date of publication, as pages that have an author mostly do.
pub(super) fn find(page: &Page<'_>, near: &Vicinity<'_>, titles: &Titles, is_dated: bool) -> Option<String> {
    let linked = |class: Class| {
        page.data
            .of(class)
            .find_map(|thing| joined(thing.all("author").take(MAX_AUTHORS).filter_map(|author| page.data.name(author))))
    };
    let meta = || AUTHOR_METAS.iter().find_map(|name| joined(page.declared.metas(name).take(MAX_AUTHORS)));
    let is_person = |name: &String| !titles.is_site(&key(name));
    let of_work = linked(Class::Work);
    (of_work.clone().filter(is_person))
        .or_else(|| meta().filter(|_| is_dated).filter(is_person))
        .or_else(|| linked(Class::Page).filter(is_person))
        .or_else(|| near.items().find_map(|index| byline_at(page.view, near, index, is_dated)))
        .or_else(|| far(page.view, near).filter(|_| is_dated))
        .or(of_work)
}

fn joined(values: impl Iterator<Item = String>) -> Option<String> {
    let mut names: Vec<String> = Vec::new();
    for name in values.filter_map(|value| names::declared(&value)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    (!names.is_empty()).then(|| names.join(", "))
}

fn byline_at(view: &View<'_>, near: &Vicinity<'_>, index: usize, is_dated: bool) -> Option<String> {
    if !(1..=MAX_BYLINE_SIZE).contains(&view.size(index)) {
        return None;
    }
    let name = if view.items[index].is(Marks::TEXT) {
        labelled(view, near, index)
    } else {
        is_marked(view, index, is_dated).then(|| name_in(view, index)).flatten()
    };
    name.filter(|_| !near.is_elsewhere(index))
}

/// The name in an author's box or a signature under the text.
fn far(view: &View<'_>, near: &Vicinity<'_>) -> Option<String> {
    let items = (near.after.end..view.len()).take(MAX_FAR_ITEMS);
    let mut marked = items.filter(|&index| {
        (1..=MAX_BYLINE_SIZE).contains(&view.size(index)) && Clues::at(view, index).has(Clues::AUTHOR)
    });
    marked.find_map(|index| name_in(view, index).filter(|_| !near.is_elsewhere(index)))
}

fn is_marked(view: &View<'_>, index: usize, is_dated: bool) -> bool {
    let clues = Clues::at(view, index);
    clues.has(Clues::AUTHOR)
        || (is_dated && clues.has(Clues::USER) && clues.has(Clues::NAME))
        || is_author_link(view, index, is_dated)
}

fn is_author_link(view: &View<'_>, index: usize, is_dated: bool) -> bool {
    const AUTHOR_PATHS: [&str; 3] = ["/author/", "/authors/", "/autor/"];
    const MEMBER_PATHS: [&str; 8] =
        ["/u/", "/user/", "/users/", "/member", "/profile/", "user?id=", "space-uid", "/people/"];
    let link = view.node(index);
    let leads_to =
        |paths: &[&str]| link.attribute("href").is_some_and(|href| paths.iter().any(|path| href.contains(path)));
    view.items[index].tag == Tag::A
        && (link.attribute("rel").is_some_and(|rel| names_any(&rel, &["author"]))
            || leads_to(&AUTHOR_PATHS)
            || (is_dated && leads_to(&MEMBER_PATHS)))
}

/// The name in an element that is marked as the author's.
fn name_in(view: &View<'_>, index: usize) -> Option<String> {
    if view.descendants(index).len() > MAX_BYLINE_ITEMS {
        return None;
    }
    let has_text = |&inner: &usize| view.size(inner) > 1;
    let is_name = |&inner: &usize| Clues::at(view, inner).has(Clues::NAME);
    let inner = view.descendants(index).filter(has_text).find(is_name).unwrap_or(index);
    let first = (inner..view.end(inner)).filter(has_text).find(|&text| view.items[text].is(Marks::TEXT))?;
    let clues = Clues::at(view, view.parent(first));
    if clues.has(Clues::DATE) && !clues.has(Clues::AUTHOR) && names::after_label(view.items[first].text).is_none() {
        return None;
    }
    names::shown(&run_from(view, first, view.end(inner)))
}

/// The name after a label such as "By".
fn labelled(view: &View<'_>, near: &Vicinity<'_>, index: usize) -> Option<String> {
    let text = view.items[index].text;
    let start = names::after_label(text).map(|_| 0).or_else(|| label_within(text))?;
    let run = run_from(view, index, view.len());
    let byline = if start == 0 { &run } else { &run[label_within(&run)?..] };
    let is_linked = names::after_label(&text[start..]).is_some_and(str::is_empty);
    let name = names::shown(byline).filter(|name| names::is_capitalized(name) || (is_linked && !name.contains(' ')))?;
    let is_heading = view.items[view.parent(index)].tag.heading_level().is_some_and(|level| level <= 3);
    (near.line_size(index) <= MAX_BYLINE_SIZE && !is_heading).then_some(name)
}

/// Where the label starts in a line such as "Posted on 1 May 2020 by Ann".
fn label_within(text: &str) -> Option<usize> {
    let at = [" by", " By", " von", "作者"].into_iter().find_map(|label| text.find(label))?;
    let follows_date = text[..at].trim_end().ends_with(|c: char| c.is_ascii_digit() || !c.is_alphanumeric());
    (follows_date && names::after_label(&text[at..]).is_some()).then_some(at)
}

/// The text from an item on, for as long as it continues a label or a list of names.
fn run_from(view: &View<'_>, first: usize, end: usize) -> String {
    const JOINERS: [&str; 7] = [",", "&", "and", "und", "et", "y", "、"];
    let mut run = String::new();
    let mut is_open = true;
    for item in view.items[first..end].iter().take(MAX_BYLINE_ITEMS).filter(|item| item.is(Marks::TEXT)) {
        let part = item.text.trim();
        let is_joiner = JOINERS.contains(&part) || part == ", and";
        if part.is_empty() || (is_open && part == ":") {
            continue;
        }
        if !(is_open || is_joiner) || run.len() + part.len() > MAX_NAMES_BYTES {
            break;
        }
        run.extend([if part.starts_with(',') { "" } else { " " }, part]);
        let label = &part[label_within(part).unwrap_or(0)..];
        is_open = is_joiner || names::after_label(label).is_some_and(str::is_empty);
    }
    let run = collapse(&run);
    JOINERS.iter().find_map(|joiner| run.strip_suffix(joiner)?.strip_suffix(' ')).unwrap_or(&run).to_owned()
}
