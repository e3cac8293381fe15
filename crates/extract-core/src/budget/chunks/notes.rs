//! Repeats a short footnote in the chunk that refers to it.

use std::ops::Range;

use crate::base::Error;
use crate::base::work::Allowance;
use crate::budget::flow::{Content, Flow, stretches};
use crate::budget::join;
use crate::budget::meter::{FULL, Meter};
use crate::budget::slice::Span;
use crate::document::{Block, ContainerKind, RunKind};

/// In positions: a remark or a citation. A longer note is found in its own chunk.
const MAX_NOTE_LENGTH: usize = 400;
/// More would be a bibliography.
const MAX_NOTES: usize = 8;

/// Each note's number and blocks, by number.
pub(super) struct Notes(Vec<(usize, Range<usize>)>);

impl Notes {
    pub fn of(blocks: &[Block]) -> Self {
        let mut notes: Vec<(usize, Range<usize>)> = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            let Some(ContainerKind::Note { number, .. }) = block.containers().last().map(|it| it.kind) else {
                continue;
            };
            match notes.last_mut() {
                Some((last, own)) if *last == number as usize && own.end == index => own.end += 1,
                _ => notes.push((number as usize, index..index + 1)),
            }
        }
        notes.sort_by_cached_key(|(number, _)| *number);
        Self(notes)
    }

    /// `text`, which is that of `span`, with as many of the notes that it refers to as there is room for.
    pub fn add(
        &self,
        mut text: String,
        flow: &Flow,
        span: &Span,
        meter: &Meter,
        repeats: &Allowance,
    ) -> Result<String, Error> {
        for note in self.wanted_by(flow, &span.range) {
            let written = flow.write(&Span::standalone(note));
            let longer = join([&text, &written]);
            // The notes may take half of what the page has left to repeat, and so never the headings' share.
            if repeats.left() > 2 * written.len() as u64 && meter.load(&longer)? <= FULL && repeats.take(written.len())
            {
                text = longer;
            }
        }
        Ok(text)
    }

    /// The positions of the short notes that `range` refers to and does not reach.
    fn wanted_by(&self, flow: &Flow, range: &Range<usize>) -> Vec<Range<usize>> {
        let mut wanted = Vec::new();
        for leaf in flow.leaves_in(range).iter().take_while(|_| !self.0.is_empty()) {
            let Content::Inline(inline) = flow.content(leaf) else { continue };
            let runs = stretches(inline, leaf.start, range.clone());
            let references = runs.filter(|run| inline.runs[run.index].kind == RunKind::NoteReference);
            for number in references.filter_map(|run| inline.text[run.text].parse::<usize>().ok()) {
                let found = self.0.get(self.0.partition_point(|(other, _)| *other < number));
                let Some((_, blocks)) = found.filter(|(own, _)| *own == number) else { continue };
                let note = flow.range_of(blocks.start).start..flow.range_of(blocks.end - 1).end;
                let is_apart = note.start >= range.end || note.end <= range.start;
                if is_apart && note.len() <= MAX_NOTE_LENGTH && wanted.len() < MAX_NOTES && !wanted.contains(&note) {
                    wanted.push(note);
                }
            }
        }
        wanted
    }
}
