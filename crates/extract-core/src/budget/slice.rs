//! Makes well-formed blocks of any range of a document.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::flow::{Content, Flow, Leaf, floor, stretches};
use crate::base::limits::MAX_SPANNED_COLUMNS;
use crate::document::{Block, BlockKind, Inline, Run, RunKind, Style, Table};
use crate::render::render;

/// A simplified block keeps its place in this many lists and quotes. Deeper ones indent too much.
const MAX_SIMPLE_NESTING: usize = 2;

/// A part of a document.
#[derive(Clone, Debug, Default)]
pub(crate) struct Span {
    pub range: Range<usize>,
    /// The links, images, formulas and tables with a position here are written as text, which can be cut anywhere.
    pub simple: Range<usize>,
    /// Whether a table that starts before the range has its header again.
    pub repeats_header: bool,
}

impl Span {
    /// A part that may be read without the one before it.
    pub fn standalone(range: Range<usize>) -> Self {
        Self { range, simple: 0..0, repeats_header: true }
    }

    pub fn simplifies(&self, range: &Range<usize>) -> bool {
        self.simple.start < range.end && range.start < self.simple.end
    }
}

impl Flow {
    pub fn write(&self, span: &Span) -> String {
        render(self.slice(span).iter().map(Cow::as_ref), self.format)
    }

    /// Whether the span loses an address or some structure.
    pub fn is_simplified(&self, span: &Span) -> bool {
        span.simplifies(&span.range)
            || self.blocks_in(&span.range).any(|block| self.too_wide[block] && !self.holds_whole(span, block))
    }

    fn holds_whole(&self, span: &Span, block: usize) -> bool {
        let whole = self.range_of(block);
        span.range.start <= whole.start && whole.end <= span.range.end && !span.simplifies(&whole)
    }

    pub fn slice(&self, span: &Span) -> Vec<Cow<'_, Block>> {
        let mut blocks = Vec::new();
        for leaves in self.leaves_in(&span.range).chunk_by(|a, b| a.block == b.block) {
            let (leaf, block) = (&leaves[0], &self.blocks()[leaves[0].block]);
            if self.holds_whole(span, leaf.block) {
                blocks.push(Cow::Borrowed(block));
                continue;
            }
            let is_simple = span.simplifies(&self.range_of(leaf.block));
            let container = block.container.clone().filter(|inner| !is_simple || inner.depth <= MAX_SIMPLE_NESTING);
            let mut push = |kind| {
                blocks.push(Cow::Owned(Block { kind, container: container.clone(), ..shell(block) }));
            };
            match (&block.kind, self.content(leaf)) {
                (BlockKind::Table(_), _) if is_simple || self.too_wide[leaf.block] => {
                    let rows = leaves.chunk_by(|a, b| a.row == b.row).map(|cells| row_as_line(self, cells, span));
                    rows.filter(|line| !line.is_empty()).for_each(|line| push(BlockKind::Paragraph(line)));
                }
                (BlockKind::Table(table), _) => {
                    table_part(self, table, leaves, span).map(BlockKind::Table).into_iter().for_each(push)
                }
                (kind, Content::Inline(_)) => match (kind, inline_part(self, leaf, span)) {
                    (_, inline) if inline.is_empty() => {}
                    (BlockKind::Heading(level, _), inline) => push(BlockKind::Heading(*level, inline)),
                    (_, inline) => push(BlockKind::Paragraph(inline)),
                },
                // Part of a formula is no formula, so it is written as code.
                (kind, Content::Code(text) | Content::Math(text)) => {
                    let offset = |position: usize| floor(text, position.saturating_sub(leaf.start));
                    let code = text[offset(span.range.start)..offset(span.range.end)].trim_matches('\n');
                    let language = match kind {
                        BlockKind::Code { language, .. } if !is_simple => language.clone(),
                        _ => None,
                    };
                    if !code.trim().is_empty() {
                        push(BlockKind::Code { language, code: code.to_owned() });
                    }
                }
                (_, Content::Rule) => push(BlockKind::Rule),
            }
        }
        // At the start of a text, `---` opens front matter.
        let rules = blocks.iter().take_while(|block| matches!(block.kind, BlockKind::Rule)).count();
        blocks.drain(..rules);
        blocks
    }
}

/// A block's place in the page, without its content.
fn shell(block: &Block) -> Block {
    Block { tight: block.tight, ..Block::new(BlockKind::Rule, block.node) }
}

