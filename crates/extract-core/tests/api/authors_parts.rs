//! Parts of a text that look like the site's, each beside the part of a site that it looks like.

use pagelens::{Favor, Format, Kind, Options, WarningCode, explain, extract};

use crate::main_content::{PARAGRAPHS, content, other_news, story};

const HEADLINE: &str = "<h1>Rebuilding the wall</h1>";

fn text(html: &str) -> String {
    content(html, Options::default().format(Format::Text).url("https://coast.example/wall"))
}

fn ending_on(ending: &str) -> String {
    story(HEADLINE, "").replace("</article>", &format!("{ending}</article>"))
}

fn under_headline(lead: &str) -> String {
    story(&format!("{lead}<div class=story-text>"), "")
}

#[test]
fn a_reading_list_is_the_authors_if_it_leads_to_other_sites() {
    let list = |host: &str| {
        let entry =
            |name: &str| format!("<li><a href=https://{host}/{}>{name} for masons, in a new edition</a>", name.len());
        text(&ending_on(&format!("<h2>See also</h2><ul>{}{}</ul>", entry("Lime"), entry("Granite"))))
    };
    assert!(list("books.example").ends_with("Granite for masons, in a new edition"));
    assert!(list("www.coast.example").ends_with(PARAGRAPHS[2]));
}

#[test]
fn a_text_may_end_on_short_lists() {
    let ending = "<div><h2>Tools</h2></div><div><ul><li><a href=/t>Trowel</a><li><a href=/l>Level</a></ul></div>\
                  <div><h2>Clothes</h2></div><div><ul><li>Boots<li>Gloves</ul></div>";
    assert!(text(&ending_on(ending)).ends_with("Tools\n\nTrowel\nLevel\n\nClothes\n\nBoots\nGloves"));
    let more = format!("{ending}<h2>Related</h2><ul><li><a href=/f>Ferry</a><li><a href=/q>Quarry</a></ul>");
    assert!(text(&ending_on(&more)).ends_with("Gloves"));
}

#[test]
fn a_section_named_like_a_banner_is_kept_among_sections() {
    let section =
        |n: usize| format!("<section><h2>Part {n}</h2><p>{}</p><p>{}</p></section>", other_news(n), other_news(n + 4));
    let page = |part: &str| text(&ending_on(&format!("{}{}{part}", section(0), section(1))));
    let lines: String =
        ["visit", "order", "search", "reply"].map(|what| format!("<p>A cookie notes each {what}.")).concat();
    assert!(
        page(&format!("<section class=cookie-consent><h2>Tracking</h2>{lines}</section>")).ends_with("each reply.")
    );
    assert!(!page(&format!("<div class=cookie-consent><h2>Tracking</h2>{lines}</div>")).contains("each reply."));
}

#[test]
fn a_story_may_report_on_a_newsletter() {
    let report = "<p>Boatmen who <a href=/n>subscribe</a> to the harbour newsletter had word of the closure a full week \
                  before the notice went up on the quay, and moved their boats in time.</p>";
    assert!(text(&story(HEADLINE, report)).contains("Boatmen who subscribe"));
}

#[test]
fn a_short_subtitle_is_kept_but_not_a_byline_in_its_place() {
    let page = |line: &str| text(&under_headline(&format!("<header class=promo>{HEADLINE}<div>{line}</div></header>")));
    assert!(page("Two summers of work between the tides").contains("Two summers of work between"));
    assert!(!page("Updated on 12 March 2025 at 14:05 and 15:20").contains("Updated on"));
}

#[test]
fn key_points_and_facts_are_kept_but_not_a_list_of_labels() {
    let page = |part: &str| text(&under_headline(&format!("{HEADLINE}<aside>{part}</aside>")));
    let points =
        "<h3>At a glance</h3><ul><li>Work took two summers<li>The footings were sound<li>Checks will be yearly</ul>";
    assert!(page(points).contains("At a glance\n\nWork took two summers\nThe footings were sound"));
    assert!(page("<dl><dt>Length<dd>310 m<dt>Height<dd>4 m<dt>Stone<dd>Granite</dl>").contains("Granite"));
    assert!(!page("<ul><li>Harbour<li>Opinion<li>Premium</ul>").contains("Premium"));
}

