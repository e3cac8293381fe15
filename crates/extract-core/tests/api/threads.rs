//! Every post of a thread, and every comment that is asked for, is kept whole with its speaker.

use pagelens::{Format, Kind, Links, Options, extract};

use crate::main_content::{PARAGRAPHS, content, other_news, paragraphs, story};

const SPEAKERS: [&str; 4] = ["tern", "mooring_7", "tern", "old_quay"];

/// Four posts, each after what `about` says of its speaker. The last ends on `ending`.
fn thread(about: impl Fn(usize, &str) -> String, ending: &str) -> String {
    let post = |(n, name): (usize, &&str)| {
        let ending = if n + 1 == SPEAKERS.len() { ending } else { "" };
        format!("<div class=post>{}<div class=postbody><p>{}</p>{ending}</div></div>", about(n, name), other_news(n))
    };
    let html = format!(
        "<title>What stays open?</title><nav><a href=/>Board index</a></nav><h1>What stays open?</h1>\
         <div class=thread>{}</div><footer>All times are UTC. All rights reserved.</footer>",
        SPEAKERS.iter().enumerate().map(post).collect::<String>()
    );
    let options = Options::default().url("https://example.com/forum/viewtopic.php?t=7").format(Format::Text);
    let page = extract(&html, &options).unwrap();
    assert_eq!(page.kind, Kind::Forum);
    page.content
}

#[test]
fn the_speaker_is_the_name_and_not_the_rank_or_place_beside_it() {
    let about = |n: usize, name: &str| {
        // Staff get markup of their own.
        let name = if n.is_multiple_of(2) { name.to_owned() } else { format!("<span class=staff>{name}</span>") };
        let place = ["Bergen", "Cork", "Bergen", "Brest"][n];
        format!(
            "<section class=message-user><h4 class=message-name><a class=username href=/members/{n}>{name}</a></h4>\
             <dl><dt>Messages<dd>{n}51</dl><dl><dt>Location<dd><a href=/map?{place}>{place}</a></dl></section>"
        )
    };
    let content = thread(about, "");
    let speakers: Vec<&str> = content.lines().filter(|line| SPEAKERS.contains(line)).collect();
    assert_eq!(speakers, SPEAKERS, "{content}");
    assert!(!content.contains("Cork"), "{content}");
}

#[test]
fn a_post_keeps_its_own_list_and_quotation() {
    let about = |n, name: &str| format!("<a class=author href=/u/{n}>{name}</a>");
    let content = thread(about, "<blockquote><div>Closed on Mondays</div></blockquote><ul><li>rope<li>tar</ul>");
    assert!(content.ends_with("Closed on Mondays\n\nrope\ntar"), "{content}");
}

#[test]
fn a_comment_keeps_its_author_but_not_its_reply_link_nor_the_form_below() {
    let comment = |name: &str| {
        format!(
            "<li class='comment comment-author-{name}'><footer class=comment-meta><div class='comment-author vcard'>\
             {name} says:</div></footer><p>Good work.</p><div class=reply><a class=comment-reply-link href=#r>Reply</a></div>"
        )
    };
    let comments = format!(
        "</article><div id=comments><ol>{}{}<li class=pingback>Pingback: Walls</ol></div>\
         <div id=respond><h3>Leave a Reply</h3><p>Your address is not shown.</div>",
        comment("tern"),
        comment("old_quay")
    );
    let html = story("<h1>Rebuilding the wall</h1>", "").replace("</article>", &comments);
    let text = content(&html, Options::default().format(Format::Text).comments(true));
    let after_story: Vec<&str> =
        text.split(PARAGRAPHS[2]).last().unwrap().lines().filter(|line| !line.is_empty()).collect();
    assert_eq!(after_story, ["tern says:", "Good work.", "old_quay says:", "Good work."]);
}

fn markdown(posts: &str) -> String {
    let html =
        format!("<title>What stays open?</title><nav><a href=/>Board index</a></nav><h1>What stays open?</h1>{posts}");
    content(&html, Options::default().kind(Kind::Forum).links(Links::Text))
}

