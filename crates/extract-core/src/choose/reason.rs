//! The sorts of verdict that `explain` reports.

use crate::base::schema::choice;

choice! {
    /// Why a segment was kept or dropped.
    Reason {
        /// Kept: it scores as content.
        Content = "content",
        /// Kept: it is the headline.
        Headline = "headline",
        /// Kept: most of its list, table or row of cards is content.
        RestOfBlock = "rest_of_block",
        /// Kept: it is likely enough to be a part of the text around it.
        RestOfText = "rest_of_text",
        /// Kept: it stands between two parts of the content.
        FillsHole = "fills_hole",
        /// Kept: it heads a section that is content.
        HeadsContent = "heads_content",
        /// Kept: it is the article's introduction, set under the headline.
        Standfirst = "standfirst",
        /// Kept: it is a footnote that the content refers to.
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
        /// Kept: the selector in the site's rule matches it.
        Selected = "selected",
        /// Dropped: the selector in the site's rule does not match it.
        NotSelected = "not_selected",
        /// Dropped: the page hides it.
        Hidden = "hidden",
        /// Kept: without it, almost none of the page's prose would be.
        LastResort = "last_resort",
        /// Kept: the page states it in its data, and does not show it.
        Declared = "declared",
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
                | Selected
                | Declared
                | LastResort
        )
    }
}
