//! Pages unlike any that the model has seen: a site's frame with nothing in it, and content with no frame around it.

use super::{Choice, Proposal};
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::score::frame::is_all;
use crate::score::scale::LIKELY;
use crate::segment::SegmentId;

/// The model finds nothing on a page where no segment is this likely, out of 255.
const UNLIKELY: u8 = 64;
/// A few blocks with nothing of a site around them are a piece that someone has already cut out, even inside a `body`.
const MAX_FRAGMENT_SEGMENTS: usize = 12;

/// With less than this before the footer, the page may have its text after it.
const MIN_STORY_LEN: i64 = 100;

/// Names alone do not prove it, since a wrapper such as `sticky-footer` may hold a whole story.
pub(super) fn bare(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let is_bare = is_all(layout)
        && (layout.linked_len.total() * 2 > layout.weighted_len.total()
            || choice.probabilities.iter().all(|&probability| probability < UNLIKELY));
    layout.ids().take_while(|_| is_bare).collect()
}

pub(super) fn fragment(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let content = Purpose::Content.bit() | Purpose::Details.bit() | Purpose::Caption.bit();
    let is_fragment = layout.scopes.iter().all(|scope| content.contains(scope.purposes))
        && (layout.len() <= MAX_FRAGMENT_SEGMENTS || layout.view.tree.is_fragment())
        && layout.ids().filter(|&index| choice.is_link(index)).count() <= 1;
    layout.ids().take_while(|_| is_fragment).collect()
}

/// The footer must be the site's own, and follow a headline in `main` or `article`.
pub(super) fn after_footer(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let is_content = |index: SegmentId| layout.scope_of(index).within[Purpose::Content as usize] > 0;
    let Some(headline) = layout.headline.filter(|headline| is_content(headline.start)) else { return Vec::new() };
    let is_footer = |&index: &SegmentId| {
        layout.scope_of(index).within[Purpose::Footer as usize] > 0
            && !is_content(index)
            && layout.scopes_around(index).any(|scope| layout.view.items[scope.item].tag == Tag::Footer)
    };
    let has_text = |&footer: &SegmentId| {
        let story = headline.end.to(footer);
        layout.weighted_len.over(story) - layout.linked_len.over(story) >= MIN_STORY_LEN
    };
    let footer = headline.end.to(layout.end()).find(is_footer).filter(has_text).unwrap_or(layout.end());
    // A page that is sent in pieces has its later ones there.
    let is_other = |&index: &SegmentId| {
        !is_content(index) && choice.is_apart(index, &Purpose::CHROME, layout.common_group(headline.start, index))
    };
    footer.to(layout.end()).filter(|&index| choice.is_kept(index)).filter(is_other).collect()
}

/// A page that is laid out as a table has its footer in the last cell.
pub(super) fn last_line(choice: &Choice<'_>) -> Proposal {
    let last = choice.layout.end() - 1;
    let is_footer = choice.probabilities[last] < LIKELY
        && choice.tag(last).is_cell()
        && last.previous().is_some_and(|before| !choice.tag(before).is_cell());
    is_footer.then_some(last).into_iter().collect()
}
