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
