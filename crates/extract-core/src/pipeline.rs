//! Runs the stages in order, from a page to its blocks.

use url::Url;

use crate::content::{self, View};
use crate::document::{self, Block};
use crate::html::{self, Selector, Tree};
use crate::metadata::{self, Metadata};
use crate::{Error, ErrorKind, Extraction, Html, Kind, Options, Warning, WarningCode};

/// A page that has been read, before any budget applies.
pub(crate) struct Reading {
    pub blocks: Vec<Block>,
    pub metadata: Metadata,
    pub kind: Kind,
    pub warnings: Vec<Warning>,
}

/// The options that need parsing, checked before any work is done on the page.
pub(crate) struct Request<'o> {
    pub options: &'o Options,
    url: Option<Url>,
    selector: Option<Selector>,
    exclude: Vec<Selector>,
}

impl<'o> Request<'o> {
    pub fn new(options: &'o Options) -> Result<Self, Error> {
        let url = options.url.as_deref().map(|url| {
            Url::parse(url).map_err(|cause| {
                Error::invalid_option(format!(
                    "`url` is `{url}`: {cause}; give a whole address, such as https://example.com/page"
                ))
            })
        });
        if !options.image_caption.contains("{}") {
            return Err(Error::invalid_option(
                "`image_caption` needs `{}` where the alt text goes, as in `(Image: {})`",
            ));
        }
        crate::budget::Meter::of(options)?;
        html::bytes::named_encoding(options.encoding.as_deref())?;
        Ok(Self {
            options,
            url: url.transpose()?,
            selector: options.selector.as_deref().map(Selector::parse).transpose()?,
            exclude: options.exclude.iter().map(|css| Selector::parse(css)).collect::<Result<_, _>>()?,
        })
    }

    /// Parses the page and lends `then` what is visible of it, with its metadata and the warnings so far.
    pub fn open<T>(
        &self,
        html: Html<'_>,
        then: impl FnOnce(View<'_>, Metadata, Vec<Warning>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (text, undecodable) = html::bytes::decode(html, self.options.encoding.as_deref())?;
        let tree = html::parse(&text, true);
        drop(text);
        let mut view = View::of(&tree, &[]);
        let without_scripts = content::better_without_scripts(&view);
        if without_scripts.is_some() || !self.exclude.is_empty() {
            let tree = without_scripts.as_ref().unwrap_or(&tree);
            view = View::of(tree, &matches(tree, &self.exclude));
        }
        let flattened = view.tree.flattened.then(|| {
            let message = "the page nests deeper than the limits allow; its text is kept, but some structure is lost";
            Warning::new(WarningCode::Flattened, message)
        });
        let metadata = metadata::read(&view, self.url.as_ref());
        then(view, metadata, undecodable.into_iter().chain(flattened).collect())
    }

    pub fn read(&self, html: Html<'_>) -> Result<Reading, Error> {
        self.open(html, |view, metadata, mut warnings| {
            let diagnosis = content::Diagnosis::of(&view);
            let view = self.select(view)?;
            let blocks = document::build(&view, &metadata.base, self.options);
            warnings.extend(diagnosis.warning(&view, blocks.is_empty(), self.options));
            Ok(Reading { blocks, metadata, kind: Kind::Article, warnings })
        })
    }

    fn select<'t>(&self, view: View<'t>) -> Result<View<'t>, Error> {
        let Some(selector) = &self.selector else { return Ok(view) };
        let matched = matches(view.tree, std::slice::from_ref(selector));
        if !matched.contains(&true) {
            let css = self.options.selector.as_deref().unwrap_or_default();
            return Err(Error::new(
                ErrorKind::NoMatch,
                format!("selector `{css}` matches nothing; omit it to detect the content"),
            ));
        }
        Ok(view.keep_matches(&matched))
    }
}

fn matches(tree: &Tree, selectors: &[Selector]) -> Vec<bool> {
    let mut flags = vec![false; tree.len()];
    for selector in selectors {
        selector.mark(tree, &mut flags);
    }
    flags
}

impl Reading {
    /// The result for `content`, out of `total_chars` in all.
    pub fn extraction(&self, content: String, total_chars: usize, next_cursor: Option<String>) -> Extraction {
        let Metadata { url, title, author, published, site, language, description, .. } = &self.metadata;
        Extraction {
            chars: content.chars().count(),
            content,
            url: url.as_ref().map(Url::to_string),
            title: title.clone(),
            author: author.clone(),
            published: published.clone(),
            site: site.clone(),
            language: language.clone(),
            description: description.clone(),
            kind: self.kind,
            total_chars,
            truncated: next_cursor.is_some(),
            next_cursor,
            warnings: self.warnings.clone(),
        }
    }
}
