//! Turns positions in a document into offsets in its content.

use super::Chunk;
use crate::budget::flow::{Content, Flow, floor, stretches};
use crate::document::BlockKind;
use crate::render::{Spot, Tracer};

/// Replaces each chunk's `start` and `end`. The content has `before` characters before its first block.
pub(super) fn convert(flow: &Flow, before: usize, chunks: &mut [Chunk]) {
    let mut cuts: Vec<usize> = Vec::new();
    for chunk in chunks.iter_mut() {
        // A chunk is written without the rules that it starts with.
        let mut blocks = flow.blocks_in(&(chunk.start..chunk.end));
        let first = blocks.find(|&block| !matches!(flow.blocks()[block].kind, BlockKind::Rule));
        chunk.start = first.map_or(0, |block| flow.range_of(block).start).max(chunk.start);
        cuts.extend([chunk.start, chunk.end]);
    }
    cuts.sort_by_cached_key(|&cut| cut);
    cuts.dedup();

    // For each cut, from where the text before it ends to where the text after it starts.
    let mut gaps = Vec::with_capacity(cuts.len());
    let (mut tracer, mut end) = (Tracer::new(flow.format, before), before);
    for (index, block) in flow.blocks().iter().enumerate() {
        let (own, rest) = (flow.range_of(index), &cuts[gaps.len()..]);
        let here = &rest[..rest.iter().take_while(|&&cut| cut < own.end).count()];
        let extent = tracer.write(block, here.last().is_some_and(|&cut| cut > own.start));
        for &cut in here {
            gaps.push(if cut == own.start { end..extent.start } else { gap_inside(flow, cut, &mut tracer) });
        }
        end = extent.end;
    }
    let gap = |cut: usize| gaps.get(cuts.partition_point(|&other| other < cut)).cloned().unwrap_or(end..end);
    for chunk in chunks {
        chunk.start = gap(chunk.start).end;
        chunk.end = gap(chunk.end).start.max(chunk.start);
    }
}

fn gap_inside(flow: &Flow, cut: usize, tracer: &mut Tracer) -> std::ops::Range<usize> {
    let leaf = &flow.leaves_in(&(cut..cut + 1))[0];
    let spot = Spot { row: leaf.row, column: leaf.column, ..Spot::default() };
    match flow.content(leaf) {
        Content::Inline(inline) => {
            let run = stretches(inline, leaf.start, cut..cut + 1).next();
            let (offset, run) = run.map_or((0, 0), |run| (floor(&inline.text, run.offset(cut)), run.index));
            tracer.gap_at(Spot { offset, run, ..spot }, &inline.text)
        }
        Content::Code(text) | Content::Math(text) => {
            tracer.gap_at(Spot { offset: floor(text, cut - leaf.start), ..spot }, text)
        }
        Content::Rule => tracer.gap_at(spot, ""),
    }
}
