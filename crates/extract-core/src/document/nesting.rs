//! Keeps track of the lists, quotes and notes around the text being read.

use std::sync::Arc;

use super::{Container, ContainerKind};
use crate::base::limits::MAX_MARKDOWN_NESTING;
use crate::parse::{Node, Tag};

/// CommonMark allows nine digits in a list marker.
const MAX_ITEM_NUMBER: i64 = 999_999_999;

#[derive(Default)]
pub(super) struct Nesting {
    container: Option<Arc<Container>>,
    /// The containers that were current before it, latest last.
    earlier: Vec<Option<Arc<Container>>>,
    lists: Vec<List>,
    lists_opened: u32,
    /// In a list that is written flat, the last item of each level.
    flat_items: Vec<Arc<Container>>,
}

struct List {
    id: u32,
    /// The next item's number and the step to the one after it, in an ordered list.
    counter: Option<(i64, i64)>,
    last_item: Option<Arc<Container>>,
}

impl Nesting {
    /// The innermost.
    pub fn container(&self) -> Option<&Arc<Container>> {
        self.container.as_ref()
    }

    /// What [`Self::restore`] takes, to make the current container so again.
    #[inline]
    pub fn mark(&self) -> usize {
        self.earlier.len()
    }

    #[inline]
    pub fn restore(&mut self, mark: usize) {
        while self.earlier.len() > mark {
            self.container = self.earlier.pop().flatten();
        }
    }

    fn set(&mut self, container: Option<Arc<Container>>) {
        self.earlier.push(std::mem::replace(&mut self.container, container));
    }

    pub fn in_list(&self) -> bool {
        !self.lists.is_empty()
    }

    pub fn open_quote(&mut self) {
        self.enter(ContainerKind::Quote);
    }

    /// A note's definition stands at the left margin, whatever is around it in the page.
    pub fn open_note(&mut self, number: u32) {
        self.set(None);
        self.enter(ContainerKind::Note { number, in_list: self.in_list() });
    }

    pub fn open_list(&mut self, list: Node<'_>) {
        // A list directly inside a list belongs to the item before it.
        if list.parent().is_some_and(|parent| parent.tag().is_list())
            && let Some(item) = self.lists.last().and_then(|outer| outer.last_item.clone())
        {
            self.set(Some(item));
        }
        let counter = (list.tag() == Tag::Ol).then(|| {
            let start = number_in(list, "start");
            if list.has_attribute("reversed") {
                (start.unwrap_or_else(|| list.children().filter(|child| child.tag() == Tag::Li).count() as i64), -1)
            } else {
                (start.unwrap_or(1), 1)
            }
        });
        self.lists_opened += 1;
        self.lists.push(List { id: self.lists_opened, counter, last_item: None });
    }

    pub fn close_list(&mut self) {
        self.lists.pop();
    }

    /// Counts an item of the innermost list, if that is numbered.
    pub fn next_number(&mut self, item: Node<'_>) -> Option<u32> {
        let (next, step) = self.lists.last_mut()?.counter.as_mut()?;
        let number = number_in(item, "value").unwrap_or(*next);
        *next = number + *step;
        Some(number.clamp(0, MAX_ITEM_NUMBER) as u32)
    }

    pub fn open_item(&mut self, number: Option<u32>) {
        self.enter(ContainerKind::Item { list: self.lists.last().map_or(0, |list| list.id), number });
        if let Some(list) = self.lists.last_mut() {
            list.last_item.clone_from(&self.container);
        }
    }

    /// For an item that follows the one it belongs under. A numbered one may leave its number to be counted.
    pub fn open_flat_item(&mut self, level: usize, number: Option<Option<u32>>) {
        let level = level.min(self.flat_items.len()).min(MAX_MARKDOWN_NESTING);
        let before = self.flat_items.get(level).map(|sibling| sibling.kind);
        let (list, last) = match before {
            Some(ContainerKind::Item { list, number: last }) if last.is_some() == number.is_some() => (list, last),
            _ => {
                self.lists_opened += 1;
                (self.lists_opened, None)
            }
        };
        self.flat_items.truncate(level);
        if let Some(parent) = self.flat_items.last() {
            self.set(Some(Arc::clone(parent)));
        }
        let counted = last.map_or(1, |last| (last + 1).min(MAX_ITEM_NUMBER as u32));
        self.enter(ContainerKind::Item { list, number: number.map(|given| given.unwrap_or(counted)) });
        self.flat_items.extend(self.container.clone());
    }

    /// A block outside the last flat item ends that list.
    pub fn note_block(&mut self) {
        let mut around = std::iter::successors(self.container.as_ref(), |inner| inner.parent.as_ref());
        if self.flat_items.last().is_some_and(|last| !around.any(|outer| Arc::ptr_eq(outer, last))) {
            self.flat_items.clear();
        }
    }

    fn enter(&mut self, kind: ContainerKind) {
        let mut parent = self.container.clone();
        if parent.as_ref().is_some_and(|parent| parent.depth >= MAX_MARKDOWN_NESTING) {
            parent = parent.and_then(|deepest| deepest.parent.clone());
        }
        let depth = parent.as_ref().map_or(0, |parent| parent.depth) + 1;
        self.set(Some(Arc::new(Container { kind, parent, depth })));
    }
}

fn number_in(element: Node<'_>, attribute: &str) -> Option<i64> {
    element.attribute(attribute)?.trim().parse::<i32>().ok().map(i64::from)
}
