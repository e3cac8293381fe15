//! The posts of a forum's thread.

use super::{Choice, Proposal};
use crate::base::ids::IdVec;
use crate::lexicon::names::SIGNATURE;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::segment::SegmentId;

/// A name such as `has-comments` is on something that holds the whole thread. This share is out of 255.
const MOST_OF_THE_PAGE: u8 = 250;
/// Two people may well write the same few words.
const MAX_ECHO_LEN: u32 = 40;
/// What stands beside a post's text, on forums that give the text no element of its own.
const AROUND_TEXT: [Purpose; 7] = {
    use Purpose::*;
    [Byline, Profile, Header, Footer, Navigation, Share, Form]
};
/// How far above a text the name of its part may be.
const NAME_DEPTH: usize = 3;

pub(super) struct Posts {
    /// Whether a segment is in the markup that most of the thread's text is in.
    is_text: IdVec<SegmentId, bool>,
    /// Whether it is that, or a list, code or a quotation among it.
    pub in_post: IdVec<SegmentId, bool>,
}

impl Posts {
    pub fn of<'c>(choice: &'c Choice<'_>) -> &'c Self {
        choice.posts.get_or_init(|| Self::find(choice))
    }

    /// Posts share their markup. So where most of the text in some markup is kept, a short "Thanks" in it is a post too.
    fn find(choice: &Choice<'_>) -> Self {
        let (layout, lookalikes) = (choice.layout, &choice.families.lookalikes);
        let all = lookalikes.totals(layout.ids().map(|index| choice.len(index).into()));
        let kept = lookalikes.totals(layout.ids().map(|index| choice.kept.at(index)));
        let is_text: IdVec<SegmentId, bool> = lookalikes
            .spread(|family| kept[family] * 2 > all[family] && kept[family] * 5 > choice.kept.total())
            .collect();
        let mut within = layout.scopes.table(false);
        for index in layout.ids().filter(|&index| is_text[index]) {
            let is_paragraph = choice.tag(index) == Tag::P;
            let text = if is_paragraph { layout.scope_of(index).parent } else { choice.segment(index).scope };
            within[text] = layout.scopes[text].share < MOST_OF_THE_PAGE;
        }
        for (index, scope) in layout.scopes.entries() {
            within[index] |= within[scope.parent] && !AROUND_TEXT.iter().any(|&purpose| scope.purposes.has(purpose));
        }
        let in_post = layout.ids().map(|index| is_text[index] || within[choice.segment(index).scope]).collect();
        Self { is_text, in_post }
    }
}

/// A quotation of an earlier post says nothing new.
pub(super) fn posts(choice: &Choice<'_>) -> Proposal {
    let Posts { is_text, in_post } = Posts::of(choice);
    choice.doubted_where(|index| {
        in_post[index]
            && (choice.families.copies.ranks[index] == 0 || (is_text[index] && choice.len(index) <= MAX_ECHO_LEN))
    })
}

pub(super) fn signatures(choice: &Choice<'_>) -> Proposal {
    let is_text = &Posts::of(choice).is_text;
    choice.kept_where(|index| !is_text[index] && choice.layout.is_named(index, NAME_DEPTH, SIGNATURE.hashes))
}
