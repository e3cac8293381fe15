//! Prose that is set inside or beside the content and reads like it: pointers to other stories, pleas to subscribe and
//! consent notices. The model weighs text by its length, so it lets short ones pass; readers notice each of them.

use super::{Choice, Reason};
use crate::Kind;
use crate::content::layout::Sums;
use crate::content::layout::vocabulary::Purpose;
use crate::content::layout::words::hash;
use crate::content::scorer::scale::{LIKELY, SURE};
use crate::html::Tag;

/// A pointer or a plea has less mass than this.
const MAX_MASS: u32 = 260;
const POINTERS: [&str; 24] = [
    "related",
    "read more",
    "read also",
    "also read",
    "read next",
    "see also",
    "more:",
    "recommended:",
    "don't miss",
    "don’t miss",
    "watch:",
    "read:",
    "lesen sie auch",
    "auch interessant",
    "mehr zum thema",
    "lire aussi",
    "à lire",
    "lee también",
    "leia também",
    "leggi anche",
    "baca juga",
    "相关阅读",
    "推荐阅读",
    "延伸阅读",
];
/// How far into a pointer the colon after its opening words may be, in bytes.
const MAX_OPENING: usize = 28;
const MAILINGS: [u32; 3] = [hash("newsletter"), hash("newsletters"), hash("inbox")];
const INVITATIONS: [u32; 6] =
    [hash("subscribe"), hash("sign"), hash("get"), hash("join"), hash("abonnieren"), hash("delivered")];
/// A box with such a name and at most this much of the page, out of 255, is not the article's, unless the model finds it
/// likely to be.
const BOXES: [Purpose; 5] =
    [Purpose::Promotion, Purpose::Related, Purpose::Navigation, Purpose::Profile, Purpose::Share];
const MAX_BOX_SHARE: u8 = 50;
/// Boxes with more than one part in this many of the content are the content.
const MIN_TEXT_PER_BOX: i64 = 4;
/// What stands alone where an advertisement was to be, in lower case.
#[rustfmt::skip]
const ADVERT_LABELS: [&str; 14] = [
    "advertisement", "skip advertisement", "story continues below advertisement", "article continues below advertisement",
    "story continues below", "article continues below", "anzeige", "publicité", "publicidad", "publicidade", "pubblicità",
    "reklama", "广告", "廣告",
];
const MAX_LABEL_MASS: u32 = 40;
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
        self.drop_advert_labels();
        self.drop_boxes();
        if self.kind != Kind::Article {
            return;
        }
        let may_plead = !is_about(&MAILINGS);
        for index in 0..layout.len() {
            if self.is_kept(index)
                && self.is_short_text(index)
                && (self.is_pointer(index) || (may_plead && self.is_plea(index)))
            {
                self.reasons[index] = Reason::Intrusion;
            }
        }
    }

    fn drop_advert_labels(&mut self) {
        for (index, segment) in self.layout.segments.iter().enumerate() {
            let is_label = || {
                let text = self.layout.text(index).to_lowercase();
                ADVERT_LABELS.contains(&text.trim_matches(|c: char| !c.is_alphabetic()))
            };
            let may_be_label =
                segment.mass <= MAX_LABEL_MASS && matches!(self.tag(index), Tag::P | Tag::Div | Tag::Aside);
            if may_be_label && self.is_kept(index) && self.layout.len() > 1 && is_label() {
                self.reasons[index] = Reason::Intrusion;
            }
        }
    }

    fn drop_boxes(&mut self) {
        let layout = self.layout;
        let boxed: Vec<usize> =
            (0..layout.len()).filter(|&index| self.is_kept(index) && self.is_boxed(index)).collect();
        let mass: i64 = boxed.iter().map(|&index| i64::from(layout.segments[index].mass)).sum();
        // A short article can be a small part of its page, and have a name such as `user-content`.
        if mass > 0 && mass * MIN_TEXT_PER_BOX < self.kept_mass().total() {
            for index in boxed {
                if self.is_short_text(index) {
                    self.reasons[index] = Reason::Intrusion;
                }
            }
        }
    }

    fn is_short_text(&self, index: usize) -> bool {
        self.layout.segments[index].mass <= MAX_MASS && !self.is_code(index)
    }

    fn says(&self, index: usize, words: &[u32]) -> bool {
        self.layout.words[self.layout.segments[index].words()].iter().any(|word| words.contains(word))
    }

    /// Other kinds of page are made of boxes, so there only a menu's links count.
    fn is_boxed(&self, index: usize) -> bool {
        let segment = &self.layout.segments[index];
        let boxes: &[Purpose] = match self.kind {
            Kind::Article => &BOXES,
            _ if segment.link_mass == segment.mass && self.reasons[index] == Reason::Content => &[Purpose::Navigation],
            _ => &[],
        };
        let scope = self.layout.scope_of(index);
        self.probabilities[index] < LIKELY && boxes.iter().any(|&purpose| scope.is_within(purpose, MAX_BOX_SHARE))
    }

    fn is_pointer(&self, index: usize) -> bool {
        let segment = &self.layout.segments[index];
        if segment.link_mass * 2 < segment.mass
            || !self.layout.view.items[segment.first as usize].text.trim_start().starts_with(char::is_alphabetic)
        {
            return false;
        }
        let text = self.layout.text(index).to_lowercase();
        POINTERS.iter().any(|opening| text.starts_with(opening))
            && text.find([':', '：', '|']).is_some_and(|colon| colon <= MAX_OPENING)
    }

    fn is_plea(&self, index: usize) -> bool {
        let segment = &self.layout.segments[index];
        let is_set_off = segment.links > 0 || self.probabilities[index] < SURE;
        is_set_off && self.says(index, &MAILINGS) && self.says(index, &INVITATIONS)
    }

    fn drop_consent_notices(&mut self) {
        let layout = self.layout;
        let mentions = Sums::of((0..layout.len()).map(|index| self.says(index, &COOKIES).into()));
        if mentions.total() < MIN_MENTIONS {
            return;
        }
        // Whatever holds the start of the content is no notice.
        let after_headline = layout.headline.as_ref().map_or(0, |headline| headline.end);
        let Some(start) = (after_headline..layout.len()).find(|&index| self.is_kept(index)) else { return };
        // Likely text beside that start is a section on the subject.
        let story = &layout.common_group(after_headline.saturating_sub(1), start).segments;
        let is_likely = |index: usize| story.contains(&index) && self.probabilities[index] >= LIKELY;
        let likely = Sums::of((0..layout.len()).map(|index| is_likely(index).into()));
        let mut until = 0;
        for segments in layout.groups.iter().map(|group| &group.segments) {
            let count = mentions.over(segments);
            if segments.start >= until
                && count >= MIN_MENTIONS
                && count * ONE_IN >= segments.len() as i64
                && !segments.contains(&start)
                && likely.over(segments) * 2 < segments.len() as i64
            {
                until = segments.end;
                segments.clone().for_each(|index| self.overrule(index, Reason::Intrusion));
            }
        }
    }
}
