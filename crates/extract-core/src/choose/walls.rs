//! What a site shows inside its usual frame, in place of all or most of the text: an error, a login or a paywall.
//!
//! A story may be about any of these. So the content must be short, and the words must stand where a notice has them.

use super::speakers::speakers;
use super::stand_ins::elements;
use super::{Choice, MIN_PARAGRAPH_LEN};
use crate::lexicon::Words;
use crate::lexicon::notices::{
    ABSENT, ERRORS, FAILURES, FOR_SUBSCRIBERS, GATES, NOT_FOUND, PROTECTED, SIGN_IN, SIGN_IN_FIRST, THE_PAGE,
};
use crate::parse::Tag;
use crate::segment::SegmentId;
use crate::types::{Kind, WarningCode};

/// The most prose that a notice has, and that the free part of a story has.
const MAX_NOTICE_LEN: u32 = 500;
const MAX_STUB_LEN: i64 = 2000;
/// A notice's heading, or the line that says it all, is no longer than this.
const MAX_HEADING_LEN: u32 = 60;
const MAX_LINE_LEN: u32 = 200;
/// How many segments from the end of the content a paywall stands.
const GATE_DISTANCE: usize = 6;

pub(super) fn find(choice: &Choice<'_>) -> Option<WarningCode> {
    if choice.kept.total() > MAX_STUB_LEN {
        return None;
    }
    let (layout, metadata) = (choice.layout, choice.metadata);
    let prose = choice.all_kept().filter(|&index| !choice.is_link(index)).map(|index| choice.len(index));
    let prose: u32 = prose.filter(|&len| len >= MIN_PARAGRAPH_LEN).sum();
    let is_short = prose <= MAX_NOTICE_LEN;
    let is_dated = metadata.published.is_some() || (choice.kind == Kind::Forum && !speakers(choice).is_empty());
    let says = |index: SegmentId, most: u32, words: &Words| {
        choice.len(index) <= most
            && !choice.is_code(index)
            && words.opens_word_in(&layout.text(index).replace('’', "'"))
    };
    let headings = || {
        let h1 = layout.ids().filter(|&index| choice.tag(index) == Tag::H1).take(2);
        h1.chain(choice.all_kept().take(2)).filter(|&index| !choice.is_link(index))
    };
    let title = metadata.title.as_deref().unwrap_or("");
    let is_headed = |words: &Words| {
        headings().any(|index| says(index, MAX_HEADING_LEN, words))
            || (title.len() <= MAX_HEADING_LEN as usize && words.is_in(title))
    };
    let has_code = || choice.all_kept().any(|index| choice.is_code(index));
    let has_line = |words: &Words| choice.all_kept().any(|index| says(index, MAX_LINE_LEN, words));
    let is_failure = || {
        choice.kept.total() <= MAX_LINE_LEN.into()
            && (has_line(&FAILURES) || (has_line(&THE_PAGE) && (has_line(&NOT_FOUND) || has_line(&ABSENT))))
    };
    // A brief may tell of a person who was not found.
    let is_missing = || is_headed(&NOT_FOUND) && (prose <= MAX_LINE_LEN || is_headed(&THE_PAGE) || has_line(&THE_PAGE));
    if is_short && !is_dated && (is_missing() || ERRORS.has(title) || is_failure()) && !has_code() {
        return Some(WarningCode::ErrorPage);
    }
    let last = choice.all_kept().next_back()?;
    let mut at_end = last.saturating_sub(GATE_DISTANCE).to(layout.end().min(last + 1 + GATE_DISTANCE));
    let is_gate = |index: SegmentId| {
        says(index, MAX_LINE_LEN, &FOR_SUBSCRIBERS) || (index > last && layout.is_named(index, 3, GATES.hashes))
    };
    if at_end.any(is_gate) || (is_short && is_declared_paid(choice)) {
        return Some(WarningCode::Paywall);
    }
    let has_password = || elements(layout.view, Tag::Input).any(|field| field.attribute_is("type", "password"));
    let is_wall = || ((is_headed(&SIGN_IN) || has_line(&PROTECTED)) && has_password()) || has_line(&SIGN_IN_FIRST);
    // With `controls`, the form is in the content for the caller to see.
    (is_short && !is_dated && !choice.options.controls && is_wall()).then_some(WarningCode::LoginWall)
}

fn is_declared_paid(choice: &Choice<'_>) -> bool {
    let values = elements(choice.layout.view, Tag::Script).flat_map(|script| script.texts());
    values.flat_map(|json| json.split("\"isAccessibleForFree\"").skip(1)).any(|after| {
        after.trim_start_matches([' ', ':', '"']).get(..5).is_some_and(|value| value.eq_ignore_ascii_case("false"))
    })
}
