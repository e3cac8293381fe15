//! Which model to call and how, from flags and `PAGELENS_*` variables.

use std::num::{NonZeroU32, NonZeroUsize};
use std::str::FromStr;

use clap::Arg;
use pagelens::binding::Spelling;
use pagelens::{Header, Scope};
use url::Url;

use super::client::Client;
use super::key::Key;
use super::prompt::{Manner, PROMPTS};
use crate::batch::Batch;
use crate::failure::Stop;
use crate::flags::OptionFlags;
use crate::http;

const HEADING: &str = "Model";
const PATH: &str = "/chat/completions";
const EXAMPLE: &str = "such as http://localhost:8080/v1";
/// The top of the API's range.
const MAX_TEMPERATURE: f64 = 2.0;

/// The flags that name the model. Flatten it into a subcommand's arguments.
#[derive(clap::Args)]
pub struct ModelFlags {
    /// The base address of an OpenAI-compatible API, which usually ends in /v1 [default: $PAGELENS_ENDPOINT]
    #[arg(long, value_name = "URL", help_heading = HEADING)]
    endpoint: Option<String>,
    /// The model's name at that endpoint [default: $PAGELENS_MODEL]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    model: Option<String>,
    /// The endpoint's key. The variable is safer: other users can see a command's arguments [default:
    /// $PAGELENS_API_KEY, else none]
    #[arg(long, value_name = "KEY", help_heading = HEADING, allow_hyphen_values = true)]
    api_key: Option<String>,
    #[arg(long, value_name = "N", help_heading = HEADING)]
    #[arg(help = format!(
        "The most tokens that the model may write [default: $PAGELENS_MAX_REPLY_TOKENS, else {}]",
        PROMPTS.max_reply_tokens
    ))]
    max_reply_tokens: Option<NonZeroUsize>,
    /// How long a reply to ask for, in tokens [default: $PAGELENS_LENGTH, else for a summary a share of its input]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    length: Option<NonZeroUsize>,
    #[arg(long, value_name = "T", help_heading = HEADING, allow_negative_numbers = true)]
    #[arg(help = format!(
        "How freely the model picks its words, from 0 to {MAX_TEMPERATURE} [default: $PAGELENS_TEMPERATURE, else {}]",
        PROMPTS.temperature
    ))]
    temperature: Option<String>,
}

/// Rewords the shared flags whose meaning or default differs when a model is called, and hides those that have none.
pub fn adapt_help(flag: Arg) -> Arg {
    let help = match flag.get_id().as_str() {
        "cursor" | "overlap" | "post" | "feed" | "llms_txt" => return flag.hide(true),
        "header" => {
            return flag.help("What to write above each reply [default: source if there may be several, else none]");
        }
        "max_chars" => {
            format!("The most characters to send [default: $PAGELENS_MAX_CHARS, else {}]", PROMPTS.max_input_chars)
        }
        "max_tokens" => {
            "The most o200k tokens to send, in place of that default [default: $PAGELENS_MAX_TOKENS]".into()
        }
        "timeout" => format!(
            "The time allowed for each reply, and if given, for each download [default: $PAGELENS_TIMEOUT, else {}]",
            PROMPTS.timeout_seconds
        ),
        _ => return flag,
    };
    flag.help(help).help_heading(HEADING)
}

impl ModelFlags {
    /// The client for these flags. It also completes `options` with the input budget.
    pub fn resolve(&self, mut http: http::Settings, options: &mut OptionFlags) -> Result<Client, Stop> {
        let endpoint = setting(self.endpoint.as_deref(), "PAGELENS_ENDPOINT").ok_or_else(|| {
            wrong(format!("there is no default endpoint; give `--endpoint` or PAGELENS_ENDPOINT, {EXAMPLE}"))
        })?;
        let url = chat_url(&endpoint)?;
        let model = setting(self.model.as_deref(), "PAGELENS_MODEL")
            .ok_or_else(|| wrong("name the model with `--model` or PAGELENS_MODEL"))?;
        let key =
            Key::new(&setting(self.api_key.as_deref(), "PAGELENS_API_KEY").unwrap_or_default()).ok_or_else(|| {
                wrong("the key has a space or a character outside ASCII; copy it again, without `Bearer`")
            })?;
        let seconds = number(http.timeout.and_then(NonZeroU32::new), "PAGELENS_TIMEOUT")?;
        http.timeout = Some(seconds.map_or(PROMPTS.timeout_seconds, u32::from));
        set_budget(options)?;
        Ok(Client::new(url, model, key, self.manner()?, &http))
    }

