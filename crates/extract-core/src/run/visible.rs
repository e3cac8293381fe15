//! The first stages, from a page to what is visible of it.

use url::Url;

use super::compiled::{Compiled, parse_url};
use crate::base::Error;
use crate::parse::{self, matches};
use crate::secrets::Secrets;
use crate::types::{Html, Options, Warning, WarningCode};
use crate::view::{Convention, Conventions, Showing, View};

/// What a caller that can click does without: it opens things itself, and each link keeps its place and its reference.
const UNFOLDING: Convention =
    Convention::PANELS.union(Convention::READ_MORE).union(Convention::SLIDES).union(Convention::FOOTNOTES);

pub(super) fn conventions(options: &Options) -> Conventions {
    Conventions::without(match options {
        options if options.literal => Convention::all(),
        options if options.refs => UNFOLDING,
        _ => Convention::empty(),
    })
}

pub(super) fn showing(options: &Options) -> Showing {
    match (options.controls, options.refs) {
        (false, _) => Showing::Text,
        (true, false) => Showing::Controls,
        (true, true) => Showing::Actions,
    }
}

/// Parses the page and lends `then` its view, with the caller's address for it and the warnings so far.
pub(super) fn lend<T>(
    Compiled { options, exclude, .. }: &Compiled,
    conventions: &Conventions,
    html: Html<'_>,
    then: impl FnOnce(View<'_>, Option<&Url>, Vec<Warning>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut url = html.url.or(options.url.as_deref()).map(parse_url).transpose()?;
    let (text, undecodable) = parse::bytes::decode(html, html.encoding.or(options.encoding.as_deref()))?;
    let as_html = parse::xhtml::as_html(&text).filter(|_| conventions.follow(Convention::XHTML));
    let mut secrets = Secrets::default();
    let mut parse = |source| {
        let mut tree = parse::parse(source, true);
        tree.check_whole()?;
        secrets.withhold(&mut tree, options.controls);
        Ok::<_, Error>(tree)
    };
    let tree = parse(as_html.as_deref().unwrap_or(&text))?;
    let first = View::of(&tree, conventions);
    let completed = first.completed();
    let second = completed.as_ref().map(|(source, _)| parse(source)).transpose()?;
    second.iter().for_each(|second| second.work.steps.follow(&tree.work.steps));
    if let Some(url) = url.as_mut().filter(|url| secrets.is_in(&url[url::Position::AfterPath..])) {
        url.set_query(None);
        url.set_fragment(None);
    }
    let mut view = second.as_ref().map_or(first, |tree| View::of(tree, conventions));
    if !exclude.is_empty() || options.controls {
        view = view.with(&matches(view.tree, exclude.iter())?, showing(options));
    }
    let from_data = completed.as_ref().filter(|(_, by)| by.contains(Convention::PAGE_DATA)).map(|_| {
        let message = "the page's markup lacks its text, which was read from the data for its scripts; for what a \
                           reader sees, render it in a browser and read the HTML from there";
        Warning::new(WarningCode::FromPageData, message)
    });
    let flattened = view.tree.flattened.then(|| {
        let message = "the page nests deeper than the limits allow; its text is kept, but some structure is lost";
        Warning::new(WarningCode::Flattened, message)
    });
    let warnings = html.caveat.cloned().into_iter().chain(undecodable).chain(flattened).chain(from_data).collect();
    then(view, url.as_ref(), warnings)
}
