//! What a page's JSON-LD or `<meta>` elements say of the one product that it sells.

use super::declared::Declared;
use super::linked_data::{Class, LinkedData, local_name, text};
use super::money::{Amount, sums};
use super::words::{key, without_markup};
use crate::base::json::Value;

/// Longer specifications are catalogues of variants.
const MAX_SPECIFICATIONS: usize = 64;
/// Every property may refer to one named thing. Longer than this, its name is no brand or colour.
const MAX_NAME_BYTES: usize = 500;
/// Each may refer to the same long offer, which would be read again.
pub(super) const MAX_VARIANTS: usize = 256;

/// More than any currency has.
const MAX_DECIMALS: usize = 8;

/// Open Graph's names and microdata's. A sale's price is the one that is paid.
const PRICE_METAS: [(&str, &str); 4] = [
    ("product:sale_price:amount", "product:sale_price:currency"),
    ("product:price:amount", "product:price:currency"),
    ("og:price:amount", "og:price:currency"),
    ("price", "priceCurrency"),
];

/// The UN/CEFACT codes that shops use, as people write them. `C62` is a plain count.
#[rustfmt::skip]
const UNITS: [(&str, &str); 26] = [
    ("MGM", "mg"), ("GRM", "g"), ("KGM", "kg"), ("TNE", "t"), ("ONZ", "oz"), ("LBR", "lb"), ("MMT", "mm"), ("CMT", "cm"),
    ("MTR", "m"), ("KMT", "km"), ("INH", "in"), ("FOT", "ft"), ("YRD", "yd"), ("SMI", "mi"), ("MLT", "ml"), ("CLT", "cl"),
    ("LTR", "L"), ("MTK", "m²"), ("MTQ", "m³"), ("WTT", "W"), ("KWT", "kW"), ("VLT", "V"), ("AMP", "A"), ("HUR", "h"),
    ("CEL", "°C"), ("C62", ""),
];

/// The properties of a schema.org `Product` that a buyer would look for in its specification.
const PROPERTIES: [(&str, &str); 11] = [
    ("brand", "Brand"),
    ("model", "Model"),
    ("sku", "SKU"),
    ("mpn", "MPN"),
    ("color", "Color"),
    ("material", "Material"),
    ("size", "Size"),
    ("weight", "Weight"),
    ("width", "Width"),
    ("height", "Height"),
    ("depth", "Depth"),
];

/// Every text is one line, without markup.
#[derive(Debug, Default)]
pub(crate) struct Product {
    pub name: String,
    /// The amount as declared, such as `24.50`, or a range such as `10–20`.
    pub price: Option<String>,
    /// Such as `EUR`.
    pub currency: Option<String>,
    /// In words, such as `In stock`.
    pub availability: Option<String>,
    pub description: Option<String>,
    /// Names and values.
    pub specification: Vec<(String, String)>,
}

impl Product {
    /// Whether the text has the price beside a currency. The same number alone may be a size or a year's end.
    pub fn is_priced_in(&self, text: &str) -> bool {
        let Some(price) = self.price.as_deref().and_then(Amount::of) else { return false };
        sums(text, self.currency.as_deref()).any(|sum| Amount::of(&text[sum]).as_ref() == Some(&price))
    }
}

pub(super) fn find(data: &LinkedData<'_>, declared: &Declared<'_>, title: Option<&str>) -> Option<Product> {
    let linked = linked(data, |name| title.is_some_and(|title| key(title) == key(name)));
    let in_meta = |&(amount, currency): &(&str, &str)| {
        let mut amounts = declared.metas(amount).filter(|amount| is_price(amount));
        // Where they differ, some are those of other products.
        let price = amounts.next().filter(|first| amounts.all(|other| other == *first))?;
        Some((price, declared.meta(&[currency])))
    };
    let is_priced = linked.as_ref().is_some_and(|product| product.price.is_some());
    let Some((price, currency)) = PRICE_METAS.iter().take_while(|_| !is_priced).find_map(in_meta) else {
        return linked;
    };
    let product = linked.or_else(|| Some(Product { name: title?.to_owned(), ..Product::default() }))?;
    Some(Product { price: Some(price), currency, ..product })
}

/// The page's only product, or of several the only one that `is_title` accepts the name of.
fn linked(data: &LinkedData<'_>, is_title: impl Fn(&str) -> bool) -> Option<Product> {
    let mut named: Vec<_> = data.of(Class::Product).filter_map(|thing| Some((text(thing, "name")?, thing))).collect();
    if named.iter().any(|(name, _)| *name != named[0].0) {
        named.retain(|(name, _)| is_title(name));
    }
    // Review widgets declare the product a second time, without its offer.
    let (name, thing) = named.into_iter().min_by_key(|&(_, thing)| offers(data, thing).is_empty())?;
    let offers = offers(data, thing);
    let (price, currency) = price_range(data, &offers).unzip();
    // Of variants, one that can be bought speaks for the product.
    let states = offers.iter().filter_map(|&offer| text(offer, "availability"));
    Some(Product {
        name,
        price,
        currency: currency.flatten(),
        availability: states.map(|term| in_words(local_name(&term))).min_by_key(|state| state != "In stock"),
        description: text(thing, "description").and_then(|description| without_markup(&description)),
        specification: specification(data, thing),
    })
}

