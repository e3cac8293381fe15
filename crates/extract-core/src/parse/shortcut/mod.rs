//! Builds the well-nested parts of a page without the tree builder, which would take several times as long.
//!
//! Nearly every token either adds a child to the current element or closes it. The shortcut does that on a stack of its
//! own, on top of the builder's. At the first token that might do more, the driver tells the builder of the elements
//! that are still open, and the builder goes on as if it had seen everything: what was opened and closed in between
//! would have left no trace in it. Each element is told of at most once.

mod rules;

use rules::{Action, BETWEEN_CELLS, BLANK_ONLY, BODY, Context, FORM, FORMATTING_TAGS, HEAD, Rule, SELECT, SVG, TABLE};

use super::Tag;
use super::arena::{Arena, Data, NodeId, Space};
use super::guard::Guard;
use super::names::Name;
use super::tokenizer::{Attributes, State};
use crate::base::limits::{MAX_DEPTH, MAX_OPEN_FORMATTING};

/// A stack this deep is read in about the time that the builder takes over one tag.
const CHEAP_DEPTH: usize = 12;

pub(super) struct Shortcut {
    /// The builder's current node, then the elements that it knows nothing of. Empty while the builder is at work.
    open: Vec<Open>,
    /// How long `open` may get before the guard has to see the depth.
    room: usize,
    /// How many nodes the tree must have before the builder's stack is read again. Reading it costs its depth, which
    /// this spreads over as many nodes on a page that keeps needing the builder.
    next_try: usize,
    scripting: bool,
    /// The builder drops or replaces NUL by rules of its own.
    has_nul: bool,
    /// Whether a `frameset` can no longer replace the body. Until then the builder watches for content.
    has_content: bool,
    /// Whether the builder may be in a mode that follows `</body>`, which its stack does not show.
    is_after_body: bool,
    /// The last `pre` that was opened here, until it has had text.
    new_pre: Option<NodeId>,
}

#[derive(Clone, Copy)]
struct Open {
    id: NodeId,
    name: Name,
    context: Context,
}

impl Shortcut {
    pub fn new(scripting: bool, has_nul: bool) -> Self {
        Self {
            open: Vec::new(),
            room: 0,
            next_try: 0,
            scripting,
            has_nul,
            has_content: false,
            is_after_body: false,
            new_pre: None,
        }
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        !self.open.is_empty()
    }

    /// Takes over before a start tag, if the builder's stack tells all that matters of its state.
    pub fn resume_before(&mut self, guard: &mut Guard<'_>, name: Name) {
        let rule = Rule::of_html(name);
        // Between the parts of a table the builder may be holding text back.
        if rule.action != Action::Defer && rule.places & (HEAD | BODY | SELECT) != 0 {
            self.resume(guard, HEAD | BODY | SVG | SELECT);
        }
    }

    /// The builder has been sent an end tag, so it holds no text back. That is the time to take over within a table.
    pub fn resume_after(&mut self, guard: &mut Guard<'_>, tag: Tag) {
        self.is_after_body |= matches!(tag, Tag::Body | Tag::Html);
        if tag.is_cell() || tag.is_row_group() || matches!(tag, Tag::Tr | Tag::Caption) {
            self.resume(guard, BETWEEN_CELLS);
        }
    }

    fn resume(&mut self, guard: &mut Guard<'_>, places: Context) {
        let nodes = guard.builder.sink.arena.get_mut().len();
        if nodes < self.next_try || self.has_nul || self.is_after_body || guard.flattened {
            return;
        }
        self.next_try = nodes + guard.depth().saturating_sub(CHEAP_DEPTH);
        let form = if guard.has_form() { FORM } else { 0 };
        let Some(stack) = guard.settled_stack(MAX_OPEN_FORMATTING - FORMATTING_TAGS.len()) else { return };
        let context = stack.iter().fold(0, |context, open| match open.space {
            // With scripts off it holds elements, and in the head it has a mode of its own.
            Space::Html if open.tag == Tag::Noscript => context & !HEAD,
            Space::Svg if context & SVG != 0 => Rule::in_svg(open.number).inside_built(context),
            Space::Svg | Space::MathMl if open.tag != Tag::Svg || open.space == Space::MathMl => 0,
            _ => Rule::of_html(open.number).inside_built(context),
        });
        let places = if self.has_content { places } else { places & HEAD };
        if let Some(current) = stack.last().filter(|_| context & places != 0) {
            self.open.push(Open { id: current.id, name: current.number, context: context | form });
            self.room = MAX_DEPTH.saturating_sub(stack.len());
        }
    }

