//! A product's name, price and specification: too short for the model to care about, and what a reader asks first.

use super::{Choice, Reason};
use crate::base::words::hash;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::Families;
use crate::segment::SegmentId;

/// How many segments after the product's name its price may stand.
const MAX_PRICE_DISTANCE: usize = 24;
/// A longer text with an amount in it is an offer of free delivery or of credit.
const MAX_PRICE_LEN: u32 = 40;
/// Without a headline, the name is a segment that starts with this many of the title's words.
const NAME_WORDS: usize = 4;
/// Words of the heading over a table of specifications.
const SPECIFICATION: [&str; 8] =
    ["specification", "specs", "technical d", "technische daten", "caractéristiques", "规格", "参数", "仕様"];
/// A name or a value in such a table is shorter than this.
const MAX_SPECIFICATION_LEN: u32 = 200;

impl Choice<'_, '_, '_> {
    pub(super) fn keep_product_facts(&mut self, families: &Families) {
        let layout = self.layout;
        let opening = layout.title.get(..NAME_WORDS);
        let is_name = |&index: &SegmentId| {
            let segment = &layout.segments[index];
            segment.linked_len == 0 && opening.is_some_and(|words| layout.words[segment.words()].starts_with(words))
        };
        let name = layout.headline.map(|headline| headline.end - 1).or_else(|| layout.ids().find(is_name));
        for index in name.into_iter().chain(self.find_price(name, families)) {
            self.overrule(index, Reason::NeededByKind);
        }
        self.keep_specification();
    }

    /// A product that is listed is listed with its price.
    pub(super) fn keep_card_prices(&mut self, families: &Families) {
        let (layout, kept) = (self.layout, self.kept_len());
        let mut priced = None;
        for (index, segment) in layout.segments.entries() {
            let is_price =
                segment.prose.has_currency && segment.prose.digits > 0 && segment.weighted_len <= MAX_PRICE_LEN;
            if let Some(card) = families.repeated[index].filter(|&card| is_price && priced != Some(card))
                && kept.over(layout.groups[card].segments) > 0
            {
                priced = Some(card);
                self.overrule(index, Reason::NeededByKind);
            }
        }
    }

    fn keep_specification(&mut self) {
        let layout = self.layout;
        let is_heading = |&index: &SegmentId| {
            let names_it = || SPECIFICATION.iter().any(|word| layout.text(index).to_lowercase().contains(word));
            self.tag(index).is_heading() && layout.segments[index].weighted_len <= MAX_PRICE_LEN && names_it()
        };
        let Some(heading) = layout.ids().find(is_heading) else { return };
        let is_entry = |&index: &SegmentId| {
            let segment = &layout.segments[index];
            matches!(self.tag(index), Tag::Dt | Tag::Dd | Tag::Td | Tag::Th | Tag::Li)
                && segment.weighted_len <= MAX_SPECIFICATION_LEN
                && segment.linked_len == 0
        };
        let entries = (heading + 1).to(layout.end()).take_while(is_entry).count();
        if entries > 0 {
            heading.to(heading + 1 + entries).for_each(|index| self.overrule(index, Reason::NeededByKind));
        }
    }

    /// The price is soon after the name, or else the first that is named one, unless that is in another product's card.
    fn find_price(&self, name: Option<SegmentId>, families: &Families) -> Option<SegmentId> {
        let layout = self.layout;
        // A name such as `recommended` on something around the product's own name does not tell of other products.
        let own_share = name.map_or(0, |name| layout.scope_of(name).within[Purpose::Related as usize]);
        let is_amount = |&index: &SegmentId| {
            let (segment, related) =
                (&layout.segments[index], layout.scope_of(index).within[Purpose::Related as usize]);
            segment.prose.digits > 0
                && segment.weighted_len <= MAX_PRICE_LEN
                && (related == own_share || !(1..128).contains(&related))
        };
        let is_named = |&index: &SegmentId| layout.is_named(index, 2, &[const { hash("price") }]);
        let has_currency = |&index: &SegmentId| layout.segments[index].prose.has_currency;
        let (at, after) = name.map(|name| (name, name + 1)).unwrap_or_default();
        let soon = || after.to(layout.end()).take(name.map_or(0, |_| MAX_PRICE_DISTANCE)).filter(is_amount);
        let is_chrome = |index: SegmentId| {
            let scope = layout.scope_of(index);
            scope.is_within_any(&Purpose::CHROME, 128) || scope.is_within(Purpose::Header, 128)
        };
        let first_named = || {
            let others = at.saturating_sub(1).to(layout.end()).filter(is_amount).filter(has_currency);
            others
                .filter(is_named)
                .find(|&index| !is_chrome(index))
                .filter(|&index| index < at || families.repeated[index].is_none())
        };
        soon().find(is_named).or_else(|| soon().find(has_currency)).or_else(first_named)
    }
}
