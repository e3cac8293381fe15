//! JSON as other languages write it.

use std::borrow::Cow;

/// Turns the escape of each lone surrogate into that of U+FFFD. Python and JavaScript write one for a string that was
/// cut inside an emoji, and serde_json refuses the whole text for it.
pub fn well_formed(json: &str) -> Cow<'_, str> {
    const ESCAPE_BYTES: usize = r"\ud800".len();
    let unit = |at: usize| u16::from_str_radix(json.get(at..at + ESCAPE_BYTES)?.strip_prefix(r"\u")?, 16).ok();
    let is_escaped = |at: usize| (at - json[..at].trim_end_matches('\\').len()) % 2 == 1;
    let (mut mended, mut paired) = (Cow::Borrowed(json), None);
    for (at, _) in json.match_indices(r"\u").filter(|&(at, _)| !is_escaped(at)) {
        let next = at + ESCAPE_BYTES;
        match unit(at) {
            Some(0xd800..0xdc00) if matches!(unit(next), Some(0xdc00..0xe000)) => paired = Some(next),
            Some(0xd800..0xe000) if paired != Some(at) => mended.to_mut().replace_range(at..next, r"\ufffd"),
            _ => {}
        }
    }
    mended
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_lone_surrogates_are_replaced() {
        let json = r#""\ud83d \uDE00\ud83d\ud83d\ude00\ude00 \\ud83d \\\ud83d \u00e9""#;
        assert_eq!(serde_json::from_str::<String>(&super::well_formed(json)).unwrap(), r"� ��😀� \ud83d \� é");
    }
}
