//! The choice of main content, and the options that steer it.

use pagelens::{Favor, Format, Kind, Options, Reason, Scope, explain, extract};

use crate::corpus::read;

pub const PARAGRAPHS: [&str; 3] = [
    "The harbour wall was rebuilt over two summers, with stone from the old quarry, because concrete would have cost \
     more to bring in than the town could raise.",
    "Divers found that the footings were sound, so the masons worked from the low-water mark upwards, a course at a \
     time, whenever the tide allowed them to.",
    "The boats were back at their moorings by the autumn, and the council has since agreed to inspect the wall every \
     year, before the first of the winter storms.",
];

/// The paragraphs as HTML.
pub fn paragraphs() -> String {
    PARAGRAPHS.map(|text| format!("<p>{text}</p>")).concat()
}

/// An ordinary page, with `lead` before its first paragraph and `middle` after it.
pub fn story(lead: &str, middle: &str) -> String {
    let [first, second, third] = PARAGRAPHS;
    format!(
        "<title>Rebuilding the wall | Coast News</title><nav><a href=/>Home</a> <a href=/sport>Sport</a></nav>\
         <article>{lead}<p>{first}</p>{middle}<p>{second}</p><p>{third}</p></article>\
         <footer>All rights reserved. <a href=/privacy>Privacy</a></footer>"
    )
}

pub fn content(html: &str, options: Options) -> String {
    extract(html, &options).unwrap().content
}

#[test]
fn a_profile_card_in_the_first_article_does_not_win() {
    let contents =
        ["article--decoy-1", "article--decoy-2", "article--decoy-3"].map(|id| read(id, Options::default()).content);
    assert!(contents.iter().all(|content| content.chars().count() > 300 && !content.contains("白天写代码")));
    assert!(contents[0] != contents[1] && contents[1] != contents[2]);
}

#[test]
fn the_headline_leads_once_wherever_it_stood() {
    let outside = story("", "").replace("<article>", "<div class=hero><h1>Rebuilding the wall</h1></div><article>");
    let twice = story("<h1>Rebuilding the wall</h1><h2>Rebuilding the wall</h2>", "");
    let linked = story("<h2><a href=/wall>Rebuilding the wall</a></h2>", "");
    for html in [outside, twice, linked] {
        assert_eq!(content(&html, Options::default()), format!("# Rebuilding the wall\n\n{}", PARAGRAPHS.join("\n\n")));
    }
}

#[test]
fn without_the_title_only_the_body_is_left() {
    let lead = "<h1>Rebuilding the wall</h1><p>By the Coast News desk</p><p>Published 3 March 2025, 09:10</p>";
    assert_eq!(content(&story(lead, ""), Options::default().title(false)), PARAGRAPHS.join("\n\n"));
}

#[test]
fn without_the_title_a_page_or_selection_loses_its_headline() {
    let html = story("<h1>Rebuilding the wall</h1>", "");
    assert_eq!(content(&html, Options::default().title(false).selector("article")), PARAGRAPHS.join("\n\n"));
    assert!(!content(&html, Options::default().title(false).scope(Scope::Page)).contains("Rebuilding"));
}

#[test]
fn a_dropped_block_still_parts_the_text_around_it() {
    let [first, second, _] = PARAGRAPHS;
    let html = format!("<article>{first}<div class='ad-slot advert'>Advertisement</div>{second}</article>");
    assert_eq!(content(&html, Options::default()), format!("{first}\n\n{second}"));
}

#[test]
fn a_fragment_with_no_chrome_is_kept_whole() {
    assert_eq!(
        content("<p>One.</p><ul><li>Two<li><a href=/3>Three</a></ul>", Options::default()),
        "One.\n\n- Two\n- [Three](/3)"
    );
    assert_eq!(content("<img src=/map.png alt='Map of the bay'>", Options::default()), "![Map of the bay](/map.png)");
}

