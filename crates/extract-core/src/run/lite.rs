//! Reads a whole page, or what a selector matches, by the stages that need no model. The small WebAssembly module calls
//! only this, and the linker leaves out the rest.

use serde::Serialize;

use super::pipeline::out_of_work;
use super::{Compiled, visible};
use crate::base::Error;
use crate::choose::Diagnosis;
use crate::render::render;
use crate::types::{Html, Options, Scope, Warning};
use crate::{document, metadata};

/// Any other option is refused, so that a new one cannot be ignored.
const TAKEN: [&str; 10] =
    ["url", "scope", "selector", "exclude", "format", "links", "images", "image_caption", "literal", "encoding"];

/// Those fields of an [`Extraction`](crate::Extraction) that need no model.
#[derive(Debug, Serialize)]
pub struct LiteExtraction {
    content: String,
    url: Option<String>,
    chars: usize,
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
    visible::lend(&compiled, &visible::conventions(options), html, |view, url, mut warnings| {
        let (url, base) = metadata::address(view.tree, url);
        let narrowed = compiled.selected(view.tree)?.map(|matched| view.clone().keep_matches(&matched));
        let content = narrowed.as_ref().unwrap_or(&view);
        let mut blocks = document::build(content, &base, options);
        let Diagnosis { confidence, warning } = Diagnosis::of(&view, content, None, blocks.is_empty(), options);
        warnings.extend(warning);
        if options.selector.is_none() {
            blocks.extend(document::forwarding(&view, &base, options));
        }
        warnings.extend(view.tree.work.has_run_out().then(out_of_work));
        let content = render(&blocks, options.format);
        Ok(LiteExtraction { chars: content.chars().count(), content, url: url.map(String::from), warnings, confidence })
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
