//! How good the choice is likely to be: the F1 that such a choice has had on pages that the model was not fitted to.

use super::{Choice, Reason, frame};
use crate::score::scale::{EVEN, SURE, count, flag, log, probability, share};
use crate::score::{Columns, Model};

const MIN_PROSE_LEN: i64 = 80;

impl Choice<'_> {
    /// From 0 to 1, in hundredths.
    pub fn confidence(&self, model: &Model<'_>) -> f64 {
        let log_odds = model.confidence.score(&self.signs())[0];
        let is_guess = self.verdicts.iter().any(|rule| rule.reason == Reason::LastResort);
        let log_odds = if is_guess { log_odds.min(0) } else { log_odds };
        f64::from((u32::from(probability(log_odds)) * 100 + 127) / 255) / 100.0
    }

    /// One row for the whole page.
    pub fn signs(&self) -> Columns {
        let (layout, kept) = (self.layout, self.kept.total());
        // The scores say nothing of what is kept of such pages.
        let is_settled = self.special.is_some() || !frame::fragment(self).is_empty();
        let [mut right, mut sure, mut doubted, mut linked, mut prose, mut in_cards] = [0; 6];
        let (mut missed, mut dropped_prose) = (0, 0);
        for (index, &probability) in self.probabilities.entries() {
            let len = i64::from(self.len(index));
            let is_prose = len >= MIN_PROSE_LEN && !self.is_link(index);
            if self.is_kept(index) {
                let probability = if is_settled { u8::MAX } else { probability };
                right += len * i64::from(probability) / 255;
                sure += len * i64::from(probability >= SURE);
                doubted += len * i64::from(probability < EVEN);
                linked += len * i64::from(self.is_link(index));
                prose += len * i64::from(is_prose);
                in_cards += len * i64::from(self.card(index).is_some());
            } else {
                missed += len * i64::from(probability) / 255;
                dropped_prose += len * i64::from(is_prose);
            }
        }
        let (first, last) =
            (self.all_kept().next().unwrap_or_default(), self.all_kept().next_back().unwrap_or_default());
        let runs = self.all_kept().filter(|index| index.previous().is_none_or(|before| !self.is_kept(before))).count();
        let mut signs = Columns::new(1);
        signs.constants(
            ["precision", "recall", "sure", "doubted", "linked", "prose", "cards", "dropped prose"],
            [
                share(right, kept),
                share(right, right + missed),
                share(sure, kept),
                share(doubted, kept),
                share(linked, kept),
                share(prose, kept),
                share(in_cards, kept),
                share(dropped_prose, dropped_prose + kept),
            ],
        );
        signs.constants(
            ["kept", "page", "share", "segments", "runs", "density", "headline", "before", "container"],
            [
                log(kept),
                log(layout.weighted_len.total()),
                share(kept, layout.weighted_len.total()),
                count(self.all_kept().count()),
                count(runs),
                share(kept, layout.weighted_len.over(first.to(last + 1))),
                flag(layout.headline.is_some()),
                share(self.kept.before(layout.headline.unwrap_or_default().start), kept),
                share(kept, layout.weighted_len.over(layout.common_group(first, last).segments)),
            ],
        );
        signs.constants(["kind"; 7], self.leads);
        signs
    }
}
