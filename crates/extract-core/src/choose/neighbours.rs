//! Other stories on an article's page: teasers for them, and whole ones that an endless page appends.

use super::{Choice, MIN_PARAGRAPH_LEN, Proposal};
use crate::lexicon::names;
use crate::parse::Tag;
use crate::score::scale::LIKELY;
use crate::segment::{Group, SegmentId, Sums};

/// The story is the smallest group around the headline that has this much likely text.
const MIN_STORY_LEN: i64 = 200;
/// Room for a title, an excerpt, and a few such as a source, a date and a section.
const MAX_TEASER_SEGMENTS: usize = 8;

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

pub(super) fn teasers(choice: &Choice<'_>) -> Proposal {
    let Some((headline, story)) = story(choice) else { return Vec::new() };
    let has_stated_end = is_article(choice, story);
    let is_title = |index: SegmentId| {
        let segment = choice.segment(index);
        segment.is_linked_title() || (choice.tag(index).is_heading() && segment.linked_len == segment.weighted_len)
    };
    let is_teaser = |card: &Group| card.segments.len() <= MAX_TEASER_SEGMENTS && card.segments.iter().any(is_title);
    choice.kept_where(|index| {
        let (own, is_doubted) = (choice.group(index), choice.probabilities[index] < LIKELY);
        // Within the story, cards may be the entries of a list that it is about, unless they say otherwise.
        (index >= story.segments.end && (is_doubted || has_stated_end) && choice.card(index).is_some_and(is_teaser))
            || (index > headline && is_doubted && own.repeats > 1 && is_teaser(own) && is_article(choice, own))
    })
}

/// Some pages head every section with an `h1`, so the markup must also name it a title, as the headline's does.
pub(super) fn next_story(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let is_h1 = |index: SegmentId| choice.tag(index) == Tag::H1;
    let names = |index: SegmentId| &layout.names[layout.scope_of(index).names()];
    let is_named = |&headline: &SegmentId| is_h1(headline) && layout.is_named(headline, 1, names::HEADLINE.hashes);
    let next = layout.headline.map(|headline| headline.start).filter(is_named).and_then(|_| {
        let (headline, story) = story(choice)?;
        story.segments.end.to(layout.end()).find(|&index| is_h1(index) && names(index) == names(headline))
    });
    next.unwrap_or(layout.end()).to(layout.end()).collect()
}
