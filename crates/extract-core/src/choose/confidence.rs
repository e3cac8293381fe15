//! How good the choice is likely to be: the F1 that such a choice has had on pages that the model was not fitted to.

use super::{Choice, frame};
use crate::score::scale::{EVEN, SURE, count, flag, log, probability, share};
use crate::score::{Columns, Model};
use crate::segment::SegmentId;

impl Choice<'_> {
    /// From 0 to 1, in hundredths.
    pub fn confidence(&self, model: &Model<'_>) -> f64 {
        let log_odds = model.confidence.score(&self.signs(false))[0];
        f64::from((u32::from(probability(log_odds)) * 100 + 127) / 255) / 100.0
    }

    /// One row for the whole page.
    pub fn signs(&self, named: bool) -> Columns {
        let (layout, kept) = (self.layout, self.kept.total());
        // The scores say nothing of what is kept of such pages.
        let is_settled = self.special.is_some() || !frame::fragment(self).is_empty();
        let sum = |keep: bool, part: &dyn Fn(SegmentId, i64) -> i64| -> i64 {
            let own = layout.ids().filter(|&index| self.is_kept(index) == keep);
            let probability = |index| if keep && is_settled { u8::MAX } else { self.probabilities[index] };
            own.map(|index| i64::from(self.len(index)) * part(index, probability(index).into()) / 255).sum()
        };
        let (right, missed) = (sum(true, &|_, own| own), sum(false, &|_, own| own));
        let is_prose = |index: SegmentId| self.len(index) >= 80 && !self.is_link(index);
        let (first, last) =
            (self.all_kept().next().unwrap_or_default(), self.all_kept().next_back().unwrap_or_default());
        let runs = self.all_kept().filter(|index| index.previous().is_none_or(|before| !self.is_kept(before))).count();
        let mut signs = Columns::new(1, named);
        signs.constants(
            ["precision", "recall", "sure", "doubted", "linked", "prose", "cards", "dropped prose"],
            [
                share(right, kept),
                share(right, right + missed),
                share(sum(true, &|_, own| flag(own >= SURE.into()).into()), kept),
                share(sum(true, &|_, own| flag(own < EVEN.into()).into()), kept),
                share(sum(true, &|index, _| flag(self.is_link(index)).into()), kept),
                share(sum(true, &|index, _| flag(is_prose(index)).into()), kept),
                share(sum(true, &|index, _| flag(self.card(index).is_some()).into()), kept),
                {
                    let dropped = sum(false, &|index, _| flag(is_prose(index)).into());
                    share(dropped, dropped + kept)
                },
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
