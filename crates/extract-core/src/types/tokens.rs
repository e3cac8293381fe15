//! Counts tokens, with the caller's function or the built-in o200k.

use std::fmt;
use std::sync::Arc;

use crate::base::{Error, ErrorKind};
use crate::types::Options;

type Count = dyn Fn(&str) -> Result<usize, String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct TokenCounter {
    count: Arc<Count>,
    /// In bytes, if it is known.
    longest_token: Option<usize>,
}

impl TokenCounter {
    pub fn new<E: fmt::Display>(count: impl Fn(&str) -> Result<usize, E> + Send + Sync + 'static) -> Self {
        Self { count: Arc::new(move |text| count(text).map_err(|cause| cause.to_string())), longest_token: None }
    }

    /// The vocabulary is loaded by the first count.
    #[cfg(feature = "o200k")]
    fn built_in() -> Option<Self> {
        let counts = super::o200k::Counts::default();
        Some(Self { longest_token: Some(super::o200k::LONGEST_TOKEN), ..Self::new(move |text| counts.of(text)) })
    }

    #[cfg(not(feature = "o200k"))]
    fn built_in() -> Option<Self> {
        None
    }

    /// Spares counting a text that is far too long.
    pub fn is_surely_over(&self, text: &str, limit: usize) -> bool {
        self.longest_token.is_some_and(|longest| text.len() / longest > limit)
    }

    pub fn of(options: &Options) -> Result<Self, Error> {
        options.count_tokens.clone().or_else(Self::built_in).ok_or_else(|| {
            Error::invalid_option(
                "this build has no tokenizer of its own; with `max_tokens`, give a function as `count_tokens`, or \
                 build the Rust crate with its `o200k` feature",
            )
        })
    }

    pub fn count(&self, text: &str) -> Result<usize, Error> {
        (self.count)(text)
            .map_err(|cause| Error::new(ErrorKind::CounterFailed, format!("counting tokens failed: {cause}")))
    }
}

impl fmt::Debug for TokenCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TokenCounter")
    }
}
