//! The Node addon. It takes options and gives replies as JSON; the package's public functions are in `js/`.

mod dialogue;
mod strings;

use napi::bindgen_prelude::{AsyncTask, Either, Uint8Array, Utf16String};
use napi::{Env, Task};
use napi_derive::napi;
use pagelens::binding::{Call, compile, guard, js_options, js_reply};
use pagelens::{Extractor, Page};

pub use crate::dialogue::Dialogue;

/// A page as the caller gave it.
#[napi(object, object_to_js = false)]
pub struct GivenPage {
    /// The page's text, or its bytes.
    pub html: Either<Utf16String, Uint8Array>,
    /// In place of the `url` option.
    pub url: Option<String>,
    /// In place of the `encoding` option.
    pub encoding: Option<String>,
}

impl From<GivenPage> for Page {
    fn from(given: GivenPage) -> Self {
        let page = match given.html {
            Either::A(units) => Self::from(strings::text(&units)),
            // Copied, since the caller may reuse the array while another thread reads the page.
            Either::B(bytes) => Self::from(bytes.to_vec()),
        };
        let page = given.url.into_iter().fold(page, Self::url);
        given.encoding.into_iter().fold(page, Self::encoding)
    }
}

fn owned(pages: Vec<GivenPage>) -> Vec<Page> {
    pages.into_iter().map(Page::from).collect()
}

fn reply(base: Option<&Extractor>, name: &str, pages: Vec<Page>, options: &str) -> String {
    js_reply(guard(|| Call::named(name)?.run(&compile(base, js_options(base, options)?)?, pages)))
}

/// The options that calls start from: the defaults, until an extractor's are compiled.
#[napi]
#[derive(Default)]
pub struct Base {
    extractor: Option<Extractor>,
}

#[napi]
impl Base {
    /// The defaults.
    #[napi(constructor, catch_unwind)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replies with the outcome of checking the options.
    #[napi(catch_unwind)]
    pub fn compile(&mut self, options: String) -> String {
        js_reply(guard(|| {
            self.extractor = Some(Extractor::new(&js_options(None, &options)?)?);
            Ok(().into())
        }))
    }

    /// Makes a call on the calling thread.
    #[napi(catch_unwind)]
    pub fn call(&self, name: String, pages: Vec<GivenPage>, options: String) -> String {
        reply(self.extractor.as_ref(), &name, owned(pages), &options)
    }

    /// Makes a call off the main thread.
    #[napi(catch_unwind)]
    pub fn call_async(&self, name: String, pages: Vec<GivenPage>, options: String) -> AsyncTask<Pending> {
        let (base, pages) = (self.extractor.clone(), owned(pages));
        Pending::task(move || reply(base.as_ref(), &name, pages, &options))
    }
}

/// Work for a thread of libuv's pool. It must not panic, since `catch_unwind` above does not reach that thread.
pub struct Pending(Option<Box<dyn FnOnce() -> String + Send>>);

impl Pending {
    fn task(work: impl FnOnce() -> String + Send + 'static) -> AsyncTask<Self> {
        AsyncTask::new(Self(Some(Box::new(work))))
    }
}

impl Task for Pending {
    type Output = String;
    type JsValue = String;

    fn compute(&mut self) -> napi::Result<String> {
        self.0.take().map(|work| work()).ok_or_else(|| napi::Error::from_reason("the task has already run"))
    }

    fn resolve(&mut self, _: Env, reply: String) -> napi::Result<String> {
        Ok(reply)
    }
}
