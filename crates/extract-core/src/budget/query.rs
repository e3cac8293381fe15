//! Spends a budget on the passages that best answer a question.
//!
//! The passages are ranked, and a part is a stretch of that ranking, written in page order. So a cursor reads on to
//! the next best, and every passage comes once.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use super::bm25::{Counts, Query};
use super::cursor::Cursor;
use super::cuts::Level;
use super::flow::Flow;
use super::join;
use super::meter::FULL;
use super::search::Search;
use super::sections::Sections;
use super::slice::Span;
use super::truncate::{Cutter, Part};
use crate::base::Error;
use crate::document::BlockKind;
use crate::render::{remark, render};
use crate::types::Format;

const GAP: &str = "[…]";
/// A passage is short enough for several to share a budget, and long enough to hold an answer. In positions.
const PASSAGE_LENGTHS: (usize, usize) = (240, 1200);
const PASSAGES_PER_BUDGET: usize = 3;
/// A passage grows to this many times its length to end outside a link or inline code.
const MAX_STRETCH: usize = 16;

struct Passage {
    range: Range<usize>,
    section: usize,
}

pub(super) struct Ranking {
    sections: Sections,
    /// Best first. Those that do not match at all come last, in page order.
    passages: Vec<Passage>,
    pub has_match: bool,
}

impl Ranking {
    pub fn new(flow: &Flow, question: &str, limit: usize) -> Self {
        let (sections, query) = (Sections::of(flow.blocks()), Query::new(question));
        let length = (limit / PASSAGES_PER_BUDGET).clamp(PASSAGE_LENGTHS.0, PASSAGE_LENGTHS.1);
        let count = |range: Range<usize>| {
            query.count(&render(flow.slice(&Span::standalone(range)).iter().map(Cow::as_ref), Format::Text))
        };
        let (mut passages, mut by_passage, mut by_section) = (Vec::new(), Vec::new(), Vec::new());
        // The terms of the headings over the latest section, with their levels, each added to those above it.
        let mut above: Vec<(u8, Counts)> = Vec::new();
        let mut start = 0;
        for (index, section) in sections.0.iter().enumerate() {
            above.retain(|&(level, _)| level < section.level);
            let mut headings = above.last().map(|(_, counts)| counts.clone()).unwrap_or_default();
            if section.level > 0 {
                headings.add(&count(flow.range_of(section.own.start)));
                above.push((section.level, headings.clone()));
            }
            let (mut whole, end) = (Counts::default(), flow.range_of(section.own.end - 1).end);
            // A heading with no text of its own leads its first subsection.
            let is_bare_heading = section.level > 0 && section.own.len() == 1 && section.own.end < section.end;
            while start < end && !is_bare_heading {
                let range = start..passage_end(flow, start..end, length);
                let mut counts = count(range.clone());
                whole.add(&counts);
                counts.add(&headings);
                by_passage.push(counts);
                start = range.end;
                passages.push(Passage { range, section: index });
            }
            by_section.push(whole);
        }
        // The section's score lifts what stands around an answer above stray matches elsewhere.
        let (by_passage, by_section) = (query.scores(&by_passage), query.scores(&by_section));
        let mut scored: Vec<_> = by_passage.into_iter().zip(passages).collect();
        scored.sort_by_cached_key(|(score, passage)| u64::MAX - (2 * score + by_section[passage.section]));
        let has_match = scored.iter().any(|(score, _)| *score > 0);
        Self { sections, passages: scored.into_iter().map(|(_, passage)| passage).collect(), has_match }
    }

    pub fn part(&self, cutter: &Cutter<'_>, cursor: Option<Cursor>) -> Result<Part, Error> {
        let start = cursor.unwrap_or_else(|| self.cursor_at(0));
        if !self.passages.get(start.done).is_some_and(|passage| passage.range.contains(&start.from)) {
            return Err(if cursor.is_some() { Cursor::foreign() } else { cutter.too_small() });
        }
        // Long headings can leave no room for the text under them.
        for with_headings in [true, false] {
            let selection = Selection { ranking: self, cutter, start, with_headings };
            if let Some(part) = selection.fill()? {
                return Ok(part);
            }
        }
        Err(cutter.too_small())
    }

    fn cursor_at(&self, rank: usize) -> Cursor {
        Cursor { from: self.passages.get(rank).map_or(0, |passage| passage.range.start), done: rank }
    }
}

