//! The product that a page sells: as it is declared to machines, else as it is shown.

use super::Source;
use crate::document::{BlockKind, Inline, Style};
use crate::lexicon::prices::{AFTER_OTHER_SUM, BEFORE_OTHER_SUM};
use crate::metadata::money::{Amount, currency_beside, sums};
use crate::metadata::offered;
use crate::types::{Kind, Product};

/// A longer text with a sum in it speaks of delivery, credit or another product.
const MAX_PRICE_LINE_BYTES: usize = 120;

pub(super) fn find(source: &Source<'_>) -> Option<Product> {
    let mut product = offered(source.page.tree, source.metadata, source.kind == Kind::Product)?;
    if source.kind == Kind::Product && (product.price.is_none() || product.currency.is_none()) {
        let lines = source.blocks.iter().filter_map(|block| match &block.kind {
            BlockKind::Paragraph(line) | BlockKind::Heading(_, line) => Some(line),
            _ => None,
        });
        let declared = product.price.as_deref().and_then(Amount::of);
        let mut shown = lines.filter(|line| line.text.len() <= MAX_PRICE_LINE_BYTES).filter_map(price_in);
        if let Some((amount, currency)) = shown.find(|(amount, _)| declared.as_ref().is_none_or(|own| own == amount)) {
            product.price.get_or_insert_with(|| amount.written());
            product.currency = product.currency.or(currency);
        }
    }
    Some(product)
}

/// The first sum that is neither struck out nor labelled as something else, and its currency.
fn price_in(line: &Inline) -> Option<(Amount, Option<String>)> {
    let (text, mut label) = (&*line.text, 0);
    let sum = sums(text, None).find(|sum| {
        let before = &text[std::mem::replace(&mut label, sum.end)..sum.start];
        let after = text[sum.end..].trim_start_matches(|c: char| !c.is_alphanumeric() && c != '/');
        let is_struck =
            line.spans().any(|(run, look)| run.contains(&sum.start) && look.style.intersects(Style::STRIKE));
        !is_struck
            && !BEFORE_OTHER_SUM.is_in(before)
            && !AFTER_OTHER_SUM.opens(after)
            && text[sum.clone()].contains(|c| matches!(c, '1'..='9'))
    })?;
    Some((Amount::of(&text[sum.clone()])?, currency_beside(&text[..sum.start], &text[sum.end..])))
}
