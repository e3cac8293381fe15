//! Readers' comments under an article.

use super::{Choice, Proposal, short_posts};
use crate::base::words::hash;
use crate::lexicon::names::NOT_COMMENT;
use crate::lexicon::purposes::Purpose;
use crate::score::turns::NAME_DEPTH;
use crate::segment::{Group, Layout, SegmentId, Sums};
use crate::types::Kind;

/// A name, a date or a comment's number is shorter than this.
const MAX_SPEAKER_LEN: u32 = 40;
/// With less than this before them, comments are what the page is for.
const MIN_ARTICLE_LEN: i64 = 500;

/// The groups that are named as comments, and follow what they comment on.
fn sections<'p>(choice: &Choice<'p>) -> impl Iterator<Item = &'p Group> {
    let layout = choice.layout;
    let first_kept = choice.all_kept().next().unwrap_or(layout.end());
    let first_kept =
        layout.headline.filter(|_| short_posts::has_sure_end(choice)).map_or(first_kept, |headline| headline.start);
    layout.groups.iter().filter(move |group| {
        group.purposes.has(Purpose::Comments)
            && group.segments.start > first_kept
            && !layout.scopes[group.inner].is_within(Purpose::Sidebar, 128)
    })
}

pub(super) fn unwanted(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    if choice.options.comments || sections(choice).next().is_none() {
        return Vec::new();
    }
    // On a page of nothing but comments, the first few are no article.
    let mut in_comment = layout.groups.table(false);
    for (index, group) in layout.groups.entries() {
        in_comment[index] = in_comment[group.parent] || (group.repeats > 1 && group.purposes.has(Purpose::Comments));
    }
    let article = layout.ids().map(|index| choice.kept.at(index) * i64::from(!in_comment[choice.segment(index).group]));
    let article = Sums::of(article);
    let least = if short_posts::has_sure_end(choice) { 0 } else { MIN_ARTICLE_LEN };
    let first = sections(choice).find(|group| article.before(group.segments.start) >= least);
    let Some(first) = first else { return Vec::new() };
    let share = layout.scopes[first.inner].share.saturating_add(1);
    choice
        .kept_where(|index| index >= first.segments.start && layout.scope_of(index).is_within(Purpose::Comments, share))
}

pub(super) fn wanted(choice: &Choice<'_>) -> Proposal {
    let (mut found, mut until) = (Vec::new(), SegmentId::FIRST);
    if choice.options.comments && !matches!(choice.kind, Kind::Forum | Kind::Guestbook) {
        for group in sections(choice) {
            let (unseen, share) = (until.max(group.segments.start), choice.layout.scopes[group.inner].share);
            found.extend(unseen.to(group.segments.end).filter(|&index| is_said(choice.layout, index, share)));
            until = until.max(group.segments.end);
        }
    }
    found
}

/// Whether it is what was said or who said it, and not the form for replying, nor a comment's buttons.
/// `section` is the share of the page that all the comments have.
pub(super) fn is_said(layout: &Layout<'_, '_>, index: SegmentId, section: u8) -> bool {
    use Purpose::*;
    let (segment, scope) = (&layout.segments[index], layout.scope_of(index));
    let names_speaker = scope.is_within_any(&[Byline, Profile], section);
    let is_date = || {
        segment.prose.digits > 0
            && layout.groups_around(index).take(NAME_DEPTH).any(|group| layout.groups[group].repeats > 1)
    };
    let is_button = segment.linked_len == segment.weighted_len
        && segment.weighted_len <= MAX_SPEAKER_LEN
        && (!names_speaker || layout.is_named(index, 1, &[const { hash("reply") }]));
    !(is_button
        || scope.is_within_any(&[Form, Share, Navigation, Promotion, Overlay], section)
        || (scope.is_within(Footer, section) && !names_speaker && !is_date())
        || layout.is_named(index, 2 * NAME_DEPTH, NOT_COMMENT.hashes))
}
