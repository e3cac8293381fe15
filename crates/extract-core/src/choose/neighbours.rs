//! Other stories on an article's page: teasers for them, and whole ones that an endless page appends.

use super::{Choice, MIN_PARAGRAPH_LEN, Reason};
use crate::base::words::hash;
use crate::parse::Tag;
use crate::score::Families;
use crate::score::scale::LIKELY;
use crate::segment::{Group, SegmentId, Sums};

/// The story is the smallest group around the headline that has this much likely text.
const MIN_STORY_LEN: i64 = 200;
/// Room for a title, an excerpt, and a few such as a source, a date and a section.
const MAX_TEASER_SEGMENTS: usize = 8;
const HEADLINE_NAMES: [u32; 2] = [hash("title"), hash("headline")];

impl Choice<'_, '_, '_> {
    pub(super) fn drop_other_stories(&mut self, families: &Families) {
        let layout = self.layout;
        let Some(headline) = layout.headline.map(|headline| headline.start) else { return };
        // On a page where nothing is likely, the best text is.
        let paragraphs =
            (headline + 1).to(layout.end()).filter(|&index| layout.segments[index].weighted_len >= MIN_PARAGRAPH_LEN);
        let least = paragraphs.map(|index| self.probabilities[index]).max().map_or(LIKELY, |best| best.min(LIKELY));
        let likely = layout.segments.iter().zip(&self.probabilities);
        let likely = Sums::of(likely.map(|(segment, &p)| i64::from(segment.weighted_len) * i64::from(p >= least)));
        let mut around = layout.groups_around(headline).map(|group| &layout.groups[group]);
        let Some(story) = around.find(|group| likely.over(group.segments) >= MIN_STORY_LEN) else { return };
        let is_article =
            |group: &Group| layout.wrappers(group).any(|scope| layout.view.items[scope.item].tag == Tag::Article);
        let (end, has_stated_end) = (story.segments.end, is_article(story));

        let is_title = |index: SegmentId| {
            let segment = &layout.segments[index];
            segment.is_linked_title()
                || (layout.tag(segment).is_heading() && segment.linked_len == segment.weighted_len)
        };
        let is_teaser = |card: &Group| card.segments.len() <= MAX_TEASER_SEGMENTS && card.segments.iter().any(is_title);
        let next_story = self.next_headline(headline, end).unwrap_or(layout.end());
        for index in (headline + 1).to(layout.end()) {
            if !self.is_kept(index) {
                continue;
            }
            let (own, is_doubted) = (&layout.groups[layout.segments[index].group], self.probabilities[index] < LIKELY);
            let card = families.repeated[index].map(|card| &layout.groups[card]);
            // Within the story, cards may be the entries of a list that it is about, unless they say otherwise.
            if index >= next_story
                || (index >= end && (is_doubted || has_stated_end) && card.is_some_and(is_teaser))
                || (is_doubted && own.repeats > 1 && is_teaser(own) && is_article(own))
            {
                self.reasons[index] = Reason::OtherStory;
            }
        }
    }

    /// Some pages head every section with an `h1`, so the markup must also name it a title, as the headline's does.
    fn next_headline(&self, headline: SegmentId, from: SegmentId) -> Option<SegmentId> {
        let layout = self.layout;
        let names = |index: SegmentId| &layout.names[layout.scope_of(index).names()];
        let is_named =
            self.tag(headline) == Tag::H1 && names(headline).iter().any(|name| HEADLINE_NAMES.contains(name));
        from.to(layout.end()).find(|&index| is_named && self.tag(index) == Tag::H1 && names(index) == names(headline))
    }
}
