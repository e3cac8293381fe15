//! Features from a segment's words elsewhere on the page.
//!
//! A story keeps to its subject, and a teaser does not share it. A caption, a summary or a quotation often says again
//! what the page has said.

use super::columns::Columns;
use super::family::Families;
use super::means::Means;
use super::scale::share;
use crate::base::ids::IdVec;
use crate::base::words::SPREAD;
use crate::segment::{GroupId, Layout, SegmentId, Sums};

/// The fewest and the most slots of a table. A collision only blurs a feature, and does so in training too.
const SLOTS: (usize, usize) = (1 << 8, 1 << 15);

pub(super) fn add(layout: &Layout<'_, '_>, families: &Families, means: &Means<'_>, columns: &mut Columns) {
    let slots = (2 * layout.words.len()).clamp(SLOTS.0, SLOTS.1).next_power_of_two();
    let slot = |key: u32| (key.wrapping_mul(SPREAD) >> 17) as usize & (slots - 1);
    let words = |index: SegmentId| &layout.words[layout.segments[index].words()];
    let sides = |index: SegmentId| [means.probabilities[index], 255 - means.probabilities[index]].map(u16::from);

    // For each word, how much it is in content and how much in boilerplate.
    let mut uses = vec![[0u16; 2]; slots];
    for index in layout.ids().filter(|&index| families.copies.ranks[index] == 0) {
        let own = sides(index);
        for &word in words(index) {
            let all = &mut uses[slot(word)];
            *all = [0, 1].map(|side| all[side].saturating_add(own[side]));
        }
    }
    let elsewhere = |index: SegmentId| {
        let (own, mut sums) = (sides(index), [0; 2]);
        for all in words(index).iter().map(|&word| uses[slot(word)]) {
            sums = [0, 1].map(|side| sums[side] + i32::from(all[side].saturating_sub(own[side]).min(255)));
        }
        sums.map(|sum| share(sum.into(), 255 * (words(index).len() as i64 + 1)))
    };
    let own: IdVec<SegmentId, [u8; 2]> = layout.ids().map(elsewhere).collect();
    let weighted = [0, 1]
        .map(|side| Sums::of(layout.ids().map(|index| layout.weighted_len.at(index) * i64::from(own[index][side]))));
    let by_group: IdVec<GroupId, [u8; 2]> = (layout.groups.iter().map(|group| group.segments))
        .map(|all| weighted.each_ref().map(|sums| share(sums.over(all), 255 * layout.weighted_len.over(all))))
        .collect();
    columns.add_several(["in content", "in boilerplate"], own.iter().copied());
    columns.add_several(["box in content", "box in boilerplate"], families.boxes.iter().map(|&group| by_group[group]));

    // For each run of three words so far, a byte of its hash and the probability where it last stood.
    let mut said = vec![[0u8; 2]; slots];
    let repeated = |index: SegmentId| {
        let (mut found, mut likely) = (0, 0);
        for run in words(index).windows(3) {
            let key = run[0] ^ run[1].rotate_left(11) ^ run[2].rotate_left(22);
            let [check, before] = std::mem::replace(&mut said[slot(key)], [key as u8 | 1, means.probabilities[index]]);
            let is_repeat = i64::from(check == key as u8 | 1);
            (found, likely) = (found + is_repeat, likely + is_repeat * i64::from(before));
        }
        let runs = words(index).len() as i64 - 1;
        [share(found, runs), share(likely, 255 * runs)]
    };
    columns.add_several(["said before", "said in content"], layout.ids().map(repeated));
}
