//! A mock of an OpenAI-compatible endpoint.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::server::{response, serve};
use crate::support::{Run, Scratch};

pub const TIDES: &str = "<title>Tides</title><article><h1>Tides</h1><p>High water is at noon.</p></article>";

#[derive(Clone)]
pub struct Call {
    pub path: String,
    pub headers: Vec<String>,
    pub body: Value,
}

impl Call {
    pub fn prompt(&self) -> &str {
        self.body["messages"][1]["content"].as_str().unwrap()
    }
}

pub struct Endpoint {
    pub url: String,
    /// It starts with [`TIDES`] as `a.html`.
    pub scratch: Scratch,
    calls: Arc<Mutex<Vec<Call>>>,
}

impl Endpoint {
    /// `respond` is told how many calls came before.
    pub fn new(respond: impl Fn(usize, &Call) -> Vec<u8> + Send + Sync + 'static) -> Self {
        let (calls, scratch) = (Arc::<Mutex<Vec<Call>>>::default(), Scratch::new());
        let seen = Arc::clone(&calls);
        let origin = serve(move |request| {
            let body = serde_json::from_slice(&request.body).unwrap();
            let call = Call { path: request.path.clone(), headers: request.headers.clone(), body };
            let before = {
                let mut seen = seen.lock().unwrap();
                seen.push(call.clone());
                seen.len() - 1
            };
            respond(before, &call)
        });
        scratch.write("a.html", TIDES);
        Self { url: origin + "/v1", scratch, calls }
    }

    pub fn saying(content: &'static str) -> Self {
        Self::new(move |_, _| reply(content, "stop", 5))
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    pub fn last(&self) -> Call {
        self.calls().pop().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_with(arguments, &[])
    }

    /// Arguments are split at spaces, except in single quotes.
    pub fn run_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Run {
        let mut command = self.scratch.command("");
        for (place, piece) in arguments.split('\'').enumerate() {
            command.args(if place % 2 == 0 { piece.split_whitespace().collect() } else { vec![piece] });
        }
        command.env("PAGELENS_ENDPOINT", &self.url).env("PAGELENS_MODEL", "tiny").envs(variables.iter().copied());
        command.output().unwrap().into()
    }
}

pub fn reply(content: impl Into<Value>, finish_reason: &str, completion_tokens: u64) -> Vec<u8> {
    let choice = json!({"message": {"role": "assistant", "content": content.into()}, "finish_reason": finish_reason});
    let usage = json!({"prompt_tokens": 40, "completion_tokens": completion_tokens});
    response(200, &[], json!({"choices": [choice], "usage": usage}).to_string())
}

pub fn complaint(status: u16, headers: &[&str], message: &str) -> Vec<u8> {
    response(status, headers, json!({"error": {"message": message}}).to_string())
}
