//! Runs that are killed, repeated, or at work side by side.

use std::sync::{Barrier, mpsc};

use serde_json::Value;

use crate::server::{page, serve, silence};
use crate::support::Scratch;

const RESUME: &str = "--json --append --skip-done -o log";
const CHUNKS: &str = "chunks a.html b.html --max-chars 30";

fn two_pages() -> Scratch {
    let scratch = Scratch::new();
    for name in ["a", "b"] {
        scratch.write(
            &format!("{name}.html"),
            (1..4).map(|n| format!("<p>Wave {n} of page {name} rolls in.")).collect::<String>(),
        );
    }
    scratch
}

fn whole_lines(log: &str) -> Vec<&str> {
    log.lines().filter(|line| serde_json::from_str::<Value>(line).is_ok()).collect()
}

#[test]
fn a_log_cut_anywhere_is_completed_with_no_line_twice() {
    let (scratch, command) = (two_pages(), format!("{CHUNKS} {RESUME}"));
    scratch.run(&command).ok();
    let whole = scratch.read("log");
    assert_eq!(whole.lines().count(), 6);
    for cut in whole.match_indices('\n').flat_map(|(end, _)| [end - 9, end, end + 1]) {
        scratch.write("log", &whole[..cut]).run(&command).ok();
        assert_eq!(whole_lines(&scratch.read("log")), whole_lines(&whole), "cut at {cut}");
    }
}

#[test]
fn lines_with_no_mark_are_resumed_too() {
    let scratch = two_pages();
    let chunks = scratch.run(&format!("{CHUNKS} --json")).stdout;
    scratch.write("log", &chunks).run(&format!("{CHUNKS} {RESUME}")).fails(0, "0 pages read, 0 failed, 2 already done");
    scratch.run(&format!("extract a.html b.html {RESUME}")).fails(0, "2 pages read");
    scratch
        .write("log", &chunks[..chunks.len() - 9])
        .run(&format!("{CHUNKS} {RESUME}"))
        .fails(0, "1 page read, 0 failed, 1");

    let old = "{\"source\":\"a.html\"}\n{\"source\":\"b.html\",\"error\":{}}\n{\"source\":\"c.html\",\"cont";
    scratch.write("c.html", "C").write("log", old).run(&format!("extract a.html b.html c.html {RESUME}")).ok();
    let log = scratch.read("log");
    let added = log.strip_prefix(old).unwrap().replace(r#","log":{"version":1,"command":"extract","left":0}"#, "");
    assert_eq!(added, format!("\n{}", scratch.run("extract b.html c.html --json").ok()));
}

#[test]
fn what_one_subcommand_logged_is_not_done_for_another() {
    let scratch = two_pages();
    for count in ["2 pages read", "2 already done"] {
        for command in ["extract", "read", "chunks", "context", "explain"] {
            scratch.run(&format!("{command} a.html b.html {RESUME}")).fails(0, count);
        }
    }
}

#[test]
fn a_log_does_not_take_a_new_page_for_the_one_that_had_its_number() {
    let line = |path: &str| format!("{{\"html\": \"{path}\", \"url\": \"https://a.example/{path}\"}}\n");
    let (scratch, command) = (Scratch::new(), format!("extract p.jsonl {RESUME}"));
    scratch.write("p.jsonl", line("a") + &line("b")).run(&command).ok();
    scratch.write("p.jsonl", line("a") + &line("c")).run(&command).fails(0, "1 page read, 0 failed, 1 already done");
}

#[test]
fn two_runs_at_once_write_a_page_once() {
    let both_asked = Barrier::new(2);
    let site = serve(move |_| {
        both_asked.wait();
        page("A")
    });
    let scratch = Scratch::new();
    for output in ["--out-dir out", RESUME] {
        let runs = [(); 2].map(|()| scratch.command(&format!("extract {site} {output}")).spawn().unwrap());
        assert_eq!(runs.map(|mut run| run.wait().unwrap().code()), [Some(0); 2]);
    }
    assert_eq!((scratch.list("out").len(), scratch.read("log").lines().count()), (2, 1));
}

#[test]
fn a_killed_run_leaves_the_old_output_and_nothing_else() {
    let (tell, asked) = mpsc::channel();
    let site = serve(move |_| {
        tell.send(()).unwrap();
        silence()
    });
    let scratch = Scratch::new();
    let mut run = scratch.write("out.md", "Old").command(&format!("extract {site} -o out.md")).spawn().unwrap();
    asked.recv().unwrap();
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_eq!((scratch.list(""), scratch.read("out.md")), (vec!["out.md".to_owned()], "Old".to_owned()));
}

#[test]
fn a_page_that_was_killed_as_a_draft_gets_its_own_name() {
    let (scratch, command) = (two_pages(), "extract a.html --out-dir out --skip-done");
    scratch.run(command).ok();
    std::fs::rename(scratch.path("out/a.md"), scratch.path("out/.pagelens-draft")).unwrap();
    scratch.run(command).ok();
    assert_eq!(scratch.list("out"), [".pagelens-index", "a.md"]);
}

#[test]
fn chunks_with_no_mark_that_are_cut_off_are_completed_with_none_twice() {
    let scratch = two_pages();
    let chunks =
        scratch.write("b.html", "<p>The same wave rolls in.".repeat(3)).run(&format!("{CHUNKS} --json")).stdout;
    let unmarked = |line: &str| line.split(",\"log\"").next().unwrap().trim_end_matches('}').to_owned();
    for cut in chunks.match_indices("{\"source").flat_map(|(start, _)| [start + 4, start + 30]) {
        scratch.write("log", &chunks[..cut]);
        for _ in 0..2 {
            scratch.run(&format!("{CHUNKS} {RESUME}")).ok();
        }
        let log = scratch.read("log");
        assert!(whole_lines(&log).into_iter().map(unmarked).eq(chunks.lines().map(unmarked)), "{log}");
    }
}

#[cfg(unix)]
#[test]
fn a_page_from_a_pipe_is_known_by_its_address_or_not_at_all() {
    let scratch = Scratch::new();
    for output in ["--out-dir out --skip-done", RESUME] {
        for text in ["First", "Second"] {
            let rows = format!("{{\"html\": \"A\", \"url\": \"https://a.example/\"}}\n{{\"html\": \"{text}\"}}");
            scratch.feed(&format!("extract /dev/stdin --from jsonl {output}"), rows).ok();
        }
    }
    assert_eq!((scratch.list("out").len(), scratch.read("log").lines().count()), (1 + 3, 3));
}
