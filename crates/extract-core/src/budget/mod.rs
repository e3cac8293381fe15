//! Fits a document into a budget. Every cut is made in the blocks, never in a finished string, and the text that is
//! returned is the text that was measured.

mod bm25;
pub(crate) mod changes;
mod chunks;
mod cursor;
mod cuts;
mod digest;
mod extents;
mod flow;
pub(crate) mod header;
mod meter;
mod outline;
mod query;
mod search;
mod sections;
mod slice;
mod truncate;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub use chunks::Chunk;
pub(crate) use chunks::divide;
use cursor::{Cursor, Fingerprint};
pub(crate) use digest::gather;
pub use digest::{Digest, DigestPage};
use flow::Flow;
use meter::FULL;
pub(crate) use meter::Meter;
pub(crate) use outline::{Wanted, survey};
use query::Ranking;
pub(crate) use sections::heading_text;
use slice::Span;
use truncate::{Cutter, Part};

use crate::base::Error;
use crate::document::Reading;
use crate::render::render;
use crate::types::{Block, Extraction, Include, Keep, Options, Warning, WarningCode};

/// A page that has been read, ready to give any part of itself.
pub(crate) struct Pager {
    reading: Arc<Reading>,
    header: String,
    whole: String,
    pub total_chars: usize,
    cutting: OnceLock<Result<(Flow, Fingerprint), Error>>,
    ranking: OnceLock<Ranking>,
}

impl Pager {
    pub fn new(reading: Reading, options: &Options) -> Self {
        let header = header::write(options.header, &reading.metadata, options.format);
        Self::with_header(reading.into(), options, header)
    }

    pub fn with_header(reading: Arc<Reading>, options: &Options, header: String) -> Self {
        let body = render(&reading.blocks, options.format);
        let whole = if header.is_empty() { body } else { join([&header, &body]) };
        let total_chars = whole.chars().count();
        Self { reading, header, whole, total_chars, cutting: OnceLock::new(), ranking: OnceLock::new() }
    }

    /// The whole content, for options that set no budget.
    pub fn whole(self, options: &Options) -> Extraction {
        let blocks = self.blocks(&self.whole, &[], options);
        Extraction { blocks, ..self.reading.extraction(self.whole, self.total_chars, None) }
    }

    /// If they are asked for, the blocks of `content`, which has these spans or else the whole document.
    fn blocks(&self, content: &str, spans: &[Span], options: &Options) -> Option<Vec<Block>> {
        options.include.contains(&Include::Blocks).then(|| {
            let stretches = match self.cutting.get() {
                Some(Ok((flow, _))) if !spans.is_empty() => spans.iter().map(|span| flow.slice(span)).collect(),
                _ => vec![self.reading.blocks.iter().map(Cow::Borrowed).collect()],
            };
            extents::of(content, &self.header, &stretches, options.format)
        })
    }

    /// The part that starts at the `cursor` option, or the first. The other options are those that it was made with.
    /// `is_paging` says that the caller means to read on.
    pub fn part(&self, options: &Options, is_paging: bool) -> Result<Extraction, Error> {
        let (part, warnings) = self.text(options, is_paging)?;
        let blocks = self.blocks(&part.content, &part.spans, options);
        let mut extraction =
            Extraction { blocks, ..self.reading.extraction(part.content, self.total_chars, part.next_cursor) };
        extraction.warnings.extend(warnings);
        Ok(extraction)
    }

    /// The text of [`Self::part`], and the warnings about how it was cut.
    pub fn text(&self, options: &Options, is_paging: bool) -> Result<(Part, Vec<Warning>), Error> {
        let has_cursor = options.cursor.is_some();
        let part = match Meter::of(options)? {
            Some(meter) if has_cursor || meter.load(&self.whole)? > FULL => self.cut(&meter, options, is_paging)?,
            None if has_cursor => return Err(Cursor::foreign()),
            _ => Part { content: self.whole.clone(), next_cursor: None, is_simplified: false, spans: Vec::new() },
        };
        let mut warnings = Vec::from_iter(part.is_simplified.then(simplified));
        if self.ranking.get().is_some_and(|ranking| !ranking.has_match) {
            let message = "no word of `query` is in the content, so it is given from its start; try other words";
            warnings.push(Warning::new(WarningCode::QueryUnmatched, message));
        }
        Ok((part, warnings))
    }

    /// What has changed in a part since `before`, unless the part itself says that better.
    pub fn changes(&self, before: &str, part: &str, options: &Options) -> Result<Option<String>, Error> {
        let Some(list) = changes::list(before, part, &self.whole, options.format) else { return Ok(None) };
        let load = Meter::of(options)?.map_or(Ok(0), |meter| meter.load(&list))?;
        Ok((load <= FULL).then_some(list))
    }

    fn cut(&self, meter: &Meter, options: &Options, is_paging: bool) -> Result<Part, Error> {
        let prepare = || {
            let flow = Flow::new(&self.reading, options.format, meter)?;
            Ok((flow, Fingerprint::of_reading(&self.whole, options)))
        };
        let (flow, source) = self.cutting.get_or_init(prepare).as_ref().map_err(Error::clone)?;
        let is_paging = is_paging || options.cursor.is_some();
        let cutter = Cutter { flow, meter, header: &self.header, source: *source, is_paging };
        let cursor = options.cursor.as_deref().map(|cursor| Cursor::read(cursor, *source)).transpose()?;
        if let Some(question) = &options.query {
            return self.ranking.get_or_init(|| Ranking::new(flow, question, meter.limit())).part(&cutter, cursor);
        }
        match (cursor, options.keep) {
            (None, Keep::Head) => cutter.head(0..flow.end()),
            (None, Keep::Ends) => cutter.ends(),
            (Some(Cursor { from, done }), _) => {
                let to = flow.end().checked_sub(done).filter(|&to| from < to).ok_or_else(Cursor::foreign)?;
                cutter.head(from..to)
            }
        }
    }
}

/// Puts a blank line between the texts that are not empty.
fn join<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> String {
    texts.into_iter().filter(|text| !text.as_ref().is_empty()).fold(String::new(), |mut joined, text| {
        joined.extend([if joined.is_empty() { "" } else { "\n\n" }, text.as_ref()]);
        joined
    })
}

fn simplified() -> Warning {
    let message = "a link, image, formula or table was too long for the budget, and is written as text with no \
                   address; raise the budget to have it whole";
    Warning::new(WarningCode::Simplified, message)
}
