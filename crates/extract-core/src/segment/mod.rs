//! The visible page as segments of text in nested groups: the units that content is chosen in.

mod groups;
mod partition;
mod prose;
mod scopes;
mod segments;

pub(crate) use groups::{Group, GroupId};
pub(crate) use partition::Partition;
pub(crate) use scopes::{Scope, ScopeId};
pub(crate) use segments::{Segment, SegmentId};

use crate::base::ids::{IdVec, Span};
use crate::base::words;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// More words than any real title has.
const MAX_TITLE_WORDS: usize = 100;

pub(crate) struct Layout<'a, 't> {
    pub view: &'a View<'t>,
    pub segments: IdVec<SegmentId, Segment>,
    /// In page order, so a group comes after the one around it. The first is the whole page.
    pub groups: IdVec<GroupId, Group>,
    /// In page order. The first is the root.
    pub scopes: IdVec<ScopeId, Scope>,
    /// The hashed names of all scopes, end to end.
    pub names: Vec<u32>,
    /// The hashed leading words of all segments, end to end.
    pub words: Vec<u32>,
    /// The hashed leading words of the page's title.
    pub title: Vec<u32>,
    /// The segments of the headline.
    pub headline: Option<Span<SegmentId>>,
    pub weighted_len: Sums,
    pub linked_len: Sums,
    /// For each item, and one past the last, the first segment that does not start before it.
    segments_before: IdVec<ItemId, SegmentId>,
}

impl<'a, 't> Layout<'a, 't> {
    pub fn of(view: &'a View<'t>, metadata: &Metadata) -> Self {
        let segments::Split { segments, segments_before, words } = segments::split(view);
        let mut layout = Self {
            view,
            weighted_len: Sums::of(segments.iter().map(|segment| segment.weighted_len.into())),
            linked_len: Sums::of(segments.iter().map(|segment| segment.linked_len.into())),
            segments,
            groups: IdVec::default(),
            scopes: IdVec::default(),
            names: Vec::new(),
            words,
            title: Vec::new(),
            headline: None,
            segments_before,
        };
        words::split_text(metadata.title.as_deref().unwrap_or(""), &mut layout.title, MAX_TITLE_WORDS);
        layout.headline = metadata.headline.map(|item| layout.segments_in(item)).filter(|range| !range.is_empty());
        layout.find_scopes();
        layout.find_groups();
        layout
    }

    pub fn len(&self) -> usize {
        self.segments.len()
    }

    pub fn ids(&self) -> Span<SegmentId> {
        self.segments.ids()
    }

    /// The id after the last segment's.
    pub fn end(&self) -> SegmentId {
        self.segments.end()
    }

    /// The segments that start inside an item.
    #[inline]
    pub fn segments_in(&self, item: ItemId) -> Span<SegmentId> {
        self.segments_before[item].to(self.segments_before[self.view.end(item)])
    }

    /// The tag of the nearest block around a segment.
    #[inline]
    pub fn tag(&self, segment: &Segment) -> Tag {
        self.view.items[segment.block].tag
    }

    #[inline]
    pub fn scope_of(&self, segment: SegmentId) -> &Scope {
        &self.scopes[self.segments[segment].scope]
    }

    /// The scopes around a segment, from the innermost outwards.
    pub fn scopes_around(&self, segment: SegmentId) -> impl Iterator<Item = &Scope> {
        let up = |&scope: &ScopeId| (scope > ScopeId::FIRST).then(|| self.scopes[scope].parent);
        self.view.search(std::iter::successors(Some(self.segments[segment].scope), up)).map(|scope| &self.scopes[scope])
    }

    /// The nearest element around a segment that has one of these tags.
    pub fn element_around(&self, segment: SegmentId, tags: &[Tag]) -> Option<ItemId> {
        self.scopes_around(segment).map(|scope| scope.item).find(|&item| tags.contains(&self.view.items[item].tag))
    }

    /// Whether one of the nearest `depth` scopes around a segment has one of these names.
    pub fn is_named(&self, segment: SegmentId, depth: usize, words: &[u32]) -> bool {
        self.scopes_around(segment)
            .take(depth)
            .flat_map(|scope| &self.names[scope.names()])
            .any(|name| words.contains(name))
    }

    /// The groups around a segment, from the innermost outwards.
    pub fn groups_around(&self, segment: SegmentId) -> impl Iterator<Item = GroupId> {
        let innermost = self.segments[segment].group;
        let up = |&group: &GroupId| (group > GroupId::FIRST).then(|| self.groups[group].parent);
        self.view.search(std::iter::successors(Some(innermost), up))
    }

    /// The innermost group around two segments.
    pub fn common_group(&self, one: SegmentId, other: SegmentId) -> &Group {
        &self.groups
            [self.groups_around(one).find(|&group| self.groups[group].segments.contains(other)).unwrap_or_default()]
    }

    /// The scopes that hold exactly a group's segments, from the innermost outwards.
    pub fn wrappers(&self, group: &Group) -> impl Iterator<Item = &Scope> {
        let outer = group.outer;
        let up = move |&scope: &ScopeId| (scope > outer).then(|| self.scopes[scope].parent);
        self.view.search(std::iter::successors(Some(group.inner), up)).filter_map(|scope| self.scopes.get(scope))
    }

    pub fn text(&self, segment: SegmentId) -> String {
        let parts = self.view.items[self.segments[segment].items()].iter().map(|item| match item.tag {
            _ if item.is(Marks::TEXT) => item.text,
            _ if item.is(Marks::BLOCK | Marks::SPACED) => " ",
            Tag::Br => " ",
            _ => "",
        });
        crate::base::text::collapse_parts(parts)
    }
}

/// Running totals over the segments, which give the sum of any range at once.
pub(crate) struct Sums(IdVec<SegmentId, i64>);

impl Sums {
    pub fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut total = 0;
        let mut totals = IdVec::with_capacity(values.size_hint().0 + 1);
        totals.push(0);
        totals.extend(values.map(|value| {
            total += value;
            total
        }));
        Self(totals)
    }

    #[inline]
    pub fn over(&self, range: Span<SegmentId>) -> i64 {
        self.0[range.end] - self.0[range.start]
    }

    #[inline]
    pub fn at(&self, index: SegmentId) -> i64 {
        self.0[index + 1] - self.0[index]
    }

    #[inline]
    pub fn before(&self, index: SegmentId) -> i64 {
        self.0[index]
    }

    pub fn total(&self) -> i64 {
        self.0[self.0.end() - 1]
    }
}
