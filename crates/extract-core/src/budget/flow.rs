//! Lays a document's blocks along one line of positions, so that any part of it is a range of numbers.
//!
//! A position counts bytes of text, plus one for each run, so that an image with no alt text has a place too.

use std::ops::Range;
use std::sync::Arc;

use super::meter::{FULL, Meter};
use crate::base::Error;
use crate::document::{Block, BlockKind, Inline, Reading, Run, Table};
use crate::render::render;
use crate::types::Format;

/// A table whose header and frame take more of the budget than this leaves too little room for its rows.
const MAX_TABLE_FRAME: u64 = FULL / 2;
/// Plain text has no frame, but each part of a row is still padded to its first column.
const MANY_COLUMNS: usize = 1024;

pub(crate) struct Flow {
    reading: Arc<Reading>,
    pub format: Format,
    /// Where each block starts, and then where the last one ends.
    starts: Vec<usize>,
    leaves: Vec<Leaf>,
    /// By block: the tables that are written as lines of text.
    pub too_wide: Vec<bool>,
    pub longest_address: usize,
    /// For chunks, by block: whether it must stay with the one before.
    pub glued: Vec<bool>,
    /// For chunks: how many characters of a table's header rows and row labels a later part of it may repeat.
    pub table_context: usize,
}

/// A paragraph, heading, cell, code block, formula or rule.
pub(super) struct Leaf {
    pub start: usize,
    pub end: usize,
    pub block: usize,
    /// In a table. The header is a row like the others.
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'d> {
    Inline(&'d Inline),
    Code(&'d str),
    Math(&'d str),
    Rule,
}

impl Flow {
    pub fn new(reading: &Arc<Reading>, format: Format, meter: &Meter) -> Result<Self, Error> {
        let too_wide = vec![false; reading.blocks.len()];
        let (starts, leaves) = (vec![0], Vec::new());
        let mut flow = Self {
            reading: Arc::clone(reading),
            format,
            starts,
            leaves,
            too_wide,
            longest_address: 0,
            glued: Vec::new(),
            table_context: 0,
        };
        for (index, block) in reading.blocks.iter().enumerate() {
            if let BlockKind::Table(table) = &block.kind {
                for (row, cells) in table.header.iter().chain(&table.rows).enumerate() {
                    (0..cells.len()).for_each(|column| flow.push(index, row, column));
                }
                let frame = || {
                    let rows = vec![vec![Inline::default(); table.columns]];
                    let frame = Table { header: table.header.clone(), rows, columns: table.columns, shape: None };
                    render([&Block::new(BlockKind::Table(frame), block.node)], format)
                };
                flow.too_wide[index] =
                    table.columns > meter.limit().max(MANY_COLUMNS) || meter.load(&frame())? > MAX_TABLE_FRAME;
            } else {
                flow.push(index, 0, 0);
            }
            flow.starts.push(flow.end());
        }
        Ok(flow)
    }

    /// `room` is about the characters that a chunk holds.
    pub fn prepare_for_chunks(&mut self, glued: Vec<bool>, room: usize) {
        (self.glued, self.table_context) = (glued, room / 5 * 3);
    }

    fn push(&mut self, block: usize, row: usize, column: usize) {
        let mut leaf = Leaf { start: self.end(), end: self.end(), block, row, column };
        leaf.end += match self.content(&leaf) {
            Content::Inline(inline) => inline.text.len() + inline.runs.len(),
            Content::Code(text) | Content::Math(text) => text.len(),
            Content::Rule => 0,
        }
        .max(1);
        if let Content::Inline(inline) = self.content(&leaf) {
            self.longest_address = inline.runs.iter().map(Run::address_length).fold(self.longest_address, usize::max);
        }
        self.leaves.push(leaf);
    }

    pub fn blocks(&self) -> &[Block] {
        &self.reading.blocks
    }

    pub(super) fn content(&self, leaf: &Leaf) -> Content<'_> {
        match &self.blocks()[leaf.block].kind {
            BlockKind::Paragraph(inline) | BlockKind::Heading(_, inline) => Content::Inline(inline),
            BlockKind::Code { code, .. } => Content::Code(code),
            BlockKind::Math(tex) => Content::Math(tex),
            BlockKind::Rule => Content::Rule,
            BlockKind::Table(Table { header, rows, .. }) => Content::Inline(match header {
                Some(header) if leaf.row == 0 => &header[leaf.column],
                _ => &rows[leaf.row - usize::from(header.is_some())][leaf.column],
            }),
        }
    }

    pub fn is_in_code(&self, position: usize) -> bool {
        self.leaves_in(&(position..position + 1)).iter().any(|leaf| matches!(self.content(leaf), Content::Code(_)))
    }

    pub fn end(&self) -> usize {
        self.leaves.last().map_or(0, |leaf| leaf.end)
    }

    pub fn range_of(&self, block: usize) -> Range<usize> {
        self.starts[block]..self.starts[block + 1]
    }

    /// The blocks that have a position in `range`.
    pub fn blocks_in(&self, range: &Range<usize>) -> Range<usize> {
        let leaves = self.leaves_in(range);
        leaves.first().zip(leaves.last()).map_or(0..0, |(first, last)| first.block..last.block + 1)
    }

    /// The leaves that have a position in `range`.
    pub(super) fn leaves_in(&self, range: &Range<usize>) -> &[Leaf] {
        if range.is_empty() {
            return &[];
        }
        let first = self.leaves.partition_point(|leaf| leaf.end <= range.start);
        &self.leaves[first..self.leaves.partition_point(|leaf| leaf.start < range.end)]
    }
}

/// One run of a leaf's text.
pub(super) struct Stretch {
    pub index: usize,
    /// In the inline's text.
    pub text: Range<usize>,
    /// The position of its first byte.
    pub start: usize,
}

impl Stretch {
    pub fn end(&self) -> usize {
        self.start + self.text.len() + 1
    }

    /// The offset in the text that is nearest to a position.
    pub fn offset(&self, position: usize) -> usize {
        (self.text.start + position.saturating_sub(self.start)).min(self.text.end)
    }
}

/// The runs that have a position in `range`, of an inline that starts at `start`.
pub(super) fn stretches(inline: &Inline, start: usize, range: Range<usize>) -> impl Iterator<Item = Stretch> {
    let stretch = move |index: usize| {
        let from = index.checked_sub(1).map_or(0, |before| inline.runs[before].end);
        Stretch { index, text: from..inline.runs[index].end, start: start + from + index }
    };
    let (mut low, mut high) = (0, inline.runs.len());
    while low < high {
        let middle = low.midpoint(high);
        if stretch(middle).end() <= range.start { low = middle + 1 } else { high = middle }
    }
    (low..inline.runs.len()).map(stretch).take_while(move |stretch| stretch.start < range.end)
}

/// The last character boundary at or before `offset`.
pub(super) fn floor(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0)
}
