//! Runs the stages in order, from a page to its blocks.

use super::compiled::Compiled;
use super::site_rules::Rule;
use super::visible;
use crate::base::Error;
use crate::budget::{self, Wanted};
use crate::choose::{Choice, Diagnosis};
use crate::document::{self, Block, Controls, Reading};
use crate::metadata::{self, Metadata};
use crate::parse::matches;
use crate::score::{self, Model};
use crate::screen::Screen;
use crate::segment::Layout;
use crate::structured::{self, Source};
use crate::types::{Html, Include, Kind, Options, Scope, Structured, Warning, WarningCode};
use crate::view::{Convention, Conventions, ItemId, View};

/// One call's way through the stages.
pub(crate) struct Request<'o> {
    pub options: &'o Options,
    compiled: &'o Compiled,
    wanted: Wanted,
    pub model: Model<'o>,
    pub conventions: Conventions,
    /// A bit for each rule of choice to do without, to measure what it earns.
    pub rules_off: u64,
    /// The options that the content is chosen by. Only a check has other ones than it writes by.
    pub choose_by: &'o Options,
}

/// What the stages made of a page.
pub(crate) struct Trace<'a> {
    pub layout: &'a Layout<'a, 'a>,
    /// There is none where a selector chose the content.
    pub choice: Option<&'a Choice<'a>>,
    pub content: &'a View<'a>,
}

impl<'o> Request<'o> {
    pub fn new(compiled: &'o Compiled) -> Self {
        Self {
            options: &compiled.options,
            compiled,
            conventions: visible::conventions(&compiled.options),
            wanted: Wanted::Nothing,
            model: Model::embedded(),
            rules_off: 0,
            choose_by: &compiled.options,
        }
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
        visible::lend(self.compiled, &self.conventions, html, |mut view, url, warnings| {
            let mut metadata = metadata::read(&view, url);
            // Which rule applies may depend on the address that the page gives for itself.
            let by_rule = self.rule(&metadata).exclude;
            if !by_rule.is_empty() {
                let excluded = matches(view.tree, self.compiled.exclude.iter().chain(by_rule))?;
                view = view.with(&excluded, visible::showing(self.options));
                metadata = metadata::read(&view, url);
            }
            then(view, metadata, warnings)
        })
    }

    pub fn read(&self, html: Html<'_>) -> Result<Reading, Error> {
        // Only the command fetches later pages, so the WebAssembly module need not carry the code that joins them.
        let is_alone = html.sequels.is_empty() || cfg!(target_family = "wasm");
        if is_alone { self.read_observed(html, &mut |_| ()) } else { self.read_joined(html) }
    }

    fn read_joined(&self, html: Html<'_>) -> Result<Reading, Error> {
        let mut reading = self.read_observed(html, &mut |_| ())?;
        for page in html.sequels {
            reading.append(self.read_observed(page.into(), &mut |_| ())?);
        }
        Ok(reading)
    }

