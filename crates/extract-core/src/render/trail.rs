//! Finds where in the content each block, and any place in a block, is written.

use std::ops::Range;

use super::Writer;
use crate::document::{Block, Inline, RunKind};
use crate::types::Format;

/// A place in a block. Outside a table it is in row 0 and column 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub row: usize,
    pub column: usize,
    /// In the bytes of the text.
    pub offset: usize,
    /// Tells apart the pictures at one offset.
    pub run: usize,
}

/// What a writer notes of one block. By default it notes only where that starts.
#[derive(Default)]
pub(super) struct Trail {
    pub start: usize,
    steps: Option<Vec<Step>>,
    spot: Spot,
    /// Where the marks start that have been opened since the last piece of text.
    opened: Option<usize>,
}

/// A piece of text that is written in one go, with nothing but backslashes and indentation among it.
struct Step {
    spot: Spot,
    /// The offset at which its text ends.
    end: usize,
    /// Where it is written, with the marks before it and without.
    opening: usize,
    text: usize,
}

impl Trail {
    /// Before a cell, or the row that it starts.
    #[inline]
    pub fn cell(&mut self, row: usize, column: usize, out: &str) {
        self.spot = Spot { row, column, ..Spot::default() };
        if column == 0 {
            self.opened = Some(out.len());
        }
    }

    /// Before a mark that opens.
    #[inline]
    pub fn mark(&mut self, out: &str) {
        self.opened.get_or_insert(out.len());
    }

    /// Before a range of an inline's text, or a run that `is_atom`.
    #[inline]
    pub fn run(&mut self, inline: &Inline, range: &Range<usize>, is_atom: bool, out: &str) {
        if self.steps.is_some() {
            let rest = inline.runs[self.spot.run.min(inline.runs.len())..].iter();
            self.spot.run += rest.take_while(|run| run.kind == RunKind::Text && run.end <= range.start).count();
            self.text(range, out);
            self.spot.run += usize::from(is_atom);
        }
    }

    /// Before a range of the block's or the cell's text.
    #[inline]
    pub fn text(&mut self, range: &Range<usize>, out: &str) {
        if let Some(steps) = &mut self.steps {
            let (spot, opening) = (Spot { offset: range.start, ..self.spot }, self.opened.take());
            // A run is noted, and then the first stretch of it that needs no escape.
            let opening = steps.pop_if(|last| last.spot == spot).map(|run| run.opening).or(opening);
            steps.push(Step { spot, end: range.end, opening: opening.unwrap_or(out.len()), text: out.len() });
        }
    }
}

/// Writes a document block by block, and counts Unicode scalar values from the start of the content.
pub(crate) struct Tracer {
    writer: Writer,
    trail: Trail,
    /// The last block, with the separator before it.
    written: String,
    /// An offset in that, and the count up to there.
    counted: (usize, usize),
    /// The step that the last spot was in, with how far its text and its writing had been read.
    walked: (usize, usize, usize),
}

impl Tracer {
    /// `before` characters of the content come before the first block.
    pub fn new(format: Format, before: usize) -> Self {
        let (writer, trail) = (Writer::new(format), Trail::default());
        Self { writer, trail, written: String::new(), counted: (0, before), walked: (0, 0, 0) }
    }

    /// The next block's range. [`Self::gap_at`] can be asked about it if `in_detail`.
    pub fn write(&mut self, block: &Block, in_detail: bool) -> Range<usize> {
        self.counted = (0, self.count_to(self.written.len()));
        self.written.clear();
        (self.trail, self.walked) = (Trail { steps: in_detail.then(Vec::new), ..Trail::default() }, (0, 0, 0));
        self.writer.write(block, &mut self.written, &mut self.trail);
        let start = self.count_to(self.trail.start);
        start..start + self.written[self.trail.start..].chars().count()
    }

    /// The white space between what comes before a spot of the last block and what starts there. Spots must be asked
    /// about in order. `source` is the text of the block or of the spot's cell.
    pub fn gap_at(&mut self, spot: Spot, source: &str) -> Range<usize> {
        let at = self.find(spot, source).clamp(self.counted.0, self.written.len());
        let before = &self.written[self.counted.0..at];
        // A line's indentation goes with the line.
        let line = Some(before.trim_end_matches([' ', '>'])).filter(|line| line.ends_with('\n')).unwrap_or(before);
        let (end, start) = (self.counted.0 + line.trim_end().len(), self.counted.0 + line.len());
        self.count_to(end)..self.count_to(start)
    }

    fn find(&mut self, spot: Spot, source: &str) -> usize {
        let steps = self.trail.steps.as_deref().unwrap_or_default();
        let passed = steps.iter().skip(self.walked.0 + 1).take_while(|step| step.spot <= spot).count();
        let index = self.walked.0 + passed;
        let Some(step) = steps.get(index) else { return self.written.len() };
        if passed > 0 || self.walked.2 == 0 {
            self.walked = (index, step.spot.offset, step.text);
        }
        if spot <= step.spot {
            return step.opening;
        }
        if (spot.row, spot.column) != (step.spot.row, step.spot.column) || spot.offset >= step.end {
            return steps.get(index + 1).map_or(self.written.len(), |next| next.opening);
        }
        let mut rest = self.written[self.walked.2..].chars();
        for wanted in source.get(self.walked.1..spot.offset).unwrap_or("").chars() {
            rest.find(|&found| found == wanted);
        }
        self.walked = (index, spot.offset, self.written.len() - rest.as_str().len());
        self.walked.2
    }

    fn count_to(&mut self, offset: usize) -> usize {
        self.counted = (offset, self.counted.1 + self.written[self.counted.0..offset].chars().count());
        self.counted.1
    }
}
