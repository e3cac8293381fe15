//! `modified`, `tags`, `image`, `canonical` and `next_page`.

use pagelens::{Extraction, Options, extract};

fn at(path: &str, html: &str) -> Extraction {
    extract(html, &Options::default().url(format!("https://example.com{path}"))).unwrap()
}

fn read(html: &str) -> Extraction {
    at("/a/story", html)
}

fn linked(json: &str) -> String {
    format!(r#"<script type=application/ld+json>{{"@type": "Article", {json}}}</script>"#)
}

#[test]
fn a_revision_is_declared_or_labelled_and_is_never_the_publication() {
    for html in [
        &*linked(r#""dateModified": "2024-03-09T10:00:00Z""#),
        "<meta property=article:modified_time content=2024-03-09>",
        "<h1>Wall</h1><p>Published 5 March 2024. Updated 9 March 2024</p>",
        "<h1>Wall</h1><p>5 March 2024</p><p>Last updated: <time datetime=2024-03-09>Saturday</time>",
    ] {
        assert_eq!(read(html).modified.as_deref(), Some("2024-03-09"), "{html}");
    }
    assert_eq!(read("<h1>Wall</h1><p>Published 5 March 2024</p>").modified, None);
}

#[test]
fn tags_come_from_the_most_exact_source() {
    let (keywords, links) =
        ("<meta name=keywords content='news, 海，News,'>", "<a rel='category tag' href=/t>#Sea walls</a>");
    assert_eq!(read(keywords).tags, ["news", "海"]);
    assert_eq!(read(&format!("{keywords}{links}<aside><a rel=tag href=/u>Other</a></aside>")).tags, ["Sea walls"]);
    assert_eq!(read(&format!("{links}{}", linked(r#""keywords": ["Tides", "Moon"]"#))).tags, ["Tides", "Moon"]);
    assert_eq!(read("<meta property=article:tag content=A1><meta property=article:tag content=B2>").tags, ["A1", "B2"]);
}

#[test]
fn the_image_and_the_canonical_address_are_resolved_and_never_a_script() {
    let page = read("<meta property=og:image content='i.jpg?a&amp;copy=1'><link rel=canonical href=../story>");
    assert_eq!(page.image.unwrap(), "https://example.com/a/i.jpg?a&copy=1");
    assert_eq!(
        (page.canonical.unwrap(), page.url.unwrap()),
        ("https://example.com/story".into(), "https://example.com/a/story".into())
    );
    assert_eq!(read(&linked(r#""image": [{"url": "\/j.png"}]"#)).image.unwrap(), "https://example.com/j.png");
    let page = read("<meta property=og:image content=javascript:a()><link rel=canonical href=javascript:a()>");
    assert_eq!((page.image, page.canonical), (None, None));
}

#[test]
fn the_next_page_is_declared_labelled_or_numbered() {
    for (path, html, next) in [
        ("/story", "<link rel=next href=/story-continued>", "/story-continued"),
        ("/story", "<a rel=next href='?page=2#top'>More of this story</a>", "/story?page=2"),
        ("/story", "<a href=/rest>Next page »</a>", "/rest"),
        ("/a/story.html", "<a href=story_2.html><span>下一页</span></a>", "/a/story_2.html"),
        ("/thread-7-2-1.html", "<a href=thread-7-3-1.html>›</a>", "/thread-7-3-1.html"),
        ("/t?id=4&start=15", "<a href='?id=4&start=30' aria-label=Next><i></i></a>", "/t?id=4&start=30"),
        ("/story/", "<p>Pages: 1 <a href=/story/2/>2</a> <a href=/story/3/>3</a>", "/story/2/"),
        (
            "/story/page/2",
            "<a href=/story/page/1>1</a> <a href=/story/page/4>4</a> <a href=/story/page/3>3</a>",
            "/story/page/3",
        ),
    ] {
        assert_eq!(at(path, html).next_page, Some(format!("https://example.com{next}")), "{html}");
    }
    assert_eq!(extract("<a href='?page=2'>Next</a>", &Options::default()).unwrap().next_page.unwrap(), "?page=2");
}

#[test]
fn the_next_article_or_chapter_is_not_the_next_page() {
    for html in [
        "<link rel=next title='Installing' href=install.html>",
        "<a rel=next href=/posts/8>Why the wall held</a>",
        "<a href=/posts/8>Next post</a>",
        "<a href=/other>Next</a>",
        "<a href=/posts/7/comment-page-2>Next</a>",
        "<a href=https://example.org/posts/7?page=2>Next</a>",
        "<link rel=next href=#more><a href=#fn2>2</a>",
    ] {
        assert_eq!(at("/posts/7", html).next_page, None, "{html}");
    }
}
