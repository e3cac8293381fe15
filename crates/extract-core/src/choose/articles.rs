//! The headline, and the standfirst, byline and dateline that go with it.

use super::{Choice, MIN_PARAGRAPH_LEN, Proposal, Reason};
use crate::base::text;
use crate::lexicon::bylines;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::segment::SegmentId;
use crate::types::Kind;

/// How many kept segments into the content a second copy of the headline, or a byline, may stand.
const LEADING_SEGMENTS: usize = 8;
/// How many times as much content must follow the headline as comes before it.
const MIN_AFTER_HEADLINE: i64 = 4;
/// A byline or dateline is shorter than this.
const MAX_BYLINE_LEN: u32 = 110;
/// Names such as `author-jane` on a whole article do not make it a byline. This share is out of 255.
const MAX_BYLINE_SHARE: u8 = 40;
/// A standfirst is a paragraph, after at most a few labels, with this probability out of 255.
const MAX_STANDFIRST_DISTANCE: usize = 6;
const MIN_FOR_STANDFIRST: u8 = 64;
const NOT_STANDFIRST: [Purpose; 5] =
    [Purpose::Byline, Purpose::Caption, Purpose::Profile, Purpose::Promotion, Purpose::Footer];
/// "By" and a name.
const MAX_NAME_WORDS: usize = 4;
/// How many of a story's last segments may be credits.
const CLOSING_SEGMENTS: usize = 3;
const BRACKETS: [char; 4] = ['(', '（', '[', '【'];

/// An article starts at its headline, unless so much stands before it that it is not the article's.
pub(super) fn before_headline(choice: &Choice<'_>) -> Proposal {
    let kept = &choice.kept;
    let headline = (choice.layout.headline)
        .filter(|headline| kept.before(headline.start) * MIN_AFTER_HEADLINE < kept.total() - kept.before(headline.end));
    SegmentId::FIRST.to(headline.unwrap_or_default().start).collect()
}

/// The paragraph that is set under the headline, apart from the body. It looks like a teaser, and is often named one.
pub(super) fn standfirst(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let Some(headline) = layout.headline.filter(|_| choice.options.title) else { return Vec::new() };
    let is_prose = |&index: &SegmentId| {
        choice.len(index) >= MIN_PARAGRAPH_LEN
            && choice.segment(index).linked_len * 4 < choice.len(index)
            && !layout.scope_of(index).is_within_any(&NOT_STANDFIRST, MAX_BYLINE_SHARE)
    };
    // A notice or a comment in that place stays dropped.
    let is_open = |index: SegmentId| choice.is_doubted(index) || choice.verdicts[index].reason == Reason::InBox;
    let first = headline.end.to(layout.end()).take(MAX_STANDFIRST_DISTANCE).find(is_prose);
    first.into_iter().filter(|&first| choice.probabilities[first] >= MIN_FOR_STANDFIRST && is_open(first)).collect()
}

pub(super) fn headline(choice: &Choice<'_>) -> Proposal {
    choice.layout.headline.filter(|_| choice.options.title).unwrap_or_default().collect()
}

pub(super) fn repeats(choice: &Choice<'_>) -> Proposal {
    let applies = choice.options.title && choice.layout.headline.is_some();
    leading(choice).filter(|&index| applies && is_title(choice, index)).collect()
}

pub(super) fn not_body(choice: &Choice<'_>) -> Proposal {
    if choice.options.title {
        return Vec::new();
    }
    let mut dropped: Proposal = choice.layout.headline.unwrap_or_default().collect();
    let mut in_lead = matches!(choice.kind, Kind::Article | Kind::Documentation);
    for index in leading(choice) {
        if is_title(choice, index) || (in_lead && is_byline(choice, index)) {
            dropped.push(index);
        }
        // A standfirst may come before the byline, but two paragraphs are the body.
        in_lead &= index.to(choice.layout.end()).take(2).any(|index| choice.len(index) <= MAX_BYLINE_LEN);
    }
    let is_credit = |&index: &SegmentId| {
        choice.kind == Kind::Article
            && choice.len(index) <= 2 * MAX_BYLINE_LEN
            && bylines::CREDITS.opens(choice.layout.text(index).trim_start_matches(BRACKETS))
    };
    dropped.extend(choice.all_kept().rev().take(CLOSING_SEGMENTS).filter(is_credit));
    dropped
}

fn leading(choice: &Choice<'_>) -> impl Iterator<Item = SegmentId> {
    let headline = choice.layout.headline.unwrap_or_default();
    choice.all_kept().filter(move |&index| !headline.contains(index)).take(LEADING_SEGMENTS)
}

fn is_title(choice: &Choice<'_>, index: SegmentId) -> bool {
    let (view, segment) = (choice.layout.view, choice.segment(index));
    choice.layout.title.starts_with(choice.words(index))
        && view.size_before(segment.end) - view.size_before(segment.start)
            == text::size(choice.metadata.title.as_deref().unwrap_or(""))
}

fn is_byline(choice: &Choice<'_>, index: SegmentId) -> bool {
    let (segment, tag, metadata) = (choice.segment(index), choice.tag(index), choice.metadata);
    if segment.weighted_len > MAX_BYLINE_LEN {
        return false;
    }
    if choice.layout.scope_of(index).is_within(Purpose::Byline, MAX_BYLINE_SHARE) {
        return true;
    }
    let text = choice.layout.text(index).to_lowercase();
    let text = text.trim_start_matches(BRACKETS);
    // A heading or an item that mentions a date is the story's.
    let is_plain = tag != Tag::Li && !tag.is_heading() && !tag.is_cell();
    let is_sentence = matches!(segment.last_char, '.' | '。' | '!' | '?' | '”' | '"' | ':') && !text.ends_with(".m.");
    let has_year = metadata.published.as_ref().and_then(|date| date.get(..4)).is_some_and(|year| text.contains(year));
    !is_sentence
        && ((is_plain && bylines::OPENINGS.opens(text))
            || (!is_plain && text.starts_with("by ") && segment.words().len() <= MAX_NAME_WORDS)
            || metadata.author.as_ref().is_some_and(|author| text.contains(&author.to_lowercase()))
            || (is_plain && has_year && segment.prose.digits > 4)
            || bylines::READING_TIME.closes(text))
}
