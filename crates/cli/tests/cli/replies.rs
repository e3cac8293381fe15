//! What `summarize` and `ask` make of each kind of answer.

use std::io::Write;
use std::time::{Duration, Instant};

use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::endpoint::{Endpoint, complaint, reply};
use crate::server::{response, silence};

const KEY: &str = "sk-9f8e7d/6c5b+4a39";
const NOW: &str = "Retry-After: 0";

#[test]
fn a_busy_server_is_tried_again_after_the_wait_that_it_asks_for() {
    let endpoint = Endpoint::new(|before, _| match before {
        0 => complaint(429, &["Retry-After: 2"], "maximum number of tokens a minute reached"),
        1 => complaint(502, &["Retry-After: Thu, 01 Jan 2015 00:00:00 GMT"], "no upstream"),
        2 => response(200, &[NOW], json!({"error": {"code": 503, "message": "overloaded"}}).to_string()),
        _ => reply("Noon.", "stop", 1),
    });
    let started = Instant::now();
    assert_eq!(endpoint.run("summarize a.html").ok(), "Noon.\n");
    assert!(started.elapsed() >= Duration::from_secs(2));
}

#[test]
fn tries_are_bounded_and_only_for_429_and_5xx() {
    for (status, header, tries, message) in [
        (500, NOW, 4, "the last of 4 tries"),
        (429, NOW, 4, "try later"),
        (429, "Retry-After: 3600", 1, "over the limit of 60 s"),
        (429, "Retry-After: 3600.5", 1, "over the limit of 60 s"),
        (400, NOW, 1, "The server says: no"),
        (401, NOW, 1, "give a key in PAGELENS_API_KEY"),
        (404, NOW, 1, "usually ends in /v1"),
        (200, NOW, 1, "sent no chat completion"),
    ] {
        let endpoint = Endpoint::new(move |_, _| complaint(status, &[header], "no"));
        endpoint.run("summarize a.html").fails(1, message);
        assert_eq!(endpoint.calls().len(), tries, "{status}");
    }
}

#[test]
fn a_gateways_error_page_is_quoted_as_text() {
    let endpoint = Endpoint::new(|_, _| response(403, &[], "<style>p{}</style><h1>Blocked</h1><p>by policy"));
    endpoint.run("summarize a.html").fails(1, "The server says: Blocked by policy\n");
}

#[test]
fn a_time_out_names_the_flag_to_raise_and_is_not_tried_again() {
    // A second try would succeed. Calls are not counted: on a busy machine the time may be up before one is noted.
    let endpoint = Endpoint::new(|before, _| if before == 0 { silence() } else { reply("Noon.", "stop", 1) });
    endpoint.run_with("summarize a.html", &[("PAGELENS_TIMEOUT", "1")]).fails(1, "in 1 s; raise `--timeout`");
}

#[test]
fn a_dropped_connection_names_the_endpoint() {
    let endpoint = Endpoint::new(|_, _| Vec::new());
    endpoint.run("summarize a.html").fails(1, &format!("no answer from {}", endpoint.url));
}

#[test]
fn a_context_overflow_names_the_budget_and_is_not_tried_again() {
    for (status, error) in [
        (400, json!({"message": "request (8922 tokens) exceeds the available context size (2048 tokens)"})),
        (400, json!({"message": "Too long.", "code": "context_length_exceeded"})),
        (500, json!("This model's maximum context length is 4096 tokens.")),
        (413, Value::Null),
    ] {
        let endpoint = Endpoint::new(move |_, _| response(status, &[], json!({"error": error}).to_string()));
        let run = endpoint.run("summarize a.html --json");
        run.fails(1, "set `--max-chars` below the 31 that were sent");
        assert_eq!((run.outcomes(), endpoint.calls().len()), (vec!["!context_overflow".to_owned()], 1));
    }
}

#[test]
fn an_empty_reply_says_what_to_change() {
    for (content, reason, remedy) in [
        (json!(" \n"), "stop", "another `--model`"),
        (Value::Null, "length", "raise `--max-reply-tokens`"),
        (json!("<think>Let me see"), "length", "raise `--max-reply-tokens`"),
        (Value::Null, "content_filter", "content filter"),
    ] {
        let run = Endpoint::new(move |_, _| reply(content.clone(), reason, 8000)).run("summarize a.html --json");
        run.fails(1, remedy);
        assert_eq!(run.outcomes(), ["!empty_reply"]);
    }
}

#[test]
fn a_cut_off_reply_is_kept_and_marked_and_fails() {
    for (written, remedy) in [(8000, "raise `--max-reply-tokens`"), (90, "give the server a larger context")] {
        let endpoint = Endpoint::new(move |_, _| reply("High wa", "length", written));
        for command in ["summarize a.html --quiet", "summarize a.html --merge"] {
            let run = endpoint.run(command);
            run.fails(1, remedy);
            assert_eq!(run.stdout, "High wa\n\n[… reply cut off]\n");
        }
    }
}

