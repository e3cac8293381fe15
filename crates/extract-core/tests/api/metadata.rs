//! Title, author, date, site, language, description and address.

use pagelens::{Extraction, Kind, Options, extract};

const BODY: &str = "<p>The orchard was planted on a strip of waste ground behind the old dairy, and for the first three \
    years almost nobody noticed it. Volunteers carried water in cans from the river and staked every sapling.</p>";

fn read(html: &str) -> Extraction {
    extract(html, &Options::default()).unwrap()
}

fn with_json(json: &str) -> Extraction {
    read(&format!("<script type='application/ld+json'>{json}</script>{BODY}"))
}

/// An article with this markup between its headline and its text.
fn with_byline(markup: &str) -> Extraction {
    read(&format!("<article><h1>The town orchard</h1>{markup}{BODY}</article>"))
}

#[test]
fn what_a_page_does_not_say_is_none() {
    let page = read(BODY);
    let fields = [page.url, page.title, page.author, page.published, page.site, page.language, page.description];
    assert_eq!(fields, [const { None }; 7]);
}

#[test]
fn title_loses_the_name_of_the_site_and_nothing_else() {
    for (html, title) in [
        ("<title>The town orchard — Valley Notes</title>", "The town orchard"),
        (
            "<title>Orchards: a report - and what comes next | Valley Notes</title>",
            "Orchards: a report - and what comes next",
        ),
        ("<title>Orchards - and what comes next</title>", "Orchards - and what comes next"),
        ("<title>Valley Notes » Pruning</title><meta property=og:site_name content='Valley Notes'>", "Pruning"),
        ("<title>Valley Notes: Pruning</title><a href=/>Valley Notes</a>", "Pruning"),
        ("<title>果园的五年_本地新闻_江湾网</title>", "果园的五年"),
        ("<title>A well-kept orchard</title>", "A well-kept orchard"),
        ("<title>Valley Notes</title><h1>The town orchard</h1>", "The town orchard"),
        ("<title>Apples - Pears - Valley Notes</title><h1>Apples - Pears</h1>", "Apples - Pears"),
        ("<title>Kettles | Tarn</title><h1><span>Kettles</span> <small>(12 items)</small></h1>", "Kettles"),
        (
            "<meta property=og:title content='Bookkeeping for cafés'><h1>Sleep well tonight</h1>",
            "Bookkeeping for cafés",
        ),
        ("<title>PRUNE</title><h1>1. Overview</h1><h1>2. How to prune a young tree</h1><h1>3. Tools</h1>", "PRUNE"),
        ("<title>[17.4] Pear yields</title><meta name=citation_title content='Pear yields'>", "Pear yields"),
        ("<svg><title>Arrow</title></svg><h1>Tom &amp; Ann</h1>", "Tom & Ann"),
    ] {
        assert_eq!(read(&format!("{html}{BODY}")).title.as_deref(), Some(title), "{html}");
    }
}

#[test]
fn json_ld_is_read_through_arrays_graphs_and_references() {
    let page = with_json(
        r##"[{"@type": "Organization", "@id": "#org", "name": "Valley Notes"}, {"@graph": [
        {"@type": ["NewsArticle"], "name": "Valley Notes", "headline": "Apples &amp; pears \u2014 \"ripe\" \ud83c\udf4e",
         "dateModified": "2024-06-20", "datePublished": "2023-11-14T23:30:00-05:00", "publisher": {"@id": "#org"},
         "inLanguage": "en-gb", "description": "Five years on.",
         "author": [{"@id": "#robin"}, "Sam Sample", {"givenName": "Ann", "familyName": "Other"}]},
        {"@type": "Person", "@id": "#robin", "name": "Robin Example"}]}]"##,
    );
    assert_eq!(page.title.as_deref(), Some("Apples & pears — \"ripe\" 🍎"));
    assert_eq!(page.author.as_deref(), Some("Robin Example, Sam Sample, Ann Other"));
    assert_eq!(page.published.as_deref(), Some("2023-11-14"));
    assert_eq!(page.site.as_deref(), Some("Valley Notes"));
    assert_eq!(page.language.as_deref(), Some("en-GB"));
    assert_eq!(page.description.as_deref(), Some("Five years on."));
}

#[test]
fn json_ld_with_common_mistakes_is_still_read() {
    let page = with_json("//<![CDATA[\n{\"@type\": \"Article\", \"headline\": \"Two\nlines\", \"free\": true,}\n//]]>");
    assert_eq!(page.title.as_deref(), Some("Two lines"));
}

