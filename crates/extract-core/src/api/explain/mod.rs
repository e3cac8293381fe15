//! What the choice of main content kept and dropped, and why.

mod report;

use crate::base::Error;
use crate::base::schema::record;
use crate::choose::{Choice, Reason};
use crate::parse::Locator;
use crate::run::{Compiled, Request};
use crate::segment::{Layout, SegmentId};
use crate::types::{Html, Kind, Scope};

record! {
    /// How a page's main content was chosen.
    Explanation {
        /// The `url` option, else the page's canonical address.
        url: Option<String>,
        /// The page's title, without the site's name.
        title: Option<String>,
        /// What kind of page this is.
        kind: Kind,
        /// A short selector for the smallest element that holds nearly all of the content, for use as `selector`.
        selector: Option<String>,
        /// All the visible text, in reading order.
        segments: Vec<Segment>,
    }
}

record! {
    /// A paragraph, heading, item, cell or code block of a page.
    Segment {
        /// Its text, on one line.
        text: String,
        /// The name of its block element, such as `p` or `li`.
        tag: String,
        /// How likely the model finds it to be content, from 0 to 100.
        score: usize,
        /// Whether it is in the content.
        kept: bool,
        /// The score, or the rule that overruled it.
        reason: Reason,
    }
}

/// A selector is more use for the body alone than for all of the page around it and one stray line. In percent.
const MIN_SELECTED: i64 = 90;

pub(crate) fn explain(html: Html<'_>, call: &Compiled) -> Result<Explanation, Error> {
    if call.options.selector.is_some() || call.options.scope == Scope::Page {
        return Err(Error::invalid_option(
            "only a choice of main content can be explained; omit `selector` and `scope`",
        ));
    }
    let request = Request::new(call);
    request.open(html, |view, metadata, _| {
        let layout = Layout::of(&view, &metadata);
        let choice = request.choose(&layout, &metadata);
        let segment = |index: SegmentId| Segment {
            text: layout.text(index),
            tag: view.node(layout.segments[index].block).name().to_owned(),
            score: (usize::from(choice.probabilities[index]) * 100 + 127) / 255,
            kept: choice.is_kept(index),
            reason: choice.reasons[index],
        };
        Ok(Explanation {
            selector: selector(&choice),
            segments: layout.ids().map(segment).collect(),
            kind: choice.kind,
            url: metadata.url.as_ref().map(ToString::to_string),
            title: crate::score::title::choose(&metadata, choice.kind, &request.model),
        })
    })
}

fn selector(choice: &Choice<'_, '_, '_>) -> Option<String> {
    let (layout, kept) = (choice.layout, choice.kept_len());
    let holds_content = |segments| kept.total() > 0 && kept.over(segments) * 100 >= kept.total() * MIN_SELECTED;
    let group = layout.groups.iter().rfind(|group| holds_content(group.segments))?;
    let locator = Locator::new(layout.view.tree);
    // Any of the wrappers will do, and one with a name of its own outlasts a change of theme.
    let selectors = layout.wrappers(group).map(|scope| locator.selector(layout.view.node(scope.item)));
    selectors.min_by_key(|selector| (selector.matches(['>', ':']).count(), !selector.contains(['.', '#'])))
}
