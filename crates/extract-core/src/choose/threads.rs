//! Readers' comments under an article, and the posts of a forum's thread.

use super::{Choice, Reason};
use crate::base::ids::IdVec;
use crate::base::words::hash;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::Families;
use crate::segment::{SegmentId, Sums};
use crate::types::Kind;

/// A name such as `has-comments` is on something that holds the article too. This share is out of 255.
const MOST_OF_THE_PAGE: u8 = 250;
/// A name, a date or a post's number is shorter than this.
const MAX_SPEAKER_LEN: u32 = 40;
/// With less than this before them, comments are what the page is for.
const MIN_ARTICLE_LEN: i64 = 500;
/// What stands beside a post's text, on forums that give the text no element of its own.
const AROUND_TEXT: [Purpose; 7] = {
    use Purpose::*;
    [Byline, Profile, Header, Footer, Navigation, Share, Form]
};
/// How far above a text the name of its part may be.
const NAME_DEPTH: usize = 3;
/// What stands among comments and is none: the form for adding one, a writer's browser, and links from other sites.
const NOT_COMMENTS: [u32; 5] = [hash("respond"), hash("submit"), hash("extras"), hash("pingback"), hash("trackback")];
const SIGNATURE_NAMES: [u32; 3] = [hash("signature"), hash("sig"), hash("sign")];

impl Choice<'_, '_, '_> {
    pub(super) fn settle_comments(&mut self, wanted: bool) {
        if matches!(self.kind, Kind::Forum | Kind::Guestbook) {
            return;
        }
        let layout = self.layout;
        let Some(first_kept) = layout.ids().find(|&index| self.is_kept(index)) else { return };
        let kept = self.kept_outside_comments();
        let mut until = SegmentId::FIRST;
        for group in &layout.groups {
            let is_named = group.purposes.has(Purpose::Comments);
            // Comments follow what they comment on.
            if !is_named
                || group.segments.start < until.max(first_kept + 1)
                || layout.scopes[group.inner].is_within(Purpose::Sidebar, 128)
            {
                continue;
            }
            if wanted {
                until = group.segments.end;
                let share = layout.scopes[group.inner].share;
                group.segments.for_each(|segment| self.keep_comment(segment, share, Reason::Comment));
            } else if self.kind == Kind::Article
                && kept.over(SegmentId::FIRST.to(group.segments.start)) >= MIN_ARTICLE_LEN
            {
                until = layout.end();
                for segment in group.segments.start.to(layout.end()) {
                    if layout
                        .scope_of(segment)
                        .is_within(Purpose::Comments, layout.scopes[group.inner].share.saturating_add(1))
                    {
                        self.overrule(segment, Reason::UnwantedComment);
                    }
                }
            }
        }
    }

    /// On a page of nothing but comments, the first few are no article.
    fn kept_outside_comments(&self) -> Sums {
        let mut in_comment = self.layout.groups.table(false);
        for (index, group) in self.layout.groups.entries() {
            in_comment[index] =
                in_comment[group.parent] || (group.repeats > 1 && group.purposes.has(Purpose::Comments));
        }
        Sums::of(self.layout.segments.entries().map(|(index, segment)| {
            i64::from(segment.weighted_len) * i64::from(self.is_kept(index) && !in_comment[segment.group])
        }))
    }

    /// Keeps what was said and who said it, but not the form for replying, nor each comment's buttons.
    /// `section` is the share of the page that all the comments have.
    pub(super) fn keep_comment(&mut self, index: SegmentId, section: u8, reason: Reason) {
        let (layout, segment) = (self.layout, &self.layout.segments[index]);
        let scope = layout.scope_of(index);
        let is_furniture = scope.is_within_any(
            &[Purpose::Form, Purpose::Share, Purpose::Navigation, Purpose::Promotion, Purpose::Overlay],
            section,
        );
        let names_speaker = scope.is_within_any(&[Purpose::Byline, Purpose::Profile], section);
        let is_date = || {
            segment.prose.digits > 0
                && layout.groups_around(index).take(NAME_DEPTH).any(|group| layout.groups[group].repeats > 1)
        };
        let is_button = segment.linked_len == segment.weighted_len
            && segment.weighted_len <= MAX_SPEAKER_LEN
            && (!names_speaker || layout.is_named(index, 1, &[const { hash("reply") }]));
        let is_furniture = is_furniture
            || is_button
            || (scope.is_within(Purpose::Footer, section) && !names_speaker && !is_date())
            || layout.is_named(index, 2 * NAME_DEPTH, &NOT_COMMENTS);
        if !is_furniture {
            self.reasons[index] = reason;
        }
    }

    /// Posts share their markup. So where most of the text in some markup is kept, a short "Thanks" in it is a post too.
    pub(super) fn keep_every_post(&mut self, families: &Families) {
        let layout = self.layout;
        let weighted_len = |index: SegmentId| i64::from(layout.segments[index].weighted_len);
        let all = families.lookalikes.totals(layout.ids().map(weighted_len));
        let kept = families
            .lookalikes
            .totals(layout.ids().map(|index| if self.is_kept(index) { weighted_len(index) } else { 0 }));
        let content: i64 = kept.iter().sum();
        let is_post: IdVec<SegmentId, bool> =
            families.lookalikes.spread(|family| kept[family] * 2 > all[family] && kept[family] * 5 > content).collect();
        for index in layout.ids().filter(|&index| is_post[index]) {
            if families.copies.ranks[index] == 0 || layout.segments[index].weighted_len <= MAX_SPEAKER_LEN {
                self.overrule(index, Reason::NeededByKind);
            }
        }
        let in_post = self.keep_posts_whole(&is_post, families);
        for index in
            layout.ids().filter(|&index| !is_post[index] && layout.is_named(index, NAME_DEPTH, &SIGNATURE_NAMES))
        {
            self.overrule(index, Reason::Signature);
        }
        self.keep_speakers(&in_post);
    }

    /// Keeps the lists, code and quotations within each post's text. A quotation of an earlier post says nothing new.
    /// Returns, by segment, whether it is in such a text.
    fn keep_posts_whole(&mut self, is_post: &IdVec<SegmentId, bool>, families: &Families) -> IdVec<SegmentId, bool> {
        let layout = self.layout;
        let mut in_post = layout.scopes.table(false);
        for index in layout.ids().filter(|&index| is_post[index]) {
            let text =
                if self.tag(index) == Tag::P { layout.scope_of(index).parent } else { layout.segments[index].scope };
            in_post[text] = layout.scopes[text].share < MOST_OF_THE_PAGE;
        }
        for (index, scope) in layout.scopes.entries() {
            let is_furniture = AROUND_TEXT.iter().any(|&purpose| scope.purposes.has(purpose));
            in_post[index] |= in_post[scope.parent] && !is_furniture;
        }
        for (index, segment) in layout.segments.entries() {
            if in_post[segment.scope] && families.copies.ranks[index] == 0 {
                self.overrule(index, Reason::NeededByKind);
            }
        }
        layout.segments.iter().zip(is_post).map(|(segment, &is_post)| is_post || in_post[segment.scope]).collect()
    }
}
