//! Divides a document into pieces for retrieval.

use std::ops::Range;
use std::sync::Arc;

use super::flow::Flow;
use super::meter::{FULL, Load, Meter};
use super::search::{Fit, Goal, Search};
use super::sections::{Sections, heading_text};
use super::slice::Span;
use super::{header, join, simplified};
use crate::base::Error;
use crate::base::schema::record;
use crate::base::work::Allowance;
use crate::document::Reading;
use crate::types::{Options, Warning, WarningCode};

/// A section's chunks have this many bytes of headings and address, and of header, without drawing on what the page may
/// repeat. How many chunks a section gives is the caller's choice, so it pays for one.
const FREE_CONTEXT_BYTES: usize = 128;
const FREE_HEADER_BYTES: usize = 512;

record! {
    /// A piece of a page that can be read on its own.
    Chunk {
        /// The text, as Markdown or plain text.
        content: String,
        /// The headings that all of the text stands under, outermost first.
        headings: Vec<String>,
        /// The page's address, with the fragment of the nearest of those headings that has one.
        url: Option<String>,
        /// The length of `content` in Unicode scalar values.
        chars: usize,
        /// The length of `content` in tokens, if `max_tokens` is set.
        tokens: Option<usize>,
        /// The page's warnings, and any about this chunk.
        warnings: Vec<Warning>,
        /// The page's confidence, from 0 to 1.
        confidence: f64 = "crate::types::unrated",
    }
}

struct Chunker<'a> {
    reading: &'a Reading,
    flow: Flow,
    sections: Sections,
    meter: &'a Meter,
    header: String,
    overlap: Load,
    repeats: Allowance,
    /// The last section that has paid.
    paid: Option<usize>,
    chunks: Vec<Chunk>,
}

/// A section that fits, with its subsections, is one chunk. Otherwise its own text and each subsection are apart.
pub(crate) fn divide(reading: &Arc<Reading>, options: &Options, meter: &Meter) -> Result<Vec<Chunk>, Error> {
    let mut chunker = Chunker {
        reading,
        flow: Flow::new(reading, options.format, meter)?,
        sections: Sections::of(&reading.blocks),
        meter,
        header: header::write(options.header, &reading.metadata, options.format),
        overlap: meter.share(options.overlap),
        repeats: Allowance::of(reading.survey.repeats_left),
        paid: None,
        chunks: Vec::new(),
    };
    // The first block that is in no chunk yet.
    let mut next = 0;
    for index in 0..chunker.sections.0.len() {
        let section = &chunker.sections.0[index];
        let (own, end) = (section.own.clone(), section.end);
        if own.start < next {
            continue;
        }
        let whole = Span::standalone(chunker.positions(next..end));
        if meter.load(&chunker.compose(&whole))? <= FULL {
            chunker.push(&whole, index)?;
            next = end;
        } else if own.len() > 1 || own.end == end {
            chunker.split(chunker.positions(next..own.end), index)?;
            next = own.end;
        }
        // Otherwise the heading has no text of its own, and leads its first subsection.
    }
    Ok(chunker.chunks)
}

impl Chunker<'_> {
    fn positions(&self, blocks: Range<usize>) -> Range<usize> {
        self.flow.range_of(blocks.start).start..self.flow.range_of(blocks.end - 1).end
    }

    fn compose(&self, span: &Span) -> String {
        join([&self.header, &self.flow.write(span)])
    }

    fn split(&mut self, range: Range<usize>, section: usize) -> Result<(), Error> {
        let mut last = range.start..range.start;
        while last.end < range.end {
            let mut fit = self.head(self.overlap_start(&last)?..range.end)?;
            if fit.span.range.end <= last.end {
                fit = self.head(last.end..range.end)?;
            }
            if fit.span.range.is_empty() {
                return Err(self.meter.too_small(if self.header.is_empty() { "its own marks" } else { "the header" }));
            }
            self.push(&fit.span, section)?;
            last = fit.span.range;
        }
        Ok(())
    }

    fn head(&self, range: Range<usize>) -> Result<Fit, Error> {
        let compose = |span: &Span| self.compose(span);
        let base = self.meter.load(&self.header)?.min(FULL);
        // A whole block matters more to retrieval than a full chunk, so half of the room for new text is enough.
        let goal = Goal { limit: FULL, enough: (base + self.overlap).min(FULL).midpoint(FULL), must_fill: false };
        Search { flow: &self.flow, meter: self.meter, goal, compose: &compose }.head(&Span::standalone(range))
    }

    fn overlap_start(&self, last: &Range<usize>) -> Result<usize, Error> {
        if self.overlap == 0 || last.is_empty() {
            return Ok(last.end);
        }
        let goal = Goal { limit: self.overlap, enough: self.overlap / 2, must_fill: false };
        let search = Search { flow: &self.flow, meter: self.meter, goal, compose: &|span| self.flow.write(span) };
        Ok(search.tail(&Span { range: last.clone(), ..Span::default() })?.span.range.start)
    }

    fn push(&mut self, span: &Span, section: usize) -> Result<(), Error> {
        if self.flow.slice(span).is_empty() {
            // All that was left was an image whose address is too long.
            let before = self.chunks.last_mut().filter(|before| !before.warnings.contains(&simplified()));
            if let Some(before) = before.filter(|_| self.flow.is_simplified(span)) {
                before.warnings.push(simplified());
            }
            return Ok(());
        }
        let was_out = self.repeats.is_out();
        let (headings, url) = self.context(section).unwrap_or_default();
        if self.repeats.is_out() {
            self.header.clear();
        }
        let content = self.compose(span);
        self.chunks.push(Chunk {
            headings,
            url,
            chars: content.chars().count(),
            confidence: self.reading.confidence,
            tokens: self.meter.tokens(&content)?,
            warnings: self
                .reading
                .warnings
                .iter()
                .cloned()
                .chain(self.flow.is_simplified(span).then(simplified))
                .chain((self.repeats.is_out() && !was_out).then(without_context))
                .collect(),
            content,
        });
        Ok(())
    }

    /// A section's headings and address, while the page can afford to repeat them.
    fn context(&mut self, section: usize) -> Option<(Vec<String>, Option<String>)> {
        let path = (!self.repeats.is_out()).then(|| self.sections.path(section))?;
        let anchor = path.iter().rev().find_map(|heading| self.reading.survey.anchors.get(heading));
        let url = match (self.reading.metadata.url.clone(), anchor) {
            (Some(mut url), Some(anchor)) => {
                url.set_fragment(Some(anchor));
                Some(url.into())
            }
            (url, anchor) => url.map(String::from).or(anchor.map(|anchor| format!("#{anchor}"))),
        };
        let headings: Vec<_> = path.iter().filter_map(|&heading| heading_text(&self.reading.blocks[heading])).collect();
        let bytes: usize = headings.iter().chain(&url).map(String::len).sum();
        let cost = bytes.saturating_sub(FREE_CONTEXT_BYTES) + self.header.len().saturating_sub(FREE_HEADER_BYTES);
        (self.paid.replace(section) == Some(section) || self.repeats.take(cost)).then_some((headings, url))
    }
}

fn without_context() -> Warning {
    let message = "this chunk and those after it have no headings, address or header, which would be many times the \
                   page's size";
    Warning::new(WarningCode::WorkLimit, message)
}
