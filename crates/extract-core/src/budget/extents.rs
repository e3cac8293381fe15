//! The typed blocks of a result, each with its range in the content.

use std::borrow::Cow;

use crate::document::{self, ContainerKind};
use crate::render::{Tracer, render};
use crate::types::{Block, BlockKind, Format};

/// `stretches` are the runs of blocks that `content` has after its `header`, with anything between them.
pub(super) fn of(
    content: &str,
    header: &str,
    stretches: &[Vec<Cow<'_, document::Block>>],
    format: Format,
) -> Vec<Block> {
    let (mut found, mut at, mut before) = (Vec::new(), header.len(), header.chars().count());
    for blocks in stretches {
        let written = render(blocks.iter().map(Cow::as_ref), format);
        let Some(gap) = content.get(at..).and_then(|rest| Some(&rest[..rest.find(&written)?])) else { break };
        before += gap.chars().count();
        let mut tracer = Tracer::new(format, before);
        found.extend(blocks.iter().map(|block| describe(block, tracer.write(block, false))));
        (at, before) = (at + gap.len() + written.len(), before + written.chars().count());
    }
    found
}

fn describe(block: &document::Block, range: std::ops::Range<usize>) -> Block {
    let (mut level, mut language) = (None, None);
    let kind = match &block.kind {
        document::BlockKind::Heading(own, _) => {
            level = Some(usize::from(*own));
            BlockKind::Heading
        }
        document::BlockKind::Code { language: own, .. } => {
            language.clone_from(own);
            BlockKind::Code
        }
        document::BlockKind::Math(_) => BlockKind::Math,
        document::BlockKind::Table(_) => BlockKind::Table,
        document::BlockKind::Rule => BlockKind::Rule,
        document::BlockKind::Paragraph(inline) => match block.container.as_ref().map(|innermost| innermost.kind) {
            _ if inline.spans().all(|(text, run)| run.kind.is_media() || inline.text[text].trim().is_empty()) => {
                BlockKind::Image
            }
            Some(ContainerKind::Item { .. }) => {
                level = Some(block.containers().filter(|it| matches!(it.kind, ContainerKind::Item { .. })).count());
                BlockKind::ListItem
            }
            Some(ContainerKind::Quote) => BlockKind::Quote,
            Some(ContainerKind::Note { .. }) => BlockKind::Footnote,
            None => BlockKind::Paragraph,
        },
    };
    Block { kind, start: range.start, end: range.end, level, language }
}
