//! A script in Node that answers one line of JSON with another.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

pub struct Script {
    node: Child,
    answers: BufReader<ChildStdout>,
}

impl Script {
    /// Starts the script at this path in the crate, and waits until it has read an empty page.
    pub fn start(path: &str, remedy: &'static str) -> Result<Self> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        let node = Command::new("node").arg(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut node = node.context("cannot start `node`; install Node 20 or later")?;
        let answers = BufReader::new(node.stdout.take().context("Node has no standard output")?);
        let mut script = Self { node, answers };
        script.ask(&json!({ "html": "" })).context(remedy)?;
        Ok(script)
    }

    pub fn ask(&mut self, request: &Value) -> Result<Value> {
        let requests = self.node.stdin.as_mut().context("Node has no standard input")?;
        requests.write_all(format!("{request}\n").as_bytes()).context("Node has stopped")?;
        let mut line = String::new();
        ensure!(self.answers.read_line(&mut line)? > 0, "Node has stopped");
        let answer: Value = serde_json::from_str(&line)?;
        ensure!(answer["error"].is_null(), "the script failed: {}", answer["error"]);
        Ok(answer)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.node.wait();
    }
}
