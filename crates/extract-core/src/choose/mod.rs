//! Turns the scorer's opinion of each segment into a choice that a reader would make.

mod articles;
mod blogs;
mod cards;
mod diagnosis;
mod forms;
mod frame;
mod holes;
mod intrusions;
mod items;
mod labels;
mod manuals;
mod neighbours;
mod pointers;
mod products;
mod recipes;
mod speakers;
mod structure;
mod threads;
mod threshold;
mod twins;

use blogs::Special;
pub(crate) use diagnosis::Diagnosis;

use crate::base::ids::{IdVec, Span};
use crate::base::schema::choice;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::score::scale::probability;
use crate::score::{Model, Scoring};
use crate::segment::{Layout, SegmentId, Sums};
use crate::types::{Kind, Options};
use crate::view::{ItemId, Marks};

/// Shorter than this, a paragraph may be a credit or a label.
const MIN_PARAGRAPH_LEN: u32 = 60;

choice! {
    /// Why a segment was kept or dropped.
    Reason {
        /// Kept: it scores as content.
        Content = "content",
        /// Kept: it is the headline.
        Headline = "headline",
        /// Kept: most of its list, table or row of cards is content.
        RestOfBlock = "rest_of_block",
        /// Kept: most of the paragraphs beside it are content.
        RestOfText = "rest_of_text",
        /// Kept: it stands between two parts of the content.
        FillsHole = "fills_hole",
        /// Kept: it heads a section that is content.
        HeadsContent = "heads_content",
        /// Kept: it is the article's introduction, set under the headline.
        Standfirst = "standfirst",
        /// Kept: it is a footnote that the content refers to, or is in its list of sources.
        Footnote = "footnote",
        /// Kept: a page of this kind needs it, as a thread needs its speakers.
        NeededByKind = "needed_by_kind",
        /// Kept: it is a reader's comment, and `comments` is on.
        Comment = "comment",
        /// Dropped: it scores as boilerplate.
        Boilerplate = "boilerplate",
        /// Dropped: most of its list or table is boilerplate.
        RestOfDroppedBlock = "rest_of_dropped_block",
        /// Dropped: it heads a section that was dropped.
        HeadsNothing = "heads_nothing",
        /// Dropped: it stands before the article's headline.
        BeforeHeadline = "before_headline",
        /// Dropped: it is a pointer to another story, a plea to subscribe, a consent notice or a lone label.
        Intrusion = "intrusion",
        /// Dropped: it is in a small box that is named as a menu, a share bar, a promotion or the like.
        InBox = "in_box",
        /// Dropped: it follows the article, and is another story or a teaser for one.
        OtherStory = "other_story",
        /// Dropped: it is the signature under a post.
        Signature = "signature",
        /// Dropped: the page holds it twice, for different screens or in a carousel, and the first is kept.
        Twin = "twin",
        /// Dropped: it repeats the headline.
        RepeatsHeadline = "repeats_headline",
        /// Dropped: it is a reader's comment, and `comments` is off.
        UnwantedComment = "unwanted_comment",
        /// Dropped: it is the headline, a byline or a dateline, and `title` is off.
        NotBody = "not_body",
    }
}

impl Reason {
    pub(crate) fn is_kept(self) -> bool {
        use Reason::*;
        matches!(
            self,
            Content
                | Headline
                | RestOfBlock
                | RestOfText
                | FillsHole
                | HeadsContent
                | Standfirst
                | Footnote
                | NeededByKind
                | Comment
        )
    }
}

/// The verdict on each segment of a page.
pub(crate) struct Choice<'l, 'a, 't> {
    pub layout: &'l Layout<'a, 't>,
    pub kind: Kind,
    /// Out of 255.
    pub probabilities: IdVec<SegmentId, u8>,
    pub reasons: IdVec<SegmentId, Reason>,
    /// Links with no text whose addresses are content.
    bare_links: Vec<ItemId>,
    /// The items of the form controls that are content.
    controls: Vec<Span<ItemId>>,
}

