//! Many pages under one budget.

use std::collections::HashSet;
use std::sync::Arc;

use super::meter::{FULL, Load, Meter};
use super::sections::{Sections, heading_text};
use super::truncate::MARKER;
use super::{Pager, header, join};
use crate::base::schema::record;
use crate::base::{Error, ErrorKind};
use crate::document::{Block, BlockKind, Reading};
use crate::render::{remark, render};
use crate::types::{Format, Options, Warning};

/// Shorter text, such as a price or "Yes", means something else on each page that has it.
const MIN_REPEATED_BYTES: usize = 24;

record! {
    /// Several pages as one text.
    Digest {
        /// Each page under its title and source, in input order.
        content: String,
        /// The length of `content` in Unicode scalar values.
        chars: usize,
        /// The length that `content` would have with no budget.
        total_chars: usize,
        /// Whether the budget cut any page.
        truncated: bool,
        /// What became of each page, in input order.
        pages: Vec<DigestPage>,
    }
}

record! {
    /// One page's part in a [`Digest`].
    DigestPage {
        /// The page's address.
        url: Option<String>,
        /// The page's title.
        title: Option<String>,
        /// How many characters of the digest are this page's.
        chars: usize,
        /// Whether the budget cut this page.
        truncated: bool,
        /// Why the page could not be read, and is not in the digest.
        error: Option<String>,
        /// What may make this page's text less than the page seems to hold.
        warnings: Vec<Warning>,
    }
}

/// A page that could be read.
struct Entry {
    /// Among the input pages.
    index: usize,
    reading: Arc<Reading>,
    header: String,
    whole: String,
    /// The loads of the page with none of its text and with all of it, each with a separator.
    least: Load,
    most: Load,
}

/// Each page comes with what to call its source if it has no address.
pub(crate) fn gather(
    readings: impl Iterator<Item = (Result<Reading, String>, Option<String>)>,
    options: &Options,
    meter: &Meter,
) -> Result<Digest, Error> {
    let (mut pages, mut entries, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for (index, (reading, name)) in readings.enumerate() {
        let mut page =
            DigestPage { url: None, title: None, chars: 0, truncated: false, error: None, warnings: Vec::new() };
        match reading {
            Err(error) => page.error = Some(error),
            Ok(mut reading) => {
                page.url = reading.metadata.url.as_ref().map(url::Url::to_string);
                page.title.clone_from(&reading.metadata.title);
                let source = page.url.clone().or(name).unwrap_or_else(|| format!("page {}", index + 1));
                let fields = [("Title: ", page.title.as_deref()), ("Source: ", Some(&source))];
                let header = header::labelled(&fields, options.format);
                reading.blocks = without_repeats(std::mem::take(&mut reading.blocks), page.title.as_deref(), &mut seen);
                let whole = join([&header, &render(&reading.blocks, options.format)]);
                let separator = if entries.is_empty() { "" } else { separator(options.format) };
                let most = meter.load(&[separator, &whole].concat())?;
                let least =
                    meter.load(&[separator, &join([&header, &remark(MARKER, options.format)])].concat())?.min(most);
                entries.push(Entry { index, reading: reading.into(), header, whole, least, most });
            }
        }
        pages.push(page);
    }

    let whole = entries.iter().map(|entry| &*entry.whole).collect::<Vec<_>>().join(separator(options.format));
    // Tokens do not add up exactly where texts meet, so the result is measured, and made again if it is over.
    let mut allowed = if meter.load(&whole)? <= FULL { Load::MAX } else { FULL };
    let mut cutback = FULL / 200;
    loop {
        let content = share_out(&entries, &mut pages, allowed, options, meter)?;
        if meter.load(&content)? <= FULL {
            let truncated = pages.iter().any(|page| page.truncated);
            let (chars, total_chars) = (content.chars().count(), whole.chars().count());
            return Ok(Digest { content, chars, total_chars, truncated, pages });
        }
        (allowed, cutback) = (FULL.saturating_sub(cutback), cutback * 2);
        if allowed == 0 {
            return Err(too_small(meter, entries.len()));
        }
    }
}

fn separator(format: Format) -> &'static str {
    if format == Format::Html { "\n\n<hr/>\n\n" } else { "\n\n---\n\n" }
}