    fn manner(&self) -> Result<Manner, Stop> {
        let max_tokens = number(self.max_reply_tokens, "PAGELENS_MAX_REPLY_TOKENS")?;
        let max_tokens = max_tokens.map_or(PROMPTS.max_reply_tokens, usize::from);
        let length = number(self.length, "PAGELENS_LENGTH")?.map(usize::from);
        if length > Some(max_tokens) {
            let remedy = "lower `--length`, or raise `--max-reply-tokens`";
            return Err(wrong(format!("a reply of that length would be cut off at {max_tokens} tokens; {remedy}")));
        }
        let temperature = setting(self.temperature.as_deref(), "PAGELENS_TEMPERATURE").map(|text| {
            (text.parse().ok().filter(|value| (0.0..=MAX_TEMPERATURE).contains(value))).ok_or_else(|| {
                wrong(format!("`--temperature` or PAGELENS_TEMPERATURE must be a number from 0 to {MAX_TEMPERATURE}"))
            })
        });
        Ok(Manner { max_tokens, length, temperature: temperature.transpose()? })
    }
}

/// What the flags say of the pages that are sent, and of their replies.
#[derive(Clone, Copy)]
pub struct Handling {
    /// It leads the reply, since the prompt has lead lines of its own.
    pub(super) header: Header,
    /// Whether to send what looks like a check for robots or a script's shell. A short page can be mistaken for one.
    pub(super) sends_notices: bool,
}

impl Handling {
    pub fn new(batch: &Batch, options: &OptionFlags) -> Self {
        let given = options.given("header").and_then(|word| serde_json::from_value(word.clone()).ok());
        Self {
            // Replies in a row must be told apart.
            header: given.unwrap_or(if batch.prints_several() { Header::Source } else { Header::None }),
            sends_notices: options.given("scope").is_some_and(|scope| scope == Scope::Page.as_str()),
        }
    }
}

/// Parses a question or an instruction.
pub fn words(text: &str) -> Result<String, &'static str> {
    tidy(text).ok_or("it is empty")
}

/// Undoes what `"$(cat file)"` keeps of a file from Windows: its byte order mark and CRLF. `None` if nothing is left.
fn tidy(text: &str) -> Option<String> {
    Some(text.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n")).filter(|text| !text.is_empty())
}

/// A flag in either unit takes the place of both variables.
fn set_budget(options: &mut OptionFlags) -> Result<(), Stop> {
    if options.given("cursor").is_some() {
        return Err(wrong(Spelling::Flag.message("`cursor` has no meaning in this call; omit it")));
    }
    let has_budget = |options: &OptionFlags| options.given("max_chars").or(options.given("max_tokens")).is_some();
    if !has_budget(options) {
        for (option, name) in [("max_chars", "PAGELENS_MAX_CHARS"), ("max_tokens", "PAGELENS_MAX_TOKENS")] {
            if let Some(count) = number::<NonZeroUsize>(None, name)? {
                options.assume(option, count.get());
            }
        }
    }
    if !has_budget(options) {
        options.assume("max_chars", PROMPTS.max_input_chars);
    }
    Ok(())
}

/// No message repeats `endpoint`, which may hold a key, or be one that was given to the wrong flag.
fn chat_url(endpoint: &str) -> Result<Url, Stop> {
    let mut url = (Url::parse(endpoint).ok().filter(|url| matches!(url.scheme(), "http" | "https")))
        .ok_or_else(|| wrong(format!("the endpoint must be an http or https address, {EXAMPLE}")))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(wrong("the endpoint holds a user name or password; give the key in PAGELENS_API_KEY instead"));
    }
    let base = url.path().trim_end_matches('/');
    let path = base.strip_suffix(PATH).unwrap_or(base).to_owned() + PATH;
    url.set_path(&path);
    url.set_fragment(None);
    Ok(url)
}

/// An empty flag overrides the variable too, so that `--api-key ''` sends no key.
fn setting(flag: Option<&str>, name: &str) -> Option<String> {
    flag.map_or_else(|| variable(name), tidy)
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    tidy(&std::env::var_os(name)?.to_string_lossy())
}

fn number<N: FromStr>(flag: Option<N>, name: &str) -> Result<Option<N>, Stop> {
    let parse = |text: String| text.parse().map_err(|_| wrong(format!("{name} must be a whole number, 1 or more")));
    flag.map(Ok).or_else(|| variable(name).map(parse)).transpose()
}

fn wrong(message: impl Into<String>) -> Stop {
    Stop::WrongCall(message.into())
}
