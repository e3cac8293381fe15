//! Reads a whole page, or what a selector matches, by the stages that need no model. The small WebAssembly module calls
//! only this, and the linker leaves out the rest.

use serde::Serialize;

use super::pipeline::out_of_work;
use super::task::Task;
use super::{Compiled, visible};
use crate::base::Error;
use crate::budget::{self, Pager, Wanted};
use crate::choose::Diagnosis;
use crate::document::{self, Reading};
use crate::metadata::{self, Metadata};
use crate::types::{Html, Kind, Options, Scope, Warning};

/// Any other option is refused, so that a new one cannot be ignored.
const TAKEN: &[&str] = &[
    "url",
    "scope",
    "selector",
    "exclude",
    "format",
    "links",
    "images",
    "image_caption",
    "literal",
    "max_chars",
    "max_tokens",
    "keep",
    "cursor",
    "query",
    "encoding",
];

/// Those fields of an [`Extraction`](crate::Extraction) that the stages here can fill.
#[derive(Debug, Serialize)]
pub struct LiteExtraction {
    content: String,
    url: Option<String>,
    chars: usize,
    total_chars: usize,
    truncated: bool,
    next_cursor: Option<String>,
    warnings: Vec<Warning>,
    confidence: f64,
}

/// What [`extract`](crate::extract) gives for the same options.
///
/// # Errors
/// Those of [`extract`](crate::extract), and if the options need a stage that is left out.
pub fn extract_lite(html: Html<'_>, options: Options) -> Result<LiteExtraction, Error> {
    check(&options)?;
    let compiled = Compiled::default().with_selectors(options)?;
    let options = &compiled.options;
    Task::Extract.check(options)?;
    let mut reading = read(html, &compiled)?;
    let (url, confidence) = (reading.metadata.url.take().map(String::from), reading.confidence);
    let mut warnings = std::mem::take(&mut reading.warnings);
    let pager = Pager::with_header(reading.into(), options, String::new());
    let (part, of_cutting) = pager.text(options, false)?;
    warnings.extend(of_cutting);
    Ok(LiteExtraction {
        chars: part.content.chars().count(),
        content: part.content,
        url,
        total_chars: pager.total_chars,
        truncated: part.next_cursor.is_some(),
        next_cursor: part.next_cursor,
        warnings,
        confidence,
    })
}

fn check(options: &Options) -> Result<(), Error> {
    if let Some(name) = options.given.iter().find(|name| !TAKEN.contains(name)) {
        return Err(Error::invalid_option(format!(
            "`{name}` needs code that the lite build leaves out; omit it, or import pagelens-wasm, which has everything"
        )));
    }
    if options.scope != Scope::Page && options.selector.is_none() {
        return Err(Error::invalid_option(
            "the lite build has no model to detect the main content; set `scope` to `page`, give a `selector`, or \
             import pagelens-wasm",
        ));
    }
    Ok(())
}

/// Of the metadata, it has only the address. Its kind is a stand-in, which no caller sees.
fn read(html: Html<'_>, compiled: &Compiled) -> Result<Reading, Error> {
    let options = &compiled.options;
    visible::lend(compiled, &visible::conventions(options), html, |view, url, mut warnings| {
        let (url, base) = metadata::address(view.tree, url);
        let narrowed = compiled.selected(view.tree)?.map(|matched| view.clone().keep_matches(&matched));
        let content = narrowed.as_ref().unwrap_or(&view);
        let mut blocks = document::build(content, &base, options);
        let Diagnosis { confidence, warning } = Diagnosis::of(&view, content, None, blocks.is_empty(), options);
        warnings.extend(warning);
        if options.selector.is_none() {
            blocks.extend(document::forwarding(&view, &base, options));
        }
        let survey = budget::survey(view.tree, &blocks, options.format, Wanted::Nothing);
        warnings.extend(view.tree.work.has_run_out().then(out_of_work));
        let (metadata, kind) = (Metadata { url, base, ..Metadata::default() }, Kind::Article);
        Ok(Reading { blocks, metadata, kind, confidence, warnings, survey, structured: None, selectors: Vec::new() })
    })
}
