//! Fits a document into a budget. Every cut is made in the blocks, never in a finished string, and the text that is
//! returned is the text that was measured.

mod bm25;
mod chunks;
mod cursor;
mod cuts;
mod digest;
mod flow;
pub(crate) mod header;
mod meter;
mod outline;
mod query;
mod search;
mod sections;
mod slice;
mod truncate;

use std::cell::OnceCell;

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
use truncate::{Cutter, Part};

use crate::base::Error;
use crate::document::Reading;
use crate::render::render;
use crate::types::{Extraction, Keep, Options, Warning, WarningCode};

/// A page that has been read, ready to give any part of itself.
pub(crate) struct Pager<'a> {
    reading: &'a Reading,
    options: &'a Options,
    header: String,
    whole: String,
    total_chars: usize,
    meter: Option<Meter>,
    cutting: OnceCell<Result<(Flow<'a>, Fingerprint), Error>>,
    ranking: OnceCell<Ranking>,
}

impl<'a> Pager<'a> {
    pub fn new(reading: &'a Reading, options: &'a Options) -> Result<Self, Error> {
        Self::with_header(reading, options, header::write(options.header, &reading.metadata, options.format))
    }

    pub fn with_header(reading: &'a Reading, options: &'a Options, header: String) -> Result<Self, Error> {
        let body = render(&reading.blocks, options.format);
        let whole = if header.is_empty() { body } else { join([&header, &body]) };
        let (total_chars, meter) = (whole.chars().count(), Meter::of(options)?);
        Ok(Self {
            reading,
            options,
            header,
            whole,
            total_chars,
            meter,
            cutting: OnceCell::new(),
            ranking: OnceCell::new(),
        })
    }

    /// The part that starts at `cursor`, or the first. `is_paging` says that the caller means to read on.
    pub fn part(&self, cursor: Option<&str>, is_paging: bool) -> Result<Extraction, Error> {
        let part = match &self.meter {
            Some(meter) if cursor.is_some() || meter.load(&self.whole)? > FULL => self.cut(meter, cursor, is_paging)?,
            None if cursor.is_some() => return Err(Cursor::foreign()),
            _ => Part { content: self.whole.clone(), next_cursor: None, is_simplified: false },
        };
        let mut extraction = self.reading.extraction(part.content, self.total_chars, part.next_cursor);
        extraction.warnings.extend(part.is_simplified.then(simplified));
        if self.ranking.get().is_some_and(|ranking| !ranking.has_match) {
            let message = "no word of `query` is in the content, so it is given from its start; try other words";
            extraction.warnings.push(Warning::new(WarningCode::QueryUnmatched, message));
        }
        Ok(extraction)
    }

    fn cut(&self, meter: &Meter, cursor: Option<&str>, is_paging: bool) -> Result<Part, Error> {
        let prepare = || {
            let flow = Flow::new(&self.reading.blocks, self.options.format, meter)?;
            Ok((flow, Fingerprint::of_reading(&self.whole, self.options)))
        };
        let (flow, source) = self.cutting.get_or_init(prepare).as_ref().map_err(Error::clone)?;
        let is_paging = is_paging || cursor.is_some();
        let cutter = Cutter { flow, meter, header: &self.header, source: *source, is_paging };
        let cursor = cursor.map(|cursor| Cursor::read(cursor, *source)).transpose()?;
        if let Some(question) = &self.options.query {
            return self.ranking.get_or_init(|| Ranking::new(flow, question, meter.limit())).part(&cutter, cursor);
        }
        match (cursor, self.options.keep) {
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
