//! A page's outline, kept short enough for an agent to read.

use pagelens::Region;

/// Half of what the core lists, so that an outline which the core has cut is always cut here too, and says so.
const MAX_SECTIONS: usize = 100;
/// The content's default budget. It does not follow `max_chars`, which an agent lowers when it wants the outline alone.
const MAX_CHARS: usize = 8000;
/// Enough to tell headings apart.
const MAX_HEADING_CHARS: usize = 120;

const LEAD: &str = "Outline:";
const CUT: &str = "\n[… outline cut, inner and later sections first. Ask for the outline with a section's `selector`, \
                   or find the rest by `query` or `cursor`]";

pub struct Outline {
    pub regions: Vec<Region>,
    pub truncated: bool,
}

impl Outline {
    /// Keeps the outer levels first, in the page's order.
    pub fn bounded(mut regions: Vec<Region>) -> Self {
        regions.iter_mut().flat_map(|region| &mut region.heading).for_each(|text| shorten(text, MAX_HEADING_CHARS));
        let (count, mut room) = (regions.len(), MAX_CHARS - LEAD.chars().count() - CUT.chars().count());
        let mut ranked: Vec<_> = regions.into_iter().enumerate().collect();
        ranked.sort_by_key(|(_, region)| region.level);
        // A selector is of no use unless it is whole, so a section whose line does not fit is passed over.
        ranked.retain(|(_, region)| room.checked_sub(line(region).chars().count()).map(|left| room = left).is_some());
        ranked.truncate(MAX_SECTIONS);
        ranked.sort_by_key(|(place, _)| *place);
        Self { truncated: ranked.len() < count, regions: ranked.into_iter().map(|(_, region)| region).collect() }
    }

    /// Empty if the page has no sections.
    pub fn text(&self) -> String {
        let lines: String = self.regions.iter().map(line).chain(self.truncated.then(|| CUT.to_owned())).collect();
        if lines.is_empty() { lines } else { format!("{LEAD}{lines}") }
    }
}

/// Ends `text` with an ellipsis after `most` characters, if it has more.
pub fn shorten(text: &mut String, most: usize) {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
}

fn line(region: &Region) -> String {
    let heading = region.heading.as_deref().unwrap_or("(start)");
    let indent = "  ".repeat(region.level.saturating_sub(1));
    format!("\n{indent}- {heading} ({} characters), selector: {}", region.chars, region.selector)
}
