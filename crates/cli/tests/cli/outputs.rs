//! `--output`, `--append`, `--out-dir` and `--skip-done`.

use crate::support::Scratch;

#[test]
fn the_output_file_is_replaced_unless_failures_left_nothing_to_write() {
    let scratch = Scratch::new();
    scratch.write("a.html", "A").write("out.md", "Old");
    scratch.run("extract gone.html -o out.md").fails(1, "no such file");
    assert_eq!(scratch.read("out.md"), "Old");
    assert_eq!(scratch.run("extract a.html -o out.md").ok(), "");
    assert_eq!(scratch.read("out.md"), "A\n");
    assert_eq!(scratch.list(""), ["a.html", "out.md"]);
}

#[test]
fn an_output_that_cannot_be_used_is_named() {
    let scratch = Scratch::new();
    scratch.write("a.html", "A").run("extract a.html -o ./a.html").fails(2, "one of the inputs");
    scratch.run("extract a.html -o .").fails(2, "--out-dir");
    scratch.run("extract a.html -o gone/out.md").fails(1, "cannot write gone/out.md");
    assert_eq!(scratch.read("a.html"), "A");
}

#[cfg(unix)]
#[test]
fn links_devices_and_permissions_survive_being_written_to() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::new();
    scratch.write("a.html", "A").write("real.md", "Old");
    std::fs::set_permissions(scratch.path("real.md"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.md", scratch.path("link.md")).unwrap();
    scratch.run("extract a.html -o link.md").ok();
    assert_eq!(scratch.read("real.md"), "A\n");
    assert_eq!(scratch.path("real.md").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(scratch.run("extract a.html -o /dev/stdout").ok(), "A\n");
}

#[test]
fn appending_keeps_the_log_and_leaves_a_blank_line() {
    let scratch = Scratch::new();
    scratch.write("log.md", "My note").feed("extract - --append -o log.md", "A").ok();
    scratch.feed("extract - --append -o log.md", "B").ok();
    assert_eq!(scratch.read("log.md"), "My note\n\nA\n\nB\n");
}

#[test]
fn colliding_names_overwrite_nothing_and_a_rerun_replaces_only_a_pages_own_file() {
    let scratch = Scratch::new();
    scratch.write("a/x.html", "A").write("b/x.html", "B").write("out/x.md", "Mine");
    scratch.run("extract a b --out-dir out").ok();
    scratch.write("b/x.html", "New B").run("extract b --out-dir out").ok();
    assert_eq!(scratch.list("out"), [".pagelens-index", "x-2.md", "x-3.md", "x.md"]);
    assert_eq!(
        ["x.md", "x-2.md", "x-3.md"].map(|name| scratch.read(&format!("out/{name}"))),
        ["Mine", "A\n", "New B\n"]
    );
}

#[test]
fn a_new_crawl_under_an_old_name_replaces_and_skips_only_the_same_pages() {
    let line = |path: &str| format!("{{\"html\": \"{path}\", \"url\": \"https://a.example/{path}\"}}\n");
    let record = |path: &str| {
        let fields = format!("WARC-Type: resource\r\nWARC-Target-URI: https://a.example/{path}");
        format!("WARC/1.1\r\n{fields}\r\nContent-Type: text/html\r\nContent-Length: 1\r\n\r\n{path}\r\n\r\n")
    };
    for (name, [a, b, c]) in [("p.jsonl", ["a", "b", "c"].map(line)), ("p.warc", ["a", "b", "c"].map(record))] {
        for (flag, count) in [("", "2 pages read"), ("--skip-done", "1 page read, 0 failed, 1 already done")] {
            let (scratch, command) = (Scratch::new(), format!("extract {name} --out-dir out {flag}"));
            scratch.write(name, a.clone() + &b).run(&command).ok();
            scratch.write(name, a.clone() + &c).run(&command).fails(0, count);
            let files = scratch.list("out").split_off(1);
            assert_eq!(files, ["a.example-a.md", "a.example-b.md", "a.example-c.md"]);
            assert_eq!(files.iter().map(|file| scratch.read(&format!("out/{file}"))).collect::<String>(), "a\nb\nc\n");
        }
    }
}

#[test]
fn skip_done_redoes_a_deleted_file_under_its_own_name() {
    let scratch = Scratch::new();
    scratch.write("a/x.html", "A").write("a/y.html", "Y").write("b/x.html", "B").run("extract a --out-dir out").ok();
    std::fs::remove_file(scratch.path("out/x.md")).unwrap();
    scratch.write("a/y.html", "Changed").run("extract b a --out-dir out --skip-done").fails(0, "1 already done");
    assert_eq!(["x.md", "x-2.md", "y.md"].map(|name| scratch.read(&format!("out/{name}"))), ["A\n", "B\n", "Y\n"]);
}

#[test]
fn the_extension_follows_the_format() {
    let scratch = Scratch::new();
    for flags in ["", "--format text", "--json"] {
        scratch.write("in/sub/a.html", "A").run(&format!("extract in --out-dir out --skip-done {flags}")).ok();
    }
    assert_eq!(scratch.list("out"), [".pagelens-index", "sub-a.json", "sub-a.md", "sub-a.txt"]);
}

#[test]
fn names_made_from_addresses_are_safe() {
    let long = format!("https://d.example/{}", "潮".repeat(300));
    let urls =
        ["https://a.example/..%2F..%2Fup%00?q=a|b", "https://con.example/", "https://b.example/潮汐.html", &long];
    let rows = urls.map(|url| serde_json::json!({"html": "A", "url": url}).to_string()).join("\n");
    let scratch = Scratch::new();
    scratch.write("p.jsonl", rows).run("extract p.jsonl --out-dir out").ok();
    let shortened = format!("d.example-{}.md", "潮".repeat(36));
    assert_eq!(scratch.list("out")[1..], ["_con.example.md", "a.example-up-q-a-b.md", "b.example-潮汐.md", &shortened]);
}

#[test]
fn an_index_cannot_send_a_page_outside_its_folder() {
    let scratch = Scratch::new();
    scratch.write("a.html", "A").run("extract a.html --out-dir out").ok();
    scratch.write("out/.pagelens-index", scratch.read("out/.pagelens-index").replace("\"a.md", "\"../a.md"));
    scratch.run("extract a.html --out-dir out").ok();
    assert_eq!(scratch.list(""), ["a.html", "out"]);
}
