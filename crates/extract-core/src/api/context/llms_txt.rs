//! Reads a site's description from its `/llms.txt`: a title, a quoted summary and some prose, before the lists of links.

use crate::base::text::collapse;
use crate::document::{Block, BlockKind, Inline};
use crate::parse::NodeId;

/// The site's name and its description as paragraphs of plain text. `None` if there is neither.
pub(super) fn read(text: &str) -> Option<(Option<String>, Vec<Block>)> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    // Many servers answer any path with a page.
    if text.starts_with('<') {
        return None;
    }
    let mut lines: Vec<_> = text.lines().map(str::trim).take_while(|line| !line.starts_with("## ")).collect();
    let name = lines.first().and_then(|line| line.strip_prefix("# ")).map(collapse);
    lines.drain(..usize::from(name.is_some()));
    let lines: Vec<_> = lines.iter().map(|line| collapse(line.trim_start_matches('>'))).collect();
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty()).map(|lines| lines.join(" "));
    let blocks: Vec<_> =
        paragraphs.map(|words| Block::new(BlockKind::Paragraph(Inline::plain(&words)), NodeId::DOCUMENT)).collect();
    (name.is_some() || !blocks.is_empty()).then_some((name, blocks))
}
