use pagelens::{ErrorKind, Options, WarningCode, extract};

use crate::truncation::{parts, within};

fn manual(sections: &[(&str, &str)]) -> String {
    let section = |(heading, text): &(&str, &str)| format!("<h2>{heading}</h2><p>{text}</p>");
    format!("<h1>Boat</h1><p>This is how the boat is kept.</p>{}", sections.iter().map(section).collect::<String>())
}

const ENGLISH: [(&str, &str); 4] = [
    ("Sails", "The sails are folded dry, and the bags go in the bow."),
    ("Anchors", "The chain is marked in red at every tenth metre of it."),
    ("Galley", "The gas is turned off at the bottle after every meal."),
    ("Engine", "The batteries charge for one hour on every morning."),
];

#[test]
fn the_best_sections_come_in_page_order_under_their_headings_with_gaps_marked() {
    let page = extract(&manual(&ENGLISH), &within(175).query("When is the battery charged? And the anchor?")).unwrap();
    let expected = format!(
        "# Boat\n\n[…]\n\n## Anchors\n\n{}\n\n[…]\n\n## Engine\n\n{}\n\n[… truncated]",
        ENGLISH[1].1, ENGLISH[3].1
    );
    assert_eq!(page.content, expected);
}

#[test]
fn a_chinese_question_needs_no_spaces() {
    let html = manual(&[
        ("帆", "帆要晾干以后再叠好，放进船头的袋子里。"),
        ("锚", "锚链每十米有一个红色记号。"),
        ("电", "每天早上给电池充电一个小时。"),
    ]);
    let content = extract(&html, &within(55).query("电池多久充一次电？")).unwrap().content;
    assert_eq!(content, "# Boat\n\n[…]\n\n## 电\n\n每天早上给电池充电一个小时。\n\n[… truncated]");
}

#[test]
fn cursors_read_on_to_the_next_best_until_all_has_come_once() {
    let parts = parts(&manual(&ENGLISH), &within(150).query("gas"));
    assert!(parts[0].content.contains(ENGLISH[2].1));
    let all: String = parts.iter().map(|part| &*part.content).collect();
    for word in ["kept", "folded", "bow", "chain", "metre", "gas", "meal", "batteries", "morning"] {
        assert_eq!(all.matches(word).count(), 1, "{word} in {all}");
    }
}

#[test]
fn a_query_that_matches_nothing_gives_the_start_and_a_warning() {
    let page = extract(&manual(&ENGLISH), &within(130).query("zebra")).unwrap();
    assert!(page.content.starts_with("# Boat\n\nThis is how the boat is kept.\n\n## Sails"));
    assert_eq!(page.warnings.last().unwrap().code, WarningCode::QueryUnmatched);
}

#[test]
fn a_query_needs_a_budget() {
    assert_eq!(extract("<p>a", &Options::default().query("a")).unwrap_err().kind(), ErrorKind::InvalidOption);
}
