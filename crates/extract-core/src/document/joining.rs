//! Joins the pages of one article or thread into one document.

use std::sync::Arc;

use super::{Block, BlockKind, Container, ContainerKind, Inline, Reading, RunKind};
use crate::parse::NodeId;
use crate::types::Kind;

/// Two pages may well open with the same few words, such as a speaker's name, and mean different things.
const MIN_REPEATED_BYTES: usize = 60;

impl Reading {
    /// Adds the next page, without the headline and standfirst that it repeats. The metadata stays the first page's.
    pub fn append(&mut self, mut next: Reading) {
        let is_same = |(own, other): &(&Block, &Block)| text(own).is_some() && text(own) == text(other);
        let is_headline = |block: &Block| matches!(block.kind, BlockKind::Heading(1, _));
        let has_headlines = [&self.blocks, &next.blocks].iter().all(|blocks| blocks.first().is_some_and(is_headline));
        let start = usize::from(has_headlines);
        let same = self.blocks.iter().zip(&next.blocks).skip(start).take_while(is_same).count();
        let is_telling = |block: &Block| text(block).is_some_and(|text| text.len() >= MIN_REPEATED_BYTES);
        let repeated = start + next.blocks[start..start + same].iter().rposition(is_telling).map_or(0, |last| last + 1);

        let mut blocks = next.blocks.split_off(repeated);
        let notes = self.blocks.iter().filter_map(|block| match block.containers().last()?.kind {
            ContainerKind::Note { number, .. } => Some(number),
            _ => None,
        });
        notes.max().into_iter().for_each(|last| renumber_notes(&mut blocks, last));
        blocks.iter_mut().take(1).for_each(|first| first.tight = false);
        let is_ruled = self.blocks.iter().any(|block| matches!(block.kind, BlockKind::Rule));
        if self.kind == Kind::Forum && is_ruled && blocks.first().is_some_and(|it| !matches!(it.kind, BlockKind::Rule))
        {
            self.blocks.push(Block::new(BlockKind::Rule, NodeId::DOCUMENT));
            self.survey.standings.push(Default::default());
        }

        let first = self.blocks.len();
        let anchors = next.survey.anchors.into_iter().filter(|(block, _)| *block >= repeated);
        self.survey.anchors.extend(anchors.map(|(block, anchor)| (first + block - repeated, anchor)));
        self.survey.standings.extend(next.survey.standings.into_iter().skip(repeated));
        self.survey.sequels.push((first, next.metadata.url));
        self.survey.repeats_left += next.survey.repeats_left;
        self.blocks.extend(blocks);
        self.metadata.pointers.next_page = next.metadata.pointers.next_page;
        self.confidence = self.confidence.min(next.confidence);
        next.warnings.retain(|warning| !self.warnings.contains(warning));
        self.warnings.extend(next.warnings);
        let Some((own, more)) = self.structured.as_mut().zip(next.structured) else { return };
        own.links.iter_mut().zip(more.links).for_each(|(own, more)| own.extend(more));
        own.images.iter_mut().zip(more.images).for_each(|(own, more)| own.extend(more));
        own.tables.iter_mut().zip(more.tables).for_each(|(own, more)| own.extend(more));
        for (own, mut more) in own.posts.iter_mut().zip(more.posts) {
            // Some forums show the opening post on every page, and articles their comments.
            more.drain(..own.iter().zip(&more).take_while(|(own, other)| own == other).count());
            own.extend(more);
        }
    }
}

fn text(block: &Block) -> Option<&str> {
    match &block.kind {
        BlockKind::Paragraph(inline) | BlockKind::Heading(_, inline) => Some(&inline.text),
        _ => None,
    }
}

/// Each page numbers its notes from 1, so these go on from `last`.
fn renumber_notes(blocks: &mut [Block], last: u32) {
    let renumber = |inline: &mut Inline| {
        let old = std::mem::take(inline);
        for (range, run) in old.spans() {
            let number = old.text[range.clone()].parse::<u32>().ok().filter(|_| run.kind == RunKind::NoteReference);
            let new = number.map(|number| (number + last).to_string());
            inline.push(new.as_deref().unwrap_or(&old.text[range]), run.kind.clone(), run.style, run.link.as_ref());
        }
    };
    // The containers of the block before, outermost first, each with the one that has taken its place.
    let mut replaced: Vec<(Arc<Container>, Arc<Container>)> = Vec::new();
    for block in blocks {
        match &mut block.kind {
            BlockKind::Paragraph(inline) | BlockKind::Heading(_, inline) => renumber(inline),
            BlockKind::Table(table) => table.header.iter_mut().chain(&mut table.rows).flatten().for_each(renumber),
            _ => {}
        }
        let mut chain: Vec<_> = block.containers().cloned().collect();
        chain.reverse();
        let shared = chain.iter().zip(&replaced).take_while(|(own, (old, _))| Arc::ptr_eq(own, old)).count();
        replaced.truncate(shared);
        for old in chain.into_iter().skip(shared) {
            let kind = match old.kind {
                ContainerKind::Note { number, in_list } => ContainerKind::Note { number: number + last, in_list },
                kind => kind,
            };
            let parent = replaced.last().map(|(_, new)| Arc::clone(new));
            let new = Arc::new(Container { kind, parent, depth: old.depth });
            replaced.push((old, new));
        }
        block.container = replaced.last().map(|(_, new)| Arc::clone(new));
    }
}
