//! The exact Markdown of each construct, in the markup that real tools emit.
//!
//! In the files of `constructs/`, a case is a line `=== name`, the HTML, a line `--- gives` and the Markdown.

use pagelens::{Options, Scope, extract};

fn check(file: &str) {
    let options = Options::default().scope(Scope::Page).url("https://example.com/a/b");
    let file = file.replace("\r\n", "\n");
    let mut failures = Vec::new();
    for case in file.strip_prefix("=== ").unwrap().split("\n=== ") {
        let (name, rest) = case.split_once('\n').unwrap();
        let (html, expected) = rest.split_once("\n--- gives\n").unwrap();
        for html in [html.to_owned(), format!("\u{feff}{}", html.replace('\n', "\r\n"))] {
            let got = extract(&html, &options).unwrap().content;
            if got != expected.trim_end() {
                failures.push(format!("{name}: {got:?}, not {expected:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn tables_keep_their_columns() {
    check(include_str!("constructs/tables.txt"));
}

#[test]
fn code_is_exact_and_keeps_its_language() {
    check(include_str!("constructs/code.txt"));
}

#[test]
fn formulas_are_written_once_as_tex() {
    check(include_str!("constructs/math.txt"));
}

#[test]
fn footnotes_become_references_and_definitions() {
    check(include_str!("constructs/footnotes.txt"));
}

#[test]
fn lists_keep_their_numbers_and_nesting() {
    check(include_str!("constructs/lists.txt"));
}

#[test]
fn emphasis_links_and_images_render_as_on_the_page() {
    check(include_str!("constructs/inline.txt"));
}

#[test]
fn only_what_a_reader_can_see_or_open_is_written() {
    check(include_str!("constructs/visibility.txt"));
}

#[test]
fn style_sheets_apply_as_on_a_desktop() {
    check(include_str!("constructs/styles.txt"));
}

#[test]
fn odd_markup_is_parsed_as_a_browser_does() {
    check(include_str!("constructs/parsing.txt"));
}
