//! Ties a document's sections back to the page, with a selector for each region.

use super::chunks::note_landmarks;
use super::sections::{Section, Sections, heading_text};
use crate::base::limits::MAX_SELECTOR_PARENTHESES;
use crate::base::text;
use crate::document::{Block, Survey};
use crate::parse::{Locator, Node, Selector, Tree};
use crate::render::Tracer;
use crate::types::{Format, Region};

/// More would no longer be an overview. The outer levels are listed first.
const MAX_REGIONS: usize = 200;

/// What to note while the page's tree is at hand.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Nothing,
    Outline,
    Anchors,
}

pub(crate) fn survey(tree: &Tree, blocks: &[Block], format: Format, wanted: Wanted) -> Survey {
    let mut survey = Survey { repeats_left: tree.work.repeats.left(), ..Survey::default() };
    match wanted {
        Wanted::Nothing => {}
        Wanted::Outline => survey.outline = outline(tree, blocks, format),
        Wanted::Anchors => note_landmarks(tree, blocks, &mut survey),
    }
    survey
}

fn outline(tree: &Tree, blocks: &[Block], format: Format) -> Vec<Region> {
    let Sections(mut sections) = Sections::of(blocks);
    if sections.len() > MAX_REGIONS {
        sections.sort_by_cached_key(|section| usize::from(section.level));
        sections.truncate(MAX_REGIONS);
        sections.sort_by_cached_key(|section| section.own.start);
    }
    let mut tracer = Tracer::new(format, 0);
    let extents: Vec<_> = blocks.iter().map(|block| tracer.write(block, false)).collect();
    let locator = Locator::new(tree);
    let region = |section: &Section| {
        let node = |block: usize| blocks.get(block).map(|block| tree.node(block.node));
        let (first, last) = (section.own.start, section.end - 1);
        let bounds = [first.checked_sub(1).and_then(node), node(first), node(last), node(last + 1)];
        Some(Region {
            heading: heading_text(&blocks[first]),
            level: section.level.into(),
            chars: extents[last].end - extents[first].start,
            selector: selector(&locator, bounds.map(lineage))?,
        })
    };
    sections.iter().filter_map(region).collect()
}

/// From the document down to the node.
fn lineage(node: Option<Node<'_>>) -> Vec<Node<'_>> {
    let mut nodes: Vec<_> = std::iter::successors(node, |node| node.parent()).collect();
    nodes.reverse();
    nodes
}

/// Selects from `first` to `last`, without the blocks `before` and `after`: one element if there is one, else runs of
/// siblings. CSS cannot select bare text, so a region with such text beside its neighbours gets the element around it.
fn selector<'t>(locator: &Locator<'t>, [before, first, last, after]: [Vec<Node<'t>>; 4]) -> Option<String> {
    let shared = |a: &[Node<'_>], b: &[Node<'_>]| a.iter().zip(b).take_while(|(a, b)| a.id == b.id).count();
    let common = shared(&first, &last);
    let around = first[..common].iter().rev().find(|node| node.is_element())?;
    // The depths of the outermost nodes that start and end the region, and hold nothing of its neighbours.
    let (left, right) = (shared(&before, &first).max(common), shared(&last, &after).max(common));
    let is_valid = |css: &String| Selector::parse(css).is_ok();
    let is_alone = shared(&before, &first) < common && shared(&last, &after) < common;
    let runs = || {
        // Each level is a run with a path of its own, and a selector has room for few.
        if left + right - 2 * common > MAX_SELECTOR_PARENTHESES {
            return None;
        }
        let (start, end) = (first.get(left)?, last.get(right)?);
        let mut runs = Vec::new();
        for depth in (common + 1..=left).rev() {
            runs.push((first[depth - 1], if depth == left { Some(*start) } else { first[depth].next_sibling() }, None));
        }
        let from = if left == common { Some(*start) } else { first[common].next_sibling() };
        runs.push((first[common - 1], from, if right == common { end.next_sibling() } else { Some(last[common]) }));
        for depth in common + 1..=right {
            let stop = if depth == right { end.next_sibling() } else { Some(last[depth]) };
            runs.push((last[depth - 1], last[depth - 1].first_child(), stop));
        }
        let runs: Vec<_> = runs.into_iter().map(|run| siblings(locator, run)).collect::<Option<_>>()?;
        Some(runs.into_iter().flatten().collect::<Vec<_>>().join(", "))
    };
    (!is_alone).then(runs).flatten().filter(is_valid).or_else(|| Some(locator.selector(*around)).filter(is_valid))
}

/// Selects the children of `parent` from `from` until `stop`. `None` if that would miss text; `Some(None)` if there are
/// none.
fn siblings<'t>(
    locator: &Locator<'t>,
    (parent, from, stop): (Node<'t>, Option<Node<'t>>, Option<Node<'t>>),
) -> Option<Option<String>> {
    let mut places = None;
    let nodes = std::iter::successors(from, |node| node.next_sibling());
    for node in nodes.take_while(|node| stop.is_none_or(|stop| stop.id != node.id)) {
        if node.is_element() {
            places = Some((places.map_or(locator.place(node), |(first, _)| first), locator.place(node)));
        } else if node.as_text().is_some_and(|words| text::size(words) > 0) {
            return None;
        }
    }
    Some(places.map(|(first, last)| match locator.selector(parent) {
        parent if first == last => format!("{parent} > :nth-child({first})"),
        parent => format!("{parent} > :nth-child(n+{first}):nth-child(-n+{last})"),
    }))
}