fn too_small(meter: &Meter, pages: usize) -> Error {
    meter.too_small(&format!("the titles and sources of {pages} pages"))
}

/// The shortest pages go first, and each may take an equal share of what the ones before it left.
fn share_out(
    entries: &[Entry],
    pages: &mut [DigestPage],
    allowed: Load,
    options: &Options,
    meter: &Meter,
) -> Result<String, Error> {
    let reserved = entries.iter().try_fold(allowed, |left, entry| left.checked_sub(entry.least));
    let mut spare = reserved.ok_or_else(|| too_small(meter, entries.len()))?;
    let mut order: Vec<_> = (0..entries.len()).collect();
    order.sort_by_cached_key(|&place| entries[place].most - entries[place].least);
    let mut texts = vec![String::new(); entries.len()];
    for (done, &place) in order.iter().enumerate() {
        let (entry, page) = (&entries[place], &mut pages[entries[place].index]);
        let share = entry.least.saturating_add(spare / (entries.len() - done) as Load);
        let separator = if place == 0 { "" } else { separator(options.format) };
        (page.truncated, page.warnings) = (entry.most > share, entry.reading.warnings.clone());
        let text = if page.truncated {
            let options = scaled(options, share.saturating_sub(meter.load(separator)?));
            match Pager::with_header(Arc::clone(&entry.reading), &options, entry.header.clone()).part(&options, false) {
                Ok(part) => {
                    (page.truncated, page.warnings) = (part.truncated, part.warnings);
                    part.content
                }
                Err(error) if error.kind() == ErrorKind::BudgetTooSmall => {
                    join([&entry.header, &remark(MARKER, options.format)])
                }
                Err(error) => return Err(error),
            }
        } else {
            entry.whole.clone()
        };
        page.chars = text.chars().count();
        texts[place] = separator.to_owned() + &text;
        spare = spare.saturating_sub(meter.load(&texts[place])?.saturating_sub(entry.least));
    }
    Ok(texts.concat())
}

fn scaled(options: &Options, share: Load) -> Options {
    let scale = |limit: usize| ((limit as u128 * u128::from(share.min(FULL)) / u128::from(FULL)) as usize).max(1);
    Options { max_chars: options.max_chars.map(scale), max_tokens: options.max_tokens.map(scale), ..options.clone() }
}

/// Drops the headline, which the page's header gives, the text that earlier pages had, and headings left with none.
fn without_repeats(blocks: Vec<Block>, title: Option<&str>, seen: &mut HashSet<String>) -> Vec<Block> {
    let text_of = |block: &Block| {
        let is_text = !matches!(block.kind, BlockKind::Heading(..));
        let text = is_text.then(|| render([&Block::new(block.kind.clone(), block.node)], Format::Text));
        text.filter(|text| text.len() >= MIN_REPEATED_BYTES)
    };
    let texts: Vec<_> = blocks.iter().map(text_of).collect();
    let mut kept: Vec<_> = texts.iter().map(|text| text.as_ref().is_none_or(|text| !seen.contains(text))).collect();
    seen.extend(texts.into_iter().flatten());
    for section in Sections::of(&blocks).0.iter().rev().filter(|section| section.level > 0) {
        let under = &kept[section.own.start + 1..section.end];
        kept[section.own.start] = under.is_empty() || under.contains(&true);
    }
    if blocks.first().and_then(heading_text).is_some_and(|headline| Some(&*headline) == title) {
        kept[0] = false;
    }
    blocks.into_iter().zip(kept).filter_map(|(block, is_kept)| is_kept.then_some(block)).collect()
}
