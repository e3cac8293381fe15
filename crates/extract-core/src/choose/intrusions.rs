//! Prose that is set inside or beside the content and reads like it: pleas to subscribe, small boxes and
//! consent notices. The model weighs text by its length, so it lets short ones pass; readers notice each of them.

use super::{Choice, MIN_PARAGRAPH_LEN, Reason};
use crate::base::words::hash;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::scale::{EVEN, LIKELY, SURE};
use crate::segment::{SegmentId, Sums};
use crate::types::Kind;
use crate::view::ItemId;

/// A plea, or a line of a box, is shorter than this.
const MAX_LEN: u32 = 260;
/// A box that asks for an address is shorter than this.
const MAX_SIGN_UP_LEN: i64 = 400;
const MAILINGS: [u32; 2] = [hash("newsletter"), hash("newsletters")];
const YOUR_INBOX: [u32; 2] = [hash("your"), hash("inbox")];
/// The first three invite a reader even at the start of a sentence that reads like the story's.
const INVITATIONS: [u32; 6] =
    [hash("subscribe"), hash("sign"), hash("join"), hash("get"), hash("abonnieren"), hash("delivered")];
const FOLLOW: [u32; 2] = [hash("follow"), hash("join")];
const NETWORKS: [u32; 8] = [
    hash("twitter"),
    hash("facebook"),
    hash("instagram"),
    hash("linkedin"),
    hash("bluesky"),
    hash("tiktok"),
    hash("whatsapp"),
    hash("telegram"),
];
/// A box with such a name and at most this much of the page, out of 255, is not the article's, unless the model gives it
/// at least this probability.
const BOXES: [(Purpose, u8); 5] = [
    MENU,
    (Purpose::Profile, LIKELY),
    (Purpose::Promotion, SURE),
    (Purpose::Related, LIKELY),
    (Purpose::Share, LIKELY),
];
const MENU: (Purpose, u8) = (Purpose::Navigation, LIKELY);
const MAX_BOX_SHARE: u8 = 50;
/// Boxes with more than one part in this many of the content are the content.
const MIN_TEXT_PER_BOX: i64 = 4;
const COOKIES: [u32; 2] = [hash("cookie"), hash("cookies")];
/// A notice mentions cookies at the start of this many segments, and of one in this many.
const MIN_MENTIONS: i64 = 4;
const ONE_IN: i64 = 5;

