//! Keeps what is written many times over, but stands in the page once or not at all, within the page's work.

use std::sync::Arc;

use super::Builder;
use crate::base::address::Base;
use crate::document::{BlockKind, Container, ContainerKind};

/// An address this short is always written, since its tag is not much shorter.
const FREE_ADDRESS_BYTES: usize = 48;
/// Indentation this narrow is always written.
const FREE_INDENT: usize = 4;
/// A line or formula that is split from a text takes the memory of this many nodes, with the text that follows it.
const PARTS_PER_SPLIT: usize = 2;

impl<'a> Builder<'a, '_> {
    /// Once addresses are too costly to write, they are too costly to resolve.
    pub(super) fn base(&self) -> &'a Base {
        if self.view.tree.work.repeats.is_out() { Base::NONE } else { self.base }
    }

    pub(super) fn address(&self, address: impl AsRef<str>) -> Option<Arc<str>> {
        let address = address.as_ref();
        self.view.tree.work.repeats.take(address.len().saturating_sub(FREE_ADDRESS_BYTES)).then(|| address.into())
    }

    pub(super) fn may_split_text(&self) -> bool {
        self.view.tree.work.parts.take(PARTS_PER_SPLIT)
    }

    /// The lists and quotes around a block, unless indenting its lines is too costly. A note stays a note.
    pub(super) fn container_for(&self, block: &BlockKind) -> Option<Arc<Container>> {
        let innermost = self.nesting.container()?;
        let containers = || std::iter::successors(Some(innermost), |inner| inner.parent.as_ref());
        let indent = containers().map(|container| match container.kind {
            ContainerKind::Item { number: Some(number), .. } => number.max(1).ilog10() as usize + "1. ".len(),
            ContainerKind::Note { .. } => 4,
            _ => 2,
        });
        let costly = indent.sum::<usize>().saturating_sub(FREE_INDENT);
        let line_feeds = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let lines = || match block {
            BlockKind::Paragraph(inline) => line_feeds(&inline.text) + 2,
            BlockKind::Code { code, .. } => line_feeds(code) + 4,
            BlockKind::Table(table) => table.rows.len() + 3,
            _ => 4,
        };
        if costly == 0 || self.view.tree.work.repeats.take(costly.saturating_mul(lines())) {
            return Some(Arc::clone(innermost));
        }
        containers().find(|outer| matches!(outer.kind, ContainerKind::Note { .. })).cloned()
    }
}
