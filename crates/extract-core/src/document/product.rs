//! Adds to a product page's content what only its metadata says.

use std::sync::Arc;

use super::{Block, BlockKind, Container, ContainerKind, Inline};
use crate::metadata::Product;
use crate::parse::NodeId;

/// How much of a description's start must be in the content for it to count as there.
const DESCRIPTION_PROBE: usize = 40;
/// No list in a page gets this number, since each needs some bytes of a page that is far smaller.
const FACTS_LIST: u32 = u32::MAX;

pub(crate) fn complete(blocks: &mut Vec<Block>, product: &Product, with_name: bool) {
    let shown = shown_text(blocks);
    let content = comparable(&shown);
    let lacks = |text: &str| !content.contains(&comparable(text));
    let block = |kind| Block::new(kind, NodeId::DOCUMENT);

    if with_name
        && !matches!(blocks.first(), Some(Block { kind: BlockKind::Heading(1, _), .. }))
        && lacks(&product.name)
    {
        blocks.iter_mut().take(1).for_each(|first| first.tight = false);
        blocks.insert(0, block(BlockKind::Heading(1, Inline::plain(&product.name))));
    }
    if let Some(description) = &product.description
        && lacks(&description.chars().take(DESCRIPTION_PROBE).collect::<String>())
    {
        blocks.push(block(BlockKind::Paragraph(Inline::plain(description))));
    }
    let currency = product.currency.as_deref();
    let price = product.price.as_deref().filter(|_| !product.is_priced_in(&shown));
    let price = price.map(|price| ["Price:", price, currency.unwrap_or("")].join(" ").trim_end().to_owned());
    let availability =
        product.availability.iter().filter(|_| price.is_some()).map(|state| format!("Availability: {state}"));
    let specification =
        product.specification.iter().filter(|(_, value)| lacks(value)).map(|(name, value)| format!("{name}: {value}"));
    for (index, fact) in price.iter().cloned().chain(availability).chain(specification).enumerate() {
        let item = Container { kind: ContainerKind::Item { list: FACTS_LIST, number: None }, parent: None, depth: 1 };
        blocks.push(Block {
            container: Some(Arc::new(item)),
            tight: index > 0,
            ..block(BlockKind::Paragraph(Inline::plain(&fact)))
        });
    }
}

/// Without alt text, or the facts that are added would depend on whether pictures are written.
fn shown_text(blocks: &[Block]) -> String {
    fn add(inline: &Inline, text: &mut String) {
        let shown = inline.spans().filter(|(_, run)| !run.kind.is_media());
        text.extend(shown.map(|(range, _)| &inline.text[range]));
        text.push('\n');
    }
    let mut text = String::new();
    for block in blocks {
        match &block.kind {
            BlockKind::Paragraph(inline) | BlockKind::Heading(_, inline) => add(inline, &mut text),
            BlockKind::Code { code: source, .. } | BlockKind::Math(source) => text.push_str(source),
            BlockKind::Table(table) => {
                table.header.iter().chain(&table.rows).flatten().for_each(|cell| add(cell, &mut text))
            }
            BlockKind::Rule => {}
        }
    }
    text
}

/// Letters and digits alone, in lower case.
fn comparable(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