impl Choice<'_, '_, '_> {
    pub(super) fn drop_intrusions(&mut self) {
        let layout = self.layout;
        // On a page about newsletters or cookies, those words are the subject.
        let is_about = |words: &[u32]| layout.title.iter().any(|word| words.contains(word));
        if !is_about(&COOKIES) {
            self.drop_consent_notices();
        }
        self.drop_labels();
        self.drop_boxes();
        if self.kind == Kind::Article {
            self.drop_pointers();
            if !is_about(&MAILINGS) {
                self.drop_pleas();
                self.drop_sign_up_boxes();
            }
        }
    }

    fn drop_boxes(&mut self) {
        let layout = self.layout;
        let boxed: Vec<SegmentId> = layout.ids().filter(|&index| self.is_kept(index) && self.is_boxed(index)).collect();
        let weighted_len: i64 = boxed.iter().map(|&index| i64::from(layout.segments[index].weighted_len)).sum();
        // A short article can be a small part of its page, and have a name such as `user-content`.
        if weighted_len > 0 && weighted_len * MIN_TEXT_PER_BOX < self.kept_len().total() {
            for index in boxed {
                if self.is_short_text(index) {
                    self.reasons[index] = Reason::InBox;
                }
            }
        }
    }

    fn is_short_text(&self, index: SegmentId) -> bool {
        self.layout.segments[index].weighted_len <= MAX_LEN && !self.is_code(index)
    }

    fn says(&self, index: SegmentId, words: &[u32]) -> bool {
        self.layout.words[self.layout.segments[index].words()].iter().any(|word| words.contains(word))
    }

    /// Other kinds of page are made of boxes, so there only a menu's links count. A comment's author is in one too.
    fn is_boxed(&self, index: SegmentId) -> bool {
        let (segment, scope) = (&self.layout.segments[index], self.layout.scope_of(index));
        let boxes: &[(Purpose, u8)] = match self.kind {
            _ if self.reasons[index] == Reason::Comment => &[],
            Kind::Article => &BOXES,
            _ if segment.linked_len == segment.weighted_len && self.reasons[index] == Reason::Content => &[MENU],
            _ => &[],
        };
        boxes.iter().any(|&(purpose, most)| self.probabilities[index] < most && scope.is_within(purpose, MAX_BOX_SHARE))
    }

    fn drop_pleas(&mut self) {
        for index in self.layout.ids() {
            if self.is_kept(index) && self.is_short_text(index) && self.is_plea(index) {
                self.reasons[index] = Reason::Intrusion;
            }
        }
    }

    fn is_plea(&self, index: SegmentId) -> bool {
        let segment = &self.layout.segments[index];
        let words = &self.layout.words[segment.words()];
        let opens = |openings: &[u32]| words.first().is_some_and(|word| openings.contains(word));
        let is_about_mail = || self.says(index, &MAILINGS) || words.windows(2).any(|pair| pair == YOUR_INBOX);
        let is_set_off = segment.links > 0 || self.probabilities[index] < SURE || opens(&INVITATIONS[..3]);
        (is_set_off && is_about_mail() && self.says(index, &INVITATIONS))
            || (segment.links > 0 && opens(&FOLLOW) && self.says(index, &NETWORKS))
    }

    /// In any language, a small box that asks for an e-mail address is a plea.
    fn drop_sign_up_boxes(&mut self) {
        let (layout, view) = (self.layout, self.layout.view);
        let mut until = ItemId::FIRST;
        for field in view.ids().filter(|&item| view.items[item].tag == Tag::Input) {
            if field < until || !view.node(field).attribute_is("type", "email") {
                continue;
            }
            let is_small = |&item: &ItemId| {
                let weighted_len = layout.weighted_len.over(layout.segments_in(item));
                weighted_len <= MAX_SIGN_UP_LEN && weighted_len * MIN_TEXT_PER_BOX < layout.weighted_len.total()
            };
            let Some(outermost) = view.ancestors(field).take_while(is_small).last() else { continue };
            until = view.end(outermost);
            for index in layout.segments_in(outermost) {
                // The form may share a wrapper with some of the story.
                if self.probabilities[index] < SURE || layout.segments[index].weighted_len < MIN_PARAGRAPH_LEN {
                    self.overrule(index, Reason::Intrusion);
                }
            }
        }
    }

    fn drop_consent_notices(&mut self) {
        let layout = self.layout;
        let mentions = Sums::of(layout.ids().map(|index| self.says(index, &COOKIES).into()));
        if mentions.total() < MIN_MENTIONS {
            return;
        }
        // Whatever holds the start of the content is no notice.
        let after_headline = layout.headline.unwrap_or_default().end;
        let Some(start) = after_headline.to(layout.end()).find(|&index| self.is_kept(index)) else { return };
        // Likely text beside that start is a section on the subject, above all in a manual.
        let story = layout.common_group(after_headline.saturating_sub(1), start).segments;
        let least = if self.kind == Kind::Documentation { EVEN } else { LIKELY };
        let is_likely = |index: SegmentId| story.contains(index) && self.probabilities[index] >= least;
        let likely = Sums::of(layout.ids().map(|index| is_likely(index).into()));
        let mut until = SegmentId::FIRST;
        for segments in layout.groups.iter().map(|group| group.segments) {
            let count = mentions.over(segments);
            if segments.start >= until
                && count >= MIN_MENTIONS
                && count * ONE_IN >= segments.len() as i64
                && !segments.contains(start)
                && likely.over(segments) * 2 < segments.len() as i64
            {
                until = segments.end;
                segments.for_each(|index| self.overrule(index, Reason::Intrusion));
            }
        }
    }
}