/// The best cut in the second half of `length` positions, or failing that in a longer stretch.
fn passage_end(flow: &Flow, range: Range<usize>, length: usize) -> usize {
    let mut window = range.start..range.start + length;
    while window.end < range.end {
        let cuts = flow.fine_cuts(&Span::standalone(window.clone()));
        let is_good = |level: Level| level < Level::Phrase || window.len() >= MAX_STRETCH * length;
        let late = cuts.iter().filter(|cut| cut.at >= range.start + length / 2 && is_good(cut.level));
        if let Some(best) = late.min_by_key(|cut| (cut.level, Reverse(cut.at))) {
            return best.at;
        }
        window.end += window.len();
    }
    range.end
}

struct Selection<'a> {
    ranking: &'a Ranking,
    cutter: &'a Cutter<'a>,
    start: Cursor,
    with_headings: bool,
}

impl Selection<'_> {
    /// As many whole passages as fit, and then the start of the next.
    fn fill(&self) -> Result<Option<Part>, Error> {
        let (cutter, last_rank) = (self.cutter, self.ranking.passages.len() - 1);
        let fits = |rank: usize| Ok::<_, Error>(cutter.meter.load(&self.compose(rank, &self.whole(rank)))? <= FULL);
        // The first rank that may not fit whole: found by doubling, then by halving.
        let (mut rank, mut step) = (self.start.done, 1);
        while rank + step <= last_rank && fits(rank + step - 1)? {
            (rank, step) = (rank + step, step * 2);
        }
        while step > 1 {
            step /= 2;
            if rank + step <= last_rank && fits(rank + step - 1)? {
                rank += step;
            }
        }
        let compose = |span: &Span| self.compose(rank, span);
        let search = Search { flow: cutter.flow, meter: cutter.meter, goal: cutter.goal(), compose: &compose };
        let mut last = search.head(&self.whole(rank))?.span;
        if rank > self.start.done {
            // A few words of one more passage are noise, unless the budget would be poorly used without them.
            let without = cutter.meter.load(&self.compose(rank - 1, &self.whole(rank - 1)))?;
            if last.range.is_empty() || (without >= search.goal.enough && last.range != self.whole(rank).range) {
                (rank, last) = (rank - 1, self.whole(rank - 1));
                return Ok(Some(self.part(rank, &last)));
            }
        }
        Ok((!last.range.is_empty()).then(|| self.part(rank, &last)))
    }

    fn part(&self, rank: usize, last: &Span) -> Part {
        let spans = self.spans(rank, last);
        let is_simplified = spans.iter().any(|span| self.cutter.flow.is_simplified(span));
        Part { content: self.compose(rank, last), next_cursor: self.cursor(rank, last), is_simplified, spans }
    }

    fn whole(&self, rank: usize) -> Span {
        let range = &self.ranking.passages[rank].range;
        Span::standalone(if rank == self.start.done { self.start.from..range.end } else { range.clone() })
    }

    fn cursor(&self, rank: usize, last: &Span) -> Option<String> {
        let is_whole = last.range.end == self.ranking.passages[rank].range.end;
        let next =
            if is_whole { self.ranking.cursor_at(rank + 1) } else { Cursor { from: last.range.end, done: rank } };
        (next.done < self.ranking.passages.len()).then(|| next.write(self.cutter.source))
    }

    /// The passages before `rank`, then `last`, with their headings: in page order, and merged where they touch.
    fn spans(&self, rank: usize, last: &Span) -> Vec<Span> {
        let flow = self.cutter.flow;
        let mut ranges = Vec::new();
        for taken in self.start.done..=rank {
            let range = if taken == rank { last.range.clone() } else { self.whole(taken).range };
            if self.with_headings && !range.is_empty() {
                let path = self.ranking.sections.path(self.ranking.passages[taken].section);
                ranges
                    .extend(path.into_iter().map(|heading| flow.range_of(heading)).filter(|it| it.end <= range.start));
            }
            ranges.push(range);
        }
        ranges.retain(|range| !range.is_empty());
        ranges.sort_by_cached_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            kept.end = if touches { kept.end.max(next.end) } else { kept.end };
            touches
        });
        ranges.into_iter().map(|range| Span { simple: last.simple.clone(), ..Span::standalone(range) }).collect()
    }

    fn compose(&self, rank: usize, last: &Span) -> String {
        let flow = self.cutter.flow;
        let mut texts = vec![self.cutter.header.to_owned()];
        let mut end = 0;
        for span in self.spans(rank, last) {
            let is_rule = |block: usize| matches!(flow.blocks()[block].kind, BlockKind::Rule);
            if !flow.blocks_in(&(end..span.range.start)).all(is_rule) {
                texts.push(remark(GAP, flow.format));
            }
            texts.push(flow.write(&span));
            end = span.range.end;
        }
        texts.push(self.cutter.marker(self.cursor(rank, last).as_deref()));
        join(texts)
    }
}
