//! A recipe's ingredients: short lines, often beside the text, that the model takes for a menu.

use super::{Choice, Proposal};
use crate::base::words::hash;
use crate::lexicon::names::RECIPE_PART;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::segment::SegmentId;
use crate::types::Kind;

/// A site's own list of ingredients to browse by is in one of these, with less than half the page.
const FURNITURE: [Purpose; 5] =
    [Purpose::Comments, Purpose::Navigation, Purpose::Related, Purpose::Footer, Purpose::Overlay];

pub(super) fn parts(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let is_named = || choice.kind == Kind::Article && layout.names.contains(&const { hash("recipe") });
    if !choice.metadata.declares("recipe") && !is_named() {
        return Vec::new();
    }
    let mut in_part = layout.scopes.table(false);
    for (index, scope) in layout.scopes.entries().skip(1) {
        let is_named = layout.names[scope.names()].iter().any(|name| RECIPE_PART.hashes.contains(name));
        let has_headline = || layout.headline.is_some_and(|at| layout.segments_in(scope.item).contains(at.start));
        in_part[index] = in_part[scope.parent] || (is_named && !has_headline());
    }
    let is_entry = |&index: &SegmentId| {
        let (segment, scope, tag) = (choice.segment(index), layout.scope_of(index), choice.tag(index));
        // A sidebar's list to browse by has links, and no amounts before them.
        let is_amount = || segment.links == 0 || layout.text(index).starts_with(char::is_numeric);
        in_part[segment.scope]
            && (tag == Tag::Li || tag.is_cell() || tag.is_heading() || segment.prose.digits > 0)
            && segment.linked_len < segment.weighted_len
            && (is_amount() || !scope.is_within(Purpose::Sidebar, 128))
            && !scope.is_within_any(&FURNITURE, 128)
    };
    layout.ids().filter(is_entry).collect()
}
