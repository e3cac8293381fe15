//! The content of a blog's special pages: what the model has learned to drop, such as rows of links and comments.

use super::{Choice, Proposal, comments};
use crate::lexicon::purposes::Purpose;
use crate::score::blogs::{is_comment, is_marked_title};
use crate::score::scale::SURE;
use crate::segment::SegmentId;
use crate::types::Kind;

pub(super) fn entries(choice: &Choice<'_>) -> Proposal {
    judged(choice, true)
}

pub(super) fn frame(choice: &Choice<'_>) -> Proposal {
    judged(choice, false)
}

/// The segments that the page's kind needs, or those that it rules out.
fn judged(choice: &Choice<'_>, keep: bool) -> Proposal {
    let (layout, Some(special)) = (choice.layout, &choice.special) else { return Vec::new() };
    let list = layout.common_group(special.entries.start, special.entries.end - 1).segments;
    let start = layout.headline.map_or(list.start, |headline| list.start.min(headline.end));
    let is_all_comments = special.entries.iter().all(|index| is_comment(layout, index));
    let verdict = |index: SegmentId| {
        let (scope, is_entry) = (layout.scope_of(index), special.entries.contains(index));
        if !special.inside[index] {
            // A home page may introduce itself in its header.
            (special.kind != Kind::Listing || choice.probabilities[index] < SURE).then_some(false)
        } else if !is_comment(layout, index) {
            let is_action = scope.is_within_any(&[Purpose::Form, Purpose::Share], 60);
            let is_button = || choice.is_link(index) && !is_marked_title(layout, index);
            match special.kind {
                // A post's tags and its "Read more" are left to their scores.
                Kind::Listing
                    if !is_entry || is_action || (is_button() && !choice.segment(index).is_linked_title()) =>
                {
                    None
                }
                _ if is_action && (special.kind == Kind::Guestbook || !is_entry) => Some(false),
                _ => start.to(list.end).contains(index).then_some(true),
            }
        } else if special.kind == Kind::Guestbook || (special.kind == Kind::Feed && is_all_comments && is_entry) {
            Some(comments::is_said(layout, index, scope.within[Purpose::Comments as usize].max(128)))
        } else {
            (!choice.options.comments).then_some(false)
        }
    };
    layout.ids().filter(|&index| verdict(index) == Some(keep)).collect()
}
