//! Tells a thread by its shape: from the headline on, people take turns to speak.
//!
//! The model knows threads by the words and names of the large forums. A small board, a mailing list or an issue
//! tracker has few of those, and a short post with its comments has many.

use super::family::Families;
use super::means::Means;
use super::page_tokens::declares_thread;
use crate::base::ids::Span;
use crate::base::words::{hash, split_name};
use crate::lexicon::names::{ABOUT_SPEAKER, COMMENTER, MEMBER_PATHS, SPEAKER};
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::segment::{Layout, Scope, SegmentId};
use crate::types::Kind;
use crate::view::{ItemId, Marks, View};

/// A name with a date and a number is no longer than this.
pub(crate) const MAX_BYLINE_LEN: u32 = 80;
/// How far above a text the name of its part may be.
pub(crate) const NAME_DEPTH: usize = 3;
/// How many segments after the headline the first speaker may stand, and after how much text.
const MAX_LEAD: usize = 12;
const MAX_LEAD_LEN: i64 = 150;
const MIN_TURNS: usize = 3;
/// The turns hold this much of the page's content, out of 255, which a box of authors and editors does not.
const MIN_PART: u8 = 150;
/// Text that says something is longer than this.
const MIN_SAID_LEN: u32 = 25;

/// The page's kind, if its shape says that the model's guess is wrong.
pub(super) fn correct(
    guess: Kind,
    layout: &Layout<'_, '_>,
    metadata: &Metadata,
    families: &Families,
    means: &Means<'_>,
) -> Option<Kind> {
    match guess {
        Kind::Forum => (!declares_thread(metadata) && is_story_with_comments(layout)).then_some(Kind::Article),
        // Reviews take turns too.
        Kind::Product => None,
        _ => ((is_thread(layout, families, means) || has_answers(layout)) && !is_story_with_comments(layout))
            .then_some(Kind::Forum),
    }
}

/// A forum sets its headline above all the posts. A blog has it in one `article` with the text, before the comments.
fn is_story_with_comments(layout: &Layout<'_, '_>) -> bool {
    let Some(headline) = layout.headline else { return false };
    let Some(article) = layout.element_around(headline.start, &[Tag::Article]) else { return false };
    // A site for questions has this shape too, but its answers are not what `#comments` leads to.
    let is_comments = |scope: &&Scope| {
        scope.purposes.has(Purpose::Comments)
            && scope.item > article
            && layout.view.node(scope.item).attribute_is("id", "comments")
    };
    let Some(comments) = layout.scopes.iter().find(is_comments) else { return false };
    let comments = layout.segments_in(comments.item).start;
    let mut text = headline.end.to(comments.min(layout.segments_in(article).end));
    text.any(|index| matches!(layout.tag(&layout.segments[index]), Tag::P | Tag::Figcaption))
}

/// A site for questions signs each answer at its foot. The answers of a FAQ have no speakers.
fn has_answers(layout: &Layout<'_, '_>) -> bool {
    let is_answer = |scope: &&Scope| {
        scope.purposes.has(Purpose::Post) && layout.names[scope.names()].contains(&const { hash("answer") })
    };
    let (mut count, mut until) = (0, SegmentId::FIRST);
    for answer in layout.scopes.iter().filter(is_answer).map(|scope| layout.segments_in(scope.item)) {
        if answer.start >= until {
            until = answer.end;
            count += usize::from(answer.iter().any(|index| has_speaker(layout, index)));
        }
    }
    count + 1 >= MIN_TURNS
}

fn is_thread(layout: &Layout<'_, '_>, families: &Families, means: &Means<'_>) -> bool {
    let (Some(headline), lookalikes) = (layout.headline, &families.lookalikes) else { return false };
    let opens_thread = |first: SegmentId| {
        let family = lookalikes.of(first);
        if (lookalikes.size(family) as usize) < MIN_TURNS || !has_speaker(layout, first) {
            return false;
        }
        let speakers: Vec<_> = first.to(layout.end()).filter(|&index| lookalikes.of(index) == family).collect();
        let turns = 1 + speakers.windows(2).filter(|pair| is_turn(layout, families, pair[0].to(pair[1]))).count();
        let opening = |index: SegmentId| layout.words[layout.segments[index].words()].iter().take(2);
        turns >= MIN_TURNS
            && 4 * turns > 3 * speakers.len()
            && speakers.iter().any(|&index| !opening(index).eq(opening(first)))
            && speakers.last().is_some_and(|&last| means.part(layout.common_group(first, last).segments) >= MIN_PART)
    };
    let lead = headline.end.to(layout.end()).take(MAX_LEAD);
    lead.take_while(|&index| layout.weighted_len.over(headline.end.to(index)) <= MAX_LEAD_LEN).any(opens_thread)
}

/// From a speaker up to the next: something said, and a date or a number. An entry with a linked title is a list's.
fn is_turn(layout: &Layout<'_, '_>, families: &Families, turn: Span<SegmentId>) -> bool {
    let is_title = |index: SegmentId| {
        let segment = &layout.segments[index];
        segment.is_linked_title() && layout.tag(segment).is_heading() && !has_speaker(layout, index)
    };
    let is_said = |index: SegmentId| {
        let segment = &layout.segments[index];
        segment.weighted_len - segment.linked_len > MIN_SAID_LEN && families.copies.ranks[index] == 0
    };
    has_speaker(layout, turn.end)
        && layout.segments[turn].iter().any(|own| own.weighted_len <= MAX_BYLINE_LEN && own.prose.digits > 0)
        && turn.skip(1).any(is_said)
        && !turn.iter().any(is_title)
}

/// Whether a segment is a line with the name of a speaker.
pub(crate) fn has_speaker(layout: &Layout<'_, '_>, index: SegmentId) -> bool {
    let (view, segment) = (layout.view, &layout.segments[index]);
    let is_speaker = |item: ItemId| {
        layout.segments_in(item).len() <= 1
            && view.size(item) > 1
            && (names_speaker(view, item) || leads_to_profile(view, item))
    };
    segment.weighted_len <= MAX_BYLINE_LEN
        && !layout.scope_of(index).is_within(Purpose::Caption, u8::MAX)
        && view.search(segment.items()).chain(view.ancestors(segment.first).take(NAME_DEPTH)).any(is_speaker)
}

/// Whether an element says that it holds a speaker's name.
pub(crate) fn names_speaker(view: &View<'_>, index: ItemId) -> bool {
    let item = &view.items[index];
    let (mut is_name, mut is_other) = (item.tag == Tag::Cite, item.tag == Tag::None);
    let property = item.is(Marks::HAS_ROLE).then(|| view.node(index).attribute("itemprop")).flatten();
    for name in [item.text, property.as_deref().unwrap_or("")].into_iter().filter(|_| item.tag != Tag::None) {
        split_name(name, |word| {
            is_name |= SPEAKER.has_hash(word) || COMMENTER.has_hash(word);
            is_other |= ABOUT_SPEAKER.has_hash(word);
        });
    }
    is_name && !is_other
}

pub(crate) fn leads_to_profile(view: &View<'_>, item: ItemId) -> bool {
    view.items[item].tag == Tag::A && view.node(item).attribute("href").is_some_and(|href| MEMBER_PATHS.is_in(&href))
}