impl<'l, 'a, 't> Choice<'l, 'a, 't> {
    /// `given` is a kind that the caller knows the page to be.
    pub fn of(
        layout: &'l Layout<'a, 't>,
        metadata: &Metadata,
        model: &Model<'_>,
        given: Option<Kind>,
        options: &Options,
    ) -> Self {
        let mut choice = Self {
            layout,
            kind: given.unwrap_or(Kind::Article),
            probabilities: IdVec::default(),
            reasons: IdVec::default(),
            bare_links: Vec::new(),
            controls: Vec::new(),
        };
        if layout.segments.is_empty() {
            return choice;
        }
        let scoring = Scoring::of(layout, metadata, model, given, false);
        choice.probabilities = scoring.scores.iter().map(|&score| probability(score)).collect();
        if given.is_none() && frame::is_bare(layout, &choice.probabilities) {
            (choice.kind, choice.reasons) = (scoring.kind, layout.segments.table(Reason::Boilerplate));
            return choice;
        }
        let special = Special::find(layout, metadata, scoring.kind, given);
        choice.kind = given.or(special.as_ref().map(|special| special.kind)).unwrap_or(scoring.kind);
        choice.reasons = threshold::apply(layout, &choice.probabilities, options.favor, choice.kind);

        if choice.kind == Kind::Article {
            choice.drop_other_stories(&scoring.families);
        }
        choice.settle_comments(options.comments);
        choice.keep_closing_blocks();
        choice.keep_blocks_whole();
        choice.keep_rest_of_text();
        choice.fill_holes(options.favor);
        if choice.reasons.contains(&Reason::FillsHole) {
            choice.keep_blocks_whole();
        }
        choice.keep_every_card(&scoring.families);
        match choice.kind {
            Kind::Forum => choice.keep_every_post(&scoring.families),
            Kind::Product => choice.keep_product_facts(&scoring.families),
            Kind::Collection => choice.keep_card_prices(&scoring.families),
            Kind::Documentation => choice.keep_whole_manual(),
            Kind::Article => choice.drop_before_headline(),
            _ => {}
        }
        choice.drop_intrusions();
        // Posts quote each other, and a reference describes the same parameter for each function.
        if !matches!(choice.kind, Kind::Forum | Kind::Documentation) {
            choice.drop_twins(&scoring.families);
        }
        choice.keep_recipe(metadata);
        choice.keep_chapter_contents();
        choice.keep_notes();
        choice.keep_references();
        choice.keep_box_titles();
        choice.settle_headings();
        if choice.kind == Kind::Article && options.title {
            choice.keep_standfirst();
        }
        if let Some(special) = special {
            choice.keep_entries(&special);
            choice.bare_links = special.bare_links;
        }
        if options.controls {
            choice.keep_forms();
        }
        choice.settle_headline(metadata, options.title);
        choice
    }

    /// The page's kind alone, for when the caller has chosen the content.
    pub fn kind_of(layout: &Layout<'_, '_>, metadata: &Metadata, model: &Model<'_>) -> Kind {
        if layout.segments.is_empty() {
            return Kind::Article;
        }
        let learned = Scoring::kind_of(layout, metadata, model);
        Special::find(layout, metadata, learned, None).map_or(learned, |special| special.kind)
    }

    pub fn is_kept(&self, segment: SegmentId) -> bool {
        self.reasons[segment].is_kept()
    }

    pub fn kept_len(&self) -> Sums {
        let segments = self.layout.segments.iter().zip(&self.reasons);
        Sums::of(segments.map(|(segment, reason)| if reason.is_kept() { segment.weighted_len.into() } else { 0 }))
    }

    fn tag(&self, segment: SegmentId) -> Tag {
        self.layout.tag(&self.layout.segments[segment])
    }

    fn is_code(&self, segment: SegmentId) -> bool {
        self.layout.view.items[self.layout.segments[segment].block].is(Marks::CODE_BLOCK)
    }

    /// Changes the verdict on a segment, unless it is already to the same effect.
    fn overrule(&mut self, segment: SegmentId, reason: Reason) {
        if self.is_kept(segment) != reason.is_kept() {
            self.reasons[segment] = reason;
        }
    }
}
