//! The finished tree, which only `edit` changes. A `template` holds its contents as children.
//!
//! Searches that could be made from every node draw on the page's [`Work`], and see only what is near once that has run
//! out. What must miss nothing, and passes over each node once, uses `children`, `texts` and the `all_` and `whole_`
//! methods.

use std::borrow::Cow;
use std::collections::HashSet;
use std::iter::successors;

use super::arena::{Arena, Data, NodeId, Slot, Space};
use super::entities::{decode_attribute, normal_name};
use super::tokenizer::{NameBits, RawAttribute};
use super::{Tag, Tags};
use crate::base::limits::{MAX_ATTRIBUTES, MAX_NODES, NEAR_STEPS};
use crate::base::scan::{self, CASE_BITS, WORD, word_at};
use crate::base::text::{has_token, mentions};
use crate::base::work::{Work, tick};
use crate::base::{Error, ErrorKind};

pub(crate) struct Tree<'s> {
    pub(super) source: Cow<'s, str>,
    pub(super) arena: Arena,
    pub(super) attributes: Vec<RawAttribute>,
    /// Whether the limits guard had to change the page's structure.
    pub flattened: bool,
    /// Boxed, so that the tree itself has no cell in it, and the compiler knows that it cannot change.
    pub work: Box<Work>,
}

pub(super) fn is_too_large(nodes: usize, attributes: usize) -> bool {
    nodes > MAX_NODES || attributes > MAX_ATTRIBUTES
}

impl Tree<'_> {
    pub fn len(&self) -> usize {
        self.arena.len()
    }

    /// Fails if the parser stopped at a limit.
    pub fn check_whole(&self) -> Result<(), Error> {
        if is_too_large(self.len(), self.attributes.len()) {
            let message = format!(
                "the page is over the limit of {MAX_NODES} nodes or {MAX_ATTRIBUTES} attributes; split it into parts"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        super::bytes::check_length(&self.source)
    }

    /// Parses markup that the page holds as text, if it has steps left.
    pub fn parse_inner<'m>(&self, markup: &'m str) -> Option<Tree<'m>> {
        const STEPS_PER_NODE: usize = 4;
        let inner = (!self.work.steps.is_out()).then(|| super::parse(markup, true))?;
        self.work.steps.take(inner.work.steps.asked() as usize + STEPS_PER_NODE * inner.len());
        Some(inner)
    }

    /// Its name, public identifier and system identifier.
    pub fn doctype(&self) -> &[String; 3] {
        &self.arena.doctype
    }

    #[inline(always)]
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Where in the source a node's text is, unless it had to be decoded.
    pub fn range_of(&self, text: &str) -> Option<std::ops::Range<usize>> {
        let start = text.as_ptr().addr().checked_sub(self.source.as_ptr().addr())?;
        (start < self.source.len()).then(|| start..start + text.len())
    }

    /// A node's text and the source after it, which lets a scan read whole chunks.
    #[inline(always)]
    pub fn onwards<'a>(&'a self, text: &'a str) -> &'a [u8] {
        let start = text.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        self.source.as_bytes().get(start..).unwrap_or(text.as_bytes())
    }

    /// Whether the source is a piece of a page, without the tags that a whole one has.
    pub fn is_fragment(&self) -> bool {
        !["<html", "<body", "<!doctype", "<title"].iter().any(|tag| crate::base::text::mentions(&self.source, tag))
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    pub fn document(&self) -> Node<'_> {
        self.node(NodeId::DOCUMENT)
    }

    /// Every element in the order of its start tag. Quicker than a walk, and nearly always the same order.
    pub fn elements(&self) -> impl Iterator<Item = Node<'_>> {
        self.elements_where(|tag| tag != Tag::None)
    }

    /// As [`Self::elements`], and quicker still when few tags are wanted.
    pub fn elements_where(&self, is_wanted: impl Fn(Tag) -> bool) -> impl Iterator<Item = Node<'_>> {
        self.nodes_where(move |slot| is_wanted(slot.tag))
    }

    /// The [`Self::elements`] that have one of these tags, or may have one of these attributes.
    pub fn elements_with(&self, tags: &Tags, names: NameBits) -> impl Iterator<Item = Node<'_>> {
        self.nodes_where(move |slot| tags.has(slot.tag) | slot.name_bits().may_meet(names))
    }

    fn nodes_where(&self, is_wanted: impl Fn(&Slot) -> bool) -> impl Iterator<Item = Node<'_>> {
        let wanted = self.arena.slots().iter().enumerate().filter(move |(_, slot)| is_wanted(slot));
        wanted.map(|(index, _)| self.node(NodeId::at(index)))
    }

    /// The [`Self::elements`] that are [`Tag::is_apparatus`], with no pass over the rest.
    pub fn apparatus(&self) -> impl Iterator<Item = Node<'_>> {
        self.arena.apparatus.iter().map(|&id| self.node(id))
    }

    /// Those of the [`Self::apparatus`] with one tag.
    pub fn apparatus_of(&self, tag: Tag) -> impl Iterator<Item = Node<'_>> {
        debug_assert!(tag.is_apparatus());
        self.apparatus().filter(move |element| element.tag() == tag)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    tree: &'t Tree<'t>,
    pub id: NodeId,
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "<{}> {:?}", self.name(), self.id)
    }
}

