//! Scores containers by the prose in them, in one bottom-up pass, and picks the best with its siblings.
//!
//! This needs no training and knows no site, so the learned scorer takes it as one of its strongest signals.

use crate::base::ids::IdVec;
use crate::lexicon::purposes::Purpose;
use crate::segment::{GroupId, Layout, Segment, SegmentId};

/// Scores are in hundredths of a point.
const POINT: i64 = 100;
/// Shorter text is a label or a link, whatever its punctuation.
const MIN_PARAGRAPH_LEN: u32 = 25;
/// A paragraph earns a point for each hundred of its length, up to this many, so that one wall of text cannot win alone.
const MAX_LENGTH_POINTS: i64 = 3;
const MAX_COMMA_POINTS: u32 = 8;
/// A sibling of the best container belongs to the content if it scores a fifth as much.
const SIBLING_SHARE: i64 = 5;
/// A sibling paragraph belongs to it if it is this long and mostly not links.
const MIN_SIBLING_LEN: u32 = 80;
/// A name such as `has-sidebar` on something that holds most of the page does not describe it.
const MOST_OF_THE_PAGE: u8 = 180;

pub(crate) struct Readability {
    pub best: GroupId,
    /// Whether a segment is in the best group or a merged sibling.
    pub chosen: IdVec<SegmentId, bool>,
}

impl Readability {
    pub fn of(layout: &Layout<'_, '_>) -> Self {
        let mut scores = layout.groups.table(0);
        for segment in &layout.segments {
            scores[segment.group] += paragraph_score(segment);
        }
        // Each level passes half on, so a container beats its ancestors unless they hold much more prose.
        for (index, group) in layout.groups.entries().rev() {
            let gathered = scores[index];
            if index > GroupId::FIRST {
                scores[group.parent] += gathered / 2;
            }
            let weighted_len = layout.weighted_len.over(group.segments).max(1);
            let unlinked = gathered * (weighted_len - layout.linked_len.over(group.segments)) / weighted_len;
            scores[index] = with_evidence(layout, index, unlinked);
        }
        let best = scores.ids().rev().max_by_key(|&group| scores[group]).unwrap_or_default();
        let chosen = with_siblings(layout, &scores, best);
        Self { best, chosen }
    }
}

fn paragraph_score(segment: &Segment) -> i64 {
    if segment.weighted_len < MIN_PARAGRAPH_LEN {
        return 0;
    }
    POINT
        + POINT * i64::from(segment.prose.commas.min(MAX_COMMA_POINTS))
        + i64::from(segment.weighted_len).min(MAX_LENGTH_POINTS * POINT)
}

/// Names only scale a score. So an `article` around a profile card, which has no prose, gains nothing by its name.
fn with_evidence(layout: &Layout<'_, '_>, group: GroupId, score: i64) -> i64 {
    let group = &layout.groups[group];
    let Some(scope) = layout.scopes.get(group.inner) else { return score };
    let is_content = group.purposes.has(Purpose::Content);
    let is_chrome = scope.is_within_any(&Purpose::CHROME, MOST_OF_THE_PAGE);
    match (is_content, is_chrome) {
        (true, false) => score * 3 / 2,
        (false, true) => score / 3,
        _ => score,
    }
}

fn with_siblings(layout: &Layout<'_, '_>, scores: &IdVec<GroupId, i64>, best: GroupId) -> IdVec<SegmentId, bool> {
    let parent = layout.groups[best].parent;
    let mut chosen: IdVec<SegmentId, bool> = (layout.segments.iter())
        .map(|segment| {
            segment.group == parent
                && segment.weighted_len >= MIN_SIBLING_LEN
                && segment.linked_len * 4 < segment.weighted_len
        })
        .collect();
    for (index, group) in layout.groups.entries() {
        if index == best
            || (index > GroupId::FIRST
                && best > GroupId::FIRST
                && group.parent == parent
                && scores[index] * SIBLING_SHARE >= scores[best])
        {
            chosen[group.segments].fill(true);
        }
    }
    chosen
}
