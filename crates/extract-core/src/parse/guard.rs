//! Stands before the tree builder, which has no limits of its own and is quadratic without them.
//!
//! The guard works only by sending or withholding tags, so the builder always sees a possible page, and no text is lost.

use std::cell::RefCell;
use std::collections::HashMap;

use html5ever::interface::Tracer;
use html5ever::tokenizer::{self, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::TreeBuilder;
use html5ever::{LocalName, local_name};

use super::Tag;
use super::arena::{Data, NodeId};
use super::sink::{Handle, Sink};
use super::tokenizer::RawAttribute;
use crate::base::limits::{MAX_DEPTH, MAX_OPEN_FORMATTING, MAX_UNCLOSED_SCOPES, REOPENING_ALLOWANCE};
use crate::base::work::{Work, tick};

/// A page that reaches [`MAX_DEPTH`] is closed back to this depth, so that it goes on with its local structure whole.
const RESUME_DEPTH: usize = 64;
/// The builder searches its stack for most tags. Once that has used up the page's steps, these two depths hold instead.
const SHALLOW_DEPTH: usize = 48;
const SHALLOW_RESUME_DEPTH: usize = 12;
/// Looks at the stack that a token may cause without drawing on the page's steps.
const FREE_LOOKS: usize = 64;
/// What a reopened element costs besides its attributes: about the length of a short pair of tags.
const REOPENING_COST: usize = 16;

pub(super) struct Guard<'s> {
    pub builder: TreeBuilder<Handle, Sink<'s>>,
    pub flattened: bool,
    pub work: Work,
    census: Census,
    /// Elements that the guard closed early, whose own end tags are still to come. Innermost last.
    closed_early: Vec<LocalName>,
    closed_early_counts: HashMap<LocalName, usize>,
    /// The depth at which those end tags are due.
    resumed_at: usize,
    /// Bytes' worth of formatting elements that the builder may still reopen.
    reopening_budget: usize,
    /// Elements reopened past the budget, to be closed for good.
    overdue: Vec<LocalName>,
    unclosed_scopes: usize,
    in_raw_text: bool,
}

/// The builder's state at some moment. Taking it costs the depth, so it is only retaken when a limit may be near.
#[derive(Default)]
struct Census {
    open: Vec<Handle>,
    formatting: usize,
    /// Whether some formatting element may be waiting to be reopened.
    may_reopen: bool,
    /// Whether the builder remembers a form, and so would ignore the start of another.
    has_form: bool,
    elements_created: usize,
    formatting_tags_since: usize,
    is_stale: bool,
}

impl<'s> Guard<'s> {
    pub fn new(builder: TreeBuilder<Handle, Sink<'s>>, source_length: usize) -> Self {
        Self {
            builder,
            flattened: false,
            work: Work::for_page(source_length),
            census: Census::default(),
            closed_early: Vec::new(),
            closed_early_counts: HashMap::new(),
            resumed_at: 0,
            reopening_budget: source_length + REOPENING_ALLOWANCE,
            overdue: Vec::new(),
            unclosed_scopes: 0,
            in_raw_text: false,
        }
    }

    /// Makes room for a start tag, or says that it must be left out. A raw-text tag is never left out.
    pub fn admit(&mut self, tag: Tag) -> bool {
        if self.reaches(MAX_DEPTH) {
            self.flatten(RESUME_DEPTH);
        }
        let admitted = match tag {
            // A link closes the one before it, so links never pile up.
            Tag::A => true,
            Tag::Applet | Tag::Marquee | Tag::Object | Tag::Template if self.unclosed_scopes >= MAX_UNCLOSED_SCOPES => {
                false
            }
            Tag::Applet | Tag::Marquee | Tag::Object => {
                self.unclosed_scopes += 1;
                true
            }
            _ if tag.is_formatting() => {
                let may_be_full = self.census.formatting + self.census.formatting_tags_since >= MAX_OPEN_FORMATTING;
                let is_full = may_be_full && self.take_census().formatting >= MAX_OPEN_FORMATTING;
                self.census.formatting_tags_since += usize::from(!is_full);
                !is_full
            }
            _ => true,
        };
        self.flattened |= !admitted;
        admitted
    }

