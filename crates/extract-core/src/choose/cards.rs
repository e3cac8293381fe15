//! The cards of a grid or a list of entries, of which a reader wants all or none.

use super::{Choice, Reason};
use crate::base::ids::Id;
use crate::base::words::mix;
use crate::score::Families;
use crate::segment::{Group, Partition, SegmentId};

/// Fewer kept cards than this set no pattern.
const MIN_KEPT: i64 = 3;
/// Below this probability, out of 255, the model has recognised an advertisement among the cards.
const MIN_PROBABILITY: u8 = 25;

impl Choice<'_, '_, '_> {
    /// A part that each card has once, such as its name or its description, is kept in all if it is in half of them.
    pub(super) fn keep_every_card(&mut self, families: &Families) {
        let layout = self.layout;
        let card = |index: SegmentId| families.repeated[index].map(|card| &layout.groups[card]);
        let is_open = |index: SegmentId| {
            self.reasons[index] == Reason::Boilerplate && self.probabilities[index] >= MIN_PROBABILITY
        };
        let in_cards: Vec<(SegmentId, &Group)> = layout
            .ids()
            .filter(|&index| self.is_kept(index) || is_open(index))
            .filter_map(|index| Some((index, card(index)?)))
            .collect();
        let parts = Partition::<usize>::by(
            in_cards.iter().map(|&(index, card)| mix(card.parent.index() as u32, layout.scope_of(index).path)),
        );
        let kept = parts.totals(in_cards.iter().map(|&(index, _)| self.is_kept(index).into()));
        for (place, &(index, card)) in in_cards.iter().enumerate() {
            let part = parts.of(place);
            if kept[part] >= MIN_KEPT && kept[part] * 2 >= i64::from(card.repeats) && parts.size(part) <= card.repeats {
                self.overrule(index, Reason::RestOfBlock);
            }
        }
    }
}
