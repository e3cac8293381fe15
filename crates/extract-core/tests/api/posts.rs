//! `include=posts`.

use pagelens::{Include, Options, Scope, extract};

use crate::main_content::paragraphs;

fn posts_with(html: &str, options: Options) -> Vec<String> {
    let posts = extract(html, &options.include([Include::Posts])).unwrap().posts.unwrap();
    let line = |post: pagelens::Post| {
        [post.speaker.unwrap_or_default(), post.date.unwrap_or_default(), post.content].join("|")
    };
    posts.into_iter().map(line).collect()
}

fn of_corpus(name: &str) -> Vec<String> {
    let path = format!("{}/../../corpus/{name}.html", env!("CARGO_MANIFEST_DIR"));
    posts_with(&std::fs::read_to_string(path).unwrap(), Options::default())
}

fn under_story(comments: &str) -> Vec<String> {
    let html = format!(
        "<article class='post has-comments'><h1>Wall</h1><p class=author>Cy Ward</p>{}</article>{comments}",
        paragraphs()
    );
    let posts = posts_with(&html, Options::default());
    assert_eq!(posts, posts_with(&html, Options::default().scope(Scope::Page)));
    posts
}

#[test]
fn a_threads_posts_have_their_speakers_and_dates_wherever_those_stand() {
    let above = of_corpus("forum--phpbb");
    assert_eq!(above.len(), 4);
    assert!(
        above[0].starts_with("lowgear|2025-05-01|I get one sharp click") && above[0].ends_with("What have I missed?")
    );
    assert!(above[2].starts_with("mudguard77|2025-05-03|> lowgear wrote: one sharp click per turn\n\nMine did that."));
    assert_eq!(of_corpus("forum--discuz-zh")[3], "一条小斑马|2025-06-12|明白了，先管住手，下周再来汇报。");
    let below = of_corpus("forum--question-answers");
    assert!(
        below[1].starts_with("offbyone|2025-03-04|The loop keeps") && below[1].ends_with("if r]\n```"),
        "{below:?}"
    );
}

#[test]
fn a_reply_is_a_post_of_its_own_outside_the_list_that_arranges_it() {
    let posts = of_corpus("guestbook--wordpress-zh");
    assert_eq!(
        posts[..2],
        ["刨花满地|2025-11-03|照着你的图纸做了一张小板凳，孩子天天搬着到处跑。", "船坞主人||有人用就是最好的包浆。"]
    );
    assert_eq!(posts.len(), 5);
}

#[test]
fn comments_are_found_without_the_option_and_without_their_buttons_and_form() {
    let comment = |name: &str, day: u8, text: &str| {
        format!(
            "<li class='comment comment-author-{name}'><article><footer class=comment-meta><div class='comment-author vcard'>\
             <b class=fn>{name}</b> <span class=says>says:</span></div><div class=comment-metadata><a href=#c>\
             <time datetime=2024-03-0{day}>3 days ago</time></a></div></footer><div class=comment-content>{text}</div>\
             <div class=reply><a href=#r>Reply</a></div></article>"
        )
    };
    let list = [
        comment("Ann", 5, "<p>Thanks!"),
        comment("Bo", 6, "<p>See you on 9 May 2024, if it is dry.<ul><li>Boots<li>Tea</ul>"),
    ];
    let html = format!(
        "<div id=comments><h2>2 comments</h2><ol>{}</ol><form><label class=name>Name</label></form></div>",
        list.concat()
    );
    assert_eq!(
        under_story(&html),
        ["Ann|2024-03-05|Thanks!", "Bo|2024-03-06|See you on 9 May 2024, if it is dry.\n\n- Boots\n- Tea"]
    );
}

#[test]
fn comments_with_no_named_parts_are_told_apart_by_their_boxes() {
    let html = "<section class=comments><div class=comment><p><strong>Ann</strong><p>It held well.</div>\
                <div class=comment><p>Not at our end.</div></section>";
    assert_eq!(under_story(html), ["Ann||It held well.", "||Not at our end."]);
}

#[test]
fn an_article_and_the_sites_latest_comments_are_no_posts() {
    let widget = "<aside><ul class=recent-comments><li><span class=comment-author>Ann</span> on another story, at length</ul></aside>";
    assert_eq!(under_story(widget), [""; 0]);
}

#[test]
fn an_opening_post_in_a_markup_of_its_own_has_its_speaker_too() {
    let [first, second, third] = crate::main_content::PARAGRAPHS;
    let reply = |name: &str, text: &str| {
        format!(
            "<div class=post><p class=author><a href=#p>Post</a> by <a class=username href=/u/{name}>{name}</a></p>\
             <div class=message><p>{text}</p></div></div>"
        )
    };
    let html = format!(
        "<h1>The wall</h1><section><header><a href=/user/7>Ann</a></header><blockquote>{first}</blockquote></section>{}{}",
        reply("Bo", second),
        reply("Cy", third)
    );
    let posts = posts_with(&html, Options::default().kind(pagelens::Kind::Forum));
    assert_eq!(posts, [format!("Ann||> {first}"), format!("Bo||{second}"), format!("Cy||{third}")]);
}
