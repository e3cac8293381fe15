//! What a manual's pages need: all their text and examples, and the table of contents that a chapter's page consists of.

use super::{Choice, Reason};
use crate::base::words::hash;
use crate::lexicon::purposes::Purpose;
use crate::segment::{Group, Segment};

/// The probabilities, out of 255, below which text is not the manual's: among its content, and after the last of it.
const MIN_WITHIN: u8 = 20;
const MIN_AFTER: u8 = 50;
const CONTENTS_NAMES: [u32; 2] = [hash("toc"), hash("toctree")];

impl Choice<'_, '_, '_> {
    /// Keeps all that the smallest group around the content holds, except for the site's own parts. A reference is mostly
    /// signatures, labels and notes of a few words, each of which the model doubts.
    pub(super) fn keep_whole_manual(&mut self) {
        let layout = self.layout;
        let mut kept = layout.ids().filter(|&index| self.is_kept(index));
        let (Some(first), Some(last)) = (kept.next(), kept.next_back()) else { return };
        let manual = layout.common_group(first, last);
        let share = layout.scopes[manual.inner].share;
        for index in first.to(manual.segments.end) {
            let scope = layout.scope_of(index);
            let is_text = self.reasons[index] == Reason::Boilerplate
                && self.probabilities[index] >= if index < last { MIN_WITHIN } else { MIN_AFTER }
                && !scope.is_within_any(&Purpose::CHROME, share)
                && !scope.is_within_any(&[Purpose::Form, Purpose::Offscreen], share);
            if is_text || self.is_code(index) {
                self.overrule(index, Reason::NeededByKind);
            }
        }
    }

    /// A table of contents beside the text is kept if it leads to other pages, and is more than the text is.
    pub(super) fn keep_chapter_contents(&mut self) {
        let layout = self.layout;
        let Some(headline) = layout.headline.map(|headline| headline.end) else { return };
        let Some(text) = headline.to(layout.end()).find(|&index| self.is_kept(index)) else { return };
        let chapter = layout.segments[text].group;
        let kept = || self.kept_len().over(layout.groups[chapter].segments);
        let leads_away = |entry: &Segment| {
            let href = entry.link.and_then(|link| layout.view.node(link).attribute("href"));
            href.is_some_and(|href| !href.contains('#'))
        };
        let is_contents = |group: &&Group| {
            let mut names = layout.wrappers(group).flat_map(|scope| &layout.names[scope.names()]);
            group.parent == chapter
                && group.segments.start >= headline
                && !group.purposes.has(Purpose::Sidebar)
                && names.any(|name| CONTENTS_NAMES.contains(name))
                && layout.segments[group.segments].iter().find(|entry| entry.links > 0).is_some_and(leads_away)
        };
        if let Some(contents) = layout.groups.iter().find(is_contents)
            && layout.linked_len.over(contents.segments) > kept()
        {
            contents.segments.for_each(|index| self.overrule(index, Reason::NeededByKind));
        }
    }
}
