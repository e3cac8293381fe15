//! Gives each of the tokenizer's spans to the shortcut, or else makes a token of it for the tree builder.

use std::borrow::Cow;
use std::collections::HashMap;

use html5ever::interface::TreeSink;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{self, Doctype, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};

use super::Tag;
use super::arena::{Arena, Data, NodeId, Space, Text};
use super::entities::{decode_attribute, decode_text, replace_nul};
use super::guard::Guard;
use super::names::Name;
use super::shortcut::Shortcut;
use super::sink::Sink;
use super::tokenizer::{Attributes, Consumer, RawAttribute, Span, State};
use super::tree::{distinct_attributes, is_too_large};
use crate::base::work::Work;

/// Few pages have fewer bytes to a node. Room that is never used costs nothing, and growing would copy the arena.
const BYTES_PER_NODE: usize = 24;
/// A large page may be all text, and a limit on memory counts unused room too.
const MAX_FIRST_CAPACITY: usize = 1 << 17;

/// Names and values, sorted.
type AttributeSet<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

pub(super) struct Driver<'a> {
    source: &'a str,
    has_nul: bool,
    shortcut: Shortcut,
    guard: Guard<'a>,
    attributes: Vec<RawAttribute>,
    /// Attributes of repeated `<html>` and `<body>` tags.
    merged: HashMap<NodeId, Vec<Attributes>>,
    /// Equal sets of attributes share a ticket, since the builder compares formatting elements by them.
    tickets: HashMap<AttributeSet<'a>, Attribute>,
}

impl<'a> Driver<'a> {
    pub fn new(source: &'a str, scripting: bool, has_nul: bool) -> Self {
        let capacity = (source.len() / BYTES_PER_NODE + 8).min(MAX_FIRST_CAPACITY);
        let options = TreeBuilderOpts { scripting_enabled: scripting, ..TreeBuilderOpts::default() };
        let sink = Sink::new(Arena::with_capacity(capacity), source);
        Self {
            source,
            has_nul,
            shortcut: Shortcut::new(scripting, has_nul),
            guard: Guard::new(TreeBuilder::new(sink, options), source.len()),
            attributes: Vec::with_capacity(capacity),
            merged: HashMap::new(),
            tickets: HashMap::new(),
        }
    }

    /// Gives the nodes, their attributes, whether the guard changed the page's structure, and the work left.
    pub fn finish(mut self) -> (Arena, Vec<RawAttribute>, bool, Work) {
        // The end of the input only closes what the shortcut has open.
        self.shortcut.stop();
        self.send(Token::EOFToken);
        let is_whole = !self.has_had_enough();
        let mut arena = self.guard.builder.sink.finish();
        for (id, later) in self.merged.into_iter().take_while(|_| is_whole) {
            if let Data::Element { attributes, .. } = &mut arena[id].data {
                let start = self.attributes.len();
                for part in std::iter::once(*attributes).chain(later) {
                    self.attributes.extend_from_within(part.list.range());
                    attributes.name_bits |= part.name_bits;
                }
                attributes.list = Span::new(start, self.attributes.len());
            }
        }
        (arena, self.attributes, self.guard.flattened, self.guard.work)
    }

    #[inline(always)]
    fn arena(&mut self) -> &mut Arena {
        self.guard.builder.sink.arena.get_mut()
    }

    #[inline(always)]
    fn name(&mut self, written: Span) -> Name {
        self.guard.builder.sink.arena.get_mut().names.of_tag(self.source, written)
    }

    /// Stops the shortcut, and tells the builder of the elements that it has left open.
    fn catch_up(&mut self) {
        for id in self.shortcut.stop() {
            if let Data::Element { name, attributes, .. } = self.arena()[id].data {
                self.guard.builder.sink.made_earlier = Some(id);
                self.build_start_tag(name, attributes, false);
            }
        }
        self.guard.builder.sink.made_earlier = None;
    }

    fn send(&mut self, token: Token) {
        self.catch_up();
        let _ = self.guard.send(token, false, &self.attributes);
    }

