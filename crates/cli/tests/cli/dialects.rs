//! The model client against the table of servers' answers that the extension's tests use too.

use serde_json::{Value, json};

use crate::endpoint::Endpoint;
use crate::server::response;

fn answer(reply: &Value) -> Vec<u8> {
    let wait = reply["retry_after"].as_str().map(|wait| format!("Retry-After: {wait}"));
    let status = reply["status"].as_u64().unwrap_or(418).try_into().unwrap();
    response(status, wait.as_deref().as_slice(), reply["body"].to_string())
}

#[test]
fn each_servers_dialect_is_understood() {
    for line in include_str!("../data/dialects.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let replies = case["replies"].clone();
        let endpoint = Endpoint::new(move |before, _| answer(&replies[before]));
        if let (Some(sentence), Some(times)) = (case["page"]["sentence"].as_str(), case["page"]["times"].as_u64()) {
            endpoint.scratch.write("a.html", format!("<p>{}", sentence.repeat(times as usize)));
        }
        let row = &endpoint.run("summarize a.html --json").rows()[0];
        let mut warnings = row["warnings"].as_array().into_iter().flatten().filter_map(|it| it["code"].as_str());
        let outcome = row["error"]["code"].as_str().or(warnings.find(|&code| code == "prompt_cut")).unwrap_or("whole");
        let content = row["content"].as_str().map(|text| text.trim_end_matches("\n\n[… reply cut off]"));
        let mut parameters = endpoint.last().body;
        parameters.as_object_mut().unwrap().retain(|name, _| name != "model" && name != "messages");
        assert_eq!(
            json!([outcome, content, endpoint.calls().len(), parameters]),
            json!([case["outcome"], case["answer"], case["replies"].as_array().unwrap().len(), case["last_request"]]),
            "{}",
            case["name"],
        );
    }
}