    /// Sends a token, and charges for the formatting elements that it made the builder copy.
    pub fn send(
        &mut self,
        token: Token,
        is_formatting_start: bool,
        attributes: &[RawAttribute],
    ) -> TokenSinkResult<Handle> {
        let is_tag = matches!(token, Token::TagToken(_));
        let sink = &self.builder.sink;
        let (nodes_before, formatting_before) = (sink.arena.borrow().len(), sink.formatting_elements.get());
        let result = self.builder.process_token(token, 1);
        self.charge_for_looks(sink.looks.take());
        if is_tag {
            self.census.is_stale = true;
            self.in_raw_text = matches!(result, TokenSinkResult::RawData(_) | TokenSinkResult::Plaintext);
        }
        if sink.formatting_elements.get() - formatting_before > usize::from(is_formatting_start) {
            self.charge_for_reopening(nodes_before, attributes);
        }
        result
    }

    pub fn end_tag(&mut self, name: LocalName, attributes: &[RawAttribute]) {
        if !self.in_raw_text {
            if !self.closed_early.is_empty() && self.was_closed_early(&name) {
                return;
            }
            if matches!(
                name,
                local_name!("applet") | local_name!("marquee") | local_name!("object") | local_name!("template")
            ) {
                self.count_scopes_closed_by(Tag::of_html(&name));
            }
        }
        let _ = self.send(bare_tag(TagKind::EndTag, name), false, attributes);
    }

    /// Closes the elements reopened past the budget. An end tag takes its element off the builder's list for good.
    pub fn settle(&mut self) {
        while !self.in_raw_text
            && let Some(name) = self.overdue.pop()
        {
            self.send_own(TagKind::EndTag, name);
        }
        let is_between_tags = !self.in_raw_text && self.builder.sink.made_earlier.is_none();
        if self.work.steps.is_out() && is_between_tags && self.reaches(SHALLOW_DEPTH) {
            self.flatten(SHALLOW_RESUME_DEPTH);
        }
    }

    pub fn depth(&mut self) -> usize {
        self.take_census().open.len()
    }

    /// The open elements, unless formatting is waiting to be reopened, or too much of it is open.
    pub fn settled_stack(&mut self, max_formatting: usize) -> Option<&[Handle]> {
        let census = self.take_census();
        (!census.may_reopen && census.formatting < max_formatting).then_some(&census.open)
    }

    pub fn has_form(&mut self) -> bool {
        self.take_census().has_form
    }

    fn reaches(&mut self, depth: usize) -> bool {
        let at_most = self.census.open.len() + self.builder.sink.elements.get() - self.census.elements_created;
        at_most >= depth && self.depth() >= depth
    }

    fn charge_for_looks(&self, looks: usize) {
        tick(looks);
        self.work.steps.take(looks.saturating_sub(FREE_LOOKS));
    }

    fn take_census(&mut self) -> &Census {
        let sink = &self.builder.sink;
        if self.census.is_stale || sink.elements.get() != self.census.elements_created {
            // The builder has no accessor for its stack. It traces the document, the stack and then its other lists,
            // and this question makes it name the element at the top of the stack.
            sink.last_named.set(NodeId::DOCUMENT);
            self.builder.adjusted_current_node_present_but_not_in_html_namespace();
            let current = sink.last_named.get();
            self.census.open.clear();
            let traced = Traced(RefCell::new(std::mem::take(&mut self.census.open)));
            self.builder.trace_handles(&traced);
            let mut open = traced.0.into_inner();
            self.charge_for_looks(open.len());
            let top = open.iter().position(|handle| handle.id == current).unwrap_or(0);
            let (stack, lists) = open.split_at(top + 1);
            let mut listed = lists.iter().filter(|handle| handle.tag.is_formatting());
            let (formatting, mut stack) = (listed.clone().count(), stack.iter());
            let may_reopen = !listed.all(|listed| stack.any(|open| open.id == listed.id));
            let has_form = lists.iter().any(|handle| handle.tag == Tag::Form);
            open.truncate(top + 1);
            open.remove(0);
            let elements_created = sink.elements.get();
            self.census = Census { open, formatting, may_reopen, has_form, elements_created, ..Census::default() };
        }
        &self.census
    }

