//! Tells a site's frame from what a page has in it, by names alone.

use crate::base::words::hash;
use crate::lexicon::purposes::Purpose;
use crate::segment::{Layout, Scope, SegmentId};

/// A name such as `has-sidebar` on something with more of the page than this, out of 255, does not describe it.
const MOST_OF_THE_PAGE: u8 = 200;

/// Whether there is no headline, all is named as a site's furniture or is a link, and most is the footer.
pub(crate) fn is_all(layout: &Layout<'_, '_>) -> bool {
    let is_within = |index: SegmentId, purpose: Purpose| layout.scope_of(index).within[purpose as usize] > 0;
    let is_framed = |index: SegmentId| {
        Purpose::CHROME.iter().chain([&Purpose::Header]).any(|&purpose| is_within(index, purpose))
            || layout.linked_len.at(index) == layout.weighted_len.at(index)
    };
    let footer = layout.ids().filter(|&index| is_within(index, Purpose::Footer));
    layout.headline.is_none()
        && layout.ids().all(is_framed)
        && footer.map(|index| layout.weighted_len.at(index)).sum::<i64>() * 2 > layout.weighted_len.total()
}

/// The element that is called the page's main one.
pub(super) fn main<'l>(layout: &'l Layout<'_, '_>) -> Option<&'l Scope> {
    layout.scopes.iter().find(|scope| {
        let node = layout.view.node(scope.item);
        node.name() == "main" || node.attribute_is("role", "main") || node.attribute_is("id", "main")
    })
}

/// Whether a segment is in the site's own menus, header, footer or sidebar, and not in an entry's.
pub(super) fn is_frame(layout: &Layout<'_, '_>, main: Option<&Scope>, index: SegmentId) -> bool {
    let scope = layout.scope_of(index);
    let in_entry = || {
        let is_content = |purpose: Purpose| scope.within[Purpose::Content as usize] >= scope.within[purpose as usize];
        let is_sites = layout.is_named(index, 3, &[const { hash("site") }]);
        (is_content(Purpose::Header) && is_content(Purpose::Footer) && !is_sites)
            || layout.groups_around(index).take(3).any(|group| layout.groups[group].repeats > 2)
    };
    // Themes name the column that holds the text after what is beside it.
    let is_own_column = || {
        let shares = |scope: &Scope| [Purpose::Sidebar, Purpose::Content].map(|purpose| scope.within[purpose as usize]);
        let own = layout.headline.map(|headline| shares(layout.scope_of(headline.start)));
        let is_around =
            |main: &Scope| layout.segments_in(main.item).contains(index) && shares(main)[0] == shares(scope)[0];
        own.is_some_and(|[sidebar, content]| content > 0 && sidebar == shares(scope)[0]) || main.is_some_and(is_around)
    };
    // An entry may have a left side too.
    let is_entrys_side = || {
        let mut around = layout.groups_around(index).take(3).map(|group| &layout.groups[group]);
        around.any(|group| group.repeats > 2 && !layout.scopes[group.outer].is_within(Purpose::Sidebar, u8::MAX))
    };
    scope.is_within_any(&[Purpose::Navigation, Purpose::Overlay], MOST_OF_THE_PAGE)
        || (scope.is_within(Purpose::Sidebar, MOST_OF_THE_PAGE) && !is_own_column() && !is_entrys_side())
        || (scope.is_within_any(&[Purpose::Header, Purpose::Footer], MOST_OF_THE_PAGE) && !in_entry())
}
