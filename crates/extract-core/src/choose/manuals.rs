//! What documentation pages need: all their text and examples, and the table of contents that a chapter's page consists of.

use super::{Choice, Proposal};
use crate::lexicon::names;
use crate::lexicon::purposes::Purpose;
use crate::segment::{Group, Segment, SegmentId};

/// The probabilities, out of 255, below which text is not the manual's: among its content, and after the last of it.
const MIN_WITHIN: u8 = 20;
const MIN_AFTER: u8 = 50;

/// All that the smallest group around the content holds, except for the site's own parts. A reference is mostly
/// signatures, labels and notes of a few words, each of which the model doubts.
pub(super) fn whole(choice: &Choice<'_>) -> Proposal {
    let (layout, mut kept) = (choice.layout, choice.all_kept());
    let (Some(first), Some(last)) = (kept.next(), kept.next_back()) else { return Vec::new() };
    let manual = layout.common_group(first, last);
    let share = layout.scopes[manual.inner].share;
    let is_text = |&index: &SegmentId| {
        let scope = layout.scope_of(index);
        choice.is_code(index)
            || (choice.probabilities[index] >= if index < last { MIN_WITHIN } else { MIN_AFTER }
                && !scope.is_within_any(&Purpose::CHROME, share)
                && !scope.is_within_any(&[Purpose::Form, Purpose::Offscreen], share))
    };
    first.to(manual.segments.end).filter(is_text).collect()
}

/// A table of contents beside the text is kept if it leads to other pages, and is more than the text is.
pub(super) fn contents(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let headline = layout.headline.map_or(layout.end(), |headline| headline.end);
    let Some(text) = headline.to(layout.end()).find(|&index| choice.is_kept(index)) else { return Vec::new() };
    let leads_away = |entry: &Segment| {
        entry.link.and_then(|link| layout.view.node(link).attribute("href")).is_some_and(|href| !href.contains('#'))
    };
    let is_contents = |group: &&Group| {
        let mut names = layout.wrappers(group).flat_map(|scope| &layout.names[scope.names()]);
        group.parent == choice.segment(text).group
            && group.segments.start >= headline
            && !group.purposes.has(Purpose::Sidebar)
            && names.any(|name| names::CONTENTS.hashes.contains(name))
            && layout.segments[group.segments].iter().find(|entry| entry.links > 0).is_some_and(leads_away)
    };
    let contents = layout.groups.iter().find(is_contents).map(|group| group.segments);
    let kept = choice.kept.over(choice.group(text).segments);
    contents.filter(|&contents| layout.linked_len.over(contents) > kept).unwrap_or_default().collect()
}
