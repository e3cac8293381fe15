//! The small pages of `cases.jsonl`, judged by what a Markdown renderer shows.

use pagelens::{Options, Scope, extract};
use pagelens_verify::reference::{Dom, Match, select};
use pulldown_cmark::{Options as Extensions, Parser, html::push_html};
use serde_json::{Value, json};

fn squash(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn matches(dom: &Dom, css: &str) -> Vec<Match> {
    // The cases use `:nth-of-type` only among siblings of one type, and the reference's matcher lacks it.
    select(dom, &css.replace(":nth-of-type", ":nth-child").parse().unwrap())
}

fn observed(dom: &Dom, rule: &Value) -> Value {
    let found = matches(dom, rule["css"].as_str().unwrap());
    match (found.first(), rule["attr"].as_str()) {
        _ if rule.get("count").is_some() => json!(found.len()),
        (None, _) => Value::Null,
        (Some(first), Some(wanted)) => {
            json!(first.attributes.iter().find(|(name, _)| name == wanted).map(|(_, value)| value))
        }
        (Some(first), None) if first.is_preformatted => json!(first.text.trim()),
        (Some(first), None) => json!(squash(&first.text)),
    }
}

fn faults(case: &Value) -> Vec<String> {
    let mut options = Options::default().scope(if case["scope"] == "page" { Scope::Page } else { Scope::Main });
    if let Some(url) = case["url"].as_str() {
        options = options.url(url);
    }
    let page = extract(case["html"].as_str().unwrap(), &options).unwrap();
    let mut rendered = String::new();
    push_html(&mut rendered, Parser::new_ext(&page.content, Extensions::ENABLE_TABLES));
    // pulldown-cmark writes nothing between cells, which would join their words.
    let dom = Dom::parse(&rendered.replace("</td>", "</td>\n").replace("</th>", "</th>\n"), true);
    let text = squash(&matches(&dom, "body")[0].text);

    let mut faults = Vec::new();
    for (key, expected) in case["expect"].as_object().unwrap() {
        if key == "metadata" {
            let fields = serde_json::to_value(&page).unwrap();
            for (field, wanted) in expected.as_object().unwrap() {
                let (got, wanted) = (fields[field].as_str().unwrap_or(""), wanted.as_str().unwrap());
                if got != wanted && !(field == "published" && got.starts_with(wanted)) {
                    faults.push(format!("{field} is {got:?}, not {wanted:?}"));
                }
            }
            continue;
        }
        for rule in expected.as_array().unwrap() {
            let count_in = |text: &str| text.matches(rule.as_str().unwrap()).count();
            let holds = match key.as_str() {
                "text_has" => count_in(&text) > 0,
                "text_lacks" => count_in(&text) == 0,
                "text_once" => count_in(&text) == 1,
                "markdown_has" => count_in(&page.content) > 0,
                "markdown_lacks" => count_in(&page.content) == 0,
                "rendered" => {
                    observed(&dom, rule) == *["count", "text", "value"].iter().find_map(|key| rule.get(key)).unwrap()
                }
                unknown => panic!("unknown expectation `{unknown}`"),
            };
            if !holds {
                faults.push(format!("{key} {rule} in {:?}", page.content));
            }
        }
    }
    faults
}

#[test]
fn every_case_holds() {
    let cases: Vec<Value> =
        include_str!("cases.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    let named =
        |case: &Value| faults(case).iter().map(|fault| format!("{}: {fault}", case["name"])).collect::<Vec<_>>();
    let failures: Vec<String> = cases.iter().flat_map(named).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