#[test]
fn comments_are_added_only_when_asked_for() {
    let comment = |name: &str, text: &str| {
        format!(
            "<li class=comment><div class=comment-author><a href=/u>{name}</a></div><p>{text}</p><a href=#r>Reply</a>"
        )
    };
    let comments = format!(
        "</article><section id=comments><ol>{}{}</ol><form><label>Your name</label></form></section>",
        comment("mooring_7", "My grandfather cut stone in that quarry, and he would be glad to see it used again."),
        comment("tern", "Good work.")
    );
    let html = story("<h1>Rebuilding the wall</h1>", "").replace("</article>", &comments);
    let text = |on: bool| content(&html, Options::default().format(Format::Text).comments(on));
    assert!(text(false).ends_with(PARAGRAPHS[2]));
    assert!(text(true).ends_with("mooring_7\nMy grandfather cut stone in that quarry, and he would be glad to see it used again.\ntern\nGood work."));
}

#[test]
fn precision_keeps_less_and_recall_more() {
    let ids = ["article--recipe", "product--zh", "service--bookkeeping", "forum--phpbb", "listing--jobs"];
    let [precision, balanced, recall] = [Favor::Precision, Favor::Balanced, Favor::Recall]
        .map(|favor| ids.iter().map(|id| read(id, Options::default().favor(favor)).chars).sum::<usize>());
    assert!(precision < balanced && balanced < recall, "{precision} {balanced} {recall}");
}

#[test]
fn a_links_page_keeps_an_address_that_is_only_on_an_icon() {
    let links = read("links--fuwari-en", Options::default()).content;
    assert!(links.contains("[Null Island Post](https://nullisland.example.com/)\n\nMaps that went wrong"), "{links}");
}

#[test]
fn a_layout_table_stays_one_when_its_menus_are_dropped() {
    let [first, second, third] = PARAGRAPHS;
    let html = format!(
        "<table><tr><td class=menu><table><tr><td><a href=/>Home</a><td><a href=/s>Sport</a></table><td><p>{first}</p>\
         <tr><td><p>{second}</p><td><p>{third}</p></table>"
    );
    assert_eq!(content(&html, Options::default()), PARAGRAPHS.join("\n\n"));
}

#[test]
fn share_icons_are_not_illustrations() {
    let icons = "<p><a href=/f><img src=/f.png alt=Facebook></a> <a href=/p><img src=/p.png alt=Print></a></p>";
    assert_eq!(content(&story("", icons), Options::default()), PARAGRAPHS.join("\n\n"));
}

/// Prose that differs for each number.
pub fn other_news(number: usize) -> String {
    let subject = ["ferry", "school", "market", "lifeboat", "railway", "library", "cannery", "chapel"][number];
    format!(
        "The {subject} will stay open for another year, after a meeting at which residents, traders and two members of \
         the county board spoke for it, and nobody spoke against the {subject}."
    )
}

#[test]
fn teasers_after_a_short_story_are_not_its_text() {
    let teaser =
        |n| format!("<li><h3><a href=/{n}>A reprieve that few had dared to expect</a></h3><p>{}</p>", other_news(n));
    let teasers = format!("</article><ul>{}</ul>", (0..8).map(teaser).collect::<String>());
    let declared = r#"<meta property=og:type content=article><script type=application/ld+json>
        {"@type": "NewsArticle", "datePublished": "2025-03-03", "author": "Coast News desk"}</script>"#;
    let html = story(&format!("{declared}<h1>Rebuilding the wall</h1>"), "").replace("</article>", &teasers);
    assert_eq!(content(&html, Options::default().title(false)), PARAGRAPHS.join("\n\n"));
}

#[test]
fn an_appended_story_is_dropped_but_a_section_under_an_h1_is_not() {
    let next = |class: &str| {
        let paragraphs: String = (0..4).map(|n| format!("<p>{}</p>", other_news(n))).collect();
        let next = format!("</article><article><h1 class={class}>A year of reprieves</h1>{paragraphs}</article>");
        let html = story(&format!("<h1 class={class}>Rebuilding the wall</h1>"), "").replace("</article>", &next);
        explain(&html, &Options::default()).unwrap().segments.iter().filter(|s| s.reason == Reason::OtherStory).count()
    };
    assert_eq!((next("story-title"), next("large")), (5, 0));
}

