//! Keeps the start, or both ends, of what does not fit.

use std::ops::Range;

use super::cursor::{Cursor, Fingerprint};
use super::flow::Flow;
use super::join;
use super::meter::{FULL, Meter};
use super::search::{Goal, Search, WELL_USED};
use super::slice::Span;
use crate::base::Error;
use crate::render::remark;

pub(crate) const MARKER: &str = "[… truncated]";

/// What one call returns of a document.
pub(crate) struct Part {
    pub content: String,
    pub next_cursor: Option<String>,
    pub is_simplified: bool,
    /// What it holds of the document, in order.
    pub spans: Vec<Span>,
}

pub(crate) struct Cutter<'a> {
    pub flow: &'a Flow,
    pub meter: &'a Meter,
    pub header: &'a str,
    pub source: Fingerprint,
    /// The caller reads part after part: the marker names the cursor, and no address is given up to fill a part.
    pub is_paging: bool,
}

impl Cutter<'_> {
    pub fn head(&self, range: Range<usize>) -> Result<Part, Error> {
        let none = Span::standalone(range.end..range.end);
        let head = self.head_before(range.start, &none, self.goal())?;
        self.part(&head, &none)
    }

    pub fn ends(&self) -> Result<Part, Error> {
        let end = self.flow.end();
        let (start, none) = (Span::standalone(0..0), Span::standalone(end..end));
        let overhead = self.meter.load(&self.compose(&start, &none))?.min(FULL);
        let mut head = self.head_before(0, &none, Goal::between(overhead, overhead.midpoint(FULL)))?;
        let compose = |tail: &Span| self.compose(&head, tail);
        let goal = Goal { enough: WELL_USED.midpoint(FULL), ..Goal::FILL };
        let search = Search { flow: self.flow, meter: self.meter, goal, compose: &compose };
        let tail = search.tail(&Span::standalone(head.range.end..end))?;
        if tail.load < WELL_USED || head.range.is_empty() {
            head = self.head_before(0, &tail.span, self.goal())?;
        }
        if head.range.is_empty() {
            return self.head(0..end);
        }
        self.part(&head, &tail.span)
    }

    pub fn goal(&self) -> Goal {
        Goal { must_fill: !self.is_paging, ..Goal::FILL }
    }

    fn head_before(&self, start: usize, tail: &Span, goal: Goal) -> Result<Span, Error> {
        let compose = |head: &Span| self.compose(head, tail);
        let search = Search { flow: self.flow, meter: self.meter, goal, compose: &compose };
        Ok(search.head(&Span { range: start..tail.range.start, ..Span::default() })?.span)
    }

    fn cursor(&self, head: &Span, tail: &Span) -> Option<String> {
        let cursor = Cursor { from: head.range.end, done: self.flow.end() - tail.range.start };
        (head.range.end < tail.range.start).then(|| cursor.write(self.source))
    }

    pub fn marker(&self, cursor: Option<&str>) -> String {
        match cursor {
            Some(cursor) if self.is_paging => {
                remark(&format!("[… truncated; continue with cursor {cursor}]"), self.flow.format)
            }
            Some(_) => remark(MARKER, self.flow.format),
            None => String::new(),
        }
    }

    fn compose(&self, head: &Span, tail: &Span) -> String {
        let marker = self.marker(self.cursor(head, tail).as_deref());
        join([self.header, &self.flow.write(head), &marker, &self.flow.write(tail)])
    }

    fn part(&self, head: &Span, tail: &Span) -> Result<Part, Error> {
        if head.range.is_empty() {
            return Err(self.too_small());
        }
        Ok(Part {
            content: self.compose(head, tail),
            next_cursor: self.cursor(head, tail),
            is_simplified: self.flow.is_simplified(head) || self.flow.is_simplified(tail),
            spans: vec![head.clone(), tail.clone()],
        })
    }

    pub fn too_small(&self) -> Error {
        self.meter.too_small(if self.header.is_empty() {
            "the truncation marker"
        } else {
            "the header and the truncation marker"
        })
    }
}
