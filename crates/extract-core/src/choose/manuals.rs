//! What documentation pages need: all their text and examples, and the table of contents that a chapter's page consists of.

use super::{Choice, Proposal};
use crate::lexicon::names;
use crate::lexicon::purposes::Purpose;
use crate::parse::Tag;
use crate::segment::{Group, Segment, SegmentId};

/// The probabilities, out of 255, below which text is not the manual's: among its content, and after the last of it.
const MIN_WITHIN: u8 = 20;
const MIN_AFTER: u8 = 50;
const MAX_BANNER_LEN: i64 = 200;
/// How many segments from the first kept one the title may be.
const TITLE_DISTANCE: usize = 5;
/// In segments, with the heading.
const MAX_SHORT_SECTION: usize = 8;

/// The headline, or else the first heading or title that is near the start of the content.
fn title(choice: &Choice<'_>) -> Option<SegmentId> {
    let (layout, first) = (choice.layout, choice.all_kept().next()?);
    let is_title = |&index: &SegmentId| {
        !choice.is_link(index) && (choice.tag(index).is_heading() || layout.is_named(index, 1, names::HEADLINE.hashes))
    };
    let mut near = first.saturating_sub(TITLE_DISTANCE).to(layout.end().min(first + TITLE_DISTANCE));
    layout.headline.map(|headline| headline.start).or_else(|| near.find(is_title))
}

/// A site's motto or announcement, outside the group that holds the title and the rest of the text.
pub(super) fn banner(choice: &Choice<'_>) -> Proposal {
    let (Some(title), Some(last)) = (title(choice), choice.all_kept().next_back()) else { return Vec::new() };
    let above = SegmentId::FIRST.to(choice.layout.common_group(title, last.max(title)).segments.start);
    above.take_while(|_| choice.kept.over(above) <= MAX_BANNER_LEN).collect()
}

/// All that the smallest group around the content holds, except for the site's own parts. A reference is mostly
/// signatures, labels and notes of a few words, each of which the model doubts.
pub(super) fn whole(choice: &Choice<'_>) -> Proposal {
    let (layout, mut kept) = (choice.layout, choice.all_kept());
    let (Some(first), Some(last)) = (kept.next(), kept.next_back()) else { return Vec::new() };
    let first = title(choice).map_or(first, |title| title.min(first));
    let manual = layout.common_group(first, last);
    // A section of a few links is the manual's if its heading is like those of the rest.
    let lookalikes = &choice.families.lookalikes;
    let kept = lookalikes.totals(layout.ids().map(|index| choice.kept.at(index)));
    let is_headed = |index: SegmentId| {
        let heading = choice.families.sections[index].start;
        choice.tag(heading).is_heading()
            && choice.tag(heading) != Tag::H1
            && choice.group(heading).segments.contains(index)
            && kept[lookalikes.of(heading)] > choice.kept.at(heading)
            && choice.families.sections[index].len() <= MAX_SHORT_SECTION
    };
    let is_text = |&index: &SegmentId| {
        choice.is_code(index)
            || ((choice.probabilities[index] >= if index < last { MIN_WITHIN } else { MIN_AFTER } || is_headed(index))
                && !choice.is_apart(index, &Purpose::CHROME, manual)
                && !choice.is_apart(index, &[Purpose::Form, Purpose::Offscreen], manual))
    };
    first.to(manual.segments.end).filter(is_text).collect()
}

/// A table of contents beside the text is kept if it leads to other pages.
pub(super) fn contents(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    let Some(title) = title(choice) else { return Vec::new() };
    let text = (title + 1).to(layout.end()).find(|&index| choice.is_kept(index)).unwrap_or(title);
    let leads_away = |entries: &[Segment]| {
        let mut hrefs = entries.iter().filter_map(|entry| layout.view.node(entry.link?).attribute("href"));
        let page = |href: &str| href.split('#').next().map(str::to_owned);
        hrefs.next().is_some_and(|first| {
            !first.contains('#') || hrefs.take(MAX_SHORT_SECTION).any(|other| page(&other) != page(&first))
        })
    };
    let is_contents = |group: &&Group| {
        let mut names = layout.wrappers(group).flat_map(|scope| &layout.names[scope.names()]);
        group.parent == choice.segment(text).group
            && group.segments.start > title
            && !group.purposes.has(Purpose::Sidebar)
            && names.any(|name| names::CONTENTS.hashes.contains(name))
            && leads_away(&layout.segments[group.segments])
    };
    layout.groups.iter().filter(is_contents).flat_map(|group| group.segments).collect()
}
