//! The posts of a forum's thread.

use std::ops::RangeInclusive;

use super::{Choice, MIN_PARAGRAPH_LEN, Proposal, speakers};
use crate::base::ids::{IdVec, Span};
use crate::lexicon::names::{QUOTE, QUOTE_LABEL, SIGNATURE};
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::turns::{NAME_DEPTH, has_speaker};
use crate::segment::{Partition, Scope, ScopeId, SegmentId};
use crate::types::Kind;
use crate::view::{ItemId, Marks};

/// A name such as `has-comments` is on something that holds the whole thread. This share is out of 255.
const MOST_OF_THE_PAGE: u8 = 250;
/// Two people may well write the same few words.
const MAX_ECHO_LEN: u32 = 40;
/// Out of 255.
const MIN_FOR_REPLY: u8 = 10;
const MIN_FOR_TURN: u8 = 30;
const MIN_FOR_ANSWER: u8 = 80;
/// A name, a date and "wrote:".
const MAX_LABEL_LEN: u32 = 80;
/// Older engines draw a line of this many underscores above a signature, and give it no name.
const SIGNATURE_LINE: RangeInclusive<usize> = 17..=18;
const MAX_SIGNATURE_LEN: i64 = 400;
/// What stands beside a post's text, on forums that give the text no element of its own.
const AROUND_TEXT: [Purpose; 7] = {
    use Purpose::*;
    [Byline, Profile, Header, Footer, Navigation, Share, Form]
};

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
        let most = kept.iter().copied().max().unwrap_or(0);
        let is_much = |family: usize| {
            (kept[family] * 2 > all[family] || kept[family] == most) && kept[family] * 5 > choice.kept.total()
        };
        // Where the posts are short, the lines that name their speakers are much of the text too.
        let names = layout.ids().map(|index| (is_much(lookalikes.of(index)) && has_speaker(layout, index)).into());
        let names = lookalikes.totals(names);
        let is_text: IdVec<SegmentId, bool> = lookalikes
            .spread(|family| is_much(family) && names[family] * 2 <= lookalikes.size(family).into())
            .collect();
        let mut within = layout.scopes.table(false);
        for index in layout.ids().filter(|&index| is_text[index]) {
            let text = text_scope(choice, index);
            within[text] = layout.scopes[text].share < MOST_OF_THE_PAGE;
        }
        // Most posts have paragraphs in their element, and one has bare text.
        let alike = Partition::<ScopeId>::by(layout.scopes.iter().map(|scope| scope.path));
        let texts = alike.totals(within.iter().map(|&is_text| is_text.into()));
        for (index, scope) in layout.scopes.entries() {
            let (family, is_named) = (alike.of(index), scope.names().len() > 1);
            within[index] |= is_named && texts[family] * 2 > alike.size(family).into();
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
        // Beside a long question, a few short answers are too little to be the thread's usual markup.
        let is_answer = choice.probabilities[index] >= MIN_FOR_ANSWER
            && choice.tag(index) == Tag::P
            && choice.layout.scope_of(index).is_within(Purpose::Post, MOST_OF_THE_PAGE);
        (in_post[index] || is_answer)
            && (choice.families.copies.ranks[index] == 0 || (is_text[index] && choice.len(index) <= MAX_ECHO_LEN))
    })
}

/// A site for questions and answers sets remarks under each, in a markup of their own.
pub(super) fn replies(choice: &Choice<'_>) -> Proposal {
    let lookalikes = &choice.families.lookalikes;
    let lengths = lookalikes.totals(choice.layout.ids().map(|index| choice.len(index).into()));
    choice.doubted_where(|index| {
        let family = lookalikes.of(index);
        choice.probabilities[index] >= MIN_FOR_REPLY
            && choice.layout.scope_of(index).is_within(Purpose::Comments, MOST_OF_THE_PAGE)
            && !choice.is_link(index)
            && choice.families.copies.ranks[index] == 0
            && lookalikes.size(family) > 1
            && lengths[family] >= i64::from(lookalikes.size(family) * MIN_PARAGRAPH_LEN)
    })
}

