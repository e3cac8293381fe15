//! Gives a chunk an address that opens the page where the chunk starts.

use std::ops::Range;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::base::text::is_cjk;
use crate::base::work::Allowance;
use crate::budget::flow::{Content, Flow, Leaf, floor, stretches};
use crate::budget::sections::Sections;
use crate::document::{BlockKind, Reading, RunKind, Style};

/// A quotation is tried at each of these lengths in bytes, until it is one that the page has not had yet.
const QUOTE_LENGTHS: [usize; 3] = [30, 80, 200];
/// Shorter words may be in the site's menus too, or be a label of our own.
const MIN_QUOTE_BYTES: usize = 16;
/// No word that a quotation must end with is longer.
const MAX_WORD_BYTES: usize = 120;
/// How many paragraphs, cells or lines at a chunk's start are tried.
const MAX_TRIES: usize = 8;
/// How many times over the page's text may be searched for earlier copies of quotations.
const MAX_SEARCHES: u64 = 256;

pub(super) struct Citer<'a> {
    flow: &'a Flow,
    sections: &'a Sections,
    reading: &'a Reading,
    /// The text before `read`, in lower case, since browsers look for a quotation in any case.
    earlier: String,
    read: usize,
    searches: Allowance,
}

impl<'a> Citer<'a> {
    pub fn new(flow: &'a Flow, sections: &'a Sections, reading: &'a Reading) -> Self {
        let searches = Allowance::of(MAX_SEARCHES * flow.end() as u64);
        Self { flow, sections, reading, earlier: String::new(), read: 0, searches }
    }

    /// The address of a range, and how many of its bytes quote the text. `path` has the headings over all of it.
    pub fn cite(&mut self, range: &Range<usize>, path: &[usize]) -> (Option<String>, usize) {
        let (flow, survey, blocks) = (self.flow, &self.reading.survey, self.flow.blocks_in(range));
        let sequel = survey.sequels.iter().rfind(|(first, _)| *first <= blocks.start);
        let (top, url) = sequel.map_or((0, &self.reading.metadata.url), |(first, url)| (*first, url));
        let anchor = |block: usize| survey.anchors.get(&block).filter(|_| block >= top);

        let is_heading = |&block: &usize| matches!(flow.blocks()[block].kind, BlockKind::Heading(..));
        let leading = blocks.start..blocks.start + blocks.clone().take_while(is_heading).count().max(1);
        let at_start = path.iter().rev().copied().filter(|heading| leading.contains(heading)).chain(leading.clone());
        let own = at_start.filter(|_| flow.range_of(blocks.start).start == range.start).find_map(anchor);
        let around = self.sections.0.partition_point(|section| section.own.start <= blocks.start).saturating_sub(1);
        let nearest = own.or_else(|| self.sections.path(around).into_iter().rev().find_map(anchor));

        let is_placed = own.is_some() || range.start == flow.range_of(top).start;
        let quote = if is_placed { None } else { self.quote(range) };
        let quote = quote.map(|words| format!(":~:text={}", utf8_percent_encode(&words, NON_ALPHANUMERIC)));
        let quoted = quote.as_ref().map_or(0, String::len);
        let fragment: String = nearest.cloned().into_iter().chain(quote).collect();
        let address = match url.clone() {
            Some(mut url) => {
                // The page's own fragment leads to another place.
                url.set_fragment(Some(&*fragment).filter(|fragment| !fragment.is_empty()));
                Some(url.into())
            }
            None => (!fragment.is_empty()).then(|| format!("#{fragment}")),
        };
        (address, quoted)
    }

    /// Words near the start of the range, which are not earlier in the content if that can be had.
    fn quote(&mut self, range: &Range<usize>) -> Option<String> {
        let flow = self.flow;
        let before = std::mem::replace(&mut self.read, range.start)..range.start;
        for leaf in flow.leaves_in(&before) {
            let (text, part) = part_of(flow, leaf, &before);
            self.earlier.extend([&text[part].to_ascii_lowercase(), "\n"]);
        }
        // A heading is likely to be in a table of contents too.
        let is_text = |leaf: &&Leaf| !matches!(flow.blocks()[leaf.block].kind, BlockKind::Heading(..));
        let leaves = flow.leaves_in(range).iter().filter(is_text);
        let lines = leaves.flat_map(|leaf| lines(flow, leaf, range)).filter(|line| line.len() >= MIN_QUOTE_BYTES);
        let quotes =
            lines.take(MAX_TRIES).flat_map(|line| QUOTE_LENGTHS.into_iter().filter_map(move |it| start_of(line, it)));
        let mut first = None;
        for quote in quotes {
            first.get_or_insert(quote);
            if !self.searches.take(self.earlier.len()) || !self.earlier.contains(&quote.to_ascii_lowercase()) {
                return Some(quote.to_owned());
            }
        }
        first.map(str::to_owned)
    }
}

/// A leaf's text, and the part of it that is in `range`.
fn part_of<'f>(flow: &'f Flow, leaf: &Leaf, range: &Range<usize>) -> (&'f str, Range<usize>) {
    match flow.content(leaf) {
        Content::Inline(inline) => {
            let offset = |position: usize| {
                let run = stretches(inline, leaf.start, position..position + 1).next();
                run.map_or(inline.text.len(), |run| floor(&inline.text, run.offset(position)))
            };
            (&inline.text, offset(range.start.max(leaf.start))..offset(range.end))
        }
        Content::Code(code) => {
            (code, floor(code, range.start.saturating_sub(leaf.start))..floor(code, range.end - leaf.start))
        }
        Content::Math(_) | Content::Rule => ("", 0..0),
    }
}

/// The stretches of a leaf that the page shows just as we have them, in whole words.
fn lines<'f>(flow: &'f Flow, leaf: &Leaf, range: &Range<usize>) -> Vec<&'f str> {
    let (text, part) = part_of(flow, leaf, range);
    let mut stretches_of_text = vec![part.clone()];
    if let Content::Inline(inline) = flow.content(leaf) {
        for stretch in stretches(inline, leaf.start, range.clone()) {
            let run = &inline.runs[stretch.index];
            if let Some(last) = stretches_of_text.last_mut()
                && (run.kind != RunKind::Text || run.style.intersects(Style::CONTROL))
            {
                last.end = stretch.text.start.clamp(last.start, part.end);
                stretches_of_text.push(stretch.text.end.clamp(part.start, part.end)..part.end);
            }
        }
    }
    let is_break = |c: char| ends_word(c) || c == '\n';
    let whole_words = |own: Range<usize>| {
        let mut words = &text[own.clone()];
        if !text[..own.start].chars().next_back().is_none_or(is_break) {
            words = words.trim_start_matches(|c| !is_break(c));
        }
        if !text[own.end..].chars().next().is_none_or(is_break) {
            words = words.trim_end_matches(|c| !is_break(c));
        }
        words
    };
    let lines = stretches_of_text.into_iter().flat_map(|own| whole_words(own).split(['\n', '\t']));
    lines.flat_map(|line| line.split("  ")).map(str::trim).collect()
}

/// Browsers match whole words only, and in Chinese and Japanese only punctuation is sure to end one.
fn ends_word(c: char) -> bool {
    c == ' ' || (is_cjk(c) && !c.is_alphanumeric())
}

/// The first words of a line that make `length` bytes, or all of it.
fn start_of(line: &str, length: usize) -> Option<&str> {
    let from = floor(line, length);
    let end = line[from..].find(ends_word).map_or(line.len(), |more| from + more);
    (end <= length + MAX_WORD_BYTES).then(|| &line[..end])
}
