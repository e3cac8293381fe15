//! What becomes of pages that ask for more work, output or memory than their size allows.

use pagelens::{ErrorKind, Extraction, Options, Scope, WarningCode, chunks, extract, read_page};

fn whole() -> Options {
    Options::default().scope(Scope::Page)
}

fn is_limited(page: &Extraction) -> bool {
    page.warnings.iter().any(|warning| warning.code == WarningCode::WorkLimit)
}

fn read(html: &str) -> Extraction {
    extract(html, &whole()).unwrap()
}

#[test]
fn searches_that_go_far_too_often_are_cut_short_and_the_text_stays() {
    let page = |depth: usize| read(&format!("{}{}", "<q>".repeat(depth), "<i>word</i> ".repeat(4000)));
    assert!(!is_limited(&page(20)));
    let deep = page(400);
    assert!(is_limited(&deep));
    assert_eq!(deep.content.matches("word").count(), 4000);
}

#[test]
fn a_deep_stack_that_the_parser_keeps_searching_is_flattened() {
    let page = read(&format!("{}{}<p>The end", "<span>".repeat(400), "word </x>".repeat(4000)));
    assert!(is_limited(&page) && page.warnings.iter().any(|warning| warning.code == WarningCode::Flattened));
    assert!(page.content.matches("word").count() == 4000 && page.content.ends_with("\n\nThe end"));
}

#[test]
fn addresses_stop_at_a_few_times_the_page_and_their_text_stays() {
    let base = format!("https://example.com/{}/", "a".repeat(2000));
    let html =
        |links: usize| format!("<base href={base}>{}", "<p><a href=x>word</a><img src=y alt=Boat>".repeat(links));
    let few = read(&html(4));
    assert!(!is_limited(&few) && few.content.matches(&base).count() == 8);
    let many = read(&html(500));
    assert!(is_limited(&many) && many.content.len() < 6 * html(500).len());
    assert!(many.content.starts_with(&format!("[word]({base}x)")) && many.content.ends_with("[word](x)![Boat](y)"));
}

#[test]
fn indentation_stops_at_a_few_times_the_page() {
    let html = |lines: usize| format!("{}<pre>{}", "<ol start=99999999><li>".repeat(12), "a\n".repeat(lines));
    assert!(!is_limited(&read(&html(20))));
    let page = read(&html(2000));
    assert!(is_limited(&page));
    assert_eq!(page.content, format!("```\n{}```", "a\n".repeat(2000)));
}

#[test]
fn spans_count_as_one_where_their_blanks_would_dwarf_the_table() {
    let table = |rows: usize| format!("<table><tr>{}{}", "<th>h".repeat(100), "<tr><td colspan=99>a<td>b".repeat(rows));
    let (short, long) = (read(&table(10)), read(&table(1000)));
    assert!(!is_limited(&short) && short.content.ends_with(" | | | b |"));
    assert!(is_limited(&long) && long.content.matches("\n| a | b |").count() == 1000);
}

#[test]
fn a_form_short_of_work_shows_no_values() {
    let form = |inputs: usize| {
        let label = format!("<b id=a>{}</b>", "名".repeat(200));
        format!("{label}{}<input value=plain>", "<input aria-labelledby=a>".repeat(inputs))
    };
    let read = |inputs| extract(&form(inputs), &whole().controls(true)).unwrap();
    assert!(read(5).content.ends_with("[input:text = plain]"));
    assert!(is_limited(&read(200)) && read(200).content.ends_with("[input:text = (not shown)]"));
}

#[test]
fn chunks_stop_repeating_a_long_address_and_say_so_once() {
    let url = format!("https://example.com/{}", "a".repeat(4000));
    let html = format!("<link rel=canonical href={url}>{}", "<h2>Part</h2><p>Work went on.".repeat(100));
    let chunks = chunks(&html, &whole().min_chars(0)).unwrap();
    let first_bare = chunks.iter().position(|chunk| chunk.url.is_none()).unwrap();
    let warned = (0..100).filter(|&at| chunks[at].warnings.iter().any(|it| it.code == WarningCode::WorkLimit));
    assert!(first_bare > 0 && warned.eq([first_bare]));
    assert!(chunks.iter().all(|chunk| chunk.content == "## Part\n\nWork went on."));
}

#[test]
fn a_heading_that_a_formula_makes_endless_is_a_paragraph() {
    let heading = |length: usize| read(&format!("<h2>Sum <math><mn>{}</mn></math></h2>", "1".repeat(length))).content;
    assert!(heading(500).starts_with("## Sum $1") && heading(5000).starts_with("Sum $1"));
}

#[test]
fn chunks_pass_over_long_blanks_in_code_and_cut_a_pile_of_marks() {
    let contents = |html: String| chunks(&html, &whole().max_chars(200)).unwrap().into_iter().map(|it| it.content);
    for blank in ["    \n", " "] {
        let parts: Vec<_> = contents(format!("<pre>first{}last</pre>", blank.repeat(2000))).collect();
        assert!(parts.iter().map(|part| part.trim_matches(['`', '\n', ' '])).eq(["first", "last"]), "{parts:?}");
    }
    let pile = format!("a{}", "\u{301}".repeat(1000));
    assert_eq!(contents(pile.clone()).collect::<String>(), pile);
}

#[test]
fn selectors_that_backtrack_in_a_browser_take_one_pass() {
    let nested = format!("{}.ad{} p", ":is(".repeat(20), " div)".repeat(20));
    let html = format!("{}<p>Kept</p><div class=ad>{}<p>Dropped", "<div>".repeat(200), "<div>".repeat(20));
    assert_eq!(read_page(&html, &whole().exclude([nested])).unwrap().content, "Kept");
    let html = format!("{}<hr class=ad><p>Dropped", "<p>Kept".repeat(5000));
    let page = extract(&html, &whole().exclude([".ad ~ p", "p:has(~ .none)"])).unwrap();
    assert!(!is_limited(&page) && page.content.matches("Kept").count() == 5000 && page.content.ends_with("Kept"));
}

#[test]
fn many_selectors_find_their_elements_by_name() {
    let html: String =
        (0..2000).map(|number| format!("<P Class='a n{number}' ID=i{number} data-X{number}>{number}")).collect();
    let exclude = (1..1999).map(|n| [format!("p.n{n}"), format!("#i{n}"), format!("[DATA-x{n}]")][n % 3].clone());
    assert_eq!(extract(&html, &whole().exclude(exclude)).unwrap().content, "0\n\n1999");
}

#[test]
fn selectors_that_cost_too_much_are_refused_and_never_half_applied() {
    let html = format!("<p title='{}'>Text", "a".repeat(200_000));
    let error = extract(&html, &whole().exclude((0..200).map(|number| format!("[title$='{number}']")))).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("limit of 8 steps"), "{error}");
}

#[test]
fn a_page_over_the_limit_of_nodes_or_attributes_is_refused() {
    let comments = "<?>".repeat(1_500_000);
    for html in [format!("<p>a<br>{comments}"), format!("<p{}>", " a".repeat(4_000_001))] {
        let error = extract(&html, &whole()).unwrap_err();
        assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("limit of 1500000 nodes"), "{error}");
    }
}