#[test]
fn a_live_blog_keeps_the_time_of_each_entry() {
    let entry =
        |n| format!("<div class=entry><div class=meta><a href=#{n}>1{n}:05</a></div><p>{}</p></div>", other_news(n));
    let text = text(&story(HEADLINE, &format!("<div>{}</div>", (0..4).map(entry).collect::<String>())));
    assert!((0..4).all(|n| text.contains(&format!("1{n}:05\n\n{}", other_news(n)))), "{text}");
}

#[test]
fn an_appended_article_with_its_own_byline_is_another_story() {
    let next = format!(
        "</article><article><h1>Reprieves</h1><p class=byline>By the desk<p>{}<p>{}",
        other_news(0),
        other_news(1)
    );
    assert!(text(&ending_on(&next)).ends_with(PARAGRAPHS[2]));
}

#[test]
fn cards_within_a_story_are_teasers_if_they_break_off() {
    let page = |end: &str| {
        let card =
            |n| format!("<div><h3><a href=/{n}>Stop number {n} on the walk</a></h3><p>{}{end}</div>", other_news(n));
        text(&ending_on(&format!("<div>{}</div>", (0..3).map(card).collect::<String>())))
    };
    assert_eq!(["", " It…"].map(|end| page(end).contains("The school will stay open")), [true, false]);
}

#[test]
fn small_print_after_the_footer_is_dropped_however_long() {
    let terms: String = (0..8).map(|n| format!("<p>{}</p>", other_news(n))).collect();
    assert!(text(&format!("{}<div class=legal>{terms}</div>", story(HEADLINE, ""))).ends_with(PARAGRAPHS[2]));
}

#[test]
fn a_manuals_menu_is_dropped_even_if_it_is_longer_than_the_text() {
    let entry = |n| format!("<tr><td><a href=/f{n}>masonry::course::lay_under_water_{n}</a><td>(since 2.{n})");
    let html = format!(
        "<title>lay</title><div id=page><h1>lay</h1><div class=navbar><table>{}</table></div><pre>lay(stone)</pre><p>{}</div>",
        (0..40).map(entry).collect::<String>(),
        PARAGRAPHS[0]
    );
    let text = content(&html, Options::default().format(Format::Text).kind(Kind::Documentation));
    assert_eq!(text, format!("lay\n\nlay(stone)\n\n{}", PARAGRAPHS[0]));
}

#[test]
fn a_doubtful_passage_is_kept_beside_a_long_text_unless_precision_is_favoured() {
    let long: String = (0..40).map(|n| format!("<p>Week {n}. {}</p>", other_news(n % 8))).collect();
    let note = "<div class=addendum><div><small>An earlier version of this report gave the wrong year for the storm, \
                and has been <a href=/c>amended</a></small></div></div>";
    let html = story(HEADLINE, &format!("{long}</div>")).replace("</article>", &format!("{note}</article>"));
    let verdict = |favor| {
        let segments = explain(&html, &Options::default().favor(favor)).unwrap().segments;
        segments.into_iter().find(|segment| segment.text.starts_with("An earlier")).unwrap()
    };
    assert_eq!(verdict(Favor::Balanced).rule, "text.doubt");
    assert!(!verdict(Favor::Precision).kept);
}

#[test]
fn comments_are_dropped_even_if_they_read_like_the_story() {
    let comment =
        |n| format!("<li class=comment><b>reader_{n}</b><p>{} {}</p>", other_news(n), other_news((n + 3) % 8));
    let comments =
        format!("<p>{}<div id=comments><ol>{}</ol></div>", other_news(7), (0..4).map(comment).collect::<String>());
    assert!(text(&ending_on(&comments)).ends_with(&other_news(7)));
}

#[test]
fn a_sidebars_prose_is_kept_only_where_the_story_is_next_to_nothing_and_then_with_a_warning() {
    let read = |line: &str| {
        let boxes: String = (0..5).map(|n| format!("<div class=widget>{}</div>", other_news(n))).collect();
        let html =
            format!("<title>Wall</title><article>{HEADLINE}<p>{line}</article><aside class=related>{boxes}</aside>");
        let page = extract(&html, &Options::default()).unwrap();
        (page.content.matches("will stay open").count(), page.warnings.first().map(|warning| warning.code))
    };
    assert_eq!(read(PARAGRAPHS[0]).0, 0);
    let brief = "The council has decided to go ahead, and to pay for it, as its minutes say below.";
    assert_eq!(read(brief), (5, Some(WarningCode::LowConfidence)));
}