#[test]
fn a_line_parts_the_posts_wherever_their_speakers_stand() {
    for at_foot in [false, true] {
        let post = |(n, name): (usize, &&str)| {
            let speaker = format!(
                "<div><div class=user-time>Monday</div><div class=user-info><a href=/u/{n}>{name}</a></div></div>"
            );
            let text = format!("<div class=postbody><p>{}</p></div>", other_news(n));
            format!("<div class=post>{}</div>", if at_foot { text + &speaker } else { speaker + &text })
        };
        let content = markdown(&format!("<div>{}</div>", SPEAKERS.iter().enumerate().map(post).collect::<String>()));
        let posts: Vec<&str> = content.split("\n\n---\n\n").collect();
        assert_eq!(posts.len(), SPEAKERS.len(), "{content}");
        assert!((0..4).all(|n| posts[n].contains(SPEAKERS[n]) && posts[n].contains(&other_news(n))), "{content}");
    }
}

#[test]
fn the_label_of_a_quotation_never_stands_without_it() {
    let post = |(n, name): (usize, &&str)| {
        let quote = format!("<blockquote><cite>tern wrote:</cite><div>{}</div></blockquote>", other_news(0));
        let quote = if n > 0 { &*quote } else { "" };
        format!(
            "<div class=post><a class=author href=/u/{n}>{name}</a><div class=postbody>{quote}<p>{}</div></div>",
            other_news(n)
        )
    };
    let content = markdown(&format!("<div>{}</div>", SPEAKERS.iter().enumerate().map(post).collect::<String>()));
    assert_eq!(content.matches("tern wrote:").count(), content.matches(&other_news(0)).count() - 1, "{content}");
}

#[test]
fn remarks_under_an_answer_are_kept_but_not_their_buttons() {
    let remark = |n: usize| {
        let month = ["January", "February", "March", "April", "May", "June", "July", "August"][n];
        format!(
            "<li class=comment><span>That was so until {month}, as far as I recall, but the timetable has changed since"
        )
    };
    let answer = |n: usize| {
        let remarks = format!("<ul class=comments>{}{}</ul><a href=#>Add</a>", remark(n), remark(n + 4));
        format!(
            "<div class=answer><div class=postbody><p>{}<p>{}</div>{remarks}</div>",
            other_news(n),
            other_news(n + 4)
        )
    };
    let content = markdown(&format!("<div>{}</div>", (0..4).map(answer).collect::<String>()));
    assert_eq!(["That was so", "Add"].map(|text| content.matches(text).count()), [8, 0], "{content}");
}

/// The page has no address, and no name that a forum's engine would give.
fn unnamed(lead: &str, entry: impl Fn(usize, &str) -> String) -> pagelens::Extraction {
    let entries: String = SPEAKERS.iter().enumerate().map(|(n, name)| entry(n, name)).collect();
    let html = format!("<nav><a href=/>Home</a></nav><div><h1>What stays open?</h1>{lead}<div>{entries}</div></div>");
    extract(&html, &Options::default().links(Links::Text)).unwrap()
}

#[test]
fn people_who_take_turns_from_the_headline_on_make_a_thread() {
    let letter = |n: usize, name: &str| {
        format!("<div class=mail><div class=name>{name}</div><div>{n}1 May</div><div>{}</div></div>", other_news(n))
    };
    let page = unnamed("", letter);
    let posts: Vec<&str> = page.content.split("\n\n---\n\n").collect();
    assert_eq!((page.kind, posts.len()), (Kind::Forum, SPEAKERS.len()), "{}", page.content);
    assert!((0..4).all(|n| posts[n].contains(SPEAKERS[n]) && posts[n].contains(&other_news(n))), "{}", page.content);

    assert_ne!(unnamed(&paragraphs(), letter).kind, Kind::Forum);
    let title = |n: usize| format!("<h2><a href=/{n}>A longer title for the story of day {n}</a></h2></div>");
    let teaser = |n: usize, name: &str| letter(n, name).replace("</div></div>", &format!("</div>{}", title(n)));
    assert_ne!(unnamed("", teaser).kind, Kind::Forum);
}

