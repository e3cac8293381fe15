//! Decides where chunks start and end.
//!
//! Filling each chunk in turn would let one edit move every later cut. So what does not fit is halved at its best
//! [`Seam`] until it does, and then small pieces join a neighbour, at the worst seams first.

use std::ops::Range;

use super::seams::Seam;
use crate::base::Error;
use crate::budget::cuts::Level;
use crate::budget::flow::Flow;
use crate::budget::join;
use crate::budget::meter::{FULL, Load, Meter};
use crate::budget::search::{Goal, Search};
use crate::budget::sections::Sections;
use crate::budget::slice::Span;
use crate::document::BlockKind;

/// After this many halvings the middle seam is taken, which keeps the work in proportion whatever the ranks are.
const MAX_HALVINGS: usize = 40;
/// When a small piece takes text from its neighbour it may grow to this, which leaves the neighbour enough.
const MOST_AFTER_SHIFT: Load = FULL / 4 * 3;

#[derive(Clone, Default)]
pub(super) struct Piece {
    pub span: Span,
    /// The innermost section that all of it is in.
    pub section: Option<usize>,
    /// Where the text of its section starts, before which nothing is repeated.
    floor: usize,
    chars: usize,
    has_text: bool,
}

impl Piece {
    pub fn opens(&self) -> bool {
        self.span.range.start <= self.floor
    }

    fn is_under(&self, least: usize) -> bool {
        self.chars < least || !self.has_text
    }

    /// A piece of the same section, yet to be measured.
    fn over(&self, range: Range<usize>) -> Self {
        Self { span: Span::standalone(range), ..self.clone() }
    }
}

pub(super) struct Planner<'a> {
    pub flow: &'a Flow,
    pub sections: &'a Sections,
    pub meter: &'a Meter,
    pub header: String,
    seams: Vec<Seam>,
    /// The load of the header.
    base: Load,
    /// In the meter's own units.
    overlap: usize,
    /// About how many characters a chunk holds.
    room: usize,
}

impl<'a> Planner<'a> {
    pub fn new(
        flow: &'a Flow,
        sections: &'a Sections,
        seams: Vec<Seam>,
        meter: &'a Meter,
        header: String,
        overlap: usize,
        room: usize,
    ) -> Result<Self, Error> {
        Ok(Self { flow, sections, meter, base: meter.load(&header)?.min(FULL), header, seams, overlap, room })
    }

    /// A section that fits, with its subsections, is one piece. Otherwise its own text and each subsection are apart.
    /// Then those under `least` characters join a neighbour.
    pub fn pieces(&self, least: usize) -> Result<Vec<Piece>, Error> {
        let mut pieces = Vec::new();
        // The first block that is in no piece yet.
        let mut next = 0;
        for (index, section) in self.sections.0.iter().enumerate() {
            // A heading with no text of its own leads what follows.
            let leads = section.level > 0 && section.own.len() == 1 && index + 1 < self.sections.0.len();
            if section.own.start < next || (leads && section.own.end == section.end) {
                continue;
            }
            let blank = Piece { section: Some(index), floor: self.flow.range_of(next).start, ..Piece::default() };
            if let Some(whole) = self.fit(blank.over(self.positions(&(next..section.end))))? {
                pieces.push(whole);
                next = section.end;
            } else if !leads {
                // The next chunk would repeat all of a piece that is shorter than the overlap.
                let least = least.max(self.overlap);
                let own = self.merge(self.halve(next..section.own.end, &blank)?, least)?;
                pieces.extend(self.even_out(own, least)?);
                next = section.own.end;
            }
        }
        self.even_out(self.merge(pieces, least)?, 0)
    }

    pub fn compose(&self, span: &Span) -> String {
        join([&self.header, &self.flow.write(span)])
    }

    /// The piece with as much before it as `overlap` asks for, back to `previous` at most.
    pub fn with_overlap(&self, piece: &Piece, previous: usize) -> Result<Span, Error> {
        let own = &piece.span;
        let from = |start: usize| Span { range: start..own.range.end, ..own.clone() };
        if self.overlap == 0 || piece.opens() {
            return Ok(own.clone());
        }
        let mut limit = self.meter.share(self.overlap);
        // What is repeated may take more room in a chunk than by itself, and then half as much is tried.
        for _ in 0..2 {
            let goal = Goal { limit, enough: limit / 2, must_fill: false };
            let search = Search { flow: self.flow, meter: self.meter, goal, compose: &|span| self.flow.write(span) };
            let before = Span { range: previous.max(piece.floor)..own.range.start, ..Span::default() };
            let longer = from(search.tail(&before)?.span.range.start);
            if self.meter.load(&self.compose(&longer))? <= FULL {
                return Ok(longer);
            }
            limit /= 2;
        }
        Ok(own.clone())
    }

