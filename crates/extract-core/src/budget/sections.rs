//! A document's headings, and the blocks that each one stands over.

use std::ops::Range;

use crate::base::text::collapse;
use crate::document::{Block, BlockKind, RunKind};

pub(crate) struct Section {
    /// The heading's level, or 0 for what comes before the first heading.
    pub level: u8,
    /// From the heading to the next heading of any level.
    pub own: Range<usize>,
    /// The block after the last subsection.
    pub end: usize,
    pub parent: Option<usize>,
}

pub(crate) struct Sections(pub Vec<Section>);

impl Sections {
    pub fn of(blocks: &[Block]) -> Self {
        let mut sections: Vec<Section> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            let level = if let BlockKind::Heading(level, _) = block.kind { level } else { 0 };
            if level > 0 || index == 0 {
                while let Some(ended) = open.pop_if(|last| sections[*last].level >= level || sections[*last].level == 0)
                {
                    sections[ended].end = index;
                }
                sections.push(Section { level, own: index..index, end: blocks.len(), parent: open.last().copied() });
                open.push(sections.len() - 1);
            }
            if let Some(last) = sections.last_mut() {
                last.own.end = index + 1;
            }
        }
        Self(sections)
    }

    /// The heading blocks over a section's text, outermost first.
    pub fn path(&self, section: usize) -> Vec<usize> {
        let upwards = std::iter::successors(Some(&self.0[section]), |inner| Some(&self.0[inner.parent?]));
        let mut path: Vec<_> = upwards.filter(|outer| outer.level > 0).map(|outer| outer.own.start).collect();
        path.reverse();
        path
    }
}

/// A heading's words, or `None` for any other block.
pub(crate) fn heading_text(block: &Block) -> Option<String> {
    let BlockKind::Heading(_, inline) = &block.kind else { return None };
    let words = inline.spans().filter(|(_, run)| !run.kind.is_media() && run.kind != RunKind::NoteReference);
    Some(collapse(&words.map(|(range, _)| &inline.text[range]).collect::<String>()))
}
