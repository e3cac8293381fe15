//! A text is kept with all its parts, however short, and without what the site sets among them.

use pagelens::{Favor, Images, Kind, Options, extract};

use crate::main_content::{PARAGRAPHS, content, other_news, story};

const HEADLINE: &str = "<h1>Rebuilding the wall</h1>";

#[test]
fn short_parts_of_an_article_leave_no_hole() {
    for (middle, expected) in [
        ("<p>It held.</p>", "It held."),
        (
            "<div class=note><p class=note-title>Note<p>The tide turned at noon, so work stopped.</div>",
            "> **Note**\n>\n> The tide turned at noon, so work stopped.",
        ),
        ("<pre>make wall</pre>", "```\nmake wall\n```"),
        ("<h2>Below the water</h2>", "## Below the water"),
        ("<ul><li><a href=/a>Granite</a><li><a href=/b>Lime</a></ul>", "- [Granite](/a)\n- [Lime](/b)"),
        ("<table><tr><th><th>Tons<tr><td>Stone<td>40</table>", "| | Tons |\n|---|---|\n| Stone | 40 |"),
        ("<figure><img src=/wall.jpg alt='The new wall'></figure>", "![The new wall](/wall.jpg)"),
        (
            "<div class='admonition note'><p class=admonition-title>Note<p>Wear boots.</div>",
            "> **Note**\n>\n> Wear boots.",
        ),
        ("<aside class=callout><p>Mind the tide.</aside>", "Mind the tide."),
        (
            "<div class=line-block><div>Stone on stone</div><div>and lime between</div></div>",
            "Stone on stone\n\nand lime between",
        ),
        ("<div><dl><dt>Height<dd>4 m</dl></div>", "**Height**\n\n4 m"),
        (
            "<figure><table><tr><th>Year<th>Tons<tr><td>2024<td>40</table><figcaption>Stone used</figcaption></figure>",
            "| Year | Tons |\n|---|---|\n| 2024 | 40 |\n\nStone used",
        ),
        (
            "<figure><blockquote>It will stand.</blockquote><figcaption>A mason</figcaption></figure>",
            "> It will stand.\n\nA mason",
        ),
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
fn what_the_site_sets_in_an_article_is_no_part_of_it() {
    for middle in [
        "<div><div>Be the first to know!</div><input type=email></div>",
        "<div class='note newsletter'><p>News from the coast, every Friday.</div>",
        "<p>Czytaj też: <a href=/2>Prom wróci na wiosnę, mówi rada miasta</a>",
        "<h3>More on this story</h3><ul><li><a href=/2>The ferry will stay for another year</a>\
         <li><a href=/3>The quarry opens again after forty years</a></ul>",
        "<div class=ad><p>Buy two anchors and get the third one free, this week only at the chandlery.</div>",
        "<div class=cookie-banner><p>We use cookies to improve your visit. By going on you agree to our policy.</div>",
        "<p>Share this:</p><p><em>Follow Coast News on <a href=/f>Facebook</a>.</em></p>",
        "<p>ADVERTISEMENT - CONTINUE READING BELOW</p><p><a href=/app>Click here to get the Coast News app</a></p>",
        "<h4>Subscribe to our newsletter to get the news from the coast.</h4>",
    ] {
        assert_eq!(
            content(&story(HEADLINE, middle), Options::default().title(false)),
            PARAGRAPHS.join("\n\n"),
            "{middle}"
        );
    }
}

#[test]
fn prose_that_resembles_a_plea_or_a_pointer_is_kept() {
    for (middle, expected) in [
        (
            "<p>Get the wall mended, the boatmen wrote in their newsletter, or the fleet will move to another harbour.",
            "Get the wall",
        ),
        (
            "<p>Those who <a href=/p>sign the petition</a> will fill the inbox of every member of the county board.",
            "Those who",
        ),
        (
            "<h2>Related work</h2><p>See <a href=/s>the survey of the breakwater in 2019</a> for the method.",
            "Related work",
        ),
    ] {
        assert!(content(&story(HEADLINE, middle), Options::default()).contains(expected), "{middle}");
    }
}

#[test]
fn a_sign_up_form_does_not_take_the_story_beside_it_along() {
    let rest: String = (0..8).map(|n| format!("<p>{}</p>", other_news(n))).collect();
    let middle =
        format!("<div><p>{}</p><form><input type=email></form></div>{rest}", PARAGRAPHS[0].replace("harbour", "sea"));
    assert!(content(&story(HEADLINE, &middle), Options::default()).contains("The sea wall"));
}

#[test]
fn without_the_title_credits_go_but_items_with_dates_stay() {
    let items = "<ul><li>Closed from March 2025 to June 2026<li>Published cost: 4 million</ul>";
    let lead = format!("<meta property=article:published_time content=2025-03-03>{HEADLINE}");
    let html = story(&lead, "").replacen("<p>", &format!("{items}<p>"), 1);
    let html = html.replace("</article>", "<p>(Reporting by the Coast News desk; Editing by the night desk)</article>");
    let expected =
        format!("- Closed from March 2025 to June 2026\n- Published cost: 4 million\n\n{}", PARAGRAPHS.join("\n\n"));
    assert_eq!(content(&html, Options::default().title(false)), expected);
}

#[test]
fn a_post_keeps_its_references() {
    let ending = "<h2>References</h2><ul><li><a href=https://a.example/rfc>RFC 2131</a><li><a href=https://b.example/lime>Lime</a></ul>";
    let content =
        content(&story(HEADLINE, "").replace("</article>", &format!("{ending}</article>")), Options::default());
    assert!(
        content.ends_with("## References\n\n- [RFC 2131](https://a.example/rfc)\n- [Lime](https://b.example/lime)"),
        "{content}"
    );
}

#[test]
fn a_caption_goes_with_its_picture() {
    for figure in [
        "<figure class=wp-block-image><img src=/a.jpg alt=Wall><figcaption>Photo: Coast News</figcaption></figure>",
        "<div class=x1><div><img src=/a.jpg alt=Wall></div><div class=credit>Photo: Coast News</div></div>",
    ] {
        let has_caption = |options| content(&story(HEADLINE, figure), options).contains("Photo:");
        let without = Options::default().images(Images::None);
        assert_eq!([Options::default(), without].map(has_caption), [true, false], "{figure}");
    }
    let figure = "<figure><img src=/a.jpg><figcaption>Photo: Coast News</figcaption></figure>";
    let options = Options::default().images(Images::None).favor(Favor::Recall);
    assert!(content(&story(HEADLINE, figure), options).contains("Photo:"));

    let advertisement = "<div class=promo><img src=/b.jpg alt=Anchors><p>Two for one</div>";
    assert_eq!(content(&story("", advertisement), Options::default()), PARAGRAPHS.join("\n\n"));
}

#[test]
fn letters_in_a_generated_id_are_no_name() {
    let html = story(HEADLINE, "<div class=element-58ad1d2><p>It held.</p></div>");
    assert!(content(&html, Options::default()).contains("It held."));
}

#[test]
fn a_standfirst_follows_the_headline_even_if_it_is_named_a_teaser() {
    let standfirst = "The town has its harbour back, two years after the storm that broke the wall in three places.";
    for class in ["teaser-text", "article-header-intro"] {
        let html = story(&format!("<header>{HEADLINE}<div class={class}><p>{standfirst}</div></header>"), "");
        let content = content(&html, Options::default());
        assert!(content.starts_with(&format!("# Rebuilding the wall\n\n{standfirst}\n\nThe harbour")), "{content}");
    }
}

#[test]
fn a_standfirst_may_be_one_short_sentence() {
    let html = story(&format!("{HEADLINE}<div class=teaser><b>The town has its own harbour back again.</b></div>"), "");
    assert!(content(&html, Options::default()).contains("wall\n\n**The town has its own harbour back again.**"));
}

#[test]
fn a_section_is_kept_whatever_its_id_but_a_box_with_a_form_is_not() {
    let text = "The masons were paid by the day, and none of them asked for more than that.";
    for subject in ["Sponsor", "Comments", "Sharing", "Legal"] {
        let section = format!("<section id={}><h2>{subject}</h2><p>{text}</p></section>", subject.to_lowercase());
        assert!(content(&story(HEADLINE, &section), Options::default()).contains(text), "{subject}");
    }
    let plea = "<section id=newsletter><h2>Newsletter</h2><p>Hear from us weekly.</p><form><input></form></section>";
    assert!(!content(&story(HEADLINE, plea), Options::default()).contains("weekly"));
}

#[test]
fn a_short_introduction_keeps_the_list_of_pages_that_it_ends_on() {
    let page = |text: &str, class: &str| {
        let entries = ["Footings", "Courses", "Coping"].map(|name| format!("<li><a href=/wall/{name}>{name}</a>"));
        let html = format!(
            "<nav><a href=/>Home</a> <a href=/sport>Sport</a></nav><main>{HEADLINE}<p>{text}</p>\
             <ul class={class}>{}</ul></main><footer>All rights reserved.</footer>",
            entries.concat()
        );
        content(&html, Options::default())
    };
    assert!(page(PARAGRAPHS[0], "menu").ends_with("- [Coping](/wall/Coping)"));
    assert!(!page(PARAGRAPHS[0], "tags").contains("Coping"));
    assert!(!page(&[PARAGRAPHS.join("<p>"), other_news(0)].join("<p>"), "menu").contains("Coping"));
}

#[test]
fn a_plea_under_the_headline_is_no_standfirst() {
    let plea = "<p>Sign up for our newsletter, and get every story from the coast in your inbox on Friday morning.</p>";
    assert!(!content(&story(&format!("{HEADLINE}{plea}"), ""), Options::default()).contains("Sign up"));
}

#[test]
fn a_recipe_keeps_the_ingredients_beside_it() {
    let ingredients = "<aside class=recipe-ingredients><ul><li>Flour<li>2 eggs<li>Salt</ul></aside>";
    let browse = "<nav><ul class=ingredients><li>Apples<li>Beans</ul></nav>";
    let more =
        "<aside><ul class=ingredients><li><a href=/apples>Apples</a> (12)<li><a href=/beans>Beans</a> (3)</ul></aside>";
    let html = story(HEADLINE, "").replace("</article>", &format!("</article>{ingredients}{browse}{more}"));
    assert!(content(&html, Options::default()).ends_with("storms.\n\n- Flour\n- 2 eggs\n- Salt"));
}

#[test]
fn a_long_fragment_is_kept_whole() {
    let lines: Vec<String> = (1..30).map(|n| format!("Line {n}")).collect();
    let html = format!("<p>{}</p><div>{}</div>", PARAGRAPHS[0], lines.join("</div><div>"));
    assert_eq!(content(&html, Options::default()), format!("{}\n\n{}", PARAGRAPHS[0], lines.join("\n\n")));
}

fn manual(head: &str, title: &str, ending: &str) -> String {
    let entry = |n| {
        format!(
            "<section><h2>open_{n}()</h2><div class=api-meta><span>Added in 1.{n}</span></div><p>{}</section>",
            other_news(n)
        )
    };
    format!(
        "{head}<title>{title}</title><nav><a href=/>Home</a></nav><div id=page><h1>{title}</h1>{}{ending}\
         <div class=navfooter><a href=/2>Next</a></div></div>",
        (0..4).map(entry).collect::<String>()
    )
}

#[test]
fn a_manuals_generator_settles_the_kind_except_on_its_blog() {
    let kind = |head: &str| extract(&manual(head, "The year on the coast", ""), &Options::default()).unwrap().kind;
    let generator = "<meta name=generator content='Docusaurus v3.1'>";
    assert_eq!(kind(generator), Kind::Documentation);
    assert_eq!(kind("<meta name=generator content=javadoc/ClassWriterImpl>"), Kind::Documentation);
    assert_eq!(kind(&format!("{generator}<meta property=og:type content=article>")), Kind::Article);
}

#[test]
fn a_manual_keeps_its_labels_and_its_section_on_cookies() {
    let lines: String = (0..5).map(|n| format!("<p>The cookie is set as number {n} says.")).collect();
    let ending = format!("<div><h2>Sessions</h2>{lines}</div><p>{}", PARAGRAPHS[0]);
    let page =
        extract(&manual("<meta name=generator content=Doxygen>", "Message queues", &ending), &Options::default())
            .unwrap();
    assert_eq!(page.kind, Kind::Documentation);
    let counts = ["Added in", "The cookie", "Next"].map(|text| page.content.matches(text).count());
    assert_eq!(counts, [4, 5, 0], "{}", page.content);
}

#[test]
fn an_authors_section_may_be_named_comments() {
    let said = other_news(0);
    for (inside, is_kept) in [
        (format!("<h2>From the inspector</h2><p>{said}"), true),
        (format!("<h2>1 comment</h2><p>{said}"), false),
        (format!("<h2>Your say</h2><div class=comment><p>Ann<p>{said}</div>"), false),
    ] {
        let html = format!(
            "<article>{HEADLINE}<p>{}</p><div class=comments>{inside}</div></article>",
            PARAGRAPHS.join("<p>").repeat(2)
        );
        assert_eq!(content(&html, Options::default()).contains(&said), is_kept, "{inside}");
    }
}

#[test]
fn key_points_may_stand_under_a_label_and_links_are_none() {
    let points = "<li>Two summers of work<li>Stone from the quarry";
    let links = "<li><a href=/a>Two summers of work</a><li><a href=/b>Stone from the quarry</a>";
    for (items, is_kept) in [(points, true), (links, false)] {
        let html = format!(
            "<nav><a href=/>News</a></nav><article><header>{HEADLINE}<div class=box><div>In brief</div><ul>{items}</ul>\
             </div></header><div><p>{}</div></article>",
            PARAGRAPHS.join("<p>")
        );
        let content = content(&html, Options::default());
        assert_eq!(["In brief", "Two summers of"].map(|text| content.contains(text)), [is_kept; 2], "{content}");
    }
}

#[test]
fn each_picture_of_a_closing_gallery_has_its_caption() {
    let figures: String = (1..6).map(|n| format!("<figure><img src=/{n}.jpg><figcaption>Day {n}</figure>")).collect();
    let html = format!(
        "<nav><a href=/>News</a></nav><article>{HEADLINE}<p>{}</p><div class=gallery>{figures}</div></article>",
        PARAGRAPHS.join("<p>")
    );
    let content = content(&html, Options::default());
    assert_eq!(["![", "Day "].map(|text| content.matches(text).count()), [5, 5], "{content}");
}

#[test]
fn a_picture_between_paragraphs_may_have_its_caption_in_the_same_line() {
    for (class, is_kept) in [("pic", true), ("advert", false)] {
        let line = format!("<div class={class}><img src=/a.jpg><span>Photo: Coast News</span></div>");
        assert_eq!(content(&story(HEADLINE, &line), Options::default()).contains("/a.jpg"), is_kept, "{class}");
    }
}

/// A long story whose paragraphs have a container of their own, with something before and after them and under it.
fn in_container(first: &str, last: &str, under: &str) -> String {
    let text: String = (0..8).map(|n| format!("<p>{}</p>", other_news(n))).collect();
    let html = format!(
        "<nav><a href=/>News</a></nav><article>{HEADLINE}<div class=entry-content>{first}{text}{last}</div>{under}\
         </article><footer>All rights reserved.</footer>"
    );
    content(&html, Options::default())
}

#[test]
fn a_text_may_open_or_close_on_what_is_no_paragraph_but_not_on_a_share_bar() {
    for (part, expected, is_kept) in [
        (
            "<div class=box><div class=bar>tides.toml</div><pre>height = 4</pre></div>",
            "tides.toml\n\n```\nheight = 4",
            true,
        ),
        ("<div class=poem><div>Low cloud</div><div>a gull</div></div>", "Low cloud\n\na gull", true),
        ("<blockquote><p>It will stand.<footer><cite>A mason</cite></footer></blockquote>", "A mason", true),
        ("<details><summary>The bill</summary><p>Lime, 40 tons.</details>", "The bill", true),
        ("<div class=share><p>Tell a friend</p></div>", "Tell a friend", false),
        (
            "<p>More on this:</p><div class=related><a href=/a>The old wall and its builders</a></div>",
            "The old wall",
            false,
        ),
    ] {
        for content in [in_container(part, "", ""), in_container("", part, "")] {
            assert_eq!(content.contains(expected), is_kept, "{content}");
            assert!(!content.ends_with(':'), "{content}");
        }
    }
}

#[test]
fn notes_under_the_text_are_kept_and_a_sites_updates_are_not() {
    let list = "<ol><li>Measured at low water.<li>Some say three.</ol>";
    for (class, is_kept) in [("endnotes", true), ("'update promo'", false)] {
        assert_eq!(in_container("", "", &format!("<div class={class}>{list}</div>")).contains("Some say"), is_kept);
    }
}

#[test]
fn a_plain_section_is_kept_whatever_its_class_and_one_with_a_link_is_a_box() {
    let text =
        "<h2>Advertising</h2><p>The quarry paid for a board on the quay, and that covered the cost of the lime.</p>";
    for (more, is_kept) in [("", true), ("<a href=/rates>Our rates</a>", false)] {
        let content =
            content(&story(HEADLINE, &format!("<div class='part advertising'>{text}{more}</div>")), Options::default());
        assert_eq!(content.contains("The quarry paid"), is_kept, "{content}");
    }
}

#[test]
fn a_heading_that_counts_comments_names_them() {
    let boxes: String =
        (0..3).map(|n| format!("<div class=row><div>Reader {n}</div><p>Well, {}</div>", PARAGRAPHS[n])).collect();
    let has = |heading: &str, options: Options| {
        let html = story(HEADLINE, &format!("<p>{}", other_news(0)))
            .replace("</article>", &format!("</article><div><h2>{heading}</h2>{boxes}</div>"));
        content(&html, options).contains("Reader 1")
    };
    assert!(!has("3 comments", Options::default()) && has("3 comments", Options::default().comments(true)));
}

#[test]
fn a_picture_under_the_headline_has_its_caption_and_a_subtitle_may_be_short() {
    let lead = "<h3 class=subtitle>Two summers</h3>";
    let hero = "<figure class=hero><img src=/a.jpg><figcaption>From the quay</figcaption></figure>";
    for (part, expected) in [(lead, "Two summers"), (hero, "From the quay")] {
        let header =
            format!("<header>{HEADLINE}{part}<div class=byline>By Cy Ward</div><div class=date>2 May</div></header>");
        assert!(content(&story(&header, ""), Options::default()).contains(expected), "{part}");
    }
}

#[test]
fn a_numbered_section_on_comments_counts_none() {
    for heading in ["5. Comments", "2024 responses"] {
        let section =
            format!("<div><h2>{heading}</h2><div><p>{}</p></div></div>", other_news(0).replace("ferry", "pier"));
        assert!(in_container("", &section, "").contains("The pier"), "{heading}");
    }
}

#[test]
fn without_the_title_a_note_on_the_author_goes_but_their_last_words_stay() {
    for (last, stays) in
        [("Cy Ward is our man on the coast, and has", false), ("Cy Ward: I hope that the wall has", true)]
    {
        let last = format!("<p>{last} seen the worst of the storms that the north can send.</article>");
        let html = format!("<meta name=author content='Cy Ward'>{}", story(HEADLINE, "").replace("</article>", &last));
        let has = |title| content(&html, Options::default().title(title)).contains("Cy Ward");
        assert_eq!([has(true), has(false)], [true, stays], "{last}");
    }
}
