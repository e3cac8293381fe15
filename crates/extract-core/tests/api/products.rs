//! A product keeps its name, price and specification.

use pagelens::{Kind, Options};

use crate::corpus::{page, read};
use crate::main_content::{PARAGRAPHS, content};

#[test]
fn a_product_gets_the_price_that_only_its_json_ld_has() {
    let product = read("product--jsonld-price", Options::default());
    assert_eq!(product.kind, Kind::Product);
    assert_eq!(product.content.matches("38.50").count(), 1);
}

#[test]
fn alt_text_does_not_stand_in_for_a_product_fact() {
    let html = String::from_utf8(page("product--jsonld-price")).unwrap();
    let (before, after) = html.split_at(html.find("<h1").unwrap());
    let html = [before, &after.replacen("</p>", "<img src=/k.jpg alt='Model RK-120'></p>", 1)].concat();
    let content = content(&html, Options::default());
    assert!(content.contains("![Model RK-120]") && content.contains("SKU: RK-120"), "{content}");
}

fn product(head: &str, before_name: &str, after_text: &str) -> String {
    let html = format!(
        "{head}<title>Harbour print</title><nav><a href=/>Shop</a></nav><main>{before_name}<h1>Harbour print</h1>\
         <div class=description><p>{}</div>{after_text}</main><footer>All rights reserved.</footer>",
        PARAGRAPHS.join("<p>")
    );
    let rules = r#"{"version": 1, "rules": [{"site": "example.com", "kind": "product"}]}"#;
    content(&html, Options::default().url("https://example.com/print").rules(rules))
}

#[test]
fn only_the_same_amount_of_money_stands_in_for_a_declared_price() {
    let head = r#"<script type=application/ld+json>
        {"@type": "Product", "name": "Harbour print", "offers": {"price": "1250.00", "priceCurrency": "EUR"}}</script>"#;
    for (shown, is_added) in [("1.250,00 €", false), ("EUR 1,250", false), ("1250 mm wide", true), ("€12.50", true)]
    {
        let content = product(head, "", &format!("<p class=price>{shown}</p>"));
        assert!(content.contains(shown), "{content}");
        assert_eq!(content.contains("Price: 1250.00 EUR"), is_added, "{content}");
    }
}

#[test]
fn a_price_is_found_before_the_name_or_far_after_it_but_not_in_another_products_card() {
    let price = "<div class=price>$26.99</div>";
    let options: String = (0..30).map(|n| format!("<div class=option><a href=?o={n}>Frame</a></div>")).collect();
    let cards = format!("<div class=card><a href=/other>Another print</a>{price}</div>").repeat(3);
    let found =
        [("", format!("{options}{price}")), (price, String::new()), ("", format!("{options}<div>{cards}</div>"))];
    assert_eq!(found.map(|(before, after)| product("", before, &after).contains("$26.99")), [true, true, false]);
}
