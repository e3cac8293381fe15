//! Markdown and plain text.

use crate::fetching::fetch;
use crate::server::{page, response, serve};
use crate::support::Scratch;

const GUIDE: &str = "\
# Tides

Home | [Next](https://a.example/next) | Share this

High water is at **noon**, ~~not~~ at `12:30`, and $h_1$ is its height.[^1]

## Table

| Day | Height |
|---|---|
| Monday | 4.1 |

- [x] Done
- [ ] Open

> Quoted

```rust
let x = \"<b>\";
```

$$
a < b
$$

[^1]: In metres.";

fn site(kind: &'static str, body: impl AsRef<[u8]>) -> String {
    let reply = response(200, &[&format!("Content-Type: {kind}")], body);
    serve(move |_| reply.clone())
}

fn read(kind: &str, text: &str, flags: &str) -> String {
    Scratch::new().feed(&format!("extract - --from {kind} {flags}"), text).ok().trim_end().to_owned()
}

#[test]
fn a_markdown_reply_is_read_whole_and_keeps_its_marks() {
    for (kind, path) in
        [("text/markdown", ""), ("text/x-markdown", ""), ("text/plain", "A.MD"), ("text/plain", "llms.txt")]
    {
        let run = Scratch::new().run(&format!("extract {}/{path} --json", site(kind, GUIDE.replace('\n', "\r\n"))));
        assert_eq!(run.outcomes(), [GUIDE], "{kind} {path}");
        assert_eq!(run.column("title"), ["Tides"]);
    }
}

#[test]
fn budgets_cursors_chunks_and_digests_work_on_both() {
    let waves: Vec<_> = (0..40).map(|number| format!("Wave {number} rolls in.")).collect();
    for (kind, gap) in [("text/markdown", "\n\n"), ("text/plain", "\n\n"), ("text/plain", "\n"), ("text/plain", "\n  ")]
    {
        let (site, scratch) = (site(kind, waves.join(gap)), Scratch::new());
        let run = |call: &str| scratch.run(&format!("{call} {site} --json"));
        let first = &run("extract --max-chars 200").rows()[0];
        assert!(first["chars"].as_u64().unwrap() <= 200 && first["truncated"] == true, "{first}");
        let next = run(&format!("extract --max-chars 200 --cursor {}", first["next_cursor"].as_str().unwrap()));
        assert!(next.outcomes()[0].contains("Wave 12 "), "{next:?}");
        let chunks = run("chunks --max-chars 200").outcomes();
        assert!(chunks.len() > 3 && chunks.iter().all(|chunk| chunk.len() <= 200), "{chunks:?}");
        for text in [chunks.concat(), run("digest").stdout] {
            assert!(waves.iter().all(|wave| text.matches(wave).count() == 1), "{text}");
        }
    }
}

#[test]
fn markdown_is_asked_for_only_under_the_flag() {
    let site = serve(|request| match request.headers.iter().any(|line| line.starts_with("accept: text/markdown")) {
        true => response(200, &["Content-Type: text/markdown"], "*Theirs*"),
        false => page(if request.headers.concat().contains("markdown") { "Hinted" } else { "Ours" }),
    });
    assert_eq!(fetch(&site, &[""], "").outcomes(), ["Ours"]);
    assert_eq!(fetch(&site, &[""], "--accept-markdown").outcomes(), ["*Theirs*"]);
}

#[test]
fn front_matter_is_metadata_but_text_between_rules_is_not() {
    let post = "---\ntitle: \"Tides: <a> guide\"\ntags:\n  - sea\nauthor: Ada Marsh\ndate: 2024-05-01\n---\nText";
    let row = &Scratch::new().write("a.md", post).run("extract a.md --json").rows()[0];
    let fields = ["content", "title", "author", "published"].map(|name| row[name].as_str().unwrap());
    assert_eq!(fields, ["Text", "Tides: <a> guide", "Ada Marsh", "2024-05-01"]);
    assert!(read("markdown", "---\nNote: kept\nand more\n\n---\nText", "").contains("Note: kept and more"));
}

#[test]
fn a_word_in_angle_brackets_is_text_but_a_tag_is_markup() {
    let line = "A Vec<T>, <your-key> and <script> are <b>words</b><!-- unseen -->.";
    assert_eq!(read("markdown", line, "--format text"), "A Vec<T>, <your-key> and <script> are words.");
}

#[test]
fn plain_text_stays_text_and_keeps_its_layout() {
    let text = "# <b>Not</b> &amp; *marked*\nSecond line\n\nif x:\n    y()\n\n    z()\n\nLast";
    assert_eq!(read("text", &text.replace('\n', "\r\n"), "--format text"), text);
    assert!(read("text", text, "").ends_with("Second line\n\n```\nif x:\n    y()\n\n    z()\n```\n\nLast"));
    assert_eq!(
        read("text", "  Indented once\nis prose.  So is this.", "--format text"),
        "Indented once\nis prose. So is this."
    );
    let refresh = site("text/plain", "<meta http-equiv=refresh content=0;/next>");
    assert_eq!(fetch(&refresh, &[""], "--format text").outcomes(), ["<meta http-equiv=refresh content=0;/next>"]);
}

#[test]
fn a_text_reply_is_decoded_as_a_page_is() {
    let (declared, bare) = (site("text/plain; charset=gbk", b"\xd6\xd0"), site("text/markdown", b"\xd6\xd0"));
    assert_eq!(fetch(&declared, &[""], "").outcomes(), ["中"]);
    assert_eq!(fetch(&bare, &[""], "--encoding gbk").outcomes(), ["中"]);
    assert_eq!(fetch(&bare, &[""], "").rows()[0]["warnings"][0]["code"], "undecodable_bytes");
    assert_eq!(fetch(&site("text/plain", "%PDF-1.7"), &[""], "").outcomes(), ["!not_html"]);
}

#[test]
fn a_folder_gives_its_markdown_only_when_asked() {
    let scratch = Scratch::new();
    scratch.write("in/a.html", "A").write("in/b.md", "*B*").write("in/c.txt", "C");
    for (flags, content) in [("", "A"), ("--from markdown", "*B*"), ("--from text", "C")] {
        assert_eq!(scratch.run(&format!("extract in --json {flags}")).outcomes(), [content]);
    }
}

#[test]
fn a_tag_that_is_left_open_takes_no_text_with_it() {
    for start in ["<script> tags are slow.", "<TITLE>", "<iframe src=a />", "<div><video/></div>", "<select>", "<!-- a"]
    {
        let text = read("markdown", &format!("{start}\n\nThe rest"), "--format text");
        assert_eq!(text, format!("{start}\n\nThe rest"));
    }
    let closed = "<script>\nrun('<iframe>')\n\n</script>\n\n<!-- <video>\n\nb -->\n\n<div><title-bar>A</title-bar></div>\n\nThe rest";
    assert_eq!(read("markdown", closed, ""), "A\n\nThe rest");
}

#[test]
fn the_dollars_of_prices_and_variables_are_not_math() {
    let line = "It costs $5-$10 in $HOME/$USER or ${A}${B}.";
    assert_eq!(read("markdown", &format!("{line} $x$."), "--format text"), format!("{line} x."));
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    for (kind, text) in [("markdown", "# Tides"), ("markdown", "---\ntitle: A\n---\nText"), ("text", "\n  a\n  b")] {
        assert_eq!(read(kind, &format!("\u{feff}{text}"), "--json"), read(kind, text, "--json"));
    }
}
