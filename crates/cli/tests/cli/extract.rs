//! Files, folders, flags and exit codes.

use std::io::Read;

use pagelens::binding::{OPTIONS, Spelling};

use crate::support::{Scratch, gzip, gzip_bomb};

#[test]
fn a_file_a_gzipped_file_and_stdin_give_the_same_content() {
    let (scratch, html) = (Scratch::new(), "<p>High water is at <b>noon</b>.");
    scratch.write("a.html", html).write("a.html.gz", gzip(html)).write("unnamed", gzip(html));
    for input in ["a.html", "a.html.gz", "unnamed", "-"] {
        assert_eq!(scratch.feed(&format!("extract {input}"), html).ok(), "High water is at **noon**.\n");
    }
}

#[test]
fn a_json_line_is_the_cores_result_and_the_source() {
    let html = "<title>Tides</title><p>High water";
    let mut expected = serde_json::to_value(pagelens::extract(html, &pagelens::Options::default()).unwrap()).unwrap();
    expected["source"] = "a.html".into();
    assert_eq!(Scratch::new().write("a.html", html).run("extract a.html --json").rows(), [expected]);
}

#[test]
fn a_folder_is_read_recursively_in_name_order_and_other_files_are_counted() {
    let scratch = Scratch::new();
    scratch.write("in/c.HTM", "C").write("in/a.html", "A").write("in/b/x.html.gz", gzip("B"));
    scratch.write("in/urls.txt", "not fetched").write("in/._a.html", [0, 5, 22, 7]);
    let run = scratch.run("extract in");
    assert_eq!(run.ok(), "A\n\nB\n\nC\n");
    assert!(run.stderr.contains("3 pages read, 0 failed, 2 skipped"), "{run:?}");
    assert_eq!(scratch.run("extract in --quiet").stderr, "");
}

#[test]
fn a_folder_with_no_pages_is_an_error() {
    Scratch::new().write("in/a.pdf", "").run("extract in").fails(1, "holds no .html");
}

#[test]
fn the_order_is_the_same_for_any_number_of_jobs() {
    let scratch = Scratch::new();
    let numbers: Vec<_> = (100..200).map(|number| number.to_string()).collect();
    for (index, number) in numbers.iter().enumerate() {
        scratch.write(&format!("in/{number}.html"), "<i></i>".repeat(index % 7 * 200) + number);
    }
    for jobs in [1, 2, 9] {
        assert_eq!(scratch.run(&format!("extract in --json --scope page --jobs {jobs}")).outcomes(), numbers);
    }
}

#[test]
fn a_bad_page_gives_exit_1_and_the_rest_are_still_done() {
    let scratch = Scratch::new();
    scratch.write("a.html", "<p>A").write("b.html", "<div>B").write("cut.gz", &gzip("<p>cut off")[..15]);
    let run =
        scratch.write("bomb.gz", gzip_bomb()).run("extract gone b.html cut.gz bomb.gz a.html --json --selector p");
    assert_eq!(run.outcomes(), ["!not_found", "!no_match", "!unreadable", "!too_large", "A"]);
    run.fails(1, "error: cut.gz: cannot be read: its gzip is cut off");
}

#[test]
fn a_wrong_call_gives_exit_2_before_any_page_is_read() {
    for (arguments, message) in [
        ("", "Usage"),
        ("extract", "<INPUT>"),
        ("extract gone --scope all", "main, page"),
        ("extract gone --selector p[", "p["),
        ("extract gone --image-caption x", "`--image-caption` needs"),
        ("extract gone --append", "--output"),
        ("extract gone --skip-done", "`--skip-done` needs"),
        ("extract - --skip-done --out-dir out", "standard input"),
    ] {
        let run = Scratch::new().run(arguments);
        run.fails(2, message);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn every_option_has_a_flag_in_the_help_and_in_the_manual() {
    let (help, manual) = (Scratch::new().run("extract --help"), include_str!("../../../../docs/cli.md"));
    for option in OPTIONS {
        assert!(help.ok().contains(&Spelling::Flag.spell(option.name)), "{}", option.name);
    }
    let options: Vec<_> = OPTIONS.iter().map(|option| Spelling::Flag.spell(option.name)).collect();
    let flags = help.ok().split_whitespace().map(|word| word.trim_end_matches(|letter: char| !letter.is_alphabetic()));
    for flag in flags.filter(|word| word.starts_with("--") && !word.starts_with("--no-")) {
        assert!(options.iter().any(|option| option == flag) || manual.contains(flag), "{flag}");
    }
}

#[test]
fn flags_of_each_type_reach_the_core() {
    let html = "<p class=a>A</p><p class=b>B</p><p><a href=/c>C</a></p>";
    let run = |flags| Scratch::new().feed(&format!("extract - --scope page --exclude .a --exclude .b {flags}"), html);
    assert_eq!(run("--url https://example.com/ --no-title").ok(), "[C](https://example.com/c)\n");
    assert_eq!(run("--format text --max-chars 1000").ok(), "C\n");
}

#[test]
fn a_batch_that_is_taken_for_a_page_names_the_flag_to_use() {
    for (stdin, flag) in [("WARC/1.1\r\n", "warc"), ("{\"html\": \"\"}", "jsonl"), ("http://a.invalid/\n", "urls")] {
        Scratch::new().feed("extract -", stdin).fails(1, &format!("`--from {flag}`"));
        assert_eq!(Scratch::new().feed("extract - --from html --format text", stdin).ok().trim(), stdin.trim());
    }
}

#[test]
fn a_batch_is_told_from_a_page_however_it_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (text, flag) in [
        ("[\n {\n  \"html\": \"<p>A\"}]", "jsonl"),
        ("{ \"html\": \"<p>A\" }", "jsonl"),
        ("\r\n# To read\r\nhttp://a.invalid/\r\n", "urls"),
        ("url,title\nhttp://a.invalid/,Tides\n", "urls"),
    ] {
        for bytes in [text.into(), utf16(&format!("\u{feff}{text}"))] {
            Scratch::new().feed("extract -", bytes).fails(1, &format!("`--from {flag}`"));
        }
    }
    Scratch::new().feed("extract -", "<pre>\nhttp://a.invalid/\n</pre>").ok();
}

#[test]
fn a_closed_pipe_is_no_error() {
    let scratch = Scratch::new();
    // More than a pipe holds, so that the write is still going when the pipe closes.
    scratch.write("a.html", format!("<p>{}", "word ".repeat(100_000)));
    let mut child = scratch.command("extract a.html a.html --scope page").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn control_characters_in_a_name_do_not_reach_the_terminal() {
    Scratch::new().run("extract a\u{1b}[2J").fails(1, r"a\u{1b}[2J");
}

#[test]
fn the_manuals_examples_run() {
    let manuals = concat!(include_str!("../../../../README.md"), include_str!("../../../../docs/cli.md"));
    let arguments = |line: &'static str| {
        let command = line.strip_prefix("pagelens ").or(line.strip_prefix("cargo run --release -p pagelens-cli -- "))?;
        command.split(" # ").next().map(str::trim_end).filter(|command| !command.ends_with('.'))
    };
    let examples: Vec<_> = manuals.lines().filter_map(arguments).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
        let output = Scratch::new().command(example).current_dir(root).output().unwrap();
        assert!(output.status.success() && !output.stdout.is_empty(), "{example}");
    }
}
