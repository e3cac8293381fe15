//! Element names as numbers. The standard's names have fixed ones, and a page's own are numbered as they come.

use std::collections::HashMap;

use super::Tag;
use super::entities::normal_name;
use super::tokenizer::Span;
use crate::base::limits::MAX_TAG_NAMES;
use crate::base::scan::{WORD, word_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name(u32);

/// The names that have no [`Tag`], but that are common or mean something to the tree builder.
#[rustfmt::skip]
const UNTAGGED: [&str; 32] = [
    "area", "basefont", "bgsound", "col", "colgroup", "frame", "frameset", "image", "keygen", "param", "rb", "rtc",
    "track", "wbr", "math", "svg", "circle", "defs", "desc", "ellipse", "foreignObject", "g", "line", "mask", "path",
    "polygon", "polyline", "rect", "stop", "symbol", "text", "use",
];

/// The names with fixed numbers, in order.
pub(super) const KNOWN: [(&str, Tag); Tag::NAMED.len() + UNTAGGED.len()] = {
    let mut known = [("", Tag::Other); _];
    let mut index = 0;
    while index < known.len() {
        known[index] =
            if index < UNTAGGED.len() { (UNTAGGED[index], Tag::Other) } else { Tag::NAMED[index - UNTAGGED.len()] };
        index += 1;
    }
    known
};

/// A short name fits in a word beside its length. It also fits in html5ever's atom, and stays out of that table.
const MAX_SHORT: usize = WORD - 1;
/// Sparse enough that nearly every name is in the first slot tried.
const SLOT_BITS: u32 = 9;

/// The short known names by their keys, with open addressing. An empty slot has the key 0.
static SHORT: ([u64; 1 << SLOT_BITS], [u8; 1 << SLOT_BITS]) = {
    let (mut keys, mut names) = ([0; _], [0; _]);
    let mut index = 0;
    while index < KNOWN.len() {
        let name = KNOWN[index].0.as_bytes();
        if name.len() <= MAX_SHORT {
            let key = key(word_of(name), name.len());
            let mut slot = first_slot(key);
            while keys[slot] != 0 {
                slot = (slot + 1) % keys.len();
            }
            (keys[slot], names[slot]) = (key, index as u8);
        }
        index += 1;
    }
    (keys, names)
};

/// For each known name that is short, the bytes of its end tag after the `</`, and how many they are. The others have
/// bytes that no text has.
static END_TAGS: [(u64, u8); KNOWN.len()] = {
    let (mut tags, mut index) = ([(u64::MAX, WORD as u8); _], 0);
    while index < KNOWN.len() {
        let name = KNOWN[index].0.as_bytes();
        if name.len() <= MAX_SHORT {
            tags[index] = (word_of(name) | (b'>' as u64) << (8 * name.len()), name.len() as u8 + 1);
        }
        index += 1;
    }
    tags
};

static HASHES: [u32; KNOWN.len()] = {
    let (mut hashes, mut index) = ([0; _], 0);
    while index < KNOWN.len() {
        (hashes[index], index) = (crate::base::words::hash(KNOWN[index].0), index + 1);
    }
    hashes
};

const fn word_of(name: &[u8]) -> u64 {
    let mut word = [0; WORD];
    word.split_at_mut(name.len()).0.copy_from_slice(name);
    u64::from_le_bytes(word)
}

#[inline(always)]
const fn key(word: u64, length: usize) -> u64 {
    word << (8 * (WORD - length)) | length as u64
}

#[inline(always)]
const fn first_slot(key: u64) -> usize {
    ((key ^ key >> 32).wrapping_mul(crate::base::memo::SPREAD) >> (u64::BITS - SLOT_BITS)) as usize
}

impl Name {
    /// For constants: it fails to compile if the name is not known.
    pub(super) const fn known(name: &str) -> Self {
        let mut index = 0;
        while !KNOWN[index].0.eq_ignore_ascii_case(name) {
            index += 1;
        }
        Self(index as u32)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The tag of an HTML element with this name.
    pub(super) fn tag(self) -> Tag {
        KNOWN.get(self.index()).map_or(Tag::Other, |&(_, tag)| tag)
    }

    #[inline]
    pub(super) fn known_hash(self) -> Option<u32> {
        HASHES.get(self.index()).copied()
    }

    /// If `word` starts with this name in lower case and a `>`, their length.
    #[inline(always)]
    pub(super) fn ends_in(self, word: u64) -> Option<usize> {
        let &(expected, length) = END_TAGS.get(self.index())?;
        ((word ^ expected) << (8 * (WORD - usize::from(length))) == 0).then_some(length.into())
    }

    /// The known name that starts `word`, as it is written there.
    #[inline(always)]
    fn short(word: u64, length: usize) -> Option<Self> {
        if !(1..=MAX_SHORT).contains(&length) {
            return None;
        }
        let ((keys, names), key) = (&SHORT, key(word, length));
        let mut slot = first_slot(key);
        while keys[slot] != key {
            if keys[slot] == 0 {
                return None;
            }
            slot = (slot + 1) % keys.len();
        }
        Some(Self(names[slot].into()))
    }
}

/// The tag for a name that is known, short and in lower case.
pub(super) fn short_tag(name: &str) -> Option<Tag> {
    Name::short(word_at(name.as_bytes(), 0), name.len()).map(Name::tag)
}

#[derive(Default)]
pub(super) struct Names {
    /// In order, after the known names.
    own: Vec<Box<str>>,
    numbers: HashMap<Box<str>, Name>,
    long: usize,
    /// The unusual names that were met last, by their first bytes, which spares most of them the hash table.
    recent: [Option<Name>; 32],
}

impl Names {
    /// The name of a tag in the source.
    #[inline(always)]
    pub fn of_tag(&mut self, source: &str, name: Span) -> Name {
        let word = word_at(source.as_bytes(), name.start as usize);
        Name::short(word, name.len()).unwrap_or_else(|| self.of_unusual_tag(name.of(source), word))
    }

    #[inline(never)]
    fn of_unusual_tag(&mut self, written: &str, word: u64) -> Name {
        let slot = (first_slot(word << 32) + written.len()) % self.recent.len();
        let name =
            self.recent[slot].filter(|&name| self.text(name) == written).unwrap_or_else(|| self.look_up(written));
        self.recent[slot] = Some(name);
        name
    }

    fn look_up(&mut self, written: &str) -> Name {
        let name = normal_name(written);
        match self.find(&name) {
            Some(found) => found,
            // html5ever's table of long names is shared by the whole process, and slows down as it fills.
            None if name.len() > MAX_SHORT && self.long >= MAX_TAG_NAMES => const { Name::known("span") },
            None => self.add(&name),
        }
    }

    /// The name of an element that the tree builder has made.
    pub fn of_element(&mut self, name: &str) -> Name {
        self.find(name).unwrap_or_else(|| self.add(name))
    }

    fn find(&mut self, name: &str) -> Option<Name> {
        Name::short(word_at(name.as_bytes(), 0), name.len()).or_else(|| self.numbers.get(name).copied()).or_else(|| {
            let known = Name(KNOWN.iter().position(|&(known, _)| known == name)? as u32);
            Some(*self.numbers.entry(name.into()).or_insert(known))
        })
    }

    fn add(&mut self, name: &str) -> Name {
        let number = Name((KNOWN.len() + self.own.len()) as u32);
        self.own.push(name.into());
        self.numbers.insert(name.into(), number);
        self.long += usize::from(name.len() > MAX_SHORT);
        number
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        KNOWN.get(name.index()).map_or_else(|| &*self.own[name.index() - KNOWN.len()], |&(text, _)| text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_one_number_in_any_case() {
        let mut names = Names::default();
        let lower_case = KNOWN.iter().map(|&(name, _)| name).filter(|&name| name != "foreignObject");
        for name in lower_case.chain(["x", "my-element"]) {
            let [lower, upper] = [format!("{name} id"), format!("{}>", name.to_uppercase())]
                .map(|source| names.of_tag(&source, Span::new(0, name.len())));
            assert_eq!((names.text(lower), upper), (name, lower));
        }
        assert_eq!(names.own.len(), 2);
    }
}
