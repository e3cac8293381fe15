//! The calls by name, with results as JSON values, so that each binding converts once for all of them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Spelling, options_of, set_option};
use crate::base::schema::{Described, Type};
use crate::base::{Error, ErrorKind};
use crate::types::{Extraction, Html, Options};
use crate::{Chunk, Context, Digest, Explanation, Extractor, Page};

/// The code of a [`Failure`] that is a fault of this library.
pub const INTERNAL_ERROR: &str = "internal";

/// A function of the public API that gives one result.
#[derive(Debug)]
pub struct Call {
    /// In `snake_case`.
    pub name: &'static str,
    /// What it gives.
    pub result: Type,
    function: fn(&Extractor, Vec<Page>) -> Result<Value, Failure>,
}

/// Each entry is `name -> result type = |extractor, pages| the call;`.
macro_rules! calls {
    ($($name:ident -> $result:ty = |$extractor:ident, $pages:pat_param| $call:expr;)*) => {
        /// Every call but `extract_many`, whose results are streamed.
        pub const CALLS: &[Call] = &[$(Call {
            name: stringify!($name),
            result: <$result>::TYPE,
            function: |$extractor, $pages| to_value::<$result>($call),
        },)*];
    };
}

calls! {
    extract -> Extraction = |extractor, pages| extractor.extract(one(&pages)?);
    read_page -> Extraction = |extractor, pages| extractor.read_page(one(&pages)?);
    chunks -> Vec<Chunk> = |extractor, pages| extractor.chunks(one(&pages)?);
    comment_context -> Context = |extractor, pages| extractor.comment_context(one(&pages)?);
    digest -> Digest = |extractor, pages| extractor.digest(pages);
    explain -> Explanation = |extractor, pages| extractor.explain(one(&pages)?);
    explain_html -> String = |extractor, pages| extractor.explain(one(&pages)?).map(|found| found.to_html());
    remember -> String = |extractor, _| extractor.remember();
}

fn one(pages: &[Page]) -> Result<Html<'_>, Failure> {
    match pages {
        [page] => Ok(page.into()),
        _ => Err(Failure::internal("this call takes one page")),
    }
}

impl Call {
    /// # Errors
    /// If a binding and the core disagree on the calls.
    pub fn named(name: &str) -> Result<&'static Self, Failure> {
        CALLS.iter().find(|call| call.name == name).ok_or_else(|| Failure::internal(&format!("no call `{name}`")))
    }

    /// # Errors
    /// Those of the function, or its panic.
    pub fn run(&self, extractor: &Extractor, pages: Vec<Page>) -> Result<Value, Failure> {
        guard(|| (self.function)(extractor, pages))
    }
}

/// An error as other languages see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// An [`ErrorKind::code`], or [`INTERNAL_ERROR`].
    pub code: &'static str,
    /// The cause and the remedy.
    pub message: String,
}

impl Failure {
    /// A fault of this library.
    pub fn internal(cause: &str) -> Self {
        Self { code: INTERNAL_ERROR, message: format!("this is a bug in pagelens, please report it: {cause}") }
    }

    /// A wrong option that only the binding can see.
    pub fn invalid_option(message: String) -> Self {
        Self { code: ErrorKind::InvalidOption.code(), message }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { code: error.kind().code(), message: error.to_string() }
    }
}

/// Runs `work` so that a panic cannot unwind into another language.
///
/// # Errors
/// Those of `work`, or its panic.
pub fn guard<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::internal(cause.unwrap_or("a panic")))
    })
}

/// A call's outcome, with its result as a JSON value.
///
/// # Errors
/// If the outcome is one.
pub fn to_value<T: Serialize>(outcome: Result<T, Error>) -> Result<Value, Failure> {
    serde_json::to_value(outcome?).map_err(|cause| Failure::internal(&cause.to_string()))
}

/// Reads the options that the JavaScript packages send, as one JSON object, over those of `base`.
///
/// # Errors
/// If a name or a value is unknown.
pub fn js_options(base: Option<&Extractor>, json: &str) -> Result<Options, Failure> {
    let given: Map<String, Value> = serde_json::from_str(json)
        .map_err(|cause| Failure::invalid_option(format!("the options must be a plain object: {cause}")))?;
    let mut options = options_of(base);
    for (name, value) in &given {
        set_option(&mut options, name, value, Spelling::Camel)?;
    }
    Ok(options)
}

/// An outcome for the JavaScript packages: `{"value": …}` or `{"error": {"code": …, "message": …}}`, in `camelCase`.
pub fn js_reply(outcome: Result<Value, Failure>) -> String {
    let reply = match outcome {
        Ok(value) => json!({ "value": camel_case(value) }),
        // This one quotes the caller's own spelling, which is what is wrong.
        Err(failure) if failure.message.starts_with(super::options::NO_SUCH_OPTION) => json!({ "error": failure }),
        Err(Failure { code, message }) => {
            json!({ "error": Failure { code, message: Spelling::Camel.message(&message) } })
        }
    };
    reply.to_string()
}

/// The recursion is as deep as the result types, not the page.
fn camel_case(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(camel_case).collect(),
        Value::Object(fields) => {
            // `collect` would bring a whole sorting routine into the WebAssembly module.
            let mut respelled = Map::new();
            respelled.extend(fields.into_iter().map(|(name, field)| {
                // Its keys are the page's.
                (Spelling::Camel.spell(&name), if name == "linked_data" { field } else { camel_case(field) })
            }));
            respelled.into()
        }
        scalar => scalar,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_internal_error() {
        let failure = guard::<()>(|| panic!("index {}", 7)).unwrap_err();
        assert_eq!(failure.code, "internal");
        assert!(failure.message.ends_with("index 7"));
    }

    #[test]
    fn a_snake_case_option_from_js_is_quoted_as_given() {
        let reply = js_reply(js_options(None, r#"{"max_chars": 9}"#).map(|_| Value::Null));
        assert!(reply.contains("no option `max_chars`") && reply.contains(" maxChars,"), "{reply}");
    }
}