    /// Stops, and gives the elements that the builder has yet to hear of, outermost first.
    pub fn stop(&mut self) -> Vec<NodeId> {
        self.new_pre = None;
        self.open.drain(..).skip(1).map(|open| open.id).collect()
    }

    /// The builder has made an HTML element for a start tag, or added the tag's attributes to one.
    pub fn note_built(&mut self, tag: Tag) {
        self.has_content |= matches!(tag, Tag::Body | Tag::Br | Tag::Img | Tag::Li | Tag::Table);
        self.is_after_body &= tag == Tag::Html;
    }

    /// Gives the tokenizer's next state, or `None` if the tag is for the builder.
    #[inline(always)]
    pub fn start_tag(&mut self, arena: &mut Arena, name: Name, attributes: Attributes, closed: bool) -> Option<State> {
        let parent = *self.open.last()?;
        let rule = if parent.context & SVG == 0 { Rule::of_html(name) } else { Rule::in_svg(name) };
        if !rule.holds_in(parent.context) || self.open.len() >= self.room {
            return self.row_without_group(arena, name, attributes);
        }
        let (space, stays_open, state) = match rule.action {
            Action::Open => (Space::Html, true, State::Data),
            Action::Void => (Space::Html, false, State::Data),
            Action::Draw => (Space::Svg, !closed, State::Data),
            Action::Raw(state) if self.scripting || rule.tag != Tag::Noscript => (Space::Html, true, state),
            Action::Raw(_) | Action::Defer => return None,
        };
        let id = arena.append(parent.id, rule.tag, Data::Element { name, space, attributes });
        if rule.tag == Tag::Pre {
            self.new_pre = Some(id);
        }
        if stays_open {
            self.open.push(Open { id, name, context: rule.inside(parent.context) });
        }
        Some(state)
    }

    /// Most tables leave `tbody` to the parser.
    #[cold]
    fn row_without_group(&mut self, arena: &mut Arena, name: Name, attributes: Attributes) -> Option<State> {
        if name.tag() != Tag::Tr || self.open.last()?.context & TABLE == 0 {
            return None;
        }
        self.start_tag(arena, const { Name::known("tbody") }, Attributes::default(), false)?;
        self.start_tag(arena, name, attributes, false)
    }

    /// Whether the tag has closed the current element.
    #[inline(always)]
    pub fn end_tag(&mut self, name: Name) -> bool {
        self.open.len() > 1 && self.open.pop_if(|current| current.name == name).is_some()
    }

    /// As [`Consumer::expected_end_tag`](super::tokenizer::Consumer::expected_end_tag).
    #[inline(always)]
    pub fn expected_end_tag(&mut self, word: u64) -> Option<usize> {
        let [_, .., current] = &self.open[..] else { return None };
        let length = current.name.ends_in(word)?;
        self.open.pop();
        Some(length)
    }

    /// Whether text for this parent comes straight after `<pre>`, where a line feed is dropped.
    #[inline(always)]
    pub fn opens_pre(&mut self, arena: &Arena, parent: NodeId) -> bool {
        self.new_pre.take_if(|pre| *pre == parent).is_some() && arena[parent].first_child.is_none()
    }

    /// The element that a comment belongs in.
    #[inline(always)]
    pub fn current(&self) -> Option<NodeId> {
        self.open.last().map(|current| current.id)
    }

    /// The element that text belongs in. `after` is the rest of the source.
    #[inline(always)]
    pub fn parent_for(&self, text: &[u8], after: &[u8]) -> Option<NodeId> {
        let current = self.open.last()?;
        // In a table, text on both sides of `</>` or a DOCTYPE is judged as one.
        let may_go_on = || matches!(after, [b'<', b'/', b'>', ..] | [b'<', b'!', b'd' | b'D', ..]);
        let fits = current.context & BLANK_ONLY == 0 || (text.trim_ascii_start().is_empty() && !may_go_on());
        fits.then_some(current.id)
    }
}
