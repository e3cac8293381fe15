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
        const LONGEST_TOKEN: usize = 128;
        // Unlike `count_ordinary`, this reports it when a megabyte of spaces overflows the pattern matcher's stack.
        let count = |text: &str| o200k().count(text, &std::collections::HashSet::new());
        Some(Self { longest_token: Some(LONGEST_TOKEN), ..Self::new(count) })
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

/// One thread of each process loads the vocabulary, while the others wait. They hold no lock: a child that is forked
/// meanwhile would inherit it without the thread that is to release it.
#[cfg(feature = "o200k")]
fn o200k() -> &'static tiktoken_rs::CoreBPE {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    static VOCABULARY: once_cell::race::OnceBox<tiktoken_rs::CoreBPE> = once_cell::race::OnceBox::new();
    static LOADING_PROCESS: AtomicU32 = AtomicU32::new(0);
    while VOCABULARY.get().is_none() && LOADING_PROCESS.swap(std::process::id(), Relaxed) == std::process::id() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    VOCABULARY.get_or_init(|| Box::new(tiktoken_rs::o200k_base().expect("the embedded vocabulary is valid")))
}

impl fmt::Debug for TokenCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TokenCounter")
    }
}