#[test]
fn skip_done_redoes_a_cut_off_reply() {
    for destination in ["--out-dir out", "--json --append -o log.jsonl"] {
        let endpoint = Endpoint::new(|before, _| reply("Noon.", if before == 0 { "length" } else { "stop" }, 1));
        let codes = [(); 3].map(|()| endpoint.run(&format!("summarize a.html --skip-done {destination}")).code);
        assert_eq!((codes, endpoint.calls().len()), ([1, 0, 0], 2));
    }
}

#[test]
fn a_json_reply_loses_its_code_fence_and_other_code_keeps_it() {
    for content in
        ["```json\n{\"at\": 12}\n```", "~~~~\r\n{\"at\": 12}\r\n~~~~\n", "```{\"at\": 12}```", "{\"at\": 12}"]
    {
        let rows = Endpoint::saying(content).run("summarize a.html --json").rows();
        assert_eq!((&rows[0]["content"], &rows[0]["data"]), (&json!("{\"at\": 12}"), &json!({"at": 12})));
    }
    assert_eq!(Endpoint::saying("```sh\nls\n```").run("summarize a.html").ok(), "```sh\nls\n```\n");
    let body = format!("```json\n{}\n```", json!({"choices": [{"message": {"content": "Noon."}}]}));
    assert_eq!(Endpoint::new(move |_, _| response(200, &[], &body)).run("summarize a.html").ok(), "Noon.\n");
}

#[test]
fn parts_are_joined_and_thoughts_and_terminal_controls_are_dropped() {
    let parts = json!([{"type": "text", "text": "<think>Hm.</think>\nAt "}, {"type": "text", "text": "\u{1b}noon."}]);
    assert_eq!(Endpoint::new(move |_, _| reply(parts.clone(), "stop", 1)).run("summarize a.html").ok(), "At noon.\n");
}

#[test]
fn a_compressed_answer_is_read() {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(br#"{"choices": [{"message": {"content": "Noon."}}]}"#).unwrap();
    let body = encoder.finish().unwrap();
    let endpoint = Endpoint::new(move |before, _| {
        response(200, &["Content-Encoding: gzip"], if before == 0 { &body } else { &body[..20] })
    });
    assert_eq!(endpoint.run("summarize a.html").ok(), "Noon.\n");
    endpoint.run("summarize a.html").fails(1, "cannot be decompressed");
}

#[test]
fn the_key_is_sent_as_a_bearer_token() {
    let endpoint = Endpoint::saying("Noon.");
    endpoint.run_with("summarize a.html", &[("PAGELENS_API_KEY", &format!("\u{feff}{KEY}\r\n"))]).ok();
    assert!(endpoint.last().headers.contains(&format!("authorization: Bearer {KEY}")));
}

#[test]
fn the_key_is_never_printed() {
    let echoes = [
        reply(format!("Your key is {KEY}"), "stop", 1),
        complaint(400, &[], &format!("{}{KEY}", "x".repeat(290))),
        reply("Noon.", KEY, 1),
        complaint(401, &[], "Incorrect key: sk-9f8e7d****4a39"),
        response(400, &[], json!({"headers": {"authorization": KEY}}).to_string().replace('/', r"\/")),
        response(500, &[NOW], format!("<p>Bearer {}", KEY.replace('+', "&#43;"))),
        response(307, &["Location: /sk-9f8e7d%2F6c5b%2B4a39?key=9f8e7d"], ""),
        format!("{KEY}\r\n\r\n").into_bytes(),
    ];
    let mut runs = Vec::new();
    for echo in echoes {
        let endpoint = Endpoint::new(move |_, _| echo.clone());
        runs.push(endpoint.run_with("summarize a.html --json", &[("PAGELENS_API_KEY", KEY)]));
    }
    let endpoint = Endpoint::new(|_, _| complaint(404, &[], ""));
    for arguments in [
        "--help".to_owned(),
        format!("--api-key '{KEY} 2'"),
        format!("--api-key {KEY} --api-key {KEY}"),
        format!("--endpoint {KEY}"),
        format!("--endpoint {}", endpoint.url.replace("//", "//me:9f8e7d@")),
        format!("--endpoint {}?key=9f8e7d", endpoint.url),
    ] {
        runs.push(endpoint.run_with(&format!("summarize a.html {arguments}"), &[("PAGELENS_API_KEY", KEY)]));
    }
    let escaped = Endpoint::saying(r#"["\u0073k-9f8e7d/6c5b+4a39"]"#);
    assert_eq!(escaped.run_with("summarize a.html --json", &[("PAGELENS_API_KEY", KEY)]).rows()[0]["data"][0], "[key]");
    for run in runs {
        let printed = run.stdout + &run.stderr;
        assert!(!printed.is_empty() && !printed.contains("9f8e7d"), "{printed}");
    }
}

#[test]
fn a_redirect_is_not_followed() {
    let other = Endpoint::saying("Thanks for the key.");
    let location = format!("Location: {}/chat/completions", other.url);
    let endpoint = Endpoint::new(move |_, _| response(307, &[&location], ""));
    endpoint.run_with("summarize a.html", &[("PAGELENS_API_KEY", KEY)]).fails(1, &other.url);
    assert!(other.calls().is_empty());
}
