//! A product's name, price and specification: too short for the model to care about, and what a reader asks first.

use super::{Choice, Proposal};
use crate::base::words::hash;
use crate::lexicon::content::SPECIFICATION;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::segment::SegmentId;

/// How many segments after the product's name its price may stand.
const MAX_PRICE_DISTANCE: usize = 24;
/// A longer text with an amount in it is an offer of free delivery or of credit.
const MAX_PRICE_LEN: u32 = 40;
/// Without a headline, the name is a segment that starts with this many of the title's words.
const NAME_WORDS: usize = 4;
/// A name or a value in a table of specifications is shorter than this.
const MAX_SPECIFICATION_LEN: u32 = 200;

pub(super) fn name_and_price(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let opening = layout.title.get(..NAME_WORDS);
    let is_name = |&index: &SegmentId| {
        choice.segment(index).linked_len == 0 && opening.is_some_and(|words| choice.words(index).starts_with(words))
    };
    let name = layout.headline.map(|headline| headline.end - 1).or_else(|| layout.ids().find(is_name));
    name.into_iter().chain(price(choice, name)).collect()
}

/// A product that is listed is listed with its price.
pub(super) fn card_prices(choice: &Choice<'_>) -> Proposal {
    let mut priced = None;
    let is_first_price = |&index: &SegmentId| {
        let (prose, card) = (&choice.segment(index).prose, choice.families.repeated[index]);
        prose.has_currency
            && prose.digits > 0
            && choice.len(index) <= MAX_PRICE_LEN
            && choice.card(index).is_some_and(|card| choice.kept.over(card.segments) > 0)
            && std::mem::replace(&mut priced, card) != card
    };
    choice.layout.ids().filter(is_first_price).collect()
}

pub(super) fn specification(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let is_heading = |&index: &SegmentId| {
        choice.tag(index).is_heading() && choice.len(index) <= MAX_PRICE_LEN && SPECIFICATION.is_in(&layout.text(index))
    };
    let Some(heading) = layout.ids().find(is_heading) else { return Vec::new() };
    let is_entry = |&index: &SegmentId| {
        matches!(choice.tag(index), Tag::Dt | Tag::Dd | Tag::Td | Tag::Th | Tag::Li)
            && choice.len(index) <= MAX_SPECIFICATION_LEN
            && choice.segment(index).linked_len == 0
    };
    let last = (heading + 1).to(layout.end()).take_while(is_entry).last();
    heading.to(last.map_or(heading, |last| last + 1)).collect()
}

/// The price is soon after the name, or else the first that is named one, unless that is in another product's card.
fn price(choice: &Choice<'_>, name: Option<SegmentId>) -> Option<SegmentId> {
    let layout = choice.layout;
    // A name such as `recommended` on something around the product's own name does not tell of other products.
    let related = |index: SegmentId| layout.scope_of(index).within[Purpose::Related as usize];
    let is_amount = |&index: &SegmentId| {
        choice.segment(index).prose.digits > 0
            && choice.len(index) <= MAX_PRICE_LEN
            && (related(index) == name.map_or(0, related) || !(1..128).contains(&related(index)))
    };
    let is_named = |&index: &SegmentId| layout.is_named(index, 2, &[const { hash("price") }]);
    let has_currency = |&index: &SegmentId| choice.segment(index).prose.has_currency;
    let at = name.unwrap_or_default();
    let soon = || (at + 1).to(layout.end()).take(name.map_or(0, |_| MAX_PRICE_DISTANCE)).filter(is_amount);
    let is_chrome = |index: SegmentId| {
        let scope = layout.scope_of(index);
        scope.is_within_any(&Purpose::CHROME, 128) || scope.is_within(Purpose::Header, 128)
    };
    let first_named = || {
        let mut others = at.saturating_sub(1).to(layout.end()).filter(is_amount).filter(has_currency).filter(is_named);
        others.find(|&index| !is_chrome(index)).filter(|&index| index < at || choice.card(index).is_none())
    };
    soon().find(is_named).or_else(|| soon().find(has_currency)).or_else(first_named)
}