fn table_part(flow: &Flow, table: &Table, leaves: &[Leaf], span: &Span) -> Option<Table> {
    let mut part = Table { header: None, rows: Vec::new(), columns: table.columns, shape: None };
    for cells in leaves.chunk_by(|a, b| a.row == b.row) {
        let mut row = vec![Inline::default(); cells[0].column];
        row.extend(cells.iter().map(|cell| inline_part(flow, cell, span)));
        if row.iter().all(Inline::is_empty) {
            continue;
        }
        if cells[0].row == 0 && table.header.is_some() { part.header = Some(row) } else { part.rows.push(row) }
    }
    if part.header.is_none() && part.rows.is_empty() {
        return None;
    }
    if span.repeats_header && leaves[0].row > 0 {
        part.header.clone_from(&table.header);
        if flow.table_context > 0 {
            add_context(&mut part, table, &leaves[0], span, flow.table_context);
        }
    }
    Some(part)
}

/// Gives a later part of a table the rest of its header, and the cells above that reach into its first row, as far as
/// they fit in `room` characters with the header.
fn add_context(part: &mut Table, table: &Table, first: &Leaf, span: &Span, mut room: usize) {
    let mut fits = |cells: &[Inline]| {
        let length = |cell: &Inline| {
            let addresses = cell.runs.iter().map(Run::address_length).sum::<usize>();
            cell.text.chars().count() + addresses + " | ".len()
        };
        room = room.saturating_sub(cells.iter().map(length).sum());
        room > 0
    };
    let skipped = usize::from(table.header.is_some());
    let subheaders = &table.rows[..table.header_rows().min(first.row) - skipped];
    let has_subheaders = table.header.iter().chain(subheaders).all(|row| fits(row));
    let is_whole_row = first.column == 0 && span.range.start <= first.start;
    if let Some(row) = part.rows.first_mut().filter(|_| is_whole_row) {
        let reaching = (0..table.columns.min(MAX_SPANNED_COLUMNS)).filter_map(|it| table.span_over(first.row, it));
        for above in reaching.filter(|above| (table.header_rows()..first.row).contains(&above.rows.start)) {
            let (column, cells) = (above.columns.start, &table.rows[above.rows.start - skipped]);
            if row.get(column).is_none_or(Inline::is_empty) && fits(&cells[column..=column]) {
                row.resize(row.len().max(column + 1), Inline::default());
                row[column].clone_from(&cells[column]);
            }
        }
    }
    if has_subheaders {
        part.rows.splice(..0, subheaders.iter().cloned());
    }
}

fn row_as_line(flow: &Flow, cells: &[Leaf], span: &Span) -> Inline {
    let mut line = Inline::default();
    for cell in cells.iter().map(|cell| inline_part(flow, cell, span)).filter(|cell| !cell.is_empty()) {
        if !line.is_empty() {
            line.push(" | ", RunKind::Text, Style::PLAIN, None);
        }
        for (range, run) in cell.spans() {
            line.push(&cell.text[range], run.kind.clone(), run.style, run.link.as_ref());
        }
    }
    line
}

/// A link's address goes with the link's first character, so that it is written once however the text is cut.
fn inline_part(flow: &Flow, leaf: &Leaf, span: &Span) -> Inline {
    let mut part = Inline::default();
    let Content::Inline(inline) = flow.content(leaf) else { return part };
    let mut link: Option<&Arc<str>> = None;
    for stretch in stretches(inline, leaf.start, span.range.clone()) {
        let run = &inline.runs[stretch.index];
        let is_intact = stretch.start >= span.range.start && !span.simplifies(&(stretch.start..stretch.end()));
        if !run.has_link(link) {
            let starts_link = stretch.index == 0 || !inline.runs[stretch.index - 1].has_link(run.link.as_ref());
            link = run.link.as_ref().filter(|_| starts_link && is_intact);
        }
        let offset = |position: usize| floor(&inline.text, stretch.offset(position));
        let mut text = &inline.text[offset(span.range.start)..offset(span.range.end)];
        match run.kind {
            RunKind::Break if part.is_empty() => {}
            RunKind::Break => part.push("\n", RunKind::Break, run.style, link),
            _ if is_intact && run.kind != RunKind::Text => {
                part.push(&inline.text[stretch.text], run.kind.clone(), run.style, link);
            }
            _ => {
                if part.is_empty() || part.text.ends_with([' ', '\n']) {
                    text = text.trim_start_matches(' ');
                }
                let style = if run.kind == RunKind::Math { run.style | Style::CODE } else { run.style };
                if !text.is_empty() {
                    part.push(text, RunKind::Text, style, link);
                }
            }
        }
    }
    trim_end(&mut part);
    part
}

fn trim_end(inline: &mut Inline) {
    while let Some(last) = inline.runs.pop_if(|last| matches!(last.kind, RunKind::Text | RunKind::Break)) {
        let start = inline.runs.last().map_or(0, |before| before.end);
        let end = start + inline.text[start..].trim_end_matches([' ', '\n']).len();
        inline.text.truncate(end);
        if end > start {
            return inline.push("", last.kind, last.style, last.link.as_ref());
        }
    }
}
