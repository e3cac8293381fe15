//! A recipe's ingredients: short lines, often beside the text, that the model takes for a menu.

use super::{Choice, Reason};
use crate::base::words::hash;
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::types::Kind;

/// In a class, an id, or microdata's `recipeIngredient` and `recipeInstructions`.
const PART_NAMES: [u32; 5] =
    [hash("ingredient"), hash("ingredients"), hash("instructions"), hash("directions"), hash("zutaten")];
/// A site's own list of ingredients to browse by is in one of these, with less than half the page.
const FURNITURE: [Purpose; 5] =
    [Purpose::Comments, Purpose::Navigation, Purpose::Related, Purpose::Footer, Purpose::Overlay];

impl Choice<'_, '_, '_> {
    pub(super) fn keep_recipe(&mut self, metadata: &Metadata) {
        let layout = self.layout;
        let is_declared = metadata.declared_types.iter().any(|declared| declared == "recipe");
        let is_named = || self.kind == Kind::Article && layout.names.contains(&const { hash("recipe") });
        if !is_declared && !is_named() {
            return;
        }
        let headline = layout.headline.map(|headline| headline.start);
        let mut in_part = layout.scopes.table(false);
        for (index, scope) in layout.scopes.entries().skip(1) {
            let is_named = layout.names[scope.names()].iter().any(|name| PART_NAMES.contains(name));
            let has_headline = || headline.is_some_and(|at| layout.segments_in(scope.item).contains(at));
            in_part[index] = in_part[scope.parent] || (is_named && !has_headline());
        }
        for (index, segment) in layout.segments.entries() {
            let tag = layout.tag(segment);
            let is_entry = tag == Tag::Li || tag.is_cell() || tag.is_heading() || segment.prose.digits > 0;
            // A sidebar's list to browse by has links, and no amounts before them.
            let is_amount = || segment.links == 0 || layout.text(index).starts_with(char::is_numeric);
            if in_part[segment.scope]
                && is_entry
                && segment.linked_len < segment.weighted_len
                && (is_amount() || !layout.scope_of(index).is_within(Purpose::Sidebar, 128))
                && !layout.scope_of(index).is_within_any(&FURNITURE, 128)
            {
                self.overrule(index, Reason::NeededByKind);
            }
        }
    }
}
