//! Inputs on which the differential harness, the round trip or a fuzzer once found a fault.

use pagelens::{Format, Options, Scope, extract};

fn markdown(html: &str) -> String {
    extract(html, &Options::default().scope(Scope::Page)).unwrap().content
}

fn text(html: &str) -> String {
    extract(html, &Options::default().scope(Scope::Page).format(Format::Text)).unwrap().content
}

fn after_a_note_reference(html: &str) -> String {
    let page = markdown(&format!("<p>A<sup><a href=#n>1</a></sup>{html}<p id=n>The note"));
    page.strip_suffix("\n\n[^1]: The note").unwrap().to_owned()
}

#[test]
fn note_reference_does_not_become_the_text_of_a_link() {
    assert_eq!(after_a_note_reference("<a href=/b>b</a>"), "A[^1] [b](/b)");
    assert_eq!(after_a_note_reference("[b]"), "A[^1]&#91;b]");
    assert_eq!(after_a_note_reference("<sup><a href=#n>1</a></sup>"), "A[^1][^1]");
}

#[test]
fn note_made_only_of_links_back_is_still_defined() {
    let html = "<p>A<sup><a href=#n>1</a></sup><p id=n><span class=label>1</span> <span class=backref>up</span>";
    assert_eq!(markdown(html), "A[^1]\n\n[^1]: 1 up");
}

#[test]
fn dollar_in_inline_code_does_not_close_a_formula() {
    assert_eq!(markdown("$5 or <code>a$</code>"), "\\$5 or `a$`");
}

#[test]
fn formulas_in_a_row_stay_apart() {
    let html = r"<math alttext='\alpha'></math><math alttext=x></math>";
    assert_eq!((text(html), markdown(html)), (r"\alpha x".to_owned(), r"$\alpha$ $x$".to_owned()));
}

#[test]
fn superscript_that_holds_only_a_formula_is_not_merged_with_the_one_before() {
    assert_eq!(text("a<sup>b</sup><sup><script type=math/tex>c</script></sup>"), "a^b^c");
}

#[test]
fn displaystyle_is_unwrapped_only_if_it_wraps_the_whole_formula() {
    assert_eq!(text(r"<math alttext='{\displaystyle {a}\}}'></math>"), r"{a}\}");
    assert_eq!(text(r"<math alttext='{\displaystyle a}+{b}'></math>"), r"{\displaystyle a}+{b}");
}

#[test]
fn streamed_segment_that_a_reader_can_open_is_shown_once() {
    assert_eq!(text("<p>A<template id=P:0></template><p>C<div hidden id=S:0 class=tab-pane>B</div>"), "A\n\nB\n\nC");
}

#[test]
fn first_segment_of_an_id_is_the_first_in_the_page() {
    assert_eq!(text("<table><td><p hidden id=S:0>second</td><p hidden id=S:0>first</table>"), "first");
}

#[test]
fn image_fallback_between_two_links_does_not_glue_them() {
    assert_eq!(text("x<a href=/a>a</a><noscript><img src=i.png></noscript><a href=/b>b</a>"), "xa b");
}
