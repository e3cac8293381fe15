use pagelens::{ErrorKind, Kind, Options, WarningCode, extract, remember};

const PAGE: &str = "<div class=card>Card</div><div class=post>Post <span class=ad>Ad</span></div>";
const RULES: &str = r#"{"version": 1, "rules": [
    {"site": "Example.com", "path": "/友链", "selector": ".card", "kind": "links"},
    {"site": "example.com", "selector": ".post"},
    {"site": "example.com", "path": "/posts/*/full", "exclude": [".ad"]},
    {"site": "*.example.org", "selector": ".gone"}
]}"#;

fn at(url: &str) -> Options {
    Options::default().url(url).rules(RULES)
}

#[test]
fn rules_apply_by_site_and_path() {
    let read = |url: &str| extract(PAGE, &at(url)).unwrap();
    assert_eq!(read("https://www.example.com/x").content, "Post Ad");
    assert_eq!(read("https://example.com/posts/1/full/").content, "Post");
    let links = read("https://example.com/%E5%8F%8B%E9%93%BE/");
    assert_eq!((&*links.content, links.kind), ("Card", Kind::Links));
    assert_eq!(read("https://notexample.com/").content, extract(PAGE, &Options::default()).unwrap().content);
}

#[test]
fn the_canonical_address_picks_the_rule_when_there_is_no_url() {
    let html = format!("<link rel=canonical href='https://example.com/posts/1/full'>{PAGE}");
    assert_eq!(extract(&html, &Options::default().rules(format!("\u{feff}{RULES}"))).unwrap().content, "Post");
}

#[test]
fn the_callers_selector_wins_over_a_rule() {
    assert_eq!(extract(PAGE, &at("https://example.com/").selector(".card")).unwrap().content, "Card");
}

#[test]
fn a_rule_that_no_longer_matches_falls_back_with_a_warning() {
    let page = extract(PAGE, &at("https://blog.example.org/")).unwrap();
    assert_eq!(page.content, extract(PAGE, &Options::default()).unwrap().content);
    assert_eq!(page.warnings[0].code, WarningCode::StaleRule);
}

#[test]
fn remembering_replaces_the_sites_selector_and_keeps_other_rules() {
    let rules = remember(&at("https://www.example.com/x").selector(".ad")).unwrap();
    assert_eq!(rules.matches("\"site\"").count(), 4);
    assert_eq!(extract(PAGE, &at("https://example.com/y").rules(rules)).unwrap().content, "Ad");
    assert_eq!(remember(&Options::default().selector("p")).unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn wrong_rules_are_an_error_that_names_the_cause() {
    for (rules, cause) in [
        ("[", "write JSON"),
        (r#"{"version": 2, "sites": {}}"#, "version 2"),
        (r#"{"version": 1, "rules": [{"site": "a.example", "selecter": "p"}]}"#, "selecter"),
        (r#"{"version": 1, "rules": [{"site": "https://a.example/"}]}"#, "host alone"),
        (r#"{"version": 1, "rules": [{"site": "a.example", "selector": "p["}]}"#, "not a selector"),
    ] {
        let error = extract(PAGE, &Options::default().rules(rules)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
