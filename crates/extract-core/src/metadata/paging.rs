//! Tells the next page of an article, thread or list from the next article or chapter.

use url::{Position, Url};

use super::Page;
use super::pointers::{Anchors, has_keyword};
use crate::base::address::Base;
use crate::lexicon::chrome::{NEXT, NEXT_PAGE};
use crate::lexicon::names::PAGE_NUMBERS;
use crate::parse::Node;
use crate::view::ItemId;

/// With nothing to say that it counts pages, a larger number is a post's.
const MAX_BARE_NUMBER: u32 = 200;
/// `/index_page-12.html`.
const MAX_INSERTED_BYTES: usize = 24;

/// How an address differs from the page's own.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// It has a higher page number.
    Page(u32),
    /// It has one number that is higher by one, and may count anything.
    Count(u32),
}

pub(super) fn next(page: &Page<'_>, anchors: &Anchors, base: &Base, own: Option<&Url>) -> Option<String> {
    let view = page.view;
    let here = own.map(|own| &own[..Position::AfterQuery]);
    let target = |link: Node<'_>| {
        let address = base.resolve(link.attribute("href")?.split('#').next()?)?;
        let is_near = match own {
            Some(own) => Url::parse(&address).is_ok_and(|url| url.host() == own.host() && !url.cannot_be_a_base()),
            None => !address.starts_with("mailto:"),
        };
        (is_near && Some(&*address) != here).then_some(address)
    };
    let onward = |link: Node<'_>, text: &str| {
        let names = [link.attribute("title"), link.attribute("aria-label")];
        let labels = || names.iter().flatten().map(|name| &**name).chain([text]).map(bare).filter(|it| !it.is_empty());
        let names_another = labels().any(|label| !NEXT.has(label) && !NEXT_PAGE.has(label));
        let is_declared = link.attribute("rel").is_some_and(|rel| has_keyword(&rel, "next"));
        target(link).filter(|address| match here.and_then(|here| step(here, address)) {
            Some(Step::Page(_)) => true,
            _ if has_page_number(address) => true,
            _ if names_another => false,
            step => is_declared || step.is_some() || labels().any(|label| NEXT_PAGE.has(label)),
        })
    };
    let numbered = |&link: &ItemId| {
        let address = target(view.node(link))?;
        let (Step::Page(number) | Step::Count(number)) = step(here?, &address)?;
        let is_following = number == page_number(here?).map_or(2, |own| own.saturating_add(1))
            || step(here?, &address) == Some(Step::Count(number));
        (is_following && view.line(link).parse() == Ok(number)).then_some(address)
    };
    (page.declared.next.and_then(|link| onward(link, "")))
        .or_else(|| anchors.onward.iter().find_map(|&link| onward(view.node(link), &view.line(link))))
        .or_else(|| anchors.numbered.iter().take_while(|_| here.is_some()).find_map(numbered))
}

/// Whether `address` is `own` with a higher page number.
pub fn is_later_page(own: &str, address: &str) -> bool {
    matches!(step(own, address), Some(Step::Page(_)))
}

/// Without the arrows around it.
fn bare(label: &str) -> &str {
    label.trim_matches(|c: char| !c.is_alphanumeric())
}

fn step(own: &str, address: &str) -> Option<Step> {
    let (own, address) = (own.trim_end_matches('/'), address.trim_end_matches('/'));
    let is_digit = |c: char| c.is_ascii_digit();
    // The two differ in one stretch, whose ends split no number.
    let mut start = own.floor_char_boundary(own.bytes().zip(address.bytes()).take_while(|(a, b)| a == b).count());
    if own[start..].starts_with(is_digit) || address[start..].starts_with(is_digit) {
        start = own[..start].trim_end_matches(is_digit).len();
    }
    let shared = own[start..].bytes().rev().zip(address[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
    let mut end = &own[own.ceil_char_boundary(own.len() - shared)..];
    if [own, address].iter().any(|whole| whole[start..whole.len() - end.len()].ends_with(is_digit)) {
        end = end.trim_start_matches(is_digit);
    }
    let [old, new] = [own, address].map(|whole| &whole[start..whole.len() - end.len()]);
    if let (Ok(old), Ok(new)) = (old.parse::<u32>(), new.parse::<u32>()) {
        return match PAGE_NUMBERS.has(last_word(&own[..start])) {
            true => (new > old).then_some(Step::Page(new)),
            false => (new.checked_sub(old) == Some(1) && new <= MAX_BARE_NUMBER).then_some(Step::Count(new)),
        };
    }
    let (name, rest) = new.split_at(new.find(is_digit).filter(|_| old.is_empty() && new.len() <= MAX_INSERTED_BYTES)?);
    let number = rest.split(|c| !is_digit(c)).next()?.parse().ok()?;
    let is_page = match bare(name) {
        "" | "p" | "index" => number == 2,
        name => number > 1 && PAGE_NUMBERS.has(name),
    };
    is_page.then_some(Step::Page(number))
}

fn last_word(text: &str) -> &str {
    text.trim_end_matches(['=', '/', '-', '_']).rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("")
}

/// The number after a word such as `page`, unless it is a page of comments.
fn page_number(address: &str) -> Option<u32> {
    let mut end = 0;
    address.split_inclusive(|c: char| c.is_ascii_digit()).find_map(|piece| {
        end += piece.len();
        let name = piece.strip_suffix(|c: char| c.is_ascii_digit())?;
        let number = || address[end - 1..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        (PAGE_NUMBERS.has(last_word(name)) && !name.ends_with("comment-page-")).then(number)?
    })
}

fn has_page_number(address: &str) -> bool {
    page_number(address).is_some_and(|number| number > 1)
}
