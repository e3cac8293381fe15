//! The one error type.

use std::fmt;

use crate::base::limits::MAX_PAGE_BYTES;

/// Why a page could not be read. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option is unknown, or its value is wrong or out of range.
    InvalidOption,
    /// `selector` or `exclude` is not valid CSS.
    InvalidSelector,
    /// `selector` matches nothing on this page.
    NoMatch,
    /// The page is larger than [`MAX_PAGE_BYTES`], has too many nodes, or needs too much work to match the selectors.
    TooLarge,
    /// The input is a PDF, an image or other binary data.
    NotHtml,
    /// The budget has no room for content beside its own header or marker.
    BudgetTooSmall,
    /// `cursor` is from another page, or from other options.
    InvalidCursor,
    /// The caller's function for counting tokens failed.
    CounterFailed,
}

impl ErrorKind {
    pub(crate) const ALL: &[Self] = &[
        Self::InvalidOption,
        Self::InvalidSelector,
        Self::NoMatch,
        Self::TooLarge,
        Self::NotHtml,
        Self::BudgetTooSmall,
        Self::InvalidCursor,
        Self::CounterFailed,
    ];

    /// A stable name, the same in every binding.
    pub fn code(self) -> &'static str {
        match self {
            Self::InvalidOption => "invalid_option",
            Self::InvalidSelector => "invalid_selector",
            Self::NoMatch => "no_match",
            Self::TooLarge => "too_large",
            Self::NotHtml => "not_html",
            Self::BudgetTooSmall => "budget_too_small",
            Self::InvalidCursor => "invalid_cursor",
            Self::CounterFailed => "counter_failed",
        }
    }
}

impl Error {
    /// What went wrong, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn invalid_option(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidOption, message)
    }

    pub(crate) fn too_large() -> Self {
        let limit = MAX_PAGE_BYTES >> 20;
        Self::new(ErrorKind::TooLarge, format!("the page is larger than the limit of {limit} MiB; split it into parts"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
