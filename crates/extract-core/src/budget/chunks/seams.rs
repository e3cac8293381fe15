//! Ranks the places between blocks, so that a chunk's ends depend on the text near them and not on all that came before.

use std::sync::Arc;

use crate::base::words::{hash, mix};
use crate::budget::flow::{Content, Flow};
use crate::budget::sections::Sections;
use crate::document::{Block, BlockKind, ContainerKind, Inline, Role, Style, Survey};

/// A bold or unpunctuated line is a label up to this many bytes.
const MAX_LABEL_BYTES: usize = 120;
/// Among seams that are otherwise as good, one of the next block's first words decides. Short words are too common.
const OPENING_WORDS: usize = 12;
const OPENING_BYTES: usize = 240;
const MIN_WORD_BYTES: usize = 4;

const GLUED: u8 = 0;
/// Between two of a row of terms or headings that is too long for one chunk.
const WEAK: u8 = 1;
/// Between paragraphs. Each list, quotation or definition that a seam is inside takes a [`NESTED`] off.
const OPEN: u8 = 200;
const NESTED: u8 = 4;
/// Before a heading, less its level.
const SECTION: u8 = 250;

/// How good a place to cut the start of a block is. The higher is the better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Seam(pub u64);

impl Seam {
    /// A bit that outweighs all but the rank.
    pub const HANDICAP: u64 = 1 << 48;

    fn new(rank: u8, lot: u32, ordinal: usize) -> Self {
        Self(u64::from(rank) << 56 | u64::from(lot) << 8 | u64::from(ordinal.trailing_zeros()))
    }

    /// Whether only their places in the section tell them apart.
    pub fn ties_with(self, other: Self) -> bool {
        self.0 >> 8 == other.0 >> 8
    }

    pub fn is_glued(self) -> bool {
        self.0 >> 56 == u64::from(GLUED)
    }
}

/// Why a block means little without the one after it.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    Heading,
    Term,
    Label,
    Colon,
}

/// The seam before each block. `room` is about the characters that a chunk holds.
pub(super) fn rank(flow: &Flow, sections: &Sections, survey: &Survey, room: usize) -> Vec<Seam> {
    let blocks = flow.blocks();
    let mut seams = Vec::with_capacity(blocks.len());
    // The lead before this block, and where the row of leads that it ends starts.
    let (mut before, mut row_start) = (None, 0);
    for (section, index) in sections.0.iter().flat_map(|section| section.own.clone().map(move |it| (section, it))) {
        let (block, start, own) = (&blocks[index], flow.range_of(index).start, lead(blocks, survey, index));
        let rank = match (&block.kind, before) {
            (_, Some(_)) if own == before && start - row_start > room / 2 => WEAK,
            (BlockKind::Heading(level, _), lead) if lead != Some(Lead::Heading) => SECTION - level,
            (BlockKind::Rule, lead) if lead != Some(Lead::Heading) => OPEN + NESTED,
            (_, Some(_)) => GLUED,
            _ if survey.standings[index].role == Role::CaptionBelow => GLUED,
            _ => index.checked_sub(1).map_or(OPEN, |last| open_rank(blocks, survey, last, own.is_some())),
        };
        seams.push(Seam::new(rank, lot(flow, index), index - section.own.start));
        (before, row_start) = (own, if rank == GLUED { row_start } else { start });
    }
    seams
}

fn lead(blocks: &[Block], survey: &Survey, index: usize) -> Option<Lead> {
    let line = match &blocks[index].kind {
        BlockKind::Heading(..) => return Some(Lead::Heading),
        BlockKind::Rule => return Some(Lead::Label),
        BlockKind::Paragraph(line) => line,
        _ => return None,
    };
    let kind_at = |place: Option<usize>| Some(&blocks.get(place?)?.kind);
    let is_bold = |line: &Inline| line.runs.iter().all(|run| run.style.intersects(Style::STRONG));
    // A listing's name or a table's title, or the speaker at the top of a post.
    let is_placed_as_title = matches!(kind_at(Some(index + 1)), Some(BlockKind::Code { .. } | BlockKind::Table(_)))
        || matches!(kind_at(index.checked_sub(1)), Some(BlockKind::Rule));
    match survey.standings[index].role {
        Role::Term => Some(Lead::Term),
        Role::Title => Some(Lead::Label),
        Role::CaptionBelow => None,
        _ if line.text.ends_with([':', '：']) => Some(Lead::Colon),
        _ if line.text.len() > MAX_LABEL_BYTES => None,
        _ => (is_bold(line) || (is_placed_as_title && !line.text.ends_with(['.', '。']))).then_some(Lead::Label),
    }
}

/// The rank of the seam after the block `last`, where nothing holds the two together.
fn open_rank(blocks: &[Block], survey: &Survey, last: usize, next_leads: bool) -> u8 {
    let (before, next) = (&blocks[last], &blocks[last + 1]);
    let is_shared = |container: &&Arc<_>| before.containers().any(|other| Arc::ptr_eq(container, other));
    let shared = next.containers().filter(is_shared).count();
    let list_in = |block: &Block| match block.containers().find(|outer| outer.depth == shared + 1)?.kind {
        ContainerKind::Item { list, .. } => Some(list),
        _ => None,
    };
    let in_one_list = list_in(next).is_some() && list_in(next) == list_in(before);
    let definitions = survey.standings[last].definitions.min(survey.standings[last + 1].definitions);
    let is_exhibit = matches!(next.kind, BlockKind::Code { .. } | BlockKind::Math(_) | BlockKind::Table(_));
    let is_entry = next_leads && survey.standings[last + 1].role == Role::Term;
    OPEN - NESTED * (shared as u8 + definitions) - NESTED / 2 * u8::from(in_one_list) - u8::from(is_exhibit)
        + u8::from(is_entry)
}

/// The least hash of a block's first words, which stays the same through most edits, even of those words.
fn lot(flow: &Flow, block: usize) -> u32 {
    let start = flow.range_of(block).start;
    let text = flow.leaves_in(&(start..start + 1)).first().map_or("", |leaf| match flow.content(leaf) {
        Content::Inline(inline) => &inline.text,
        Content::Code(text) | Content::Math(text) => text,
        Content::Rule => "",
    });
    let words = text[..text.floor_char_boundary(OPENING_BYTES)].split(|c: char| !c.is_alphabetic());
    let telling = words.filter(|word| word.len() >= MIN_WORD_BYTES).take(OPENING_WORDS);
    // Mixed again, or longer blocks would always have the worse seams.
    telling.map(|word| mix(hash(word), 0)).min().map_or(0, |least| mix(least, 1))
}
