//! Deep and awkward pages keep all their text, in little output and on a small stack.

use pagelens::{Options, Scope, WarningCode, extract};

/// Less than any runtime gives a thread.
const SMALL_STACK: usize = 128 << 10;
/// Well past the depth at which pages are flattened.
const REPEATS: usize = 1500;

#[test]
fn awkward_pages_keep_every_word_on_a_small_stack() {
    for (opening, part) in [
        ("", "<div>word "),
        ("", "<b id=b@><i id=i@><font color=#@>word "),
        ("", "<ul><li>word and more of the item "),
        ("", "<blockquote><p>word</p>"),
        ("", "<table><tr><td>word "),
        ("", "<a href=/x/@><p>word</a> and after</p>"),
        ("", "</span></div></p></b></li></td>word "),
        ("", "<p><b id=b@>word"),
        ("", "<sup>word "),
        ("<math>", "<mrow><mtext>word</mtext>"),
        ("<table><tr><th>Day<th>Tide", "<tr><td colspan=1000 rowspan=65534>word"),
        (
            "<a href=/a-rather-long-address-that-would-be-repeated-in-each-cell><table><tr><th>A<th>B",
            "<tr><td>word<td>",
        ),
    ] {
        let parts: String = (0..REPEATS).map(|count| part.replace('@', &count.to_string())).collect();
        let html = format!("{opening}{parts}");
        let read = || [Scope::Page, Scope::Main].map(|scope| extract(&html, &Options::default().scope(scope)).unwrap());
        let [page, main] = std::thread::scope(|threads| {
            std::thread::Builder::new().stack_size(SMALL_STACK).spawn_scoped(threads, read).unwrap().join().unwrap()
        });
        assert_eq!(page.content.matches("word").count(), REPEATS, "{part}");
        assert!(page.content.len().max(main.content.len()) < 4 * html.len(), "{part}");
    }
}

#[test]
fn only_nesting_past_the_limit_gives_a_warning() {
    let is_flattened = |depth: usize| {
        let page = extract(&format!("{}text", "<div>".repeat(depth)), &Options::default()).unwrap();
        page.warnings.iter().any(|warning| warning.code == WarningCode::Flattened)
    };
    assert!(!is_flattened(500));
    assert!(is_flattened(600));
}
