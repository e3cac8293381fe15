//! Prose that is set inside or beside the content and reads like it: pleas to subscribe, small boxes and
//! consent notices. The model weighs text by its length, so it lets short ones pass; readers notice each of them.

use std::sync::LazyLock;

use super::{Choice, MIN_PARAGRAPH_LEN, Proposal};
use crate::base::words::split_text;
use crate::lexicon::Words;
use crate::lexicon::chrome::{COOKIES, FOLLOW, LABEL_PARTS, LABELS, NETWORKS, NEWSLETTER, OURS, SUBSCRIBE, YOUR_INBOX};
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::scale::{CERTAIN, EVEN, LIKELY, SURE};
use crate::segment::{SegmentId, Sums};
use crate::types::Kind;
use crate::view::ItemId;

/// A plea, or a line of a box, is shorter than this.
const MAX_LEN: u32 = 260;
const MAX_LABEL_LEN: u32 = 45;
/// A box of the site's is shorter than this.
const MAX_BOX_LEN: i64 = 400;
/// A box with such a name and at most this much of the page, out of 255, is not the article's, unless the model gives it
/// at least this probability.
const BOXES: [(Purpose, u8); 5] = [
    (Purpose::Profile, LIKELY),
    (Purpose::Promotion, CERTAIN),
    (Purpose::Navigation, LIKELY),
    (Purpose::Related, LIKELY),
    (Purpose::Share, LIKELY),
];
const MAX_BOX_SHARE: u8 = 50;
/// Boxes with more than one part in this many of the content are the content.
const MIN_TEXT_PER_BOX: i64 = 4;
/// A notice mentions cookies at the start of this many segments, and of one in this many.
const MIN_MENTIONS: i64 = 4;
const ONE_IN: i64 = 5;

/// On a page about newsletters or cookies, those words are the subject.
fn is_about(choice: &Choice<'_>, words: &Words) -> bool {
    choice.layout.title.iter().any(|word| words.hashes.contains(word))
}

fn is_short_text(choice: &Choice<'_>, index: SegmentId) -> bool {
    choice.len(index) <= MAX_LEN && !choice.is_code(index)
}

/// Words that are left on their own when an advertisement or a row of buttons is gone.
pub(super) fn labels(choice: &Choice<'_>) -> Proposal {
    /// The hash of each one's last word, which spares most segments the making of their text.
    static LAST_WORDS: LazyLock<Vec<u32>> = LazyLock::new(|| {
        let last_word = |label| {
            let mut words = Vec::new();
            split_text(label, &mut words, usize::MAX);
            words.pop()
        };
        LABELS.iter().chain(LABEL_PARTS.iter()).filter_map(last_word).collect()
    });
    let is_label = |text: &str| LABELS.has(text.trim_matches(|c: char| !c.is_alphabetic())) || LABEL_PARTS.is_in(text);
    choice.kept_where(|index| {
        choice.len(index) <= MAX_LABEL_LEN
            && choice.layout.len() > 1
            && matches!(choice.tag(index), Tag::P | Tag::Div | Tag::Aside | Tag::Section)
            && choice.words(index).iter().any(|word| LAST_WORDS.contains(word))
            && is_label(&choice.layout.text(index))
    })
}

/// A menu that folds out can be longer than the text, and read like an index.
pub(super) fn menus(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let (mut dropped, mut until) = (Vec::new(), SegmentId::FIRST);
    for group in layout.groups.iter().filter(|group| group.purposes.has(Purpose::Navigation)) {
        let own = group.segments;
        if own.start >= until
            && layout.linked_len.over(own) * 2 > layout.weighted_len.over(own)
            && layout.headline.is_none_or(|headline| !own.contains(headline.start))
        {
            until = own.end;
            dropped.extend(own.filter(|&index| choice.is_kept(index)));
        }
    }
    // On a page of nothing else, they are an index.
    let rest = choice.kept.total() - choice.kept.over(layout.headline.unwrap_or_default());
    let len: i64 = dropped.iter().map(|&index| i64::from(choice.len(index))).sum();
    if rest - len < MIN_PARAGRAPH_LEN.into() { Vec::new() } else { dropped }
}

