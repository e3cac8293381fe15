//! Text that a page holds twice: once for each size of screen, or again at the ends of a carousel.
//!
//! What an author repeats, such as a refrain, is in the same markup each time. A twin has a name that tells the style
//! sheet which of the two to show.

use super::{Choice, Reason};
use crate::base::ids::IdVec;
use crate::base::words::{hash, mix};
use crate::parse::Tag;
use crate::score::Families;
use crate::segment::{Scope, SegmentId, Sums};
use crate::view::Marks;

/// Less than this is a label or a price, which may well be the same for two things.
const MIN_TWIN_LEN: i64 = 100;
/// How far above the text the name that tells twins apart may be, and how much of each class is compared.
const MAX_DEPTH: usize = 16;
const MAX_CLASS_BYTES: usize = 200;

impl Choice<'_, '_, '_> {
    pub(super) fn drop_twins(&mut self, families: &Families) {
        let layout = self.layout;
        let is_twin = self.find_twins(families);
        if !is_twin.contains(&true) {
            return;
        }
        let kept = self.kept_len();
        let originals = Sums::of(layout.ids().map(|index| (self.is_kept(index) && !is_twin[index]).into()));
        let mut until = SegmentId::FIRST;
        for group in &layout.groups {
            let (range, tag) = (group.segments, layout.view.items[layout.scopes[group.inner].item].tag);
            let is_in_table = tag == Tag::Tr || tag.is_cell() || tag.is_row_group();
            if range.start >= until && !is_in_table && originals.over(range) == 0 && kept.over(range) >= MIN_TWIN_LEN {
                until = range.end;
                range.for_each(|index| self.overrule(index, Reason::Twin));
            }
        }
        for index in layout.ids().filter(|&index| is_twin[index]) {
            let is_entry = matches!(self.tag(index), Tag::Li | Tag::Td | Tag::Th | Tag::Dd);
            if !is_entry && i64::from(layout.segments[index].weighted_len) >= MIN_TWIN_LEN {
                self.overrule(index, Reason::Twin);
            }
        }
    }

    /// By segment: whether it is kept, and has the text of an earlier kept one in other markup.
    fn find_twins(&self, families: &Families) -> IdVec<SegmentId, bool> {
        // By family of copies, which are only known to start alike: the first that is kept, and its whole text.
        let mut originals = vec![None; families.copies.len()];
        let is_twin = |index: SegmentId| {
            let family = families.copies.of(index);
            if !self.is_kept(index) || families.copies.size(family) == 1 || self.is_code(index) {
                return false;
            }
            let text = self.fingerprint(index);
            let (original, its_text) = *originals[family].get_or_insert((index, text));
            text == its_text && self.markup_differs(original, index)
        };
        self.layout.ids().map(is_twin).collect()
    }

    fn fingerprint(&self, segment: SegmentId) -> u32 {
        let items = &self.layout.view.items[self.layout.segments[segment].items()];
        let texts = items.iter().filter(|item| item.is(Marks::TEXT)).map(|item| item.text.trim_ascii());
        texts.filter(|text| !text.is_empty()).fold(0, |all, text| mix(all, hash(text)))
    }

    fn markup_differs(&self, one: SegmentId, other: SegmentId) -> bool {
        let layout = self.layout;
        let markup = |scope: &Scope| {
            let item = &layout.view.items[scope.item];
            (item.tag, item.text.len(), &item.text.as_bytes()[..item.text.len().min(MAX_CLASS_BYTES)])
        };
        let pairs = layout.scopes_around(one).zip(layout.scopes_around(other));
        let mut apart = pairs.take_while(|(one, other)| one.item != other.item).take(MAX_DEPTH);
        apart.any(|(one, other)| markup(one) != markup(other))
    }
}
