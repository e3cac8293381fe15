//! The choice of main content, and the options that steer it.

use pagelens::{ErrorKind, Favor, Format, Kind, Options, Reason, Scope, explain, extract};

use crate::corpus::{page, read};

const PARAGRAPHS: [&str; 3] = [
    "The harbour wall was rebuilt over two summers, with stone from the old quarry, because concrete would have cost \
     more to bring in than the town could raise.",
    "Divers found that the footings were sound, so the masons worked from the low-water mark upwards, a course at a \
     time, whenever the tide allowed them to.",
    "The boats were back at their moorings by the autumn, and the council has since agreed to inspect the wall every \
     year, before the first of the winter storms.",
];

/// An ordinary page, with `lead` before its first paragraph and `middle` after it.
fn story(lead: &str, middle: &str) -> String {
    let [first, second, third] = PARAGRAPHS;
    format!(
        "<title>Rebuilding the wall | Coast News</title><nav><a href=/>Home</a> <a href=/sport>Sport</a></nav>\
         <article>{lead}<p>{first}</p>{middle}<p>{second}</p><p>{third}</p></article>\
         <footer>All rights reserved. <a href=/privacy>Privacy</a></footer>"
    )
}

fn content(html: &str, options: Options) -> String {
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
fn short_parts_of_an_article_leave_no_hole() {
    for (middle, expected) in [
        ("<p>It held.</p>", "It held."),
        ("<pre>make wall</pre>", "```\nmake wall\n```"),
        ("<h2>Below the water</h2>", "## Below the water"),
        ("<ul><li><a href=/a>Granite</a><li><a href=/b>Lime</a></ul>", "- [Granite](/a)\n- [Lime](/b)"),
        ("<table><tr><th><th>Tons<tr><td>Stone<td>40</table>", "| | Tons |\n|---|---|\n| Stone | 40 |"),
        ("<figure><img src=/wall.jpg alt='The new wall'></figure>", "![The new wall](/wall.jpg)"),
        ("<div class=math>\\[h = 4\\]</div>", "$$\nh = 4\n$$"),
    ] {
        let [first, second, third] = PARAGRAPHS;
        assert_eq!(content(&story("", middle), Options::default()), [first, expected, second, third].join("\n\n"));
    }
}

#[test]
fn an_article_may_end_on_a_table_and_not_on_its_author_box() {
    let ending = "<table><tr><th>Year<th>Tons<tr><td>2024<td>40</table><div class=author-bio><p>The writer has covered \
                  the coast for the paper since 2009.</p></div></article>";
    assert!(content(&story("", "").replace("</article>", ending), Options::default()).ends_with("| 2024 | 40 |"));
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
fn a_product_gets_the_price_that_only_its_json_ld_has() {
    let product = read("product--jsonld-price", Options::default());
    assert_eq!(product.kind, Kind::Product);
    assert_eq!(product.content.matches("38.50").count(), 1);
}

#[test]
fn a_links_page_keeps_an_address_that_is_only_on_an_icon() {
    let links = read("links--fuwari-en", Options::default()).content;
    assert!(links.contains("[Null Island Post](https://nullisland.example.com/)\n\nMaps that went wrong"), "{links}");
}

#[test]
fn an_explanation_agrees_with_the_content_and_selects_it() {
    let html = page("article--news-en");
    let explanation = explain(&html, &Options::default()).unwrap();
    let text = |options: Options| extract(&html, &options.format(Format::Text)).unwrap().content;
    let kept: Vec<_> = explanation.segments.iter().filter(|segment| segment.kept).collect();
    let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(
        kept.iter().flat_map(|segment| words(&segment.text)).collect::<Vec<_>>(),
        words(&text(Options::default()))
    );
    assert_eq!(kept[0].reason, Reason::Headline);
    assert!(explanation.segments.iter().any(|segment| segment.reason == Reason::Boilerplate && segment.score < 10));

    let longest = kept.iter().max_by_key(|segment| segment.text.len()).unwrap();
    let selected = text(Options::default().selector(explanation.selector.unwrap()));
    assert!(selected.contains(&longest.text) && !selected.contains("We and our partners"));
}

#[test]
fn page_text_is_only_text_in_the_report() {
    let html = "<title>&lt;/title>&lt;script>1</title><p>&lt;img src=x onerror=\"alert(1)\"> &amp;lt;";
    let report = explain(html, &Options::default()).unwrap().to_html();
    assert!(report.contains("&lt;img src=x onerror=&quot;alert(1)&quot;&gt; &amp;lt;"));
    assert!(!report.contains("<script") && !report.contains("<img"));
}

#[test]
fn a_selection_has_no_choice_to_explain() {
    assert_eq!(explain("<p>A", &Options::default().selector("p")).unwrap_err().kind(), ErrorKind::InvalidOption);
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
