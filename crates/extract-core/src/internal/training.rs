//! The scorer's inputs, for training it, and extraction with a model other than the built-in one.

use crate::base::Error;
use crate::base::ids::Id;
use crate::base::words::mix;
use crate::choose::{RULES, Rule};
use crate::metadata::Metadata;
use crate::render;
use crate::run::{Compiled, Request};
use crate::score::tokens::Tokens;
use crate::score::{Scoring, title};
use crate::segment::{Layout, SegmentId};
use crate::types::{Extraction, Html, Options};
use crate::view::View;

pub use crate::score::Model;

/// A segment as the linear model sees it.
pub struct Example {
    /// Its text, for labelling.
    pub text: String,
    /// Whether it is a part of the headline.
    pub is_headline: bool,
    /// The tokens of its text, which are even, and of the elements around it.
    pub tokens: Vec<u32>,
}

/// A page as the later stages see it, given a model's earlier stages.
#[derive(Default)]
pub struct Features {
    /// What its kind is decided from.
    pub page_tokens: Vec<u32>,
    /// How many segments it has.
    pub segments: usize,
    /// The network's input, a segment at a time, each with a byte for each column.
    pub columns: Vec<u8>,
    /// The wordings that its title is chosen among, with their tokens.
    pub titles: Vec<(String, Vec<u32>)>,
}

/// Each segment of a page.
///
/// # Errors
/// As for [`crate::extract`].
pub fn examples<'a>(html: impl Into<Html<'a>>) -> Result<Vec<Example>, Error> {
    Request::new(&Compiled::default()).open(html.into(), |view, metadata, _| {
        let layout = Layout::of(&view, &metadata);
        let Tokens { list, scopes, segments } = Tokens::of(&layout);
        let mut around = layout.scopes.table(Vec::new());
        for (index, scope) in layout.scopes.entries() {
            around[index] = [&around[scope.parent], &list[scopes[index].clone()]].concat();
        }
        let example = |index: SegmentId| Example {
            text: layout.text(index),
            is_headline: layout.headline.is_some_and(|headline| headline.contains(index)),
            tokens: [&around[layout.segments[index].scope], &list[segments[index].clone()]].concat(),
        };
        Ok(layout.ids().map(example).collect())
    })
}

/// For each model, the inputs of its later stages, for the page `without` some of its segments, given in order. Such a
/// page also declares nothing about itself but its title.
///
/// # Errors
/// As for [`crate::extract`].
pub fn features<'a>(
    html: impl Into<Html<'a>>,
    models: &[Model<'_>],
    without: &[usize],
) -> Result<Vec<Features>, Error> {
    Request::new(&Compiled::default()).open(html.into(), |mut view, mut metadata, _| {
        if !without.is_empty() {
            view = leave_out(&Layout::of(&view, &metadata), without);
            let read = crate::metadata::read(&view, None);
            metadata = Metadata { title: read.title, headline: read.headline, ..Metadata::default() };
        }
        let layout = Layout::of(&view, &metadata);
        let by_model = |model| {
            if layout.segments.is_empty() {
                return Features::default();
            }
            let Scoring { page_tokens, columns, kind, .. } = Scoring::of(&layout, &metadata, model, None);
            let titles =
                title::options(&metadata, kind).into_iter().map(|(text, tokens)| (text.to_owned(), tokens)).collect();
            Features { page_tokens, titles, columns: columns.values(), segments: layout.len() }
        };
        Ok(models.iter().map(by_model).collect())
    })
}

/// Each segment takes with it the pictures and fields since the one before.
fn leave_out<'t>(layout: &Layout<'_, 't>, segments: &[usize]) -> View<'t> {
    let end_of =
        |index: Option<SegmentId>| index.and_then(|index| layout.segments.get(index)).map(|segment| segment.end);
    let segments = segments.iter().map(|&index| SegmentId::at(index));
    let starts = std::iter::once(None).chain(segments.clone().map(Some)).map(end_of);
    let ends = segments.map(SegmentId::previous).map(end_of).chain([Some(layout.view.items.end())]);
    let spans = starts.zip(ends).map(|(start, end)| start.unwrap_or_default().to(end.unwrap_or_default()));
    layout.view.keep(&spans.filter(|span| !span.is_empty()).collect::<Vec<_>>())
}

/// A page's result from some model, with how it came about.
#[derive(serde::Serialize)]
pub struct Trial {
    /// As [`crate::extract`] would give it.
    #[serde(flatten)]
    pub extraction: Extraction,
    /// The ids of the rules that reversed a verdict.
    pub rules: Vec<&'static str>,
    /// What its confidence is judged from, if there was a choice.
    pub signs: Vec<u8>,
}

/// [`crate::extract`] with the given model, and without the rule whose id is `off`.
///
/// # Errors
/// As for [`crate::extract`].
pub fn trial<'a>(html: impl Into<Html<'a>>, options: &Options, model: &Model<'_>, off: &str) -> Result<Trial, Error> {
    let compiled = Compiled::default().with(options.clone())?;
    let mut request = Request::new(&compiled);
    request.model = *model;
    request.rules_off = RULES.iter().position(|rule| rule.id == off).map_or(0, |place| 1 << place);
    let mut applied = 0;
    let mut signs = Vec::new();
    let reading = request.read_observed(html.into(), &mut |trace| {
        applied = trace.choice.map_or(0, |choice| choice.applied);
        signs = trace.choice.map_or_else(Vec::new, |choice| choice.signs());
    })?;
    let rules = (0..).zip(RULES).filter(|(place, _)| applied >> place & 1 == 1).map(|(_, rule)| rule.id).collect();
    let content = render::render(&reading.blocks, options.format);
    Ok(Trial { extraction: reading.extraction(content, 0, None), rules, signs })
}

/// A hash of every input of every stage for one page that has a little of everything. It changes with any formula.
///
/// # Errors
/// As for [`crate::extract`].
pub fn checksum(model: &Model<'_>) -> Result<u32, Error> {
    let page = include_str!("probe.html");
    let mut values: Vec<u32> = examples(page)?.into_iter().flat_map(|row| row.tokens).collect();
    for found in features(page, &[*model], &[])? {
        values.extend(found.page_tokens);
        values.extend(found.titles.into_iter().flat_map(|(_, tokens)| tokens));
        values.extend(found.columns.into_iter().map(u32::from));
    }
    values.extend(trial(page, &Options::default(), model, "")?.signs.into_iter().map(u32::from));
    Ok(values.into_iter().fold(0, mix))
}

/// Each rule's id, tier, kinds, effect and description.
pub fn rules() -> Vec<[String; 5]> {
    let describe = |rule: &Rule| {
        let kinds: Vec<_> = rule.kinds.iter().map(|kind| kind.as_str()).collect();
        let effect = if rule.reason.is_kept() { "Keeps" } else { "Drops" };
        [rule.id, &format!("{:?}", rule.tier), &kinds.join(", "), effect, rule.about].map(str::to_owned)
    };
    RULES.iter().map(describe).collect()
}

#[cfg(test)]
mod tests {
    use super::{Model, checksum};

    #[test]
    fn the_embedded_model_was_fitted_to_the_features_that_the_core_computes() {
        let checksum = checksum(&Model::embedded()).unwrap().to_le_bytes();
        assert!(include_bytes!("../score/model.bin").ends_with(&checksum), "features changed; see docs/training.md");
    }
}
