//! Measures text against `max_chars` and `max_tokens` at once.

use crate::base::{Error, ErrorKind};
use crate::types::{Options, TokenCounter};

/// How much of the budget a text takes, where [`FULL`] is all of it. With two limits, the tighter one counts.
pub(crate) type Load = u64;

/// Fine enough that one character of the largest page changes the load.
pub(crate) const FULL: Load = 1_000_000_000_000;

/// Loads stop here, so that they can be added without overflow.
const OVER: Load = 2 * FULL;

pub(crate) struct Meter {
    max_chars: Option<usize>,
    max_tokens: Option<(usize, TokenCounter)>,
}

impl Meter {
    /// `None` if the options set no budget.
    pub fn of(options: &Options) -> Result<Option<Self>, Error> {
        (options.max_chars.is_some() || options.max_tokens.is_some()).then(|| Self::new(options)).transpose()
    }

    pub fn new(options: &Options) -> Result<Self, Error> {
        for (name, limit) in [("max_chars", options.max_chars), ("max_tokens", options.max_tokens)] {
            if limit == Some(0) {
                return Err(Error::invalid_option(format!("`{name}` must be at least 1; omit it for no cap")));
            }
        }
        let max_tokens = options.max_tokens.map(|limit| Ok((limit, TokenCounter::of(options)?))).transpose()?;
        Ok(Self { max_chars: options.max_chars, max_tokens })
    }

    /// Exact up to [`FULL`]. Of a text that is over, it says only that.
    pub fn load(&self, text: &str) -> Result<Load, Error> {
        let by_chars = self.max_chars.map_or(0, |limit| share(text.chars().count(), limit));
        match &self.max_tokens {
            Some((limit, counter)) if counter.is_surely_over(text, *limit) => Ok(OVER),
            Some((limit, counter)) if by_chars <= FULL => Ok(by_chars.max(share(counter.count(text)?, *limit))),
            _ => Ok(by_chars),
        }
    }

    /// The text's tokens, if there is a limit on them.
    pub fn tokens(&self, text: &str) -> Result<Option<usize>, Error> {
        self.max_tokens.as_ref().map(|(_, counter)| counter.count(text)).transpose()
    }

    /// The limit that [`Self::share`] is in the units of.
    pub fn limit(&self) -> usize {
        self.max_tokens.as_ref().map(|(limit, _)| *limit).or(self.max_chars).unwrap_or(usize::MAX)
    }

    /// The load of so many tokens if there is a limit on them, else of so many characters.
    pub fn share(&self, count: usize) -> Load {
        share(count, self.limit())
    }

    /// The error for a budget that has no room beside `overhead`.
    pub fn too_small(&self, overhead: &str) -> Error {
        let chars = self.max_chars.map(|limit| format!("`max_chars` of {limit}"));
        let tokens = self.max_tokens.as_ref().map(|(limit, _)| format!("`max_tokens` of {limit}"));
        let limits: Vec<_> = chars.into_iter().chain(tokens).collect();
        let message = format!("{} leaves no room for content beside {overhead}; raise it", limits.join(" with "));
        Error::new(ErrorKind::BudgetTooSmall, message)
    }
}

/// Rounded up, so that a load of at most [`FULL`] is never over the limit.
fn share(count: usize, limit: usize) -> Load {
    (count as u128 * u128::from(FULL)).div_ceil(limit as u128).min(u128::from(OVER)) as Load
}
