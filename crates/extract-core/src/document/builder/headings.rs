//! Headings, each on one line.

use super::Builder;
use crate::document::{BlockKind, RunKind, Style};
use crate::view::ItemId;

/// In bytes and runs. Formulas and alt texts can make a heading of any length, and chunks and outlines repeat it.
const MAX_WRITTEN_LENGTH: usize = 1500;

impl Builder<'_, '_> {
    pub(super) fn heading(&mut self, index: ItemId, level: u8) {
        if let Some((_, link)) = self.link_heading.take_if(|(heading, _)| *heading == index) {
            self.look.link = Some(link);
        }
        self.line.is_heading = true;
        let mut inline = self.single_line(index);
        self.line.is_heading = false;
        if inline.runs.iter().all(|run| run.style.intersects(Style::STRONG)) {
            inline.runs.iter_mut().for_each(|run| run.style -= Style::STRONG);
        }
        let has_text = self.view.size(index) > 0
            || inline.runs.iter().any(|run| run.kind != RunKind::Text && !run.kind.is_media());
        if has_text && inline.text.len() + inline.runs.len() <= MAX_WRITTEN_LENGTH {
            self.look.link = None;
            if !inline.is_empty() {
                self.push(BlockKind::Heading(level, inline), self.view.items[index].node);
            }
        } else if !inline.is_empty() {
            // A logo in an `h1` heads nothing.
            self.push(BlockKind::Paragraph(inline), self.view.items[index].node);
        }
    }
}
