use pagelens::{ErrorKind, Header, Options, chunks};

use crate::truncation::{numbered, within};

fn contents(html: &str, options: &Options) -> Vec<String> {
    chunks(html, options).unwrap().into_iter().map(|chunk| chunk.content).collect()
}

#[test]
fn a_chunk_has_the_headings_and_anchor_of_all_its_text() {
    let html = "<h1>Tides</h1><section id=neap><h2>Neap</h2><p>Small.<h3>Why</h3><p>Angles.</section>\
                <h2><a name='大潮'></a>Spring</h2><p>The range is at its largest.<h3>When</h3><p>At full moon.";
    let chunks = chunks(html, &within(50).url("https://example.com/t#old")).unwrap();
    let found: Vec<_> =
        chunks.iter().map(|it| (&*it.content, it.headings.join(" > "), it.url.clone().unwrap())).collect();
    let at = |fragment: &str| format!("https://example.com/t#{fragment}");
    assert_eq!(
        found,
        [
            ("# Tides\n\n## Neap\n\nSmall.\n\n### Why\n\nAngles.", "Tides > Neap".to_owned(), at("neap")),
            ("## Spring\n\nThe range is at its largest.", "Tides > Spring".to_owned(), at("%E5%A4%A7%E6%BD%AE")),
            ("### When\n\nAt full moon.", "Tides > Spring > When".to_owned(), at("%E5%A4%A7%E6%BD%AE")),
        ]
    );
}

#[test]
fn split_code_is_fenced_again_and_a_split_table_repeats_its_header() {
    let code = "<pre><code class=language-py>if tide:\n    sail()\nelse:\n    wait()</code></pre>";
    assert_eq!(contents(code, &within(32)), ["```py\nif tide:\n    sail()\n```", "```py\nelse:\n    wait()\n```"]);
    let table = format!("<table><tr><th>D<th>T{}</table>", "<tr><td>Monday<td>4.2 m".repeat(3));
    let (header, row) = ("| D | T |\n|---|---|", "\n| Monday | 4.2 m |");
    assert_eq!(contents(&table, &within(60)), [[header, row, row].concat(), [header, row].concat()]);
}

#[test]
fn overlap_repeats_the_end_of_the_chunk_before() {
    let pair = |first: usize| format!("Paragraph {first:03} ends.\n\nParagraph {:03} ends.", first + 1);
    assert_eq!(contents(&numbered(4), &within(45).overlap(20)), [pair(0), pair(1), pair(2)]);
}

#[test]
fn a_header_is_on_every_chunk_and_inside_its_limit() {
    let contents = contents(&numbered(4), &within(60).header(Header::Source).url("https://example.com/"));
    assert_eq!(contents[3], "Source: https://example.com/\n\nParagraph 003 ends.");
}

#[test]
fn options_that_chunks_cannot_honour_are_errors() {
    for options in [within(100).overlap(51), within(100).query("tides"), within(100).cursor("c1-0")] {
        assert_eq!(chunks("<p>Tides", &options).unwrap_err().kind(), ErrorKind::InvalidOption);
    }
    assert_eq!(chunks("<pre>tides</pre>", &within(8)).unwrap_err().kind(), ErrorKind::BudgetTooSmall);
}

#[test]
fn a_last_image_too_long_for_any_chunk_is_left_out_with_a_warning() {
    let html =
        format!("<p>High water is at noon, and low water at six in the evening.<p><img src=/{}.jpg>", "x".repeat(200));
    assert_eq!(
        chunks(&html, &within(100)).unwrap()[0].warnings.last().unwrap().code,
        pagelens::WarningCode::Simplified
    );
}

#[test]
fn an_empty_page_has_no_chunks() {
    assert_eq!(chunks("", &Options::default()).unwrap(), []);
}
