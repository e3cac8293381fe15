//! `explain` tells what `extract` did.

use pagelens::{ErrorKind, Format, Options, Reason, WarningCode, explain, extract};

use crate::corpus::page;
use crate::main_content::{PARAGRAPHS, story};

#[test]
fn an_explanation_agrees_with_the_content_and_selects_it() {
    let html = page("article--news-en");
    let explanation = explain(&html, &Options::default()).unwrap();
    let text = |options: Options| extract(&html, &options.format(Format::Text)).unwrap().content;
    let kept: Vec<_> = explanation.segments.iter().filter(|segment| segment.kept).collect();
    let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(
        kept.iter().flat_map(|segment| words(&segment.text)).collect::<Vec<_>>(),
        words(&text(Options::default()))
    );
    assert_eq!(kept[0].reason, Reason::Headline);
    assert!(explanation.segments.iter().any(|segment| segment.reason == Reason::Boilerplate && segment.score < 10));

    let longest = kept.iter().max_by_key(|segment| segment.text.len()).unwrap();
    let selected = text(Options::default().selector(explanation.selector.unwrap()));
    assert!(selected.contains(&longest.text) && !selected.contains("We and our partners"));
}

#[test]
fn page_text_is_only_text_in_the_report() {
    let html = "<title>&lt;/title>&lt;script>1</title><p>&lt;img src=x onerror=\"alert(1)\"> &amp;lt;";
    let report = explain(html, &Options::default()).unwrap().to_html();
    assert!(report.contains("&lt;img src=x onerror=&quot;alert(1)&quot;&gt; &amp;lt;"));
    assert!(!report.contains("<script") && !report.contains("<img"));
}

#[test]
fn a_selection_has_no_choice_to_explain() {
    assert_eq!(explain("<p>A", &Options::default().selector("p")).unwrap_err().kind(), ErrorKind::InvalidOption);
}

#[test]
fn a_site_rules_selector_is_honoured() {
    let rules =
        |selector: &str| format!(r#"{{"version":1,"rules":[{{"site":"example.com","selector":"{selector}"}}]}}"#);
    let explained = |selector| {
        explain(&story("", ""), &Options::default().url("https://example.com/").rules(rules(selector))).unwrap()
    };
    let segments = explained("footer").segments;
    let kept: Vec<_> = segments.iter().filter(|s| s.kept).map(|s| (&*s.text, s.reason)).collect();
    assert_eq!(kept, [("All rights reserved. Privacy", Reason::Selected)]);

    let stale = explained(".gone");
    assert_eq!(stale.warnings[0].code, WarningCode::StaleRule);
    assert!(stale.to_html().contains("stale_rule"));
    assert!(stale.segments.iter().any(|segment| segment.kept && segment.text == PARAGRAPHS[0]));
}

#[test]
fn a_rule_is_named_in_its_segment_and_in_the_legend() {
    let explanation = explain(&story("<h1>Rebuilding the wall</h1>", ""), &Options::default().title(false)).unwrap();
    let segment = |text: &str| explanation.segments.iter().find(|segment| segment.text == text).unwrap();
    assert_eq!(segment(PARAGRAPHS[1]).rule, "score");
    assert_eq!(segment("Rebuilding the wall").rule, "title.off");
    assert!(explanation.to_html().contains("<li><code>title.off</code> drops"));
}

#[test]
fn each_dropped_part_has_a_selector_that_reads_it() {
    let html = story("", "");
    let selectors = explain(&html, &Options::default()).unwrap().segments.into_iter().filter_map(|s| s.selector);
    let read = |css| extract(&html, &Options::default().format(Format::Text).selector(css)).unwrap().content;
    assert_eq!(selectors.map(read).collect::<Vec<_>>(), ["Home Sport", "All rights reserved. Privacy"]);
}

#[test]
fn hidden_text_is_shown_in_its_place_with_what_hides_it() {
    let segments = explain(&story("", "<div id=offer hidden>Half price</div>"), &Options::default()).unwrap().segments;
    let at = segments.iter().position(|segment| segment.reason == Reason::Hidden).unwrap();
    let [before, hidden, after] = &segments[at - 1..at + 2] else { unreachable!() };
    assert_eq!([&*before.text, &hidden.text, &after.text], [PARAGRAPHS[0], "Half price", PARAGRAPHS[1]]);
    assert_eq!((hidden.kept, &*hidden.rule), (false, "hidden by the hidden attribute"));
    assert_eq!(hidden.selector.as_deref(), Some("#offer"));
}
