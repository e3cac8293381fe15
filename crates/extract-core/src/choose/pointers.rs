//! What sends an article's reader elsewhere: "Read more: …" in one line, or such a label over a run of links.

use super::{Choice, Proposal};
use crate::lexicon::chrome::{CALL, POINTERS};
use crate::segment::SegmentId;

/// How far into a pointer the colon after its opening words may be, in bytes.
const MAX_OPENING: usize = 28;
const MAX_LABEL_LEN: u32 = 24;
const MAX_POINTER_LEN: u32 = 260;

pub(super) fn pointers(choice: &Choice<'_>) -> Proposal {
    let layout = choice.layout;
    // A sentence that cites its sources is the author's, even under such a label.
    let is_title = |index| layout.segments.get(index).is_some_and(|next| next.linked_len * 10 > next.weighted_len * 9);
    let mut under_label = false;
    let is_dropped = |&index: &SegmentId| {
        let is_label = || {
            choice.len(index) <= MAX_LABEL_LEN
                && (choice.is_kept(index) || choice.is_kept(index + 1))
                && opening(choice, index).is_some()
        };
        under_label = if is_title(index) { under_label } else { is_title(index + 1) && is_label() };
        let is_left_over = || index + 1 < layout.end() && choice.is_kept(index) && !choice.is_kept(index + 1);
        if !under_label && is_left_over() && choice.segment(index).last_char == ':' && is_label() {
            return true;
        }
        // What leads to other sites is the author's own reading list.
        choice.is_kept(index)
            && (under_label || (choice.is_link(index) && is_pointer(choice, index)))
            && !choice.leads_off_site(if under_label && !is_title(index) { index + 1 } else { index })
    };
    layout.ids().filter(is_dropped).collect()
}

fn is_pointer(choice: &Choice<'_>, index: SegmentId) -> bool {
    let has_colon = |text: &str| text.find([':', '：', '|']).is_some_and(|colon| colon <= MAX_OPENING);
    choice.len(index) <= MAX_POINTER_LEN
        && opening(choice, index).is_some_and(|text| CALL.opens(&text) || has_colon(&text))
}

/// The segment's text, if it starts as a pointer does.
fn opening(choice: &Choice<'_>, index: SegmentId) -> Option<String> {
    Some(choice.layout.text(index)).filter(|text| !choice.is_code(index) && POINTERS.opens(text))
}
