//! Divides a document into pieces for retrieval. `docs/chunks.md` states the rules.

mod address;
mod landmarks;
mod notes;
mod offsets;
mod plan;
mod seams;

use std::collections::HashMap;
use std::sync::Arc;

use address::Citer;
pub(super) use landmarks::note as note_landmarks;
use notes::Notes;
use plan::{Piece, Planner};

use super::flow::Flow;
use super::meter::Meter;
use super::sections::{Sections, heading_text};
use super::{header, simplified};
use crate::base::Error;
use crate::base::fingerprint::fingerprint;
use crate::base::schema::record;
use crate::base::work::Allowance;
use crate::document::Reading;
use crate::types::{Options, Warning, WarningCode};

/// A section's chunks have this many bytes of headings and address, and of header or title, without drawing on what the
/// page may repeat. How many chunks a section gives is the caller's choice, so it pays for one.
const FREE_CONTEXT_BYTES: usize = 128;
const FREE_HEADER_BYTES: usize = 512;
/// About what a token of English is, for the sizes that need not be exact.
const CHARS_PER_TOKEN: usize = 4;
/// By default a chunk is small under a fifth of the budget, or else under two or three sentences.
const DEFAULT_MIN_CHARS: usize = 200;

record! {
    /// A piece of a page that can be read on its own.
    Chunk {
        /// The text, as Markdown or in the format asked for.
        content: String,
        /// The headings that all of the text stands under, outermost first.
        headings: Vec<String>,
        /// The page's address, with an anchor or a text fragment that leads to where the chunk starts.
        url: Option<String>,
        /// The length of `content` in Unicode scalar values.
        chars: usize,
        /// The length of `content` in tokens, if `max_tokens` is set.
        tokens: Option<usize>,
        /// The page's warnings, and any about this chunk.
        warnings: Vec<Warning>,
        /// The page's confidence, from 0 to 1.
        confidence: f64 = "crate::types::unrated",
        /// 32 hexadecimal digits that stay the same while the page's address and `content` do.
        id: String = "String::new",
        /// Its place among the page's chunks, from 0.
        index: usize = "usize::default",
        /// The page's title.
        title: Option<String> = "Option::default",
        /// Where its text starts in the content that `extract` gives with no budget, in Unicode scalar values.
        start: usize = "usize::default",
        /// Where it ends there.
        end: usize = "usize::default",
    }
}

/// Writes each piece with what it takes to find it again.
struct Writer<'a> {
    reading: &'a Reading,
    planner: Planner<'a>,
    citer: Citer<'a>,
    notes: Notes,
    repeats: Allowance,
    /// The last section that has paid.
    paid: Option<Option<usize>>,
    source: String,
    /// How many chunks have had each text.
    copies: HashMap<String, usize>,
    chunks: Vec<Chunk>,
}

/// `name` stands for the source of a page that has no address.
pub(crate) fn divide(
    reading: &Arc<Reading>,
    options: &Options,
    meter: &Meter,
    name: &str,
) -> Result<Vec<Chunk>, Error> {
    let by_tokens = options.max_tokens.map(|tokens| tokens.saturating_mul(CHARS_PER_TOKEN));
    let room = options.max_chars.into_iter().chain(by_tokens).min().unwrap_or(usize::MAX);
    let (sections, mut flow) = (Sections::of(&reading.blocks), Flow::new(reading, options.format, meter)?);
    let seams = seams::rank(&flow, &sections, &reading.survey, room);
    flow.prepare_for_chunks(seams.iter().map(|seam| seam.is_glued()).collect(), room);
    let header = header::write(options.header, &reading.metadata, options.format);
    let before = if header.is_empty() { 0 } else { header.chars().count() + "\n\n".len() };
    let planner = Planner::new(&flow, &sections, seams, meter, header, options.overlap, room)?;
    let pieces = planner.pieces(options.min_chars.unwrap_or(DEFAULT_MIN_CHARS.min(room / 5)))?;

    let source = reading.metadata.url.as_ref().map_or(name, |url| &url[..url::Position::AfterQuery]);
    let mut writer = Writer {
        reading,
        planner,
        citer: Citer::new(&flow, &sections, reading),
        notes: Notes::of(&reading.blocks),
        repeats: Allowance::of(reading.survey.repeats_left),
        paid: None,
        source: fingerprint(source.as_bytes()),
        copies: HashMap::new(),
        chunks: Vec::new(),
    };
    let mut previous = 0;
    for piece in &pieces {
        writer.write(piece, std::mem::replace(&mut previous, piece.span.range.start))?;
    }
    offsets::convert(&flow, before, &mut writer.chunks);
    // Or a page that was not what it seemed would vanish from an index with no word.
    if writer.chunks.is_empty() && reading.warnings.iter().any(|warning| warning.code != WarningCode::EmptyContent) {
        writer.push(String::new(), Vec::new(), reading.metadata.url.clone().map(String::from))?;
    }
    Ok(writer.chunks)
}

