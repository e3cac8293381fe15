//! A product's name, price and specification: too short for the model to care about, and what a reader asks first.

use super::{Choice, Proposal};
use crate::base::words::split_name;
use crate::lexicon::Words;
use crate::lexicon::content::SPECIFICATION;
use crate::lexicon::prices::{AFTER_OTHER_SUM, BEFORE_OTHER_SUM, FORMER, PRICE};
use crate::lexicon::purposes::Purpose;
use crate::metadata::money::sums;
use crate::parse::Tag;
use crate::segment::{Segment, SegmentId};
use crate::types::Kind;
use crate::view::{ItemId, Marks};

/// How many segments after the product's name its price may stand.
const MAX_PRICE_DISTANCE: usize = 24;
/// A longer text with an amount in it is an offer of free delivery or of credit.
const MAX_PRICE_LEN: u32 = 40;
/// Under the name there is room for a note on tax too.
const MAX_PRICE_LINE_LEN: u32 = 80;
/// A second price may follow this soon, in a box with no more text than this.
const MAX_BOX_SEGMENTS: usize = 4;
const MAX_BOX_LEN: i64 = 200;
/// A maker, a name, a rating, two prices and a few labels.
const MAX_CARD_SEGMENTS: usize = 12;
/// Without a headline, the name is a segment that starts with this many of the title's words.
const NAME_WORDS: usize = 4;
/// A name or a value in a table of specifications is shorter than this.
const MAX_SPECIFICATION_LEN: u32 = 200;

pub(super) fn name(choice: &Choice<'_>) -> Proposal {
    find_name(choice).into_iter().collect()
}

fn find_name(choice: &Choice<'_>) -> Option<SegmentId> {
    let layout = choice.layout;
    let opening = layout.title.get(..NAME_WORDS);
    let is_name = |&index: &SegmentId| {
        choice.segment(index).linked_len == 0 && opening.is_some_and(|words| choice.words(index).starts_with(words))
    };
    layout.headline.map(|headline| headline.end - 1).or_else(|| layout.ids().find(is_name))
}

/// Linked cards with a price, which a reader could take for the product's. On a list that was mistaken for a product
/// they are the content, so the page must declare one.
pub(super) fn others(choice: &Choice<'_>) -> Proposal {
    let (Some(_), Some(name)) = (&choice.metadata.product, find_name(choice)) else { return Vec::new() };
    choice.kept_where(|index| is_in_others_card(choice, name, index))
}