    fn positions(&self, blocks: &Range<usize>) -> Range<usize> {
        self.flow.range_of(blocks.start).start..self.flow.range_of(blocks.end - 1).end
    }

    /// What a piece may take, which leaves room for the overlap before it.
    fn limit(&self, piece: &Piece) -> Load {
        if piece.opens() {
            FULL
        } else {
            FULL.saturating_sub(self.meter.share(self.overlap)).max(self.base.midpoint(FULL))
        }
    }

    /// The piece, measured, if it fits. The work is bounded by the budget and not by the piece.
    fn fit(&self, piece: Piece) -> Result<Option<Piece>, Error> {
        let (Range { start, end }, limit) = (piece.span.range.clone(), self.limit(&piece));
        let mut reach = self.room;
        while reach < (end - start) / 2 {
            reach *= 2;
            if self.meter.load(&self.compose(&Span { range: start..start + reach, ..piece.span.clone() }))? > limit {
                return Ok(None);
            }
        }
        let text = self.flow.write(&piece.span);
        Ok((self.meter.load(&join([&self.header, &text]))? <= limit).then(|| self.measured(piece, &text)))
    }

    fn measured(&self, piece: Piece, text: &str) -> Piece {
        let mut blocks = self.flow.blocks()[self.flow.blocks_in(&piece.span.range)].iter();
        let has_text = blocks.any(|block| !matches!(block.kind, BlockKind::Heading(..) | BlockKind::Rule));
        Piece { chars: text.chars().count(), has_text, ..piece }
    }

    fn halve(&self, blocks: Range<usize>, blank: &Piece) -> Result<Vec<Piece>, Error> {
        let (mut pieces, mut waiting) = (Vec::new(), vec![(blocks, 0)]);
        while let Some((blocks, halvings)) = waiting.pop() {
            if let Some(piece) = self.fit(blank.over(self.positions(&blocks)))? {
                pieces.push(piece);
                continue;
            }
            match self.best_cut(&blocks, blank, halvings < MAX_HALVINGS)? {
                Some(at) => waiting.extend([(at..blocks.end, halvings + 1), (blocks.start..at, halvings + 1)]),
                None => self.cut_inside(&blocks, blank, &mut pieces)?,
            }
        }
        Ok(pieces)
    }

    /// The block that starts the second half, unless all are glued.
    fn best_cut(&self, blocks: &Range<usize>, blank: &Piece, by_rank: bool) -> Result<Option<usize>, Error> {
        let open = || (blocks.start + 1..blocks.end).filter(|&at| !self.seams[at].is_glued());
        let off_centre = |at: &usize| at.abs_diff(blocks.start.midpoint(blocks.end));
        let Some(best) = open().max_by_key(|&at| self.seams[at]).filter(|_| by_rank) else {
            return Ok(open().min_by_key(off_centre));
        };
        // Where the text gives no reason for one seam over another, two chunks are better than three.
        let suffices = |at: usize| {
            let fits = |half| self.fit(blank.over(self.positions(&half))).map(|piece| piece.is_some());
            Ok::<_, Error>(fits(blocks.start..at)? && fits(at..blocks.end)?)
        };
        let central = open().filter(|&at| self.seams[at].ties_with(self.seams[best])).min_by_key(off_centre);
        Ok(match central {
            Some(central) if central != best && suffices(central)? && !suffices(best)? => Some(central),
            _ => Some(best),
        })
    }

    /// Divides blocks that belong together, and are too long for one chunk.
    fn cut_inside(&self, blocks: &Range<usize>, blank: &Piece, pieces: &mut Vec<Piece>) -> Result<(), Error> {
        let mut rest = self.positions(blocks);
        // Code or a table can stay whole if it needs only the last sentence of its lead-in.
        let lead =
            (blocks.len() > 1).then(|| self.flow.range_of(blocks.end - 2)).filter(|lead| lead.len() / 4 <= self.room);
        let cuts = lead.map(|lead| self.flow.fine_cuts(&Span::standalone(lead))).unwrap_or_default();
        let last = cuts.iter().rfind(|cut| cut.level == Level::Sentence && cut.at - rest.start > self.room / 5);
        let tail = last.map(|cut| self.fit(blank.over(cut.at..rest.end))).transpose()?.flatten();
        rest.end = tail.as_ref().map_or(rest.end, |tail| tail.span.range.start);
        while !rest.is_empty() {
            let head = |limit: Load| {
                // A whole block matters more to retrieval than a full chunk, so half of the room is enough.
                let goal = Goal { limit, enough: self.base.midpoint(limit), must_fill: false };
                let search = Search { flow: self.flow, meter: self.meter, goal, compose: &|span| self.compose(span) };
                search.head(&Span::standalone(rest.clone())).map(|fit| fit.span)
            };
            let limit = self.limit(&blank.over(rest.clone()));
            let mut span = head(limit)?;
            if limit < FULL && (span.range.is_empty() || !span.simple.is_empty()) {
                span = head(FULL)?;
            }
            if span.range.is_empty() {
                return Err(self.meter.too_small(if self.header.is_empty() { "its own marks" } else { "the header" }));
            }
            rest.start = span.range.end;
            let text = self.flow.write(&span);
            pieces.push(self.measured(Piece { span, ..blank.clone() }, &text));
        }
        pieces.extend(tail);
        Ok(())
    }

