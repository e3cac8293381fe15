//! A product's price, which is too short for the model to care about and the first thing that a reader asks.

use super::{Choice, Reason};
use crate::content::layout::vocabulary::Purpose;
use crate::content::layout::words::hash;

/// How many segments after the product's name its price may stand.
const MAX_PRICE_DISTANCE: usize = 24;
/// A longer text with an amount in it is an offer of free delivery or of credit.
const MAX_PRICE_MASS: u32 = 40;

impl Choice<'_, '_, '_> {
    pub(super) fn keep_price(&mut self) {
        let layout = self.layout;
        let Some(name) = layout.headline.as_ref().map(|headline| headline.end) else { return };
        let candidates = || {
            (name..layout.len().min(name + MAX_PRICE_DISTANCE)).filter(|&index| {
                let (segment, scope) = (&layout.segments[index], layout.scope_of(index));
                segment.prose.digits > 0 && segment.mass <= MAX_PRICE_MASS && !scope.is_within(Purpose::Related, 128)
            })
        };
        let is_named_price = |&index: &usize| {
            let scope = layout.scope_of(index);
            [scope, &layout.scopes[scope.parent as usize]]
                .iter()
                .any(|scope| layout.names[scope.names()].contains(&hash("price")))
        };
        let price = candidates()
            .find(is_named_price)
            .or_else(|| candidates().find(|&index| layout.segments[index].prose.has_currency));
        if let Some(price) = price {
            self.overrule(price, Reason::NeededByKind);
        }
    }
}
