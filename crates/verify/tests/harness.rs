//! The real command catches faults, reports them usefully, and cannot pass by checking nothing.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;
use pagelens_verify::{html5lib, round_trip};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    TagEndsAtAnyAngleBracket,
    CountsDivInsideAttributes,
    RemovesAtShiftedOffsets,
}

/// A little extractor of the usual string-cutting kind: it removes hidden `div` elements, and then all tags.
fn little_extractor(html: &str, fault: Fault) -> String {
    let is_hidden = |tag: &Range<usize>| html[tag.clone()].starts_with("<div hidden");
    let mut hidden: Vec<_> = tags(html, fault)
        .into_iter()
        .filter(is_hidden)
        .map(|tag| tag.start..end_of_div(html, tag.start, fault))
        .collect();
    if fault != Fault::RemovesAtShiftedOffsets {
        hidden.dedup_by(|inner, outer| inner.end <= outer.end);
    }
    let cut = |text: &str, ranges: Vec<Range<usize>>| {
        let mut text = text.to_owned();
        ranges.into_iter().rev().for_each(|range| text.replace_range(range.start..range.end.min(text.len()), ""));
        text
    };
    let shown = cut(html, hidden);
    cut(&shown, tags(&shown, fault))
}

fn tags(html: &str, fault: Fault) -> Vec<Range<usize>> {
    let (mut tags, mut start, mut is_quoted) = (Vec::new(), None, false);
    for (at, c) in html.char_indices() {
        match (c, start) {
            ('<', None) => start = Some(at),
            ('"', Some(_)) if fault != Fault::TagEndsAtAnyAngleBracket => is_quoted = !is_quoted,
            ('>', Some(_)) if !is_quoted => tags.extend(start.take().map(|start| start..at + 1)),
            _ => {}
        }
    }
    tags
}

fn end_of_div(html: &str, start: usize, fault: Fault) -> usize {
    let mut depth = 0;
    for tag in tags(html, fault).into_iter().filter(|tag| tag.start >= start) {
        let text = &html[tag.clone()];
        let is_start = usize::from(text.starts_with("<div"));
        depth += if fault == Fault::CountsDivInsideAttributes { text.matches("<div").count() } else { is_start };
        depth -= usize::from(text == "</div>");
        if depth == 0 {
            return tag.end;
        }
    }
    html.len()
}

fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
    folder
}

