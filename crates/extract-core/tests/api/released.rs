//! What the first release wrote as JSON is still read.

use pagelens::{Chunk, Explanation, Extraction};

#[test]
fn results_stored_by_the_first_release_deserialize() {
    let page = r#"{"content":"Noon","url":null,"title":"Tides","author":null,"published":null,"site":null,
        "language":null,"description":null,"kind":"article","chars":4,"total_chars":4,"truncated":false,
        "next_cursor":null,"outline":[],"warnings":[]}"#;
    let page: Extraction = serde_json::from_str(page).unwrap();
    assert_eq!((&*page.content, page.confidence), ("Noon", 1.0));

    let chunk = r#"{"content":"Noon","headings":["Tides"],"url":null,"chars":4,"tokens":null,"warnings":[]}"#;
    assert_eq!(serde_json::from_str::<Chunk>(chunk).unwrap().headings, ["Tides"]);

    let explanation = r#"{"url":null,"title":null,"kind":"article","selector":null,
        "segments":[{"text":"Noon","tag":"p","score":90,"kept":true,"reason":"headline"}]}"#;
    let explanation: Explanation = serde_json::from_str(explanation).unwrap();
    assert_eq!((&*explanation.segments[0].rule, explanation.warnings.len()), ("", 0));
}
