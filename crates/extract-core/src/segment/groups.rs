//! The containers that hold several segments. Wrappers around the same segments are one group.

use super::{Layout, Partition, ScopeId, SegmentId};
use crate::base::ids::{Id, Span, id};
use crate::base::words::mix;
use crate::lexicon::purposes::Purposes;

id!(GroupId);

#[derive(Clone)]
pub(crate) struct Group {
    /// The outermost and the innermost of the scopes that hold exactly these segments.
    pub outer: ScopeId,
    pub inner: ScopeId,
    /// The whole page is its own parent.
    pub parent: GroupId,
    pub segments: Span<SegmentId>,
    /// How many groups in its parent look like it, itself included, and how many of those come before it.
    pub repeats: u32,
    pub rank: u32,
    /// The purposes of its scopes.
    pub purposes: Purposes,
}

impl Layout<'_, '_> {
    pub(super) fn find_groups(&mut self) {
        let group = |scope: ScopeId, parent, segments| Group {
            outer: scope,
            inner: scope,
            parent,
            segments,
            repeats: 1,
            rank: 0,
            purposes: Purposes::empty(),
        };
        self.groups.reserve(self.segments.len().max(1));
        self.groups.push(group(ScopeId::FIRST, GroupId::FIRST, self.segments.ids()));
        let mut group_of = self.scopes.table(GroupId::FIRST);
        for (index, scope) in self.scopes.entries().skip(1) {
            let segments = self.segments_in(scope.item);
            let mut own = group_of[scope.parent];
            if segments.len() > 1 {
                if self.groups[own].segments != segments {
                    own = self.groups.push(group(index, own, segments));
                }
                let own = &mut self.groups[own];
                (own.inner, own.purposes) = (index, own.purposes | scope.purposes);
            }
            group_of[index] = own;
        }
        for segment in self.segments.iter_mut() {
            segment.group = group_of[segment.scope];
        }

        let look = |group: &Group| mix(group.parent.index() as u32, self.scopes[group.outer].signature);
        let rows = Partition::<usize>::by(self.groups.iter().skip(1).map(look));
        for ((group, repeats), &rank) in self.groups.iter_mut().skip(1).zip(rows.sizes()).zip(&rows.ranks) {
            (group.repeats, group.rank) = (repeats, rank);
        }
    }
}
