//! The headline, and the byline and the times that go with a story.

use super::{Choice, Proposal};
use crate::base::text;
use crate::lexicon::bylines;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::scale::SURE;
use crate::segment::SegmentId;
use crate::types::Kind;

/// How many kept segments into the content a second copy of the headline, or a byline, may stand.
const LEADING_SEGMENTS: usize = 8;
/// How many times as much content must follow the headline as comes before it.
const MIN_AFTER_HEADLINE: i64 = 4;
/// A byline or dateline is shorter than this.
const MAX_BYLINE_LEN: u32 = 110;
/// Names such as `author-jane` on a whole article do not make it a byline. This share is out of 255.
pub(super) const MAX_BYLINE_SHARE: u8 = 40;
/// A time of day with its date and zone.
const MAX_TIME_LEN: u32 = 40;
/// Fewer times than this are datelines.
const MIN_ENTRIES: usize = 3;
/// "By" and a name.
const MAX_NAME_WORDS: usize = 4;
/// How many of a story's last segments may be credits.
const CLOSING_SEGMENTS: usize = 3;
const MAX_BIO_LEN: u32 = 500;
const BRACKETS: [char; 4] = ['(', '（', '[', '【'];

/// An article starts at its headline, unless so much stands before it that it is not the article's.
pub(super) fn before_headline(choice: &Choice<'_>) -> Proposal {
    let kept = &choice.kept;
    let headline = (choice.layout.headline)
        .filter(|headline| kept.before(headline.start) * MIN_AFTER_HEADLINE < kept.total() - kept.before(headline.end));
    let start = headline.unwrap_or_default().start;
    // A text's first heading can pass for its headline.
    let is_opening = |index: SegmentId| {
        choice.probabilities[index] >= SURE
            && choice.tag(index) == Tag::P
            && choice.group(index).segments.contains(start)
    };
    SegmentId::FIRST.to(start).take_while(|&index| !is_opening(index)).collect()
}

/// In a row of kept entries, a time of day that stands before each one's text.
pub(super) fn entry_times(choice: &Choice<'_>) -> Proposal {
    let is_clock = |text: &[u8]| text[1] == b':' && [text[0], text[2], text[3]].iter().all(u8::is_ascii_digit);
    let mut times = choice.doubted_where(|index| {
        choice.len(index) <= MAX_TIME_LEN
            && choice.segment(index).prose.digits > 0
            && choice.card(index).is_some_and(|entry| {
                choice.kept.over(entry.segments.start.to(index)) <= MAX_BYLINE_LEN.into()
                    && choice.kept.over(entry.segments) * 2 > choice.layout.weighted_len.over(entry.segments)
            })
            && (choice.layout.view.items[choice.segment(index).owner].tag == Tag::Time
                || choice.layout.text(index).as_bytes().windows(4).any(is_clock))
    });
    times.retain(|&index| !choice.layout.scope_of(index).is_within(Purpose::Comments, u8::MAX));
    if times.len() < MIN_ENTRIES { Vec::new() } else { times }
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
        let text = choice.layout.text(index);
        // A note on the author starts with their name.
        let after_author = choice.metadata.author.as_ref().and_then(|author| text.strip_prefix(author));
        choice.kind == Kind::Article
            && ((choice.len(index) <= 2 * MAX_BYLINE_LEN && bylines::CREDITS.opens(text.trim_start_matches(BRACKETS)))
                || (choice.len(index) <= MAX_BIO_LEN && after_author.is_some_and(|rest| bylines::BIO.opens(rest))))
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

pub(super) fn is_byline(choice: &Choice<'_>, index: SegmentId) -> bool {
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