pub(super) fn signatures(choice: &Choice<'_>) -> Proposal {
    let (layout, is_text) = (choice.layout, &Posts::of(choice).is_text);
    let mut found = choice.kept_where(|index| !is_text[index] && layout.is_named(index, NAME_DEPTH, SIGNATURE.hashes));
    let under_line = |index: SegmentId| {
        let segment = choice.segment(index);
        let text = layout.view.items[segment.first].text.trim_ascii();
        let rest = index.to(layout.segments_in(segment.block).end);
        let is_line = SIGNATURE_LINE.contains(&text.len()) && text.bytes().all(|byte| byte == b'_');
        (is_line && !choice.is_code(index) && layout.weighted_len.over(rest) <= MAX_SIGNATURE_LEN).then_some(rest)
    };
    // One line may be an author's.
    let ruled: Vec<_> = layout.ids().filter_map(under_line).collect();
    found.extend(ruled.iter().filter(|_| ruled.len() > 1).flat_map(|rest| rest.iter()));
    found
}

/// Left alone, a speaker would seem to say the next one's words. The post may be a bare link, or a word or two.
pub(super) fn silent_turns(choice: &Choice<'_>) -> Proposal {
    let may_be_said = |&index: &SegmentId| {
        choice.is_doubted(index)
            && choice.families.copies.ranks[index] == 0
            && (choice.probabilities[index] >= MIN_FOR_TURN || choice.leads_off_site(index))
    };
    let said = |pair: &[SegmentId]| {
        let turn = Some((pair[0] + 1).to(pair[1])).filter(|&turn| choice.kept.over(turn) == 0)?;
        turn.filter(may_be_said).max_by_key(|&index| choice.probabilities[index])
    };
    speakers::speakers(choice).windows(2).filter_map(said).collect()
}

/// Left alone, "X said:" would put the next words in X's mouth.
pub(super) fn lone_labels(choice: &Choice<'_>) -> Proposal {
    choice.kept_where(|label| quoted_after(choice, label).is_some_and(|quoted| choice.kept.over(quoted) == 0))
}

pub(super) fn kept_labels(choice: &Choice<'_>) -> Proposal {
    choice.doubted_where(|label| quoted_after(choice, label).is_some_and(|quoted| choice.kept.over(quoted) > 0))
}

/// The quotation that a segment is the label of.
fn quoted_after(choice: &Choice<'_>, label: SegmentId) -> Option<Span<SegmentId>> {
    let (layout, next) = (choice.layout, label + 1);
    let is_quote = |scope: &&Scope| {
        layout.view.items[scope.item].tag == Tag::Blockquote
            || layout.names[scope.names()].iter().any(|name| QUOTE.hashes.contains(name))
    };
    if choice.len(label) > MAX_LABEL_LEN
        || !(matches!(choice.segment(label).last_char, ':' | '：') || layout.is_named(label, 2, QUOTE_LABEL.hashes))
        || next == layout.end()
    {
        return None;
    }
    layout
        .scopes_around(next)
        .take(2 * NAME_DEPTH)
        .find(is_quote)
        .map(|scope| next.to(layout.segments_in(scope.item).end))
}

/// The block that starts each post after the first: the largest that holds its speaker and not the one before. Where
/// no speakers are found, the element around each post's text stands in.
pub(super) fn openings(choice: &Choice<'_>) -> Vec<ItemId> {
    if choice.kind != Kind::Forum {
        return Vec::new();
    }
    let (layout, view) = (choice.layout, choice.layout.view);
    let mut marks: Vec<ItemId> =
        speakers::speakers(choice).into_iter().map(|name| choice.segment(name).owner).collect();
    if marks.len() < 2 {
        let mut texts = choice.kept_where(|index| Posts::of(choice).is_text[index]);
        // A post's date may be in the same markup as its text.
        texts.dedup_by_key(|&mut index| choice.families.repeated[index].ok_or(index));
        marks = texts.into_iter().map(|index| layout.scopes[text_scope(choice, index)].item).collect();
        marks.dedup();
    }
    let opening = |pair: &[ItemId]| {
        let apart = std::iter::once(pair[1]).chain(view.ancestors(pair[1])).take_while(|&item| item > pair[0]);
        apart.last().filter(|&item| view.items[item].is(Marks::BLOCK) && view.items[item].tag != Tag::Li)
    };
    marks.windows(2).filter_map(opening).collect()
}

/// The element that holds all of a post's text.
fn text_scope(choice: &Choice<'_>, text: SegmentId) -> ScopeId {
    if choice.tag(text) == Tag::P { choice.layout.scope_of(text).parent } else { choice.segment(text).scope }
}
