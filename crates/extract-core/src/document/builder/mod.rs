//! Walks the kept items once and makes the blocks.

mod headings;
mod leaves;
mod links;
mod lists;
mod markers;
mod prose;
mod repeats;
mod tables;

use std::sync::Arc;

pub(crate) use markers::build_screen;

use super::controls::Controls;
use super::image::Image;
use super::language::Languages;
use super::line::{Gap, Line, Look};
use super::nesting::Nesting;
use super::{Block, BlockKind, Inline, RunKind, Style, fields, styling, tex};
use crate::base::address::Base;
use crate::base::ids::Span;
use crate::base::text;
use crate::parse::{NodeId, Tag};
use crate::types::{Images, Links, Options};
use crate::view::{Convention, Footnotes, ItemId, MAX_LINE_SIZE, Marks, View, icons};

pub(crate) fn build(view: &View<'_>, base: &Base, options: &Options) -> Vec<Block> {
    let mut builder = Builder::new(view, base, options, Footnotes::find(view));
    builder.read();
    builder.blocks
}

/// The page's headline as a first-level heading, whatever its tag, with no link to the page itself and no logo.
pub(crate) fn headline(view: &View<'_>, item: ItemId) -> Option<Block> {
    let (base, options) = (Base::default(), Options::default().links(Links::Text).images(Images::None));
    let mut builder = Builder::new(view, &base, &options, Footnotes::default());
    builder.heading(item, 1);
    builder.blocks.pop()
}

/// The picture that an item is written as, if it is one.
pub(crate) fn picture_at(view: &View<'_>, index: ItemId, base: &Base) -> Option<Image> {
    let item = &view.items[index];
    let is_picture = match item.tag {
        Tag::Img => !item.is(Marks::EMOJI | Marks::ICON),
        Tag::Noscript => item.is(Marks::IMAGE_FALLBACK),
        Tag::Other => is_lone_amp_image(view, index),
        _ => false,
    };
    let read = if is_picture && view.follows(Convention::IMAGES) { Image::read } else { Image::literal };
    is_picture.then(|| read(view.node(index), base))?
}

struct Builder<'a, 't> {
    view: &'a View<'t>,
    base: &'a Base,
    options: &'a Options,
    footnotes: Footnotes,
    controls: Controls,
    /// With `refs`, the page's address, which those of its links are written from.
    page: Option<&'a url::Url>,
    languages: Languages,
    tex: tex::Finder,
    blocks: Vec<Block>,
    line: Line,
    look: Look,
    nesting: Nesting,
    open: Vec<Open>,
    /// The separator between the last block and the next.
    block_gap: Gap,
    /// The first node of the paragraph being gathered.
    start: NodeId,
    /// Inside a heading or the cell of a data table.
    single_line: bool,
    /// How many pieces of text have been written.
    pieces: usize,
    task: Task,
    /// For a link around several blocks, the heading that will carry it.
    link_heading: Option<(ItemId, Arc<str>)>,
    /// Whether the open link has been written on a block with no words.
    link_is_written: bool,
    scripts_open: usize,
    /// The end of a list item, and its label, which is yet to be written.
    label: Option<(ItemId, String)>,
    /// A text that is a list's marker.
    skipped: Option<ItemId>,
    /// The last callout, and its title.
    callout: Option<(ItemId, Option<ItemId>)>,
}

/// An element being read, with what to restore at its end.
struct Open {
    index: ItemId,
    style: Style,
    nesting: usize,
    task: Task,
}

/// The innermost list item's checkbox.
#[derive(Clone, Copy, Default)]
struct Task {
    /// The count of pieces when the item began. `None` outside any item.
    pieces_before: Option<usize>,
    checked: Option<bool>,
}

impl<'a, 't> Builder<'a, 't> {
    fn new(view: &'a View<'t>, base: &'a Base, options: &'a Options, footnotes: Footnotes) -> Self {
        Self {
            view,
            base,
            options,
            footnotes,
            controls: Controls::default(),
            page: None,
            languages: Languages::default(),
            tex: tex::Finder::default(),
            blocks: Vec::new(),
            line: Line::default(),
            look: Look::default(),
            nesting: Nesting::default(),
            open: Vec::new(),
            block_gap: Gap::None,
            start: NodeId::DOCUMENT,
            single_line: false,
            pieces: 0,
            task: Task::default(),
            link_heading: None,
            link_is_written: false,
            scripts_open: 0,
            label: None,
            skipped: None,
            callout: None,
        }
    }

    fn read(&mut self) {
        self.walk(self.view.ids());
        self.end_paragraph();
        self.blocks.pop_if(|last| matches!(last.kind, BlockKind::Rule));
    }

