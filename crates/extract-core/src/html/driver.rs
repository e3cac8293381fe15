//! Turns the tokenizer's spans into the tree builder's tokens.

use std::borrow::Cow;
use std::collections::HashMap;

use html5ever::interface::TreeSink;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{self, Doctype, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use memchr::memchr;

use super::arena::{Arena, Data, NodeId};
use super::entities::{decode_attribute, decode_text, normal_name, replace_nul};
use super::guard::Guard;
use super::sink::Sink;
use super::tokenizer::{Consumer, RawAttribute, Span, State};
use super::tree::distinct_attributes;
use super::{Tag, Tree};
use crate::limits::MAX_TAG_NAMES;

/// Typical pages have about this many bytes to a node. Starting near the final size saves copying the arena.
const BYTES_PER_NODE: usize = 64;
/// Names up to this length are stored in the atom itself, and need no table.
const MAX_INLINE_NAME: usize = 7;

/// Names and values, sorted.
type AttributeSet<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

pub(super) struct Driver<'a> {
    shared: &'a StrTendril,
    source: &'a str,
    has_nul: bool,
    scripting: bool,
    guard: Guard,
    attributes: Vec<RawAttribute>,
    /// Attributes of repeated `<html>` and `<body>` tags.
    merged: HashMap<NodeId, Vec<RawAttribute>>,
    /// Equal sets of attributes share a ticket, since the builder compares formatting elements by them.
    tickets: HashMap<AttributeSet<'a>, Attribute>,
    long_names: HashMap<&'a str, LocalName>,
}

impl<'a> Driver<'a> {
    pub fn new(shared: &'a StrTendril, scripting: bool) -> Self {
        let source: &str = shared;
        let capacity = source.len() / BYTES_PER_NODE + 8;
        let options = TreeBuilderOpts { scripting_enabled: scripting, ..TreeBuilderOpts::default() };
        Self {
            shared,
            source,
            has_nul: memchr(0, source.as_bytes()).is_some(),
            scripting,
            guard: Guard::new(TreeBuilder::new(Sink::new(Arena::with_capacity(capacity)), options), source.len()),
            attributes: Vec::with_capacity(capacity),
            merged: HashMap::new(),
            tickets: HashMap::new(),
            long_names: HashMap::new(),
        }
    }

    pub fn finish(mut self) -> Tree {
        self.send(Token::EOFToken);
        let flattened = self.guard.flattened;
        let mut arena = self.guard.builder.sink.finish();
        for (id, later) in self.merged {
            if let Data::Element { attributes, .. } = &mut arena[id].data {
                let start = self.attributes.len();
                self.attributes.extend_from_within(attributes.range());
                self.attributes.extend(later);
                *attributes = Span::new(start, self.attributes.len());
            }
        }
        Tree { source: self.shared.clone(), arena, attributes: self.attributes, flattened, scripting: self.scripting }
    }

    #[inline]
    fn send(&mut self, token: Token) {
        let _ = self.guard.send(token, false, &self.attributes);
    }

    /// Shares the source's buffer unless the text had to change.
    #[inline]
    fn tendril(&self, span: Span, text: Cow<'_, str>) -> StrTendril {
        match text {
            Cow::Borrowed(_) => self.shared.subtendril(span.start, span.end - span.start),
            Cow::Owned(text) => StrTendril::from_slice(&text),
        }
    }

    #[inline]
    fn intern(&mut self, name: Span) -> LocalName {
        let written = name.of(self.source);
        if written.len() <= MAX_INLINE_NAME {
            return LocalName::from(normal_name(written));
        }
        if let Some(known) = self.long_names.get(written) {
            return known.clone();
        }
        let name = normal_name(written);
        if self.long_names.len() >= MAX_TAG_NAMES {
            // The table of other names is shared by the whole process, and slows down as it fills.
            return LocalName::try_static(&name).unwrap_or(local_name!("span"));
        }
        self.long_names.entry(written).or_insert(LocalName::from(name)).clone()
    }

