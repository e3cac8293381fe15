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

/// The lines are links, which the model alone would drop.
fn with_sums(kind: Kind, head: &str, lines: &[&str]) -> String {
    let lines: String = lines.iter().map(|line| format!("<div><a href=/terms>{line}</a></div>")).collect();
    let html = format!(
        "{head}<title>Harbour print</title><nav><a href=/>Shop</a></nav><main><h1>Harbour print</h1>\
         <div class=tools>{lines}</div><div class=description><p>{}</div></main><footer>All rights reserved.</footer>",
        PARAGRAPHS.join("<p>")
    );
    content(&html, Options::default().kind(kind))
}

#[test]
fn the_price_is_not_a_charge_an_instalment_a_saving_or_a_former_price() {
    for other in [
        "Postage from $4.95",
        "$12/month",
        "4 payments of $16",
        "$10 off",
        "Was $80",
        "<del>$80</del>",
        "<span class=price-old>$80</span>",
    ] {
        let content =
            with_sums(Kind::Product, "", &[other, "Frames", "Mounts", "Sizes", "Papers", "$64 with shipping"]);
        assert!(content.contains("$64"), "{other}: {content}");
    }
}

#[test]
fn a_price_may_be_in_any_currency() {
    for price in ["1 299,00 zł", "EUR110.00", "44 890 тг.", "499,- kr"] {
        let content = with_sums(Kind::Product, "", &["3 sizes", price]);
        assert!(content.contains(price), "{content}");
    }
}

#[test]
fn a_price_in_meta_elements_counts_unless_they_disagree() {
    let amount = |name: &str, value: &str| format!("<meta {name} content={value}>");
    let graph = amount("property=product:price:amount", "64.00") + &amount("property=product:price:currency", "USD");
    assert!(with_sums(Kind::Product, &graph, &[]).contains("Price: 64.00 USD"));
    let shown = with_sums(Kind::Service, &graph, &["Estimate $90", "$64"]);
    assert!(shown.contains("$64") && !shown.contains("Price:"), "{shown}");
    let cards = amount("itemprop=price", "12") + &amount("itemprop=price", "30");
    assert!(!with_sums(Kind::Product, &cards, &[]).contains("Price:"));
}

#[test]
fn a_bare_sum_under_an_articles_headline_is_no_price() {
    assert!(!with_sums(Kind::Article, "", &["Tip $3", "Print", "Share"]).contains("$3"));
}

#[test]
fn a_stale_declared_price_does_not_hide_the_one_that_is_shown() {
    let lines = ["<span class=original-price>€220</span>", "Sizes", "<span class=price>€110</span>"];
    assert!(with_sums(Kind::Product, "<meta itemprop=price content=220>", &lines).contains("€110"));
}

#[test]
fn a_declared_product_is_written_without_the_cards_of_others() {
    let head = r#"<script type=application/ld+json>
        {"@type": "Product", "name": "Harbour print", "offers": {"price": 64.989999999999995}}</script>"#;
    let card =
        |n| format!("<div class=card><a href=/{n}><h3>Lighthouse at dusk, framed, no. {n}</h3></a><p>$1{n}</div>");
    let content = product(head, "", &format!("<div>{}</div>", (0..5).map(card).collect::<String>()));
    assert!(content.contains("Price: 64.99") && !content.contains("$1"), "{content}");
}

#[test]
fn a_struck_price_never_stands_without_the_one_to_pay() {
    let html = format!(
        "<nav><a href=/>Shop</a></nav><main><h1>Harbour print</h1><p><del>$31.00</del></p>\
         <div class=promo>$26.99</div><p>{}</main><footer>All rights reserved.</footer>",
        PARAGRAPHS.join("<p>")
    );
    for kind in [Kind::Product, Kind::Collection, Kind::Article] {
        assert!(content(&html, Options::default().kind(kind)).contains("$26.99"), "{kind}");
    }
}

#[test]
fn a_price_may_be_set_as_a_heading() {
    let html = format!(
        "<nav><a href=/>Shop</a></nav><main><h1>Harbour print</h1><p>{}</p><ul><li><s>$31.00</s><li><h2>$26.99</h2></ul></main>",
        PARAGRAPHS[0]
    );
    assert!(content(&html, Options::default().kind(Kind::Product)).contains("$26.99"));
}
