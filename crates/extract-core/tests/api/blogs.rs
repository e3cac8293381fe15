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

/// A page of a static blog. Without a `path` it has no address.
fn themed(path: Option<&str>, head: &str, body: &str) -> Extraction {
    let html = format!("<meta name=generator content='Hexo 8'>{head}<body><nav><a href=/>Eaves</a></nav>{body}");
    let options = path.iter().fold(Options::default(), |all, path| all.url(format!("https://eaves.example{path}")));
    extract(&html, &options).unwrap()
}

const TITLES: [&str; 4] = ["Jam", "Odd socks", "Ladders", "A wet week"];

fn titles(layout: &str) -> String {
    let entry = |(n, title)| {
        let entry = layout.replace("TITLE", title).replace("HREF", &format!("/post{n}/"));
        entry.replace("DATE", &format!("2025-0{}-14", n + 1)).replace("TEXT", &other_news(n))
    };
    (0..).zip(TITLES).map(entry).collect()
}

fn has_titles(page: &Extraction) -> bool {
    TITLES.iter().all(|title| page.content.contains(title))
}

const TEASER: &str = "<div class=recent-item><a class=title href=HREF>TITLE</a><div class=meta><time>DATE</time></div>\
                      <div>TEXT</div><a class=more href=HREF#more>Go on</a></div>";

#[test]
fn a_home_page_and_its_later_pages_keep_each_posts_title_and_text() {
    let whole = "<article><header><h2><a href=HREF>TITLE</a></h2><time>DATE</time></header><p>TEXT<p>TEXT</article>";
    for layout in [TEASER, whole] {
        for path in [Some("/"), Some("/page/2/"), Some("/posts/2/"), Some("/tags/boats/"), None] {
            let page = themed(path, "<title>Eaves</title>", &format!("<main>{}</main>", titles(layout)));
            assert_eq!(page.kind, Kind::Listing, "{layout} at {path:?}");
            assert!(has_titles(&page) && (0..4).all(|n| page.content.contains(&other_news(n))), "{}", page.content);
        }
    }
}

#[test]
fn a_short_post_above_teasers_of_others_is_no_listing() {
    let head = "<title>Snow</title><meta property=article:published_time content=2025-03-03>";
    let body = format!("<main><article><h1>Snow</h1><p>{}</article><div>{}</div></main>", JOTTINGS[3], titles(TEASER));
    for path in ["/2025/03/03/snow/", "/blog/snow/"] {
        let page = themed(Some(path), head, &body);
        assert!(page.kind == Kind::Article && page.content.contains(JOTTINGS[3]), "{path}: {:?}", page.kind);
    }
}

#[test]
fn a_post_with_a_feeds_name_is_known_by_its_type_or_by_its_own_tags() {
    let declared = "<meta property=og:type content=article><meta property=article:published_time content=2025-06-01>";
    let (plain, tag) = ("<h3>DATE</h3><p>TEXT</p>", "<div><a href=/tags/garden/>garden</a></div>");
    let tagged = format!("<div class=day><div>DATE</div><p>TEXT</p>{tag}</div>");
    for (head, layout, after, is_feed) in
        [("", plain, "", true), ("", &tagged, "", true), (declared, plain, "", false), ("", plain, tag, false)]
    {
        for path in [Some("/odds/"), None] {
            let body = format!("<main><h1>Notes</h1><div>{}</div>{after}</main>", jottings(layout));
            let page = themed(path, &format!("<title>Notes</title>{head}"), &body);
            assert_eq!(page.kind == Kind::Feed, is_feed, "{head}{layout}{after}");
        }
    }
}

#[test]
fn a_blogs_folder_holds_posts_unless_the_address_names_a_kind() {
    let text = jottings("<h3>DATE</h3><p>TEXT</p>");
    assert_eq!(["/blog/memos/", "/blog/odds/"].map(|path| at(path, "Notes", &text).kind == Kind::Feed), [true, false]);
}

#[test]
fn a_post_about_links_needs_more_of_them_than_its_credits() {
    let links = |count| -> String {
        (0..count).map(|n| format!("<p><a href=https://site{n}.example/>A site about boats</a>")).collect()
    };
    let kinds = [2, 5].map(|count| at("/2025/05/01/l/", "On links", &format!("<p>They rot.{}", links(count))).kind);
    assert_eq!(kinds.map(|kind| kind == Kind::Links), [false, true]);
}

#[test]
fn a_main_element_is_no_sidebar_whatever_it_or_its_wrapper_is_called() {
    let (invitation, about) = ("The kettle is on, so come in.", format!("<p>{}", other_news(0)).repeat(2));
    for layout in [
        "<main class='layout no-aside'><p>TEXT</main><aside>ABOUT</aside>",
        "<div>ABOUT</div><div class=sidebar-left><aside>Wren</aside><section id=main><p>TEXT</section></div>",
        "<div class=panel>ABOUT</div><main><p>TEXT</p><aside>Wren</aside></main>",
    ] {
        let body = layout.replace("TEXT", invitation).replace("ABOUT", &about);
        let page = themed(Some("/guestbook/"), "<title>Guestbook</title>", &body);
        assert!(page.kind == Kind::Guestbook && page.content.contains(invitation), "{layout}: {}", page.content);
        assert!(!page.content.contains("Wren"), "{layout}: {}", page.content);
    }
}