#[test]
fn no_line_stands_between_a_speaker_and_a_post_that_is_no_longer_than_the_byline() {
    let post = |(n, name): (usize, &&str)| {
        format!(
            "<div class=entry><p class=line><a href=/u/{n}>{name}</a> 12 points, 3 hours ago</p>\
             <div class=said><p>{}</p></div></div>",
            &other_news(n)[..50]
        )
    };
    let content = markdown(&format!("<div>{}</div>", SPEAKERS.iter().enumerate().map(post).collect::<String>()));
    let posts: Vec<&str> = content.split("\n\n---\n\n").collect();
    assert_eq!(posts.len(), SPEAKERS.len(), "{content}");
    assert!((0..4).all(|n| posts[n].contains(SPEAKERS[n]) && posts[n].contains(&other_news(n)[..40])), "{content}");
}

#[test]
fn a_question_keeps_its_speaker_though_its_markup_is_not_the_answers() {
    let post = |(n, name): (usize, &&str)| {
        format!(
            "<div class={}><div class=prose><p>{}</div><div class=signed><div class=by><a href=/u/{n}>{name}</a></div></div></div>",
            if n == 0 { "question" } else { "answer" },
            other_news(n)
        )
    };
    let content = markdown(&SPEAKERS.iter().enumerate().map(post).collect::<String>());
    let posts: Vec<&str> = content.split("\n\n---\n\n").collect();
    assert_eq!(posts.len(), SPEAKERS.len(), "{content}");
    assert!((0..4).all(|n| posts[n].ends_with(SPEAKERS[n]) && posts[n].contains(&other_news(n))), "{content}");
}

#[test]
fn a_post_in_a_table_is_text_and_loses_what_is_under_the_engines_line() {
    let post = |(n, name): (usize, &&str)| {
        let signature = "<div>__________________<br>Fair winds to you all</div>";
        format!(
            "<table><tr><td>{n}1 May<td>#{n}<tr><td><a class=username href=/u/{n}>{name}</a>\
                 <td><div>{}</div>{signature}</table>",
            other_news(n)
        )
    };
    let content = markdown(&SPEAKERS.iter().enumerate().map(post).collect::<String>());
    assert!(!content.contains('|') && !content.contains("Fair winds"), "{content}");
    assert!((0..4).all(|n| content.contains(&other_news(n))), "{content}");
}

#[test]
fn a_line_that_one_author_draws_takes_nothing_with_it() {
    let about = |n, name: &str| format!("<a class=author href=/u/{n}>{name}</a>");
    assert!(thread(about, "<p>__________________<br>And the ferry, too.").ends_with("And the ferry, too."));
}

#[test]
fn a_post_of_bare_text_is_kept_among_posts_in_paragraphs() {
    let post = |(n, name): (usize, &&str)| {
        let text = if n == 2 { "Log in and look.".to_owned() } else { format!("<p>{}", other_news(n)) };
        format!("<div class=entry><a class=author href=/u/{n}>{name}</a><div class=said>{text}</div></div>")
    };
    let content = markdown(&format!("<div>{}</div>", SPEAKERS.iter().enumerate().map(post).collect::<String>()));
    assert!(content.contains("Log in and look."), "{content}");
}

/// Each post in `layout`, with `NAME`, `DAY` and `TEXT` filled in. The third is a few words.
fn laid_out(layout: &str, around: [&str; 2]) -> String {
    let post = |(n, name): (usize, &&str)| {
        let text = if n == 2 { "Mine too.".to_owned() } else { other_news(n) };
        layout.replace("NAME", name).replace("DAY", &format!("2025-04-0{}", n + 1)).replace("TEXT", &text)
    };
    markdown(&[around[0], &SPEAKERS.iter().enumerate().map(post).collect::<String>(), around[1]].concat())
}

