//! A blog's links page, archive, guestbook, feed of short posts, and pages of posts.
//!
//! No public data labels these kinds, so rules find them: by shape alone if it is unmistakable, else with a name.
//! A post is none of them, whatever its shape.

mod candidate;
mod names;
mod shapes;

use candidate::Candidate;
pub(crate) use shapes::is_marked_title;

use crate::base::ids::{IdVec, Span};
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::segment::{Layout, SegmentId};
use crate::types::Kind;
use crate::view::ItemId;

/// A special page, with where its entries are.
pub(crate) struct Special {
    pub kind: Kind,
    pub entries: Span<SegmentId>,
    /// By segment: whether it is outside the site's frame.
    pub inside: IdVec<SegmentId, bool>,
    /// The links of a links page or an archive that have no text of their own.
    pub bare_links: Vec<ItemId>,
}

impl Special {
    /// `learned` is the model's best guess, and `given` a kind that the caller knows the page to be.
    pub(super) fn find(
        layout: &Layout<'_, '_>,
        metadata: &Metadata,
        learned: Kind,
        given: Option<Kind>,
    ) -> Option<Self> {
        let page = Candidate::of(layout, metadata, learned, given)?;
        let links = shapes::friend_links(layout, &page.body, metadata, !page.is_named(Kind::Links));
        let link_entries: Vec<_> = links.iter().map(|&(_, segments)| segments).collect();
        let (kind, entries) =
            page.links(&link_entries).or_else(|| page.posts()).or_else(|| page.feed()).or_else(|| page.guestbook())?;
        let view = layout.view;
        let covers_entry = |&item: &ItemId| {
            let around = layout.segments_in(view.parent(item));
            view.items[item].tag == Tag::A
                && view.end(item) == item + 1
                && !around.is_empty()
                && entries.contains(around.start)
        };
        let bare_links = match kind {
            Kind::Links => links.into_iter().map(|(link, _)| link).filter(|&link| view.size(link) == 0).collect(),
            Kind::Archive => view.ids().filter(covers_entry).collect(),
            _ => Vec::new(),
        };
        Some(Self { kind, entries, inside: page.inside, bare_links })
    }
}

pub(crate) fn is_comment(layout: &Layout<'_, '_>, index: SegmentId) -> bool {
    layout.scope_of(index).is_within(Purpose::Comments, u8::MAX)
}
