//! The MCP server, with messages that the official client does not send. The Python tests cover the rest.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc;

use serde_json::Value;

use crate::server::{listen, receive, response, send, serve};
use crate::support::Scratch;

struct Client(Child);

impl Client {
    fn start(flags: &str) -> Self {
        let mut client = Self(Scratch::new().command(&format!("mcp {flags}")).spawn().unwrap());
        let about = r#""protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}"#;
        client.send(format!(r#""id":0,"method":"initialize","params":{{{about}}}"#));
        client.reply();
        client.send(r#""method":"notifications/initialized""#);
        client
    }

    fn send(&mut self, fields: impl AsRef<[u8]>) {
        let line = [br#"{"jsonrpc":"2.0","#, fields.as_ref(), b"}\n"].concat();
        self.0.stdin.as_mut().unwrap().write_all(&line).unwrap();
    }

    fn read_page(&mut self, id: u32, arguments: impl AsRef<[u8]>) {
        let start = format!(r#""id":{id},"method":"tools/call","params":{{"name":"read_page","arguments":{{"#);
        self.send([start.as_bytes(), arguments.as_ref(), b"}}"].concat());
    }

    fn reply(&mut self) -> Value {
        let line = BufReader::with_capacity(1, self.0.stdout.as_mut().unwrap()).lines().next();
        serde_json::from_str(&line.unwrap().unwrap()).unwrap()
    }

    fn text(&mut self) -> String {
        self.reply()["result"]["content"][0]["text"].as_str().unwrap().to_owned()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let mut client = Client::start("");
    for (count, start) in
        [("500.0", "Wave"), ("5e2", "Wave"), ("500.5", "invalid_option"), ("-500.0", "invalid_option")]
    {
        client.read_page(1, format!(r#""html":"{}","max_chars":{count}"#, "<p>Wave after wave.".repeat(99)));
        let text = client.text();
        assert!(text.starts_with(start) && text.len() < 510, "{count}: {text}");
    }
}

#[test]
fn each_list_of_changes_can_be_the_next_since() {
    let (mut client, mut since) = (Client::start(""), Value::Null);
    for (town, start) in [("Oban", "Title: "), ("Uig", "[changes "), ("Portree", "[changes ")] {
        let html = format!("<h1>Delivery address</h1><input name=town value={town}>");
        client.read_page(1, format!(r#""html":"{html}","refs":true,"since":{since}"#));
        let result = client.reply()["result"].take();
        since = result["content"][0]["text"].clone();
        assert!(since.as_str().is_some_and(|text| text.starts_with(start) && text.contains(town)), "{since}");
        assert_eq!(result["structuredContent"]["refs"]["e1"], "input");
    }
}

#[test]
fn a_call_with_half_a_character_is_answered() {
    let mut client = Client::start("");
    for half in [&br"\ud83c"[..], b"\xf0\x9f"] {
        client.read_page(1, [br#""html":"High water "#, half, b"\""].concat());
        assert_eq!(client.text(), "High water \u{fffd}");
    }
}

#[test]
fn a_cancelled_call_drops_its_download_and_frees_the_host() {
    let (tell, told) = mpsc::channel();
    let site = listen(move |mut stream| {
        let is_slow = receive(&mut stream)?.path == "/slow";
        send(&mut stream, response(200, &[], "High water"))?;
        if is_slow {
            tell.send("asked").ok()?;
            let _ = stream.read(&mut [0]);
            tell.send("dropped").ok()?;
        }
        None
    });
    let mut client = Client::start("--allow-private --per-host 1 --timeout 3600");
    client.read_page(1, format!(r#""url":"{site}/slow""#));
    assert_eq!(told.recv().unwrap(), "asked");
    client.send(r#""method":"notifications/cancelled","params":{"requestId":1}"#);
    assert_eq!(told.recv_timeout(std::time::Duration::from_secs(60)).unwrap(), "dropped");
    client.read_page(2, format!(r#""url":"{site}/quick""#));
    assert_eq!(client.reply()["id"], 2);
}

#[test]
fn a_refresh_is_vetted_like_a_redirect() {
    let other = serve(|_| response(200, &[], "Private"));
    let site = serve(move |_| response(200, &[&format!("Refresh: 0; url={other}")], ""));
    let mut client = Client::start(&site.replace("http://", "--allow "));
    client.read_page(1, format!(r#""url":"{site}""#));
    assert!(client.text().starts_with("refused_address"));
}

#[test]
fn an_agent_is_told_that_it_has_only_a_part_of_the_page() {
    let site = serve(|_| response(206, &[], "High water"));
    let mut client = Client::start(&site.replace("http://", "--allow "));
    client.read_page(1, format!(r#""url":"{site}""#));
    assert_eq!(client.reply()["result"]["content"][1]["text"], "Warning: the server sent only a part of this page");
}
