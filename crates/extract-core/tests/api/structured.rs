//! The results that `include` asks for.

use pagelens::{
    BlockKind, ErrorKind, Extraction, Format, Header, Images, Include, Keep, Kind, Options, Scope, extract,
};
use serde_json::{Value, json};

use crate::main_content::paragraphs;
use crate::truncation::numbered;

fn whole(result: Include) -> Options {
    Options::default().scope(Scope::Page).url("https://example.com/a/").include([result])
}

fn found(html: &str, options: &Options, field: &str) -> Value {
    serde_json::to_value(extract(html, options).unwrap()).unwrap()[field].take()
}

#[test]
fn only_what_is_asked_for_is_given_and_the_content_stays_the_same() {
    use Include::*;
    let html = format!("<article><h1>Wall</h1>{}<img src=a.png></article>", paragraphs());
    let (plain, full) = (Options::default(), Options::default().include([Links, Images, Tables, Posts, Blocks]));
    let (plain, full) = (extract(&html, &plain).unwrap(), extract(&html, &full).unwrap());
    assert_eq!((&plain.links, &plain.images, &plain.blocks, &plain.linked_data), (&None, &None, &None, &None));
    assert_eq!((full.content, full.links, full.tables), (plain.content, Some(Vec::new()), Some(Vec::new())));
    assert_eq!(pagelens::chunks(&html, &whole(Links)).unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn links_say_whether_they_are_in_the_content_whatever_the_format() {
    let html = format!(
        "<nav><a href=/><img src=l.png alt=Home></a><a href=/x hidden>Hidden</a><a href='javascript:go()'>Go</a></nav>\
         <article><h1>Wall</h1>{}<p>The council has <a href=plan>published <b>its plan</b></a> for the next ten years.</article>",
        paragraphs()
    );
    assert_eq!(
        found(&html, &whole(Include::Links).scope(Scope::Main).format(Format::Text), "links"),
        json!([
            {"text": "Home", "url": "https://example.com/", "in_content": false},
            {"text": "published its plan", "url": "https://example.com/a/plan", "in_content": true},
        ])
    );
}

#[test]
fn an_image_has_its_real_address_and_its_own_caption() {
    let html = "<figure><a href=big.jpg><img src=blank.gif data-src=1.jpg alt='A boat'></a><figcaption>At <i>dawn</i></figure>\
                <div class=wp-caption><img src=2.jpg alt=IMG_0042.jpg><p class=wp-caption-text>At dusk</div>\
                <div><img src=3.jpg><p>The story goes on.<p class=caption>Of another picture</div>\
                <img src=pixel.png width=1 height=1><img src='data:image/png;base64,AA' alt='Inline'>";
    assert_eq!(
        found(html, &whole(Include::Images).images(Images::None), "images"),
        json!([
            {"url": "https://example.com/a/1.jpg", "alt": "A boat", "caption": "At dawn"},
            {"url": "https://example.com/a/2.jpg", "alt": null, "caption": "At dusk"},
            {"url": "https://example.com/a/3.jpg", "alt": null, "caption": null},
        ])
    );
}

#[test]
fn a_table_is_a_rectangle_of_text_with_its_spans_filled_in() {
    let html = "<table><caption>Heights</caption><thead><tr><th rowspan=2>Coast<th colspan=2>Springs<tr><th>High<th>Low</thead>\
                <tr><td rowspan=2><a href=w>West</a><td>5|0<td><b>0.3</b><tr><td>5.1</table>\
                <table><tr><td>a<td>b<tr><td>c<td>d</table><table role=presentation><tr><td>e<td>f<tr><td>g<td>h</table>";
    assert_eq!(
        found(html, &whole(Include::Tables), "tables"),
        json!([
            {
                "caption": "Heights",
                "header": ["Coast", "Springs / High", "Springs / Low"],
                "rows": [["West", "5|0", "0.3"], ["West", "5.1", ""]],
            },
            {"caption": null, "header": null, "rows": [["a", "b"], ["c", "d"]]},
        ])
    );
}

#[test]
fn a_product_has_the_variants_of_its_group_or_of_its_offers() {
    let product = |data: Value| {
        found(&format!("<script type=application/ld+json>{data}</script>"), &whole(Include::Product), "product")
    };
    let offer = |price: &str, state: &str| json!({"price": price, "priceCurrency": "EUR", "availability": format!("https://schema.org/{state}")});
    let group = product(json!({"@type": "ProductGroup", "name": "Oilskin", "hasVariant": [
        {"color": "Red", "size": "M", "sku": "1", "offers": offer("80", "OutOfStock")},
        {"name": "Oilskin XL", "offers": offer("95.50", "InStock")},
    ]}));
    assert_eq!(
        group,
        json!({"name": "Oilskin", "price": "80–95.50", "currency": "EUR", "availability": "In stock", "variants": [
            {"name": "Red, M", "sku": "1", "price": "80", "currency": "EUR", "availability": "Out of stock"},
            {"name": "Oilskin XL", "sku": null, "price": "95.50", "currency": "EUR", "availability": "In stock"},
        ]})
    );
    let with_offers = |offers: Value| product(json!({"@type": "Product", "name": "Cap", "offers": offers}));
    assert_eq!(
        with_offers(json!([offer("9", "InStock"), offer("1.299,00", "InStock")]))["variants"][1]["price"],
        "1299"
    );
    assert_eq!(with_offers(offer("9", "InStock"))["variants"], json!([]));
    assert_eq!(product(json!({"@type": "Article", "name": "Caps"})), Value::Null);
}

#[test]
fn a_product_is_read_from_microdata_or_else_as_it_is_shown() {
    let read = |body: &str, kind: Kind| {
        let html = format!("<title>Cap</title><h1>Cap</h1>{body}");
        let product = extract(&html, &whole(Include::Product).kind(kind)).unwrap().product?;
        Some(
            [Some(product.name), product.price, product.currency, product.availability]
                .map(Option::unwrap_or_default)
                .join("|"),
        )
    };
    let marked = "<div itemscope itemtype=https://schema.org/Product><b itemprop=name>Wool cap</b><span itemprop=price>12,50</span>\
                  <meta itemprop=priceCurrency content=CHF><link itemprop=availability href=https://schema.org/InStock></div>";
    assert_eq!(read(marked, Kind::Article).unwrap(), "Wool cap|12.50|CHF|In stock");
    assert_eq!(read(&marked.repeat(2), Kind::Collection), None);
    assert_eq!(read("<p>Delivery £3<p><s>£20</s> £1,250.5", Kind::Product).unwrap(), "Cap|1250.50|GBP|");
    assert_eq!(read("<p>$9.99", Kind::Product).unwrap(), "Cap|9.99||");
    assert_eq!(read("<p>$9.99", Kind::Article), None);
}

#[test]
fn linked_data_is_mended_and_keeps_every_kind_of_value() {
    let scripts = [
        r#"[{"a": [1, -2.5, true, null]}, {"@graph": [{"b": "x\/y \ud83d\ude00"}]}]"#,
        "/*<![CDATA[*/ {\"c\": \"two\nlines \\ud800 }\", // note\n \"d\": [1,],} /*]]>*/",
        r#"{"e": {"f": "cut of"#,
        "{{ template }}",
    ];
    let html: String = scripts.map(|json| format!("<script type=application/ld+json>{json}</script>")).concat();
    assert_eq!(
        found(&html, &whole(Include::LinkedData), "linked_data"),
        json!([
            {"a": [1, -2.5, true, null]}, {"@graph": [{"b": "x/y 😀"}]},
            {"c": "two\nlines \u{fffd} }", "d": [1]}, {"e": {"f": "cut of"}},
        ])
    );
    let deep = format!("<script type=application/ld+json>{}</script>", "{\"a\":".repeat(100_000));
    assert_eq!(found(&deep, &whole(Include::LinkedData), "linked_data"), json!([]));
}

fn blocks(page: &Extraction) -> Vec<(BlockKind, String)> {
    let text = |start: usize, end: usize| page.content.chars().take(end).skip(start).collect();
    page.blocks.iter().flatten().map(|block| (block.kind, text(block.start, block.end))).collect()
}

#[test]
fn each_block_has_its_kind_and_its_range_in_every_format() {
    use BlockKind::*;
    let html = "<title>T</title><h2>潮😀</h2><ul><li>a<ul><li>b</ul></ul><blockquote><p>c<p>d</blockquote>\
                <pre><code class=language-py>e</code></pre><p><img src=/f.png>";
    let read = |format| extract(html, &whole(Include::Blocks).format(format).header(Header::Source)).unwrap();
    let texts = |format| blocks(&read(format)).into_iter().map(|(_, text)| text).collect::<Vec<_>>();
    let page = read(Format::Markdown);
    assert!(blocks(&page).iter().map(|(kind, _)| *kind).eq([Heading, ListItem, ListItem, Quote, Quote, Code, Image]));
    assert_eq!(texts(Format::Markdown)[..6], ["## 潮😀", "- a", "  - b", "> c", "> d", "```py\ne\n```"]);
    assert_eq!(texts(Format::Text), ["潮😀", "a", "b", "c", "d", "e"]);
    assert_eq!(texts(Format::Html)[..4], ["<h2>潮😀</h2>", "a", "b", "<p>c</p>"]);
    let all = page.blocks.unwrap();
    assert_eq!((all[0].level, all[2].level, all[5].language.as_deref()), (Some(2), Some(2), Some("py")));
}

#[test]
fn under_a_budget_the_blocks_are_those_of_the_part() {
    let options = whole(Include::Blocks).max_chars(98);
    let texts = |options: &Options| {
        blocks(&extract(&numbered(9), options).unwrap()).into_iter().map(|it| it.1).collect::<Vec<_>>()
    };
    assert_eq!(texts(&options.clone().max_chars(60).keep(Keep::Ends)), ["Paragraph 000 ends.", "Paragraph 008 ends."]);
    let cursor = extract(&numbered(9), &options.clone().include([])).unwrap().next_cursor.unwrap();
    assert_eq!(texts(&options.cursor(cursor))[0], "Paragraph 004 ends.");
}

#[cfg(feature = "language")]
#[test]
fn the_language_is_that_of_the_prose_or_none() {
    let detected =
        |body: &str| extract(&format!("<html lang=en>{body}"), &whole(Include::Language)).unwrap().detected_language;
    let code = "<pre>while the tide is high and the boat is in the harbour then wait for the next one</pre>".repeat(3);
    let german = "<p>Das Wasser steigt zweimal am Tag, und die Fischer richten sich seit jeher danach.";
    assert_eq!(detected(&format!("{german}{code}")).as_deref(), Some("de"));
    assert_eq!(detected("<p>今天我们用 Docker Compose 和 PostgreSQL 搭建一个简单的博客系统。").as_deref(), Some("zh"));
    assert_eq!(detected("<p>OK 42"), None);
}

#[test]
fn no_result_has_a_password_or_a_card_number() {
    use Include::*;
    let fields = "<input type=password value=hunter2secret><input name=card value='4111 1111 1111 1111'>\
                  <textarea name=password>hunter2secret</textarea>";
    let html = format!(
        "<h1>Pay</h1><a href=/x>Go {fields}</a><figure><img src=a.png><figcaption>Card {fields}</figure>\
         <table><caption>{fields}Form</caption><tr><th>Field<th>Value<tr><td>Secret<td>Yours {fields}</table>\
         <div itemscope itemtype=https://schema.org/Product><p itemprop=name>Cap {fields}</p><p itemprop=price>{fields}</div>\
         <div id=comments><div class=comment><b class=author>Ann {fields}</b><p>It says {fields}</div></div>"
    );
    for controls in [false, true] {
        let options = whole(Links).controls(controls).format(Format::Html);
        let page = extract(&html, &options.clone().include([Links, Images, Tables, Posts, Product, Blocks])).unwrap();
        let chunks = pagelens::chunks(&html, &options.include([]).max_chars(200)).unwrap();
        let all = json!([page, chunks]).to_string();
        assert!(all.contains("It says") && !all.contains("hunter2") && !all.contains("4111"), "{all}");
    }
}
