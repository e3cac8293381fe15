//! JSON Lines.

use crate::support::{Scratch, gzip};

const ROWS: &str = r#"{"id": 1, "html": "<a href=/a>café</a>", "url": "https://example.com/"}

{"html": "<meta charset=gbk>中 \ud83d\ude00 \ud83d", "url": null}
"#;

#[test]
fn each_line_is_a_page_however_the_file_was_saved() {
    let utf16: Vec<_> = format!("\u{feff}{ROWS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", ROWS.trim_end().replace('\n', "\r\n"));
    for bytes in [ROWS.into(), gzip(ROWS), windows.into_bytes(), utf16] {
        let run =
            Scratch::new().write("p.jsonl", &bytes).feed("extract p.jsonl - --from jsonl --json --scope page", &bytes);
        assert_eq!(run.outcomes(), ["[café](https://example.com/a)", "中 😀 \u{fffd}"].repeat(2));
        assert_eq!(run.column("source"), ["p.jsonl:1", "p.jsonl:3", "-:1", "-:3"]);
    }
}

#[test]
fn joined_files_may_each_start_with_a_byte_order_mark() {
    let rows = "\u{feff}{\"html\": \"A\"}\r\n".repeat(2) + "\u{feff}";
    assert_eq!(Scratch::new().feed("extract - --from jsonl --json", rows).outcomes(), ["A", "A"]);
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_still_done() {
    let rows: [&[u8]; 7] = [
        br#"{"text": "A"}"#,
        br#"{"html": 5}"#,
        br#"["A", null]"#,
        br#"{"html": "A", "url": "page.html"}"#,
        b"{\"html\": \"caf\xe9\"}",
        br#"{"html": "cut"#,
        br#"{"html": "B"}"#,
    ];
    let run = Scratch::new().write("p.jsonl", rows.join(&b'\n')).run("extract p.jsonl --json");
    let bad = "!invalid_record";
    assert_eq!(run.outcomes(), [bad, bad, bad, "!invalid_url", bad, bad, "B"]);
    run.fails(1, "p.jsonl:1: missing field `html`");
}

#[test]
fn a_cut_off_file_gives_its_whole_lines_and_an_error() {
    let bytes = [gzip("{\"html\": \"A\"}\n"), gzip("{\"html\": \"B\"}\n")[..14].to_vec()].concat();
    let run = Scratch::new().write("p.jsonl.gz", bytes).run("extract p.jsonl.gz --json");
    assert_eq!(run.outcomes(), ["A", "!unreadable"]);
    run.fails(1, "no later line was read");
}

#[test]
fn lines_under_a_wrong_checksum_are_not_given_as_good() {
    let mut bytes = gzip("{\"html\": \"A\"}\n");
    let checksum = bytes.len() - 8;
    bytes[checksum] ^= 1;
    assert_eq!(Scratch::new().feed("extract - --from jsonl --json", bytes).outcomes(), ["!unreadable"]);
}

#[test]
fn json_lines_in_a_folder_are_read_only_when_asked_for() {
    let scratch = Scratch::new();
    scratch.write("in/a.html", "A").write("in/b.jsonl", r#"{"html": "B"}"#);
    assert_eq!(scratch.run("extract in").ok(), "A\n");
    assert_eq!(scratch.run("extract in --from jsonl").ok(), "B\n");
}
