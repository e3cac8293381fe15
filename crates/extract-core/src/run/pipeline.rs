//! Runs the stages in order, from a page to its blocks.

use super::compiled::{Compiled, parse_url};
use super::site_rules::Rule;
use crate::base::{Error, ErrorKind};
use crate::budget::{self, Wanted};
use crate::choose::{self, Choice};
use crate::document::{self, Block, Reading};
use crate::metadata::{self, Metadata};
use crate::parse::{self, Selector, Tree};
use crate::score::{self, Model};
use crate::segment::Layout;
use crate::types::{Html, Kind, Options, Scope, Warning, WarningCode};
use crate::view::{self, ItemId, View};

/// One call's way through the stages.
pub(crate) struct Request<'o> {
    pub options: &'o Options,
    compiled: &'o Compiled,
    wanted: Wanted,
    pub model: Model<'o>,
}

impl<'o> Request<'o> {
    pub fn new(compiled: &'o Compiled) -> Self {
        Self { options: &compiled.options, compiled, wanted: Wanted::Nothing, model: Model::embedded() }
    }

    pub fn noting(self, wanted: Wanted) -> Self {
        Self { wanted, ..self }
    }

    /// The rule for a page, which is empty if there is none.
    fn rule(&self, metadata: &Metadata) -> Rule<'o> {
        metadata.url.as_ref().map(|url| self.compiled.rules.for_page(url)).unwrap_or_default()
    }

    /// Parses the page and lends `then` what is visible of it, with its metadata and the warnings so far.
    pub fn open<T>(
        &self,
        html: Html<'_>,
        then: impl FnOnce(View<'_>, Metadata, Vec<Warning>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let url = html.url.or(self.options.url.as_deref()).map(parse_url).transpose()?;
        let (text, undecodable) = parse::bytes::decode(html, html.encoding.or(self.options.encoding.as_deref()))?;
        let exclude = &*self.compiled.exclude;
        let tree = parse::parse(&text, true);
        let plain = (exclude.is_empty() && !self.options.controls).then(|| View::of(&tree, &[]));
        let without_scripts = view::better_without_scripts(&tree, plain.as_ref());
        let mut view = plain.filter(|_| without_scripts.is_none()).unwrap_or_else(|| {
            let tree = without_scripts.as_ref().unwrap_or(&tree);
            View::with(tree, &matches(tree, exclude), self.options.controls)
        });
        let flattened = view.tree.flattened.then(|| {
            let message = "the page nests deeper than the limits allow; its text is kept, but some structure is lost";
            Warning::new(WarningCode::Flattened, message)
        });
        let mut metadata = metadata::read(&view, url.as_ref());
        // Which rule applies may depend on the address that the page gives for itself.
        let by_rule = self.rule(&metadata).exclude;
        if !by_rule.is_empty() {
            view = View::with(view.tree, &matches(view.tree, exclude.iter().chain(by_rule)), self.options.controls);
            metadata = metadata::read(&view, url.as_ref());
        }
        then(view, metadata, undecodable.into_iter().chain(flattened).collect())
    }

    pub fn read(&self, html: Html<'_>) -> Result<Reading, Error> {
        self.open(html, |view, mut metadata, mut warnings| {
            let diagnosis = choose::Diagnosis::of(&view);
            let rule = self.rule(&metadata);
            let layout = Layout::of(&view, &metadata);
            let matched = match self.remembered(&view, &rule, &mut warnings) {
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
    fn remembered(&self, view: &View<'_>, rule: &Rule<'_>, warnings: &mut Vec<Warning>) -> Option<Vec<bool>> {
        let applies = self.options.selector.is_none() && self.options.scope == Scope::Main;
        let (site, selector) = rule.selector.filter(|_| applies)?;
        let matched = matches(view.tree, [selector]);
        if view.ids().any(|index| matched[view.items[index].node.index()] && view.size(index) > 0) {
            return Some(matched);
        }
        let message = format!(
            "the selector `{}` remembered for {site} matches no text here, so the content was detected; update the rule",
            selector.css
        );
        warnings.push(Warning::new(WarningCode::StaleRule, message));
        None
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
        let Some(selector) = &self.compiled.selector else { return Ok(None) };
        let matched = matches(tree, [selector]);
        if !matched.contains(&true) {
            return Err(Error::new(
                ErrorKind::NoMatch,
                format!("selector `{}` matches nothing; omit it to detect the content", selector.css),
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
