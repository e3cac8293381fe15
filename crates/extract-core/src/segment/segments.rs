//! Splits the visible text at block boundaries.

use std::ops::Range;

use super::prose::Prose;
use super::{GroupId, ScopeId};
use crate::base::ids::{IdVec, Span, id};
use crate::base::words::split_text;
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// How many of a segment's words the model reads. Boilerplate gives itself away early.
const LEADING_WORDS: usize = 20;
/// A Chinese character says about as much as this many further Latin letters.
const WIDE_EXTRA_LEN: u32 = 2;
const USUAL_ITEMS_PER_SEGMENT: usize = 5;
const MAX_MENU_ITEM_LEN: u32 = 20;

id!(SegmentId);

/// A paragraph, heading, item, cell or whole code block.
#[derive(Clone, Default)]
pub(crate) struct Segment {
    /// Its first and last text items that are not blank.
    pub first: ItemId,
    pub last: ItemId,
    /// The items from the boundary before it to the one after it.
    pub start: ItemId,
    pub end: ItemId,
    /// The lowest element that holds all of its text, and the nearest block that does.
    pub owner: ItemId,
    pub block: ItemId,
    pub scope: ScopeId,
    /// The innermost group.
    pub group: GroupId,
    /// Its range of the layout's words.
    pub words: Range<u32>,
    /// Its characters other than white space, with a Chinese or Japanese one counted as three, so that equal values
    /// say about as much in any script. The lengths that scoring and choosing compare are all of this sort.
    pub weighted_len: u32,
    /// The part of that length which is in links.
    pub linked_len: u32,
    pub links: u32,
    /// Images, and form fields, since the segment before it.
    pub images: u32,
    pub fields: u32,
    pub prose: Prose,
    pub last_char: char,
    /// The link that its last linked text is in.
    pub link: Option<ItemId>,
}

impl Segment {
    pub fn items(&self) -> Span<ItemId> {
        self.start.to(self.end)
    }

    /// Whether it is nearly all link, and too long for a menu item.
    pub fn is_linked_title(&self) -> bool {
        self.linked_len > MAX_MENU_ITEM_LEN && self.linked_len / 4 > self.weighted_len / 5
    }

    pub fn words(&self) -> Range<usize> {
        self.words.start as usize..self.words.end as usize
    }
}

pub(super) struct Split {
    pub segments: IdVec<SegmentId, Segment>,
    pub segments_before: IdVec<ItemId, SegmentId>,
    pub words: Vec<u32>,
}

/// The open element of some sort that reaches furthest.
#[derive(Clone, Copy, Default)]
struct Reach {
    item: ItemId,
    end: ItemId,
}

pub(super) fn split(view: &View<'_>) -> Split {
    let mut split = Split {
        segments: IdVec::with_capacity(view.items.len() / USUAL_ITEMS_PER_SEGMENT),
        segments_before: IdVec::with_capacity(view.items.len() + 1),
        words: Vec::with_capacity(2 * view.items.len()),
    };
    let mut current = Segment::default();
    let mut blocks: Vec<Reach> = Vec::new();
    let (mut link, mut code) = (Reach::default(), ItemId::FIRST);
    let mut after_break = false;
    for (at, item) in view.items.entries() {
        while let Some(block) = blocks.pop_if(|block| block.end <= at) {
            split.finish(&mut current, view, block.item, at);
        }
        let starts_block = item.is(Marks::BLOCK) && at >= code;
        if starts_block || (item.tag == Tag::Br && after_break && at >= code) {
            split.finish(&mut current, view, blocks.last().map_or(ItemId::FIRST, |block| block.item), at);
        }
        split.segments_before.push(split.segments.end() + usize::from(current.weighted_len > 0));
        if starts_block {
            blocks.push(Reach { item: at, end: item.end });
            if item.is(Marks::CODE_BLOCK) {
                code = item.end;
            }
        }
        match item.tag {
            Tag::None if view.size_before(at + 1) > view.size_before(at) => {
                if current.weighted_len == 0 {
                    current.first = at;
                }
                let (text, wide_before) = (item.text.trim_ascii(), current.prose.wide);
                current.prose.add(text);
                let weighted_len = view.size(at) + WIDE_EXTRA_LEN * (current.prose.wide - wide_before);
                current.weighted_len += weighted_len;
                if at < link.end {
                    current.linked_len += weighted_len;
                    current.links += u32::from(current.link.replace(link.item) != Some(link.item));
                }
                split_text(text, &mut split.words, current.words.start as usize + LEADING_WORDS);
                (current.last, after_break) = (at, false);
            }
            Tag::A => link = Reach { item: at, end: item.end },
            Tag::Br => after_break = true,
            Tag::Img => current.images += 1,
            Tag::Input => current.fields += 1,
            _ => {}
        }
    }
    split.finish(&mut current, view, blocks.last().map_or(ItemId::FIRST, |block| block.item), view.items.end());
    split.segments_before.push(split.segments.end());
    split
}

impl Split {
    /// Ends the current segment at the boundary before the item `at`.
    #[inline(always)]
    fn finish(&mut self, current: &mut Segment, view: &View<'_>, block: ItemId, at: ItemId) {
        if current.weighted_len > 0 {
            self.push(current, view, block, at);
        }
        current.start = at;
    }

    fn push(&mut self, current: &mut Segment, view: &View<'_>, block: ItemId, at: ItemId) {
        let (first, last) = (current.first, current.last);
        current.owner = view.ancestors(first).find(|&item| view.holds(item, last)).unwrap_or_default();
        current.last_char = view.items[last].text.trim_ascii_end().trim_end().chars().next_back().unwrap_or(' ');
        (current.block, current.end, current.words.end) = (block, at, self.words.len() as u32);
        self.segments.push(std::mem::take(current));
        current.words.start = self.words.len() as u32;
    }
}