/// The exit code, and all that was printed.
fn verify(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_pagelens-verify")).current_dir(folder).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// The sound extractor and pagelens pass on the page; returns the report on the faulty extractor.
fn report_on(fault: Fault, html: &str) -> String {
    let [sound, faulty] = [Fault::None, fault].map(|fault| little_extractor(html, fault));
    let files = [("page.html", html.as_bytes()), ("sound", sound.as_bytes()), ("faulty", faulty.as_bytes())];
    let folder = folder(&format!("{fault:?}"), &files);
    let passed = (0, "1 of 1 pages identical\n".to_owned());
    assert_eq!(verify(&folder, &["page.html"]), passed);
    assert_eq!(verify(&folder, &["page.html", "--against", "cat sound"]), passed);
    assert_eq!(verify(&folder, &["page.html", "--against", "cat sound", "--literal"]), passed);
    assert_eq!(verify(&folder, &["page.html", "--against", "cat faulty"]).0, 1);
    let (code, report) = verify(&folder, &["page.html", "--against", "cat faulty", "--literal"]);
    assert_eq!(code, 1);
    report
}

#[test]
fn catches_a_tag_ended_by_an_angle_bracket_in_an_attribute() {
    let report = report_on(Fault::TagEndsAtAnyAngleBracket, r#"打开 <a title="http://<NAS-IP>:8080">the page</a>"#);
    let expected = r#"page.html: text differs at character 3
    command: "打开 " ‸ ":8080\">the page"
  reference: "打开 " ‸ "the page"
0 of 1 pages identical
"#;
    assert_eq!(report, expected);
}

#[test]
fn catches_a_div_in_an_attribute_counted_as_a_tag() {
    let html = r#"<div>One <div hidden></div><div hidden><i data-code="<div class=x>">no</i></div>two</div>"#;
    let report = report_on(Fault::CountsDivInsideAttributes, html);
    assert!(report.starts_with("page.html: text differs at character 4\n"), "{report}");
}

#[test]
fn catches_nested_hidden_elements_removed_at_shifted_offsets() {
    let html = "One <div hidden>a<div hidden>b</div>c</div>two three four five six seven";
    let report = report_on(Fault::RemovesAtShiftedOffsets, html);
    assert!(report.contains(r#"command: "One " ‸ " six seven""#), "{report}");
}

#[test]
fn a_command_gets_the_page_on_its_input_and_is_checked_under_the_given_selector() {
    let folder = folder("selector", &[("page.html", b"<p>one</p>\n<b>two</b>\n")]);
    let command = "sed -n 's/<b>\\(.*\\)<.b>/\\1/p'";
    assert_eq!(verify(&folder, &[".", "--against", command, "--selector", "b"]).0, 0);
    assert_eq!(verify(&folder, &[".", "--against", command, "--exclude", "p"]).0, 0);
    assert_eq!(verify(&folder, &[".", "--against", command]).0, 1);
}

#[test]
fn a_command_is_held_to_ordinary_text_unless_literal_text_is_asked_for() {
    let folder = folder("modes", &[("page.html", b"10<sup>6</sup>")]);
    let code = |command, more: &[&str]| verify(&folder, &[&[".", "--against", command], more].concat()).0;
    assert_eq!([code("echo '10^6'", &[]), code("echo 106", &[])], [0, 1]);
    assert_eq!([code("echo '10^6'", &["--literal"]), code("echo 106", &["--literal"])], [1, 0]);
    assert_eq!(verify(&folder, &[".", "--literal"]).0, 2);
}

#[test]
fn pages_are_listed_under_the_conventions_that_change_them() {
    let folder = folder("conventions", &[("plain.html", b"<p>Ten"), ("raised.html", b"10<sup>6</sup>")]);
    let expected = "known cause, on 1 of 2 pages: superscripts
  ./raised.html
1 of 2 pages identical, and 1 differ only for known causes
";
    assert_eq!(verify(&folder, &[".", "--conventions"]), (0, expected.to_owned()));
}

#[test]
fn a_command_that_fails_is_reported_even_if_its_text_is_right() {
    let folder = folder("failing", &[("page.html", b"text")]);
    let (code, report) = verify(&folder, &[".", "--against", "cat; echo broken >&2; exit 3"]);
    assert!(code == 1 && report.contains("exit status: 3: broken"), "{report}");
}

#[test]
fn folders_are_searched_for_pages_in_any_case_encoding_and_compression() {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(b"<meta charset=gbk><p>\xd6\xd0\xce\xc4").unwrap();
    let gzip = gzip.finish().unwrap();
    let files = [("a/b.html.gz", &gzip[..]), ("C.HTM", "\u{feff}<P>中文\r\n".as_bytes()), ("notes.md", b"no page")];
    let folder = folder("search", &files);
    assert_eq!(verify(&folder, &["."]), (0, "2 of 2 pages identical\n".to_owned()));
    assert_eq!(verify(&folder, &[".", "--against", "echo 中文"]), (0, "2 of 2 pages identical\n".to_owned()));
    assert_eq!(verify(&folder, &[".", "--every", "2"]), (0, "1 of 1 pages identical\n".to_owned()));
}

#[test]
fn the_reference_reads_an_xml_declaration_and_iso_2022_jp() {
    let xml = b"<?xml version='1.0' encoding='gbk'?><p>\xd6\xd0";
    let folder = folder("declared", &[("xml.html", xml), ("jp.html", b"<meta charset=iso-2022-jp>\x1b$BCf\x1b(B")]);
    assert_eq!(verify(&folder, &[".", "--against", "echo 中", "--literal"]).0, 0);
}

#[test]
fn no_pages_a_missing_path_or_a_damaged_file_is_a_failure() {
    let folder = folder("nothing", &[("empty/notes.md", b""), ("cut.html.gz", b"\x1f\x8b\x08\x00")]);
    assert_eq!(verify(&folder, &["empty"]).0, 2);
    assert_eq!(verify(&folder, &["missing"]).0, 2);
    let (code, report) = verify(&folder, &["cut.html.gz"]);
    assert!(code == 1 && report.contains("cannot decompress"), "{report}");
}

#[test]
fn a_page_that_the_limits_guard_changes_is_a_difference_that_says_so() {
    let folder = folder("deep", &[("page.html", "<div>".repeat(600).as_bytes())]);
    let (code, report) = verify(&folder, &["."]);
    assert!(code == 1 && report.contains("limits guard"), "{report}");
}

#[test]
fn round_trip_catches_lost_glued_and_live_text_and_a_changed_structure() {
    let failed = |markdown, text, block: &str| {
        round_trip::holds(markdown, text, &[block.to_owned()], false).err().map(|difference| difference.check)
    };
    assert_eq!(failed("- a \\*b\\* x<sup>2</sup>", "a *b*\nx^2", "bullet paragraph"), None);
    assert_eq!(failed("a *b*", "a *b*", "paragraph").unwrap(), "text");
    assert_eq!(failed("a**b**", "a b", "paragraph").unwrap(), "text");
    assert_eq!(failed("a<sup>b", "a<sup>b", "paragraph").unwrap(), "text");
    assert_eq!(failed("a <i>", "a", "paragraph").unwrap(), "live markup");
    assert_eq!(failed("[a](b)", "a", "paragraph").unwrap(), "live markup");
    assert_eq!(failed("> a", "a", "paragraph").unwrap(), "block structure");
    assert_eq!(failed("a\n\nb", "a b", "paragraph").unwrap(), "block structure");
}

#[test]
fn html5lib_run_passes_only_if_exactly_the_listed_cases_fail() {
    let tokens = br#"{"tests": [{"input": "<a b=c>", "output": [["StartTag", "a", {"b": "c"}]]},
                                {"input": "&amp;", "output": [["Character", "&amp;"]]}]}"#;
    let case = "#data\nx\n#errors\n#document\n| <html>\n|   <head>\n|   <body>\n|     \"x\"\n";
    let trees = format!("{case}\n{}", case.replacen('x', "y", 1));
    let folder = folder("html5lib", &[("tokenizer/a.test", tokens), ("tree-construction/b.dat", trees.as_bytes())]);
    let passes = |exceptions| html5lib::run(&folder, exceptions, &mut Vec::new()).unwrap();
    assert!(passes("a.test:2 b.dat:2"));
    assert!(!passes("a.test:2"));
    assert!(!passes("b.dat:2"));
    assert!(!passes("a.test:1 a.test:2 b.dat:2"));
}
