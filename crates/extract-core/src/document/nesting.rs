//! Keeps track of the lists, quotes and notes around the text being read.

use std::sync::Arc;

use super::{Container, ContainerKind};
use crate::base::limits::MAX_MARKDOWN_NESTING;
use crate::parse::{Node, Tag};

/// CommonMark allows nine digits in a list marker.
const MAX_ITEM_NUMBER: i64 = 999_999_999;

#[derive(Default)]
pub(super) struct Nesting {
    pub container: Option<Arc<Container>>,
    lists: Vec<List>,
    lists_opened: u32,
}

struct List {
    id: u32,
    /// The next item's number and the step to the one after it, in an ordered list.
    counter: Option<(i64, i64)>,
    last_item: Option<Arc<Container>>,
}

impl Nesting {
    pub fn in_list(&self) -> bool {
        !self.lists.is_empty()
    }

    pub fn open_quote(&mut self) {
        self.enter(ContainerKind::Quote);
    }

    /// A note's definition stands at the left margin, whatever is around it in the page.
    pub fn open_note(&mut self, number: u32) {
        self.container = None;
        self.enter(ContainerKind::Note { number, in_list: self.in_list() });
    }

    pub fn open_list(&mut self, list: Node<'_>) {
        // A list directly inside a list belongs to the item before it.
        if list.parent().is_some_and(|parent| parent.tag().is_list())
            && let Some(item) = self.lists.last().and_then(|outer| outer.last_item.clone())
        {
            self.container = Some(item);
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

    pub fn open_item(&mut self, item: Node<'_>) {
        let mut kind = ContainerKind::Item { list: 0, number: None };
        if let Some(list) = self.lists.last_mut() {
            let number = list.counter.as_mut().map(|(next, step)| {
                let number = number_in(item, "value").unwrap_or(*next);
                *next = number + *step;
                number.clamp(0, MAX_ITEM_NUMBER) as u32
            });
            kind = ContainerKind::Item { list: list.id, number };
        }
        self.enter(kind);
        if let Some(list) = self.lists.last_mut() {
            list.last_item.clone_from(&self.container);
        }
    }

    fn enter(&mut self, kind: ContainerKind) {
        let mut parent = self.container.take();
        if parent.as_ref().is_some_and(|parent| parent.depth >= MAX_MARKDOWN_NESTING) {
            parent = parent.and_then(|deepest| deepest.parent.clone());
        }
        let depth = parent.as_ref().map_or(0, |parent| parent.depth) + 1;
        self.container = Some(Arc::new(Container { kind, parent, depth }));
    }
}

fn number_in(element: Node<'_>, attribute: &str) -> Option<i64> {
    element.attribute(attribute)?.trim().parse::<i32>().ok().map(i64::from)
}
