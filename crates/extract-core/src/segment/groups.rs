//! The containers that hold several segments. Wrappers around the same segments are one group.

use std::ops::Range;

use super::{Layout, Partition};
use crate::base::words::mix;

#[derive(Clone)]
pub(crate) struct Group {
    /// The outermost and the innermost of the scopes that hold exactly these segments.
    pub outer: u32,
    pub inner: u32,
    /// The whole page is its own parent.
    pub parent: u32,
    pub segments: Range<usize>,
    /// How many groups in its parent look like it, itself included, and how many of those come before it.
    pub repeats: u32,
    pub rank: u32,
    /// The purposes of its scopes, as bits.
    pub purposes: u32,
}

impl Layout<'_, '_> {
    pub(super) fn find_groups(&mut self) {
        let group = |scope: u32, parent, segments| Group {
            outer: scope,
            inner: scope,
            parent,
            segments,
            repeats: 1,
            rank: 0,
            purposes: 0,
        };
        self.groups.reserve(self.len().max(1));
        self.groups.push(group(0, 0, 0..self.len()));
        let mut group_of = vec![0; self.scopes.len()];
        for (index, scope) in self.scopes.iter().enumerate().skip(1) {
            let segments = self.segments_in(scope.item as usize);
            let mut own = group_of[scope.parent as usize];
            if segments.len() > 1 {
                if self.groups[own as usize].segments != segments {
                    self.groups.push(group(index as u32, own, segments));
                    own = self.groups.len() as u32 - 1;
                }
                let own = &mut self.groups[own as usize];
                (own.inner, own.purposes) = (index as u32, own.purposes | scope.purposes);
            }
            group_of[index] = own;
        }
        for segment in &mut self.segments {
            segment.group = group_of[segment.scope as usize];
        }

        let look = |group: &Group| mix(group.parent, self.scopes[group.outer as usize].signature);
        let rows = Partition::by(self.groups[1..].iter().map(look));
        for ((group, repeats), &rank) in self.groups[1..].iter_mut().zip(rows.sizes()).zip(&rows.ranks) {
            (group.repeats, group.rank) = (repeats, rank);
        }
    }
}
