//! The headline, and the standfirst, byline and dateline that go with it.

use super::{Choice, MIN_PARAGRAPH_LEN, Reason};
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::segment::SegmentId;
use crate::types::Kind;

/// How many kept segments into the content a second copy of the headline, or a byline, may stand.
const LEADING_SEGMENTS: usize = 8;
/// How many times as much content must follow the headline as comes before it.
const MIN_AFTER_HEADLINE: i64 = 4;
/// A byline or dateline is shorter than this.
const MAX_BYLINE_LEN: u32 = 110;
/// Names such as `author-jane` on a whole article do not make it a byline. This share is out of 255.
const MAX_BYLINE_SHARE: u8 = 40;
/// A standfirst is a paragraph, after at most a few labels, with this probability out of 255.
const MAX_STANDFIRST_DISTANCE: usize = 6;
const MIN_FOR_STANDFIRST: u8 = 64;
const NOT_STANDFIRST: [Purpose; 5] =
    [Purpose::Byline, Purpose::Caption, Purpose::Profile, Purpose::Promotion, Purpose::Footer];
/// "By" and a name.
const MAX_NAME_WORDS: usize = 4;
/// How the credits after a story start, and how many of its last segments may be some.
const CREDITS: [&str; 8] =
    ["reporting by", "additional reporting", "editing by", "edited by", "责任编辑", "責任編輯", "编辑：", "原标题"];
const CLOSING_SEGMENTS: usize = 3;
const BRACKETS: [char; 4] = ['(', '（', '[', '【'];
const BYLINE_OPENINGS: [&str; 23] = [
    "by ",
    "written by",
    "posted ",
    "published",
    "updated",
    "last updated",
    "last modified",
    "author:",
    "story by",
    "von ",
    "par ",
    "por ",
    "原标题",
    "作者",
    "来源",
    "發布",
    "发布",
    "发表于",
    "更新于",
    "记者",
    "编辑",
    "文/",
    "文｜",
];

impl Choice<'_, '_, '_> {
    /// An article starts at its headline, unless so much stands before it that it is not the article's.
    pub(super) fn drop_before_headline(&mut self) {
        let kept = self.kept_len();
        let Some(headline) = self.layout.headline else { return };
        if kept.before(headline.start) * MIN_AFTER_HEADLINE < kept.total() - kept.before(headline.end) {
            SegmentId::FIRST.to(headline.start).for_each(|index| self.overrule(index, Reason::BeforeHeadline));
        }
    }

    /// The paragraph that is set under the headline, apart from the body. It looks like a teaser, and is often named one.
    pub(super) fn keep_standfirst(&mut self) {
        let layout = self.layout;
        let Some(headline) = layout.headline else { return };
        let is_prose = |&index: &SegmentId| {
            let (segment, scope) = (&layout.segments[index], layout.scope_of(index));
            segment.weighted_len >= MIN_PARAGRAPH_LEN
                && segment.linked_len * 4 < segment.weighted_len
                && !scope.is_within_any(&NOT_STANDFIRST, MAX_BYLINE_SHARE)
        };
        // A notice or a comment in that place stays dropped.
        let is_doubted = |index: SegmentId| {
            matches!(
                self.reasons[index],
                Reason::Boilerplate | Reason::InBox | Reason::HeadsNothing | Reason::RestOfDroppedBlock
            )
        };
        let first = headline.end.to(layout.end()).take(MAX_STANDFIRST_DISTANCE).find(is_prose);
        if let Some(first) = first.filter(|&first| self.probabilities[first] >= MIN_FOR_STANDFIRST && is_doubted(first))
        {
            self.overrule(first, Reason::Standfirst);
        }
    }

    pub(super) fn settle_headline(&mut self, metadata: &Metadata, wanted: bool) {
        let layout = self.layout;
        let headline = layout.headline.unwrap_or_default();
        self.reasons[headline].fill(if wanted { Reason::Headline } else { Reason::NotBody });

        let title_size = crate::base::text::size(metadata.title.as_deref().unwrap_or(""));
        let leading: Vec<SegmentId> = layout
            .ids()
            .filter(|&index| self.is_kept(index) && !headline.contains(index))
            .take(LEADING_SEGMENTS)
            .collect();
        let mut in_lead = !wanted && matches!(self.kind, Kind::Article | Kind::Documentation);
        for index in leading {
            let segment = &layout.segments[index];
            let size = layout.view.size_before(segment.end) - layout.view.size_before(segment.start);
            let is_title = size == title_size && layout.title.starts_with(&layout.words[segment.words()]);
            if is_title && !(wanted && headline.is_empty()) {
                self.reasons[index] = if wanted { Reason::RepeatsHeadline } else { Reason::NotBody };
            } else if in_lead && self.is_byline(index, metadata) {
                self.reasons[index] = Reason::NotBody;
            }
            // A standfirst may come before the byline, but two paragraphs are the body.
            in_lead &= segment.weighted_len <= MAX_BYLINE_LEN
                || layout.segments.get(index + 1).is_none_or(|next| next.weighted_len <= MAX_BYLINE_LEN);
        }
        if !wanted && self.kind == Kind::Article {
            self.drop_credits();
        }
    }

    fn drop_credits(&mut self) {
        let layout = self.layout;
        let closing: Vec<SegmentId> =
            layout.ids().rev().filter(|&index| self.is_kept(index)).take(CLOSING_SEGMENTS).collect();
        for index in closing.into_iter().filter(|&index| layout.segments[index].weighted_len <= 2 * MAX_BYLINE_LEN) {
            let text = layout.text(index).to_lowercase();
            if CREDITS.iter().any(|credit| text.trim_start_matches(BRACKETS).starts_with(credit)) {
                self.reasons[index] = Reason::NotBody;
            }
        }
    }

    fn is_byline(&self, index: SegmentId, metadata: &Metadata) -> bool {
        let segment = &self.layout.segments[index];
        if segment.weighted_len > MAX_BYLINE_LEN {
            return false;
        }
        if self.layout.scope_of(index).is_within(Purpose::Byline, MAX_BYLINE_SHARE) {
            return true;
        }
        let text = self.layout.text(index).to_lowercase();
        let text = text.trim_start_matches(BRACKETS);
        // A heading or an item that mentions a date is the story's.
        let is_plain = self.tag(index) != Tag::Li && !self.tag(index).is_heading() && !self.tag(index).is_cell();
        let is_sentence =
            matches!(segment.last_char, '.' | '。' | '!' | '?' | '”' | '"' | ':') && !text.ends_with(".m.");
        let has_year =
            metadata.published.as_ref().and_then(|date| date.get(..4)).is_some_and(|year| text.contains(year));
        !is_sentence
            && ((is_plain && BYLINE_OPENINGS.iter().any(|opening| text.starts_with(opening)))
                || (!is_plain && text.starts_with("by ") && segment.words().len() <= MAX_NAME_WORDS)
                || metadata.author.as_ref().is_some_and(|author| text.contains(&author.to_lowercase()))
                || (is_plain && has_year && segment.prose.digits > 4)
                || text.ends_with("min read")
                || text.ends_with("min. read")
                || text.ends_with("minute read"))
    }
}
