//! Drives the second reference, `crates/verify/jsdom`, and compares the core with it.

mod causes;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::check::{core_text, name_of, or_no_match, text_of};
use crate::difference::compare;
use crate::pages::Verdict;
use crate::reference::{self, Dom, Reading, Selector};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/jsdom/main.js");

/// A Node process that answers one line of JSON with another.
pub struct Jsdom {
    node: Child,
    answers: BufReader<ChildStdout>,
}

impl Jsdom {
    /// Starts Node, and waits until it has loaded jsdom.
    pub fn start() -> Result<Self> {
        let node = Command::new("node").arg(SCRIPT).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut node = node.context("cannot start `node`; install Node 20 or later")?;
        let answers = BufReader::new(node.stdout.take().context("Node has no standard output")?);
        let mut jsdom = Self { node, answers };
        jsdom.ask(&json!({ "html": "" })).context("cannot load jsdom; run `npm ci` in crates/verify/jsdom")?;
        Ok(jsdom)
    }

    /// Compares the core's text with jsdom's under each reading.
    ///
    /// A difference is put down to the parsers only if the Rust reference gives the core's text from html5ever's tree
    /// and jsdom's text from jsdom's tree, and known causes account for all that differs between the two trees.
    pub fn check(&mut self, page: &[u8], readings: &[Reading]) -> Result<Verdict> {
        let html = reference::decode(page);
        let css = |selector: &Option<Selector>| selector.as_ref().map(ToString::to_string);
        let asked = readings.iter().map(|it| json!({ "selector": css(&it.selector), "exclude": css(&it.exclude) }));
        let answer = self.ask(&json!({ "html": html, "readings": asked.collect::<Value>() }))?;
        let mut verdict = Verdict::Identical;
        for (index, reading) in readings.iter().enumerate() {
            let ours = core_text(page, reading);
            let theirs = or_no_match(answer["texts"][index].as_str().map(str::to_owned));
            let Err(difference) = compare(&name_of(reading), [("pagelens", &ours), ("jsdom", &theirs)]) else {
                continue;
            };
            let parsed = self.ask(&json!({ "html": html }))?;
            let their_dom = Dom::from_json(&parsed["nodes"], parsed["scripting"] == true);
            let our_dom = reference::parse(&html);
            if text_of(&our_dom, reading) != ours || text_of(&their_dom, reading) != theirs {
                return Ok(Verdict::Different(difference));
            }
            verdict = causes::explain(&our_dom, &their_dom).map_or_else(Verdict::Different, Verdict::Explained);
        }
        Ok(verdict)
    }

    fn ask(&mut self, request: &Value) -> Result<Value> {
        let requests = self.node.stdin.as_mut().context("Node has no standard input")?;
        requests.write_all(format!("{request}\n").as_bytes()).context("Node has stopped")?;
        let mut line = String::new();
        ensure!(self.answers.read_line(&mut line)? > 0, "Node has stopped");
        let answer: Value = serde_json::from_str(&line)?;
        ensure!(answer["error"].is_null(), "jsdom failed: {}", answer["error"]);
        Ok(answer)
    }
}

impl Drop for Jsdom {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.node.wait();
    }
}
