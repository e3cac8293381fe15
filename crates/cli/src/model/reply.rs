//! What the endpoint sent back: a reply, or a complaint.

use pagelens::{Format, Options, Scope};
use serde_json::Value;

use super::key::Key;
use crate::failure::Failure;

/// How servers word an overflow, in lower case. There is no standard code for it.
const OVERFLOW_WORDS: [&str; 9] = [
    "context length",
    "context_length",
    "context size",
    "context_size",
    "context window",
    "maximum model length",
    "prompt is too long",
    "input is too long",
    "maximum number of tokens",
];

pub struct Reply {
    pub content: String,
    /// The content parsed, if it is a JSON object or array.
    pub data: Option<Value>,
    pub usage: Usage,
    /// Why the content stops before its end.
    pub cut: Option<Failure>,
}

/// As the server counts them, if it does.
#[derive(serde::Serialize)]
pub struct Usage {
    prompt_tokens: Option<u64>,
    completion_tokens: Option<u64>,
}

impl Reply {
    /// `cap` is the request's `max_tokens`.
    pub fn read(body: &Value, cap: usize, key: &Key) -> Result<Self, Failure> {
        let (choice, count) = (&body["choices"][0], |name: &str| body["usage"][name].as_u64());
        let usage = Usage { prompt_tokens: count("prompt_tokens"), completion_tokens: count("completion_tokens") };
        let text = key.hide_in_reply(&text_of(&choice["message"]["content"]));
        let text = without_thoughts(&text).trim();
        let cause = match choice["finish_reason"].as_str() {
            Some("length") => Some(out_of_room(&usage, cap)),
            Some("content_filter") => Some("by the server's content filter; try another `--model`".to_owned()),
            Some("error") => Some("by an error in the server; try again".to_owned()),
            _ => None,
        };
        if text.is_empty() {
            let message = match (cause, choice["message"]["refusal"].as_str().filter(|words| !words.is_empty())) {
                (Some(cause), _) => {
                    format!("the reply is empty: before it began to answer, the model was stopped {cause}")
                }
                (_, Some(words)) => format!("the model declined; try another `--model`: {}", key.hide_in_error(words)),
                _ => "the reply is empty; try again, with a lower `--max-chars`, or with another `--model`".to_owned(),
            };
            return Err(Failure::new("empty_reply", message));
        }
        // An escape in the JSON could have kept the key from being recognised.
        let data = parse(text).and_then(|data| parse(&key.hide_in_reply(&data.to_string())));
        let content = if data.is_some() { without_fence(text) } else { text }.to_owned();
        let cut = cause.map(|cause| Failure::new("cut_off", format!("the reply was cut off {cause}")));
        Ok(Self { content, data, usage, cut })
    }
}

/// A full context ends a reply with the same `finish_reason` as the cap does, but has the opposite remedy.
fn out_of_room(usage: &Usage, cap: usize) -> String {
    match usage.completion_tokens {
        Some(written) if written < cap as u64 => format!(
            "after {written} tokens, by the end of the model's context or a limit in the server; lower `--max-chars`, \
             or give the server a larger context"
        ),
        Some(_) => format!("at the cap of {cap} tokens; raise `--max-reply-tokens`, or lower `--max-chars`"),
        None => format!(
            "at the cap of {cap} tokens or the end of the model's context; raise `--max-reply-tokens`, or lower \
             `--max-chars`"
        ),
    }
}

/// Content is a string or a list of parts. Control characters go, since a page can steer the model to write those
/// that drive a terminal.
fn text_of(content: &Value) -> String {
    let parts = content.as_array().into_iter().flatten();
    let is_answer = |part: &&Value| !matches!(part["type"].as_str(), Some("reasoning" | "reasoning_text" | "thinking"));
    let parts = parts.filter(is_answer).filter_map(|part| part["text"].as_str());
    let characters = content.as_str().into_iter().chain(parts).flat_map(str::chars);
    characters.filter(|c| !c.is_control() || matches!(c, '\n' | '\t')).collect()
}

/// Some servers leave a model's reasoning at the start of its content. If the chat template has opened the block,
/// only its end is there, on a line of its own.
fn without_thoughts(text: &str) -> &str {
    if let Some(rest) = text.trim_start().strip_prefix("<think>") {
        return rest.split_once("</think>").map_or("", |(_, answer)| answer);
    }
    let is_quoted = |before: &str| before.contains("<think>") || before.matches("```").count() % 2 == 1;
    text.split_once("\n</think>\n").filter(|(before, _)| !is_quoted(before)).map_or(text, |(_, answer)| answer)
}

/// The JSON object or array that is the whole of `text`, bare or in a code fence.
pub fn parse(text: &str) -> Option<Value> {
    serde_json::from_str(without_fence(text.trim())).ok().filter(|value: &Value| value.is_object() || value.is_array())
}

fn without_fence(text: &str) -> &str {
    let Some(mark) = ["```", "~~~"].into_iter().find(|fence| text.starts_with(fence) && text.ends_with(fence)) else {
        return text;
    };
    text.trim_matches(|c| mark.starts_with(c)).trim_start().trim_start_matches(char::is_alphanumeric).trim()
}

/// What a server said in place of a reply.
pub struct Complaint {
    /// They may hold the key.
    pub words: String,
    /// The words with the error's code and type, in lower case.
    clues: String,
}

impl Complaint {
    pub fn read(json: Option<&Value>, body: &str) -> Self {
        let Some(json) = json else {
            // A gateway's error page.
            let options = Options::default().scope(Scope::Page).format(Format::Text);
            let words = pagelens::extract(body, &options).map(|page| page.content).unwrap_or_default();
            return Self { clues: words.to_lowercase(), words };
        };
        let json = json.get(0).unwrap_or(json);
        let error = &json["error"];
        let words = [&error["message"], error, &json["message"], &json["detail"]].into_iter().find_map(Value::as_str);
        let clues = format!("{} {} {}", words.unwrap_or_default(), error["code"], error["type"]).to_lowercase();
        Self { words: words.map_or_else(|| json.to_string(), str::to_owned), clues }
    }

    pub fn is_overflow(&self) -> bool {
        OVERFLOW_WORDS.iter().any(|words| self.clues.contains(words))
    }

    /// Changes a request that was refused for a parameter which reasoning models do not take. Each change can be made
    /// only once, which bounds the tries.
    pub fn amend(&self, request: &mut Value) -> bool {
        let Some(request) = request.as_object_mut() else { return false };
        if self.clues.contains("max_completion_tokens")
            && let Some(cap) = request.remove("max_tokens")
        {
            request.insert("max_completion_tokens".to_owned(), cap);
            return true;
        }
        self.clues.contains("temperature") && self.clues.contains("support") && request.remove("temperature").is_some()
    }
}
