//! Other stories on an article's page: teasers for them, and whole ones that an endless page appends.

use super::articles::MAX_BYLINE_SHARE;
use super::{Choice, MIN_PARAGRAPH_LEN, Proposal};
use crate::base::ids::Span;
use crate::lexicon::names;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::scale::{LIKELY, SURE};
use crate::segment::{Group, SegmentId, Sums};

/// The story is the smallest group around the headline that has this much likely text.
const MIN_STORY_LEN: i64 = 200;
/// Room for a title, an excerpt, and a few such as a source, a date and a section.
const MAX_TEASER_SEGMENTS: usize = 8;

const MAX_TEASERS: u32 = 8;

/// The headline and the group that holds its story.
fn story<'p>(choice: &Choice<'p>) -> Option<(SegmentId, &'p Group)> {
    let layout = choice.layout;
    let headline = layout.headline?.start;
    // On a page where nothing is likely, the best text is.
    let paragraphs = (headline + 1).to(layout.end()).filter(|&index| choice.len(index) >= MIN_PARAGRAPH_LEN);
    let least = paragraphs.map(|index| choice.probabilities[index]).max().map_or(LIKELY, |best| best.min(LIKELY));
    let likely =
        layout.ids().map(|index| i64::from(choice.len(index)) * i64::from(choice.probabilities[index] >= least));
    let likely = Sums::of(likely);
    let mut around = layout.groups_around(headline).map(|group| &layout.groups[group]);
    Some((headline, around.find(|group| likely.over(group.segments) >= MIN_STORY_LEN)?))
}

fn is_article(choice: &Choice<'_>, group: &Group) -> bool {
    choice.layout.wrappers(group).any(|scope| choice.layout.view.items[scope.item].tag == Tag::Article)
}

pub(super) fn is_teaser(choice: &Choice<'_>, card: &Group) -> bool {
    let is_title = |index: SegmentId| {
        let segment = choice.segment(index);
        segment.is_linked_title() || (choice.tag(index).is_heading() && segment.linked_len == segment.weighted_len)
    };
    card.segments.len() <= MAX_TEASER_SEGMENTS && card.segments.iter().any(is_title)
}

pub(super) fn teasers(choice: &Choice<'_>) -> Proposal {
    let Some((headline, story)) = story(choice) else { return Vec::new() };
    let has_stated_end = is_article(choice, story);
    let is_teaser = |card: &Group| is_teaser(choice, card);
    // A long row is the page's own list, whatever its entries end on.
    let is_cut_off = |card: &Group| {
        let breaks_off = |index: SegmentId| {
            choice.len(index) >= MIN_PARAGRAPH_LEN
                && ["…", "..."].iter().any(|end| choice.layout.text(index).trim_end_matches(']').ends_with(end))
        };
        card.repeats <= MAX_TEASERS && is_teaser(card) && card.segments.iter().any(breaks_off)
    };
    choice.kept_where(|index| {
        let (own, is_doubted) = (choice.group(index), choice.probabilities[index] < LIKELY);
        // Within the story, cards may be the entries of a list that it is about, unless they say otherwise.
        (index >= story.segments.end && (is_doubted || has_stated_end) && choice.card(index).is_some_and(is_teaser))
            || (index > headline && choice.card(index).is_some_and(is_cut_off))
            || (index > headline && is_doubted && own.repeats > 1 && is_teaser(own) && is_article(choice, own))
    })
}

/// Some pages head every section with an `h1`. So the markup must also name it a title, as the headline's does, or set it
/// in an `article` of its own with a byline.
pub(super) fn next_story(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let is_h1 = |index: SegmentId| choice.tag(index) == Tag::H1;
    let names = |index: SegmentId| &layout.names[layout.scope_of(index).names()];
    let article = |index: SegmentId| layout.element_around(index, &[Tag::Article]).map(|item| layout.segments_in(item));
    let has_byline = |index: SegmentId| {
        let is_byline = |near: SegmentId| layout.scope_of(near).is_within(Purpose::Byline, MAX_BYLINE_SHARE);
        article(index).is_some_and(|own| index.to(own.end).take(MAX_TEASER_SEGMENTS).any(is_byline))
    };
    let has_other = |headline: Span<SegmentId>| is_h1(headline.start) && headline.end.to(layout.end()).any(is_h1);
    let next = layout.headline.filter(|&headline| has_other(headline)).and_then(|_| {
        let (headline, story) = story(choice)?;
        let is_named = layout.is_named(headline, 1, names::HEADLINE.hashes);
        let own_end = article(headline).map_or(layout.end(), |own| own.end);
        story.segments.end.to(layout.end()).find(|&index| {
            is_h1(index) && ((is_named && names(index) == names(headline)) || (index >= own_end && has_byline(index)))
        })
    });
    next.unwrap_or(layout.end()).to(layout.end()).collect()
}

/// Beside a short story, the model takes any prose for content.
pub(super) fn asides(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let within =
        |index: SegmentId, tags: [Tag; 2]| layout.element_around(index, &tags).map(|item| layout.segments_in(item));
    let has_text = |story: &Span<SegmentId>| {
        story.iter().any(|index| {
            choice.probabilities[index] >= SURE && choice.len(index) >= MIN_PARAGRAPH_LEN && choice.tag(index) == Tag::P
        })
    };
    let story = layout.headline.and_then(|headline| within(headline.start, [Tag::Article, Tag::Main])).filter(has_text);
    let is_aside = |&index: &SegmentId| {
        choice.is_kept(index)
            && choice.probabilities[index] < SURE
            && within(index, [Tag::Aside, Tag::Nav])
                .is_some_and(|aside| story.is_some_and(|story| aside.start >= story.end))
    };
    story.map_or(layout.end(), |story| story.end).to(layout.end()).filter(is_aside).collect()
}
