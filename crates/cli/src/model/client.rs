//! Posts a chat request, and tries again where that can help.

use std::io::Read;
use std::time::Duration;

use serde_json::{Map, Value, json};
use ureq::Agent;
use ureq::http::{StatusCode, header};
use url::{Host, Position, Url};

use super::complaint::Complaint;
use super::key::Key;
use super::prompt::{self, Manner, Material, PROMPTS, Task};
use super::reply::{self, Reply};
use crate::failure::Failure;
use crate::http::{self, Hosts};

/// Hundreds of times the longest reply that is asked for.
const MAX_BODY_BYTES: u64 = 16 << 20;
/// Enough of a server's own words to show the cause.
const MAX_QUOTED_CHARS: usize = 300;

/// One model at one endpoint, for any number of threads.
pub struct Client {
    url: Url,
    model: String,
    key: Key,
    manner: Manner,
    seconds: u32,
    agent: Agent,
    hosts: Hosts,
}

struct Response {
    status: StatusCode,
    retry_after: Option<Duration>,
    location: Option<Url>,
    body: String,
}

impl Client {
    pub(super) fn new(url: Url, model: String, key: Key, manner: Manner, http: &http::Settings) -> Self {
        // Through a proxy, this machine's address would be the proxy's own.
        let reach = if is_loopback(&url) { http::Reach::Direct } else { http::Reach::Proxied };
        // Servers close a connection that has idled through a wait, and a POST on it would fail.
        let agent = reach.agent(http.client_config().max_idle_connections(0).accept("application/json"));
        Self { url, model, key, manner, seconds: http.seconds(), agent, hosts: Hosts::new(http.per_host.into()) }
    }

    pub(super) fn model(&self) -> &str {
        &self.model
    }

    pub(super) fn complete(&self, material: &Material<'_>, task: Task<'_>) -> Result<Reply, Failure> {
        let mut request = prompt::request(&self.model, material, task, self.manner);
        let mut retries = 0;
        loop {
            let turn = self.hosts.turn("").map_err(come_back_later)?;
            let mut response = self.post(&request)?;
            let body = reply::parse(&response.body);
            if let Some(body) = body.as_ref().filter(|_| response.status.is_success()) {
                if body["choices"][0].is_object() {
                    return Reply::read(body, &request["messages"], self.manner.max_tokens, &self.key);
                }
                response.status = late_status(body).unwrap_or(response.status);
            }
            let status = response.status;
            let complaint = Complaint::read(body.as_ref(), &response.body);
            if matches!(status.as_u16(), 400 | 422) && !self.refuses_choice(&complaint) && complaint.amend(&mut request)
            {
                continue;
            }
            // A 429 may speak of too many tokens too, but means too many in a minute.
            let is_busy = status == StatusCode::TOO_MANY_REQUESTS;
            if !is_busy && (status == StatusCode::PAYLOAD_TOO_LARGE || complaint.is_overflow()) {
                return Err(self.overflow(material, &complaint));
            }
            if is_busy || status.is_server_error() {
                let again = retries < PROMPTS.retry.max_retries;
                let backoff = again.then(|| Duration::from_secs(PROMPTS.retry.first_wait_seconds << retries));
                turn.pause(response.retry_after.or(complaint.retry_delay).or(backoff).unwrap_or_default());
                if again {
                    retries += 1;
                    continue;
                }
            }
            return Err(self.refusal(&response, &complaint, retries + 1));
        }
    }

    /// Our own temperature is given up when a server refuses it, but the user's is not dropped unseen.
    fn refuses_choice(&self, complaint: &Complaint) -> bool {
        self.manner.temperature.is_some() && complaint.names_temperature()
    }

    fn post(&self, request: &Map<String, Value>) -> Result<Response, Failure> {
        let mut post = self.agent.post(self.url.as_str()).content_type("application/json");
        if let Some(authorization) = self.key.authorization() {
            post = post.header(header::AUTHORIZATION, authorization);
        }
        let response = post.send(json!(request).to_string()).map_err(|cause| self.unreached(cause))?;
        let (status, retry_after) = (response.status(), http::retry_after(&response));
        let location = response.headers().get(header::LOCATION).and_then(|to| self.url.join(to.to_str().ok()?).ok());
        let codings = http::text_of(&response, header::CONTENT_ENCODING).unwrap_or_default();
        let (mut reader, mut bytes) = (response.into_body().into_reader().take(MAX_BODY_BYTES + 1), Vec::new());
        reader.read_to_end(&mut bytes).map_err(|cause| self.unreached(cause.into()))?;
        let bad = |cause: &str| Failure::new("bad_reply", format!("{cause}; check `--endpoint`"));
        if bytes.len() as u64 > MAX_BODY_BYTES {
            return Err(bad(&format!("the endpoint sent over {} MiB", MAX_BODY_BYTES >> 20)));
        }
        let bytes = http::body::decompress(bytes, &codings).map_err(|_| bad("the answer cannot be decompressed"))?;
        Ok(Response { status, retry_after, location, body: http::body::decode_document(&bytes, None) })
    }

