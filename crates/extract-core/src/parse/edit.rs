//! The two changes that can be made to a finished tree, by which secrets are taken out of it.

use std::ops::Range;

use super::{Data, Node, NodeId, Tree};

impl Tree<'_> {
    pub fn replace_text(&mut self, node: NodeId, text: String) {
        self.arena[node].data = Data::Text(self.arena.own(text));
    }

    /// Fills a range of the source, such as an attribute's value, with an ASCII character. No other span moves.
    pub fn overwrite(&mut self, range: Range<usize>, with: char) {
        let filling = String::from(with).repeat(range.len());
        self.source.to_mut().replace_range(range, &filling);
    }
}

impl Node<'_> {
    /// The nodes that were parsed before this one, nearest first.
    pub fn parsed_before(self) -> impl Iterator<Item = Self> {
        (0..self.id.index()).rev().map(move |index| self.tree().node(NodeId::at(index)))
    }

    pub fn parsed_after(self) -> impl Iterator<Item = Self> {
        (self.id.index() + 1..self.tree().len()).map(move |index| self.tree().node(NodeId::at(index)))
    }
}
