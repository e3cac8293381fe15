//! Splits the visible text at block boundaries.

use std::ops::Range;

use super::prose::Prose;
use crate::base::words::split_text;
use crate::parse::Tag;
use crate::view::{Marks, View};

/// How many of a segment's words the model reads. Boilerplate gives itself away early.
const LEADING_WORDS: usize = 20;
/// A Chinese character says about as much as this many further Latin letters.
const WIDE_EXTRA_MASS: u32 = 2;
const USUAL_ITEMS_PER_SEGMENT: usize = 5;
const MAX_MENU_ITEM_MASS: u32 = 20;

/// A paragraph, heading, item, cell or whole code block.
#[derive(Clone, Default)]
pub(crate) struct Segment {
    /// Its first and last text items that are not blank.
    pub first: u32,
    pub last: u32,
    /// The items from the boundary before it to the one after it.
    pub start: u32,
    pub end: u32,
    /// The lowest element that holds all of its text, and the nearest block that does.
    pub owner: u32,
    pub block: u32,
    pub scope: u32,
    /// The innermost group.
    pub group: u32,
    /// Its range of the layout's words.
    pub words: Range<u32>,
    /// Its size, adjusted so that equal masses say about as much in any script.
    pub mass: u32,
    pub link_mass: u32,
    pub links: u32,
    /// Images, and form fields, since the segment before it.
    pub images: u32,
    pub fields: u32,
    pub prose: Prose,
    pub last_char: char,
    /// The link that its last linked text is in.
    pub link: Option<u32>,
}

impl Segment {
    pub fn items(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it is nearly all link, and too long for a menu item.
    pub fn is_linked_title(&self) -> bool {
        self.link_mass > MAX_MENU_ITEM_MASS && self.link_mass / 4 > self.mass / 5
    }

    pub fn words(&self) -> Range<usize> {
        self.words.start as usize..self.words.end as usize
    }
}

pub(super) struct Split {
    pub segments: Vec<Segment>,
    pub segments_before: Vec<u32>,
    pub words: Vec<u32>,
}

/// The open element of some sort that reaches furthest.
#[derive(Clone, Copy, Default)]
struct Reach {
    item: u32,
    end: u32,
}

pub(super) fn split(view: &View<'_>) -> Split {
    let mut split = Split {
        segments: Vec::with_capacity(view.len() / USUAL_ITEMS_PER_SEGMENT),
        segments_before: Vec::with_capacity(view.len() + 1),
        words: Vec::with_capacity(2 * view.len()),
    };
    let mut current = Segment::default();
    let mut blocks: Vec<Reach> = Vec::new();
    let (mut link, mut code) = (Reach::default(), 0);
    let mut after_break = false;
    for (index, item) in view.items.iter().enumerate() {
        let at = index as u32;
        while let Some(block) = blocks.pop_if(|block| block.end <= at) {
            split.finish(&mut current, view, block.item, at);
        }
        let starts_block = item.is(Marks::BLOCK) && at >= code;
        if starts_block || (item.tag == Tag::Br && after_break && at >= code) {
            split.finish(&mut current, view, blocks.last().map_or(0, |block| block.item), at);
        }
        split.segments_before.push(split.segments.len() as u32 + u32::from(current.mass > 0));
        if starts_block {
            blocks.push(Reach { item: at, end: item.end });
            if item.is(Marks::CODE_BLOCK) {
                code = item.end;
            }
        }
        match item.tag {
            Tag::None if view.size_before(index + 1) > view.size_before(index) => {
                if current.mass == 0 {
                    current.first = at;
                }
                let (text, wide_before) = (item.text.trim_ascii(), current.prose.wide);
                current.prose.add(text);
                let mass = view.size(index) + WIDE_EXTRA_MASS * (current.prose.wide - wide_before);
                current.mass += mass;
                if at < link.end {
                    current.link_mass += mass;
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
    split.finish(&mut current, view, blocks.last().map_or(0, |block| block.item), view.len() as u32);
    split.segments_before.push(split.segments.len() as u32);
    split
}

impl Split {
    /// Ends the current segment at the boundary before the item `at`.
    #[inline(always)]
    fn finish(&mut self, current: &mut Segment, view: &View<'_>, block: u32, at: u32) {
        if current.mass > 0 {
            self.push(current, view, block, at);
        }
        current.start = at;
    }

    fn push(&mut self, current: &mut Segment, view: &View<'_>, block: u32, at: u32) {
        let (first, last) = (current.first as usize, current.last as usize);
        current.owner = view.ancestors(first).find(|&item| view.holds(item, last)).unwrap_or(0) as u32;
        current.last_char = view.items[last].text.trim_ascii_end().trim_end().chars().next_back().unwrap_or(' ');
        (current.block, current.end, current.words.end) = (block, at, self.words.len() as u32);
        self.segments.push(std::mem::take(current));
        current.words.start = self.words.len() as u32;
    }
}
