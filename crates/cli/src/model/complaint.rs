//! What a server said in place of a reply, and how to change the request for it.

use std::time::Duration;

use pagelens::{Format, Options, Scope};
use serde_json::{Map, Value};

use super::dialects::DIALECTS;
use super::prompt::PROMPTS;

pub struct Complaint {
    /// They may hold the key.
    pub words: String,
    /// The wait that Gemini asks for in the body, in place of `Retry-After`.
    pub retry_delay: Option<Duration>,
    /// The words with the error's code and type, in lower case.
    clues: String,
}

impl Complaint {
    pub fn read(json: Option<&Value>, body: &str) -> Self {
        let Some(json) = json else {
            // A gateway's error page.
            let options = Options::default().scope(Scope::Page).format(Format::Text);
            let words = pagelens::extract(body, &options).map(|page| page.content).unwrap_or_default();
            return Self { clues: words.to_lowercase(), words, retry_delay: None };
        };
        let json = json.get(0).unwrap_or(json);
        let error = &json["error"];
        let words = [&error["message"], error, &json["message"], &json["detail"]].into_iter().find_map(Value::as_str);
        let clues = format!("{} {} {}", words.unwrap_or_default(), error["code"], error["type"]).to_lowercase();
        let retry_delay = error["details"].as_array().into_iter().flatten().find_map(|detail| {
            Duration::try_from_secs_f64(detail["retryDelay"].as_str()?.strip_suffix('s')?.parse().ok()?).ok()
        });
        Self { words: words.map_or_else(|| json.to_string(), str::to_owned), retry_delay, clues }
    }

    pub fn is_overflow(&self) -> bool {
        self.says(&DIALECTS.overflow)
    }

    pub fn names_temperature(&self) -> bool {
        self.clues.contains("temperature")
    }

    /// Changes a request that was refused for one of its parameters. The cap at least halves, and each other change
    /// can be made only once, which bounds the tries.
    pub fn amend(&self, request: &mut Map<String, Value>) -> bool {
        let name = if request.contains_key("max_tokens") { "max_tokens" } else { "max_completion_tokens" };
        let cap = request[name].as_u64().unwrap_or_default();
        if self.refuses_cap(cap) {
            request[name] = (cap / 2).min(self.room().unwrap_or(cap)).into();
            request[name].as_u64() >= Some(PROMPTS.min_reply_tokens)
        } else if self.is_overflow() {
            false
        } else if self.clues.contains("max_completion_tokens") && request.remove("max_tokens").is_some() {
            request.insert("max_completion_tokens".to_owned(), cap.into());
            true
        } else {
            (self.names_temperature() && request.remove("temperature").is_some())
                || (self.clues.contains("enable_thinking")
                    && request.insert("enable_thinking".to_owned(), false.into()).is_none())
        }
    }

    fn refuses_cap(&self, cap: u64) -> bool {
        (self.says(&DIALECTS.cap_names) && self.says(&DIALECTS.too_large))
            || (self.is_overflow() && numbers(&self.clues).any(|number| number == cap))
    }

    /// How many tokens the prompt leaves of the context, if the server gives both sizes.
    fn room(&self) -> Option<u64> {
        let context = numbers(self.clues.split_once(&DIALECTS.before_context_size)?.1).next()?;
        let (before, _) = DIALECTS.after_prompt_size.iter().find_map(|words| self.clues.split_once(words))?;
        Some(context.saturating_sub(numbers(before).last()?))
    }

    fn says(&self, any_of: &[String]) -> bool {
        any_of.iter().any(|words| self.clues.contains(words))
    }
}

fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}
