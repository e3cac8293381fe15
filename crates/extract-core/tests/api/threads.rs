//! Every post of a thread, and every comment that is asked for, is kept whole with its speaker.

use pagelens::{Format, Kind, Options, extract};

use crate::main_content::{PARAGRAPHS, content, other_news, story};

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
