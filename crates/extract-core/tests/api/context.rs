use pagelens::{Context, Kind, Options, SiteDocument, WarningCode, comment_context};

const RSS: &str = r#"<?xml version="1.0" encoding="gbk"?><rss version="2.0"><channel><title>Notes</title>
    <item><guid>note-17</guid><link>https://example.com/s/#17</link><description>Wrong one</description></item>
    <item><guid>note-7</guid><link>https://example.com/s/#7</link><title>雨 &amp; 风</title>
      <description><![CDATA[<p>今天的风里有桂花味<img src="a.jpg" alt="一树桂花"></p>]]></description></item></channel></rss>"#;
const ATOM: &str = r#"<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:example.com,2025:owl</id><title>Owl</title>
    <link href="https://example.com/s/owl"/><content type="text">Back on the &lt;third&gt; post</content></entry></feed>"#;

fn of_kind(kind: &str) -> Options {
    let rules = format!(r#"{{"version": 1, "rules": [{{"site": "example.com", "kind": "{kind}"}}]}}"#);
    Options::default().url("https://example.com/s/").selector("body").rules(rules)
}

fn body(context: &Context) -> &str {
    context.content.split_once("\n\n").map_or("", |(_, body)| body)
}

fn wanted(context: &Context) -> Vec<(SiteDocument, &str)> {
    context.wants.iter().map(|want| (want.option, &*want.url)).collect()
}

#[test]
fn an_article_gives_its_kind_title_text_and_captions() {
    let html = "<title>Tides</title><h1>Tides</h1><p>See <a href=/x>this</a>. <img src=a.jpg alt='A low tide'>";
    let context = comment_context(html, &of_kind("article")).unwrap();
    assert_eq!(
        context.content,
        "Kind: article\nTitle: Tides\nSource: https://example.com/s/\n\nSee this. (Image: A low tide)"
    );
    let chinese =
        comment_context("<html lang=en><p>退潮以后的海滩<img src=a.jpg alt=一只螃蟹>", &of_kind("article")).unwrap();
    assert_eq!(body(&chinese), "退潮以后的海滩〔图：一只螃蟹〕");
}

#[test]
fn a_long_article_keeps_both_ends_in_12000_characters() {
    let context = comment_context(&crate::truncation::numbered(900), &of_kind("article")).unwrap();
    assert!(context.truncated && (11_000..=12_000).contains(&context.chars));
    assert!(body(&context).starts_with("Paragraph 000") && context.content.ends_with("Paragraph 899 ends."));
}

#[test]
fn a_links_page_gives_addresses_and_an_archive_only_entries() {
    let html = "<ul><li><a href='https://friend.example/'><img src=a.jpg alt='Her portrait'>Mira</a></ul>";
    assert_eq!(body(&comment_context(html, &of_kind("links")).unwrap()), "- [Mira](https://friend.example/)");
    assert_eq!(body(&comment_context(html, &of_kind("archive")).unwrap()), "- Mira");
}

#[test]
fn a_guestbook_gives_no_page_text_but_the_sites_description() {
    let html = "<p>A visitor wrote this.";
    let bare = comment_context(html, &of_kind("guestbook")).unwrap();
    assert_eq!((body(&bare), wanted(&bare)), ("", vec![(SiteDocument::LlmsTxt, "https://example.com/llms.txt")]));
    let text = "\u{feff}# Towpath\r\n\r\n> Life on a <b>boat,\r\n> since 2016.\r\n\r\n## Posts\r\n- [One](/1)";
    let full = comment_context(html, &of_kind("guestbook").llms_txt(text)).unwrap();
    assert!(full.content.ends_with("Site: Towpath\n\nLife on a \\<b>boat, since 2016.") && full.wants.is_empty());
    let page = comment_context(html, &of_kind("guestbook").llms_txt("<!doctype html><p>Not found")).unwrap();
    assert_eq!((body(&page), page.warnings.last().unwrap().code), ("", WarningCode::MissingDocument));
}

#[test]
fn a_post_is_found_in_rss_or_atom_by_id_or_link() {
    for post in ["note-7", "7", "https://example.com/s/#7"] {
        let context = comment_context("<p>Page", &of_kind("article").post(post).feed(RSS)).unwrap();
        assert_eq!((context.kind, context.title.as_deref()), (Kind::Feed, Some("雨 & 风")));
        assert!(body(&context).starts_with("今天的风里有桂花味") && body(&context).contains("一树桂花"));
    }
    for post in ["tag:example.com,2025:owl", "/s/owl/"] {
        let context = comment_context("", &of_kind("feed").post(post).feed(ATOM)).unwrap();
        assert_eq!(body(&context), "Back on the \\<third> post");
    }
    let by_fragment = comment_context("", &of_kind("feed").url("https://example.com/s/#17").feed(RSS)).unwrap();
    assert_eq!(body(&by_fragment), "Wrong one");
}

#[test]
fn a_post_is_read_from_its_fullest_field_in_each_kind_of_feed() {
    let item = "<item><link>/a?b&amp;c</link><media:title>Other</media:title><title>T</title><description>Short</description>\
                <content:encoded>&lt;p&gt;Fish &amp;amp; chips&#33;</content:encoded></item>";
    let entry = |body: &str| {
        let links = r#"<link rel="edit" href="/edit"/><link href="/a?b&amp;c"/>"#;
        format!("<feed><entry>{links}<source><title>Other</title></source><title>T</title>{body}</entry></feed>")
    };
    for feed in [
        format!("<rss><channel><title>Site</title><item/>{item}</channel></rss>"),
        format!("<rdf:RDF><channel/>{item}</rdf:RDF>"),
        entry(
            r#"<summary>Short</summary><content type="xhtml"><div><p>Fish &amp; <i>chips</i>!<br/></p></div></content>"#,
        ),
        entry(r#"<content src="/elsewhere"/><summary type="html"><![CDATA[<p>Fish &amp; chips!]]></summary>"#),
    ] {
        let options = of_kind("feed").post("/a?b&c").format(pagelens::Format::Text).feed(&feed);
        let context = comment_context("", &options).unwrap();
        assert!(
            context.content.ends_with("Title: T\nSource: https://example.com/s/\n\nFish & chips!"),
            "{feed}: {}",
            context.content
        );
    }
}

#[test]
fn an_atom_title_is_text_whatever_its_type() {
    for title in [
        r#"<title>Owl &amp; &lt;b> café</title>"#,
        r#"<title type="html">&lt;em>Owl&lt;/em> &amp;amp; &amp;lt;b>&lt;br>caf&amp;eacute;</title>"#,
        r#"<title type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><em>Owl</em> &amp; &lt;b> caf&#233;</div></title>"#,
    ] {
        let options = of_kind("feed").post("owl").feed(ATOM.replace("<title>Owl</title>", title));
        assert_eq!(comment_context("", &options).unwrap().title.unwrap(), "Owl & <b> café");
    }
}

#[test]
fn only_feeds_on_the_pages_own_site_are_wanted() {
    let link = |href: &str| format!("<link rel=alternate type=application/rss+xml href={href}>");
    let html = format!("{}{}<p>Page", link("https://elsewhere.example/rss"), link("memos.xml"));
    let context = comment_context(&html, &of_kind("feed").post("7")).unwrap();
    assert_eq!(wanted(&context), [(SiteDocument::Feed, "https://example.com/s/memos.xml")]);
}

#[test]
fn a_feed_without_the_post_gives_the_page_and_says_why() {
    let deep = format!("<rss><channel>{}", "<a:b>".repeat(100_000));
    for (feed, cause) in [(RSS, "no entry"), ("<html>", "cannot be read"), (&deep, "nests")] {
        let context = comment_context("<p>Page", &of_kind("feed").post("8").feed(feed)).unwrap();
        assert_eq!(body(&context), "Page");
        assert!(context.warnings.last().unwrap().message.contains(cause), "{:?}", context.warnings);
    }
}

#[test]
fn llms_txt_may_have_headings_and_a_base_line_and_a_page_may_say_where_it_is() {
    let text = "# Towpath\nBase URL: https://example.com/\n\n> A boat.\n### Crew\nTwo of us.\n\n## Posts\n- [One](1)";
    let full = comment_context("<p>Hello", &of_kind("guestbook").llms_txt(text)).unwrap();
    assert!(full.content.ends_with("Site: Towpath\n\nA boat.\n\n### Crew\n\nTwo of us."), "{}", full.content);
    let wants = |href: &str| {
        let context = comment_context(&format!("<link rel=describedby href={href}><p>Hello"), &of_kind("guestbook"));
        context.unwrap().wants.into_iter().map(|want| want.url).collect::<Vec<_>>()
    };
    assert_eq!(wants("/boat/llms.txt"), ["https://example.com/boat/llms.txt", "https://example.com/llms.txt"]);
    assert_eq!(wants("https://example.org/llms.txt"), ["https://example.com/llms.txt"]);
}
