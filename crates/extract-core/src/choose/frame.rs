//! A page that shows a site's frame and nothing in it, as a shop does before its scripts have run.

use crate::lexicon::purposes::Purpose;
use crate::segment::{Layout, SegmentId};

/// The model finds nothing on a page where no segment is this likely, out of 255.
const UNLIKELY: u8 = 64;

/// Whether there is no headline, all is named as a site's furniture or is a link, and most is the footer.
pub(super) fn is_all(layout: &Layout<'_, '_>) -> bool {
    let is_within = |index: SegmentId, purpose: Purpose| layout.scope_of(index).within[purpose as usize] > 0;
    let is_framed = |index: SegmentId| {
        Purpose::CHROME.iter().chain([&Purpose::Header]).any(|&purpose| is_within(index, purpose))
            || layout.segments[index].linked_len == layout.segments[index].weighted_len
    };
    let footer = layout.ids().filter(|&index| is_within(index, Purpose::Footer));
    layout.headline.is_none()
        && layout.ids().all(is_framed)
        && footer.map(|index| layout.weighted_len.at(index)).sum::<i64>() * 2 > layout.weighted_len.total()
}

/// Names alone do not prove it, since a wrapper such as `sticky-footer` may hold a whole story.
pub(super) fn is_bare(layout: &Layout<'_, '_>, probabilities: &[u8]) -> bool {
    is_all(layout)
        && (layout.linked_len.total() * 2 > layout.weighted_len.total() || probabilities.iter().all(|&p| p < UNLIKELY))
}
