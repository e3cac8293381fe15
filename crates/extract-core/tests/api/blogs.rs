//! A blog's special pages, in shapes that the corpus lacks, and the posts that resemble them.

use pagelens::{Extraction, Kind, Options, extract};

use crate::main_content::{other_news, story};

fn blog_page(title: &str, body: &str) -> Extraction {
    let html = format!(
        "<meta name=generator content=Hexo><title>{title}</title><nav><a href=/>首页</a> <a href=/about>关于</a></nav>\
         <main><h1>{title}</h1>{body}<footer class=site-footer><p>Built with a theme<p>© 2025</footer></main>"
    );
    extract(&html, &Options::default()).unwrap()
}

#[test]
fn bare_names_make_a_links_page_even_beside_long_rules() {
    let cards: String =
        (0..6).map(|n| format!("<div class=card><a href=https://site{n}.example/>小站{n}</a></div>")).collect();
    let rules = "<p>如果您的站点长期无法访问，或者出现了不合适的内容，我会在不通知的情况下移除链接，请谅解。".repeat(4);
    let page = blog_page("朋友们", &format!("<div>{cards}</div>{rules}"));
    assert_eq!((page.kind, page.content.matches(".example/)").count()), (Kind::Links, 6));
}

#[test]
fn the_sites_footer_is_no_entry_even_inside_main() {
    let cards: String =
        (0..6).map(|n| format!("<div><a href=https://site{n}.example/>Site {n}</a><p>Notes on boats</div>")).collect();
    let page = blog_page("Links", &cards);
    assert!(page.kind == Kind::Links && !page.content.contains("Built with"), "{}", page.content);
}

#[test]
fn a_post_about_a_guestbook_is_none() {
    let text = "<p>先在主题的配置里打开评论，再新建一个页面，最后把它加到菜单里就可以了。".repeat(3);
    assert_eq!(
        ["给博客加个留言板", "留言板"].map(|title| blog_page(title, &text).kind == Kind::Guestbook),
        [false, true]
    );
}

#[test]
fn a_feed_may_space_its_dates_and_be_made_of_its_owners_comments() {
    for (list, class) in [("id=timeline", "moment"), ("id=comments", "comment")] {
        let post =
            |n| format!("<div class={class}><div>2025 年 11 月 {n} 日</div><p>第{n}天，又下雪了，没有出门。</div>");
        let page = blog_page("时光机", &format!("<div {list}>{}</div>", (1..5).map(post).collect::<String>()));
        assert_eq!((page.kind, page.content.matches("11 月").count()), (Kind::Feed, 4), "{}", page.content);
    }
}

#[test]
fn an_article_that_recommends_sites_is_no_links_page() {
    let entry =
        |n| format!("<p><a href=https://site{n}.example/>Site {n}</a> says: {}<p>I read it every week.", other_news(n));
    let html =
        story("<meta property=article:published_time content=2025-03-03><h1>Six sites that I read this year</h1>", "")
            .replace("<article>", "<article class=post>")
            .replace("</article>", &format!("{}</article>", (0..6).map(entry).collect::<String>()));
    assert_eq!(extract(&html, &Options::default()).unwrap().kind, Kind::Article);
}

const JOTTINGS: [&str; 4] = [
    "Sharpened every knife in the house.",
    "The heron is back on the weir.",
    "Found the missing glove inside the other glove.",
    "First frost, and the dahlias did not see it coming.",
];

fn at(path: &str, title: &str, body: &str) -> Extraction {
    let html = format!(
        "<meta name=generator content=Hugo><title>{title}</title><nav><a href=/>Eaves</a> <a href=/about>About</a></nav>\
         <main><article><h1>{title}</h1><div class=text>{body}</div></article></main><footer>© 2025 Eaves</footer>"
    );
    extract(&html, &Options::default().url(format!("https://eaves.example{path}"))).unwrap()
}

fn jottings(layout: &str) -> String {
    (1..)
        .zip(JOTTINGS)
        .map(|(n, text)| layout.replace("DATE", &format!("2025-0{n}-14")).replace("TEXT", text))
        .collect()
}

#[test]
fn a_feed_may_be_written_out_as_one_text() {
    for layout in ["<h3>DATE</h3><p>TEXT</p>", "<li><b>DATE</b> TEXT</li>", "<p>TEXT</p><p><i>DATE</i></p><hr>"] {
        for (path, title) in [("/s/", "Memos"), ("/microblog/", "Small things")] {
            let page = at(path, title, &jottings(layout));
            assert_eq!(page.kind, Kind::Feed, "{layout} at {path}");
            assert!(JOTTINGS.iter().all(|text| page.content.contains(text)), "{}", page.content);
        }
    }
}

#[test]
fn a_post_is_no_feed_whatever_its_shape_or_name() {
    let cards = jottings("<div class=day><div>DATE</div><p>TEXT</p></div>");
    assert_eq!(at("/s/", "Odds", &cards).kind, Kind::Feed);
    for (path, title) in [("/2025/05/01/notes/", "Notes"), ("/posts/week/", "Odds"), ("/archives/17/", "Moments")] {
        assert_ne!(at(path, title, &cards).kind, Kind::Feed, "{path}");
    }
    assert_ne!(at("/v4/", "Release notes", &jottings("<h3>DATE</h3><p>TEXT</p>")).kind, Kind::Feed);
}

#[test]
fn a_guestbook_is_known_by_its_name_or_by_being_there_for_its_comments() {
    let comments = jottings("<li class=comment><b class=comment-author>wren</b><time>DATE</time><p>TEXT</p></li>");
    let body = format!("<p>The kettle is on.</p><ol class=comments>{comments}</ol>");
    for (path, title, is_guestbook) in [
        ("/porch/", "The porch", true),
        ("/2025/05/01/porch/", "The porch", false),
        ("/about/", "Me", false),
        ("/a/b/", "✍️ 给我留言 | Guestbook", true),
        ("/2025/05/01/message/", "Message in a bottle", false),
        ("/help/errors/", "Error messages", false),
    ] {
        assert_eq!(at(path, title, &body).kind == Kind::Guestbook, is_guestbook, "{title} at {path}");
    }
}

#[test]
fn an_archive_may_give_only_the_day_and_stand_in_a_column_named_after_the_sidebar() {
    let entry = |(n, text)| format!("<li>{n}日 <a href=/p/{n}>{text}</a></li>");
    let list: String = (11..).zip(JOTTINGS).map(entry).collect();
    let html = format!(
        "<title>归档</title><aside class=sidebar><p>{}</p></aside><main class=sidebar-shift><h1>归档</h1><ul>{list}</ul></main>",
        other_news(0)
    );
    let page = extract(&html, &Options::default()).unwrap();
    assert_eq!((page.kind, page.content.matches("](/p/").count()), (Kind::Archive, 4), "{}", page.content);
}