/// The product's own first offer, or else that of each variant.
fn offers<'j>(data: &LinkedData<'j>, product: Value<'j>) -> Vec<Value<'j>> {
    let first = |thing: Value<'j>| Some(data.resolve(data.resolve(thing).get("offers")?));
    first(product)
        .map_or_else(|| product.all("hasVariant").take(MAX_VARIANTS).filter_map(first).collect(), |own| vec![own])
}

/// From the lowest price to the highest, among those in the first's currency.
fn price_range<'j>(data: &LinkedData<'j>, offers: &[Value<'j>]) -> Option<(String, Option<String>)> {
    let prices: Vec<_> = offers.iter().filter_map(|&offer| active_price(data, offer)).collect();
    let (first, currency) = prices.first()?;
    let alike = prices.iter().filter(|(_, other)| other == currency);
    // The standard library's parser of floats would cost the WebAssembly module 13 KB.
    let amounts = alike.filter_map(|(price, _)| Some((price.parse::<serde_json::Number>().ok()?.as_f64()?, price)));
    let low = amounts.clone().min_by(|a, b| a.0.total_cmp(&b.0));
    let range = low.zip(amounts.max_by(|a, b| a.0.total_cmp(&b.0))).filter(|(low, high)| low.0 < high.0);
    Some((range.map_or_else(|| first.clone(), |(low, high)| format!("{}–{}", low.1, high.1)), currency.clone()))
}

/// What anyone pays now, and its currency: not a former price, or a member's.
pub(super) fn active_price<'j>(data: &LinkedData<'j>, offer: Value<'j>) -> Option<(String, Option<String>)> {
    let is_active = |terms: &Value<'_>| {
        terms.get("validForMemberTier").is_none()
            && text(*terms, "priceType").is_none_or(|kind| local_name(&kind) == "SalePrice")
    };
    let listed = offer.all("priceSpecification").take(MAX_SPECIFICATIONS).map(|terms| data.resolve(terms));
    let terms: Vec<_> = [offer].into_iter().chain(listed.filter(is_active)).collect();
    let (price, own) = terms.iter().find_map(|&terms| Some((price(terms)?, terms)))?;
    Some((price, [own].into_iter().chain(terms).find_map(|terms| text(terms, "priceCurrency"))))
}

/// Shops declare a price of nothing for what has none.
pub(super) fn is_price(amount: &str) -> bool {
    amount.contains(|c| matches!(c, '1'..='9'))
}

fn price(offer: Value<'_>) -> Option<String> {
    let amount =
        |key: &str| text(offer, key).filter(|amount| is_price(amount)).map(|amount| rounded(&amount).unwrap_or(amount));
    amount("price").or_else(|| match (amount("lowPrice")?, amount("highPrice")) {
        (low, Some(high)) if low != high => Some(format!("{low}–{high}")),
        (low, _) => Some(low),
    })
}

/// To the cent, if it is a float printed in full: `299.99000000000001`.
fn rounded(amount: &str) -> Option<String> {
    let (whole, decimals) = amount.split_once('.').filter(|(_, decimals)| decimals.len() > MAX_DECIMALS)?;
    let cents = [whole, decimals.get(..3)?].concat().parse::<u64>().ok()?.saturating_add(5) / 10;
    Some(format!("{}.{:02}", cents / 100, cents % 100))
}

/// `OutOfStock` as `Out of stock`.
pub(super) fn in_words(term: &str) -> String {
    let mut words = String::new();
    let mut follows_lower_case = false;
    for c in term.chars() {
        if c.is_ascii_uppercase() && follows_lower_case {
            words.extend([' ', c.to_ascii_lowercase()]);
        } else {
            words.push(c);
        }
        follows_lower_case = c.is_ascii_lowercase();
    }
    words
}

fn unit_sign(code: String) -> String {
    UNITS.iter().find(|(known, _)| *known == code).map_or(code, |(_, sign)| (*sign).to_owned())
}

fn specification<'j>(data: &LinkedData<'j>, product: Value<'j>) -> Vec<(String, String)> {
    let quantity = |value: Value<'j>| {
        let unit = text(value, "unitText").or_else(|| text(value, "unitCode").map(unit_sign));
        let amount = without_markup(&text(value, "value")?)?;
        Some(unit.filter(|unit| !unit.is_empty()).map_or_else(|| amount.clone(), |unit| format!("{amount} {unit}")))
    };
    let standard = PROPERTIES.iter().filter_map(|&(key, label)| {
        let value = product.get(key)?;
        Some((
            label.to_owned(),
            quantity(value).or_else(|| data.name(value).filter(|name| name.len() <= MAX_NAME_BYTES))?,
        ))
    });
    let additional = product.all("additionalProperty").filter_map(|pair| Some((text(pair, "name")?, quantity(pair)?)));
    standard.chain(additional).take(MAX_SPECIFICATIONS).collect()
}