    #[cold]
    fn flatten(&mut self, depth: usize) {
        self.flattened = true;
        let open = std::mem::take(&mut self.census.open);
        // Content directly inside a table or row would be moved out in front of it.
        let holds_content = |tag: Tag| !matches!(tag, Tag::Table | Tag::Tr) && !tag.is_row_group();
        let kept = open[..depth].iter().rposition(|handle| holds_content(handle.tag)).map_or(0, |last| last + 1);
        for handle in open[kept..].iter().rev() {
            self.send_own(TagKind::EndTag, LocalName::from(handle.name.to_ascii_lowercase()));
        }
        for handle in &open[kept..] {
            self.closed_early.push(handle.name.clone());
            *self.closed_early_counts.entry(handle.name.clone()).or_default() += 1;
        }
        self.resumed_at = self.take_census().open.len();
    }

    /// Whether this end tag belongs to an element that [`Self::flatten`] has closed already.
    #[cold]
    fn was_closed_early(&mut self, name: &LocalName) -> bool {
        if self.closed_early_counts.get(name).is_none_or(|&count| count == 0) {
            return false;
        }
        let resumed_at = self.resumed_at;
        let Some(opened_since) = self.take_census().open.get(resumed_at..) else {
            self.closed_early.clear();
            self.closed_early_counts.clear();
            return false;
        };
        if opened_since.iter().any(|handle| handle.name == *name) {
            return false;
        }
        while let Some(closed) = self.closed_early.pop() {
            self.closed_early_counts.entry(closed.clone()).and_modify(|count| *count -= 1);
            if closed == *name {
                break;
            }
        }
        if Tag::of_html(name).is_block() && !self.ends_with_break() {
            // Keeps the words on either side of the lost boundary apart.
            self.send_own(TagKind::StartTag, local_name!("br"));
        }
        true
    }

    fn ends_with_break(&self) -> bool {
        let arena = self.builder.sink.arena.borrow();
        arena[NodeId::at(arena.len() - 1)].tag == Tag::Br
    }

    /// A scope that is closed by anything but its own end tag leaves a marker in the builder's list of formatting
    /// elements for ever, and the builder searches that list from the front.
    fn count_scopes_closed_by(&mut self, tag: Tag) {
        let open = &self.take_census().open;
        let is_scope = |tag: Tag| tag.is_cell() || matches!(tag, Tag::Caption | Tag::Template | Tag::Table);
        let mut from_top = open.iter().rev().map(|handle| handle.tag);
        if tag == Tag::Template {
            if let Some(above) = from_top.position(|open| open == tag) {
                let cut_short = open.iter().rev().take(above).filter(|handle| is_scope(handle.tag)).count();
                self.unclosed_scopes += cut_short;
            }
        } else if from_top.find(|&open| open == tag || is_scope(open)) == Some(tag) {
            self.unclosed_scopes = self.unclosed_scopes.saturating_sub(1);
        }
    }

    #[cold]
    fn charge_for_reopening(&mut self, first_new: usize, attributes: &[RawAttribute]) {
        let arena = self.builder.sink.arena.borrow();
        for slot in (first_new..arena.len()).map(|index| &arena[NodeId::at(index)]) {
            if let Data::Element { name, attributes: own, .. } = &slot.data
                && slot.tag.is_formatting()
            {
                let written = match &attributes[own.list.range()] {
                    [] => 0,
                    own => (own[own.len() - 1].value.end - own[0].name.start) as usize,
                };
                self.reopening_budget = self.reopening_budget.saturating_sub(REOPENING_COST + written);
                if self.reopening_budget == 0 {
                    self.overdue.push(LocalName::from(arena.names.text(*name)));
                    self.flattened = true;
                }
            }
        }
    }

    fn send_own(&mut self, kind: TagKind, name: LocalName) {
        self.census.is_stale = true;
        let _ = self.builder.process_token(bare_tag(kind, name), 1);
    }
}

fn bare_tag(kind: TagKind, name: LocalName) -> Token {
    let attrs = Vec::new();
    Token::TagToken(tokenizer::Tag { kind, name, self_closing: false, attrs, had_duplicate_attributes: false })
}

struct Traced(RefCell<Vec<Handle>>);

impl Tracer for Traced {
    type Handle = Handle;

    fn trace_handle(&self, node: &Handle) {
        self.0.borrow_mut().push(node.clone());
    }
}
