//! A page's product as a result, with its variants. It is read only on request, so it looks further than the content does.

use super::Metadata;
use super::declared::Declared;
use super::linked_data::{Class, LinkedData, local_name, text};
use super::money::Amount;
use super::product::{MAX_VARIANTS, active_price, in_words, is_price};
use super::words::plain;
use crate::base::json::{Json, Value};
use crate::parse::{Node, Tree};
use crate::types::{Product, Variant};

const AVAILABILITY_METAS: [&str; 2] = ["product:availability", "og:availability"];
/// A name or a price in microdata is in an element's first few nodes.
const MAX_VALUE_NODES: usize = 16;

/// What the page declares of its one product. On a page that `is_product`, its title will do.
pub(crate) fn offered(tree: &Tree<'_>, metadata: &Metadata, is_product: bool) -> Option<Product> {
    let declared = Declared::of(tree);
    let json = Json::read(&declared.scripts);
    let data = LinkedData::new(&json, &tree.work);
    let is_scope = |node: &Node<'_>| node.attribute("itemtype").is_some_and(|kind| local_name(&kind) == "Product");
    let mut scopes = tree.elements().filter(is_scope);
    let scope = scopes.next().filter(|_| is_product || scopes.next().is_none());
    let marked = |name: &str| property(scope?, name);

    let known = metadata.product.as_ref();
    let name = (known.map(|product| product.name.clone()))
        .or_else(|| metadata.title.clone().filter(|_| is_product))
        .or_else(|| marked("name"))?;
    let things = data.of(Class::Product).filter(|&thing| text(thing, "name").as_ref() == Some(&name));
    let variants = things.map(|thing| variants(&data, thing)).find(|variants| !variants.is_empty());
    let state = || marked("availability").or_else(|| declared.meta(&AVAILABILITY_METAS)).map(|term| state(&term));
    let price = known.and_then(|product| product.price.clone()).or_else(|| marked("price").filter(|it| is_price(it)));
    Some(Product {
        price: price.and_then(amount),
        currency: known.and_then(|product| product.currency.clone()).or_else(|| marked("priceCurrency")),
        availability: known.and_then(|product| product.availability.clone()).or_else(state),
        variants: variants.unwrap_or_default(),
        name,
    })
}

/// Those of a group, or else the offers of a product that has several.
fn variants<'j>(data: &LinkedData<'j>, product: Value<'j>) -> Vec<Variant> {
    let variant = |thing: Value<'j>, offer: Option<Value<'j>>| {
        let (price, currency) = offer.and_then(|offer| active_price(data, offer)).unzip();
        let looks: Vec<_> = ["color", "size"].into_iter().filter_map(|key| data.name(thing.get(key)?)).collect();
        Variant {
            name: text(thing, "name").or_else(|| plain(&looks.join(", "))),
            sku: text(thing, "sku").or_else(|| text(offer?, "sku")),
            price: price.and_then(amount),
            currency: currency.flatten(),
            availability: offer.and_then(|offer| text(offer, "availability")).map(|term| state(&term)),
        }
    };
    let members = |thing: Value<'j>, key: &str| -> Vec<_> {
        thing.all(key).take(MAX_VARIANTS).map(|member| data.resolve(member)).filter(|it| it.is_object()).collect()
    };
    let grouped = members(product, "hasVariant");
    if !grouped.is_empty() {
        return grouped
            .into_iter()
            .map(|thing| variant(thing, thing.get("offers").map(|it| data.resolve(it))))
            .collect();
    }
    let mut offers = members(product, "offers");
    if let [aggregate] = offers[..] {
        offers = members(aggregate, "offers");
    }
    let offered =
        |offer: Value<'j>| variant(offer.get("itemOffered").map_or(offer, |it| data.resolve(it)), Some(offer));
    if offers.len() > 1 { offers.into_iter().map(offered).collect() } else { Vec::new() }
}

/// The first value of a microdata property.
fn property(scope: Node<'_>, name: &str) -> Option<String> {
    let element = scope.descendants().find(|node| node.attribute_is("itemprop", name))?;
    let shown = || element.descendants().take(MAX_VALUE_NODES).filter_map(Node::as_text).collect::<String>().into();
    plain(&element.attribute("content").or_else(|| element.attribute("href")).unwrap_or_else(shown))
}

/// With a full stop before its decimals and nothing else, however the shop wrote it.
fn amount(written: String) -> Option<String> {
    let is_plain = written.split('–').all(|number| number.parse::<serde_json::Number>().is_ok());
    if is_plain { Some(written) } else { Amount::of(&written).map(|amount| amount.written()) }
}

/// Open Graph writes schema.org's terms in lower case, with or without spaces.
fn state(term: &str) -> String {
    let term = local_name(term);
    match &*term.to_ascii_lowercase().replace([' ', '_'], "") {
        "instock" => in_words("InStock"),
        "oos" | "outofstock" => in_words("OutOfStock"),
        _ => in_words(term),
    }
}
