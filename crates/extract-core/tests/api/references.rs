//! The options `refs` and `since`.

use pagelens::{ErrorKind, Extractor, Format, Links, Options, Scope, WarningCode, chunks, extract, read_page};

use crate::controls::assert_has;

fn refs() -> Options {
    Options::default().scope(Scope::Page).refs(true)
}

#[test]
fn each_link_and_control_has_a_reference_whose_selector_reads_it_alone() {
    let html = "<p>See <a href=/tides>the tides</a>, or <a href='javascript:go()'>go</a>.<p><input name=a><input name=a>\
                <span onclick=go()>More</span><label><input type=checkbox hidden>Gift</label>";
    let page = read_page(html, &refs()).unwrap();
    assert_eq!(
        page.content,
        "See [e1 link the tides](/tides), or [e2 link go].\n\n[e3 input:text a] [e4 input:text a] [e5 clickable More] \
         [e6 input:checkbox Gift, unchecked]"
    );
    assert_eq!(page.refs.len(), 6);
    for (name, selector) in &page.refs {
        assert!(read_page(html, &refs().selector(selector)).unwrap().refs.keys().eq([name]), "{selector}");
    }
    assert!(read_page(html, &Options::default()).unwrap().refs.is_empty());
}

#[test]
fn a_card_is_named_by_its_heading_and_keeps_its_text() {
    let html = "<a href=/boot><p>New</p><h3>Fell boot</h3><p>Stiff and dry</p></a>";
    assert_eq!(read_page(html, &refs()).unwrap().content, "New\n\n### [e1 link Fell boot](/boot)\n\nStiff and dry");
}

#[test]
fn references_stay_when_addresses_go_and_addresses_on_the_site_are_short() {
    let html = "<a href=/a>A</a> <a href=#b>B</a> <a href=//example.org/c>C</a>";
    let read = |options: Options| extract(html, &options.url("https://example.com/page")).unwrap().content;
    assert_eq!(read(refs()), "[e1 link A](/a) [e2 link B](#b) [e3 link C](https://example.org/c)");
    let beside =
        extract("<a href=b class=active>B</a><a href=/a>A</a>", &refs().url("https://example.com/in/a")).unwrap();
    assert_eq!(beside.content, "[e1 link B, current](b) [e2 link A](/a)");
    assert_eq!(read(refs().links(Links::Text)), "[e1 link A] [e2 link B] [e3 link C]");
    assert_eq!(read(refs().format(Format::Text)), "[e1 link A] [e2 link B] [e3 link C]");
}

#[test]
fn with_refs_what_is_closed_stays_closed() {
    let html = "<details><summary>More</summary>Bare <button>In</button></details><div role=tabpanel hidden><p>Other tab</div>";
    assert_eq!(read_page(html, &refs()).unwrap().content, "[e1 button More, collapsed]");
    assert_has(&read_page(html, &refs().refs(false)).unwrap().content, &["Bare", "[button In]", "Other tab"], &[]);
}

#[test]
fn each_part_maps_its_own_references() {
    let (html, options) = ("<p><button>Remove this line</button>".repeat(60), refs().max_chars(500));
    let first = read_page(&html, &options).unwrap();
    let second = read_page(&html, &options.cursor(first.next_cursor.unwrap())).unwrap();
    assert_eq!(first.refs.len(), first.content.matches(" button ").count());
    assert!(first.refs.contains_key("e1") && second.refs.keys().all(|name| !first.refs.contains_key(name)));
}

#[test]
fn the_numbers_of_a_snapshot_are_kept_and_those_in_other_markup_are_not() {
    let body = "<button data-pagelens-ref=e41>Pay</button>";
    let live = read_page(&format!("<html data-pagelens=live>{body}"), &refs()).unwrap();
    assert_eq!((&*live.content, &*live.refs["e41"]), ("[e41 button Pay]", "[data-pagelens-ref=\"e41\"]"));
    assert_eq!(read_page(body, &refs()).unwrap().content, "[e1 button Pay]");
}

