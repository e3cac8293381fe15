//! One selector of a rule that decides something of an element's look. It is parsed only if nothing cheaper rules it out.

use std::cell::OnceCell;

use super::look::{Declared, Look};
use super::names::{Names, name_at};
use crate::base::memo::quick_hash;
use crate::parse::{Node, Selector, Tag};

/// As the `selectors` crate counts.
const CLASS_SPECIFICITY: u32 = 1 << 10;
const ID_SPECIFICITY: u32 = 1 << 20;

pub(super) struct Rule<'t> {
    pub declared: Declared,
    /// The name that it is indexed by is an ancestor's.
    pub is_for_inside: bool,
    /// What its subject must be, or [`Tag::None`].
    pub tag: Tag,
    /// The classes and ids that its subject and the ancestors must have among them.
    pub needs: Names,
    /// An attribute that its subject must have, if the subject starts with that.
    attribute: Option<String>,
    written: &'t str,
    /// If it is only a class or an id, with or without a tag inside that, it matches wherever it is tried.
    simple_specificity: Option<u32>,
    parsed: OnceCell<Option<(Selector, u32)>>,
    layer: u16,
    order: u32,
}

impl<'t> Rule<'t> {
    /// `name` is the range of the class or id that it is indexed by, if it is.
    pub fn new(written: &'t str, name: Option<(usize, usize)>, declared: Declared, layer: u16, order: u32) -> Self {
        let (bytes, written) = (written.trim_ascii_end().as_bytes(), written.trim_ascii_end());
        let (mut needs, mut subject, mut depth, mut at) = (Names::default(), 0, 0usize, 0);
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                b'\\' => at += 1,
                b'(' | b'[' => depth += 1,
                b')' | b']' => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                b'.' | b'#' => {
                    let (name, end) = name_at(written, at);
                    (needs, at) = (needs.and(quick_hash(&name)), end);
                }
                // What stands before these need not be an ancestor.
                b'+' | b'~' => (needs, subject) = (Names::default(), at),
                b'>' | b' ' | b'\t' | b'\n' => subject = at,
                _ => {}
            }
        }
        let (tag_name, tag_end) = name_at(written, subject);
        let tag = if tag_name.is_empty() { Tag::None } else { Tag::named(&tag_name) };
        let simple_specificity = name.and_then(|(start, end)| {
            let own = if bytes[start] == b'#' { ID_SPECIFICITY } else { CLASS_SPECIFICITY };
            let is_tag_inside = subject == end + 1 && bytes[end] == b' ' && tag_end == bytes.len() && tag != Tag::Other;
            (bytes[..start].trim_ascii().is_empty() && (end >= bytes.len() || is_tag_inside))
                .then_some(own + u32::from(is_tag_inside))
        });
        let attribute =
            (bytes.get(tag_end) == Some(&b'[')).then(|| name_at(written, tag_end + 1).0.to_ascii_lowercase());
        let attribute = attribute.filter(|name| !name.is_empty());
        let is_for_inside = name.is_some_and(|(_, end)| subject > end);
        Self {
            declared,
            is_for_inside,
            tag,
            needs,
            attribute,
            written,
            simple_specificity,
            parsed: OnceCell::new(),
            layer,
            order,
        }
    }

    /// If it matches, its rank: by layer, then specificity, then order.
    pub fn rank_for(&self, element: Node<'_>, steps: &mut usize) -> Option<(u16, u32, u32)> {
        if self.attribute.as_ref().is_some_and(|name| !element.has_attribute(name)) {
            return None;
        }
        let specificity =
            self.simple_specificity.filter(|_| !self.is_for_inside || !self.is_before_scripts()).or_else(|| {
                let (selector, specificity) = self.parsed.get_or_init(|| self.parse()).as_ref()?;
                selector.matches(element, steps).then_some(*specificity)
            })?;
        Some((self.layer, specificity, self.order))
    }

    /// What a click on a tab's label shows counts as shown. With any other state, a selector does not parse.
    fn parse(&self) -> Option<(Selector, u32)> {
        let opens = !self.hides() && (self.written.contains(":checked") || self.written.contains(":target"));
        let opened = opens.then(|| self.written.replace(":checked", ":is(*)").replace(":target", ":is(*)"));
        let selector =
            Selector::parse(opened.as_deref().unwrap_or(self.written)).ok().filter(|_| !self.is_before_scripts())?;
        let specificity = selector.specificity() + if opens { CLASS_SPECIFICITY } else { 0 };
        Some((selector, specificity))
    }

    fn hides(&self) -> bool {
        self.declared.set().intersects(Look::HIDDEN)
    }

    /// A script takes these marks off the page at once.
    fn is_before_scripts(&self) -> bool {
        let around = self.written.rsplit_once([' ', '>']).map_or("", |(around, _)| around);
        self.hides()
            && (self.written.contains("cloak")
                || ["no-js", "nojs", ".ssr", "loading", "preload"].iter().any(|state| around.contains(state)))
    }
}
