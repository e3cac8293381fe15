//! Pages that only a browser gets past: a check for robots, and a shell that JavaScript fills in.

use super::diagnosis::LITTLE_SIZE;
use crate::base::text::mentions;
use crate::lexicon::names::MOUNTS;
use crate::lexicon::notices::{CHALLENGE_PHRASES, CHALLENGE_TITLES, ENABLE, WAITING};
use crate::parse::{Node, Tag};
use crate::types::WarningCode;
use crate::view::{ItemId, View};

/// A challenge or a shell shows a notice and perhaps a menu. A page that shows more has content, whatever it mentions.
const MAX_NOTICE_PAGE_SIZE: u32 = 1000;
/// A page this small is its notice and nothing else, so one sign of a cause is enough.
const MAX_BARE_NOTICE_SIZE: u32 = 200;

/// What the scripts and frames of challenges hold, and those of the pages that they guard do not.
const CHALLENGE_CODE: [&str; 7] =
    ["_cf_chl_opt", "captcha-delivery.com", "px-captcha", "gokuProps", "anubis_challenge", "CWUDNSAI", "/sgcaptcha/"];
/// A longer script is an application, which may name a challenge in order to handle it.
const MAX_CHALLENGE_CODE_BYTES: usize = 32 * 1024;

/// More nodes than a spinner and its caption have.
const MAX_SPINNER_ITEMS: usize = 64;

pub(super) fn find(page: &View<'_>) -> Option<WarningCode> {
    if page.total_size() > MAX_NOTICE_PAGE_SIZE {
        return None;
    }
    let text = if page.items.is_empty() { String::new() } else { page.line(ItemId::FIRST).replace('’', "'") };
    // A short post may well quote a notice.
    let is_post = page.ids().any(|index| {
        matches!(page.items[index].tag, Tag::Article | Tag::Time | Tag::Blockquote) && page.size(index) > 0
    });
    if is_challenge(page, &text, is_post) {
        Some(WarningCode::BotChallenge)
    } else {
        (!is_post && is_shell(page, &text)).then_some(WarningCode::JavascriptShell)
    }
}

fn is_challenge(page: &View<'_>, text: &str, is_post: bool) -> bool {
    let title = elements(page, Tag::Title).next().and_then(|title| title.texts().next()).unwrap_or("").trim();
    let by_title = CHALLENGE_TITLES.opens(title);
    let by_phrase = CHALLENGE_PHRASES.is_in(text);
    let by_code = elements(page, Tag::Script).chain(elements(page, Tag::Iframe)).any(|element| {
        let attributes = ["src", "id"].map(|name| element.attribute(name).unwrap_or_default());
        let mut code = attributes.iter().map(|value| &**value).chain(element.texts());
        code.any(|code| code.len() <= MAX_CHALLENGE_CODE_BYTES && CHALLENGE_CODE.iter().any(|mark| code.contains(mark)))
    });
    let asks_for_answer = || {
        page.tree.elements().any(|element| {
            ["class", "src", "action"]
                .iter()
                .any(|name| element.attribute(name).is_some_and(|value| mentions(&value, "captcha")))
        })
    };
    let is_bare = page.total_size() <= MAX_BARE_NOTICE_SIZE && !is_post;
    // A title alone may be a poem's, and a phrase alone a label in a contact form.
    match (by_code, by_title, by_phrase) {
        (true, ..) => is_bare || by_title || by_phrase,
        _ if is_post || elements(page, Tag::Nav).chain(elements(page, Tag::Textarea)).next().is_some() => false,
        (_, true, true) => true,
        (_, true, false) => page.total_size() < LITTLE_SIZE || asks_for_answer(),
        (_, false, true) => is_bare || asks_for_answer(),
        (_, false, false) => false,
    }
}

fn is_shell(page: &View<'_>, text: &str) -> bool {
    let is_program = |script: Node<'_>| script.attribute("type").is_none_or(|kind| !mentions(&kind, "ld+json"));
    if !elements(page, Tag::Script).any(is_program) {
        return false;
    }
    let is_request = |text: &str| mentions(text, "javascript") && ENABLE.is_in(text);
    let has_empty_mount = page.ids().filter(|&index| page.size(index) < LITTLE_SIZE).any(|index| {
        let element = page.node(index);
        let is_mount = MOUNTS.has(element.name()) || element.attribute("id").is_some_and(|id| MOUNTS.has(&id));
        is_mount
            && (page.size(index) == 0
                || (page.descendants(index).len() <= MAX_SPINNER_ITEMS && WAITING.is_in(&page.line(index))))
    });
    let has_notice = || elements(page, Tag::Noscript).any(|notice| notice.texts().any(is_request));
    // In bytes, since Chinese and Japanese say as much in fewer characters.
    let is_prose = |text: String| text.len() >= LITTLE_SIZE as usize && !is_request(&text);
    let has_prose = || page.ids().any(|index| page.items[index].tag == Tag::P && is_prose(page.line(index)));
    match page.total_size() {
        0 => has_empty_mount || has_notice() || elements(page, Tag::Script).any(|script| script.has_attribute("src")),
        1..LITTLE_SIZE => has_empty_mount || has_notice() || is_request(text) || WAITING.is_in(text),
        size => {
            let is_notice = size <= MAX_BARE_NOTICE_SIZE && is_request(text) && mentions(text, "browser");
            (has_empty_mount || is_notice) && !has_prose()
        }
    }
}

pub(super) fn elements<'t>(page: &View<'t>, tag: Tag) -> impl Iterator<Item = Node<'t>> {
    page.tree.elements_where(move |found| found == tag)
}