    /// The seam that a piece starts at, if it starts with a block.
    fn seam_before(&self, position: usize) -> Option<Seam> {
        let block = self.flow.blocks_in(&(position..position + 1)).start;
        (self.flow.range_of(block).start == position).then(|| self.seams[block])
    }

    /// Two neighbours as one piece, yet to be measured.
    fn union(&self, left: &Piece, right: &Piece) -> Piece {
        let upwards = |piece: &Piece| std::iter::successors(piece.section, |&inner| self.sections.0[inner].parent);
        let simple = if left.span.simple.is_empty() { &right.span.simple } else { &left.span.simple };
        Piece {
            span: Span { simple: simple.clone(), ..Span::standalone(left.span.range.start..right.span.range.end) },
            section: upwards(left).find(|&section| upwards(right).any(|other| other == section)),
            ..left.clone()
        }
    }

    fn merge(&self, mut pieces: Vec<Piece>, least: usize) -> Result<Vec<Piece>, Error> {
        let mut order: Vec<_> = (1..pieces.len()).collect();
        order.sort_by_cached_key(|&right| {
            // The end of a long section would lose its heading by joining the next section.
            let loses_heading = pieces[right].opens() && !pieces[right - 1].opens();
            self.seam_before(pieces[right].span.range.start).unwrap_or_default().0
                + Seam::HANDICAP * u64::from(loses_heading)
        });
        // Pieces that have merged are a run, which is kept in its first. Each end of a run knows the other.
        let mut other_end: Vec<_> = (0..pieces.len()).collect();
        for right in order {
            let (left, last) = (other_end[right - 1], other_end[right]);
            if (pieces[left].is_under(least) || pieces[right].is_under(least))
                && let Some(both) = self.fit(self.union(&pieces[left], &pieces[right]))?
            {
                (pieces[left], pieces[right]) = (both, Piece::default());
                (other_end[left], other_end[last]) = (last, left);
            }
        }
        pieces.retain(|piece| !piece.span.range.is_empty());
        Ok(pieces)
    }

    /// Moves the cut beside each piece that is still small, so that it takes some of its neighbour's text.
    fn even_out(&self, mut pieces: Vec<Piece>, least: usize) -> Result<Vec<Piece>, Error> {
        for place in 1..pieces.len() {
            let (left, right) = (&pieces[place - 1], &pieces[place]);
            let Some(small) = [right, left].into_iter().find(|piece| piece.is_under(least)) else { continue };
            let both = self.union(left, right);
            let enough = self.base + FULL / self.room as u64 * least.clamp(self.room / 5, self.room) as u64;
            let goal = Goal { limit: MOST_AFTER_SHIFT.min(self.limit(right)), enough, must_fill: false };
            let search = Search { flow: self.flow, meter: self.meter, goal, compose: &|span| self.compose(span) };
            let Range { start, end } = both.span.range;
            let whole = Span::standalone(start..end);
            let at = match right.is_under(least) {
                true => search.tail(&whole)?.span.range.start,
                false => search.head(&whole)?.span.range.end,
            };
            // Only a very small piece is worth cutting a block for.
            let is_good = |seam: Option<Seam>| seam.map_or(small.is_under(least / 2), |seam| !seam.is_glued());
            if (start + 1..end).contains(&at)
                && is_good(self.seam_before(at))
                && let Some(first) = self.fit(if at < left.span.range.end { left } else { &both }.over(start..at))?
                && let Some(second) = self.fit(if at < left.span.range.end { &both } else { right }.over(at..end))?
                && !first.is_under(least)
                && !second.is_under(least)
            {
                (pieces[place - 1], pieces[place]) = (first, second);
            }
        }
        Ok(pieces)
    }
}