    fn build_start_tag(&mut self, name: Name, own: Attributes, self_closing: bool) -> State {
        let tag = name.tag();
        if !self.guard.admit(tag) {
            return State::Data;
        }
        let name = LocalName::from(self.arena().names.text(name));
        let attrs = self.for_builder(tag, &name, own);
        let nodes_before = self.arena().len();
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

    #[inline(never)]
    fn build_end_tag(&mut self, name: Name) {
        self.catch_up();
        let written = LocalName::from(self.arena().names.text(name));
        self.guard.end_tag(written, &self.attributes);
        self.guard.settle();
        self.shortcut.resume_after(&mut self.guard, name.tag());
    }

    #[inline(never)]
    fn build_text(&mut self, raw: &str, state: State) {
        let text = if matches!(state, State::Data | State::Rcdata) { decode_text(raw) } else { Cow::Borrowed(raw) };
        if self.has_nul {
            self.send_with_nul(&text, state);
        } else {
            self.send(Token::CharacterTokens(StrTendril::from_slice(&text)));
        }
        self.guard.settle();
    }

    #[inline(never)]
    fn append_decoded(&mut self, parent: NodeId, raw: &str, has_references: bool) {
        let (text, source) = (if has_references { decode_text(raw) } else { Cow::Borrowed(raw) }, self.source);
        let arena = self.arena();
        if arena.ends_with_text(parent) {
            arena.insert_text(parent, None, &text, source);
        } else {
            let text = arena.own(text.into_owned());
            arena.append(parent, Tag::None, Data::Text(text));
        }
    }

    /// The few attributes that change what the builder does.
    fn for_builder(&mut self, tag: Tag, name: &LocalName, own: Attributes) -> Vec<Attribute> {
        let written = &self.attributes[own.list.range()];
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
                // Should two names collide, their order counts, which at worst keeps one more element to reopen.
                set.sort_by_cached_key(|(name, _)| crate::base::words::hash(name) as usize);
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
    fn attach(&mut self, name: &LocalName, own: Attributes, nodes_before: usize) {
        let sink = &mut self.guard.builder.sink;
        let arena = sink.arena.get_mut();
        if let Some(target) = sink.merged_into.take() {
            self.shortcut.note_built(arena[target].tag);
            self.merged.entry(target).or_default().push(own);
            return;
        }
        let newest = NodeId::at(arena.len() - 1);
        if newest.index() >= nodes_before
            && let Data::Element { name: made, space, .. } = arena[newest].data
            // The builder renames `image` to `img`, and gives SVG names their capitals.
            && (*name == local_name!("image") || arena.names.text(made).eq_ignore_ascii_case(name))
        {
            arena[newest].data = Data::Element { name: made, space, attributes: own };
            if space == Space::Html {
                self.shortcut.note_built(arena[newest].tag);
            }
        }
    }

    #[cold]
    fn send_with_nul(&mut self, text: &str, state: State) {
        if !matches!(state, State::Data | State::CdataSection) {
            return self.send(Token::CharacterTokens(StrTendril::from_slice(&replace_nul(text))));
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

    /// For a tag that the shortcut has not taken: it may do so if it was off, and otherwise the builder does.
    #[inline(never)]
    fn unusual_start_tag(&mut self, name: Name, own: Attributes, self_closing: bool) -> State {
        // One tag can pass the limit, and the builder would copy its attributes.
        if self.has_had_enough() {
            return State::Data;
        }
        if !self.shortcut.is_on() {
            self.shortcut.resume_before(&mut self.guard, name);
            let arena = self.guard.builder.sink.arena.get_mut();
            if let Some(state) = self.shortcut.start_tag(arena, name, own, self_closing) {
                return state;
            }
        }
        self.catch_up();
        self.build_start_tag(name, own, self_closing)
    }
}

impl Consumer for Driver<'_> {
    #[inline(always)]
    fn text(&mut self, mut span: Span, state: State, has_references: bool) {
        let (raw, after) = self.source.as_bytes()[span.start as usize..].split_at(span.len());
        let Some(parent) = self.shortcut.parent_for(raw, after) else {
            return self.build_text(span.of(self.source), state);
        };
        if self.shortcut.opens_pre(self.guard.builder.sink.arena.get_mut(), parent) {
            match raw {
                b"\n" => return,
                [b'\n', ..] => span.start += 1,
                // It may stand for a line feed.
                [b'&', ..] => return self.build_text(span.of(self.source), state),
                _ => {}
            }
        }
        if has_references || self.arena().ends_with_text(parent) {
            self.append_decoded(parent, span.of(self.source), has_references);
        } else {
            self.arena().append(parent, Tag::None, Data::Text(Text::Written(span)));
        }
    }

    #[inline(always)]
    fn attribute_list(&mut self) -> &mut Vec<RawAttribute> {
        &mut self.attributes
    }

    #[inline(always)]
    fn start_tag(&mut self, name: Span, own: Attributes, self_closing: bool) -> State {
        let name = self.name(name);
        match self.shortcut.start_tag(self.guard.builder.sink.arena.get_mut(), name, own, self_closing) {
            Some(state) => state,
            None => self.unusual_start_tag(name, own, self_closing),
        }
    }

    #[inline(always)]
    fn end_tag(&mut self, name: Span) {
        let name = self.name(name);
        if !self.shortcut.end_tag(name) {
            self.build_end_tag(name);
        }
    }

    #[inline(always)]
    fn expected_end_tag(&mut self, word: u64) -> Option<usize> {
        self.shortcut.expected_end_tag(word)
    }

    fn comment(&mut self, span: Span) {
        if let Some(parent) = self.shortcut.current() {
            self.arena().append(parent, Tag::None, Data::Comment(Text::Written(span)));
        } else {
            self.send(Token::CommentToken(StrTendril::from_slice(&replace_nul(span.of(self.source)))));
        }
    }

    fn doctype(&mut self, doctype: Doctype) {
        self.send(Token::DoctypeToken(doctype));
    }

    fn has_had_enough(&mut self) -> bool {
        is_too_large(self.arena().len(), self.attributes.len())
    }

    fn allows_cdata(&mut self) -> bool {
        self.catch_up();
        self.guard.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
