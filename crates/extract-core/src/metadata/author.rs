//! Finds who wrote the page.

use super::Page;
use super::clues::{Clues, Vicinity};
use super::declared::AUTHOR_NAME;
use super::linked_data::Class;
use super::names::{self, MAX_NAMES_BYTES};
use super::site::Site;
use super::words::{key, names_any};
use crate::base::text::{collapse, mentions};
use crate::lexicon::names::{ACCOUNT_PATHS, AUTHOR_PATHS, MEMBER_PATHS, NOT_NAME};
use crate::lexicon::{Words, bylines};
use crate::parse::Tag;
use crate::types::Kind;
use crate::view::{ItemId, Marks, View};

const AUTHOR_METAS: [&str; 7] =
    ["parsely-author", "author", "article:author", "dc.creator", "dcterms.creator", "sailthru.author", "byl"];
/// A page that describes more works than this is a list of them.
const MAX_WORKS: usize = 4;
/// Papers with more authors than this are cited by the first few.
const MAX_AUTHORS: usize = 32;
/// An element with more text than this is a biography or a post, and the name is in a smaller one.
const MAX_BYLINE_SIZE: u32 = 120;
/// A byline this many characters from the headline is the page's own, whatever the page declares.
const BYLINE_REACH: u32 = 120;
/// An avatar, a name and a few icons.
const MAX_BYLINE_ITEMS: usize = 60;

/// How strong a name's claim is to be the author's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Credit {
    /// The site's own name, or a company's.
    #[default]
    Publisher,
    Name,
    /// A person's full name on a page with a date.
    Person,
    /// A full name that is declared as the author of an article or a paper.
    Work,
}

impl Credit {
    /// The names on a shop's page or a list are mostly those of makers, reviewers and the entries' authors.
    pub fn needed(kind: Kind) -> Self {
        match kind {
            Kind::Article | Kind::Forum | Kind::Feed => Self::Publisher,
            Kind::Documentation => Self::Name,
            Kind::Service => Self::Person,
            _ => Self::Work,
        }
    }
}

/// `is_dated` says that the page has a date of publication. Pages without one are mostly not articles, and a name in
/// their `<meta>` is the company's or the web designer's.
pub(super) fn find(page: &Page<'_>, near: &Vicinity<'_>, site: &Site, is_dated: bool) -> Option<(String, Credit)> {
    let linked = |class: Class| {
        page.data.of(class).take(MAX_WORKS).find_map(|thing| {
            ["author", "creator"].into_iter().find_map(|key| {
                joined(thing.all(key).flat_map(|author| page.data.names(author, key)).take(MAX_AUTHORS))
            })
        })
    };
    let cited = || {
        joined(page.declared.metas("citation_author").take(MAX_AUTHORS).map(names::given_name_first)).or_else(|| {
            let all = page.declared.meta(&["citation_authors"])?;
            joined(all.split(';').take(MAX_AUTHORS).map(|name| names::given_name_first(name.trim().to_owned())))
        })
    };
    let (of_work, of_page) = (linked(Class::Work).or_else(cited), || in_meta(page).or_else(|| linked(Class::Page)));
    let is_person = |name: &String| !site.is(&key(name)) && !names::is_company(name);
    // A single word may be the account that pasted the text in.
    if let Some(name) = of_work.clone().filter(|name| is_person(name) && name.contains(' ')) {
        return Some((signed_instead(page.view, near, &name).unwrap_or(name), Credit::Work));
    }
    let name = weigh(page.view, near, [of_work, of_page()], &is_person, is_dated)?;
    let credit = match name.split(',').next() {
        _ if !is_person(&name) => Credit::Publisher,
        Some(first) if is_dated && names::is_personal(first) => Credit::Person,
        _ => Credit::Name,
    };
    Some((name, credit))
}

/// A guest's byline right under the headline, where the page declares the editor who put the text up.
fn signed_instead(view: &View<'_>, near: &Vicinity<'_>, declared: &str) -> Option<String> {
    let texts = || near.within(BYLINE_REACH).filter(|&index| view.items[index].is(Marks::TEXT));
    let shown = texts().find_map(|index| labelled(view, near, index).filter(|_| !near.is_elsewhere(index)))?;
    let is_shown = |word: &str| texts().any(|index| mentions(view.items[index].text, word));
    (names::is_personal(shown.split(',').next()?)
        && !declared.split([' ', ',']).filter(|it| it.len() > 2).any(is_shown))
    .then_some(shown)
}

