//! Finds who wrote each post of a thread, among the ranks, places, counts and dates that stand with the name.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::threads::Posts;
use super::{Choice, Proposal};
use crate::base::words::{hash, mix};
use crate::lexicon::names::{ABOUT_SPEAKER, PROFILE_PATHS, SPEAKER};
use crate::lexicon::purposes::Purpose;
use crate::score::turns::{MAX_BYLINE_LEN, NAME_DEPTH};
use crate::segment::{Layout, SegmentId};

/// How many segments before its text a post may name its speaker.
const MAX_DISTANCE: usize = 24;
/// A name such as `user-page` is on something that holds the whole thread. This share is out of 255.
const MOST_OF_THE_PAGE: u8 = 250;
const USERNAME: u32 = hash("username");
/// Nearly all the signs of a name.
const PLAIN_EVIDENCE: i64 = 7;
/// What it counts for that the texts are not all the same, as a label's are.
const VARIETY_EVIDENCE: i64 = 4;

/// The short texts in one markup that stand before the posts, one for each post at most.
#[derive(Default)]
struct Candidates {
    segments: Vec<SegmentId>,
    evidence: i64,
}

pub(super) fn speakers(choice: &Choice<'_>) -> Proposal {
    // Utility classes and old tables say nothing of what a line is. Then any line in the post's own box may be it.
    let is_in_box =
        |name: SegmentId, post: SegmentId| choice.card(name).is_some_and(|card| card.segments.contains(post));
    // A rank or a button is the same in most posts.
    let differ =
        |names: &Proposal| names.iter().all(|&name| 2 * choice.families.copies.ranks[name] as usize <= names.len());
    let found = || find(choice, &|_, _| false).or_else(|| find(choice, &is_in_box).filter(differ)).unwrap_or_default();
    choice.speakers.get_or_init(found).clone()
}

/// The speakers stand before most posts in the same markup, are not always the same, and look the most like names.
/// `may_head` says whether a line with no sign of a name may be that of the post that starts at a segment.
fn find(choice: &Choice<'_>, may_head: &dyn Fn(SegmentId, SegmentId) -> bool) -> Option<Proposal> {
    let (layout, is_post) = (choice.layout, &Posts::of(choice).in_post);
    let mut by_markup: HashMap<u32, Candidates> = HashMap::new();
    let mut posts = 0;
    let starts = layout.ids().skip(1).filter(|&index| is_post[index] && !is_post[index - 1]);
    // Some forums sign their posts at the foot, so the last speaker may follow the last post.
    let foot = layout.ids().rfind(|&index| is_post[index]).map(|last| layout.end().min(last + 1 + MAX_DISTANCE));
    for start in starts.chain(foot) {
        let lead = start.saturating_sub(MAX_DISTANCE).to(start).rev().take_while(|&index| !is_post[index]).last();
        let lead = lead.unwrap_or(start);
        let weighed = |index: SegmentId| Some((index, evidence(layout, index, may_head(index, start))?));
        let mut names: Vec<_> = lead.to(start).filter_map(weighed).collect();
        posts += usize::from(!names.is_empty());
        names.sort_by_cached_key(|&(_, evidence)| (i64::from(i32::MAX) - evidence) as usize);
        for (index, evidence) in names {
            let found = by_markup.entry(markup(layout, index)).or_default();
            if found.segments.last().is_none_or(|&last| last < lead) {
                found.segments.push(index);
                found.evidence += evidence;
            }
        }
    }
    let rank = |Candidates { segments, evidence }: &Candidates| {
        let varies = segments.iter().any(|&index| choice.words(index) != choice.words(segments[0]));
        // Quotations and signatures break a post into pieces, so plain names need not stand before most of those.
        let is_plain = segments.len() > 1 && *evidence >= PLAIN_EVIDENCE * segments.len() as i64;
        let is_plausible = segments.len() * if is_plain { 5 } else { 2 } > posts && (segments.len() < 3 || varies);
        is_plausible.then(|| (evidence + VARIETY_EVIDENCE * i64::from(varies), Reverse(segments[0])))
    };
    let best = by_markup.values().filter_map(|found| Some((rank(found)?, found))).max_by_key(|&(rank, _)| rank);
    let (_, Candidates { segments, .. }) = best?;
    // A post that was not found has its speaker in the same markup.
    let first = segments[0];
    let usual = markup(layout, first);
    let is_speaker = |index: &SegmentId| {
        segments.binary_search(index).is_ok()
            || (!is_post[*index]
                && markup(layout, *index) == usual
                && choice.card(*index).is_some_and(|card| {
                    let next = segments.partition_point(|&name| name < card.segments.start);
                    segments.get(next).is_none_or(|&name| name >= card.segments.end)
                })
                && evidence(layout, *index, false).is_some())
    };
    Some(first.to(layout.end()).filter(is_speaker).collect())
}

/// The classes around a name vary with the speaker's rank. So this is its block and the parent, unless it says what it is.
/// No more, since a question and its answers differ further up.
fn markup(layout: &Layout<'_, '_>, index: SegmentId) -> u32 {
    let segment = &layout.segments[index];
    if layout.is_named(index, NAME_DEPTH, &[USERNAME]) {
        return mix(USERNAME, layout.tag(segment) as u32);
    }
    let block = layout.scopes_around(index).find(|scope| scope.item <= segment.block);
    block.map_or(0, |block| mix(block.signature, layout.scopes[block.parent].signature))
}

/// How much speaks for a segment being a speaker's name, if anything does.
fn evidence(layout: &Layout<'_, '_>, index: SegmentId, needs_no_sign: bool) -> Option<i64> {
    let (segment, scope) = (&layout.segments[index], layout.scope_of(index));
    // One letter is an avatar's stand-in.
    if !(2..=MAX_BYLINE_LEN).contains(&segment.weighted_len) || segment.prose.digits * 3 >= segment.weighted_len * 2 {
        return None;
    }
    let href = segment.link.and_then(|link| layout.view.node(link).attribute("href"));
    let leads_to_profile = href.is_some_and(|href| PROFILE_PATHS.is_in(&href));
    let is_name = layout.is_named(index, NAME_DEPTH, SPEAKER.hashes);
    let is_other = layout.is_named(index, NAME_DEPTH, ABOUT_SPEAKER.hashes);
    let is_about_person = scope.is_within_any(&[Purpose::Byline, Purpose::Profile], MOST_OF_THE_PAGE);
    let signs = [leads_to_profile, leads_to_profile, is_name, !is_other, !is_other, segment.links > 0];
    let signs = signs.into_iter().chain([segment.prose.digits < 4, segment.words().len() <= 3]);
    (leads_to_profile || is_name || is_about_person || needs_no_sign).then(|| signs.map(i64::from).sum())
}
