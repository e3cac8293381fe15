//! What the choice of main content kept and dropped, and why.

mod report;

use std::collections::HashSet;

use crate::base::Error;
use crate::base::ids::IdVec;
use crate::base::schema::record;
use crate::choose::Reason;
use crate::parse::{Locator, NodeId};
use crate::render;
use crate::run::{Compiled, Request, Trace};
use crate::segment::{Group, SegmentId, Sums};
use crate::types::{Extraction, Format, Html, Kind, Scope, Warning};
use crate::view::ItemId;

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
        /// All the text in reading order, hidden or not, then what is added from the page's data.
        segments: Vec<Segment>,
        /// The warnings that `extract` gives.
        warnings: Vec<Warning> = "Vec::new",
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
        /// The id of that rule, `score`, or what hides it.
        rule: String = "String::new",
        /// On the first segment of each dropped part, a selector for that part.
        selector: Option<String> = "Option::default",
    }
}

const FREE_SELECTOR_BYTES: usize = 64;
/// A selector is more use for the body alone than for all of the page around it and one stray line. In percent.
const MIN_SELECTED: i64 = 90;

pub(crate) fn explain(html: Html<'_>, call: &Compiled) -> Result<Explanation, Error> {
    if call.options.selector.is_some() || call.options.scope == Scope::Page {
        return Err(Error::invalid_option(
            "only a choice of main content can be explained; omit `selector` and `scope`",
        ));
    }
    let (mut segments, mut selector) = (Vec::new(), None);
    let reading = Request::new(call).read_observed(html, &mut |trace| (segments, selector) = observe(trace))?;
    // What is written from the page's data starts at no element.
    let declared = reading.blocks.iter().filter(|block| block.node == NodeId::DOCUMENT);
    segments.extend(declared.map(|block| {
        Segment::new(render::render(std::slice::from_ref(block), Format::Text), "script", Reason::Declared)
    }));
    let Extraction { url, title, kind, warnings, .. } = reading.extraction(String::new(), 0, None);
    Ok(Explanation { url, title, kind, selector, segments, warnings })
}

impl Segment {
    /// A segment that the model did not score.
    fn new(text: String, tag: &str, reason: Reason) -> Self {
        let (tag, kept, rule) = (tag.to_owned(), reason.is_kept(), reason.to_string());
        Self { text, tag, score: 100 * usize::from(kept), kept, reason, rule, selector: None }
    }
}

/// The page's segments, and a selector for the content.
fn observe(&Trace { layout, choice, content }: &Trace<'_>) -> (Vec<Segment>, Option<String>) {
    let (view, locator) = (layout.view, Locator::new(layout.view.tree));
    let in_content: HashSet<NodeId> = content.items.iter().map(|item| item.node).collect();
    let describe = |index: SegmentId| {
        let own = &layout.segments[index];
        let is_selected = view.items[own.first.to(own.last + 1)].iter().any(|item| in_content.contains(&item.node));
        let verdict = choice.map(|choice| (choice.verdicts[index], usize::from(choice.probabilities[index])));
        let reason = match verdict {
            Some((rule, _)) if rule.reason.is_kept() && layout.headline.is_some_and(|all| all.contains(index)) => {
                Reason::Headline
            }
            Some((rule, _)) => rule.reason,
            None if is_selected => Reason::Selected,
            None => Reason::NotSelected,
        };
        let mut segment = Segment::new(layout.text(index), view.node(own.block).name(), reason);
        if let Some((rule, probability)) = verdict {
            (segment.rule, segment.score) = (rule.id.to_owned(), (probability * 100 + 127) / 255);
        }
        segment
    };
    let mut segments: IdVec<SegmentId, Segment> = layout.ids().map(describe).collect();
    let kept = Sums::of(layout.ids().map(|index| layout.weighted_len.at(index) * i64::from(segments[index].kept)));

    let mut next = SegmentId::FIRST;
    while let Some(first) = next.to(layout.end()).find(|&index| !segments[index].kept) {
        let is_dropped = |&item: &ItemId| kept.over(layout.segments_in(item)) == 0;
        let owner = layout.segments[first].owner;
        let part = std::iter::once(owner).chain(view.ancestors(owner)).take_while(is_dropped).last();
        // Each repeats the path to its part.
        let repeats = &view.tree.work.repeats;
        let selector = part.filter(|_| !repeats.is_out()).map(|part| locator.selector(view.node(part)));
        segments[first].selector = selector.filter(|css| repeats.take(css.len().saturating_sub(FREE_SELECTOR_BYTES)));
        next = part.map_or(first, |part| layout.segments_in(part).end).max(first + 1);
    }

    let holds_content =
        |group: &&Group| kept.total() > 0 && kept.over(group.segments) * 100 >= kept.total() * MIN_SELECTED;
    // Any of the wrappers will do, and one with a name of its own outlasts a change of theme.
    let wrappers = layout.groups.iter().rfind(holds_content).into_iter().flat_map(|group| layout.wrappers(group));
    let selector = (wrappers.map(|scope| locator.selector(view.node(scope.item))))
        .min_by_key(|selector| (selector.matches(['>', ':']).count(), !selector.contains(['.', '#'])));

    let mut hidden = view.hidden_texts().peekable();
    let mut in_order = Vec::new();
    for (end, shown) in
        layout.segments.iter().map(|own| Some(own.last)).zip(segments.iter().cloned().map(Some)).chain([(None, None)])
    {
        while let Some(part) = hidden.next_if(|part| end.is_none_or(|end| part.next <= end)) {
            let segment = Segment::new(part.text, part.element.name(), Reason::Hidden);
            let (rule, selector) = (format!("hidden by {}", part.cause), Some(locator.selector(part.element)));
            in_order.push(Segment { rule, selector, ..segment });
        }
        in_order.extend(shown);
    }
    (in_order, selector)
}
