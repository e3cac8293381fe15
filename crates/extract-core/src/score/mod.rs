//! The learned scorer: how likely each segment is to be main content.
//!
//! Linear models weigh hashed names and words. The page's kind is decided next. A small network then scores each segment
//! from the kind, readability, the layout, and what the linear models think of the segment and its surroundings.
//! Training runs this same code to get its inputs, so the two cannot drift apart.

pub(crate) mod blogs;
mod columns;
mod context;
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

use blogs::Special;
pub(crate) use columns::Columns;
pub(crate) use family::Families;
use kind::Kinds;
pub(crate) use model::KINDS;
pub use model::Model;
use model::{HEADS, Weights};
use readability::Readability;

use crate::base::ids::IdVec;
use crate::metadata::Metadata;
use crate::segment::{Layout, ScopeId, SegmentId};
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
            return Kind::Article;
        }
        let [general, ..] = Linear::scores(layout, model);
        let tokens = page_tokens::of(layout, &Families::of(layout), metadata, &general);
        let learned = Kinds::of(&tokens, metadata, model, None).likeliest();
        Special::find(layout, metadata, learned, None).map_or(learned, |special| special.kind)
    }

    /// The layout must have a segment. `given` is a kind that the caller knows the page to be.
    pub fn of(layout: &Layout<'_, '_>, metadata: &Metadata, model: &Model<'_>, given: Option<Kind>) -> Self {
        let families = Families::of(layout);
        let [general, special, names, words] = Linear::scores(layout, model);

        let page_tokens = page_tokens::of(layout, &families, metadata, &general);
        let kinds = Kinds::of(&page_tokens, metadata, model, given);

        let mut columns = Columns::new(layout.len());
        columns.constants(kind::LEARNED, kinds.leads());
        local::add(layout, &families, &Readability::of(layout), &mut columns);
        landmarks::add(layout, metadata, &mut columns);
        for (name, scores) in [("names", names), ("words", words), ("special", special)] {
            context::add_own(name, layout, &families, &scores, &mut columns);
        }
        let means = context::add_own("linear", layout, &families, &general, &mut columns);
        context::add(layout, &families, &means, &mut columns);
        story::add(layout, &means, &mut columns);
        let scores = model.network.score(&columns).into();
        let special = Special::find(layout, metadata, kinds.likeliest(), given);
        let kind = given.or(special.as_ref().map(|special| special.kind)).unwrap_or(kinds.likeliest());
        Self { families, page_tokens, kind, leads: kinds.leads(), special, columns, scores }
    }
}

/// Sums the linear models' weights down the scopes.
struct Linear<'m> {
    weights: Weights<'m, HEADS>,
    scopes: IdVec<ScopeId, [i32; HEADS]>,
    /// From all tokens for any page, from all for pages that are not articles, from names alone, from words alone.
    scores: [Vec<i32>; 4],
}

impl<'m> Linear<'m> {
    fn scores(layout: &Layout<'_, '_>, model: &Model<'m>) -> [Vec<i32>; 4] {
        let scopes = IdVec::with_capacity(layout.scopes.len());
        let mut linear = Self {
            weights: model.segment_weights,
            scopes,
            scores: std::array::from_fn(|_| Vec::with_capacity(layout.len())),
        };
        tokens::visit(layout, &mut linear);
        linear.scores
    }

    fn within(&self, scope: ScopeId, names: &[u32]) -> [i32; HEADS] {
        let (outer, own) = (self.scopes.get(scope).copied().unwrap_or_default(), self.weights.sum(names));
        std::array::from_fn(|head| outer[head] + own[head])
    }
}

impl tokens::Visitor for Linear<'_> {
    fn scope(&mut self, parent: ScopeId, names: &[u32]) {
        self.scopes.push(self.within(parent, names));
    }

    fn segment(&mut self, scope: ScopeId, names: &[u32], words: &[u32]) {
        let (names, words) = (self.within(scope, names), self.weights.sum(words));
        for (scores, score) in
            self.scores.iter_mut().zip([names[0] + words[0], names[1] + words[1], names[2], words[2]])
        {
            scores.push(score / SEGMENT_WEIGHT_SCALE);
        }
    }
}