    /// Lends `observe` the stages' results, once the reading is whole.
    pub fn read_observed(&self, html: Html<'_>, observe: &mut dyn FnMut(&Trace<'_>)) -> Result<Reading, Error> {
        self.open(html, |view, mut metadata, mut warnings| {
            let (options, rule) = (self.options, self.rule(&metadata));
            let layout = Layout::of(&view, &metadata);
            let is_whole = options.scope == Scope::Page || html.converter.is_some();
            let matched = match self.compiled.selected(view.tree)? {
                None if !is_whole => Self::remembered(&view, &rule, &mut warnings)?,
                selected => selected,
            };
            let (given, is_detected) = (options.kind.or(rule.kind), matched.is_none() && !is_whole);
            let choice = (is_detected && !layout.segments.is_empty())
                .then(|| Choice::of(&layout, &metadata, self.choose_by, &self.model, given, self.rules_off));
            let kind = (choice.as_ref().map(|choice| choice.kind).or(given))
                .unwrap_or_else(|| score::Scoring::kind_of(&layout, &metadata, &self.model));

            let narrowed = match &choice {
                Some(choice) => Some(choice.body()),
                None => narrow(&view, metadata.headline.filter(|_| !options.title), matched.as_deref()),
            };
            let content = narrowed.as_ref().unwrap_or(&view);
            let screen =
                options.controls.then(|| Screen::of(&view, content, is_detected.then_some(kind), &metadata, options));
            let ([front, mut blocks], selectors) = match &screen {
                Some(screen) => {
                    let mut controls = Controls::of(&view, screen, options);
                    (document::build_screen(screen, &mut controls, &metadata, options), controls.selectors)
                }
                None => ([Vec::new(), document::build(content, &metadata.base, options)], Vec::new()),
            };
            let headline = metadata.headline.filter(|_| choice.is_some() && options.title && layout.headline.is_some());
            let headline = headline.filter(|_| !screen.as_ref().is_some_and(|screen| screen.has_headline));
            if let Some(headline) = headline.and_then(|item| document::headline(&view, item)) {
                blocks.iter_mut().take(1).for_each(|first| first.tight = false);
                blocks.insert(0, headline);
            }
            if let Some(product) = metadata.product.as_ref().filter(|_| is_detected && kind == Kind::Product)
                && view.follows(Convention::PRODUCT_DATA)
            {
                document::product::complete(&mut blocks, product, options.title);
            }
            blocks.splice(..0, front);
            let is_app = screen.is_some_and(|screen| screen.is_app);
            let detected = choice.as_ref().map(|it| (it, if is_app { 1.0 } else { it.confidence(&self.model) }));
            let Diagnosis { confidence, warning } = Diagnosis::of(&view, content, detected, blocks.is_empty(), options);
            warnings.extend(warning.filter(|warning| !(is_app && warning.code == WarningCode::LittleContent)));
            if options.selector.is_none() {
                blocks.extend(document::forwarding(&view, &metadata.base, options));
            }
            observe(&Trace { layout: &layout, choice: choice.as_ref(), content });
            let (page, is_selected, choice) = (&view, matched.is_some(), choice.as_ref());
            let source =
                Source { page, content, blocks: &blocks, metadata: &metadata, kind, options, choice, is_selected };
            let structured = self.structured(&source, &layout);

            metadata.settle_author(kind);
            metadata.title = score::title::choose(&metadata, kind, &self.model);
            if options.controls {
                defuse(&mut blocks, &mut metadata);
            }
            let survey = budget::survey(view.tree, &blocks, options.format, self.wanted);
            warnings.extend(view.tree.work.has_run_out().then(out_of_work));
            Ok(Reading { blocks, metadata, kind, confidence, warnings, survey, structured, selectors })
        })
    }

    /// What `include` asks for. Posts are found by a choice of content, so one is made for them if there was none.
    fn structured(&self, source: &Source<'_>, layout: &Layout<'_, '_>) -> Option<Box<Structured>> {
        if self.options.include.is_empty() {
            return None;
        }
        let needs_choice = source.choice.is_none() && self.options.include.contains(&Include::Posts);
        let own = (needs_choice && !layout.segments.is_empty()).then(|| {
            Choice::of(layout, source.metadata, self.choose_by, &self.model, Some(source.kind), self.rules_off)
        });
        Some(structured::gather(&Source { choice: source.choice.or(own.as_ref()), ..*source }).into())
    }

    /// What the rule's selector matches, if it still matches some text.
    fn remembered(view: &View<'_>, rule: &Rule<'_>, warnings: &mut Vec<Warning>) -> Result<Option<Vec<bool>>, Error> {
        let Some((site, selector)) = rule.selector else { return Ok(None) };
        let matched = matches(view.tree, [selector])?;
        if view.ids().any(|index| matched[view.items[index].node.index()] && view.size(index) > 0) {
            return Ok(Some(matched));
        }
        let message = format!(
            "the selector `{}` remembered for {site} matches no text here, so the content was detected; update the rule",
            selector.css
        );
        warnings.push(Warning::new(WarningCode::StaleRule, message));
        Ok(None)
    }
}

/// Keeps the page's own text from passing for a control, in the content and in a header above it.
fn defuse(blocks: &mut [Block], metadata: &mut Metadata) {
    document::defuse(blocks);
    let Metadata { title, author, site, description, .. } = metadata;
    [title, author, site, description].into_iter().flatten().for_each(document::defuse_text);
}

pub(super) fn out_of_work() -> Warning {
    let message = "the page needs too much work for its size; its text is kept, but addresses, structure or metadata \
                   may be lost";
    Warning::new(WarningCode::WorkLimit, message)
}

/// The view without a headline and within the matches, if there is either.
fn narrow<'t>(view: &View<'t>, without: Option<ItemId>, matched: Option<&[bool]>) -> Option<View<'t>> {
    let rest = without.map(|item| view.keep(&[ItemId::FIRST.to(item + 1), view.end(item).to(view.items.end())]));
    match matched {
        Some(matched) => Some(rest.unwrap_or_else(|| view.clone()).keep_matches(matched)),
        None => rest,
    }
}
