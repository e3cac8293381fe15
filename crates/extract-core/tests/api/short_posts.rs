//! A post of a few lines is kept, and what follows it is not.

use pagelens::{Kind, Options};

use crate::main_content::{content, other_news, paragraphs};

const DATE: &str = "<div class=meta><time datetime=2025-05-02>2 May 2025</time></div>";

/// A blog's page, with three teasers and three comments.
fn post(headline: &str, date: &str, text: &str) -> String {
    let teaser = |n| {
        format!("<div class=card><h3><a href=/{n}>A reprieve that few had expected</a></h3><p>{}</div>", other_news(n))
    };
    let comment = |n| {
        format!("<li class=comment><b class=fn>Reader {n}</b><div class=comment-content><p>{}</div>", other_news(n))
    };
    format!(
        "<title>{headline}</title><nav><a href=/>Eaves</a></nav><article class=newsletter-post><h1>{headline}</h1>{date}\
         <div class=entry-content>{text}</div></article><div>{}</div><div id=comments><ol>{}</ol></div>",
        (0..3).map(teaser).collect::<String>(),
        (3..6).map(comment).collect::<String>()
    )
}

#[test]
fn a_line_a_poem_a_link_or_a_picture_is_the_whole_post() {
    for (text, expected) in [
        ("<p>The swifts are back.", "The swifts are back."),
        ("<div>Low cloud</div><div>a gull on the chimney</div>", "Low cloud\n\na gull on the chimney"),
        (
            "<p>Read <a href=https://tides.example/>this piece on tide tables</a>.",
            "Read [this piece on tide tables](https://tides.example/).",
        ),
        (
            "<figure><img src=/a.jpg alt=Gull><figcaption>On the chimney</figcaption></figure>",
            "![Gull](/a.jpg)\n\nOn the chimney",
        ),
    ] {
        assert_eq!(content(&post("May", DATE, text), Options::default()), format!("# May\n\n{expected}"));
    }
}

#[test]
fn its_comments_stay_if_they_are_asked_for_or_may_be_what_the_page_is_for() {
    let has_comments = |html: String, options: Options| {
        content(&html, options.kind(Kind::Article).exclude([".card"])).contains(&other_news(4))
    };
    let line = "<p>The swifts are back.";
    assert!(!has_comments(post("May", DATE, line), Options::default()));
    assert!(has_comments(post("May", DATE, line), Options::default().comments(true)));
    assert!(has_comments(post("Who has seen a swift?", DATE, line), Options::default()));
    assert!(has_comments(post("May", "", line), Options::default()));
}

#[test]
fn a_story_may_go_on_after_the_article_that_opens_it() {
    let html = post("May", DATE, "<p>The swifts are back.")
        .replace("</article><div>", &format!("</article><div>{}</div><div>", paragraphs()));
    assert!(content(&html, Options::default()).contains("Divers found"));
}

#[test]
fn a_body_may_be_the_first_of_several_in_its_article() {
    let items: String = (0..12).map(|n| format!("<li>A coil of rope, number {n}")).collect();
    let html = post("May", DATE, &format!("<p>What to bring.</div><div class=entry-content><ul>{items}</ul>"));
    assert_eq!(content(&html, Options::default()).matches("A coil").count(), 12);
}

#[test]
fn a_headline_may_outlast_its_article() {
    let answer = |n| format!("<div class=answer><p>{}</p><a href=/users/{n}>mason_{n}</a></div>", other_news(n));
    let answers: String = (0..3).map(answer).collect();
    let html = format!("<h1><article>May</article><div>walk</div></h1>{answers}<div id=comments><p>Good.</div>");
    assert!(content(&html, Options::default()).contains(&other_news(2)));
}
