use pagelens::{Chunk, ErrorKind, Format, Header, Options, Scope, WarningCode, chunks, extract};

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
    for options in
        [within(100).overlap(51), within(100).query("tides"), within(100).cursor("c1-0"), within(100).min_chars(101)]
    {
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

#[test]
fn a_page_that_is_not_what_it_seems_gives_one_empty_chunk_with_the_warning() {
    let shell = "<!doctype html><title>App</title><script src=app.js></script><div id=root></div>";
    let [only] = &chunks(shell, &Options::default()).unwrap()[..] else { panic!() };
    assert_eq!((&*only.content, only.confidence, only.warnings[0].code), ("", 0.0, WarningCode::JavascriptShell));
}

/// A paragraph of about 130 characters, which starts as no other does.
fn prose(number: usize) -> String {
    let name: String =
        [number % 26, number / 26 % 26, number * 7 % 26].map(|it| char::from(b'a' + it as u8)).iter().collect();
    format!(
        "The {name} gauge is read once a minute, and keeps its readings in a ring on disk. A power cut loses the last minute at most."
    )
}

fn paragraphs(numbers: std::ops::Range<usize>) -> String {
    numbers.map(|number| format!("<p>{}</p>", prose(number))).collect()
}

#[test]
fn what_leads_into_something_stays_with_it_wherever_the_budget_ends() {
    let body = "Opens the case and reads the dial that is inside it, unless the mast is connected or a storm is near.";
    for pair in [
        format!("<dl><dt>LEAD(station)<dt>other(station)<dd>{body}</dl>"),
        format!("<p>To LEAD, run:<pre>{body}</pre>"),
        format!("<p>请先 LEAD：<ul><li>{body}<li>Close it.</ul>"),
        format!("<table><caption>A LEAD.</caption><tr><th>A<th>B<tr><td>1<td>{body}</table>"),
        format!("<div class='admonition danger'><p class=admonition-title>Danger, LEAD</p><p>{body}</div>"),
        format!("<figure><img src=LEAD.png><figcaption>{body}</figure>"),
        format!("<h2>LEAD</h2><h2>Open</h2><p>{body}"),
    ] {
        for budget in (200..420).step_by(20) {
            let pieces = contents(&format!("{}{pair}{}", paragraphs(0..2), paragraphs(2..4)), &within(budget));
            assert!(pieces.iter().any(|piece| piece.contains("LEAD") && piece.contains(body)), "{pieces:?}");
        }
    }
}

#[test]
fn code_stays_whole_with_the_last_sentence_of_a_long_lead_in() {
    let code = "tidewatch stop\n".repeat(8);
    let pieces = contents(&format!("<p>{} To stop it, run:<pre>{code}</pre>", prose(0)), &within(200));
    assert_eq!(pieces, [prose(0), format!("To stop it, run:\n\n```\n{code}```")]);
}

#[test]
fn a_split_table_repeats_every_header_row_and_the_label_that_spans_its_rows() {
    let html = format!(
        "<table><thead><tr><th rowspan=2>Coast<th colspan=2>Springs<tr><th>High<th>Low</thead>\
         <tr><td rowspan=20>West<td>5.0<td>0.3{}<tr><td><td>6.0<td>0.9</table>",
        "<tr><td>5.1<td>0.4".repeat(19)
    );
    let pieces = contents(&html, &within(200));
    let head = "| Coast | Springs | |\n|---|---|---|\n| | High | Low |\n| West | 5.";
    assert!(pieces.len() > 1 && pieces.iter().all(|piece| piece.starts_with(head)), "{pieces:?}");
    assert!(pieces.concat().ends_with("| | 6.0 | 0.9 |"));
}

#[test]
fn a_short_footnote_is_repeated_where_it_is_referred_to_if_there_is_room() {
    let html = format!(
        "<h2>A</h2><p>Exact.<sup><a href=#n>1</a></sup> {}<h2>B</h2>{}<ol><li id=n>Except in ice.</ol>",
        prose(9),
        paragraphs(0..2)
    );
    assert!(contents(&html, &within(200))[0].ends_with("\n\n[^1]: Except in ice."));
    assert!(!contents(&html, &within(150))[0].contains("Except"));
}

#[test]
fn small_sections_merge_up_to_min_chars_and_no_heading_is_alone() {
    let html = format!("{}<h2>Last</h2>", "<h2>Part</h2><p>Work went on.".repeat(12));
    assert_eq!(contents(&html, &within(200).min_chars(0)).len(), 12);
    assert!(contents(&html, &within(200).min_chars(0))[11].ends_with("on.\n\n## Last"));
    let merged = chunks(&html, &within(200).min_chars(60)).unwrap();
    assert!(
        merged.len() > 1 && merged.iter().all(|chunk| chunk.chars >= 60 && chunk.headings.is_empty()),
        "{merged:?}"
    );
    assert_eq!(contents("<h1>Tides</h1>", &within(200)), ["# Tides"]);
}

#[test]
fn a_closing_remark_takes_text_from_a_neighbour_that_has_no_room_for_it() {
    let pieces = contents(&format!("{}<p>New in 2.4.", paragraphs(0..2)), &within(250));
    assert_eq!(pieces, [prose(0), prose(1) + "\n\nNew in 2.4."]);
}

fn ids(html: &str, options: &Options) -> Vec<String> {
    chunks(html, options).unwrap().into_iter().map(|chunk| chunk.id).collect()
}

#[test]
fn an_id_follows_the_address_and_the_text_and_tells_copies_apart() {
    let (html, at) = ("<p>High water is at noon.".repeat(3), |url: &str| within(25).url(url));
    let own = ids(&html, &at("https://example.com/a"));
    assert_eq!(own[0], "a872ff0ebc01ce6b1a8b60d3c7cbc0b8", "ids that callers have stored must not change");
    assert!(own[0] != own[1] && own[1] != own[2] && own[0] != own[2]);
    assert_eq!(own, ids(&format!("<title>New</title>{html}"), &at("https://example.com/a#top").max_chars(30)));
    assert!(ids(&html, &at("https://example.com/b")).iter().all(|id| !own.contains(id)));
}

#[test]
fn editing_or_adding_one_paragraph_of_a_long_section_moves_no_distant_cut() {
    // Twenty words of its own for each paragraph.
    let word =
        |seed: usize| -> String { (1..6).map(|it| char::from(b'a' + (seed * it * 7919 / 13 % 26) as u8)).collect() };
    let text = |number: usize| Vec::from_iter((1..21).map(|place| word(number * 37 + place * place))).join(" ") + ".";
    let (html, options) = (String::from_iter((0..40).map(|number| format!("<p>{}", text(number)))), within(600));
    let before = ids(&html, &options);
    let changed = |own: &[String], other: &[String]| own.iter().filter(|id| !other.contains(id)).count();
    for number in 0..40 {
        for (added, most) in [(" It is checked again each spring.".to_owned(), 2), (format!("<p>{}", text(99)), 3)] {
            let after = ids(&html.replace(&text(number), &(text(number) + &added)), &options);
            assert!((1..=most).contains(&changed(&before, &after).max(changed(&after, &before))), "{number} {added}");
        }
    }
}

#[test]
fn a_range_is_just_the_chunks_own_text_in_the_whole_content() {
    let marked =
        "<b>High water</b> is at *noon*, by <a href=/t>the 潮 tables</a>. Low water is at <code>six</code> 😀. ";
    let code: String = (0..30).map(|line| format!("if a &lt; {line}: wait()\n")).collect();
    let rows: String = (0..20).map(|row| format!("<tr><td>Day {row}<td>4.2 m")).collect();
    let html = format!(
        "<title>T</title><h1>Tides</h1><p>{}<blockquote><pre>{code}</pre></blockquote><table><tr><th>D<th>H{rows}</table>",
        marked.repeat(8)
    );
    for format in [Format::Markdown, Format::Text, Format::Html] {
        let options = Options::default().scope(Scope::Page).format(format).header(Header::Source);
        let whole: Vec<char> = extract(&html, &options).unwrap().content.chars().collect();
        let pieces = chunks(&html, &options.max_chars(220)).unwrap();
        assert!(pieces.windows(2).all(
            |pair| whole[pair[0].end..pair[1].start].iter().all(|c| " \n>".contains(*c)) || format == Format::Html
        ));
        for Chunk { content, start, end, .. } in &pieces {
            let range: String = whole[*start..*end].iter().collect();
            let is_inside = |line: &str| {
                content.contains(line.trim_start_matches("<pre><code>")) || line.starts_with("<t") || line == "</table>"
            };
            assert!(!range.is_empty() && range.lines().all(is_inside), "{range:?} is not in {content:?}");
        }
        assert_eq!(pieces.last().unwrap().end, whole.len());
    }
}

#[test]
fn an_address_leads_to_an_anchor_or_else_quotes_words_that_are_not_earlier_in_the_page() {
    let again =
        "Changed in version 3.2: the gauge is read, and then it is - as before - wound up again by the keeper on duty";
    let html = format!(
        "<title>Gauges</title><p>{}<div id=ring><div><h2>Ring</h2></div><p>{again} at six.<p>{again} at noon.</div>\
         <h2>Calls</h2><p>{}<dl><dt id=level>level()<dd>{}</dl>",
        prose(0),
        prose(1),
        prose(2)
    );
    let pieces = chunks(&html, &within(150).url("https://example.com/g#old")).unwrap();
    let places: Vec<_> =
        pieces.iter().map(|chunk| chunk.url.as_deref().unwrap().trim_start_matches("https://example.com/g")).collect();
    assert_eq!([places[0], places[1], places[4]], ["", "#ring", "#level"]);
    assert!(
        places[2].starts_with("#ring:~:text=Changed%20in")
            && places[2].contains("%2C%20and")
            && places[2].ends_with("%20noon%2E")
    );
    assert_eq!(places[3], "#:~:text=The%20bah%20gauge%20is%20read%20once%20a%20minute%2C");
    assert!(
        pieces
            .iter()
            .enumerate()
            .all(|(index, chunk)| chunk.index == index && chunk.title.as_deref() == Some("Gauges"))
    );
}

#[test]
fn paragraphs_that_are_all_alike_take_two_chunks_if_two_will_do() {
    assert_eq!(contents(&"<p>The tide comes in twice a day.".repeat(100), &within(2000)).len(), 2);
}