    /// Headings and cells call this again for their insides, but nothing inside them does.
    fn walk(&mut self, range: Span<ItemId>) {
        let outer = self.open.len();
        let mut index = range.start;
        loop {
            while self.open.len() > outer
                && let Some(open) = self.open.pop_if(|open| self.view.end(open.index) <= index)
            {
                self.leave(open);
            }
            if index >= range.end {
                return;
            }
            let item = &self.view.items[index];
            if !self.controls.is_empty()
                && let Some(next) = self.markers(index)
            {
                index = next;
            } else if item.is(Marks::ENTRY_NAME) {
                self.name_with_bare_link(index);
                index += 1;
            } else if self.footnotes.is_backlink(index) {
                index = self.view.end(index);
            } else if item.is(Marks::TEXT) {
                if self.skipped != Some(index) {
                    self.text_node(index);
                }
                index += 1;
            } else {
                index = if self.enter(index) { index + 1 } else { self.view.end(index) };
            }
        }
    }

    /// Returns whether the element's children are still to be read.
    fn enter(&mut self, index: ItemId) -> bool {
        let (view, item) = (self.view, &self.view.items[index]);
        if !(item.tag.is_cell() && self.inner_cell(index)) {
            self.boundary(index);
        }
        if item.is(Marks::OPENS_POST) {
            self.rule(index);
        }
        if self.line.gap == Gap::None
            && !self.line.is_empty()
            && fields::is_phrase(item.tag)
            && !self.look.style.intersects(Style::CODE)
            && fields::runs_into_previous(view, index)
            && view.follows(Convention::FIELDS)
        {
            self.line.ask(Gap::Space);
        }
        self.open.push(Open { index, style: self.look.style, nesting: self.nesting.mark(), task: self.task });
        let note = self.footnotes.note(index);
        if let Some(number) = note {
            // Renderers draw their own line above the notes.
            self.blocks.pop_if(|last| matches!(last.kind, BlockKind::Rule));
            self.nesting.open_note(number);
        }
        if item.is(Marks::CODE_BLOCK) {
            self.code_block(index);
            return false;
        }
        if let Some([opening, _]) = styling::punctuation(view, index) {
            if item.tag == Tag::Span {
                self.line.ask(Gap::Space);
            }
            self.piece(index, opening, RunKind::Text);
        }
        if item.is(Marks::BOLD | Marks::ITALIC | Marks::STRUCK) && !matches!(item.tag, Tag::Sub) {
            self.look.style |= styling::added_by(view, index, self.look.style);
        }
        if item.tag == Tag::Blockquote {
            self.nesting.open_quote();
        }
        if item.is(Marks::CALLOUT) && !self.single_line {
            self.callout(index);
        } else if self.callout.is_some_and(|(_, title)| title == Some(index)) {
            self.look.style |= Style::STRONG;
        }
        match item.tag {
            _ if item.is(Marks::EMBED) => self.embed(index),
            _ if item.is(Marks::ICON) => self.text(index, &icons::name_in(view.node(index)).unwrap_or_default(), true),
            Tag::P if item.is(Marks::HAS_STYLE) => self.word_item(index),
            Tag::Div | Tag::P | Tag::Span => {}
            Tag::None => view.formula(index).into_iter().for_each(|formula| self.formula(index, formula)),
            Tag::A => return self.link(index),
            Tag::Br => self.line_break(),
            Tag::Img if item.is(Marks::EMOJI) => {
                let alt = view.node(index).attribute("alt").unwrap_or_default();
                self.text(index, &alt, text::size(&alt) > 0);
            }
            Tag::Img => self.image(index),
            Tag::Noscript if item.is(Marks::IMAGE_FALLBACK) => self.image(index),
            Tag::Other if is_lone_amp_image(view, index) && view.follows(Convention::IMAGES) => self.image(index),
            Tag::Input => self.checkbox(index),
            Tag::Sup | Tag::Sub => self.script(index),
            Tag::Li => {
                self.task = Task { pieces_before: Some(self.pieces), checked: None };
                if note.is_none() && index > ItemId::FIRST {
                    self.item(index);
                }
            }
            tag if tag.is_list() => self.nesting.open_list(view.node(index)),
            Tag::Hr => self.rule(index),
            Tag::Table if !self.single_line => return !self.data_table(index),
            tag => match tag.heading_level().filter(|_| !self.single_line && view.size(index) <= MAX_LINE_SIZE) {
                Some(level) => {
                    self.heading(index, level);
                    return false;
                }
                None => self.look.style |= styling::added_by(view, index, self.look.style),
            },
        }
        true
    }

    fn leave(&mut self, open: Open) {
        let item = &self.view.items[open.index];
        if !item.is(Marks::CODE_BLOCK) {
            if let Some([_, closing]) = styling::punctuation(self.view, open.index) {
                self.piece(open.index, closing, RunKind::Text);
            }
            match item.tag {
                Tag::A => (self.look.link, self.link_heading, self.link_is_written) = (None, None, false),
                Tag::Sup | Tag::Sub => self.scripts_open -= 1,
                Tag::Li => self.task = open.task,
                tag if tag.is_list() => self.nesting.close_list(),
                _ => {}
            }
        }
        if item.tag.is_cell() && self.single_line {
            self.line.ask(Gap::Space);
        } else {
            self.boundary(open.index);
        }
        self.line.code_ended |= (self.look.style - open.style).intersects(Style::CODE);
        self.look.style = open.style;
        self.nesting.restore(open.nesting);
    }

