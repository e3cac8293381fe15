//! Puts a page or a digest to the model, and reports the reply.

use std::borrow::Cow;

use pagelens::binding::Spelling;
use pagelens::{Digest, DigestPage, Extraction, Extractor, Header, Html, Warning, WarningCode};
use serde::Serialize;
use serde_json::Value;

use super::client::Client;
use super::prompt::{Material, Task, merged_title};
use super::reply::{Reply, Usage};
use super::settings::Handling;
use crate::failure::{Failure, printable};
use crate::output::Report;

/// Ends a reply that was cut off, so that a file says so too.
const CUT_MARKER: &str = "\n\n[… reply cut off]";

#[derive(Serialize)]
pub struct Answer {
    content: String,
    data: Option<Value>,
    url: Option<String>,
    title: Option<String>,
    model: String,
    input: Input,
    usage: Usage,
    warnings: Vec<Note>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pages: Vec<Part>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Failure>,
}

/// How much the model was shown.
#[derive(Serialize)]
struct Input {
    chars: usize,
    total_chars: usize,
    truncated: bool,
}

/// One of the core's warnings, or ours.
#[derive(Serialize)]
struct Note {
    code: &'static str,
    message: String,
}

#[derive(Serialize)]
struct Part {
    source: String,
    #[serde(flatten)]
    page: DigestPage,
}

pub fn about_page(
    client: &Client,
    html: Html<'_>,
    extractor: &Extractor,
    source: &str,
    handling: Handling,
    task: Task<'_>,
) -> Result<Answer, Failure> {
    let page = extractor.with(|options| options.header(Header::None))?.extract(html)?;
    worth_sending(&page, handling)?;
    let header = lead(&page, html, extractor, source, handling.header)?;
    let material =
        Material { title: page.title.as_deref(), source: page.url.as_deref().or(Some(source)), text: &page.content };
    let input = Input { chars: page.chars, total_chars: page.total_chars, truncated: page.truncated };
    let mut answer = Answer::new(client, client.complete(&material, task)?, input);
    answer.content.insert_str(0, &header);
    let notes = page.warnings.into_iter().map(|it| Note { code: it.code.as_str(), message: it.message });
    answer.warnings.extend(notes);
    Ok(Answer { url: page.url, title: page.title, ..answer })
}

/// Keeps out of a digest a page that [`about_page`] would not send, before it takes a share of the budget.
pub fn admit(html: Html<'_>, extractor: &Extractor, handling: Handling) -> Result<(), Failure> {
    // Any other failure is for the digest to report.
    extractor.extract(html).map_or(Ok(()), |page| worth_sending(&page, handling))
}

/// `sources` name the digest's pages.
pub fn about_digest(client: &Client, digest: Digest, sources: Vec<String>, task: Task<'_>) -> Result<Answer, Failure> {
    let pages: Vec<_> = sources.into_iter().zip(digest.pages).map(|(source, page)| Part { source, page }).collect();
    let read = pages.iter().filter(|part| part.page.error.is_none());
    let addresses: Vec<_> = read.map(|part| part.page.url.as_deref().unwrap_or(&part.source)).collect();
    if addresses.is_empty() {
        return Err(nothing_to_send("no page has content that could be read", false));
    }
    let (title, source) = (merged_title(addresses.len()), addresses.join(", "));
    let material = Material { title: Some(&title), source: Some(&source), text: &digest.content };
    let input = Input { chars: digest.chars, total_chars: digest.total_chars, truncated: digest.truncated };
    Ok(Answer { pages, ..Answer::new(client, client.complete(&material, task)?, input) })
}

fn worth_sending(page: &Extraction, handling: Handling) -> Result<(), Failure> {
    if page.content.is_empty() || page.warnings.iter().any(|warning| rules_out(warning, handling)) {
        let causes: Vec<_> = page.warnings.iter().map(|warning| &*warning.message).collect();
        return Err(nothing_to_send(&causes.join("; "), !page.content.is_empty()));
    }
    Ok(())
}

/// Whether the page's text only stands in for content that is not there.
fn is_notice(warning: &Warning) -> bool {
    matches!(warning.code, WarningCode::BotChallenge | WarningCode::JavascriptShell)
}

/// Whether a call about the page would be paid for nothing.
fn rules_out(warning: &Warning, handling: Handling) -> bool {
    warning.code == WarningCode::EmptyContent || (is_notice(warning) && !handling.sends_notices)
}

fn nothing_to_send(cause: &str, has_notice: bool) -> Failure {
    let remedy = if has_notice { ". `--scope page` sends what there is" } else { "" };
    Failure::new("empty_page", format!("nothing was sent: {}{remedy}", Spelling::Flag.message(cause)))
}

/// The core's header for the page, with the blank line after it. A page with no address is named by its `source`.
fn lead(
    page: &Extraction,
    html: Html<'_>,
    extractor: &Extractor,
    source: &str,
    header: Header,
) -> Result<String, Failure> {
    let mut lines = Vec::new();
    if header == Header::FrontMatter || (header == Header::Source && (page.title.is_some() || page.url.is_some())) {
        let headed = extractor.with(|options| options.header(header))?.extract(html)?.content;
        lines.extend(headed.split("\n\n").next().map(str::to_owned));
    }
    if header == Header::Source && page.url.is_none() {
        // As code, so that a file's name stays text.
        lines.push(format!("Source: `{}`", printable(source).replace('`', "'")));
    }
    Ok(if lines.is_empty() { String::new() } else { lines.join("\n") + "\n\n" })
}

fn prompt_cut(counted: u64) -> Note {
    let message = format!(
        "the server counted only {counted} tokens, so it seems to have cut the prompt, and the reply may be about a \
         part of the page; lower `max_chars`, or give the server a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH)"
    );
    Note { code: "prompt_cut", message }
}

impl Answer {
    fn new(client: &Client, Reply { mut content, data, usage, cut, cut_prompt }: Reply, input: Input) -> Self {
        content.extend(cut.as_ref().map(|_| CUT_MARKER));
        let message = format!(
            "the model was shown {} of {} characters; raise `max_chars` or `max_tokens` to send more",
            input.chars, input.total_chars
        );
        let truncated = input.truncated.then_some(Note { code: "input_truncated", message });
        let warnings = truncated.into_iter().chain(cut_prompt.map(prompt_cut)).collect();
        let model = client.model().to_owned();
        Self { content, data, url: None, title: None, model, input, usage, warnings, pages: Vec::new(), error: cut }
    }
}

impl Report for Answer {
    const EXTENSION: Option<&'static str> = Some(".md");

    fn text(&self) -> Cow<'_, str> {
        Cow::Borrowed(&self.content)
    }

    fn messages(&self) -> Vec<&str> {
        self.warnings.iter().map(|note| &*note.message).collect()
    }

    fn flaw(&self) -> Option<&Failure> {
        self.error.as_ref()
    }
}
