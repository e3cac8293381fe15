//! The WebAssembly module. It takes options and gives replies as JSON; the package's public functions are in `js/`.

mod host;

use std::cell::Cell;
use std::rc::Rc;

use host::read_options;
use pagelens::binding::{Call, Failure, check_batch, compile, js_reply, to_value};
use pagelens::{ExtractMany, Extractor, Page};
use wasm_bindgen::prelude::wasm_bindgen;

/// A page that has been copied into this module's memory.
#[wasm_bindgen]
pub struct GivenPage(Page);

#[wasm_bindgen]
impl GivenPage {
    /// From `text`, or else from `bytes`. `TextEncoder` writes one U+FFFD for a lone surrogate.
    #[wasm_bindgen(constructor)]
    pub fn new(text: Option<String>, bytes: Option<Vec<u8>>, url: Option<String>, encoding: Option<String>) -> Self {
        let page = text.map_or_else(|| bytes.unwrap_or_default().into(), Page::from);
        let page = url.into_iter().fold(page, Page::url);
        Self(encoding.into_iter().fold(page, Page::encoding))
    }
}

/// The options that calls start from: the defaults, until an extractor's are compiled.
#[wasm_bindgen]
#[derive(Default)]
pub struct Base(Option<Extractor>);

#[wasm_bindgen]
impl Base {
    /// The defaults.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replies with the outcome of checking the options.
    pub fn compile(&mut self, options: &str, counts: bool) -> String {
        js_reply(read_options(None, options, counts).and_then(|options| {
            self.0 = Some(Extractor::new(&options)?);
            Ok(().into())
        }))
    }

    /// Makes a call, with the caller's own count of tokens if `counts`.
    pub fn call(&self, name: &str, pages: Vec<GivenPage>, options: &str, counts: bool) -> String {
        let pages = pages.into_iter().map(|page| page.0).collect();
        js_reply(Call::named(name).and_then(|call| call.run(&self.with(options, counts)?, pages)))
    }

    fn with(&self, options: &str, counts: bool) -> Result<Extractor, Failure> {
        Ok(compile(self.0.as_ref(), read_options(self.0.as_ref(), options, counts)?)?)
    }
}

/// Holds a batch's next page.
#[derive(Clone, Default)]
struct Slot(Rc<Cell<Option<Page>>>);

impl Iterator for Slot {
    type Item = Page;

    fn next(&mut self) -> Option<Page> {
        self.0.take()
    }
}

/// `extract_many`, fed one page at a time.
#[wasm_bindgen]
#[derive(Default)]
pub struct Batch(Option<(Slot, ExtractMany<Slot>)>);

#[wasm_bindgen]
impl Batch {
    /// A batch that is yet to be started.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replies with the outcome of checking the options.
    pub fn start(&mut self, base: &Base, options: &str, counts: bool) -> String {
        js_reply(base.with(options, counts).and_then(|extractor| {
            let slot = Slot::default();
            // One job takes exactly one page for each result.
            self.0 = Some((slot.clone(), check_batch(extractor)?.extract_many(slot).jobs(1)));
            Ok(().into())
        }))
    }

    /// Replies with this page's outcome.
    pub fn read(&mut self, page: GivenPage) -> String {
        let outcome = self.0.as_mut().and_then(|(slot, outcomes)| {
            slot.0.set(Some(page.0));
            outcomes.next()
        });
        js_reply(outcome.map_or_else(|| Err(Failure::internal("the batch was not started")), to_value))
    }
}
