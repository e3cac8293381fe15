//! A post of a few lines, a poem or a picture. The model looks for prose, and finds more of it in the comments and teasers.

use super::articles::is_byline;
use super::neighbours::is_teaser;
use super::{Choice, MIN_PARAGRAPH_LEN, Proposal};
use crate::base::ids::Span;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::blogs::is_comment;
use crate::score::scale::{EVEN, LIKELY};
use crate::segment::{Scope, SegmentId};
use crate::types::Kind;

/// A longer post speaks for itself.
const MAX_LEN: i64 = 600;
const MAX_SEGMENTS: usize = 24;
/// How many segments of byline may stand between the headline and the text.
const MAX_LEAD: usize = 8;
/// Below this, out of 255, the model has recognised the site's text.
const MIN_PROBABILITY: u8 = 20;
const NOT_POST: [Purpose; 3] = [Purpose::Byline, Purpose::Profile, Purpose::Form];

pub(super) struct ShortPost {
    text: Proposal,
    /// Where it ends, if its markup says so and it has a date, as a list's introduction has not.
    end: Option<SegmentId>,
}

impl ShortPost {
    fn of<'c>(choice: &'c Choice<'_>) -> Option<&'c Self> {
        choice.short_post.get_or_init(|| Self::find(choice)).as_ref()
    }

    fn find(choice: &Choice<'_>) -> Option<Self> {
        let (layout, headline) = (choice.layout, choice.layout.headline?);
        let marked = marked(choice, headline);
        let near = headline.end.to(layout.end().min(headline.end + MAX_SEGMENTS));
        let comments = near.iter().find(|&index| is_comment(layout, index));
        let post = marked.or(comments.map(|comments| headline.end.to(comments)))?;
        let post = post.start.to(comments.map_or(post.end, |comments| comments.clamp(post.start, post.end)));
        if post.len() > MAX_SEGMENTS || layout.weighted_len.over(post) > MAX_LEN {
            return None;
        }
        // What is named as the body may be the first of several.
        let own_end = article(choice, headline).map_or(post.end, |article| article.end.max(post.end));
        let is_more_text = |&index: &SegmentId| {
            choice.probabilities[index] >= if choice.len(index) >= MIN_PARAGRAPH_LEN { EVEN } else { LIKELY }
                && !choice.is_link(index)
                && !is_comment(layout, index)
                && (index < own_end || !choice.card(index).is_some_and(|card| is_teaser(choice, card)))
        };
        if post.end.to(layout.end()).filter(is_more_text).map(|index| choice.len(index)).sum::<u32>()
            >= MIN_PARAGRAPH_LEN
        {
            return None;
        }
        let is_sure = marked.is_some() && choice.kind == Kind::Article && choice.metadata.published.is_some();
        let is_lost = !post.iter().any(|index| choice.probabilities[index] >= LIKELY);
        let is_own = |&index: &SegmentId| {
            let around = layout.common_group(headline.start, index);
            choice.probabilities[index] >= MIN_PROBABILITY
                && (is_sure || (is_lost && matches!(choice.tag(index), Tag::P | Tag::Figcaption | Tag::Pre)))
                && !choice.is_apart(index, &Purpose::CHROME, around)
                && !choice.is_apart(index, &NOT_POST, around)
                && !(choice.is_link(index) && choice.tag(index) == Tag::Div)
                && !is_byline(choice, index)
        };
        let mut text: Proposal = post.filter(is_own).collect();
        // A caption goes with its picture, unless it is all that the author wrote.
        if text.iter().any(|&index| choice.tag(index) != Tag::Figcaption) {
            text.retain(|&index| choice.tag(index) != Tag::Figcaption);
        }
        // The comments on a question are its answers.
        let asks = |index: SegmentId| matches!(choice.segment(index).last_char, '?' | '？');
        // A page for a video has a label there, and its description elsewhere.
        let is_said = |&index: &SegmentId| {
            choice.probabilities[index] >= EVEN || matches!(choice.tag(index), Tag::P | Tag::Figcaption)
        };
        let end =
            (is_sure && text.iter().any(is_said) && !headline.chain(text.last().copied()).any(asks)).then_some(own_end);
        (!text.is_empty()).then_some(Self { text, end })
    }
}

/// What is named as a body of text soon after the headline, or else the rest of the headline's `article`.
fn marked(choice: &Choice<'_>, headline: Span<SegmentId>) -> Option<Span<SegmentId>> {
    let layout = choice.layout;
    let tag = |scope: &Scope| layout.view.items[scope.item].tag;
    let body = headline.end.to(layout.end()).take(MAX_LEAD).find_map(|index| {
        let mut own = layout.scopes_around(index).take_while(|scope| layout.segments_in(scope.item).start == index);
        own.find(|scope| {
            scope.purposes.has(Purpose::Content) && tag(scope) != Tag::Article && !is_comment(layout, index)
        })
    });
    let segments = body.map(|body| layout.segments_in(body.item)).or_else(|| article(choice, headline))?;
    Some(segments.start.max(headline.end).to(segments.end.max(headline.end)))
}

fn article(choice: &Choice<'_>, headline: Span<SegmentId>) -> Option<Span<SegmentId>> {
    choice.layout.element_around(headline.start, &[Tag::Article]).map(|item| choice.layout.segments_in(item))
}

pub(super) fn text(choice: &Choice<'_>) -> Proposal {
    ShortPost::of(choice).map(|post| post.text.clone()).unwrap_or_default()
}

/// Whether the page is such a post, and all that follows it is known to be another's.
pub(super) fn has_sure_end(choice: &Choice<'_>) -> bool {
    ShortPost::of(choice).is_some_and(|post| post.end.is_some())
}

pub(super) fn after(choice: &Choice<'_>) -> Proposal {
    let Some(end) = ShortPost::of(choice).and_then(|post| post.end) else { return Vec::new() };
    choice.kept_where(|index| index >= end && !is_comment(choice.layout, index))
}