fn is_in_others_card(choice: &Choice<'_>, name: SegmentId, index: SegmentId) -> bool {
    let layout = choice.layout;
    choice.card(index).is_some_and(|card| {
        let has = |test: fn(&Segment) -> bool| layout.segments[card.segments].iter().any(test);
        card.segments.start > name
            && card.segments.len() <= MAX_CARD_SEGMENTS
            && layout.weighted_len.over(card.segments) <= MAX_BOX_LEN
            && has(|segment| segment.prose.has_currency && segment.prose.digits > 0)
            && has(Segment::is_linked_title)
    })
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

/// The likeliest sum, and the one that the page declares, which may be stale. A page of another kind needs better
/// evidence, and may well be a product that the model has mistaken.
pub(super) fn price(choice: &Choice<'_>) -> Proposal {
    let (layout, name, is_product) = (choice.layout, find_name(choice), choice.kind == Kind::Product);
    let at = name.unwrap_or_default();
    // A name such as `recommended` on something around the product's own name does not tell of other products.
    let related = |index: SegmentId| layout.scope_of(index).within[Purpose::Related as usize];
    let is_amount = |&index: &SegmentId| {
        choice.segment(index).prose.digits > 0
            && choice.len(index) <= MAX_PRICE_LINE_LEN
            && (related(index) == name.map_or(0, related) || !(1..128).contains(&related(index)))
            && !is_in_others_card(choice, at, index)
    };
    let is_own = |&index: &SegmentId| {
        let scope = layout.scope_of(index);
        !scope.is_within_any(&Purpose::CHROME, 128)
            && !scope.is_within(Purpose::Header, 128)
            && (index < at || choice.card(index).is_none_or(|card| card.segments.contains(at)))
    };
    let reach = if is_product { MAX_PRICE_DISTANCE } else { MAX_PRICE_DISTANCE / 2 };
    let soon = (at + 1).to(layout.end()).take(name.map_or(0, |_| reach)).filter(is_amount);
    let later = at.saturating_sub(1).to(layout.end()).filter(is_amount).filter(is_own);

    let product = choice.metadata.product.as_ref();
    let is_declared = |&index: &SegmentId| product.is_some_and(|product| product.is_priced_in(&layout.text(index)));
    let evidence = |index: SegmentId| Evidence::of(choice, index);
    let is_named = |&index: &SegmentId| evidence(index) == Some(Evidence::NamedSum);
    let declared = product.and_then(|_| soon.clone().chain(later.clone().take_while(|_| is_product)).find(is_declared));
    let near = soon.filter(|index| is_product || is_own(index)).filter_map(|index| Some((evidence(index)?, index)));
    let (nearest, is_struck) = (near.clone().min(), near.clone().any(|(evidence, _)| evidence == Evidence::Former));
    let best = match nearest {
        Some((Evidence::NamedSum | Evidence::Former, index)) if declared.is_none() => Some(index),
        Some((Evidence::Sum, index)) if declared.is_none() && is_struck => Some(index),
        Some((Evidence::NamedSum, index)) => Some(index),
        _ if declared.is_some() || !is_product => None,
        _ => nearest.map(|(_, index)| index).or_else(|| later.clone().find(is_named)),
    };
    // A page may name only its higher price as one, or strike it out by a style sheet.
    let is_beside = |&(best, index): &(SegmentId, SegmentId)| {
        declared.is_none()
            && (layout.weighted_len.over(layout.common_group(best, index).segments) <= MAX_BOX_LEN
                || (index == best + 1 && evidence(best) == Some(Evidence::Former)))
            && is_amount(&index)
            && evidence(index).is_some_and(|evidence| evidence <= Evidence::Sum)
    };
    let beside = best
        .and_then(|best| (best + 1).to(layout.end()).take(MAX_BOX_SEGMENTS).map(|index| (best, index)).find(is_beside));
    let found = [declared, best, beside.map(|(_, index)| index)].into_iter().flatten();
    // Words know a number by its length alone.
    let is_same = |one, other| choice.words(one) == choice.words(other) && layout.text(one) == layout.text(other);
    let is_new = |&index: &SegmentId| !choice.all_kept().any(|kept| is_same(kept, index));
    found.filter(is_new).collect()
}

/// Why a segment may be the price, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    NamedSum,
    Sum,
    /// The currency may be drawn by a style sheet, or be a segment of its own.
    NamedNumber,
    /// Some shops call their only price the old one.
    Former,
}

impl Evidence {
    fn of(choice: &Choice<'_>, index: SegmentId) -> Option<Self> {
        let (view, text) = (choice.layout.view, choice.layout.text(index));
        let mut label = 0;
        let are_prices: Vec<bool> = sums(&text, None)
            .map(|sum| {
                let before = &text[std::mem::replace(&mut label, sum.end)..sum.start];
                let after = text[sum.end..].trim_start_matches(|c: char| !c.is_alphanumeric() && c != '/');
                !BEFORE_OTHER_SUM.is_in(before) && !AFTER_OTHER_SUM.opens(after)
            })
            .collect();
        let is_classed = |item: ItemId, depth: usize, words: &Words| {
            let mut found = false;
            for up in view.ancestors(item).take(depth) {
                split_name(view.items[up].text, |word| found |= words.has_hash(word));
            }
            found
        };
        let is_former = |item: ItemId| {
            view.ancestors(item).take(2).any(|up| matches!(view.items[up].tag, Tag::S | Tag::Del | Tag::Strike))
                || is_classed(item, 2, &FORMER)
        };
        let has_digit = |&item: &ItemId| {
            view.items[item].is(Marks::TEXT) && view.items[item].text.contains(|c: char| c.is_ascii_digit())
        };
        let mut numbers = choice.segment(index).items().filter(has_digit);
        let is_named =
            choice.layout.is_named(index, 2, PRICE.hashes) || numbers.clone().any(|item| is_classed(item, 3, &PRICE));
        let evidence = match (are_prices.contains(&true), is_named) {
            (true, true) => Self::NamedSum,
            (true, false) => Self::Sum,
            (false, true) if are_prices.is_empty() && !text.contains('%') => Self::NamedNumber,
            _ => return None,
        };
        Some(if numbers.all(is_former) { Self::Former } else { evidence })
    }
}
