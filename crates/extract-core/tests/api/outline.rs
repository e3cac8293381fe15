use pagelens::{Options, extract};

use crate::truncation::within;

/// Each region's heading, and what its selector reads.
fn regions(html: &str) -> Vec<(String, String)> {
    let read = |region: pagelens::Region| {
        let content = extract(html, &Options::default().selector(&region.selector)).unwrap().content;
        assert_eq!(content.chars().count(), region.chars, "{}", region.selector);
        (region.heading.unwrap_or_default(), content)
    };
    extract(html, &within(500)).unwrap().outline.into_iter().map(read).collect()
}

#[test]
fn a_regions_selector_reads_just_that_region_however_it_is_wrapped() {
    let expected = [("", "Lead"), ("A", "## A\n\na\n\n### B\n\nb"), ("B", "### B\n\nb"), ("C", "## C\n\nc")];
    for html in [
        "<p>Lead<h2>A</h2><p>a<h3>B</h3><p>b<h2>C</h2><p>c",
        "<p>Lead<section><h2>A</h2><p>a<section><h3>B</h3><p>b</section></section><section><h2>C</h2><p>c</section>",
        "<div><div><p>Lead<h2>A</h2></div><p>a</div><h3>B</h3><div><div><p>b</p><h2>C</h2></div></div><p>c",
    ] {
        assert_eq!(regions(html), expected.map(|(heading, text)| (heading.to_owned(), text.to_owned())));
    }
}

#[test]
fn a_region_of_bare_text_gets_the_element_around_it() {
    let outline = extract("<p>Menu<div id=log><h2>A</h2>a<h2>B</h2>b</div>", &within(500)).unwrap().outline;
    assert_eq!(outline[1].selector, "#log");
}

#[test]
fn there_is_no_outline_without_a_budget() {
    assert_eq!(extract("<h1>A</h1><p>a", &Options::default()).unwrap().outline, []);
}
