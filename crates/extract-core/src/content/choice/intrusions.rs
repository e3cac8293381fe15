//! Prose that is set inside or beside the content and reads like it: pointers to other stories, pleas to subscribe and
//! consent notices. The model weighs text by its length, so it lets short ones pass; readers notice each of them.

use super::structure::SURE;
use super::{Choice, Reason};
use crate::Kind;
use crate::content::layout::Sums;
use crate::content::layout::vocabulary::Purpose;
use crate::content::layout::words::{hash, split_text};
use crate::html::Tag;
use crate::metadata::Metadata;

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
/// A box with such a name and at most this much of the page is not the article's, unless the model finds it likely to
/// be. Both numbers are out of 255.
const BOXES: [Purpose; 5] =
    [Purpose::Promotion, Purpose::Related, Purpose::Navigation, Purpose::Profile, Purpose::Share];
const MAX_BOX_SHARE: u8 = 50;
const LIKELY: u8 = 205;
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
    pub(super) fn drop_intrusions(&mut self, metadata: &Metadata) {
        let layout = self.layout;
        let mut title = Vec::new();
        split_text(metadata.title.as_deref().unwrap_or(""), &mut title, usize::MAX);
        // On a page about newsletters or cookies, those words are the subject.
        let is_about = |words: &[u32]| title.iter().any(|word| words.contains(word));
        if !is_about(&COOKIES) {
            self.drop_consent_notices();
        }
        self.drop_advert_labels();
        if self.kind != Kind::Article {
            self.drop_stray_menu_items();
            return;
        }
        // A short article can be a small part of its page, and have a name such as `user-content`.
        let boxed = (0..layout.len()).filter(|&index| self.is_kept(index) && self.is_boxed(index));
        let boxed: i64 = boxed.map(|index| i64::from(layout.segments[index].mass)).sum();
        let names_tell = boxed * MIN_TEXT_PER_BOX < self.kept_mass().total();
        let may_plead = !is_about(&MAILINGS);
        for index in 0..layout.len() {
            let is_short = self.is_kept(index) && layout.segments[index].mass <= MAX_MASS && !self.is_code(index);
            if is_short
                && ((names_tell && self.is_boxed(index))
                    || self.is_pointer(index)
                    || (may_plead && self.is_plea(index)))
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

    fn drop_stray_menu_items(&mut self) {
        let layout = self.layout;
        let is_item = |&index: &usize| {
            layout.segments[index].link_mass == layout.segments[index].mass
                && layout.scope_of(index).is_within(Purpose::Navigation, MAX_BOX_SHARE)
                && self.reasons[index] == Reason::Content
                && self.probabilities[index] < LIKELY
        };
        let items: Vec<usize> = (0..layout.len()).filter(is_item).collect();
        let mass: i64 = items.iter().map(|&index| i64::from(layout.segments[index].mass)).sum();
        if mass * MIN_TEXT_PER_BOX < self.kept_mass().total() {
            items.into_iter().for_each(|index| self.reasons[index] = Reason::Intrusion);
        }
    }

    fn says(&self, index: usize, words: &[u32]) -> bool {
        self.layout.words[self.layout.segments[index].words()].iter().any(|word| words.contains(word))
    }

    fn is_boxed(&self, index: usize) -> bool {
        let scope = self.layout.scope_of(index);
        self.probabilities[index] < LIKELY && BOXES.iter().any(|&purpose| scope.is_within(purpose, MAX_BOX_SHARE))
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
        let mut around =
            layout.groups_around(after_headline.saturating_sub(1)).map(|group| &layout.groups[group].segments);
        let story = around.find(|range| range.contains(&start)).cloned().unwrap_or_default();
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
