use pagelens::{Header, Options, Scope, chunks, comment_context, digest, explain, extract, read_page};
use serde_json::{Value, json};

/// Each case's name and page, what no result may hold, and what an agent must be given.
fn cases() -> impl Iterator<Item = (String, String, Vec<String>, Vec<String>)> {
    include_str!("../secrets.jsonl").lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        serde_json::from_value(json!([case["name"], case["html"], case["withheld"], case["kept"]])).unwrap()
    })
}

#[test]
fn no_call_gives_a_secret_or_its_echo() {
    let whole = Options::default().scope(Scope::Page).header(Header::FrontMatter);
    for (name, html, withheld, _) in cases() {
        let results = json!([
            read_page(&html, &whole).unwrap(),
            read_page(&html, &Options::default().refs(true)).unwrap(),
            extract(&html, &whole).unwrap(),
            extract(&html, &whole.clone().literal(true).controls(true)).unwrap(),
            chunks(&html, &whole.clone().controls(true)).unwrap(),
            digest([&*html], &Options::default()).unwrap(),
            comment_context(&html, &Options::default()).unwrap(),
            explain(&html, &Options::default()).unwrap(),
        ]);
        let text = results.to_string();
        // A confidence may have any digits.
        let text: String = text
            .split("\"confidence\":")
            .map(|part| part.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit()))
            .collect();
        withheld.iter().for_each(|secret| assert!(!text.contains(secret), "{name}: {secret} in {text}"));
    }
}

#[test]
fn ordinary_values_stay() {
    for (name, html, _, kept) in cases() {
        let content = read_page(&html, &Options::default().scope(Scope::Page)).unwrap().content;
        kept.iter().for_each(|text| assert!(content.contains(text), "{name}: no {text} in {content}"));
    }
}

#[test]
fn an_address_that_repeats_a_secret_loses_its_query() {
    let url = |query: &str| {
        let options = Options::default().url(format!("https://example.com/in?{query}"));
        extract("<input type=password value='otter lantern'>", &options).unwrap().url.unwrap()
    };
    assert_eq!(url("p=otter+lantern"), "https://example.com/in");
    assert_eq!(url("p=2"), "https://example.com/in?p=2");
}

#[test]
fn an_echo_is_blanked_in_text_that_is_recovered_from_noscript() {
    let story = "<p>The card 4242 4242 4242 4242 was charged for the crossing, and for the two vans on deck.</p>";
    let html =
        format!("<input name=cc value=4242424242424242><noscript><h1>Receipt</h1>{}</noscript>", story.repeat(5));
    let content = extract(&html, &Options::default().scope(Scope::Page)).unwrap().content;
    assert!(content.contains("The card (not shown) was charged") && !content.contains("4242"), "{content}");
}
