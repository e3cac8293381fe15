//! Indexes that say what they index, so that an item's cannot be taken for a segment's.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

use crate::base::work::tick;

pub(crate) trait Id: Copy + Ord {
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

impl Id for usize {
    fn at(index: usize) -> Self {
        index
    }

    fn index(self) -> usize {
        self
    }
}

/// Declares an [`Id`] for things that have an order. Adding a count gives an id.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);

        #[allow(dead_code, reason = "not every id needs every method")]
        impl $name {
            pub const FIRST: Self = Self(0);

            /// From this one up to, and not with, `end`.
            #[inline]
            pub fn to(self, end: Self) -> $crate::base::ids::Span<Self> {
                $crate::base::ids::Span { start: self, end }
            }

            #[inline]
            pub fn previous(self) -> Option<Self> {
                self.0.checked_sub(1).map(Self)
            }

            pub fn saturating_sub(self, count: usize) -> Self {
                Self(self.0.saturating_sub(count as u32))
            }
        }

        impl $crate::base::ids::Id for $name {
            #[inline(always)]
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Add<usize> for $name {
            type Output = Self;

            #[inline]
            fn add(self, count: usize) -> Self {
                Self(self.0 + count as u32)
            }
        }

        impl std::ops::AddAssign<usize> for $name {
            #[inline]
            fn add_assign(&mut self, count: usize) {
                *self = *self + count;
            }
        }

        impl std::ops::Sub<usize> for $name {
            type Output = Self;

            #[inline]
            fn sub(self, count: usize) -> Self {
                Self(self.0 - count as u32)
            }
        }
    };
}
pub(crate) use id;

/// A range of ids, which is empty if `end` is not after `start`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span<I> {
    pub start: I,
    pub end: I,
}

impl<I: Id> Span<I> {
    #[inline]
    pub fn contains(self, id: I) -> bool {
        self.start <= id && id < self.end
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.start >= self.end
    }

    /// A copy, for the searches that use an iterator up.
    pub fn iter(self) -> Self {
        self
    }

    #[inline]
    fn range(self) -> Range<usize> {
        self.start.index()..self.end.index()
    }
}

impl<I: Id> Iterator for Span<I> {
    type Item = I;

    #[inline(always)]
    fn next(&mut self) -> Option<I> {
        tick(1);
        let id = self.start;
        (id < self.end).then(|| std::mem::replace(&mut self.start, I::at(id.index() + 1)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.range().size_hint()
    }
}

impl<I: Id> DoubleEndedIterator for Span<I> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<I> {
        tick(1);
        self.end = I::at(self.range().next_back()?);
        Some(self.end)
    }
}

impl<I: Id> ExactSizeIterator for Span<I> {}

/// A vector that only `I` indexes.
#[derive(Clone)]
pub(crate) struct IdVec<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> IdVec<I, T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Vec::with_capacity(capacity).into()
    }

    /// The id after the last.
    #[inline]
    pub fn end(&self) -> I {
        I::at(self.0.len())
    }

    #[inline]
    pub fn ids(&self) -> Span<I> {
        Span { start: I::at(0), end: self.end() }
    }

    #[inline]
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + ExactSizeIterator + Clone {
        self.0.iter().enumerate().map(|(index, value)| (I::at(index), value))
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) -> I {
        let id = self.end();
        self.0.push(value);
        id
    }

    /// A vector with the same ids, and `value` for each.
    pub fn table<V: Clone>(&self, value: V) -> IdVec<I, V> {
        vec![value; self.0.len()].into()
    }
}

impl<I, T> Default for IdVec<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T> From<Vec<T>> for IdVec<I, T> {
    fn from(values: Vec<T>) -> Self {
        Self(values, PhantomData)
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<V: IntoIterator<Item = T>>(values: V) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<'a, I, T> IntoIterator for &'a IdVec<I, T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<I, T> DerefMut for IdVec<I, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        tick(1);
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

impl<I: Id, T> Index<Span<I>> for IdVec<I, T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, span: Span<I>) -> &[T] {
        tick(1);
        &self.0[span.range()]
    }
}

impl<I: Id, T> IndexMut<Span<I>> for IdVec<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, span: Span<I>) -> &mut [T] {
        tick(span.len() / 8);
        &mut self.0[span.range()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    id!(Letter);

    #[test]
    fn a_span_reads_from_both_ends_and_is_empty_when_reversed() {
        let letters: IdVec<Letter, char> = "abcd".chars().collect();
        let inner = (Letter::FIRST + 1).to(letters.end() - 1);
        assert_eq!(letters[inner], ['b', 'c']);
        assert_eq!(inner.rev().chain(inner).map(|id| letters[id]).collect::<String>(), "cbbc");
        let reversed = inner.end.to(inner.start);
        assert_eq!((reversed.len(), reversed.count(), reversed.rev().count()), (0, 0, 0));
    }
}
