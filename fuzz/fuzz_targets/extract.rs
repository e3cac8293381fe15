//! `extract` never panics, and keeps to its budget. The first two bytes choose the options.

#![no_main]

use pagelens::{Format, Images, Keep, Options, Scope};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [flags, budget, page @ ..] = bytes else { return };
    let is_set = |bit: u8| flags >> bit & 1 == 1;
    let budget = 2 * usize::from(*budget);
    let mut options = Options::default()
        .scope(if is_set(0) { Scope::Page } else { Scope::Main })
        .format(if is_set(1) { Format::Text } else { Format::Markdown })
        .images(if is_set(2) { Images::Caption } else { Images::Link })
        .keep(if is_set(3) { Keep::Ends } else { Keep::Head });
    if is_set(4) {
        options = options.url("https://example.com/a/b?c#d").comments(true).title(false);
    }
    if is_set(5) && is_set(6) {
        options = options.selector("p, td, li > *, :has(> b)").exclude(["i + *"]);
    }
    if is_set(7) {
        options = options.max_chars(budget);
    }
    if let Ok(extraction) = pagelens::extract(page, &options) {
        assert_eq!(extraction.chars, extraction.content.chars().count());
        assert!(!is_set(7) || extraction.chars <= budget, "{} characters for a budget of {budget}", extraction.chars);
    }
});