#[test]
fn json_ld_that_is_deep_circular_or_cut_short_does_no_harm() {
    let article = r##"{"@type": "Article", "@id": "#a", "author": {"@id": "#b"}, "headline": "Kept", "x": "##;
    for rest in [&*"[".repeat(300_000), &"{\"@graph\":".repeat(50_000), r##"{"@id": "#b"}}"##, r#""\ud83c\u12"#, "\"\\"]
    {
        let page = with_json(&format!("{article}{rest}"));
        assert_eq!((page.title.as_deref(), page.author), (Some("Kept"), None));
    }
}

#[test]
fn every_prefix_of_a_page_is_read_without_panic() {
    let page = r#"<html lang=zh_é><title>é - | 果_ :: — </title><meta name=date content=２０é24é>
        <script type=application/ld+json>{"@type":"Product","name":"\u00e9\é<","description":"<é</"}</script>
        <h1>é | </h1><p class=author>Vön by é: 作者：é, 2024年é 1.é</p><p>İ 2024 by É</p>"#;
    for (end, _) in page.char_indices() {
        assert!(extract(&page[..end], &Options::default()).is_ok());
    }
}

#[test]
fn bylines_give_the_names_alone() {
    for (markup, author) in [
        ("<p class=byline>By <a rel=author href=/p/17>Robin Example</a>, 9 April 2022</p>", "Robin Example"),
        ("<p>Written by Robin Example on April 9, 2022</p>", "Robin Example"),
        ("<p>Posted on April 9, 2022 by <a href=/r>robin</a> | 3 comments</p>", "robin"),
        ("<p>By <a href=/r>Robin Example</a> and <a href=/s>Sam Sample</a></p>", "Robin Example and Sam Sample"),
        ("<p itemprop=author itemscope><span itemprop=name>Robin Example</span> <i>Editor</i></p>", "Robin Example"),
        ("<p>2022-04-09 <a href=/members/robin.17/>robin</a></p>", "robin"),
        ("<p>By Logan Getty</p>", "Logan Getty"),
        ("<dl><dt>Author</dt><dd>Robin Example</dd></dl>", "Robin Example"),
        ("<p>Von Erika Muster | 09.04.2022</p>", "Erika Muster"),
        ("<p>2022年4月9日 作者：小满 来源：江湾网</p>", "小满"),
        ("<meta property=article:author content=https://example.com/17><p>By Robin Example</p>", "Robin Example"),
        (
            "<meta name=citation_author content='Example, Robin'><meta name=citation_author content='Sample, Sam'>",
            "Robin Example, Sam Sample",
        ),
    ] {
        assert_eq!(with_byline(markup).author.as_deref(), Some(author), "{markup}");
    }
}

#[test]
fn other_names_and_sentences_are_not_the_author() {
    for markup in [
        "<p>By the fifth summer the crop was large.</p>",
        "<p>Photo by Robin Example</p>",
        "<div class=comments><p class=comment-author>Robin Example</p></div>",
        "<div><h3><a href=/other>Another story about another orchard</a></h3><p>By Robin Example</p></div>",
        "<meta name=author content=admin><time datetime=2022-04-09></time>",
        "<meta name=generator content='Boards 3'><meta name=author content='Boards Team'><p>2022-04-09</p>",
        "<p class=byline><a class=author-link href=/plans>Subscribe for less</a></p>",
        "<p>2022-04-09 <a href=/members/>Benefits</a> <a href=/users/sign_up>Free Account</a></p>",
        "<p class=byline><span class=byline__category>Home Growing</span></p>",
    ] {
        assert_eq!(with_byline(markup).author, None, "{markup}");
    }
}

#[test]
fn a_byline_wins_over_a_declared_author_who_is_not_in_it() {
    let declared = r#"<script type=application/ld+json>{"@type": "Article", "author": "Sam Sample"}</script>"#;
    let found = ["<p>By Robin Example</p>", "<p>By Robin Example, with Sam Sample</p>", "<p>By popular demand</p>"]
        .map(|byline| with_byline(&format!("{byline}{declared}")).author.unwrap());
    assert_eq!(found, ["Robin Example", "Sam Sample", "Sam Sample"]);
}

#[test]
fn a_maker_or_the_site_is_the_author_only_of_an_article() {
    let kinds = [Kind::Article, Kind::Documentation, Kind::Service, Kind::Product];
    let has_author = |markup: &str| {
        let html = format!("<meta property=og:site_name content=Tarn><h1>Orchard ladder</h1>{markup}{BODY}");
        kinds.map(|kind| extract(&html, &Options::default().kind(kind)).unwrap().author.is_some())
    };
    assert_eq!(has_author("<p>By Tarn</p>"), [true, false, false, false]);
    assert_eq!(has_author("<p>By Rungs</p>"), [true, true, false, false]);
    assert_eq!(has_author("<p>By Robin Example, 9 April 2022</p>"), [true, true, true, false]);
    let declared = r#"<script type=application/ld+json>{"@type": "Article", "author": "Sam Sample"}</script>"#;
    assert_eq!(has_author(declared), [true; 4]);
}

#[test]
fn datelines_are_read_in_many_languages() {
    for dateline in [
        "April 9th, 2022",
        "Sat, 9 Apr. 2022 10:00",
        "2022/4/9",
        "发布于 2022 年 4 月 9 日",
        "2022年04月09日(土)",
        "2022년 4월 9일",
        "9. April 2022",
        "09.04.2022",
        "Publié le 9 avril 2022",
        "9 de abril de 2022",
        "9 aprile 2022",
        "9 апреля 2022",
        "<time datetime='2022-04-09T23:00:00-08:00'>last week</time>",
        "Updated 1 May 2023, published 9 April 2022",
        "<span>Updated:</span> <time datetime=2023-05-01>1 May 2023</time> <span>Published:</span> 9 April 2022",
        "<meta itemprop=datePublished content=20220409>",
    ] {
        assert_eq!(with_byline(&format!("<p>{dateline}</p>")).published.as_deref(), Some("2022-04-09"), "{dateline}");
    }
}

#[test]
fn a_date_in_numbers_is_read_by_the_language_or_not_at_all() {
    for (language, date) in [("en-US", Some("2022-04-09")), ("fr", Some("2022-09-04")), ("en", None)] {
        let page = read(&format!("<html lang={language}><h1>The town orchard</h1><p>04/09/2022</p>{BODY}"));
        assert_eq!(page.published.as_deref(), date, "{language}");
    }
}

#[test]
fn other_dates_are_not_the_date_of_publication() {
    for markup in [
        "<meta property=article:modified_time content=2024-09-01>",
        "<meta property=article:published_time content=1970-01-01T00:00:00Z>",
        "<p>30 February 2022</p>",
        "<p>Joined: 9 April 2022</p>",
        &BODY.replace("planted", "planted on 9 April 2022"),
        "<ul><li>2022-04-09 Pruning<li>2022-03-01 Grafting<li>2021-12-24 Frost</ul>",
    ] {
        assert_eq!(with_byline(markup).published, None, "{markup}");
    }
}

#[test]
fn a_whole_date_in_the_address_serves() {
    for (path, date) in [
        ("2022/04/09/orchard", Some("2022-04-09")),
        ("2022-04-09-orchard", Some("2022-04-09")),
        ("n/20220409/1.html", Some("2022-04-09")),
        ("2022/04/10-tips", None),
    ] {
        let page = extract(BODY, &Options::default().url(format!("https://example.com/{path}"))).unwrap();
        assert_eq!(page.published.as_deref(), date, "{path}");
    }
}

#[test]
fn address_is_the_canonical_one_when_the_caller_gives_none() {
    for (head, url) in [
        ("<LINK REL=Canonical HREF=https://example.com/a>", Some("https://example.com/a")),
        ("<meta property=og:url content=https://example.com/b>", Some("https://example.com/b")),
        (
            "<link rel=canonical href=/a><meta property=og:url content=https://example.com/b>",
            Some("https://example.com/a"),
        ),
        ("<base href=https://example.com/x/><link rel=canonical href=a>", Some("https://example.com/x/a")),
        ("<link rel=canonical href=/a>", None),
        ("<link rel=canonical href=javascript:go()>", None),
    ] {
        assert_eq!(read(&format!("{head}{BODY}")).url.as_deref(), url, "{head}");
    }
}

#[test]
fn language_is_a_well_formed_tag() {
    for (head, language) in [
        ("<html lang=ZH_hans_cn>", Some("zh-Hans-CN")),
        ("<html lang=''><meta property=og:locale content=pt_BR>", Some("pt-BR")),
        ("<meta http-equiv=Content-Language content='de, en'>", Some("de")),
        ("<html lang='{{ lang }}'>", None),
    ] {
        assert_eq!(read(&format!("{head}{BODY}")).language.as_deref(), language, "{head}");
    }
}

#[test]
fn a_canonical_address_past_the_limit_does_not_crowd_out_the_page() {
    let html = format!("<link rel=canonical href=https://example.com/{}><p>High water at noon.", "a".repeat(9000));
    let page = pagelens::read_page(&html, &pagelens::Options::default()).unwrap();
    assert!(page.url.is_none() && page.content.ends_with("High water at noon."), "{}", page.content);
}