    #[inline]
    fn boundary(&mut self, index: ItemId) {
        let item = &self.view.items[index];
        if item.is(Marks::BLOCK | Marks::SET_APART) {
            self.block_break();
        } else if item.is(Marks::SPACED) {
            self.line.ask(Gap::Space);
        }
    }

    fn line_break(&mut self) {
        let pending = if self.line.is_empty() && !self.single_line { self.block_gap } else { Gap::None };
        if self.line.gap.max(pending) >= Gap::LineFeed { self.block_break() } else { self.line.ask(Gap::LineFeed) }
    }

    #[inline]
    fn block_break(&mut self) {
        if self.single_line {
            return self.line.ask(Gap::LineFeed);
        }
        self.end_paragraph();
        self.block_gap = self.block_gap.max(if self.nesting.in_list() { Gap::LineFeed } else { Gap::BlankLine });
    }

    #[inline]
    fn end_paragraph(&mut self) {
        if !self.line.is_empty() {
            self.push_paragraph();
        }
    }

    fn push_paragraph(&mut self) {
        let inline = self.line.take();
        self.spend_link(&inline);
        self.push(BlockKind::Paragraph(inline), self.start);
    }

    fn push(&mut self, kind: BlockKind, node: NodeId) {
        let tight = std::mem::take(&mut self.block_gap) < Gap::BlankLine;
        self.line.gap = Gap::None;
        self.nesting.note_block();
        self.blocks.push(Block { container: self.container_for(&kind), kind, tight, node });
    }

    /// Prepares for a piece of text.
    #[inline]
    fn begin(&mut self, index: ItemId) {
        if self.line.is_empty() {
            self.start = self.view.items[index].node;
        }
        if let Task { pieces_before: Some(before), checked: Some(checked) } = self.task
            && before == self.pieces
            && !self.single_line
        {
            self.line.piece(if checked { "[x] " } else { "[ ] " }, RunKind::Checkbox, &Look::default());
        }
        if self.label.is_some() {
            self.write_label(index);
        }
        self.pieces += 1;
    }

    fn piece(&mut self, index: ItemId, text: &str, kind: RunKind) {
        self.begin(index);
        self.line.piece(text, kind, &self.look);
    }

    #[inline]
    fn text(&mut self, index: ItemId, mut text: &str, has_ink: bool) {
        if has_ink {
            if self.task.checked.is_some() && self.task.pieces_before == Some(self.pieces) {
                text = text.trim_start_matches(|c| !text::is_ink(c));
            }
            self.begin(index);
        } else if self.line.is_empty() {
            return;
        }
        self.line.text(text, &self.look);
    }

    fn checkbox(&mut self, index: ItemId) {
        let input = self.view.node(index);
        if self.task.pieces_before == Some(self.pieces)
            && input.attribute_is("type", "checkbox")
            && !is_switch(self.view, index)
            && self.view.follows(Convention::CHECKBOXES)
        {
            self.task.checked.get_or_insert(input.has_attribute("checked"));
        }
    }

    fn script(&mut self, index: ItemId) {
        let added = if self.view.items[index].tag == Tag::Sub {
            styling::added_by(self.view, index, self.look.style)
        } else if self.scripts_open == 0
            && styling::is_raised(self.view, index, &self.footnotes)
            && self.view.follows(Convention::SUPERSCRIPTS)
        {
            self.line.next_superscript()
        } else {
            Style::PLAIN
        };
        self.scripts_open += 1;
        self.look.style |= added;
    }

    fn single_line(&mut self, index: ItemId) -> Inline {
        self.single_line = true;
        self.walk(self.view.descendants(index));
        self.single_line = false;
        self.line.take()
    }
}

/// With no script, a checkbox is what opens a menu or switches a theme.
fn is_switch(view: &View<'_>, input: ItemId) -> bool {
    let is_named = |index: ItemId| {
        ["toggle", "switch", "menu", "dropdown"].iter().any(|it| text::mentions(view.items[index].text, it))
    };
    is_named(input)
        || is_named(view.parent(input))
        || view.node(input).attribute_is("role", "switch")
        || view.ancestors(input).any(|outer| matches!(view.items[outer].tag, Tag::Nav | Tag::Header))
}

/// Once AMP's script has run, or where there is a fallback, the picture is inside the element.
fn is_lone_amp_image(view: &View<'_>, index: ItemId) -> bool {
    view.node(index).name() == "amp-img"
        && !view.contains(index, |item| item.tag == Tag::Img || item.is(Marks::IMAGE_FALLBACK))
}
