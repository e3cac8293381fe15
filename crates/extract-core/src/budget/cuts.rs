//! Where a document may be cut, and how good each place is.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::flow::{Content, Flow, Leaf, floor, stretches};
use super::slice::Span;
use crate::base::work::tick;
use crate::document::{BlockKind, Inline, RunKind, Style};

/// Four times the longest emoji sequence. A longer cluster is a pile of marks, which must fit some budget too.
const MAX_GRAPHEME_BYTES: usize = 160;
/// After a full stop, the search for a sentence's end looks ahead again at each bracket or space.
const MAX_PUNCTUATION_RUN: usize = 32;

/// Best first. No cut falls inside a grapheme cluster of any script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Block,
    Row,
    /// Also a line of code, a line break and a cell.
    Sentence,
    /// Also right after a heading or, in chunks, any lead-in, which should stay with its text.
    Word,
    Grapheme,
    /// Inside a link's text, inline code, a control or a heading.
    Phrase,
}

impl Level {
    pub const ALL: [Self; 6] = [Self::Block, Self::Row, Self::Sentence, Self::Word, Self::Grapheme, Self::Phrase];
}

#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub at: usize,
    pub level: Level,
}

impl Flow {
    /// The cuts between blocks, rows and cells that lie strictly inside `window`, in order.
    pub(super) fn coarse_cuts(&self, window: &Range<usize>) -> Vec<Cut> {
        self.leaves_in(window).iter().skip(1).map(|leaf| self.cut_before(leaf)).collect()
    }

    fn cut_before(&self, leaf: &Leaf) -> Cut {
        let level = match leaf {
            Leaf { column: 1.., .. } => Level::Sentence,
            // A header should stay with its first row.
            Leaf { row: 1.., .. } if matches!(&self.blocks()[leaf.block].kind, BlockKind::Table(t) if leaf.row <= t.header_rows()) => {
                Level::Word
            }
            Leaf { row: 1.., .. } => Level::Row,
            _ if self.is_glued(leaf.block) => Level::Word,
            _ => Level::Block,
        };
        Cut { at: leaf.start, level }
    }

    fn is_glued(&self, block: usize) -> bool {
        self.glued.get(block).copied().unwrap_or_else(|| block > 0 && self.is_heading(block - 1))
    }

    fn is_heading(&self, block: usize) -> bool {
        matches!(self.blocks()[block].kind, BlockKind::Heading(..))
    }

    /// All the cuts in the span's range, in order. The range must start at a cut.
    pub(super) fn fine_cuts(&self, span: &Span) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for leaf in self.leaves_in(&span.range) {
            cuts.push(self.cut_before(leaf));
            match self.content(leaf) {
                Content::Inline(inline) => {
                    inline_cuts(inline, leaf.start, self.is_heading(leaf.block), span, &mut cuts)
                }
                Content::Math(_) if leaf.start >= span.range.start && !span.simplifies(&(leaf.start..leaf.end)) => {}
                Content::Code(text) | Content::Math(text) => code_cuts(text, leaf.start, &span.range, &mut cuts),
                Content::Rule => {}
            }
        }
        cuts.retain(|cut| span.range.start < cut.at && cut.at < span.range.end);
        cuts
    }

    /// The cut at or before `position`, in the same leaf, from which [`Self::fine_cuts`] can start.
    pub(super) fn leaf_start(&self, position: usize) -> usize {
        self.leaves_in(&(position..position + 1)).first().map_or(position, |leaf| leaf.start)
    }
}

fn grapheme_starts(text: &str) -> impl Iterator<Item = usize> {
    tick(text.len());
    text.grapheme_indices(true).flat_map(|(at, cluster)| {
        let piece = move |number: usize| at + cluster.floor_char_boundary(number * MAX_GRAPHEME_BYTES);
        (0..cluster.len().div_ceil(MAX_GRAPHEME_BYTES)).map(piece)
    })
}

/// Text is searched in pieces that end in any long run of punctuation, which keeps the search linear.
fn sentence_breaks(text: &str) -> impl Iterator<Item = usize> {
    let (mut run, mut end) = (0, 0);
    let pieces = text.split_inclusive(move |c: char| {
        run = if c.is_alphanumeric() { 0 } else { run % MAX_PUNCTUATION_RUN + 1 };
        run == MAX_PUNCTUATION_RUN
    });
    pieces.flat_map(move |piece| {
        let start = end;
        end += piece.len();
        piece.split_sentence_bound_indices().skip(1).map(move |(at, _)| start + at)
    })
}

fn code_cuts(text: &str, start: usize, range: &Range<usize>, cuts: &mut Vec<Cut>) {
    let from = floor(text, range.start.saturating_sub(start));
    let window = &text[from..floor(text, range.end - start)];
    for at in grapheme_starts(window).skip(1) {
        let level = match window.as_bytes()[at - 1] {
            b'\n' => Level::Sentence,
            b' ' => Level::Word,
            _ => Level::Grapheme,
        };
        cuts.push(Cut { at: start + from + at, level });
    }
}

fn inline_cuts(inline: &Inline, start: usize, is_heading: bool, span: &Span, cuts: &mut Vec<Cut>) {
    let runs: Vec<_> = stretches(inline, start, span.range.clone()).collect();
    let (Some(first), Some(last)) = (runs.first(), runs.last()) else { return };
    let from = floor(&inline.text, first.offset(span.range.start));
    let window = &inline.text[from..floor(&inline.text, last.offset(span.range.end))];

    // By offset in the window. A boundary depends on what follows it, so the end counts only if the text ends there.
    let mut levels = vec![None; window.len() + 1];
    for at in grapheme_starts(window) {
        levels[at] = Some(if window[..at].ends_with(' ') { Level::Word } else { Level::Grapheme });
    }
    levels[window.len()] = (from + window.len() == inline.text.len()).then_some(Level::Word);
    for at in sentence_breaks(window) {
        levels[at] = levels[at].and(Some(Level::Sentence));
    }

    for stretch in &runs {
        let run = &inline.runs[stretch.index];
        let before = stretch.index.checked_sub(1).map(|index| &inline.runs[index]);
        let is_intact = stretch.start >= span.range.start && !span.simplifies(&(stretch.start..stretch.end()));
        let is_atom = run.kind != RunKind::Text && is_intact;
        let end = if is_atom { stretch.text.start + 1 } else { stretch.text.end.max(stretch.text.start + 1) };
        for offset in stretch.text.start.max(from)..end.min(from + levels.len()) {
            let at_start = offset == stretch.text.start;
            // An image's address stands between its neighbours, whatever their text.
            let beside_image = at_start && before.into_iter().chain([run]).any(|run| run.kind.is_media());
            let Some(level) = levels[offset - from].or(beside_image.then_some(Level::Word)) else { continue };
            let is_blank = offset < stretch.text.end && inline.text[offset..].starts_with([' ', '\n']);
            if is_blank || (at_start && before.is_none_or(|before| before.kind == RunKind::Checkbox)) {
                continue;
            }
            let previous = if at_start { before.unwrap_or(run) } else { run };
            let in_phrase = is_heading
                || (run.link.is_some() && previous.has_link(run.link.as_ref()))
                || (run.style & previous.style).intersects(Style::CODE)
                || ((run.style & previous.style).intersects(Style::CONTROL) && !inline.text[..offset].ends_with("] "));
            let at = stretch.start + offset - stretch.text.start;
            cuts.push(Cut { at, level: if in_phrase { Level::Phrase } else { level } });
        }
    }
}