pub(super) fn boxes(choice: &Choice<'_>) -> Proposal {
    let mut boxed = choice.kept_where(|index| {
        let (layout, probability) = (choice.layout, choice.probabilities[index]);
        // Only an author's box or an advertisement has likely paragraphs that are not the author's.
        let is_prose = choice.len(index) >= MIN_PARAGRAPH_LEN && !choice.is_link(index) && probability >= EVEN;
        let boxes = if is_prose { &BOXES[..2] } else { &BOXES };
        let is_box = |&(purpose, most): &(Purpose, u8)| {
            let named = || layout.scopes_around(index).find(|scope| scope.purposes.has(purpose));
            probability < most
                && layout.scope_of(index).is_within(purpose, MAX_BOX_SHARE)
                && named().map(|own| layout.segments_in(own.item)).is_some_and(|own| {
                    layout.weighted_len.over(own) <= MAX_BOX_LEN
                        && layout.headline.is_none_or(|headline| !own.contains(headline.start))
                })
        };
        !choice.tag(index).is_cell() && boxes.iter().any(is_box)
    });
    // A short article can be a small part of its page, and have a name such as `user-content`.
    let len: i64 = boxed.iter().map(|&index| i64::from(choice.len(index))).sum();
    boxed.retain(|&index| len * MIN_TEXT_PER_BOX < choice.kept.total() && is_short_text(choice, index));
    boxed
}

pub(super) fn pleas(choice: &Choice<'_>) -> Proposal {
    let is_subject = is_about(choice, &NEWSLETTER);
    choice.kept_where(|index| {
        let (words, has_link) = (choice.words(index), choice.segment(index).links > 0);
        let opens = |openings: &[u32]| words.first().is_some_and(|word| openings.contains(word));
        let is_about_mail =
            || choice.says(index, &NEWSLETTER) || words.windows(2).any(|pair| pair == YOUR_INBOX.hashes);
        // A story may report on a newsletter, or advise joining a group. A plea speaks for the site, or is its link.
        let is_own = || choice.says(index, &OURS) || choice.is_link(index) || choice.probabilities[index] < LIKELY;
        let is_set_off = has_link || choice.probabilities[index] < SURE || opens(&SUBSCRIBE.hashes[..3]);
        !is_subject
            && is_short_text(choice, index)
            && ((is_set_off && is_about_mail() && choice.says(index, &SUBSCRIBE))
                || (has_link && opens(FOLLOW.hashes) && choice.says(index, &NETWORKS)))
            && (is_own() || choice.segment(index).links > 1)
    })
}

/// In any language, a small box that asks for an e-mail address is a plea.
pub(super) fn sign_up_boxes(choice: &Choice<'_>) -> Proposal {
    let (layout, view) = (choice.layout, choice.layout.view);
    let is_small = |&item: &ItemId| {
        let len = layout.weighted_len.over(layout.segments_in(item));
        len <= MAX_BOX_LEN && len * MIN_TEXT_PER_BOX < layout.weighted_len.total()
    };
    // The form may share a wrapper with some of the story.
    let is_plea = |&index: &SegmentId| choice.probabilities[index] < SURE || choice.len(index) < MIN_PARAGRAPH_LEN;
    let (mut dropped, mut until) = (Vec::new(), ItemId::FIRST);
    for field in view.ids().filter(|&item| view.items[item].tag == Tag::Input) {
        if field >= until
            && view.node(field).attribute_is("type", "email")
            && !is_about(choice, &NEWSLETTER)
            && let Some(outermost) = view.ancestors(field).take_while(is_small).last()
        {
            until = view.end(outermost);
            dropped.extend(layout.segments_in(outermost).filter(is_plea));
        }
    }
    dropped
}

pub(super) fn consent_notices(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let mentions = Sums::of(layout.ids().map(|index| choice.says(index, &COOKIES).into()));
    // Whatever holds the start of the content is no notice.
    let after_headline = layout.headline.unwrap_or_default().end;
    let start = after_headline.to(layout.end()).find(|&index| choice.is_kept(index));
    let Some(start) = start.filter(|_| mentions.total() >= MIN_MENTIONS && !is_about(choice, &COOKIES)) else {
        return Vec::new();
    };
    // Likely text beside that start is a section on the subject, above all in a manual.
    let story = layout.common_group(after_headline.saturating_sub(1), start).segments;
    let least = if choice.kind == Kind::Documentation { EVEN } else { LIKELY };
    let likely =
        Sums::of(layout.ids().map(|index| (story.contains(index) && choice.probabilities[index] >= least).into()));
    let (mut dropped, mut until) = (Vec::new(), SegmentId::FIRST);
    for segments in layout.groups.iter().map(|group| group.segments) {
        let (count, size) = (mentions.over(segments), segments.len() as i64);
        if segments.start >= until
            && count >= MIN_MENTIONS
            && count * ONE_IN >= size
            && !segments.contains(start)
            && likely.over(segments) * 2 < size
        {
            until = segments.end;
            dropped.extend(segments);
        }
    }
    dropped
}
