//! CSS selectors, as the `selectors` crate parses them.

mod element;
mod matcher;

use std::borrow::Borrow;
use std::fmt;

use cssparser::ToCss;
use precomputed_hash::PrecomputedHash;
use selectors::parser::{NonTSPseudoClass, ParseRelative, PseudoElement, SelectorParseErrorKind};
use selectors::{SelectorImpl, SelectorList};

use crate::base::limits::{MAX_SELECTOR_BYTES, MAX_SELECTOR_PARENTHESES};
use crate::base::{Error, ErrorKind};
pub(crate) use matcher::matches;

#[derive(Clone)]
pub(crate) struct Selector {
    pub css: String,
    list: SelectorList<Css>,
}

impl Selector {
    pub fn parse(css: &str) -> Result<Self, Error> {
        // The parser and the matcher recurse on parentheses.
        if css.len() > MAX_SELECTOR_BYTES || css.matches('(').count() > MAX_SELECTOR_PARENTHESES {
            let message = format!(
                "a selector may have at most {MAX_SELECTOR_BYTES} bytes and {MAX_SELECTOR_PARENTHESES} parentheses; \
                 shorten it"
            );
            return Err(Error::new(ErrorKind::InvalidSelector, message));
        }
        let list = SelectorList::parse(&Css, &mut cssparser::Parser::new(css), ParseRelative::No);
        list.map(|list| Self { css: css.to_owned(), list }).map_err(|_| {
            let message = format!(
                "`{css}` is not a selector that can be used here; write CSS such as `article .body`, \
                 without pseudo-elements or states such as `:hover`"
            );
            Error::new(ErrorKind::InvalidSelector, message)
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Css;

impl SelectorImpl for Css {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = str;
    type BorrowedLocalName = str;
    type NonTSPseudoClass = Unsupported;
    type PseudoElement = Unsupported;
}

impl selectors::Parser<'_> for Css {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    /// A typing mistake inside `:is()` should be an error, not a selector that quietly matches less.
    fn allow_forgiving_selectors(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Word(String);

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Word {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

impl PrecomputedHash for Word {
    /// Only Bloom filters use the hash, and we match without one.
    fn precomputed_hash(&self) -> u32 {
        self.0.len() as u32
    }
}

/// A saved page has no hover state and no generated content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {}

impl ToCss for Unsupported {
    fn to_css<W: fmt::Write>(&self, _out: &mut W) -> fmt::Result {
        match *self {}
    }
}

impl NonTSPseudoClass for Unsupported {
    fn is_active_or_hover(&self) -> bool {
        match *self {}
    }

    fn is_user_action_state(&self) -> bool {
        match *self {}
    }
}

impl PseudoElement for Unsupported {}
