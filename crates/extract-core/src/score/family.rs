//! Which segments belong together: by their text, their markup, their section and the groups around them.

use crate::base::ids::{IdVec, Span};
use crate::base::words::{SPREAD, mix};
use crate::segment::{GroupId, Layout, Partition, SegmentId};

/// Fewer than this in a row are a layout's columns, not a list of things.
const MIN_REPEATS: u32 = 3;
/// The lengths that a group must reach to be a segment's box, and its region.
const MIN_BOX_LEN: i64 = 250;
const MIN_REGION_LEN: i64 = 1500;

pub(crate) struct Families {
    /// Segments with the same text.
    pub copies: Partition,
    /// Segments in the same markup.
    pub lookalikes: Partition,
    /// For each segment, the nearest group around it that is one of many.
    pub repeated: IdVec<SegmentId, Option<GroupId>>,
    /// For each segment, a group around its own, and one around that.
    pub boxes: IdVec<SegmentId, GroupId>,
    pub regions: IdVec<SegmentId, GroupId>,
    /// For each segment, the run from the heading before it up to the next heading.
    pub sections: IdVec<SegmentId, Span<SegmentId>>,
}

impl Families {
    pub fn of(layout: &Layout<'_, '_>) -> Self {
        let segments = || layout.segments.iter();
        let nearest = |test: &dyn Fn(GroupId) -> bool| {
            let mut nearest = layout.groups.table(GroupId::FIRST);
            for (index, group) in layout.groups.entries().skip(1) {
                nearest[index] = if test(index) { index } else { nearest[group.parent] };
            }
            nearest
        };
        let repeated = nearest(&|group| layout.groups[group].repeats >= MIN_REPEATS);
        let [for_box, for_region] = [MIN_BOX_LEN, MIN_REGION_LEN]
            .map(|least| nearest(&|group| layout.weighted_len.over(layout.groups[group].segments) >= least));
        let boxes: IdVec<_, _> = segments().map(|segment| for_box[layout.groups[segment.group].parent]).collect();
        let regions = boxes.iter().map(|&group| for_region[layout.groups[group].parent]).collect();
        let mut sections = IdVec::with_capacity(layout.len());
        for section in layout.segments.chunk_by(|_, next| !layout.tag(next).is_heading()) {
            let start: SegmentId = sections.end();
            sections.extend(std::iter::repeat_n(start.to(start + section.len()), section.len()));
        }
        Self {
            copies: Partition::by(segments().map(|segment| {
                let words = layout.words[segment.words()].iter();
                mix(segment.weighted_len, words.fold(0, |key, &word| (key ^ word).rotate_left(5).wrapping_mul(SPREAD)))
            })),
            lookalikes: Partition::by(segments().map(|segment| layout.scopes[segment.scope].path)),
            repeated: segments()
                .map(|segment| Some(repeated[segment.group]).filter(|&group| group > GroupId::FIRST))
                .collect(),
            boxes,
            regions,
            sections,
        }
    }
}
