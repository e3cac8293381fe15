//! Tests of the fields that only later stages see. The public ones are tested in `tests/api`.

use super::{Metadata, Product};
use crate::parse;
use crate::view::{Conventions, View};

fn read(page: &str) -> Metadata {
    super::read(&View::of(&parse::parse(page, true), &Conventions::default()), None)
}

/// The headline's element and text.
fn headline(page: &str) -> Option<String> {
    let tree = parse::parse(page, true);
    let conventions = Conventions::default();
    let view = View::of(&tree, &conventions);
    super::read(&view, None).headline.map(|index| format!("{} {}", view.node(index).name(), view.line(index)))
}

fn product(json: &str) -> Option<Product> {
    read(&format!("<script type=application/ld+json>{json}</script><h1>Camp Kettle</h1>")).product
}

#[test]
fn headline_is_not_the_logo_or_the_name_of_the_site() {
    for top in ["<h1><a href=/>Valley Notes</a></h1>", "<h1 class=site-logo>VN</h1>", "<h1>Valley Notes</h1>"] {
        for tag in ["h1", "h2", "div"] {
            let page =
                format!("<title>Spring tides - Valley Notes</title>{top}<{tag} class=title>Spring tides</{tag}>");
            assert_eq!(headline(&page), Some(format!("{tag} Spring tides")), "{page}");
        }
    }
}

#[test]
fn headline_is_not_a_breadcrumb_or_the_heading_of_a_section() {
    let page = "<meta property=og:title content='Spring tides'><ol class=breadcrumb><li><b>Spring tides</b></ol>
        <h1>Causes</h1><h1>Effects</h1><h1>Sources</h1>";
    assert_eq!(headline(page), None);
}

#[test]
fn declared_types_come_from_meta_json_ld_and_microdata() {
    let page = r#"<meta property=og:type content=Article><meta name=generator content="Hugo 0.120">
        <script type=application/ld+json>{"@graph": [{"@type": ["NewsArticle", "schema:Report"]}]}</script>
        <div itemscope itemtype="https://schema.org/Recipe">Soup</div>"#;
    assert_eq!(read(page).declared_types, ["og:article", "generator:hugo", "newsarticle", "report", "recipe"]);
}

#[test]
fn feeds_are_resolved_and_other_alternates_are_left_out() {
    let page = "<link rel=canonical href=https://example.com/a/b>
        <link rel=alternate type=application/rss+xml href=/rss.xml><link rel=alternate hreflang=de href=/de>
        <link rel=ALTERNATE type=application/atom+xml href=atom.xml>
        <link rel=alternate type=application/rss+xml href=javascript:go()>";
    assert_eq!(read(page).feeds, ["https://example.com/rss.xml", "https://example.com/a/atom.xml"]);
}

#[test]
fn product_has_its_offer_and_specification() {
    let kettle = product(
        r##"[{"@type": "Product", "name": "Camp Kettle", "aggregateRating": {"ratingValue": 4}},
        {"@type": "Product", "name": "Camp Kettle", "description": "<p>Boils <b>fast</b>.</p><p>Weighs < 1 kg.</p>",
         "brand": {"@type": "Brand", "name": "Tarn"}, "weight": {"value": 180, "unitText": "g"}, "offers": {"@id": "#o"},
         "additionalProperty": [{"name": "Volume", "value": 1.2, "unitCode": "LTR"}]},
        {"@type": "Offer", "@id": "#o", "price": 24.50, "priceCurrency": "EUR", "availability": "https://schema.org/OutOfStock"}]"##,
    )
    .unwrap();
    assert_eq!(kettle.name, "Camp Kettle");
    assert_eq!((kettle.price.as_deref(), kettle.currency.as_deref()), (Some("24.50"), Some("EUR")));
    assert_eq!(kettle.availability.as_deref(), Some("Out of stock"));
    assert_eq!(kettle.description.as_deref(), Some("Boils fast. Weighs < 1 kg."));
    let pairs: Vec<_> = kettle.specification.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(pairs, ["Brand=Tarn", "Weight=180 g", "Volume=1.2 L"]);
}

#[test]
fn price_may_be_a_range_or_a_variants_but_not_zero() {
    for (offer, price) in [
        (r#""offers": {"lowPrice": "10", "highPrice": "20"}"#, Some("10–20")),
        (r#""hasVariant": [{"offers": [{"priceSpecification": {"price": 7}}]}]"#, Some("7")),
        (r#""offers": {"price": "0.00"}"#, None),
        (r#""hasVariant": [{"offers": {"price": 12}}, {"offers": {"price": 9.50}}, {}]"#, Some("9.50–12")),
        (r#""hasVariant": [{"offers": {"price": 9}}, {"offers": {"price": "9.00"}}]"#, Some("9")),
        (r#""hasVariant": [{"offers": {"price": 9}}, {"offers": {"price": 1, "priceCurrency": "GBP"}}]"#, Some("9")),
        (
            r#""offers": {"priceSpecification": [{"price": 9, "priceType": "https://schema.org/StrikethroughPrice"},
                {"price": 7, "validForMemberTier": {"name": "Gold"}}, {"price": 8}]}"#,
            Some("8"),
        ),
    ] {
        let kettle = product(&format!(r#"{{"@type": "Product", "name": "Camp Kettle", {offer}}}"#)).unwrap();
        assert_eq!(kettle.price.as_deref(), price);
    }
}

#[test]
fn of_several_products_only_the_one_in_the_title_is_the_pages() {
    let pair = |second: &str| {
        format!(r#"[{{"@type": "Product", "name": "Mug"}}, {{"@type": "Product", "name": "{second}"}}]"#)
    };
    assert_eq!(product(&pair("Camp Kettle")).unwrap().name, "Camp Kettle");
    assert!(product(&pair("Stove")).is_none());
}