#[test]
fn a_copy_for_another_screen_is_dropped_but_a_refrain_is_not() {
    let twice = |one: &str, other: &str| {
        let part = |class: &str| format!("<div class={class}><p>{}</p><p>{}</p></div>", other_news(0), other_news(1));
        let middle = format!("{}<p>{}</p>{}", part(one), other_news(2), part(other));
        content(&story("<h1>Rebuilding the wall</h1>", &middle), Options::default()).matches(&other_news(0)).count()
    };
    assert_eq!((twice("wide", "narrow"), twice("verse", "verse")), (1, 2));
}

#[test]
fn a_chapter_keeps_the_table_of_its_pages_but_not_of_its_own_headings() {
    let chapter = |prefix: &str| {
        let entry = |n| format!("<li><a href={prefix}{n}>Part {n}: laying a course of stone under water</a>");
        let html = format!(
            "<title>Masonry</title><nav><a href=/>Home</a></nav><div class=chapter><h1>Masonry</h1>\
             <div class=toc><ul>{}</ul></div><p>{}</p></div><footer>All rights reserved.</footer>",
            (1..9).map(entry).collect::<String>(),
            PARAGRAPHS[0]
        );
        content(&html, Options::default()).matches("laying a course").count()
    };
    assert_eq!((chapter("part-"), chapter("#part-")), (8, 0));
}

#[test]
fn a_footer_alone_is_not_content() {
    let links =
        ["Help centre", "Returns", "Careers", "Press"].map(|name| format!("<li><a href=/{}>{name}</a>", name.len()));
    let html =
        format!("<!doctype html><title>Kettle</title><div id=shop></div><footer><ul>{}</ul></footer>", links.concat());
    let page = extract(&html, &Options::default()).unwrap();
    assert_eq!((&*page.content, page.warnings[0].code.as_str()), ("", "empty_content"));
    assert!(content(&html, Options::default().scope(Scope::Page)).contains("Careers"));

    let wrapped = format!("<div class=sticky-footer><p>{}</div>", PARAGRAPHS.join("<p>"));
    assert_eq!(content(&wrapped, Options::default()), PARAGRAPHS.join("\n\n"));
}

#[test]
fn on_a_page_of_comments_the_first_few_are_no_article() {
    let comment = |n| format!("<div class=comment-item><b>reader_{n}</b><p>{}</p></div>", other_news(n));
    let html = format!(
        "<title>What readers say</title><nav><a href=/>Home</a></nav><main><h1>What readers say</h1>{}</main>",
        (0..8).map(comment).collect::<String>()
    );
    let segments = explain(&html, &Options::default()).unwrap().segments;
    assert!(segments.iter().all(|segment| segment.reason != Reason::UnwantedComment));
    assert!(segments.last().unwrap().kept);
}

#[test]
fn a_section_about_comments_or_cookies_is_not_taken_for_them() {
    let section = |id: &str, heading: &str, opening: &str, from: usize| {
        let paragraphs: String = (from..from + 4).map(|n| format!("<p>{opening} {}</p>", other_news(n))).collect();
        format!("<section id={id}><h2>{heading}</h2>{paragraphs}</section>")
    };
    let sections = section("comments", "Comments", "As the minutes say:", 0)
        + &section("cookies", "Cookies", "Cookies were served.", 4);
    let html = story("<section id=rebuilding-the-wall><h1>Rebuilding the wall</h1>", "")
        .replace("</article>", &format!("{sections}</section></article>"));
    let content = content(&html, Options::default());
    assert!((0..8).all(|n| content.contains(&other_news(n))), "{content}");
}

#[test]
fn the_callers_kind_is_used_and_wins_over_a_site_rules() {
    let html = story("<h1>Rebuilding the wall</h1>", "");
    let rules = r#"{"version":1,"rules":[{"site":"example.com","kind":"forum"}]}"#;
    let ruled = Options::default().url("https://example.com/").rules(rules);
    let kind = |options: Options| extract(&html, &options).unwrap().kind;
    assert_eq!(
        [Options::default(), ruled.clone(), ruled.kind(Kind::Service)].map(kind),
        [Kind::Article, Kind::Forum, Kind::Service]
    );
}
