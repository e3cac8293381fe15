//! Which segments belong together: by their text, their markup, their section and the groups around them.

use std::collections::HashMap;
use std::ops::Range;

use crate::content::layout::Layout;
use crate::content::layout::words::mix;

/// Fewer than this in a row are a layout's columns, not a list of things.
const MIN_REPEATS: u32 = 3;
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

pub(crate) struct Partition {
    members: Vec<u32>,
    sizes: Vec<u32>,
    /// For each segment, how many of its family come before it.
    pub ranks: Vec<u32>,
}

impl Partition {
    fn by(keys: impl ExactSizeIterator<Item = u32>) -> Self {
        let mut known = HashMap::with_capacity(keys.len());
        let mut partition =
            Self { members: Vec::with_capacity(keys.len()), sizes: Vec::new(), ranks: Vec::with_capacity(keys.len()) };
        for key in keys {
            let family = *known.entry(key).or_insert_with(|| {
                partition.sizes.push(0);
                partition.sizes.len() - 1
            });
            partition.members.push(family as u32);
            partition.ranks.push(partition.sizes[family]);
            partition.sizes[family] += 1;
        }
        partition
    }

    pub fn size(&self, family: usize) -> u32 {
        self.sizes[family]
    }

    /// For each segment, the size of its family.
    pub fn sizes(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|&family| self.sizes[family as usize])
    }

    /// For each family, the sum of its segments' values.
    pub fn totals(&self, values: impl Iterator<Item = i64>) -> Vec<i64> {
        let mut totals = vec![0; self.sizes.len()];
        for (&family, value) in self.members.iter().zip(values) {
            totals[family as usize] += value;
        }
        totals
    }

    /// For each segment, its family's value.
    pub fn spread(&self, value: impl Fn(usize) -> u8) -> impl Iterator<Item = u8> {
        let values: Vec<u8> = (0..self.sizes.len()).map(value).collect();
        self.members.iter().map(move |&family| values[family as usize])
    }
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
        for section in layout.segments.chunk_by(|_, next| !layout.view.items[next.block as usize].tag.is_heading()) {
            sections.extend(std::iter::repeat_n(sections.len()..sections.len() + section.len(), section.len()));
        }
        Self {
            copies: Partition::by(
                segments().map(|segment| {
                    layout.words[segment.words()].iter().fold(segment.mass, |key, &word| mix(key, word))
                }),
            ),
            lookalikes: Partition::by(segments().map(|segment| layout.scopes[segment.scope as usize].path)),
            repeated: segments()
                .map(|segment| Some(repeated[segment.group as usize]).filter(|&group| group > 0))
                .collect(),
            levels,
            sections,
        }
    }
}