/// Chooses between what the page shows and the weaker names that it declares, for its work and for itself.
fn weigh(
    view: &View<'_>,
    near: &Vicinity<'_>,
    [of_work, of_page]: [Option<String>; 2],
    is_person: &dyn Fn(&String) -> bool,
    is_dated: bool,
) -> Option<String> {
    let declared =
        of_work.clone().filter(is_person).or_else(|| of_page.clone().filter(|name| is_dated && is_person(name)));
    if declared.as_ref().is_some_and(|name| name.contains(' ')) {
        return declared;
    }
    let search = |items: &mut dyn Iterator<Item = ItemId>, name_at: &dyn Fn(ItemId) -> Option<String>| {
        let mut small = items.filter(|&index| (1..=MAX_BYLINE_SIZE).contains(&view.size(index)));
        small.find_map(|index| name_at(index).filter(|_| !near.is_elsewhere(index)))
    };
    let stated = search(&mut near.items(), &|index| stated(view, near, index, is_dated && declared.is_none()));
    let is_shown = |name: &str| {
        near.items().any(|index| view.items[index].is(Marks::TEXT) && view.items[index].text.trim() == name)
    };
    let marked = || search(&mut near.items(), &|index| marked(view, index));
    (stated.filter(|name| declared.is_none() || name.contains(' ')))
        .or_else(|| {
            marked().filter(|name| declared.as_ref().is_none_or(|it| names::is_personal(name) && !is_shown(it)))
        })
        .or(declared)
        .or_else(|| search(&mut near.beyond().take_while(|_| is_dated), &|index| signed(view, near, index)))
        .or(of_work)
        .or(of_page.filter(|name| is_dated || (is_person(name) && name.split(", ").all(names::is_personal))))
}