#[test]
fn posts_in_a_list_or_in_tables_are_not_kept_or_dropped_as_one_block() {
    let name = "<a class=username href=/members/NAME>NAME</a>";
    let facts = "<dl class=user-stats><dt>Joined<dd>2019<dt>Points<dd>12</dl>";
    let in_list = format!("<li class=message><div class=user>{name}{facts}</div><div class=text>TEXT</div>");
    let in_table = format!(
        "<table><tr><td>DAY<td>#<tr><td><div>{name}</div><div>Points: 12</div><td><div class=text>TEXT</table>"
    );
    for content in [laid_out(&in_list, ["<ol>", "</ol>"]), laid_out(&in_table, ["<div>", "</div>"])] {
        assert!(content.contains("Mine too.") && content.contains("old_quay"), "{content}");
        assert!(!content.contains("Points"), "{content}");
    }
}

#[test]
fn a_speaker_needs_no_class_or_link() {
    let layout = "<div class='flex p-2'><div class=text-xs><b>NAME</b> DAY</div><div class=mt-2><p>TEXT</div></div>";
    let content = laid_out(layout, ["<div>", "</div>"]);
    assert_eq!(
        ["tern", "mooring_7", "old_quay", "---"].map(|it| content.matches(it).count()),
        [2, 1, 1, 3],
        "{content}"
    );
}

#[test]
fn no_delimiter_parts_a_posts_date_from_its_text() {
    let layout = "<tr><td><b>NAME</b><td><table><tr><td><font>Written DAY</font><tr><td><font>TEXT</font></table>";
    let content = laid_out(layout, ["<table>", "</table>"]);
    assert_eq!(content.matches("---").count(), 3, "{content}");
}

#[test]
fn a_post_that_is_a_bare_link_keeps_its_speaker_and_the_next() {
    let post = |(n, name): (usize, &&str)| {
        let text = if n == 2 {
            "<a href=https://tides.example/>tides.example/may</a>".to_owned()
        } else {
            format!("<p>{}", other_news(n))
        };
        format!(
            "<div class=mail><div class=author><a href=/users/{n}>{name}</a></div><div class=t{n}>{text}</div></div>"
        )
    };
    let content = markdown(&format!(
        "<div>{}</div>",
        SPEAKERS
            .iter()
            .enumerate()
            .map(post)
            .collect::<String>()
            .replace("=t0", "=t")
            .replace("=t1", "=t")
            .replace("=t3", "=t")
    ));
    assert!(content.contains("tern\n\ntides.example/may\n\n---\n\nold_quay"), "{content}");
}

#[test]
fn short_answers_are_kept_under_a_long_question_and_a_faq_is_no_thread() {
    let page = |signature: &str| {
        let answer = |(n, text)| {
            format!(
                "<div class=answer><div class=cell><p>{text}</p></div>{}</div>",
                signature.replace('N', &format!("{n}"))
            )
        };
        let answers: String =
            ["Use granite.", "Wait for the neaps.", "Ask the quarry."].into_iter().enumerate().map(answer).collect();
        let html = format!(
            "<nav><a href=/>Home</a></nav><h1>Which stone?</h1><div class=question>{}</div><div>{answers}</div>",
            paragraphs().repeat(3)
        );
        extract(&html, &Options::default()).unwrap()
    };
    let signed = page("<div class=by><a href=/users/N>mason_N</a></div>");
    assert!(signed.kind == Kind::Forum && signed.content.contains("Ask the quarry."), "{}", signed.content);
    assert_ne!(page("").kind, Kind::Forum);
}

#[test]
fn a_table_of_names_in_a_post_is_whole() {
    let rows: String = (1..7).map(|n| format!("<tr><td class=name>Boat {n}<td>{}", 7 * n)).collect();
    let about = |n, name: &str| format!("<a class=author href=/u/{n}>{name}</a>");
    let content = thread(about, &format!("<table><tr><th>Name<th>Score{rows}</table>"));
    assert!((1..7).all(|n| content.contains(&format!("Boat {n}\t{}", 7 * n))), "{content}");
}
