use pagelens::{ErrorKind, Options, Page, Scope, WarningCode, digest, extract_many};

use crate::truncation::within;

fn post(number: usize, paragraphs: usize) -> Page {
    let text: String =
        (0..paragraphs).map(|line| format!("<p>Post {number} has this as its line {line}.</p>")).collect();
    Page::from(format!("<title>Post {number}</title><h1>Post {number}</h1>{text}"))
        .url(format!("https://example.com/{number}"))
}

#[test]
fn twenty_pages_share_one_budget_and_short_ones_pass_theirs_on() {
    let digest =
        digest((0..20).map(|number| post(number, if number % 2 == 0 { 200 } else { 1 })), &within(8000)).unwrap();
    assert!((7600..=8000).contains(&digest.chars), "{}", digest.chars);
    for (number, page) in digest.pages.iter().enumerate() {
        assert!(
            digest
                .content
                .contains(&format!("Title: Post {number}\nSource: https://example.com/{number}\n\nPost {number} has"))
        );
        assert_eq!((page.truncated, page.chars > 600), (number % 2 == 0, number % 2 == 0));
    }
}

#[test]
fn text_repeated_across_pages_appears_once() {
    let page = |own: &str| format!("<p>{own}<p>Yes<h2>About</h2><p>We have written about the sea since 1990.");
    assert_eq!(
        digest([page("Ebb"), page("Flood")], &within(900)).unwrap().content,
        "Source: page 1\n\nEbb\n\nYes\n\n## About\n\nWe have written about the sea since 1990.\n\n---\n\nSource: page 2\n\nFlood\n\nYes"
    );
}

#[test]
fn a_page_that_fails_is_reported_and_the_rest_are_read() {
    let digest = digest(["<i>Ebb", "<p>Flood"], &within(900).selector("p")).unwrap();
    assert_eq!(digest.content, "Source: page 2\n\nFlood");
    assert!(digest.pages[0].error.as_ref().unwrap().contains("matches nothing"));
}

#[test]
fn a_budget_too_small_for_the_titles_is_an_error() {
    let error = digest((0..20).map(|number| post(number, 9)), &within(900)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BudgetTooSmall);
}

#[test]
fn a_digest_fits_even_if_tokens_do_not_add_up() {
    let grows = |text: &str| Ok::<_, String>(text.len() + text.len().pow(2) / 20_000);
    let options = Options::default().scope(Scope::Page).max_tokens(4000).count_tokens(grows);
    let content = digest((0..10).map(|number| post(number, 90)), &options).unwrap().content;
    assert!((3200..=4000).contains(&grows(&content).unwrap()));
}

#[test]
fn a_batch_warns_when_different_pages_give_the_same_content() {
    let page = |number: usize| format!("<h1>Post {number}</h1><article>About the author</article><p>Text {number}");
    let warned = |numbers: [usize; 4], selector: &str| -> Vec<bool> {
        let results = extract_many(numbers.map(page), &Options::default().selector(selector));
        results.map(|it| it.unwrap().warnings.iter().any(|it| it.code == WarningCode::RepeatedContent)).collect()
    };
    assert_eq!(warned([1, 2, 3, 4], "article"), [false, false, true, true]);
    assert_eq!(warned([1, 2, 3, 4], "h1, article"), [false, false, true, true]);
    assert_eq!(warned([1, 1, 1, 1], "article"), [false; 4]);
    assert_eq!(warned([1, 2, 3, 4], "p"), [false; 4]);
}
