//! What a page's JSON-LD says of the one product that it sells.

use super::json::Value;
use super::linked_data::{Class, LinkedData, local_name, text};
use super::words::without_markup;

/// Longer specifications are catalogues of variants.
const MAX_SPECIFICATIONS: usize = 64;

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
#[derive(Debug)]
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

/// The page's only product, or of several the only one that `is_title` accepts the name of.
pub(super) fn find(data: &LinkedData<'_>, is_title: impl Fn(&str) -> bool) -> Option<Product> {
    let mut named: Vec<_> = data.of(Class::Product).filter_map(|thing| Some((text(thing, "name")?, thing))).collect();
    if named.iter().any(|(name, _)| *name != named[0].0) {
        named.retain(|(name, _)| is_title(name));
    }
    // Review widgets declare the product a second time, without its offer.
    let (name, thing) = named.into_iter().min_by_key(|&(_, thing)| offer(data, thing).is_none())?;
    let offer = offer(data, thing);
    let terms = || offer.into_iter().flat_map(|offer| [offer].into_iter().chain(offer.get("priceSpecification")));
    Some(Product {
        name,
        price: terms().find_map(price),
        currency: terms().find_map(|terms| text(terms, "priceCurrency")),
        availability: offer.and_then(|offer| text(offer, "availability")).map(|term| in_words(local_name(&term))),
        description: text(thing, "description").and_then(|description| without_markup(&description)),
        specification: specification(data, thing),
    })
}

fn offer<'j>(data: &LinkedData<'j>, product: Value<'j>) -> Option<Value<'j>> {
    let offer = product.get("offers").or_else(|| data.resolve(product.get("hasVariant")?).get("offers"))?;
    Some(data.resolve(offer))
}

fn price(offer: Value<'_>) -> Option<String> {
    // Shops declare a price of nothing for what has none.
    let amount = |key: &str| text(offer, key).filter(|amount| amount.contains(|c| matches!(c, '1'..='9')));
    amount("price").or_else(|| match (amount("lowPrice")?, amount("highPrice")) {
        (low, Some(high)) if low != high => Some(format!("{low}–{high}")),
        (low, _) => Some(low),
    })
}

/// `OutOfStock` as `Out of stock`.
fn in_words(term: &str) -> String {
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

fn specification<'j>(data: &LinkedData<'j>, product: Value<'j>) -> Vec<(String, String)> {
    let quantity = |value: Value<'j>| {
        let unit = text(value, "unitText").or_else(|| text(value, "unitCode"));
        let amount = without_markup(&text(value, "value")?)?;
        Some(unit.map_or_else(|| amount.clone(), |unit| format!("{amount} {unit}")))
    };
    let standard = PROPERTIES.iter().filter_map(|&(key, label)| {
        let value = product.get(key)?;
        Some((label.to_owned(), quantity(value).or_else(|| data.name(value))?))
    });
    let additional = product.all("additionalProperty").filter_map(|pair| Some((text(pair, "name")?, quantity(pair)?)));
    standard.chain(additional).take(MAX_SPECIFICATIONS).collect()
}
