//! Decides the page's kind from the model's weights, unless the caller, its generator or its speakers settle it.

use super::model::{KINDS, Model};
use super::scale::{LOGIT_ONE, logit};
use crate::lexicon::names::MANUAL_GENERATORS;
use crate::metadata::Metadata;
use crate::types::Kind;

/// In the order of the model's weights.
pub(super) const LEARNED: [Kind; KINDS] =
    [Kind::Article, Kind::Documentation, Kind::Forum, Kind::Product, Kind::Collection, Kind::Listing, Kind::Service];
/// Weights are this many times finer than log-odds, since many small ones add up.
const WEIGHT_SCALE: i32 = 3;
/// A kind that is known counts as twenty times as likely as any other.
const KNOWN_LEAD: i32 = 3 * LOGIT_ONE * WEIGHT_SCALE;

/// The score of each learned kind.
pub(super) struct Kinds([i32; KINDS]);

impl Kinds {
    /// `given` is a kind that the caller knows the page to be. `by_shape` may correct the model's guess.
    pub fn of(
        tokens: &[u32],
        metadata: &Metadata,
        model: &Model<'_>,
        given: Option<Kind>,
        by_shape: &dyn Fn(Kind) -> Option<Kind>,
    ) -> Self {
        let mut scores = model.page_weights.sum(tokens);
        let known = (given.or_else(|| is_generated_manual(metadata).then_some(Kind::Documentation)))
            .or_else(|| by_shape(Self(scores).likeliest()));
        if let Some(known) = LEARNED.iter().position(|&kind| Some(kind) == known) {
            let rival = Self(scores).rival(known);
            scores[known] = scores[known].max(rival + KNOWN_LEAD);
        }
        Self(scores)
    }

    pub fn likeliest(&self) -> Kind {
        LEARNED[(0..KINDS).rev().max_by_key(|&kind| self.0[kind]).unwrap_or(0)]
    }

    /// How far each kind is ahead of the best other one.
    pub fn leads(&self) -> [u8; KINDS] {
        std::array::from_fn(|kind| logit((self.0[kind] - self.rival(kind)) / WEIGHT_SCALE))
    }

    fn rival(&self, kind: usize) -> i32 {
        (0..KINDS).filter(|&other| other != kind).map(|other| self.0[other]).max().unwrap_or(0)
    }
}

/// Some of these generators also make a project's blog, whose posts say what they are.
fn is_generated_manual(metadata: &Metadata) -> bool {
    metadata.generators().any(|generator| MANUAL_GENERATORS.opens(generator))
        && !metadata.declared_types.iter().any(|declared| matches!(&**declared, "blog" | "blogposting" | "og:article"))
}