impl<'t> Node<'t> {
    #[inline(always)]
    fn slot(self) -> &'t Slot {
        tick(1);
        &self.tree.arena[self.id]
    }

    #[inline(always)]
    pub fn tree(self) -> &'t Tree<'t> {
        self.tree
    }

    #[inline(always)]
    pub fn work(self) -> &'t Work {
        &self.tree.work
    }

    #[inline(always)]
    fn at(self, id: Option<NodeId>) -> Option<Self> {
        id.map(|id| self.tree.node(id))
    }

    #[inline(always)]
    pub fn data(self) -> &'t Data {
        &self.slot().data
    }

    #[inline(always)]
    pub fn tag(self) -> Tag {
        self.slot().tag
    }

    pub fn is_element(self) -> bool {
        self.tag() != Tag::None
    }

    /// An element's local name, else nothing.
    pub fn name(self) -> &'t str {
        if let Data::Element { name, .. } = self.data() { self.tree.arena.names.text(*name) } else { "" }
    }

    /// The [`hash`](crate::base::words::hash) of its [`Self::name`].
    #[inline]
    pub fn name_hash(self) -> u32 {
        let known = if let Data::Element { name, .. } = self.data() { name.known_hash() } else { None };
        known.unwrap_or_else(|| crate::base::words::hash(self.name()))
    }

    /// The same for elements with the same name.
    pub(super) fn name_number(self) -> usize {
        if let Data::Element { name, .. } = self.data() { name.index() } else { usize::MAX }
    }

    pub fn space(self) -> Option<Space> {
        if let Data::Element { space, .. } = self.data() { Some(*space) } else { None }
    }

    #[inline(always)]
    pub fn as_text(self) -> Option<&'t str> {
        if let Data::Text(text) = self.data() { Some(self.tree.arena.text(*text, self.tree.source())) } else { None }
    }

    pub fn as_comment(self) -> Option<&'t str> {
        if let Data::Comment(text) = self.data() { Some(self.tree.arena.text(*text, self.tree.source())) } else { None }
    }

    pub fn parent(self) -> Option<Self> {
        self.at(self.slot().parent)
    }

    #[inline(always)]
    pub fn first_child(self) -> Option<Self> {
        self.at(self.slot().first_child)
    }

    #[inline(always)]
    pub fn next_sibling(self) -> Option<Self> {
        self.at(self.slot().next)
    }

    pub fn previous_sibling(self) -> Option<Self> {
        self.at(self.slot().previous)
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.work().search(successors(self.parent(), |node| node.parent()))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        successors(self.first_child(), |node| node.next_sibling())
    }

    pub fn child_elements(self) -> impl Iterator<Item = Self> {
        self.children().filter(|node| node.is_element())
    }

    pub fn following_elements(self) -> impl Iterator<Item = Self> {
        self.work().search(successors(self.next_sibling(), |node| node.next_sibling())).filter(|node| node.is_element())
    }

    pub fn preceding_elements(self) -> impl Iterator<Item = Self> {
        self.work()
            .search(successors(self.previous_sibling(), |node| node.previous_sibling()))
            .filter(|node| node.is_element())
    }

    /// A search of the nodes below this one, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.work().search(self.all_descendants())
    }

    pub fn all_descendants(self) -> impl Iterator<Item = Self> {
        successors(self.first_child(), move |node| {
            node.first_child().or_else(|| {
                successors(Some(*node), |up| up.parent()).take_while(|up| up.id != self.id).find_map(Self::next_sibling)
            })
        })
    }

    /// The text nodes below this one, shown or not.
    pub fn texts(self) -> impl Iterator<Item = &'t str> {
        self.all_descendants().filter_map(Self::as_text)
    }

    #[inline(always)]
    fn raw_attributes(self) -> &'t [RawAttribute] {
        match self.data() {
            Data::Element { attributes, .. } => &self.tree.attributes[attributes.list.range()],
            _ => &[],
        }
    }

    /// Names and values as they were written, for a caller that wants several attributes in one pass.
    #[inline]
    pub fn written_attributes(
        self,
    ) -> impl DoubleEndedIterator<Item = (&'t [u8], WrittenValue<'t>)> + ExactSizeIterator {
        let source = self.tree.source();
        let written = move |raw: &'t RawAttribute| (&source.as_bytes()[raw.name.range()], WrittenValue { source, raw });
        self.raw_attributes().iter().map(written)
    }

    /// False if the element has none of these attributes, and true of few that have none.
    #[inline(always)]
    pub fn may_have_any(self, names: NameBits) -> bool {
        self.slot().name_bits().may_meet(names)
    }

    #[inline(always)]
    fn may_have(self, name: &str) -> bool {
        self.may_have_any(NameBits::one(name.as_bytes()))
    }

    #[inline(always)]
    pub fn written(self, name: &str) -> Option<WrittenValue<'t>> {
        if self.may_have(name) { self.search(name) } else { None }
    }

    /// The `class` as written. Every element is asked for it, so the search is compiled for this one name.
    #[inline(always)]
    pub fn written_class(self) -> &'t str {
        let found = if self.may_have("class") { self.find_among(self.raw_attributes(), "class") } else { None };
        found.map_or("", WrittenValue::as_written)
    }

    #[inline(never)]
    fn search(self, name: &str) -> Option<WrittenValue<'t>> {
        let mut all = self.raw_attributes();
        if all.len() > NEAR_STEPS && !self.work().steps.take(all.len() - NEAR_STEPS) {
            all = &all[..NEAR_STEPS];
        }
        let found = self.find_among(all, name).filter(|value| self.work().may_read(value.raw.value.len()))?;
        tick(found.raw.value.len() / 8);
        Some(found)
    }

    pub fn whole_attribute(self, name: &str) -> Option<Cow<'t, str>> {
        self.may_have(name).then(|| self.find_among(self.raw_attributes(), name))?.map(WrittenValue::decode)
    }

    #[inline(always)]
    fn find_among(self, attributes: &'t [RawAttribute], name: &str) -> Option<WrittenValue<'t>> {
        let (source, name) = (self.tree.source(), name.as_bytes());
        // Of duplicates the first counts, as the standard says.
        for raw in attributes {
            tick(1);
            if raw.name.len() == name.len() && is_same_name(source.as_bytes(), raw.name.start as usize, name) {
                return Some(WrittenValue { source, raw });
            }
        }
        None
    }

    #[inline]
    pub fn attribute(self, name: &str) -> Option<Cow<'t, str>> {
        self.written(name).map(WrittenValue::decode)
    }

    #[inline(always)]
    pub fn has_attribute(self, name: &str) -> bool {
        self.written(name).is_some()
    }

    /// Whether the attribute has this keyword as its value, in any ASCII case.
    #[inline(always)]
    pub fn attribute_is(self, name: &str, keyword: &str) -> bool {
        self.written(name).is_some_and(|value| value.is(keyword))
    }

    /// Every attribute once, with its name in lower case.
    pub fn attributes(self) -> Vec<(Cow<'t, str>, Cow<'t, str>)> {
        distinct_attributes(self.tree.source(), self.raw_attributes())
    }

    pub fn has_class(self, class: &str) -> bool {
        self.attribute("class").is_some_and(|classes| has_token(&classes, class))
    }

    /// The last declaration of a property in the `style` attribute, in lower case.
    pub fn style(self, property: &str) -> Option<String> {
        let style = self.attribute("style").filter(|style| mentions(style, property))?;
        let mut declarations = style.rsplit(';').filter_map(|declaration| declaration.split_once(':'));
        let (_, value) = declarations.find(|(name, _)| name.trim().eq_ignore_ascii_case(property))?;
        Some(value.to_ascii_lowercase().replace("!important", "").trim().to_owned())
    }

    /// Its text, if that is its only child.
    pub fn only_text(self) -> Option<&'t str> {
        self.first_child().filter(|only| only.next_sibling().is_none())?.as_text()
    }

    /// Whether its `href` has a `#`. Most need no decoding to tell.
    pub fn has_fragment(self) -> bool {
        let has = |href: WrittenValue<'_>| {
            let written = href.as_written();
            let first = scan::find(written.as_bytes(), 0, |chunk| chunk.among([b'#', b'&']));
            first.is_some_and(|at| written.as_bytes()[at] == b'#' || href.decode().contains('#'))
        };
        self.written("href").is_some_and(has)
    }
}

