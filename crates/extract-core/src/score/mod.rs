//! The learned scorer: how likely each segment is to be main content.
//!
//! A linear model weighs hashed names and words. The page's kind is decided next. A small network then scores each segment
//! from the kind, readability, the layout, and what the linear model thinks of the segment and its surroundings.
//! Training runs this same code to get its inputs, so the two cannot drift apart.

pub(crate) mod blogs;
mod columns;
mod context;
mod echoes;
mod enclosures;
mod family;
pub(crate) mod frame;
mod kind;
mod landmarks;
mod local;
mod means;
mod model;
mod page_tokens;
mod readability;
pub(crate) mod scale;
mod story;
pub(crate) mod title;
pub(crate) mod tokens;
pub(crate) mod turns;

use std::ops::Range;

use blogs::Special;
use columns::Columns;
pub(crate) use family::Families;
use kind::Kinds;
use means::Means;
pub(crate) use model::KINDS;
pub use model::Model;
use readability::Readability;
use tokens::Tokens;

use crate::base::ids::IdVec;
use crate::metadata::Metadata;
use crate::segment::{Layout, Segment, SegmentId};
use crate::types::Kind;

/// Weights are this many times finer than log-odds, since many small ones add up.
const SEGMENT_WEIGHT_SCALE: i32 = 2;

/// Every stage's result for one page. Scores are log-odds, by segment.
pub(crate) struct Scoring {
    pub families: Families,
    pub page_tokens: Vec<u32>,
    pub kind: Kind,
    pub leads: [u8; KINDS],
    /// Where its entries are, if it is one of a blog's special pages.
    pub special: Option<Special>,
    pub columns: Columns,
    pub scores: IdVec<SegmentId, i32>,
}

impl Scoring {
    /// The page's kind alone, for when the caller has chosen the content.
    pub fn kind_of(layout: &Layout<'_, '_>, metadata: &Metadata, model: &Model<'_>) -> Kind {
        if layout.segments.is_empty() {
            return if page_tokens::declares_thread(metadata) { Kind::Forum } else { Kind::Article };
        }
        let (families, means) = (Families::of(layout), Means::of(layout, &linear_scores(layout, model)));
        let tokens = page_tokens::of(layout, &families, metadata, &means);
        let by_shape = |guess| turns::correct(guess, layout, metadata, &families, &means);
        let learned = Kinds::of(&tokens, metadata, model, None, &by_shape).likeliest();
        Special::find(layout, metadata, learned, None).map_or(learned, |special| special.kind)
    }

    /// The layout must have a segment. `given` is a kind that the caller knows the page to be.
    pub fn of(layout: &Layout<'_, '_>, metadata: &Metadata, model: &Model<'_>, given: Option<Kind>) -> Self {
        let families = Families::of(layout);
        let linear = linear_scores(layout, model);
        let means = Means::of(layout, &linear);

        let page_tokens = page_tokens::of(layout, &families, metadata, &means);
        let by_shape = |guess| turns::correct(guess, layout, metadata, &families, &means);
        let kinds = Kinds::of(&page_tokens, metadata, model, given, &by_shape);

        let mut columns = Columns::new(layout.len());
        columns.constants(kind::LEARNED, kinds.leads());
        local::add(layout, &families, &Readability::of(layout), &mut columns);
        landmarks::add(layout, metadata, &mut columns);
        context::add(layout, &families, &linear, &means, &mut columns);
        echoes::add(layout, &families, &means, &mut columns);
        story::add(layout, &means, &mut columns);
        let scores = model.network.score(&columns).into();
        let special = Special::find(layout, metadata, kinds.likeliest(), given);
        let kind = given.or(special.as_ref().map(|special| special.kind)).unwrap_or(kinds.likeliest());
        Self { families, page_tokens, kind, leads: kinds.leads(), special, columns, scores }
    }
}

/// For each segment, the sum of the weights of its own tokens and those of the scopes around it.
fn linear_scores(layout: &Layout<'_, '_>, model: &Model<'_>) -> Vec<i32> {
    let Tokens { list, scopes, segments } = Tokens::of(layout);
    let totals = model.segment_weights.running_totals(list);
    let sum = |tokens: &Range<usize>| totals[tokens.end].wrapping_sub(totals[tokens.start]) as i32;
    let mut around = layout.scopes.table(0);
    for (index, scope) in layout.scopes.entries() {
        around[index] = around[scope.parent] + sum(&scopes[index]);
    }
    let score = |(segment, own): (&Segment, _)| (around[segment.scope] + sum(own)) / SEGMENT_WEIGHT_SCALE;
    layout.segments.iter().zip(&segments).map(score).collect()
}
