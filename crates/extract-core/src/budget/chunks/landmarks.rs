//! Notes, while the page's tree is at hand, the anchors and the terms and captions that blocks no longer show.

use crate::base::text::size;
use crate::document::{Block, BlockKind, Role, Standing, Survey};
use crate::parse::{Node, Tag, Tree};

/// A longer id is not one that a link would use.
const MAX_ANCHOR_BYTES: usize = 512;
/// How many elements may wrap a heading at the start of its section.
const MAX_WRAPPERS: usize = 6;
/// How far above a text its term or caption is looked for, and the definitions around it are counted.
const MAX_ANCESTORS: usize = 16;
/// White space, a comment and an empty marker may stand before the first thing in an element.
const MAX_NODES_BEFORE: usize = 8;

pub(in crate::budget) fn note(tree: &Tree, blocks: &[Block], survey: &mut Survey) {
    for (index, block) in blocks.iter().enumerate() {
        let node = tree.node(block.node);
        let around = || node.ancestors().take(MAX_ANCESTORS);
        let is_part = |outer: &Node<'_>| {
            use Tag::*;
            matches!(outer.tag(), Dt | Dd | Li | Caption | Figcaption | Summary | Legend)
        };
        let part = around().find(is_part).filter(|_| matches!(block.kind, BlockKind::Paragraph(_)));
        let role = match part.map(|part| (part.tag(), part)) {
            Some((Tag::Dt, _)) => Role::Term,
            Some((Tag::Figcaption, part)) if part.preceding_elements().next().is_some() => Role::CaptionBelow,
            Some((Tag::Caption | Tag::Figcaption | Tag::Summary | Tag::Legend, _)) => Role::Title,
            _ => Role::Text,
        };
        let target = if matches!(block.kind, BlockKind::Heading(..)) { Some(node) } else { part };
        let is_new = survey.standings.last().is_none_or(|last| last.role != Role::Term) || part.is_none();
        let anchor = target.filter(|it| it.id == node.id || (role == Role::Term && is_new)).and_then(anchor);
        survey.anchors.extend(anchor.map(|anchor| (index, anchor)));
        let definitions = around().filter(|outer| outer.tag() == Tag::Dd).count() as u8;
        survey.standings.push(Standing { role, definitions });
    }
}

/// The element's own id, else that of an anchor inside it or just before it, or of a section that it opens.
fn anchor(element: Node<'_>) -> Option<String> {
    let name = |node: Node<'_>| {
        let name = node.attribute("id").or_else(|| node.attribute("name").filter(|_| node.tag() == Tag::A))?;
        (1..=MAX_ANCHOR_BYTES).contains(&name.len()).then(|| name.into_owned())
    };
    let is_marker = |node: &Node<'_>| {
        matches!(node.tag(), Tag::A | Tag::Span) && node.children().take(2).all(|inner| is_blank(inner))
    };
    let is_first = |node: &Node<'_>| {
        let mut before = std::iter::successors(node.previous_sibling(), |other| other.previous_sibling());
        before.by_ref().take(MAX_NODES_BEFORE).all(|other| is_blank(other) || is_marker(&other))
            && before.next().is_none()
    };
    let outwards = std::iter::successors(Some(element), |inner| {
        inner.parent().filter(|outer| is_first(inner) && !matches!(outer.tag(), Tag::Body | Tag::None))
    });
    let marked = |node: Node<'_>| name(node.preceding_elements().next().filter(is_marker)?);
    (name(element).or_else(|| element.descendants().find_map(name)))
        .or_else(|| outwards.take(MAX_WRAPPERS).find_map(|outer| name(outer).or_else(|| marked(outer))))
}

fn is_blank(node: Node<'_>) -> bool {
    !node.is_element() && node.as_text().is_none_or(|text| size(text) == 0)
}