#[test]
fn a_list_of_posts_before_the_main_element_makes_no_archive_or_guestbook() {
    let list = format!("<ul>{}</ul>", titles("<li><a href=HREF>TITLE, and what came of it</a> DATE").repeat(3));
    let page = |body: String| themed(Some("/now/"), "<title>Now</title>", &body);
    let before = page(format!("<div class=panel>{list}</div><main><p>{}</main>", JOTTINGS[0]));
    assert!(!matches!(before.kind, Kind::Archive | Kind::Guestbook), "{:?}", before.kind);
    assert_eq!(page(format!("<main>{list}</main>")).kind, Kind::Archive);
}

#[test]
fn an_archives_dates_may_stand_apart_from_its_titles_or_be_years_alone() {
    let apart = titles("<div class=row><p><a class=title href=HREF>TITLE</a><p>Wren<p>3 min<p>DATE</div>");
    let by_year = format!("<h2>2025</h2><ul>{}</ul>", titles("<li><a href=HREF>TITLE</a>"));
    let yearless = by_year.replace("2025", "Boats");
    for (title, list, is_archive) in [
        ("Eaves", &apart, true),
        ("Archive", &by_year, true),
        ("Prizes", &by_year, false),
        ("Archive", &yearless, false),
    ] {
        let page = themed(None, &format!("<title>{title}</title>"), &format!("<main>{list}</main>"));
        assert_eq!(page.kind == Kind::Archive && has_titles(&page), is_archive, "{title}: {list}");
    }
}

#[test]
fn a_months_archive_may_have_one_post() {
    let body = "<main><h1>May</h1><ul><li><time>05-14</time> <a href=/jam/>Jam and other failures</a></ul></main>";
    let kinds = ["/archives/2025/05/", "/may/"].map(|path| themed(Some(path), "<title>May</title>", body).kind);
    assert_eq!(kinds.map(|kind| kind == Kind::Archive), [true, false]);
}

#[test]
fn a_named_feed_may_leave_its_dates_to_a_script() {
    let cards = jottings("<div class=day><div class=date>…</div><p>TEXT</p></div>");
    assert_eq!(["Memos", "Odds"].map(|title| at("/s/", title, &cards).kind == Kind::Feed), [true, false]);
}

#[test]
fn the_widgets_beside_an_empty_feed_are_not_its_posts() {
    let recent = titles("<div class=aside-item><a href=HREF>TITLE</a> <time>DATE</time></div>");
    let widgets = format!("<div class=box><b>New</b><div>{recent}</div></div><div class=box><p>Posts<p>14</div>");
    let page = themed(Some("/memos/"), "<title>Memos</title>", &format!("<main><h1>Memos</h1>{widgets}</main>"));
    assert_ne!(page.kind, Kind::Feed);
}

#[test]
fn a_manuals_site_may_have_a_guestbook_but_its_messages_are_none() {
    let kind = |title: &str| {
        let html =
            format!("<meta name=generator content=mkdocs-1.6><title>{title}</title><h1>{title}</h1><p>Write one.");
        extract(&html, &Options::default()).unwrap().kind
    };
    assert_eq!(["Guestbook", "Messages"].map(kind), [Kind::Guestbook, Kind::Documentation]);
}

#[test]
fn an_entrys_own_side_is_no_sidebar() {
    let list = titles("<div class=row><div class=left-side><h3><a href=HREF>TITLE</a></h3><p>DATE</div></div>");
    let beside = titles("<div class=row><p><a href=HREF>Popular</a><p>DATE</div>");
    let body = format!("<main><h1>Archive</h1><div>{list}</div><div class=sidebar>{beside}</div></main>");
    let page = themed(None, "<title>Archive</title>", &body);
    assert!(page.kind == Kind::Archive && has_titles(&page) && !page.content.contains("Popular"), "{}", page.content);
}

#[test]
fn a_tagged_post_that_lists_other_posts_is_no_archive() {
    let title = "Everything that I have written about sheds";
    let head = format!("<title>{title}</title><meta property=article:published_time content=2025-06-01>");
    let list = titles("<li>DATE <a href=HREF>TITLE, and what came of it in the end</a>").repeat(2);
    let is_archive =
        |after| themed(None, &head, &format!("<h1>{title}</h1><ul>{list}</ul>{after}")).kind == Kind::Archive;
    assert_eq!(["", "<p><a href=/tags/sheds/>sheds</a>"].map(is_archive), [true, false]);
}

#[test]
fn a_short_post_is_read_in_a_wrapper_that_a_script_reveals() {
    let prose = format!("<p>{}", other_news(0));
    for (tag, shown, is_read) in [("article", "", true), ("div", "", false), ("article", &prose, false)] {
        let body = format!("{shown}<div id=all><{tag}><h2>Frost</h2><p>Cold again.</{tag}></div>");
        let page = themed(None, "<style>#all { display: none }</style>", &body);
        assert_eq!(page.content.contains("Cold again."), is_read, "{body}");
    }
}

#[test]
fn a_home_page_keeps_the_introduction_in_its_header() {
    let body = format!(
        "<header class=hero><h1>Eaves</h1><p>{}</header><main>{}</main>",
        other_news(7).repeat(2),
        titles(TEASER)
    );
    let page = themed(Some("/"), "<title>Eaves</title>", &body);
    assert!(page.kind == Kind::Listing && page.content.contains(&other_news(7)), "{}", page.content);
}
