//! The reply in a chat completion.

use serde_json::Value;

use super::dialects::DIALECTS;
use super::key::Key;
use super::prompt;
use crate::failure::Failure;

/// Longer than any real `finish_reason`.
const MAX_REASON_CHARS: usize = 40;

pub struct Reply {
    pub content: String,
    /// The content parsed, if it is a JSON object or array.
    pub data: Option<Value>,
    pub usage: Usage,
    /// Why the content stops before its end.
    pub cut: Option<Failure>,
    /// The server's count of the prompt's tokens, if it is too low for the whole prompt.
    pub cut_prompt: Option<u64>,
}

/// As the server counts them, if it does.
#[derive(serde::Serialize)]
pub struct Usage {
    prompt_tokens: Option<u64>,
    completion_tokens: Option<u64>,
}

impl Reply {
    /// `cap` is the user's, even if the server accepted only a lower one.
    pub fn read(body: &Value, messages: &Value, cap: usize, key: &Key) -> Result<Self, Failure> {
        let (choice, count) = (&body["choices"][0], |name: &str| body["usage"][name].as_u64());
        let usage = Usage { prompt_tokens: count("prompt_tokens"), completion_tokens: count("completion_tokens") };
        let text = key.hide_in_reply(&text_of(&choice["message"]["content"]));
        let text = without_thoughts(&text).trim();
        let cause = why_stopped(choice["finish_reason"].as_str().unwrap_or_default(), &usage, cap, key);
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
        let cut_prompt = usage.prompt_tokens.filter(|&counted| prompt::was_cut(messages, counted));
        Ok(Self { content, data, usage, cut, cut_prompt })
    }
}

/// `None` for a whole reply. A reason that is not known to mean that counts as a cut.
fn why_stopped(reason: &str, usage: &Usage, cap: usize, key: &Key) -> Option<String> {
    Some(match reason.to_lowercase() {
        known if DIALECTS.finished.contains(&known) => return None,
        known if DIALECTS.out_of_room.contains(&known) => out_of_room(usage, cap),
        known if known == "content_filter" => "by the server's content filter; try another `--model`".to_owned(),
        _ => {
            let reason: String = key.hide_in_error(reason).chars().take(MAX_REASON_CHARS).collect();
            format!("by the server, which gives the reason {reason:?}; try again")
        }
    })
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
    let is_answer = |part: &&Value| !DIALECTS.thought_parts.iter().any(|kind| part["type"] == **kind);
    let parts = parts.filter(is_answer).filter_map(|part| part["text"].as_str());
    let characters = content.as_str().into_iter().chain(parts).flat_map(str::chars);
    characters.filter(|c| !c.is_control() || matches!(c, '\n' | '\t')).collect()
}

/// Some servers leave a model's reasoning at the start of its content. If the chat template has opened the block,
/// only its end is there, on a line of its own.
fn without_thoughts(text: &str) -> &str {
    if let Some(tag) = DIALECTS.thought_tags.iter().find(|tag| text.trim_start().starts_with(&format!("<{tag}>"))) {
        return text.split_once(&format!("</{tag}>")).map_or("", |(_, answer)| answer);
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