#[test]
fn options_that_cannot_be_honoured_are_refused() {
    let kinds = [
        chunks("<p>a", &refs()).unwrap_err().kind(),
        chunks("<p>a", &Options::default().since("a")).unwrap_err().kind(),
        read_page("<p>a", &refs().controls(false)).unwrap_err().kind(),
    ];
    assert_eq!(kinds, [ErrorKind::InvalidOption; 3]);
}

fn basket(zip: &str, rows: &[&str], after: &str) -> String {
    let rows: String = rows.iter().map(|row| format!("<tr><td>{row}<td>£6")).collect();
    format!(
        "<h1>Your basket at Larkfield</h1><table><tr><th>Item<th>Price{rows}</table><input name=town><input name=zip value={zip}>{after}"
    )
}

/// The lines of the list of changes from one page to another.
fn changes(before: &str, after: &str, options: &Options) -> Vec<String> {
    let since = read_page(before, options).unwrap().content;
    let page = read_page(after, &options.clone().since(since)).unwrap();
    assert!(page.content.starts_with("[changes ") && page.chars == page.content.chars().count(), "{}", page.content);
    page.content.lines().skip(2).take_while(|line| *line != "```").map(Into::into).collect()
}

#[test]
fn since_gives_only_what_changed() {
    let before = basket("1", &["Oak spoon", "Linen apron"], "");
    let to = |after: String| changes(&before, &after, &refs());
    assert_eq!(to(basket("12", &["Oak spoon", "Linen apron"], "")), ["+ [e2 input:text zip = 12]"]);
    assert_eq!(to(basket("1", &["Oak spoon"], "")), ["  | Oak spoon | £6 |", "- | Linen apron | £6 |"]);
    assert_eq!(
        to(basket("1", &["Oak spoon", "Linen apron"], "<div role=alert>Sold out</div>")),
        ["+ [alert Sold out]"]
    );
    let sorted = to(basket("1", &["Linen apron", "Oak spoon"], ""));
    assert_eq!(sorted.iter().filter(|line| line.starts_with(['+', '-'])).count(), 2, "{sorted:?}");
}

#[test]
fn since_says_when_nothing_changed_and_gives_another_page_whole() {
    let page = basket("1", &["Oak spoon"], "");
    let since = read_page(&page, &refs()).unwrap().content.replace('\n', "\r\n") + "\r\n";
    let same = read_page(&page, &refs().since(&since)).unwrap();
    assert!(same.content.starts_with("[no changes ") && same.content.len() < 24 && same.refs.len() == 2);
    assert_eq!(read_page("<h1>Thank you</h1>", &refs().since(since)).unwrap().content, "# Thank you");
}

#[test]
fn a_list_of_changes_can_be_the_next_since_only_where_it_is_remembered() {
    let extractor = Extractor::new(&refs()).unwrap();
    let mut content = extractor.read_page(&basket("0", &["Oak spoon"], "")).unwrap().content;
    for zip in ["1", "2", "3"] {
        content = extractor
            .with(|it| it.since(content))
            .unwrap()
            .read_page(&basket(zip, &["Oak spoon"], ""))
            .unwrap()
            .content;
        assert_has(&content, &[&format!("```diff\n+ [e2 input:text zip = {zip}]\n```")], &[]);
    }
    let afresh = |zip| read_page(&basket(zip, &["Oak spoon"], ""), &refs().since(&content)).unwrap();
    assert!(afresh("3").content.starts_with("[no changes "));
    assert!(afresh("4").content.starts_with("# Your basket"));
    assert!(afresh("4").warnings.iter().any(|warning| warning.code == WarningCode::UnknownSince));
}

#[test]
fn what_is_pushed_out_of_the_budget_has_not_gone() {
    let lines: String = (0..80).map(|at| format!("<p>Entry {at} of the harbour log</p>")).collect();
    let after = format!("<div role=alert>The log could not be saved, so try again later</div>{lines}");
    assert_eq!(
        changes(&lines, &after, &refs().max_chars(500)),
        ["+ [alert The log could not be saved, so try again later]"]
    );
}
