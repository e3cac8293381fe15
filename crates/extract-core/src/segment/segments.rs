//! Splits the visible text at block boundaries.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use super::prose::Prose;
use super::{GroupId, ScopeId};
use crate::base::ids::{Id, IdVec, Span, id};
use crate::base::words::split_text;
use crate::parse::{Tag, Tags};
use crate::view::{ItemId, Marks, View};

/// How many of a segment's words the model reads. Boilerplate gives itself away early.
const LEADING_WORDS: usize = 20;
/// A Chinese character says about as much as this many further Latin letters.
const WIDE_EXTRA_LEN: u32 = 2;
const USUAL_ITEMS_PER_SEGMENT: usize = 5;
const MAX_MENU_ITEM_LEN: u32 = 20;
/// The elements that a segment keeps count of.
const COUNTED: &Tags = &Tags::of(&[Tag::Img, Tag::Input]);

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
    let (end, mut current) = (view.items.end(), Segment::default());
    // By item: the nearest block at or around it, and whether a block ends just before it.
    let (mut blocks, mut follows_block) = (view.items.table(ItemId::FIRST), vec![false; view.items.len() + 1]);
    let (mut link, mut code, mut after_break) = (Reach::default(), ItemId::FIRST, false);
    // The first and the last boundary since an item last added to a segment. With none, the first is `end`.
    let (mut first_boundary, mut last_boundary) = (end, ItemId::FIRST);
    let mut started = SegmentId::FIRST;
    // Most items are tags and indentation, in no order that the processor could predict. They pass without a branch.
    for (at, item) in view.items.entries() {
        let (starts_block, is_break) = (item.is(Marks::BLOCK) & (at >= code), item.tag == Tag::Br);
        let is_boundary = follows_block[at.index()] | starts_block | (is_break & after_break & (at >= code));
        follows_block[item.end.index()] |= starts_block;
        blocks[at] = select(starts_block, at, blocks[item.parent]);
        code = select(starts_block & item.is(Marks::CODE_BLOCK), item.end, code);
        link.item = select(item.tag == Tag::A, at, link.item);
        link.end = select(item.tag == Tag::A, item.end, link.end);
        first_boundary = first_boundary.min(select(is_boundary, at, end));
        last_boundary = select(is_boundary, at, last_boundary);
        after_break |= is_break;
        split.segments_before.push(started);

        let size = view.size_before(at + 1) - view.size_before(at);
        if (size == 0) & !COUNTED.has(item.tag) {
            continue;
        }
        if first_boundary < end {
            split.finish(&mut current, view, std::mem::replace(&mut first_boundary, end));
            current.start = last_boundary;
        }
        if size == 0 {
            *if item.tag == Tag::Img { &mut current.images } else { &mut current.fields } += 1;
            continue;
        }
        if current.weighted_len == 0 {
            (current.first, current.block, started) = (at, blocks[at], started + 1);
        }
        (current.last, after_break) = (at, false);
        split.add_text(&mut current, item.text.trim_ascii(), size, (at < link.end).then_some(link.item));
    }
    split.finish(&mut current, view, first_boundary);
    split.segments_before.push(started);
    split
}

impl Split {
    #[inline(never)]
    fn add_text(&mut self, current: &mut Segment, text: &str, size: u32, link: Option<ItemId>) {
        let wide_before = current.prose.wide;
        current.prose.add(text);
        let weighted_len = size + WIDE_EXTRA_LEN * (current.prose.wide - wide_before);
        current.weighted_len += weighted_len;
        if let Some(link) = link {
            current.linked_len += weighted_len;
            current.links += u32::from(current.link.replace(link) != Some(link));
        }
        split_text(text, &mut self.words, current.words.start as usize + LEADING_WORDS);
    }

    /// Ends the current segment, if it has text, at the boundary before the item `at`.
    fn finish(&mut self, current: &mut Segment, view: &View<'_>, at: ItemId) {
        if current.weighted_len == 0 {
            return;
        }
        let (first, last) = (current.first, current.last);
        current.owner = view.ancestors(first).find(|&item| view.holds(item, last)).unwrap_or_default();
        current.last_char = view.items[last].text.trim_ascii_end().trim_end().chars().next_back().unwrap_or(' ');
        (current.end, current.words.end) = (at, self.words.len() as u32);
        self.segments.push(std::mem::take(current));
        current.words.start = self.words.len() as u32;
    }
}
