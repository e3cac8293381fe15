//! When unsure, keeps: a lost paragraph costs a reader more than a kept line of the site's.

use super::{Choice, MIN_PARAGRAPH_LEN, Proposal, short_posts};
use crate::lexicon::purposes::Purpose;
use crate::score::scale::CERTAIN;
use crate::segment::SegmentId;
use crate::types::{Favor, Kind};

/// To lose a passage is as bad as to lose this share of the content, in percent, on top of its own length.
/// A page that is made of many parts has more of its text where the model doubts it.
const LOSS_IN_PROSE: i64 = 8;
const LOSS_IN_PARTS: i64 = 35;
/// The probability, out of 255, at which a segment adds as much to the F1 as it takes.
const BREAK_EVEN: i64 = 120;
/// Below this, the model has recognised the site's text.
const MIN_PROBABILITY: u8 = 12;
/// How often a doubtful passage is the author's, in percent of what the model thinks: after the content, in a thread,
/// and as a caption, which has a rule of its own where its picture is written.
const AFTER_PERCENT: i64 = 60;
const THREAD_PERCENT: i64 = 50;
const CAPTION_PERCENT: i64 = 25;
const NOT_PASSAGE: [Purpose; 7] = {
    use Purpose::*;
    [Navigation, Footer, Comments, Related, Share, Promotion, Overlay]
};
/// Content is scant if, without its headline, it is shorter than this, and the page has so much prose.
const MAX_SCANT_LEN: i64 = 80;
const MIN_PROSE_LEN: i64 = 600;

/// Passages in the same markup are all the author's or all the site's. They are kept if the risk of losing them
/// outweighs what they would cost as boilerplate.
pub(super) fn cheap_passages(choice: &Choice<'_>) -> Proposal {
    let (layout, lookalikes) = (choice.layout, &choice.families.lookalikes);
    let Some(last) = choice.all_kept().next_back().filter(|_| choice.options.favor != Favor::Precision) else {
        return Vec::new();
    };
    let copies = &choice.families.copies;
    let kept_copies = copies.totals(layout.ids().map(|index| choice.kept.at(index)));
    let mut passages = choice.doubted_where(|index| {
        choice.len(index) >= MIN_PARAGRAPH_LEN
            && choice.probabilities[index] >= MIN_PROBABILITY
            && (index < last || !choice.tag(index).is_heading())
            && kept_copies[copies.of(index)] == 0
            && !choice.is_apart(index, &NOT_PASSAGE, layout.common_group(index, last))
    });
    let mut totals = vec![(0, 0); lookalikes.len()];
    for &index in &passages {
        let (len, expected) = &mut totals[lookalikes.of(index)];
        let percent = if index > last { AFTER_PERCENT } else { 100 };
        let percent = match choice.kind {
            Kind::Forum => percent * THREAD_PERCENT / 100,
            _ if layout.scope_of(index).is_within(Purpose::Caption, u8::MAX) => percent * CAPTION_PERCENT / 100,
            _ => percent,
        };
        *len += i64::from(choice.len(index));
        *expected += i64::from(choice.len(index)) * i64::from(choice.probabilities[index]) * percent / 100;
    }
    let is_prose = matches!(choice.kind, Kind::Article | Kind::Forum);
    let loss = choice.kept.total() * if is_prose { LOSS_IN_PROSE } else { LOSS_IN_PARTS } / 100;
    passages.retain(|&index| {
        let (len, expected) = totals[lookalikes.of(index)];
        expected / len * (len + loss) > BREAK_EVEN * len
    });
    passages
}

pub(super) fn scant(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    // With nothing better to keep, the threshold lets a teaser through.
    let is_text = |&index: &SegmentId| {
        layout.headline.is_none_or(|headline| {
            let is_teaser = || choice.is_apart(index, &[Purpose::Related], layout.common_group(headline.start, index));
            !headline.contains(index) && (choice.probabilities[index] >= CERTAIN || !is_teaser())
        })
    };
    let mut total = 0;
    let has_text = choice.all_kept().filter(is_text).any(|index| {
        total += choice.kept.at(index);
        total > MAX_SCANT_LEN
    });
    if has_text || choice.special.is_some() || short_posts::has_sure_end(choice) {
        return Vec::new();
    }
    let is_prose = |&index: &SegmentId| {
        choice.len(index) >= MIN_PARAGRAPH_LEN
            && !choice.is_link(index)
            && !layout.scope_of(index).is_within_any(&[Purpose::Footer, Purpose::Overlay], u8::MAX)
    };
    let prose: Proposal = layout.ids().filter(is_prose).collect();
    let len: i64 = prose.iter().map(|&index| i64::from(choice.len(index))).sum();
    if len < MIN_PROSE_LEN { Vec::new() } else { prose }
}
