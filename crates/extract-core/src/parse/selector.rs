//! CSS selectors, through the `selectors` crate.

use std::borrow::Borrow;
use std::fmt;

use cssparser::ToCss;
use precomputed_hash::PrecomputedHash;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector_list};
use selectors::parser::{NonTSPseudoClass, ParseRelative, PseudoElement, SelectorParseErrorKind};
use selectors::{Element, OpaqueElement, SelectorImpl, SelectorList};

use super::{Node, Space, Tag, Tree};
use crate::base::limits::{MAX_SELECTOR_BYTES, MAX_SELECTOR_PARENTHESES};
use crate::base::{Error, ErrorKind};

#[derive(Clone)]
pub(crate) struct Selector {
    pub css: String,
    list: SelectorList<Css>,
}

impl Selector {
    pub fn parse(css: &str) -> Result<Self, Error> {
        // The parser and the matcher recurse on parentheses and combinators.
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

    /// Sets the flag of each matching element, in an array indexed by node.
    pub fn mark(&self, tree: &Tree, flags: &mut [bool]) {
        let mut caches = SelectorCaches::default();
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut caches,
            QuirksMode::NoQuirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        for element in tree.document().descendants().filter(|node| node.is_element()) {
            flags[element.id.index()] |= matches_selector_list(&self.list, element, &mut context);
        }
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

impl Element for Node<'_> {
    type Impl = Css;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.data())
    }

    fn parent_element(&self) -> Option<Self> {
        self.parent().filter(|parent| parent.is_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.preceding_elements().next()
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.following_elements().next()
    }

    fn first_element_child(&self) -> Option<Self> {
        self.child_elements().next()
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.space() == Some(Space::Html)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.name() == name
    }

    fn has_namespace(&self, _namespace: &str) -> bool {
        // No prefix can be declared, so this is only asked for `|name`, an element in no namespace.
        false
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.name() == other.name() && self.space() == other.space()
    }

    fn attr_matches(&self, _: &NamespaceConstraint<&Word>, name: &Word, test: &AttrSelectorOperation<&Word>) -> bool {
        self.attribute(&name.0).is_some_and(|value| test.eval_str(&value))
    }

    fn has_id(&self, id: &Word, _: CaseSensitivity) -> bool {
        self.attribute("id").is_some_and(|own| own == id.0)
    }

    fn has_class(&self, class: &Word, _: CaseSensitivity) -> bool {
        Node::has_class(*self, &class.0)
    }

    fn is_empty(&self) -> bool {
        self.children().all(|child| child.as_comment().is_some())
    }

    fn is_root(&self) -> bool {
        self.parent_element().is_none()
    }

    fn is_link(&self) -> bool {
        self.tag() == Tag::A && self.has_attribute("href")
    }

    fn match_non_ts_pseudo_class(&self, class: &Unsupported, _: &mut MatchingContext<Css>) -> bool {
        match *class {}
    }

    fn match_pseudo_element(&self, element: &Unsupported, _: &mut MatchingContext<Css>) -> bool {
        match *element {}
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Word) -> bool {
        false
    }

    fn imported_part(&self, _: &Word) -> Option<Word> {
        None
    }

    fn is_part(&self, _: &Word) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
