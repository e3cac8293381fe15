//! How good the choice is likely to be: the F1 that such a choice has had on pages that the model was not fitted to.

use super::{Choice, Reason, frame};
use crate::parse::Tag;
use crate::score::Model;
use crate::score::scale::{SURE, count, flag, log, probability, share};

const MIN_PROSE_LEN: i64 = 80;

impl Choice<'_> {
    /// From 0 to 1, in hundredths.
    pub fn confidence(&self, model: &Model<'_>) -> f64 {
        let log_odds = model.confidence.log_odds(&self.signs());
        let headline = self.layout.headline.unwrap_or_default();
        let is_bare = self.kept.over(headline) == self.kept.total() && headline.len() < self.layout.len();
        let is_guess = is_bare || self.verdicts.iter().any(|rule| rule.reason == Reason::LastResort);
        let log_odds = if is_guess { log_odds.min(0) } else { log_odds };
        f64::from((u32::from(probability(log_odds)) * 100 + 127) / 255) / 100.0
    }

    /// What the confidence is judged from.
    pub fn signs(&self) -> Vec<u8> {
        let (layout, kept) = (self.layout, self.kept.total());
        // The scores say nothing of what is kept of such pages.
        let is_settled = self.special.is_some() || !frame::fragment(self).is_empty();
        let [mut right, mut sure, mut longest, mut missed, mut dropped_prose, mut doubt] = [0; 6];
        for (index, &probability) in self.probabilities.entries() {
            let (len, is_kept) = (i64::from(self.len(index)), self.is_kept(index));
            let probability = i64::from(if is_settled { flag(is_kept) } else { probability });
            doubt += len * probability * (255 - probability) / 64;
            if is_kept {
                right += len * probability;
                sure += len * i64::from(probability >= SURE.into());
                longest = longest.max(len);
            } else {
                missed += len * probability;
                dropped_prose += len * i64::from(len >= MIN_PROSE_LEN && !self.is_link(index));
            }
        }
        let signs = [
            share(right, 255 * kept),
            share(sure, kept),
            log(missed / kept.max(1)),
            log(doubt / kept.max(1)),
            share(dropped_prose, dropped_prose + kept),
            log(kept),
            share(kept, layout.weighted_len.total()),
            share(longest, kept),
            count(layout.view.tree.len()),
            count(layout.view.tree.apparatus_of(Tag::Script).count()),
            flag(self.metadata.product.is_some()),
        ];
        [&signs[..], &self.leads].concat()
    }
}
