//! The options that need parsing, checked before any work is done on a page.

use std::sync::Arc;

use url::Url;

use super::site_rules::Rules;
use crate::base::{Error, ErrorKind};
use crate::budget::Meter;
use crate::parse::{self, Selector, Tree, matches};
use crate::types::Options;

/// Options, with their selectors and rules parsed.
#[derive(Clone, Default)]
pub(crate) struct Compiled {
    /// Without `rules`, whose text would otherwise be copied for each page.
    pub options: Options,
    pub(super) selector: Option<Selector>,
    pub(super) exclude: Arc<[Selector]>,
    pub rules: Arc<Rules>,
}

impl Compiled {
    /// Parses only what `options` change. The rules stay unless they give others.
    pub fn with(&self, options: Options) -> Result<Self, Error> {
        let mut compiled = self.with_selectors(options)?;
        if let Some(json) = compiled.options.rules.take().filter(|json| *json != self.rules.json) {
            compiled.rules = Arc::new(Rules::parse(json)?);
        }
        Meter::of(&compiled.options)?;
        crate::structured::check_detector(&compiled.options)?;
        Ok(compiled)
    }

    /// All that a reading with no rules, budget or `include` needs.
    pub(super) fn with_selectors(&self, options: Options) -> Result<Self, Error> {
        options.url.as_deref().map(parse_url).transpose()?;
        if !options.image_caption.contains("{}") {
            return Err(Error::invalid_option(
                "`image_caption` needs `{}` where the alt text goes, as in `(Image: {})`",
            ));
        }
        parse::bytes::named_encoding(options.encoding.as_deref())?;
        let (mut selector, mut exclude) = (self.selector.clone(), Arc::clone(&self.exclude));
        if options.selector != self.options.selector {
            selector = options.selector.as_deref().map(Selector::parse).transpose()?;
        }
        if options.exclude != self.options.exclude {
            exclude = options.exclude.iter().map(|css| Selector::parse(css)).collect::<Result<Vec<_>, _>>()?.into();
        }
        Ok(Self { options, selector, exclude, rules: Arc::clone(&self.rules) })
    }

    /// What the `selector` option matches, by node.
    pub(super) fn selected(&self, tree: &Tree) -> Result<Option<Vec<bool>>, Error> {
        let Some(selector) = &self.selector else { return Ok(None) };
        let matched = matches(tree, [selector])?;
        if !matched.contains(&true) {
            return Err(Error::new(
                ErrorKind::NoMatch,
                format!("selector `{}` matches nothing; omit it to detect the content", selector.css),
            ));
        }
        Ok(Some(matched))
    }
}

pub(super) fn parse_url(url: &str) -> Result<Url, Error> {
    Url::parse(url).map_err(|cause| {
        Error::invalid_option(format!(
            "`url` is `{url}`: {cause}; give a whole address, such as https://example.com/page"
        ))
    })
}