    /// The few attributes that change what the builder does.
    #[inline]
    fn for_builder(&mut self, tag: Tag, name: &LocalName, written: &[RawAttribute], own: Span) -> Vec<Attribute> {
        if written.is_empty() {
            return Vec::new();
        }
        let source = self.source;
        let copy = |name: LocalName| {
            let found = written.iter().find(|raw| raw.name.of(source).eq_ignore_ascii_case(&name))?;
            let value = StrTendril::from_slice(&decode_attribute(found.value.of(source)));
            Some(Attribute { name: QualName::new(None, ns!(), name), value })
        };
        let sink = &self.guard.builder.sink;
        match tag {
            Tag::A => vec![sink.ticket(own)],
            Tag::Input => copy(local_name!("type")).into_iter().collect(),
            Tag::Other if *name == local_name!("annotation-xml") => copy(local_name!("encoding")).into_iter().collect(),
            _ if tag.is_formatting() => {
                let mut set = distinct_attributes(source, written);
                set.sort_unstable();
                let mut attributes = vec![self.tickets.entry(set).or_insert_with(|| sink.ticket(own)).clone()];
                if tag == Tag::Font {
                    let leaves_foreign_content = [local_name!("color"), local_name!("face"), local_name!("size")];
                    attributes.extend(leaves_foreign_content.into_iter().find_map(copy));
                }
                attributes
            }
            _ => Vec::new(),
        }
    }

    /// Gives the attributes to the element that the start tag `name` has just made, if it made one.
    #[inline]
    fn attach(&mut self, name: &LocalName, own: Span, nodes_before: usize) {
        let sink = &self.guard.builder.sink;
        if let Some(target) = sink.merged_into.take() {
            if own.len() > 0 {
                self.merged.entry(target).or_default().extend_from_slice(&self.attributes[own.range()]);
            }
            return;
        }
        let mut arena = sink.arena.borrow_mut();
        let newest = arena.len() - 1;
        if newest >= nodes_before
            && let Data::Element { name: made, attributes, .. } = &mut arena[NodeId::at(newest)].data
            // The builder renames `image` to `img`, and gives SVG names their capitals.
            && (made == name || *name == local_name!("image") || made.eq_ignore_ascii_case(name))
        {
            *attributes = own;
        }
    }

    #[cold]
    fn text_with_nul(&mut self, raw: &str, state: State) {
        let text = if matches!(state, State::Data | State::Rcdata) { decode_text(raw) } else { Cow::Borrowed(raw) };
        if !matches!(state, State::Data | State::CdataSection) {
            return self.send(Token::CharacterTokens(StrTendril::from_slice(&replace_nul(&text))));
        }
        for (index, part) in text.split('\0').enumerate() {
            if index > 0 {
                self.send(Token::NullCharacterToken);
            }
            if !part.is_empty() {
                self.send(Token::CharacterTokens(StrTendril::from_slice(part)));
            }
        }
    }
}

impl Consumer for Driver<'_> {
    #[inline]
    fn text(&mut self, span: Span, state: State) {
        let raw = span.of(self.source);
        if self.has_nul && raw.contains('\0') {
            self.text_with_nul(raw, state);
        } else {
            let text = if matches!(state, State::Data | State::Rcdata) { decode_text(raw) } else { Cow::Borrowed(raw) };
            self.send(Token::CharacterTokens(self.tendril(span, text)));
        }
        self.guard.settle();
    }

    #[inline]
    fn start_tag(&mut self, name: Span, written: &[RawAttribute], self_closing: bool) -> State {
        let name = self.intern(name);
        let tag = Tag::of_html(&name);
        if !self.guard.admit(tag) {
            return State::Data;
        }
        let own = Span::new(self.attributes.len(), self.attributes.len() + written.len());
        self.attributes.extend_from_slice(written);
        let attrs = self.for_builder(tag, &name, written, own);
        let nodes_before = self.guard.builder.sink.arena.borrow().len();
        let kind = TagKind::StartTag;
        let token = tokenizer::Tag { kind, name: name.clone(), self_closing, attrs, had_duplicate_attributes: false };
        let result = self.guard.send(Token::TagToken(token), tag.is_formatting(), &self.attributes);
        self.attach(&name, own, nodes_before);
        self.guard.settle();
        match result {
            TokenSinkResult::RawData(RawKind::Rcdata) => State::Rcdata,
            TokenSinkResult::RawData(RawKind::Rawtext) => State::Rawtext,
            TokenSinkResult::RawData(_) => State::ScriptData,
            TokenSinkResult::Plaintext => State::Plaintext,
            _ => State::Data,
        }
    }

    #[inline]
    fn end_tag(&mut self, name: Span) {
        let name = self.intern(name);
        self.guard.end_tag(name, &self.attributes);
        self.guard.settle();
    }

    fn comment(&mut self, span: Span) {
        let raw = span.of(self.source);
        let text = if self.has_nul { replace_nul(raw) } else { Cow::Borrowed(raw) };
        self.send(Token::CommentToken(self.tendril(span, text)));
    }

    fn doctype(&mut self, doctype: Doctype) {
        self.send(Token::DoctypeToken(doctype));
    }

    fn allows_cdata(&mut self) -> bool {
        self.guard.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
