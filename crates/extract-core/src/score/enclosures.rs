//! Features from the elements around a segment.
//!
//! A name on something that holds the headline too describes the page, as `has-sidebar` does. The same name on
//! something apart from the headline describes that part, however large it is.

use super::columns::Columns;
use super::scale::flag;
use crate::lexicon::purposes::Purpose::{self, *};
use crate::lexicon::purposes::Purposes;
use crate::parse::Tag;
use crate::segment::{Layout, SegmentId};

const APART: [Purpose; 10] = [Navigation, Footer, Sidebar, Comments, Related, Share, Overlay, Reviews, Content, Header];
/// The purposes for which it matters how narrowly they enclose a segment.
const NEAR: [Purpose; 11] =
    [Content, Footer, Comments, Related, Byline, Caption, Form, Post, Profile, Details, Offscreen];
const ELEMENTS: [&str; 6] = ["in own article", "in other article", "in main", "in aside", "in table", "in list"];

/// `anchor` is the segment that the content starts at.
pub(super) fn add(layout: &Layout<'_, '_>, anchor: Option<SegmentId>, columns: &mut Columns) {
    // By scope: the purposes around it that are apart from the anchor, and the elements around it, as bits.
    let mut around = layout.scopes.table((Purposes::empty(), 0u8));
    for (index, scope) in layout.scopes.entries().skip(1) {
        let is_apart = anchor.is_none_or(|anchor| !layout.segments_in(scope.item).contains(anchor));
        let element = match layout.view.items[scope.item].tag {
            Tag::Article => 1 << u8::from(is_apart),
            Tag::Main => 1 << 2,
            Tag::Aside | Tag::Nav if is_apart => 1 << 3,
            Tag::Table => 1 << 4,
            Tag::Li => 1 << 5,
            _ => 0,
        };
        let (purposes, elements) = around[scope.parent];
        around[index] = (purposes | if is_apart { scope.purposes } else { Purposes::empty() }, elements | element);
    }
    let found = || layout.segments.iter().map(|segment| around[segment.scope]);
    columns.add_several(APART, found().map(|(purposes, _)| APART.map(|purpose| flag(purposes.has(purpose)))));

    // To be outside `main` says nothing on a page that has none.
    let on_page = found().fold(0, |all, (_, elements)| all | elements);
    let otherwise: [u8; ELEMENTS.len()] = std::array::from_fn(|bit| flag(on_page >> bit & 1 == 0) / 2);
    let inside =
        |(_, elements): (Purposes, u8)| std::array::from_fn(|bit| flag(elements >> bit & 1 == 1) | otherwise[bit]);
    columns.add_several(ELEMENTS, found().map(inside));

    // 0 for none, and otherwise the more the smaller the element is.
    let nearness = |index| NEAR.map(|purpose| layout.scope_of(index).within[purpose as usize].wrapping_neg());
    columns.add_several(NEAR, layout.ids().map(nearness));
}
