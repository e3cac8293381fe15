//! Runs the stages in order, from a page to its blocks.

use url::Url;

use crate::base::{Error, ErrorKind};
use crate::budget::{self, Meter, Wanted};
use crate::choose::{self, Choice};
use crate::document::{self, Block, Reading};
use crate::metadata::{self, Metadata};
use crate::parse::{self, Selector, Tree};
use crate::run::site_rules::{Rule, Rules};
use crate::score::{self, Model};
use crate::segment::Layout;
use crate::types::{Html, Kind, Options, Scope, Warning, WarningCode};
use crate::view::{self, ItemId, View};

/// The options that need parsing, checked before any work is done on the page.
pub(crate) struct Request<'o> {
    pub options: &'o Options,
    url: Option<Url>,
    selector: Option<Selector>,
    exclude: Vec<Selector>,
    rules: Rules,
    wanted: Wanted,
    pub model: Model<'o>,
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

        parse::bytes::named_encoding(options.encoding.as_deref())?;
        Ok(Self {
            options,
            model: Model::embedded(),
            url: url.transpose()?,
            selector: options.selector.as_deref().map(Selector::parse).transpose()?,
            exclude: options.exclude.iter().map(|css| Selector::parse(css)).collect::<Result<_, _>>()?,
            rules: Rules::of(options)?,
            wanted: if Meter::of(options)?.is_some() { Wanted::Outline } else { Wanted::Nothing },
        })
    }

    pub fn noting(self, wanted: Wanted) -> Self {
        Self { wanted, ..self }
    }

    /// The rule for a page, which is empty if there is none.
    fn rule(&self, metadata: &Metadata) -> Rule {
        metadata
            .url
            .as_ref()
            .filter(|_| !self.rules.is_empty())
            .and_then(|url| self.rules.for_page(url))
            .unwrap_or_default()
    }

    /// Parses the page and lends `then` what is visible of it, with its metadata and the warnings so far.
    pub fn open<T>(
        &self,
        html: Html<'_>,
        then: impl FnOnce(View<'_>, Metadata, Vec<Warning>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (text, undecodable) = parse::bytes::decode(html, self.options.encoding.as_deref())?;
        let tree = parse::parse(&text, true);
        let plain = (self.exclude.is_empty() && !self.options.controls).then(|| View::of(&tree, &[]));
        let without_scripts = view::better_without_scripts(&tree, plain.as_ref());
        let mut view = plain.filter(|_| without_scripts.is_none()).unwrap_or_else(|| {
            let tree = without_scripts.as_ref().unwrap_or(&tree);
            View::with(tree, &matches(tree, &self.exclude), self.options.controls)
        });
        let flattened = view.tree.flattened.then(|| {
            let message = "the page nests deeper than the limits allow; its text is kept, but some structure is lost";
            Warning::new(WarningCode::Flattened, message)
        });
        let mut metadata = metadata::read(&view, self.url.as_ref());
        // Which rule applies may depend on the address that the page gives for itself.
        let by_rule: Vec<_> =
            self.rule(&metadata).exclude.iter().map(|css| Selector::parse(css)).collect::<Result<_, _>>()?;
        if !by_rule.is_empty() {
            view =
                View::with(view.tree, &matches(view.tree, self.exclude.iter().chain(&by_rule)), self.options.controls);
            metadata = metadata::read(&view, self.url.as_ref());
        }
        then(view, metadata, undecodable.into_iter().chain(flattened).collect())
    }

    pub fn read(&self, html: Html<'_>) -> Result<Reading, Error> {
        self.open(html, |view, mut metadata, mut warnings| {
            let diagnosis = choose::Diagnosis::of(&view);
            let rule = self.rule(&metadata);
            let layout = Layout::of(&view, &metadata);
            let matched = match self.remembered(&view, &rule, &mut warnings)? {
                None => self.selected(view.tree)?,
                remembered => remembered,
            };
            let (view, kind, blocks) = if matched.is_some() || self.options.scope == Scope::Page {
                let kind = rule.kind.unwrap_or_else(|| Choice::kind_of(&layout, &metadata, &self.model));
                let view = match metadata.headline.filter(|_| !self.options.title) {
                    Some(headline) => {
                        view.keep(&[ItemId::FIRST.to(headline + 1), view.end(headline).to(view.items.end())])
                    }
                    None => view,
                };
                let view = if let Some(matched) = matched { view.keep_matches(&matched) } else { view };
                let blocks = document::build(&view, &metadata.base, self.options);
                (view, kind, blocks)
            } else {
                let choice = self.choose(&layout, &metadata);
                let (kind, blocks) = (choice.kind, self.main_content(&choice, &metadata));
                (view, kind, blocks)
            };
            metadata.title = score::title::choose(&metadata, kind, &self.model);
            warnings.extend(diagnosis.warning(&view, blocks.is_empty(), self.options));
            let survey = budget::survey(view.tree, &blocks, self.options.format, self.wanted);
            Ok(Reading { blocks, metadata, kind, warnings, survey })
        })
    }

    /// What the rule's selector matches, if it is to stand in for detection and still matches some text.
    fn remembered(
        &self,
        view: &View<'_>,
        rule: &Rule,
        warnings: &mut Vec<Warning>,
    ) -> Result<Option<Vec<bool>>, Error> {
        let applies = self.selector.is_none() && self.options.scope == Scope::Main;
        let Some(css) = rule.selector.as_ref().filter(|_| applies) else { return Ok(None) };
        let matched = matches(view.tree, [&Selector::parse(css)?]);
        if view.ids().any(|index| matched[view.items[index].node.index()] && view.size(index) > 0) {
            return Ok(Some(matched));
        }
        let message = format!(
            "the selector `{css}` remembered for {} matches no text here, so the content was detected; update the rule",
            rule.site
        );
        warnings.push(Warning::new(WarningCode::StaleRule, message));
        Ok(None)
    }

    pub fn choose<'l, 'a, 't>(&self, layout: &'l Layout<'a, 't>, metadata: &Metadata) -> Choice<'l, 'a, 't> {
        Choice::of(layout, metadata, &self.model, self.rule(metadata).kind, self.options)
    }

    fn main_content(&self, choice: &Choice<'_, '_, '_>, metadata: &Metadata) -> Vec<Block> {
        let mut blocks = document::build(&choice.body(), &metadata.base, self.options);
        let headline = metadata.headline.filter(|_| self.options.title && choice.layout.headline.is_some());
        if let Some(headline) = headline.and_then(|item| document::headline(choice.layout.view, item)) {
            blocks.iter_mut().take(1).for_each(|first| first.tight = false);
            blocks.insert(0, headline);
        }
        if let Some(product) = metadata.product.as_ref().filter(|_| choice.kind == Kind::Product) {
            document::product::complete(&mut blocks, product, self.options.title);
        }
        blocks
    }

    fn selected(&self, tree: &Tree) -> Result<Option<Vec<bool>>, Error> {
        let Some(selector) = &self.selector else { return Ok(None) };
        let matched = matches(tree, std::slice::from_ref(selector));
        if !matched.contains(&true) {
            let css = self.options.selector.as_deref().unwrap_or_default();
            return Err(Error::new(
                ErrorKind::NoMatch,
                format!("selector `{css}` matches nothing; omit it to detect the content"),
            ));
        }
        Ok(Some(matched))
    }
}

fn matches<'s>(tree: &Tree, selectors: impl IntoIterator<Item = &'s Selector>) -> Vec<bool> {
    let mut flags = vec![false; tree.len()];
    for selector in selectors {
        selector.mark(tree, &mut flags);
    }
    flags
}
