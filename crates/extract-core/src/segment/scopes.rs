//! The elements that hold whole segments, with what their names say.

use std::ops::Range;

use super::{Layout, Segment};
use crate::base::memo::Memo;
use crate::base::words::{hash, mix, split_name};
use crate::lexicon::purposes::{Purpose, purposes};
use crate::parse::Tag;
use crate::view::Marks;

/// Utility frameworks give an element dozens of classes, of which the first few say all that can be learned.
const MAX_NAME_BYTES: usize = 120;
/// An id that repeats this many words of a heading gives a subject, not a purpose.
const MIN_SLUG_WORDS: usize = 3;
/// Enough names for each scope of most pages.
const USUAL_NAMES: usize = 6;

#[derive(Clone)]
pub(crate) struct Scope {
    pub item: u32,
    pub parent: u32,
    /// Its range of the layout's names: the tag, then the words of its class, id and role.
    names: Range<u32>,
    /// Its tag and first class word, which repeated things share.
    pub signature: u32,
    /// The signatures of this scope and the two around it.
    pub path: u32,
    /// Its share of the page's mass, out of 255.
    pub share: u8,
    pub depth: u8,
    /// Its own purposes, as bits.
    pub purposes: u32,
    /// For each purpose, the share of the nearest scope at or around this one that has it, or 0 if none has.
    pub within: [u8; Purpose::ALL.len()],
    /// Its id is made from its heading.
    is_section: bool,
}

impl Scope {
    pub fn names(&self) -> Range<usize> {
        self.names.start as usize..self.names.end as usize
    }

    /// Whether it is inside something with this purpose that holds less than `share` of the page.
    pub fn is_within(&self, purpose: Purpose, share: u8) -> bool {
        (1..share).contains(&self.within[purpose as usize])
    }

    #[inline]
    pub fn is_within_any(&self, purposes: &[Purpose], share: u8) -> bool {
        purposes.iter().any(|&purpose| self.is_within(purpose, share))
    }
}

impl<'t> Layout<'_, 't> {
    pub(super) fn find_scopes(&mut self) {
        let view = self.view;
        const UNUSED: u32 = u32::MAX;
        let (mut scope_at, mut count) = (vec![UNUSED; view.len()], 0);
        for segment in &self.segments {
            let mut item = segment.owner as usize;
            while std::mem::replace(&mut scope_at[item], 0) == UNUSED {
                (item, count) = (view.parent(item), count + 1);
            }
        }
        self.scopes.reserve(count);
        self.names.reserve(count * USUAL_NAMES);
        let mut classes = Memo::new();
        for item in 0..view.len() {
            if scope_at[item] != UNUSED {
                scope_at[item] = self.scopes.len() as u32;
                let scope = self.scope(item, scope_at[view.parent(item)], &mut classes);
                self.scopes.push(scope);
            }
        }
        for segment in &mut self.segments {
            segment.scope = scope_at[segment.owner as usize];
        }
    }

    /// `classes` says where among the names a class's words already are, and their purposes.
    fn scope(&mut self, index: usize, parent: u32, classes: &mut Memo<'t, (Range<u32>, u32)>) -> Scope {
        let item = &self.view.items[index];
        let start = self.names.len();
        let is_page = matches!(item.tag, Tag::Html | Tag::Body);
        let tag = match item.tag {
            Tag::Other => hash(self.view.node(index).name()),
            _ => mix(const { hash("tag") }, hash(self.view.node(index).name())),
        };
        self.names.push(tag);
        let mut named = 0;
        if !item.text.is_empty() {
            let words;
            (words, named) = classes.get(item.text, || {
                add_words(item.text, &mut self.names);
                (start as u32 + 1..self.names.len() as u32, purposes(&self.names[start + 1..]))
            });
            if (words.start as usize) < start {
                self.names.extend_from_within(words.start as usize..words.end as usize);
            }
        }
        let after_class = self.names.len();
        let mut bits = Purpose::of_tag(item.tag).map_or(0, Purpose::bit);
        let element = self.view.node(index);
        if item.tag == Tag::Other {
            add_words(element.name(), &mut self.names);
        }
        let mut is_section = false;
        if item.is(Marks::HAS_ID) && !item.tag.is_heading() {
            let id = self.names.len();
            add_words(&element.attribute("id").unwrap_or_default(), &mut self.names);
            is_section = self.repeats_heading(index, &self.names[id..]);
            // A manual's section on comments or cookies is not what a lone `id=comments` under a post is.
            let is_nested = self.scopes.get(parent as usize).is_some_and(|outer| outer.is_section);
            if is_section && (is_nested || self.names.len() - id >= MIN_SLUG_WORDS) {
                self.names.truncate(id);
            }
        }
        if item.is(Marks::HAS_ROLE) {
            for value in ["role", "itemprop", "data-testid"].into_iter().filter_map(|name| element.attribute(name)) {
                add_words(&value, &mut self.names);
            }
            if element.attribute_is("role", "main") || element.has_attribute("data-pagefind-body") {
                bits |= Purpose::Content.bit();
            }
        }
        let words = &self.names[start + 1..];
        // The classes of `body` describe the page, as in `has-sidebar`.
        bits |= if is_page { 0 } else { named | purposes(&self.names[after_class..]) };
        let signature = mix(tag, words.first().copied().filter(|_| !item.text.is_empty()).unwrap_or(0));

        let share = (255 * self.mass.over(&self.segments_in(index)) / self.mass.total().max(1)).max(1) as u8;
        let outer = self.scopes.get(parent as usize);
        let mut within = outer.map_or([0; Purpose::ALL.len()], |outer| outer.within);
        let mut remaining = bits;
        while remaining != 0 {
            within[remaining.trailing_zeros() as usize] = share;
            remaining &= remaining - 1;
        }
        let around = outer.map_or(0, |outer| mix(outer.signature, self.scopes[outer.parent as usize].signature));
        Scope {
            item: index as u32,
            parent,
            names: start as u32..self.names.len() as u32,
            signature,
            path: mix(signature, around),
            share,
            depth: outer.map_or(0, |outer| outer.depth.saturating_add(1)),
            purposes: bits,
            within,
            is_section,
        }
    }

    /// Whether an element opens with a heading that has these words.
    fn repeats_heading(&self, item: usize, words: &[u32]) -> bool {
        let first = self.segments[self.segments_in(item)].first();
        let heading = first.filter(|first| self.tag(first).is_heading());
        let has = |heading: &Segment, word: &u32| self.words[heading.words()].contains(word);
        heading.is_some_and(|heading| !words.is_empty() && words.iter().all(|word| has(heading, word)))
    }
}

fn add_words(name: &str, names: &mut Vec<u32>) {
    split_name(&name[..name.floor_char_boundary(MAX_NAME_BYTES)], |word| names.push(word));
}
