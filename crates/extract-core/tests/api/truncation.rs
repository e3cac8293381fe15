use pagelens::{ErrorKind, Extraction, Format, Header, Keep, Options, Scope, WarningCode, extract};

pub fn within(max_chars: usize) -> Options {
    Options::default().scope(Scope::Page).max_chars(max_chars)
}

fn cut(html: &str, max_chars: usize) -> String {
    extract(html, &within(max_chars)).unwrap().content
}

pub fn parts(html: &str, options: &Options) -> Vec<Extraction> {
    let next = |part: &Extraction| Some(extract(html, &options.clone().cursor(part.next_cursor.clone()?)).unwrap());
    std::iter::successors(Some(extract(html, options).unwrap()), next).collect()
}

pub fn numbered(count: usize) -> String {
    (0..count).map(|number| format!("<p>Paragraph {number:03} ends.</p>")).collect()
}

#[test]
fn content_that_fits_exactly_is_whole() {
    let page = extract("<p>😀 tides", &within(7)).unwrap();
    assert_eq!((&*page.content, page.chars, page.total_chars), ("😀 tides", 7, 7));
    assert_eq!((page.truncated, page.next_cursor), (false, None));
}

#[test]
fn a_cut_falls_between_blocks_when_that_uses_the_budget() {
    let page = extract(&numbered(10), &within(60)).unwrap();
    assert_eq!(page.content, "Paragraph 000 ends.\n\nParagraph 001 ends.\n\n[… truncated]");
    assert_eq!((page.chars, page.total_chars, page.truncated), (55, 208, true));
}

#[test]
fn a_long_paragraph_is_cut_after_a_sentence() {
    assert_eq!(
        cut(&"High water is at noon. ".repeat(9), 66),
        "High water is at noon. High water is at noon.\n\n[… truncated]"
    );
    assert_eq!(cut(&"今天的风里有桂花味。".repeat(9), 38), "今天的风里有桂花味。今天的风里有桂花味。\n\n[… truncated]");
}

#[test]
fn a_grapheme_cluster_is_never_split() {
    assert_eq!(cut(&"👨‍👩‍👧".repeat(20), 29), "👨‍👩‍👧👨‍👩‍👧\n\n[… truncated]");
    assert_eq!(cut(&"🇫🇷".repeat(20), 20), "🇫🇷🇫🇷\n\n[… truncated]");
    assert_eq!(cut(&"e<span>\u{301}</span>".repeat(40), 20), "e\u{301}e\u{301}\n\n[… truncated]");
}

#[test]
fn cut_code_is_fenced_and_cut_emphasis_is_closed() {
    let code = format!("<pre><code class=language-sh>{}</code></pre>", "echo tide\n".repeat(20));
    assert_eq!(cut(&code, 50), "```sh\necho tide\necho tide\n```\n\n[… truncated]");
    assert_eq!(cut(&format!("<b>{}</b>", "ebb ".repeat(20)), 31), "**ebb ebb ebb**\n\n[… truncated]");
}

#[test]
fn a_table_is_cut_between_rows() {
    let table = format!("<table><tr><th>Day<th>Tide{}</table>", "<tr><td>Mon<td>4.2".repeat(20));
    assert_eq!(cut(&table, 75), "| Day | Tide |\n|---|---|\n| Mon | 4.2 |\n| Mon | 4.2 |\n\n[… truncated]");
}

#[test]
fn keeping_the_ends_cuts_the_middle_and_the_cursor_reads_it() {
    let parts = parts(&numbered(8), &within(100).keep(Keep::Ends));
    assert_eq!(
        parts[0].content,
        "Paragraph 000 ends.\n\nParagraph 001 ends.\n\n[… truncated]\n\nParagraph 006 ends.\n\nParagraph 007 ends."
    );
    assert_eq!(
        parts[1].content,
        "Paragraph 002 ends.\n\nParagraph 003 ends.\n\nParagraph 004 ends.\n\nParagraph 005 ends."
    );
    assert_eq!(parts.len(), 2);
}

#[test]
fn an_address_longer_than_the_budget_is_left_out_with_a_warning() {
    let html = format!("<p><a href='https://example.com/{}'>Tables</a> {}", "x".repeat(600), "of tides ".repeat(80));
    let page = extract(&html, &within(500)).unwrap();
    assert!(page.content.starts_with("Tables of tides") && page.chars >= 400, "{}", page.content);
    assert_eq!(page.warnings.last().unwrap().code, WarningCode::Simplified);
}

#[test]
fn a_budget_too_small_for_its_marker_or_header_is_an_error() {
    let error = extract(&numbered(9), &within(15)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BudgetTooSmall);
    assert_eq!(
        error.to_string(),
        "`max_chars` of 15 leaves no room for content beside the truncation marker; raise it"
    );
    let options = within(40).header(Header::Source).url("https://example.com/a/long/address");
    assert_eq!(extract(&numbered(9), &options).unwrap_err().kind(), ErrorKind::BudgetTooSmall);
    assert_eq!(extract("", &options).unwrap_err().kind(), ErrorKind::BudgetTooSmall);
    assert_eq!(extract("", &within(0)).unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn a_cursor_from_another_page_or_other_options_is_an_error() {
    let cursor = extract(&numbered(30), &within(200)).unwrap().next_cursor.unwrap();
    assert!(extract(&numbered(30), &within(200).cursor(&cursor)).is_ok());
    for (html, options) in [
        (numbered(31), within(200).cursor(&cursor)),
        (numbered(30), within(201).cursor(&cursor)),
        (numbered(30), within(200).format(Format::Text).cursor(&cursor)),
        (numbered(30), Options::default().cursor(&cursor)),
        (numbered(30), within(200).cursor(cursor.replacen('c', "c1", 1))),
        (numbered(30), within(200).cursor("2")),
    ] {
        assert_eq!(extract(&html, &options).unwrap_err().kind(), ErrorKind::InvalidCursor);
    }
}

#[test]
fn front_matter_quotes_whatever_the_title_holds() {
    let html = "<title>A \"b\": c\\ #d &lt;e></title><p>Text";
    let page = extract(html, &within(200).header(Header::FrontMatter).url("https://example.com/")).unwrap();
    assert_eq!(
        page.content,
        "---\ntitle: \"A \\\"b\\\": c\\\\ #d \\u003Ce>\"\nurl: \"https://example.com/\"\n---\n\nText"
    );
}

#[test]
fn source_lines_escape_the_title_and_skip_what_is_unknown() {
    let options = within(200).header(Header::Source);
    let page = extract("<title>*A* &lt;b></title><p>Text", &options.clone().url("https://example.com/")).unwrap();
    assert_eq!(page.content, "Title: \\*A\\* \\<b>\nSource: https://example.com/\n\nText");
    assert_eq!(extract("<p>Text", &options).unwrap().content, "Text");
}
