//! Budgets hold on generated pages, and the judge of that can fail.

use pagelens::{ErrorKind, Format, Header, Keep, Options, Scope};
use pagelens_verify::budgets::{all_parts, check, covers};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn whole_page() -> Options {
    Options::default().scope(Scope::Page).url("https://example.com/")
}

fn inline() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        6 => "[a-z]{1,9}[.,]? ",
        2 => "[潮汐水。，]{1,30}",
        1 => "[*_`#>\\[\\]()!$~\\\\+-]{1,3} ?",
        1 => "(👨‍👩‍👧|🇫🇷|e\u{301}|1\\. |&lt;b>|<br>)",
        1 => "<img src=/[a-z]{1,90} alt='[a-z ]{0,20}'>",
        1 => "<script type=math/tex>x[a-z+ ]{0,60}y</script> ",
    ];
    let words = prop::collection::vec(word, 1..12).prop_map(|words| words.concat());
    let span = (words, 0..8, "[a-z]{1,120}").prop_map(|(words, mark, path)| match mark {
        0 => format!("<a href=/{path}>{words}</a> "),
        1 => format!("<b>{words}</b> "),
        2 => format!("<code>{words}</code> "),
        _ => words,
    });
    prop::collection::vec(span, 1..5).prop_map(|spans| spans.concat())
}

fn page() -> impl Strategy<Value = String> {
    let block = prop_oneof![
        4 => inline().prop_map(|text| format!("<p>{text}</p>")),
        1 => ("[1-3]", "[a-z]{1,9}( [a-z]{1,9}){0,5}").prop_map(|(level, text)| format!("<h{level}>{text}</h{level}>")),
        1 => "( {0,4}[a-z` ]{0,50}\n){1,20}".prop_map(|code| format!("<pre>x{code}</pre>")),
        1 => prop::collection::vec((inline(), "[a-z]{0,9}"), 1..5).prop_map(|rows| {
            let rows: String = rows.iter().map(|(first, second)| format!("<tr><td>{first}<td>{second}")).collect();
            format!("<table><tr><th>Day<th>Tide{rows}</table>")
        }),
    ];
    let nested = block.prop_recursive(2, 6, 3, |inner| {
        (prop::collection::vec(inner, 1..4), 0..3).prop_map(|(blocks, kind)| match kind {
            0 => format!("<blockquote>{}</blockquote>", blocks.concat()),
            1 => format!("<ul><li>{}</ul>", blocks.join("<li>")),
            _ => format!("<ol start=9><li>{}</ol>", blocks.join("<li>")),
        })
    });
    prop::collection::vec(nested, 1..6).prop_map(|blocks| blocks.concat())
}

fn ink(text: &str) -> Vec<char> {
    let mut ink: Vec<_> = text.chars().filter(|c| c.is_alphanumeric()).collect();
    ink.sort_unstable();
    ink
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_overruns_breaks_or_is_lost(html in page(), budget in 300..900_usize) {
        check(html.as_bytes(), &whole_page(), &[budget]).map_err(|reason| TestCaseError::fail(format!("{reason:#}")))?;
    }

    #[test]
    fn any_budget_is_kept_or_refused(html in page(), budget in 1..300_usize, variant in 0..16) {
        let pick = |bit: i32| variant & bit > 0;
        let mut options = whole_page()
            .max_tokens(budget)
            .count_tokens(|text| Ok::<_, String>(text.len()))
            .keep(if pick(1) { Keep::Ends } else { Keep::Head })
            .format(if pick(2) { Format::Text } else { Format::Markdown })
            .header(if pick(4) { Header::FrontMatter } else { Header::None });
        let chunks = pagelens::chunks(&html, &options.clone().overlap(budget / 3));
        let chunks = chunks.map(|chunks| chunks.into_iter().map(|chunk| chunk.content).collect::<Vec<_>>());
        options = if pick(8) { options.query("a 潮") } else { options };
        let parts = all_parts(&html, &options).map(|parts| parts.into_iter().map(|part| part.content).collect());
        let digest = pagelens::digest([&*html, "<p>Ebb", &html], &options).map(|digest| vec![digest.content]);
        for outcome in [chunks, parts, digest] {
            match outcome {
                Ok(texts) => prop_assert!(texts.iter().all(|text| text.len() <= budget)),
                Err(error) => prop_assert_eq!(error.kind(), ErrorKind::BudgetTooSmall),
            }
        }
    }

    #[test]
    fn a_querys_cursors_give_all_the_text_once(paragraphs in prop::collection::vec(inline(), 1..9), budget in 200..900_usize) {
        let (html, options) = (paragraphs.join("<p>"), whole_page().format(Format::Text));
        let parts = all_parts(&html, &options.clone().max_chars(budget).query("a 潮")).unwrap();
        let read: String = parts.iter().filter_map(|part| part.content.split("[… truncated").next()).collect();
        prop_assert_eq!(ink(&read), ink(&pagelens::extract(&html, &options).unwrap().content));
    }
}

#[test]
fn the_judge_catches_each_way_that_a_split_can_go_wrong() {
    let whole = "See [the tables](https://example.com/).\n\n```\nebb\nflood\n```\n\n| A |\n|---|\n| 1 |\n| 2 |";
    let holds = |parts: &[&str], budget| covers(parts.iter().map(|part| (*part, false)), whole, budget, true).is_ok();
    let (link, code, table) =
        ("See [the tables](https://example.com/).", "```\nebb\nflood\n```", "| A |\n|---|\n| 1 |\n| 2 |");
    assert!(holds(&[link, code, "| A |\n|---|\n| 1 |", "| A |\n|---|\n| 2 |"], 40));
    assert!(!holds(&[link, code, table], 30), "over budget");
    assert!(!holds(&["See [the tables](https://exa", "mple.com/).", code, table], 40), "a broken link");
    assert!(!holds(&["See the tables.", code, table], 40), "a lost address");
    assert!(!holds(&[link, "```\nebb", "flood\n```", table], 40), "a broken fence");
    assert!(!holds(&[link, code, "| A |\n|---|\n| 1 |", "| 2 |"], 40), "a broken table");
    assert!(!holds(&[link, code], 40), "a lost end");
    assert!(!holds(&[link, code, code, table], 40), "a repeat");
}