    fn unreached(&self, cause: ureq::Error) -> Failure {
        let cause = match cause {
            ureq::Error::Timeout(_) => {
                let remedy = "raise `--timeout`, or ask for less with `--max-chars` or `--max-reply-tokens`";
                return Failure::new(
                    "model_timeout",
                    format!("no reply from the model in {} s; {remedy}", self.seconds),
                );
            }
            ureq::Error::Io(cause) => cause.to_string(),
            cause => cause.to_string(),
        };
        let (address, cause) = (self.shown(&self.url), self.key.hide_in_error(&cause));
        let message = format!("no answer from {address}: {cause}; check `--endpoint`, and that the server is running");
        Failure::new("model_unreachable", message)
    }

    fn overflow(&self, material: &Material<'_>, complaint: &Complaint) -> Failure {
        let message = format!(
            "the request does not fit the model's context; set `--max-chars` below the {} that were sent, or, if the \
             server counts the reply too, `--max-reply-tokens` below {}{}",
            material.text.chars().count(),
            self.manner.max_tokens,
            self.quote(complaint),
        );
        Failure::new("context_overflow", message)
    }

    fn refusal(&self, response: &Response, complaint: &Complaint, tries: u32) -> Failure {
        let (status, address, quote) = (response.status, self.shown(&self.url), self.quote(complaint));
        let remedy = match (status.as_u16(), &response.location) {
            (200..=299, _) => {
                let message = format!("{address} sent no chat completion; check `--endpoint`{quote}");
                return Failure::new("bad_reply", message);
            }
            (300..=399, Some(target)) => format!(
                "; no redirect is followed, since the key and the page would go along. If you trust {}, make it the \
                 `--endpoint`",
                self.shown(target)
            ),
            // Not quoted: servers repeat a part of the key here, which could not be recognised.
            (401, _) if self.key.authorization().is_some() => {
                "; check the key in PAGELENS_API_KEY or `--api-key`".into()
            }
            (401, _) => "; give a key in PAGELENS_API_KEY or `--api-key`".into(),
            (403, _) => format!("; check the key, and that it may use this model{quote}"),
            (404 | 405, _) => format!("; check `--model`, and `--endpoint`, which usually ends in /v1{quote}"),
            (429 | 500.., _) => format!(" on the last of {tries} tries; try later, or with `--per-host 1`{quote}"),
            _ if self.refuses_choice(complaint) => format!("; change or omit `--temperature`{quote}"),
            _ => format!("; check `--model` and `--max-reply-tokens`{quote}"),
        };
        Failure::new("model_status", format!("{address} answered {status}{remedy}"))
    }

    /// The key is hidden before the words are cut, or its start could be left.
    fn quote(&self, complaint: &Complaint) -> String {
        let words = self.key.hide_in_error(&complaint.words);
        let words: String =
            words.split_whitespace().flat_map(|word| word.chars().chain([' '])).take(MAX_QUOTED_CHARS).collect();
        if words.is_empty() { words } else { format!(". The server says: {}", words.trim_end()) }
    }

    /// Without the parts that may hold a secret.
    fn shown(&self, url: &Url) -> String {
        self.key.hide_in_reply(&format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPath]))
    }
}

/// A gateway that has sent 200 before its model fails can give the real status only in the body.
fn late_status(body: &Value) -> Option<StatusCode> {
    let code = body["error"]["code"].as_u64().filter(|code| (400..600).contains(code))?;
    StatusCode::from_u16(code.try_into().ok()?).ok()
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        name => name == Some(Host::Domain("localhost")),
    }
}

fn come_back_later(wait: Duration) -> Failure {
    http::come_back_later("the endpoint", wait)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_wait_is_the_one_that_the_extension_is_told() {
        assert_eq!(http::MAX_WAIT.as_secs(), PROMPTS.retry.max_wait_seconds);
    }
}
