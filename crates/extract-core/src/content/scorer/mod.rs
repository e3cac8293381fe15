//! The learned scorer: how likely each segment is to be main content.
//!
//! Linear models weigh hashed names and words. The page's kind is decided next. A small network then scores each segment
//! from the kind, readability, the layout, and what the linear models think of the segment and its surroundings.
//! Training runs this same code to get its inputs, so the two cannot drift apart.

mod columns;
mod context;
mod enclosures;
mod family;
mod landmarks;
mod local;
mod means;
mod model;
mod page_tokens;
pub(crate) mod scale;
mod story;
pub(crate) mod title;
pub(crate) mod tokens;

pub(crate) use columns::Columns;
pub(crate) use family::Families;
pub use model::Model;
use model::{HEADS, KINDS, Weights};

use super::layout::Layout;
use super::readability::Readability;
use crate::Kind;
use crate::metadata::Metadata;

/// In the order of the model's weights.
const LEARNED_KINDS: [Kind; KINDS] =
    [Kind::Article, Kind::Documentation, Kind::Forum, Kind::Product, Kind::Collection, Kind::Listing, Kind::Service];
/// Weights are this many times finer than log-odds, since many small ones add up.
const SEGMENT_WEIGHT_SCALE: i32 = 2;
const PAGE_WEIGHT_SCALE: i32 = 4;
/// A kind that the caller gives counts as twenty times as likely as any other.
const GIVEN_KIND_LEAD: i32 = 3 * scale::LOGIT_ONE * PAGE_WEIGHT_SCALE;

/// Every stage's result for one page. Scores are log-odds, by segment.
pub(crate) struct Scoring {
    pub families: Families,
    pub page_tokens: Vec<u32>,
    pub kind: Kind,
    pub columns: Columns,
    pub scores: Vec<i32>,
}

impl Scoring {
    /// The layout must have a segment.
    pub fn kind_of(layout: &Layout<'_, '_>, metadata: &Metadata, model: &Model<'_>) -> Kind {
        let [general, ..] = Linear::scores(layout, model);
        likeliest(&model.page_weights.sum(&page_tokens::of(layout, &Families::of(layout), metadata, &general)))
    }

    /// The layout must have a segment. `given` is a kind that the caller knows the page to be.
    pub fn of(
        layout: &Layout<'_, '_>,
        metadata: &Metadata,
        model: &Model<'_>,
        given: Option<Kind>,
        named: bool,
    ) -> Self {
        let families = Families::of(layout);
        let [general, special, names, words] = Linear::scores(layout, model);

        let page_tokens = page_tokens::of(layout, &families, metadata, &general);
        let mut kinds = model.page_weights.sum(&page_tokens);
        if let Some(given) = LEARNED_KINDS.iter().position(|&kind| Some(kind) == given) {
            kinds[given] = kinds.iter().max().map_or(0, |most| most + GIVEN_KIND_LEAD);
        }

        let mut columns = Columns::new(layout.len(), named);
        let lead = |kind: usize| {
            let rival = (0..KINDS).filter(|&other| other != kind).map(|other| kinds[other]).max().unwrap_or(0);
            scale::logit((kinds[kind] - rival) / PAGE_WEIGHT_SCALE)
        };
        columns.constants(LEARNED_KINDS, std::array::from_fn(lead));
        local::add(layout, &families, &Readability::of(layout), &mut columns);
        landmarks::add(layout, metadata, &mut columns);
        for (name, scores) in [("names", names), ("words", words), ("special", special)] {
            context::add_own(name, layout, &families, &scores, &mut columns);
        }
        let means = context::add_own("linear", layout, &families, &general, &mut columns);
        context::add(layout, &families, &means, &mut columns);
        story::add(layout, &means, &mut columns);
        let scores = model.network.score(&columns);
        Self { families, page_tokens, kind: likeliest(&kinds), columns, scores }
    }
}

fn likeliest(kinds: &[i32; KINDS]) -> Kind {
    LEARNED_KINDS[(0..KINDS).rev().max_by_key(|&kind| kinds[kind]).unwrap_or(0)]
}

/// Sums the linear models' weights down the scopes.
struct Linear<'m> {
    weights: Weights<'m, HEADS>,
    scopes: Vec<[i32; HEADS]>,
    /// From all tokens for any page, from all for pages that are not articles, from names alone, from words alone.
    scores: [Vec<i32>; 4],
}

impl<'m> Linear<'m> {
    fn scores(layout: &Layout<'_, '_>, model: &Model<'m>) -> [Vec<i32>; 4] {
        let scopes = Vec::with_capacity(layout.scopes.len());
        let mut linear = Self {
            weights: model.segment_weights,
            scopes,
            scores: std::array::from_fn(|_| Vec::with_capacity(layout.len())),
        };
        tokens::visit(layout, &mut linear);
        linear.scores
    }

    fn within(&self, scope: usize, names: &[u32]) -> [i32; HEADS] {
        let (outer, own) = (self.scopes.get(scope).copied().unwrap_or_default(), self.weights.sum(names));
        std::array::from_fn(|head| outer[head] + own[head])
    }
}

impl tokens::Visitor for Linear<'_> {
    fn scope(&mut self, parent: usize, names: &[u32]) {
        self.scopes.push(self.within(parent, names));
    }

    fn segment(&mut self, scope: usize, names: &[u32], words: &[u32]) {
        let (names, words) = (self.within(scope, names), self.weights.sum(words));
        for (scores, score) in
            self.scores.iter_mut().zip([names[0] + words[0], names[1] + words[1], names[2], words[2]])
        {
            scores.push(score / SEGMENT_WEIGHT_SCALE);
        }
    }
}
