//! The hashed tokens that the linear model weighs: the names around a segment, and its own first words.

use std::ops::Range;

use crate::base::ids::IdVec;
use crate::base::words::{hash, mix};
use crate::parse::Tag;
use crate::segment::{Layout, Scope, ScopeId, Segment, SegmentId};
use crate::view::ItemId;

/// A name on something that holds this much of the page, out of 255, describes the page more than its parts.
const LARGE_SHARE: u8 = 102;
/// Up to this many words, a segment is a label, and its words mean something else than in a sentence.
const MAX_LABEL_WORDS: usize = 5;
/// Slots for telling which names are open. A collision only hides one name from the model, and does so in training too.
const SLOTS: usize = 4096;
/// Enough tokens for each segment of most pages, beside its words.
const USUAL_TOKENS: usize = 16;

/// One list for the page, so that its weights are looked up in one loop.
pub(crate) struct Tokens {
    /// The lowest bit is set for a name and clear for a word, so that training can weigh them differently.
    pub list: Vec<u32>,
    /// The names that each scope adds to those of the scopes around it.
    pub scopes: IdVec<ScopeId, Range<usize>>,
    /// The words of each segment, and the names of its own elements.
    pub segments: IdVec<SegmentId, Range<usize>>,
}

impl Tokens {
    pub fn of(layout: &Layout<'_, '_>) -> Self {
        let mut list = Vec::with_capacity(layout.words.len() + USUAL_TOKENS * layout.len());
        let scopes = of_scopes(layout, &mut list);
        let segments = of_segments(layout, &mut list);
        Self { list, scopes, segments }
    }
}

fn name(role: u32, name: u32) -> u32 {
    mix(role, name) | 1
}

fn word(role: u32, word: u32) -> u32 {
    mix(role, word) & !1
}

fn of_scopes(layout: &Layout<'_, '_>, list: &mut Vec<u32>) -> IdVec<ScopeId, Range<usize>> {
    // For each slot, the item at which the scope that last gave its token ends.
    let mut open_until = vec![ItemId::FIRST; SLOTS];
    let add = |scope: &Scope| {
        let (item, start) = (&layout.view.items[scope.item], list.len());
        let role = if scope.share >= LARGE_SHARE { const { hash("large") } } else { const { hash("small") } };
        let mut open = |token: u32| {
            let until = &mut open_until[(token >> 1) as usize % SLOTS];
            if *until <= scope.item {
                *until = item.end;
                list.push(token);
            }
        };
        if !matches!(item.tag, Tag::Html | Tag::Body) {
            layout.names[scope.names()].iter().for_each(|&own| open(name(role, own)));
        }
        // A label that opens a box names it too, as "Reviews" does.
        if let [first, _, ..] = &layout.segments[layout.segments_in(scope.item)]
            && first.words().len() <= MAX_LABEL_WORDS
            && scope.share < LARGE_SHARE
        {
            layout.words[first.words()].iter().for_each(|&own| open(name(const { hash("opening") }, own)));
        }
        start..list.len()
    };
    layout.scopes.iter().map(add).collect()
}

fn of_segments(layout: &Layout<'_, '_>, list: &mut Vec<u32>) -> IdVec<SegmentId, Range<usize>> {
    let mut heading: &[u32] = &[];
    let add = |segment: &Segment| {
        let (own, start) = (&layout.words[segment.words()], list.len());
        let role = if own.len() <= MAX_LABEL_WORDS { const { hash("label") } } else { const { hash("word") } };
        list.extend(own.iter().map(|&own| word(role, own)));
        list.extend(own.windows(2).take(MAX_LABEL_WORDS - 1).map(|pair| word(pair[0], pair[1])));
        if layout.tag(segment).is_heading() {
            heading = &own[..own.len().min(MAX_LABEL_WORDS)];
        }
        list.extend(heading.iter().map(|&own| name(const { hash("heading") }, own)));

        let scope = &layout.scopes[segment.scope];
        let outer = &layout.scopes[scope.parent];
        let mass = segment.weighted_len.ilog2() * 2 + u32::from(segment.linked_len * 2 > segment.weighted_len);
        let last = if segment.last_char.is_ascii_alphanumeric() { 0 } else { segment.last_char.into() };
        list.extend([
            word(const { hash("first") }, own.first().copied().unwrap_or(0)),
            word(const { hash("mass") }, mass),
            word(const { hash("last") }, last),
            name(0, scope.signature),
            name(outer.signature, scope.signature),
            name(layout.names[outer.names().start], layout.names[scope.names().start]),
        ]);
        start..list.len()
    };
    layout.segments.iter().map(add).collect()
}
