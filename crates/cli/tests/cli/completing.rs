//! `--follow-next`, `--browser`, `--base-url` and `--include`.

use crate::site::{Site, linking};
use crate::support::Scratch;

const STANDFIRST: &str = "How the town rebuilt its harbour wall over two summers, with stone from its own quarry.";
const SHELL: &str = "<!doctype html><title>App</title><div id=root></div><script src=app.js></script>";

fn part(title: &str, words: &str, next: &str) -> String {
    format!(
        "<title>{title}</title><link rel=next href='{next}'><article><h1>{title}</h1><p>{STANDFIRST}</p><h2 id=s>{words}</h2>\
         <p>The masons worked on the {words} of the wall whenever the tide let them.<sup><a href=#n>1</a></sup></p>\
         <ol><li id=n>A note on the {words} of the wall.</ol></article>"
    )
}

fn story() -> Site {
    let site = Site::new();
    site.html("/wall", &part("Wall", "foot", "?page=2")).html("/wall?page=2", &part("Wall, page 2", "middle", "/end"));
    site.html("/end", &part("Wall", "top", "/quay")).html("/quay", &part("Quay", "side", "/wall"));
    site
}

#[test]
fn the_pages_of_an_article_are_one_text_with_one_headline_and_notes_that_count_on() {
    let (site, scratch) = (story(), Scratch::new());
    let text = scratch.run(&format!("extract {}/wall --follow-next", site.url)).ok().to_owned();
    let counts =
        ["# Wall", STANDFIRST, "## foot", "## middle", "## top", "## side"].map(|words| text.matches(words).count());
    assert_eq!(counts, [1, 1, 1, 1, 1, 0], "{text}");
    assert!(text.contains("let them.[^3]\n\n[^3]: A note on the top"), "{text}");
    let chunks = scratch.run(&format!("chunks {}/wall --follow-next --max-chars 250 --json", site.url));
    assert_eq!(chunks.column("url").last().unwrap(), &format!("{}/end#s", site.url));
    let alone = scratch.run(&format!("extract {}/wall --json", site.url));
    assert_eq!(alone.column("next_page"), [format!("{}/wall?page=2", site.url)]);
}

#[test]
fn the_next_release_is_not_joined_and_a_crawl_joins_no_page_that_may_not_be_indexed() {
    let (site, scratch) = (story(), Scratch::new());
    site.html("/old", &part("Wall 1.0", "foot", "/new")).html("/new", &part("Wall 2.0", "top", "/new"));
    assert!(!scratch.run(&format!("extract {}/old --follow-next", site.url)).ok().contains("## top"));
    site.html("/wall?page=2", &format!("<meta name=robots content=noindex>{}", part("Wall", "middle", "/wall")));
    let run = scratch.run(&format!("crawl {}/wall --follow-next --max-pages 1", site.url));
    assert!(run.stdout.contains("## foot") && !run.stdout.contains("## middle"), "{run:?}");
}

#[test]
fn a_next_page_that_fails_is_a_warning_and_one_that_repeats_or_loops_is_the_end() {
    let (site, scratch) = (story(), Scratch::new());
    let call = format!("extract {}/wall --follow-next", site.url);
    site.remove("/end");
    scratch.run(&call).fails(0, "/end, is missing from this text");
    for next in ["/wall", "?page=3"] {
        let last = part("Wall", "middle", next);
        site.html("/wall?page=2", &last).html("/wall?page=3", &last.replace("page=3", "page=4"));
        assert_eq!(scratch.run(&call).ok().matches("## ").count(), 2);
    }
}

#[test]
fn a_crawl_writes_a_joined_article_once_and_follows_the_links_of_all_its_pages() {
    let site = story();
    site.page("/", &["wall"]);
    let run = Scratch::new().run(&format!("crawl {}/ --follow-next --json", site.url));
    assert_eq!(site.paths(&run), ["/", "/wall", "/quay"]);
    assert!(run.column("content")[1].contains("## top"));
}

#[test]
fn a_mirror_has_an_address_for_each_file_and_its_saved_pages_join() {
    let scratch = Scratch::new();
    scratch.write("site/a b/潮#.html.gz", crate::support::gzip("<a href=../x>X</a>"));
    scratch
        .write("site/wall.html", part("Wall", "foot", "wall_2.html"))
        .write("site/wall_2.html", part("Wall", "top", "../up.html"));
    scratch.write("up.html", part("Wall", "side", ""));
    let run =
        scratch.run("extract site --base-url https://example.com/docs --json --follow-next --include links,blocks");
    assert_eq!(
        run.column("url")[..2],
        ["https://example.com/docs/a%20b/%E6%BD%AE%23.html", "https://example.com/docs/wall.html"]
    );
    assert_eq!(run.rows()[0]["links"][0]["url"], "https://example.com/docs/x");
    assert!(run.column("content")[1].contains("## top") && !run.stdout.contains("## side"));
    scratch.run("extract site --base-url docs").fails(2, "give a whole address");
    scratch
        .run("extract site --base-url https://example.com/ --url https://example.com/")
        .fails(2, "cannot be used with");
    scratch.run("extract site --include nothing").fails(2, "linked_data");
}

#[test]
fn chunks_of_files_with_no_address_have_ids_of_their_own() {
    let scratch = Scratch::new();
    let ids =
        scratch.write("a.html", "<p>Noon").write("b.html", "<p>Noon").run("chunks a.html b.html --json").column("id");
    assert_ne!(ids[0], ids[1]);
    assert!(scratch.run("chunks --help").ok().contains("The most characters in a chunk"));
}

/// A program in the browser's place. Its last argument is the page.
#[cfg(unix)]
fn with_browser(script: &str) -> Scratch {
    let scratch = Scratch::new();
    // Written by another process, since a file that this one has had open for writing may not be run at once.
    let write = "printf '#!/bin/sh\\n%s\\n' \"$1\" > browser && chmod +x browser";
    let written =
        std::process::Command::new("sh").args(["-c", write, "sh", script]).current_dir(scratch.path("")).status();
    assert!(written.unwrap().success());
    scratch
}

#[cfg(unix)]
#[test]
fn only_shells_go_to_the_browser_and_a_crawl_follows_the_links_that_it_makes() {
    let (site, scratch) = (Site::new(), with_browser("for page; do :; done; echo $page >> asked; cat rendered"));
    site.html("/", SHELL).page("/a", &[]);
    scratch.write("rendered", linking("Tides", &["a"]));
    let run = scratch.run(&format!("crawl {}/ --browser ./browser --json --selector main", site.url));
    assert_eq!(run.column("title"), ["Tides", "/a"]);
    assert_eq!(scratch.read("asked"), format!("{}/\n", site.url));
    assert!(scratch.feed("extract - --browser ./browser", SHELL).ok().starts_with("# Tides"));
}

#[cfg(unix)]
#[test]
fn a_browser_that_is_missing_silent_or_stuck_is_named() {
    Scratch::new().run("extract - --browser ./none").fails(2, "there is no such program");
    with_browser("exit 1").feed("extract - --browser ./browser", SHELL).fails(1, "it gave no HTML");
    with_browser("exec sleep 600")
        .feed("extract - --browser ./browser --timeout 1", SHELL)
        .fails(1, "did not finish in 1 s");
}
