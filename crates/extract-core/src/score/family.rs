//! Which segments belong together: by their text, their markup, their section and the groups around them.

use std::ops::Range;

use crate::base::words::mix;
use crate::segment::{Layout, Partition};

/// Fewer than this in a row are a layout's columns, not a list of things.
const MIN_REPEATS: u32 = 3;
/// 2^32 over the golden ratio, which spreads a difference over the higher bits.
const SPREAD: u32 = 0x9e37_79b1;
/// The masses that a group must reach to be a segment's second and third level: a card or box, and a region.
const LEVEL_MASSES: [i64; 2] = [250, 1500];

pub(crate) struct Families {
    /// Segments with the same text.
    pub copies: Partition,
    /// Segments in the same markup.
    pub lookalikes: Partition,
    /// For each segment, the nearest group around it that is one of many.
    pub repeated: Vec<Option<u32>>,
    /// For each segment, three ever larger groups around it.
    pub levels: [Vec<u32>; 3],
    /// For each segment, the run from the heading before it up to the next heading.
    pub sections: Vec<Range<usize>>,
}

impl Families {
    pub fn of(layout: &Layout<'_, '_>) -> Self {
        let segments = || layout.segments.iter();
        let nearest = |test: &dyn Fn(usize) -> bool| {
            let mut nearest = vec![0; layout.groups.len()];
            for (index, group) in layout.groups.iter().enumerate().skip(1) {
                nearest[index] = if test(index) { index as u32 } else { nearest[group.parent as usize] };
            }
            nearest
        };
        let repeated = nearest(&|group| layout.groups[group].repeats >= MIN_REPEATS);
        let mut levels: [Vec<u32>; 3] = [segments().map(|segment| segment.group).collect(), Vec::new(), Vec::new()];
        for (level, mass) in LEVEL_MASSES.into_iter().enumerate() {
            let large = nearest(&|group| layout.mass.over(&layout.groups[group].segments) >= mass);
            levels[level + 1] =
                levels[level].iter().map(|&group| large[layout.groups[group as usize].parent as usize]).collect();
        }
        let mut sections = Vec::with_capacity(layout.len());
        for section in layout.segments.chunk_by(|_, next| !layout.tag(next).is_heading()) {
            sections.extend(std::iter::repeat_n(sections.len()..sections.len() + section.len(), section.len()));
        }
        Self {
            copies: Partition::by(segments().map(|segment| {
                let words = layout.words[segment.words()].iter();
                mix(segment.mass, words.fold(0, |key, &word| (key ^ word).rotate_left(5).wrapping_mul(SPREAD)))
            })),
            lookalikes: Partition::by(segments().map(|segment| layout.scopes[segment.scope as usize].path)),
            repeated: segments()
                .map(|segment| Some(repeated[segment.group as usize]).filter(|&group| group > 0))
                .collect(),
            levels,
            sections,
        }
    }
}
