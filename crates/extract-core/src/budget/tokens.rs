//! Counts tokens, with the caller's function or the built-in o200k.

use std::fmt;
use std::sync::Arc;

use crate::{Error, ErrorKind, Options};

type Count = dyn Fn(&str) -> Result<usize, String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct TokenCounter(Arc<Count>);

impl TokenCounter {
    pub fn new<E: fmt::Display>(count: impl Fn(&str) -> Result<usize, E> + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |text| count(text).map_err(|cause| cause.to_string())))
    }

    pub fn of(options: &Options) -> Result<Self, Error> {
        options.count_tokens.clone().ok_or_else(|| {
            Error::invalid_option(
                "this build has no tokenizer of its own; with `max_tokens`, give a function as `count_tokens`",
            )
        })
    }

    pub fn count(&self, text: &str) -> Result<usize, Error> {
        (self.0)(text).map_err(|cause| Error::new(ErrorKind::CounterFailed, format!("counting tokens failed: {cause}")))
    }
}

impl fmt::Debug for TokenCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TokenCounter")
    }
}
