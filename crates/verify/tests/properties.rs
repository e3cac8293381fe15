//! The core agrees with the references on generated pages.

mod generate;

use std::cell::RefCell;

use generate::{nearly_nested_page, rule_heavy_page, seeded, tag_soup};
use pagelens::{Format, Options, Scope};
use pagelens_verify::difference::Difference;
use pagelens_verify::jsdom::Jsdom;
use pagelens_verify::pages::Verdict;
use pagelens_verify::{check, conventions, reference, round_trip};
use proptest::prelude::*;

fn holds(result: Result<(), Difference>) -> Result<(), TestCaseError> {
    result.map_err(|difference| TestCaseError::fail(difference.to_string()))
}

/// Text with many control characters is refused as binary data.
fn is_accepted(html: &str) -> bool {
    pagelens::extract(html, &Options::default()).is_ok()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn tag_soup_has_the_references_tokens_and_tree(html in tag_soup(), scripting: bool) {
        for (state, tag) in [("Data state", ""), ("RCDATA state", "title"), ("Script data state", "script")] {
            prop_assert_eq!(pagelens::internal::tokens(&html, state, tag), reference::tokens(&html, state, tag));
        }
        holds(check::tree(&html, scripting))?;
    }

    #[test]
    fn nearly_nested_pages_have_the_references_tree(html in nearly_nested_page(), scripting: bool) {
        holds(check::tree(&html, scripting))?;
    }

    #[test]
    fn tag_soup_has_the_references_text(html in tag_soup()) {
        prop_assume!(is_accepted(&html));
        holds(check::core(html.as_bytes(), &check::standard_readings()))?;
    }

    #[test]
    fn rule_heavy_pages_have_the_references_text(html in rule_heavy_page()) {
        holds(check::core(html.as_bytes(), &check::standard_readings()))?;
    }

    #[test]
    fn named_conventions_account_for_ordinary_text(html in rule_heavy_page()) {
        for reading in check::standard_readings().iter().filter(|reading| reading.selector.is_none()) {
            if let Verdict::Different(difference) = conventions::check(html.as_bytes(), reading).unwrap() {
                holds(Err(difference))?;
            }
        }
    }

    #[test]
    fn markdown_reads_back_as_the_same_text_and_blocks(html in rule_heavy_page()) {
        holds(round_trip::check(html.as_bytes()).unwrap())?;
    }

    #[test]
    fn no_input_panics_or_miscounts(
        parts in prop::collection::vec(prop_oneof![
            any::<Vec<u8>>(),
            tag_soup().prop_map(String::into_bytes),
            rule_heavy_page().prop_map(String::into_bytes),
        ], 0..3),
        scope in prop::sample::select(&[Scope::Main, Scope::Page][..]),
        format in prop::sample::select(&[Format::Markdown, Format::Text][..]),
    ) {
        match pagelens::extract(&parts.concat(), &Options::default().scope(scope).format(format)) {
            Ok(extraction) => prop_assert_eq!(extraction.chars, extraction.content.chars().count()),
            Err(error) => prop_assert_eq!(error.kind(), pagelens::ErrorKind::NotHtml),
        }
    }
}

/// Needs `npm ci` in crates/verify/jsdom, which `scripts/test` runs.
#[test]
fn rule_heavy_pages_have_jsdoms_text() {
    let jsdom = RefCell::new(Jsdom::start().unwrap());
    proptest!(seeded(100), |(html in rule_heavy_page())| {
        if let Verdict::Different(difference) = jsdom.borrow_mut().check(html.as_bytes(), &check::standard_readings()).unwrap() {
            holds(Err(difference))?;
        }
    });
}

#[test]
fn the_shortcut_takes_pre_forms_and_the_rest_of_a_table_as_the_builder_would() {
    for body in [
        "<pre>\n\na</pre><pre>\n</>\nb</pre><pre>&#10;c</pre><pre><!---->\nd</pre><pre></pre>\n<pre>\n&lt;</pre>",
        "<pre>a<b><p>b</b>\nc</pre><pre></i>\nd</pre>",
        "<form>a</form><div><form>b</div><form>c</form><form><form>d</form></form>",
        "<table><form><tr><td><form>a</form></td></tr></table><form>b</form>",
        "<table><tr><td><p>a</td> <td>b</td> c</tr> <tr><td>d</td></tr></tbody> <tr><th>e</table>",
    ] {
        check::tree(&format!("<body><div>{body}"), true).unwrap_or_else(|difference| panic!("{difference}"));
    }
}
