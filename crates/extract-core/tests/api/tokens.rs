use pagelens::{ErrorKind, Options, Scope, chunks, extract};

use crate::truncation::numbered;

fn words(text: &str) -> Result<usize, String> {
    Ok(text.split_whitespace().count())
}

fn in_tokens(max_tokens: usize) -> Options {
    Options::default().scope(Scope::Page).max_tokens(max_tokens)
}

#[test]
fn the_callers_counter_measures_the_marker_too() {
    let page = extract(&numbered(9), &in_tokens(8).count_tokens(words)).unwrap();
    assert_eq!(page.content, "Paragraph 000 ends.\n\nParagraph 001 ends.\n\n[… truncated]");
    let tokens: Vec<_> =
        chunks(&numbered(3), &in_tokens(8).count_tokens(words)).unwrap().iter().map(|it| it.tokens).collect();
    assert_eq!(tokens, [Some(6), Some(3)]);
}

#[test]
fn with_two_limits_both_hold() {
    let chars =
        |max_chars| extract(&numbered(9), &in_tokens(8).count_tokens(words).max_chars(max_chars)).unwrap().chars;
    assert_eq!((chars(36), chars(900)), (34, 55));
}

#[test]
fn a_failing_counter_fails_the_call_with_its_cause() {
    let error = extract("<p>a", &in_tokens(8).count_tokens(|_| Err("no vocabulary"))).unwrap_err();
    assert_eq!(
        (error.kind(), &*error.to_string()),
        (ErrorKind::CounterFailed, "counting tokens failed: no vocabulary")
    );
}

#[test]
fn the_counter_sees_text_in_proportion_to_the_page() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    let counted = |html: String| {
        let bytes = std::sync::Arc::new(AtomicUsize::new(0));
        let seen = bytes.clone();
        let count = move |text: &str| Ok::<_, String>((seen.fetch_add(text.len(), Relaxed), text.len()).1);
        chunks(&html, &in_tokens(200).count_tokens(count)).unwrap();
        bytes.load(Relaxed)
    };
    for (start, unit) in
        [("", "<p>Ebb."), ("<p>", "ebb"), ("<pre>", "ebb\n"), ("<table><tr><th>a<th>b", "<tr><td>1<td>2")]
    {
        let page = |count| format!("{start}{}", unit.repeat(count));
        assert!(counted(page(4000)) < 5 * counted(page(1000)), "{unit}");
    }
}

#[cfg(feature = "o200k")]
#[test]
fn o200k_is_exact_in_any_script_and_survives_a_megabyte_of_spaces() {
    for text in ["High water is at noon. <|endoftext|> ", "今天的风里有桂花味。"] {
        let content = extract(&text.repeat(200), &in_tokens(300)).unwrap().content;
        assert!((240..=300).contains(&tiktoken_rs::o200k_base_singleton().count_ordinary(&content)));
    }
    assert!(extract(&format!("<pre>a{}b", " ".repeat(1 << 20)), &in_tokens(20)).unwrap().truncated);
}

#[cfg(not(feature = "o200k"))]
#[test]
fn without_a_tokenizer_max_tokens_asks_for_a_counter() {
    let message = extract("<p>a", &in_tokens(8)).unwrap_err().to_string();
    assert!(message.contains("`count_tokens`") && message.contains("`o200k` feature"), "{message}");
}