#[inline(always)]
fn is_same_name(source: &[u8], at: usize, name: &[u8]) -> bool {
    let written = || &source[at..at + name.len()];
    if !(1..=WORD).contains(&name.len()) {
        return written().eq_ignore_ascii_case(name);
    }
    // Nearly every name is short and in lower case, and so is settled as a number.
    let difference = (word_at(source, at) ^ word_at(name, 0)) << (8 * (WORD - name.len()));
    difference == 0 || (difference & !CASE_BITS == 0 && written().eq_ignore_ascii_case(name))
}

/// An attribute's value before decoding.
#[derive(Clone, Copy)]
pub(crate) struct WrittenValue<'t> {
    source: &'t str,
    raw: &'t RawAttribute,
}

impl<'t> WrittenValue<'t> {
    #[inline(always)]
    pub fn as_written(self) -> &'t str {
        self.raw.value.of(self.source)
    }

    pub fn decode(self) -> Cow<'t, str> {
        let (written, onwards) = (self.as_written(), &self.source.as_bytes()[self.raw.value.start as usize..]);
        let is_plain = !scan::is_in_start(onwards, written.len(), |chunk| chunk.among([b'&', 0]));
        if is_plain { Cow::Borrowed(written) } else { decode_attribute(written) }
    }

    fn is(self, keyword: &str) -> bool {
        self.decode().eq_ignore_ascii_case(keyword)
    }
}

/// Decodes attributes, dropping all but the first of each name.
pub(crate) fn distinct_attributes<'a>(source: &'a str, raw: &[RawAttribute]) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
    let mut seen = HashSet::new();
    raw.iter()
        .map(|raw| (normal_name(raw.name.of(source)), decode_attribute(raw.value.of(source))))
        .filter(|(name, _)| raw.len() == 1 || seen.insert(name.clone()))
        .collect()
}
