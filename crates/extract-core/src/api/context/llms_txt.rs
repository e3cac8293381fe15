//! Reads a site's description from its `llms.txt`: a title, a quoted summary and some prose, before the lists of links.

use crate::base::text::collapse;
use crate::document::{Block, BlockKind, Inline};
use crate::parse::NodeId;

/// Starts the line that says what the file's links are relative to.
const BASE_LINE: &str = "Base URL:";

/// The site's name, and its description as paragraphs of plain text under any headings. `None` if there is neither.
pub(super) fn read(text: &str) -> Option<(Option<String>, Vec<Block>)> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    // Many servers answer any path with a page.
    if text.starts_with('<') {
        return None;
    }
    let mut lines = text.lines().map(str::trim).take_while(|line| !line.starts_with("## ")).peekable();
    let name = lines.next_if(|line| line.starts_with("# ")).map(|line| collapse(&line[1..]));
    let (mut blocks, mut words) = (Vec::new(), String::new());
    let mut push = |kind| blocks.push(Block::new(kind, NodeId::DOCUMENT));
    for line in lines.map(|line| collapse(line.trim_start_matches('>'))).chain([String::new()]) {
        let heading = line.split_once(' ').filter(|(marks, _)| marks.len() >= 3 && "######".starts_with(marks));
        if !line.is_empty() && heading.is_none() && !line.starts_with(BASE_LINE) {
            words.extend([if words.is_empty() { "" } else { " " }, &line]);
        } else if !words.is_empty() {
            push(BlockKind::Paragraph(Inline::plain(&std::mem::take(&mut words))));
        }
        if let Some((marks, title)) = heading {
            push(BlockKind::Heading(marks.len() as u8, Inline::plain(title)));
        }
    }
    (name.is_some() || !blocks.is_empty()).then_some((name, blocks))
}
