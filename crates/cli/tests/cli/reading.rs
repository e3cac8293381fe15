//! `read`, `chunks`, `digest`, `context`, and the rules file.

use crate::server::{page, response, serve};
use crate::support::Scratch;

const POST: &str = "<div class=card>About the author</div><div class=post>The post</div>";

fn rules_of_kind(kind: &str) -> String {
    format!(r#"{{"version": 1, "rules": [{{"site": "127.0.0.1", "kind": "{kind}"}}]}}"#)
}

#[test]
fn read_describes_controls_and_reads_on_from_its_cursor() {
    let scratch = Scratch::new();
    scratch.write("a.html", format!("<button disabled>Pay</button><p>{}Last.", "High water. ".repeat(60)));
    let first = scratch.run("read a.html --scope page --max-chars 500 --json");
    assert!(first.column("content")[0].starts_with("[button Pay, disabled]"));
    let cursor = &first.column("next_cursor")[0];
    assert!(
        scratch.run(&format!("read a.html --scope page --max-chars 500 --cursor {cursor}")).ok().ends_with("Last.\n")
    );
    scratch.run(&format!("read a.html --scope page --cursor {cursor}")).fails(1, "`--cursor` is not from this page");
    scratch.run("read a.html --max-chars 499").fails(2, "`--max-chars` must be from 500 to 50000");
    scratch.run("extract a.html --query tides").fails(2, "`--query` needs a budget");
}

#[test]
fn read_gives_references_and_what_changed_since_a_file() {
    let scratch = Scratch::new();
    scratch.write("a.html", "<h1>Delivery address</h1><input name=town value=Oban>");
    scratch.write("before.md", scratch.run("read a.html --refs").ok());
    scratch.write("a.html", "<h1>Delivery address</h1><input name=town value=Portree>");
    assert!(
        scratch.run("read a.html --refs --since before.md").ok().ends_with("+ [e1 input:text town = Portree]\n```\n")
    );
    scratch.run("read a.html --since gone.md").fails(2, "cannot read gone.md, given as `--since`");
}

#[test]
fn chunks_prints_a_json_line_for_each_chunk_with_its_o200k_tokens() {
    let run =
        Scratch::new().feed("chunks - --scope page --max-tokens 6 --json", "<h2>A</h2><p>one two<h2>B</h2><p>three");
    assert_eq!(run.column("content"), ["## A\n\none two", "## B\n\nthree"]);
    assert_eq!(run.rows().iter().map(|row| row["tokens"].as_u64().unwrap()).collect::<Vec<_>>(), [5, 4]);
}

#[test]
fn digest_names_files_as_sources_and_goes_on_past_a_failure() {
    let scratch = Scratch::new();
    scratch.write("a.html", "<p>Ebb").write("c.html", "<p>Flood");
    let run = scratch.run("digest a.html b.html c.html --scope page");
    run.fails(1, "error: b.html");
    assert_eq!(run.stdout, "Source: a.html\n\nEbb\n\n---\n\nSource: c.html\n\nFlood\n");
    assert!(scratch.run("digest a.html b.html --json").rows()[0]["pages"][1]["error"].is_string());
}

#[test]
fn context_fetches_llms_txt_for_a_guestbook_unless_it_is_offline() {
    let site = serve(|request| match request.path.as_str() {
        "/llms.txt" => response(200, &["Content-Type: text/plain"], "# Towpath\n> Life on a boat."),
        _ => page("<p>A visitor's words"),
    });
    let scratch = Scratch::new();
    scratch.write("rules.json", rules_of_kind("guestbook"));
    let command = format!("context {site}/hello --rules rules.json");
    assert_eq!(
        scratch.run(&command).ok(),
        format!("Kind: guestbook\nSource: {site}/hello\nSite: Towpath\n\nLife on a boat.\n")
    );
    assert!(!scratch.run(&format!("{command} --offline")).ok().contains("Towpath"));
}

#[test]
fn context_tries_each_feed_and_decodes_it_as_it_declares() {
    let feed =
        b"<?xml version='1.0' encoding='GBK'?><feed><entry><id>n7</id><content>\xd6\xd0</content></entry></feed>";
    let site = serve(move |request| match request.path.as_str() {
        "/atom.xml" => response(200, &["Content-Type: application/xml"], feed),
        "/memos" => page("<p>All the memos"),
        _ => response(404, &[], ""),
    });
    assert!(Scratch::new().run(&format!("context {site}/memos --post n7")).ok().ends_with("\n\n中\n"));
    assert!(
        Scratch::new()
            .run(&format!("context {site}/memos --post n8"))
            .stderr
            .contains("/rss.xml: the server answered 404")
    );
}

#[test]
fn a_remembered_selector_applies_to_later_runs_on_that_site() {
    let scratch = Scratch::new();
    scratch.write("a.html", POST);
    scratch.run("extract a.html --url https://example.com/1 --selector .card --remember").ok();
    assert_eq!(scratch.run("extract a.html --url https://www.example.com/2").ok(), "About the author\n");
    scratch.run("extract a.html --url https://example.com/1 --selector .gone --remember").fails(1, "matches nothing");
    assert!(!scratch.read("config/rules.json").contains(".gone"));
    scratch.run("extract a.html --selector .card --remember").fails(2, "give the page's address as `--url`");
    scratch.run("extract a.html --remember").fails(2, "needs a `--selector`");
}

#[test]
fn runs_that_remember_at_once_lose_no_rule() {
    let scratch = Scratch::new();
    scratch.write("a.html", POST);
    let start = |site| {
        scratch
            .command(&format!("read a.html --url https://{site}.example --selector .post --remember --rules new.json"))
            .spawn()
    };
    let children: Vec<_> = (0..8).map(|site| start(format!("s{site}")).unwrap()).collect();
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    assert_eq!(scratch.read("new.json").matches("\"site\"").count(), 8);
}

#[test]
fn a_missing_or_damaged_rules_file_is_a_wrong_call_and_is_not_overwritten() {
    let scratch = Scratch::new();
    scratch.write("a.html", POST).write("bad.json", "{");
    scratch.run("extract a.html --rules none.json").fails(2, "cannot read the rules in none.json");
    scratch
        .run("extract a.html --url https://example.com --selector .post --remember --rules bad.json")
        .fails(2, "bad.json");
    assert_eq!(scratch.read("bad.json"), "{");
}

#[test]
fn a_batch_warns_when_different_pages_give_the_same_content() {
    let scratch = Scratch::new();
    for number in 1..=3 {
        scratch.write(&format!("site/{number}.html"), format!("{POST}<p>{number}"));
    }
    let run = scratch.run("extract site --selector .card --json");
    assert!(run.stderr.contains("3.html: several different pages gave this same content"), "{run:?}");
    assert!(run.rows()[2]["warnings"].to_string().contains("repeated_content"));
}

#[test]
fn a_page_that_gives_no_chunk_is_named() {
    for flags in ["", "--json"] {
        let run = Scratch::new().write("a.html", "<div></div>").run(&format!("chunks a.html {flags}"));
        run.fails(0, "warning: a.html: no text was found");
    }
}
