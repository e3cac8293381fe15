//! What an author sets between the headline and the text. It looks like a teaser or a sidebar, and is often named one.

use super::articles::is_byline;
use super::{Choice, MIN_PARAGRAPH_LEN, Proposal, Reason};
use crate::base::ids::Span;
use crate::lexicon::names::STANDFIRST;
use crate::lexicon::purposes::Purpose::{self, *};
use crate::parse::Tag;
use crate::segment::SegmentId;

/// A standfirst is a paragraph, after at most a few labels, with this probability out of 255.
const MAX_STANDFIRST_DISTANCE: usize = 6;
const MIN_FOR_STANDFIRST: u8 = 40;
/// In the headline's own box and right after it, a shorter line will do, whatever its score.
const MIN_SUBTITLE_LEN: u32 = 30;
const NOT_LEAD: [Purpose; 8] = [Byline, Caption, Profile, Promotion, Footer, Share, Navigation, Overlay];
/// How far after the headline the text starts, at most.
const MAX_LEAD: usize = 40;
/// A list of points has items of this length, on average. Dates, tags and reading times are shorter.
const MIN_POINT_LEN: i64 = 16;

/// Whether it is unlinked, and in no part of the site that the headline is not in too.
fn is_authors(choice: &Choice<'_>, headline: SegmentId, index: SegmentId) -> bool {
    choice.segment(index).linked_len * 4 < choice.len(index)
        && !choice.is_apart(index, &NOT_LEAD, choice.layout.common_group(headline, index))
}

/// A notice or a comment in that place stays dropped.
fn is_open(choice: &Choice<'_>, index: SegmentId) -> bool {
    choice.is_doubted(index) || matches!(choice.verdicts[index].reason, Reason::InBox | Reason::RestOfDroppedBlock)
}

pub(super) fn standfirst(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let Some(headline) = layout.headline.filter(|_| choice.options.title) else { return Vec::new() };
    let is_subtitle = |index: SegmentId| {
        let around = layout.common_group(headline.start, index).segments;
        index == headline.end
            && (choice.len(index) >= MIN_SUBTITLE_LEN || layout.is_named(index, 1, STANDFIRST.hashes))
            && choice.segment(index).prose.digits * 8 < choice.len(index)
            && choice.kept.over(around) * 2 < choice.kept.total()
            && !is_byline(choice, index)
    };
    let is_prose = |&index: &SegmentId| {
        let is_sentence = index == headline.end
            && choice.len(index) >= MIN_SUBTITLE_LEN
            && matches!(choice.segment(index).last_char, '.' | '!' | '?' | '。')
            && !is_byline(choice, index);
        (choice.len(index) >= MIN_PARAGRAPH_LEN || is_sentence || is_subtitle(index))
            && is_authors(choice, headline.start, index)
    };
    let first = headline.end.to(layout.end()).take(MAX_STANDFIRST_DISTANCE).find(is_prose);
    let is_likely = |first: SegmentId| choice.probabilities[first] >= MIN_FOR_STANDFIRST || is_subtitle(first);
    first.into_iter().filter(|&first| is_likely(first) && is_open(choice, first)).collect()
}

/// A glossary, or a list under a heading of its own.
pub(super) fn facts(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let Some(headline) = layout.headline else { return Vec::new() };
    let is_text = |&index: &SegmentId| {
        choice.is_kept(index)
            && choice.tag(index) == Tag::P
            && choice.group(index).segments.start >= headline.end
            && choice.kept.over(choice.group(index).segments) > 2 * i64::from(choice.len(index))
    };
    let Some(text) = headline.end.to(layout.end()).take(MAX_LEAD).find(is_text) else { return Vec::new() };
    // A label will do for a heading if it and the list have a box to themselves.
    let is_headed = |list: Span<SegmentId>| {
        let is_label = |label: SegmentId| {
            choice.len(label) < MIN_PARAGRAPH_LEN
                && is_authors(choice, headline.start, label)
                && layout.common_group(label, list.start).segments == label.to(list.end)
        };
        list.start > headline.end && (choice.tag(list.start - 1).is_heading() || is_label(list.start - 1))
    };
    let is_facts = |list: Span<SegmentId>| {
        let is_points = is_headed(list) && layout.weighted_len.over(list) >= MIN_POINT_LEN * list.len() as i64;
        let own = list.filter(|&index| is_authors(choice, headline.start, index) && !is_byline(choice, index));
        own.count() * 4 >= list.len() * 3
            && (list.iter().all(|index| matches!(choice.tag(index), Tag::Dt | Tag::Dd)) && list.len() > 4
                || is_points && list.iter().all(|index| choice.tag(index) == Tag::Li))
    };
    let lists = headline.end.to(text).map(|index| (index, choice.group(index).segments));
    let lists = lists.filter(|&(index, list)| list.start == index && list.end <= text && is_facts(list));
    let with_heading =
        |(index, list): (SegmentId, Span<SegmentId>)| (index - usize::from(is_headed(list))).to(list.end);
    lists.flat_map(with_heading).filter(|&index| is_open(choice, index)).collect()
}
