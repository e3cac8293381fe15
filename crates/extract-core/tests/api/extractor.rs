use pagelens::{ErrorKind, Extraction, Extractor, Html, Options, Page};

use crate::truncation::{numbered, parts, within};

const PAGE: &str = "<div class=card>Card</div><div class=post>Post <a href=x>link</a> <span class=ad>Ad</span></div>";
const RULES: &str = r#"{"version": 1, "rules": [
    {"site": "a.example", "selector": ".post"},
    {"site": "*.example", "selector": ".card", "exclude": [".ad"]},
    {"site": "a.example", "selector": "div.post"}
]}"#;

fn ruled() -> Extractor {
    Extractor::new(&Options::default().rules(RULES)).unwrap()
}

#[test]
fn threads_share_one_extractor_and_each_page_has_its_own_address() {
    let extractor = ruled();
    let read = |url| extractor.extract(Html::from(PAGE).url(url)).unwrap().content;
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(read("https://a.example/"), "Post [link](https://a.example/x)"));
        scope.spawn(|| assert_eq!(read("https://b.example/"), "Card"));
    });
}

#[test]
fn each_method_gives_what_its_function_gives() {
    let options = Options::default().rules(RULES).url("https://a.example/").max_chars(600);
    let extractor = Extractor::new(&options).unwrap();
    assert_eq!(extractor.extract(PAGE), pagelens::extract(PAGE, &options));
    assert_eq!(extractor.read_page(PAGE), pagelens::read_page(PAGE, &options));
    assert_eq!(extractor.chunks(PAGE), pagelens::chunks(PAGE, &options));
    assert_eq!(extractor.explain(PAGE), pagelens::explain(PAGE, &options));
    assert_eq!(extractor.comment_context(PAGE), pagelens::comment_context(PAGE, &options));
    assert_eq!(extractor.digest([PAGE]), pagelens::digest([PAGE], &options));
    assert!(extractor.extract_many([PAGE]).eq(pagelens::extract_many([PAGE], &options)));
}

#[test]
fn changed_options_keep_the_rules_unless_they_give_others() {
    let page = Page::from(PAGE).url("https://b.example/");
    let read = |change: fn(Options) -> Options| ruled().with(change).unwrap().extract(&page).unwrap().content;
    assert_eq!(read(|options| options.title(false)), "Card");
    assert_eq!(read(|options| options.selector(".post").exclude(["a"])), "Post");
    assert_eq!(read(|options| options.selector(".post").exclude(["a"]).rules("")), "Post Ad");
}

#[test]
fn wrong_options_fail_at_once_and_a_wrong_address_fails_its_page() {
    assert_eq!(Extractor::new(&Options::default().exclude(["p["])).unwrap_err().kind(), ErrorKind::InvalidSelector);
    assert_eq!(ruled().with(|options| options.rules("[")).unwrap_err().kind(), ErrorKind::InvalidOption);
    for html in [Html::from(PAGE).url("nowhere"), Html::from(PAGE).encoding("none")] {
        assert_eq!(ruled().extract(html).unwrap_err().kind(), ErrorKind::InvalidOption);
    }
}

#[test]
fn a_kept_page_gives_the_parts_that_a_fresh_one_gives() {
    let (html, options) = (numbered(30), within(200));
    let extractor = Extractor::new(&options).unwrap();
    let on = |part: &Extraction| {
        let cursor = part.next_cursor.clone()?;
        Some(extractor.with(|options| options.cursor(cursor)).unwrap().extract(&html).unwrap())
    };
    assert!(std::iter::successors(extractor.extract(&html).ok(), on).eq(parts(&html, &options)));
}

#[test]
fn a_kept_page_does_not_answer_for_another_page_or_other_options() {
    let html = format!("<a href=x>Link</a>{}", numbered(30));
    let extractor = Extractor::new(&within(200)).unwrap();
    let cursor = extractor.extract(&html).unwrap().next_cursor.unwrap();
    let on = extractor.with(|options| options.cursor(cursor)).unwrap();
    for outcome in [
        on.extract(&html.replace("029", "030")),
        on.extract(Html::from(&html).url("https://a.example/")),
        on.with(|options| options.exclude(["a"])).unwrap().extract(&html),
        on.with(|options| options.max_chars(201)).unwrap().extract(&html),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::InvalidCursor);
    }
    assert!(on.extract(&html).is_ok());
}
