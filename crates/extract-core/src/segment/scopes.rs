//! The elements that hold whole segments, with what their names say.

use std::ops::Range;

use super::{Layout, Segment};
use crate::base::ids::id;
use crate::base::memo::Memo;
use crate::base::words::{hash, mix, split_name};
use crate::lexicon::names::COUNTED_COMMENTS;
use crate::lexicon::purposes::{Purpose, Purposes, purposes};
use crate::parse::Tag;
use crate::view::{ItemId, Marks};

/// Utility frameworks give an element dozens of classes, of which the first few say all that can be learned.
const MAX_NAME_BYTES: usize = 120;
/// An id that repeats this many words of a heading gives a subject, not a purpose.
const MIN_SLUG_WORDS: usize = 3;
/// Enough names for each scope of most pages.
const USUAL_NAMES: usize = 6;

id!(ScopeId);

#[derive(Clone)]
pub(crate) struct Scope {
    pub item: ItemId,
    pub parent: ScopeId,
    /// Its range of the layout's names: the tag, then the words of its class, id and role.
    names: Range<u32>,
    /// Its tag and first class word, which repeated things share.
    pub signature: u32,
    /// The signatures of this scope and the two around it.
    pub path: u32,
    /// Its share of the page's length, out of 255.
    pub share: u8,
    pub depth: u8,
    /// Its own purposes.
    pub purposes: Purposes,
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
        let (mut is_scope, mut count) = (view.items.table(false), 0);
        for segment in &self.segments {
            let mut item = segment.owner;
            while !std::mem::replace(&mut is_scope[item], true) {
                (item, count) = (view.parent(item), count + 1);
            }
        }
        self.scopes.reserve(count);
        self.names.reserve(count * USUAL_NAMES);
        let mut classes = Memo::new();
        let mut scope_at = view.items.table(ScopeId::FIRST);
        // Each item is written, and kept only if the end moves on, which takes no branch.
        let (mut items, mut end) = (vec![ItemId::FIRST; count + 1], 0);
        for (item, &is_scope) in is_scope.entries() {
            (items[end], end) = (item, end + usize::from(is_scope));
        }
        for &item in &items[..end] {
            let scope = self.scope(item, scope_at[view.parent(item)], &mut classes);
            scope_at[item] = self.scopes.push(scope);
        }
        for segment in self.segments.iter_mut() {
            segment.scope = scope_at[segment.owner];
        }
    }

    /// `classes` says where among the names a class's words already are, and their purposes.
    fn scope(&mut self, index: ItemId, parent: ScopeId, classes: &mut Memo<'t, (Range<u32>, Purposes)>) -> Scope {
        let item = &self.view.items[index];
        let start = self.names.len();
        let is_page = matches!(item.tag, Tag::Html | Tag::Body);
        let tag = match item.tag {
            Tag::Other => self.view.node(index).name_hash(),
            _ => mix(const { hash("tag") }, self.view.node(index).name_hash()),
        };
        self.names.push(tag);
        let mut named = Purposes::empty();
        let heading = self.own_heading(index);
        let counts_comments = heading.is_some_and(|heading| self.counts_comments(heading));
        let is_plain = heading.is_some() && !counts_comments && self.is_plain_section(index);
        if is_plain {
            let mut words = Vec::new();
            add_words(item.text, &mut words);
            words.retain(|&word| !Purpose::CHROME.iter().any(|&purpose| purposes(&[word]).has(purpose)));
            named = purposes(&words);
            self.names.extend(words);
        } else if !item.text.is_empty() {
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
        let mut bits = Purposes::of_tag(item.tag);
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
            let is_nested = self.scopes.get(parent).is_some_and(|outer| outer.is_section);
            if (is_section && (is_nested || self.names.len() - id >= MIN_SLUG_WORDS)) || is_plain {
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
        if counts_comments && !self.has_only_text(index) {
            self.names.push(const { hash("comments") });
        }
        let words = &self.names[start + 1..];
        // The classes of `body` describe the page, as in `has-sidebar`.
        bits |= if is_page { Purposes::empty() } else { named | purposes(&self.names[after_class..]) };
        let signature = mix(tag, words.first().copied().filter(|_| !item.text.is_empty()).unwrap_or(0));

        let share =
            (255 * self.weighted_len.over(self.segments_in(index)) / self.weighted_len.total().max(1)).max(1) as u8;
        let outer = self.scopes.get(parent);
        let mut within = outer.map_or([0; Purpose::ALL.len()], |outer| outer.within);
        let mut remaining = bits.bits();
        while remaining != 0 {
            within[remaining.trailing_zeros() as usize] = share;
            remaining &= remaining - 1;
        }
        let around = outer.map_or(0, |outer| mix(outer.signature, self.scopes[outer.parent].signature));
        Scope {
            item: index,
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

    /// Whether it has a heading and paragraphs alone, among those of a text. The site's boxes have a
    /// link or a form, so this one's name only says what it is about.
    fn is_plain_section(&self, item: ItemId) -> bool {
        let (view, own) = (self.view, self.segments_in(item));
        let is_sibling = |text: &Segment| self.tag(text) == Tag::P && view.parent(text.block) == view.parent(item);
        let mut beside = own.start.previous().into_iter().chain([own.end]).filter_map(|near| self.segments.get(near));
        let most_linked = if view.items[item].tag == Tag::Section { self.weighted_len.over(own) / 4 } else { 0 };
        beside.any(is_sibling)
            && self.linked_len.over(own) <= most_linked
            && self.has_only_text(item)
            && view.search(view.children(item)).any(|child| view.items[child].tag == Tag::P)
    }

    /// Whether its children are all headings, paragraphs, lists and code.
    fn has_only_text(&self, item: ItemId) -> bool {
        let is_text = |tag: Tag| tag.is_heading() || tag.is_list() || matches!(tag, Tag::P | Tag::Pre);
        self.view.search(self.view.node(item).child_elements()).all(|child| is_text(child.tag()))
    }

    /// Whether a heading is such as "3 comments", which names its element as well as a class would.
    fn counts_comments(&self, heading: &Segment) -> bool {
        // Neither a year, nor a section's number as in "5. Comments".
        (1..=3).contains(&heading.prose.digits)
            && matches!(self.words[heading.words()], [_, word] if COUNTED_COMMENTS.has_hash(word))
            && !self.view.items[heading.items()]
                .iter()
                .any(|item| item.is(Marks::TEXT) && item.text.contains(['.', ')']))
    }

    /// The heading that an element has for its first child.
    fn own_heading(&self, item: ItemId) -> Option<&Segment> {
        let first = self.segments[self.segments_in(item)].first()?;
        (self.view.parent(first.block) == item && self.tag(first).is_heading()).then_some(first)
    }

    /// Whether an element opens with a heading that has these words.
    fn repeats_heading(&self, item: ItemId, words: &[u32]) -> bool {
        let first = self.segments[self.segments_in(item)].first();
        let heading = first.filter(|first| self.tag(first).is_heading());
        let has = |heading: &Segment, word: &u32| self.words[heading.words()].contains(word);
        heading.is_some_and(|heading| !words.is_empty() && words.iter().all(|word| has(heading, word)))
    }
}

fn add_words(name: &str, names: &mut Vec<u32>) {
    split_name(&name[..name.floor_char_boundary(MAX_NAME_BYTES)], |word| names.push(word));
}