fn in_meta(page: &Page<'_>) -> Option<String> {
    let on_card = || {
        names::after_label(&page.declared.meta(&["twitter:label1"])?)?;
        names::declared(&page.declared.meta(&["twitter:data1"])?)
    };
    // Forum software and web agencies put their own name here.
    let software = page.declared.meta(&["generator"]).unwrap_or_default();
    let is_maker = |name: &str| name.split(' ').next() == software.split(' ').next() || names::is_company(name);
    let named = |meta: &&str| {
        // Dublin Core recommends `Doe, Jane`. With more words before the comma it is a list, or a name and a title.
        let is_inverted =
            |name: &str| meta.starts_with("dc") && name.split(' ').next().is_some_and(|it| it.ends_with(','));
        let names = page.declared.metas(meta).take(MAX_AUTHORS).filter(|name| !is_maker(name));
        joined(names.map(|name| if is_inverted(&name) { names::given_name_first(name) } else { name }))
    };
    // In a thread, each post has its own.
    let in_microdata = || names::declared(&page.declared.meta(&[AUTHOR_NAME])?);
    AUTHOR_METAS.iter().find_map(named).or_else(on_card).or_else(in_microdata)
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

/// A name that the page says is the author's, by a label, a link or the class of the name itself.
fn stated(view: &View<'_>, near: &Vicinity<'_>, index: ItemId, may_be_member: bool) -> Option<String> {
    if view.items[index].is(Marks::TEXT) {
        return labelled(view, near, index);
    }
    let clues = Clues::at(view, index);
    let is_name = clues.intersects(Clues::NAME)
        && (clues.intersects(Clues::AUTHOR) || (may_be_member && clues.intersects(Clues::USER)));
    (is_name || is_author_link(view, index, may_be_member)).then(|| name_in(view, index))?
}

/// What looks like a name in an element that has to do with the author.
fn marked(view: &View<'_>, index: ItemId) -> Option<String> {
    let name = Clues::at(view, index).intersects(Clues::AUTHOR).then(|| name_in(view, index))??;
    (names::is_capitalized(&name) || !name.contains(' ')).then_some(name)
}

/// The name in an author's box or a signature under the text, where a bare "by" may be a book's or a picture's.
fn signed(view: &View<'_>, near: &Vicinity<'_>, index: ItemId) -> Option<String> {
    let item = &view.items[index];
    if !item.is(Marks::TEXT) {
        return marked(view, index).or_else(|| is_author_link(view, index, false).then(|| name_in(view, index))?);
    }
    let text = item.text.trim();
    let is_phrase = text.len() - names::after_label(text)?.len() > "von: ".len();
    is_phrase.then(|| labelled(view, near, index))?
}

fn is_author_link(view: &View<'_>, index: ItemId, may_be_member: bool) -> bool {
    let link = view.node(index);
    // `/members/` is a list or an offer, and `/members/ann` is somebody.
    let names_one = |path: &str| path.trim_matches('/').contains(['/', '=', '-', '.']) && !ACCOUNT_PATHS.is_in(path);
    let leads_to = |paths: &Words| {
        link.attribute("href").is_some_and(|href| paths.find(&href).is_some_and(|at| names_one(&href[at..])))
    };
    view.items[index].tag == Tag::A
        && (link.attribute("rel").is_some_and(|rel| names_any(&rel, &["author"]))
            || leads_to(&AUTHOR_PATHS)
            || (may_be_member && leads_to(&MEMBER_PATHS)))
}

/// The name in an element that is marked as the author's.
fn name_in(view: &View<'_>, index: ItemId) -> Option<String> {
    if view.descendants(index).len() > MAX_BYLINE_ITEMS {
        return None;
    }
    let has_text = |&inner: &ItemId| view.size(inner) > 1;
    let is_name = |&inner: &ItemId| Clues::at(view, inner).intersects(Clues::NAME);
    let inner = view.descendants(index).filter(has_text).find(is_name).unwrap_or(index);
    let first = view.subtree(inner).filter(has_text).find(|&text| view.items[text].is(Marks::TEXT))?;
    if view.ancestors(first).take_while(|&up| up >= index).any(|up| NOT_NAME.is_in(view.items[up].text)) {
        return None;
    }
    let clues = Clues::at(view, view.parent(first));
    if clues.intersects(Clues::DATE)
        && !clues.intersects(Clues::AUTHOR)
        && names::after_label(view.items[first].text).is_none()
    {
        return None;
    }
    names::shown(&run_from(view, first, view.end(inner)))
}

/// The name after a label such as "By".
fn labelled(view: &View<'_>, near: &Vicinity<'_>, index: ItemId) -> Option<String> {
    let text = view.items[index].text;
    let start = names::after_label(text).map(|_| 0).or_else(|| label_within(text))?;
    let run = run_from(view, index, view.items.end());
    let byline = if start == 0 { &run } else { &run[label_within(&run)?..] };
    let is_linked = names::after_label(&text[start..]).is_some_and(str::is_empty);
    let name = names::shown(byline).filter(|name| names::is_capitalized(name) || (is_linked && !name.contains(' ')))?;
    let is_heading = view.items[view.parent(index)].tag.heading_level().is_some_and(|level| level <= 3);
    let is_byline =
        !is_heading || (names::is_personal(&name) && index < near.after.end) || is_linked || mentions(text, "written");
    (near.line_size(index) <= MAX_BYLINE_SIZE && is_byline).then_some(name)
}

/// Where the label starts in a line such as "Posted on 1 May 2020 by Ann".
fn label_within(text: &str) -> Option<usize> {
    let at = bylines::INNER_BY.find(text)?;
    let follows_date =
        text[..at].trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '日' || !c.is_alphanumeric());
    // Chinese has spaces only between the fields of a byline.
    let starts_field = text[..at].ends_with(char::is_whitespace) && !text[at..].starts_with(' ');
    ((follows_date || starts_field) && names::after_label(&text[at..]).is_some()).then_some(at)
}

/// The text from an item on, for as long as it continues a label or a list of names.
fn run_from(view: &View<'_>, first: ItemId, end: ItemId) -> String {
    let mut run = String::new();
    let mut is_open = true;
    for item in view.items[first.to(end)].iter().take(MAX_BYLINE_ITEMS).filter(|item| item.is(Marks::TEXT)) {
        let part = item.text.trim();
        let is_joiner = bylines::AND.has(part) || part == ", and";
        if part.is_empty() || (is_open && part == ":") {
            continue;
        }
        if !(is_open || is_joiner) || run.len() + part.len() > MAX_NAMES_BYTES {
            break;
        }
        run.extend([if part.starts_with(',') { "" } else { " " }, part]);
        let label = &part[label_within(part).unwrap_or(0)..];
        let is_label = names::after_label(label).is_some_and(str::is_empty);
        run.extend(is_label.then_some(':'));
        is_open = is_joiner || is_label;
    }
    let run = collapse(&run);
    bylines::AND.iter().find_map(|joiner| run.strip_suffix(joiner)?.strip_suffix(' ')).unwrap_or(&run).to_owned()
}