impl Writer<'_> {
    /// Leaves the chunk's `start` and `end` as positions. `previous` is where the piece before starts.
    fn write(&mut self, piece: &Piece, previous: usize) -> Result<(), Error> {
        let flow = self.planner.flow;
        if flow.slice(&piece.span).is_empty() {
            // All that was left was an image whose address is too long.
            let before = self.chunks.last_mut().filter(|before| !before.warnings.contains(&simplified()));
            if let Some(before) = before.filter(|_| flow.is_simplified(&piece.span)) {
                before.warnings.push(simplified());
            }
            return Ok(());
        }
        let was_out = self.repeats.is_out();
        let (headings, url) = self.context(piece).unwrap_or_default();
        if self.repeats.is_out() {
            self.planner.header.clear();
        }
        let span = self.planner.with_overlap(piece, previous)?;
        let content = self.notes.add(self.planner.compose(&span), flow, &span, self.planner.meter, &self.repeats)?;
        let own = flow.is_simplified(&span).then(simplified).into_iter();
        let warnings = own.chain((self.repeats.is_out() && !was_out).then(without_context));
        let chunk = self.push(content, headings, url)?;
        chunk.warnings.extend(warnings);
        (chunk.start, chunk.end) = (span.range.start, span.range.end);
        Ok(())
    }

    fn push(&mut self, content: String, headings: Vec<String>, url: Option<String>) -> Result<&mut Chunk, Error> {
        let of_text = fingerprint([&*self.source, &content].concat().as_bytes());
        let copy = self.copies.entry(of_text.clone()).and_modify(|count| *count += 1).or_default();
        let is_affordable = |title: &&String| self.repeats.take(title.len().saturating_sub(FREE_HEADER_BYTES));
        let index = self.chunks.len();
        self.chunks.push(Chunk {
            id: if *copy == 0 { of_text } else { fingerprint(format!("{copy}:{of_text}").as_bytes()) },
            index,
            title: self.reading.metadata.title.as_ref().filter(is_affordable).cloned(),
            headings,
            url,
            chars: content.chars().count(),
            tokens: self.planner.meter.tokens(&content)?,
            warnings: self.reading.warnings.clone(),
            confidence: self.reading.confidence,
            start: 0,
            end: 0,
            content,
        });
        Ok(&mut self.chunks[index])
    }

    /// A piece's headings and address, while the page can afford to repeat them.
    fn context(&mut self, piece: &Piece) -> Option<(Vec<String>, Option<String>)> {
        let path = piece.section.map(|section| self.planner.sections.path(section)).unwrap_or_default();
        let (url, quoted) = (!self.repeats.is_out()).then(|| self.citer.cite(&piece.span.range, &path))?;
        let headings: Vec<_> = path.iter().filter_map(|&heading| heading_text(&self.reading.blocks[heading])).collect();
        let bytes = headings.iter().chain(&url).map(String::len).sum::<usize>().saturating_sub(quoted);
        let header = self.planner.header.len();
        let cost = bytes.saturating_sub(FREE_CONTEXT_BYTES) + header.saturating_sub(FREE_HEADER_BYTES);
        let has_paid = self.paid.replace(piece.section) == Some(piece.section) && !piece.opens();
        (has_paid || self.repeats.take(cost)).then_some((headings, url))
    }
}

fn without_context() -> Warning {
    let message = "this chunk and those after it have no headings, address or header, which would be many times the \
                   page's size";
    Warning::new(WarningCode::WorkLimit, message)
}
