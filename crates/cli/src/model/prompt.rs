//! From a page and a task to the body of a chat request.
//!
//! The words and numbers are in `prompts.json`, which the browser extension shares. The extension also mirrors this
//! file, so a change here needs the same change there.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value, json};

pub static PROMPTS: LazyLock<Prompts> =
    LazyLock::new(|| serde_json::from_str(include_str!("prompts.json")).expect("prompts.json fits `Prompts`"));

#[derive(Deserialize)]
pub struct Prompts {
    system: String,
    user: String,
    tasks: Tasks,
    lead: Lead,
    fence: Fence,
    pub temperature: f64,
    /// The model's own tokenizer is unknown. Bytes of UTF-8 serve Chinese about as well as English.
    bytes_per_token: usize,
    summary: Summary,
    pub max_reply_tokens: usize,
    /// A cap that the server refuses is lowered no further than this.
    pub min_reply_tokens: u64,
    /// A shorter prompt fits any model, so no server cuts it.
    min_context_tokens: u64,
    /// About 6,000 tokens of English, whose summary a modest server writes within the time-out.
    pub max_input_chars: usize,
    pub timeout_seconds: u32,
    pub retry: Retry,
}

/// Summaries are asked for with a question: told to summarize, a small model tends to copy the prompt instead.
#[derive(Deserialize)]
struct Tasks {
    summarize: String,
    merge: String,
    instruction: String,
    ask: String,
    /// Adds a length to a task whose words name none.
    length: String,
}

#[derive(Deserialize)]
struct Lead {
    missing: String,
    /// Longer than any honest title. The lead lines are outside the input budget.
    max_chars: usize,
    merged_title: String,
}

#[derive(Deserialize)]
struct Fence {
    mark: char,
    /// One more than the fences of the page's own code.
    min_length: usize,
}

#[derive(Deserialize)]
struct Summary {
    percent: usize,
    min_tokens: usize,
}

#[derive(Deserialize)]
pub struct Retry {
    pub max_retries: u32,
    /// When the answer has no `Retry-After`. It doubles each time.
    pub first_wait_seconds: u64,
    #[cfg(test)]
    pub max_wait_seconds: u64,
}

/// What the model reads. All of it is untrusted.
pub struct Material<'a> {
    pub title: Option<&'a str>,
    pub source: Option<&'a str>,
    pub text: &'a str,
}

/// What the user wants done with it.
#[derive(Clone, Copy)]
pub enum Task<'a> {
    Summarize,
    Merge,
    Instruction(&'a str),
    Ask(&'a str),
}

/// How the user wants the reply written. `None` leaves the choice to us.
#[derive(Clone, Copy)]
pub struct Manner {
    pub max_tokens: usize,
    /// The tokens to aim at.
    pub length: Option<usize>,
    pub temperature: Option<f64>,
}

/// The body to post to `/chat/completions`.
pub fn request(model: &str, material: &Material<'_>, task: Task<'_>, manner: Manner) -> Map<String, Value> {
    let tokens = manner.length.unwrap_or_else(|| summary_tokens(material.text).min(manner.max_tokens)).to_string();
    let with_length = |task: String| match manner.length {
        Some(_) => fill(&PROMPTS.tasks.length, &[("task", &task), ("tokens", &tokens)]),
        None => task,
    };
    let task = match task {
        Task::Summarize => fill(&PROMPTS.tasks.summarize, &[("tokens", &tokens)]),
        Task::Merge => fill(&PROMPTS.tasks.merge, &[("tokens", &tokens)]),
        Task::Instruction(instruction) => {
            with_length(fill(&PROMPTS.tasks.instruction, &[("instruction", instruction)]))
        }
        Task::Ask(question) => with_length(fill(&PROMPTS.tasks.ask, &[("question", question)])),
    };
    let (title, source, text) = (lead(material.title), lead(material.source), material.text);
    let fence = fence([&title, &source, text]);
    let values = [("title", &*title), ("source", &source), ("fence", &fence), ("text", text), ("task", &task)];
    let messages = json!([
        { "role": "system", "content": PROMPTS.system },
        { "role": "user", "content": fill(&PROMPTS.user, &values) },
    ]);
    let fields = [
        ("model", model.into()),
        ("messages", messages),
        ("temperature", manner.temperature.unwrap_or(PROMPTS.temperature).into()),
        ("max_tokens", manner.max_tokens.into()),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Whether a server that counted this many tokens can have read only a part of the messages. No usual tokenizer
/// spends less than one token on a word, or two on five Chinese or Japanese characters. A count of 0 says nothing.
pub fn was_cut(messages: &Value, counted: u64) -> bool {
    let texts = messages.as_array().into_iter().flatten().filter_map(|message| message["content"].as_str());
    let fewest_tokens = |text: &str| {
        let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        (words.count() + text.matches(|c| matches!(c, '\u{3040}'..='\u{9fff}')).count() * 2 / 5) as u64
    };
    let fewest: u64 = texts.map(fewest_tokens).sum();
    fewest > PROMPTS.min_context_tokens && (1..fewest).contains(&counted)
}

/// The title of a digest.
pub fn merged_title(pages: usize) -> String {
    fill(&PROMPTS.lead.merged_title, &[("count", &pages.to_string())])
}

fn summary_tokens(text: &str) -> usize {
    let tokens = text.len().div_ceil(PROMPTS.bytes_per_token);
    (tokens.saturating_mul(PROMPTS.summary.percent) / 100).max(PROMPTS.summary.min_tokens)
}

/// A JSON string with no kind of line break in it, so that it cannot pass for another line or for our words.
fn lead(value: Option<&str>) -> String {
    let Some(value) = value else { return PROMPTS.lead.missing.clone() };
    let flat = |c: char| if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') { ' ' } else { c };
    Value::String(value.chars().take(PROMPTS.lead.max_chars).map(flat).collect()).to_string()
}

/// A run of marks that is longer than any in the texts, which therefore cannot close it.
fn fence(texts: [&str; 3]) -> String {
    let Fence { mark, min_length } = PROMPTS.fence;
    let runs = texts.into_iter().flat_map(|text| text.split(move |c| c != mark));
    mark.to_string().repeat(runs.map(|run| run.len() + 1).fold(min_length, usize::max))
}

/// Replaces each `{name}` of the template. Values are never scanned, so one that holds a placeholder stays text.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let value = |name| values.iter().find(|(known, _)| *known == name).expect("each placeholder has a value").1;
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(place, piece)| if place % 2 == 0 { piece } else { value(piece) }).collect()
}
