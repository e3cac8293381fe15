//! Whether an element is shown, and as what.

mod exceptions;

use super::classes::Classes;
use super::css::{Candidates, Cascade, Context, Declared, Look};
use super::hidden::Cause;
use super::panels::Panels;
use super::tabs::Tabs;
use super::{Convention, Conventions, Formula, Marks, Showing, roles};
use crate::base::memo::Memo;
use crate::base::text::{is_ink, mentions};
use crate::parse::entities::decode_attribute;
use crate::parse::{NameBits, Node, Space, Tag, Tags, Tree};

const PREFORMATTED: &Tags = &Tags::of(&[Tag::Pre, Tag::Listing, Tag::Xmp, Tag::Plaintext]);

pub(super) enum Verdict<'t> {
    NotShown,
    /// Text that the page has, and hides.
    Hidden(Cause),
    Formula(Formula),
    /// Something that is written whole, or not at all.
    Leaf(Marks),
    /// As this tag, with its marks and its `class`.
    Shown(Tag, Marks, &'t str),
}

/// What an element passes on to its children.
#[derive(Clone, Copy, Default)]
pub(super) struct Inherited {
    context: Context,
    /// It was invisible until a script ran, and so is what the same sheets make invisible inside it.
    is_unveiled: bool,
    /// Its text is too small to be read.
    pub is_tiny: bool,
}

pub(super) struct Rules<'t> {
    conventions: &'t Conventions,
    cascade: Cascade<'t>,
    panels: Panels<'t>,
    pub tabs: Tabs,
    classes: Memo<'t, (Classes, Candidates)>,
    styles: Memo<'t, Styling>,
    has_unread_sheet: std::cell::OnceCell<bool>,
    tree: &'t Tree<'t>,
    pub showing: Showing,
}

/// What is known of an element before the exceptions are tried.
#[derive(Clone, Copy)]
struct Findings<'t> {
    written_class: &'t str,
    classes: Classes,
    styling: Styling,
    look: Look,
    marks: Marks,
    is_revealed: bool,
    is_tiny: bool,
}

/// What the rules read in a `style` attribute.
#[derive(Clone, Copy, Default)]
struct Styling {
    /// By the literal rule.
    hides: bool,
    declared: Declared,
}

impl Styling {
    fn of(element: Node<'_>) -> Self {
        let styled = |property, value| element.style(property).is_some_and(|found| found == value);
        Self {
            hides: styled("display", "none") || styled("visibility", "hidden"),
            declared: Declared::read(&element.attribute("style").unwrap_or_default()),
        }
    }
}

/// What an element's `id`, `role` and the like mark it as.
#[inline(always)]
fn marks_of_attributes(element: Node<'_>) -> Marks {
    const ROLES: [&str; 5] = ["role", "itemprop", "itemtype", "data-testid", "data-pagefind-body"];
    let has_role =
        element.may_have_any(const { NameBits::of(&ROLES) }) && ROLES.iter().any(|name| element.has_attribute(name));
    only_if(element.has_attribute("id"), Marks::HAS_ID) | only_if(has_role, Marks::HAS_ROLE)
}

#[inline(always)]
fn only_if(is_set: bool, marks: Marks) -> Marks {
    std::hint::select_unpredictable(is_set, marks, Marks::empty())
}

fn marks_of_look(look: Look) -> Marks {
    const PAIRS: [(Look, Marks); 10] = [
        (Look::FLEX, Marks::FLEX),
        (Look::BLOCK, Marks::SPACED),
        (Look::KEEPS_LINES, Marks::KEEPS_LINES),
        (Look::BOLD, Marks::BOLD),
        (Look::LIGHT, Marks::LIGHT),
        (Look::ITALIC, Marks::ITALIC),
        (Look::STRUCK, Marks::STRUCK),
        (Look::LETTERED, Marks::LETTERED),
        (Look::ROMAN, Marks::ROMAN),
        (Look::CAPITALS, Marks::CAPITALS),
    ];
    PAIRS.iter().fold(Marks::empty(), |marks, &(flag, mark)| if look.contains(flag) { marks | mark } else { marks })
}

impl<'t> Rules<'t> {
    pub fn new(tree: &'t Tree<'t>, conventions: &'t Conventions, showing: Showing) -> Self {
        Self {
            conventions,
            cascade: if conventions.is_on(Convention::STYLE_SHEETS) { Cascade::of(tree) } else { Cascade::default() },
            panels: Panels::of(tree),
            tabs: Tabs::default(),
            classes: Memo::new(),
            styles: Memo::new(),
            has_unread_sheet: std::cell::OnceCell::new(),
            tree,
            showing,
        }
    }

    /// Elements come in page order. `inherited` is the parent's, and becomes the element's own.
    #[inline(always)]
    pub fn judge(&mut self, element: Node<'t>, is_revealed: bool, inherited: &mut Inherited) -> Verdict<'t> {
        let (mut tag, conventions) = (element.tag(), self.conventions);
        let written_class = element.written_class();
        let (classes, candidates) = match written_class {
            "" => Default::default(),
            written => self.classes.get(written, || {
                let mut candidates = self.cascade.new_candidates();
                let add = |class: &str| self.cascade.add_class(class, &mut candidates);
                (Classes::read(&decode_attribute(written), add), candidates)
            }),
        };
        let mut marks = marks_of_attributes(element) | classes.marks;
        let mut styling = Styling::default();
        if let Some(written) = element.written("style") {
            styling = self.styles.get(written.as_written(), || Styling::of(element));
            marks |= Marks::HAS_STYLE;
        }
        let also = if inherited.is_tiny { Look::SIZED } else { Look::empty() };
        let mut look = match self.cascade.look(element, candidates, styling.declared, also, &mut inherited.context) {
            Some(look) if conventions.follow(Convention::STYLE_SHEETS) => look,
            _ => styling.declared.important.apply(styling.declared.normal.set),
        };
        if !look.is_empty() {
            inherited.is_unveiled |= is_revealed && look.intersects(Look::INVISIBLE) && !styling.hides;
            look.set(Look::INVISIBLE, look.intersects(Look::INVISIBLE) && !inherited.is_unveiled);
            marks |= marks_of_look(look);
            if look.intersects(Look::BLOCK) && !look.intersects(Look::FLEX) {
                marks |= Marks::CODE_LINE;
            }
        }
        let found = Findings { written_class, classes, styling, look, marks, is_revealed, is_tiny: inherited.is_tiny };
        let may_be_exception = self.may_be_exception(element, &found);
        if may_be_exception || cfg!(debug_assertions) {
            let mut found = found;
            let verdict = self.exception(element, &mut found);
            debug_assert!(may_be_exception || (verdict.is_none() && found.marks == marks && !found.is_tiny));
            if let Some(verdict) = verdict {
                return verdict;
            }
            (marks, inherited.is_tiny) = (found.marks, found.is_tiny);
        }
        if is_styled_as_code(element, look) {
            marks |= Marks::CODE_BLOCK;
        }
        if tag == Tag::Cite && introduces_quotation(element) {
            marks |= Marks::SPACED;
        }
        if look.intersects(Look::RAISED | Look::LOWERED | Look::INLINE) {
            tag = self.displayed_as(element, look);
        }
        if marks.intersects(Marks::HAS_ROLE) {
            tag = roles::tag_of(element).filter(|_| conventions.follow(Convention::ROLES)).unwrap_or(tag);
        }
        marks = self.by_convention(marks);
        marks |= only_if(PREFORMATTED.has(tag), Marks::CODE_BLOCK);
        marks |= only_if(tag.is_block() | marks.intersects(Marks::CODE_BLOCK), Marks::BLOCK);
        Verdict::Shown(tag, marks, written_class)
    }

    /// Takes off the marks whose conventions are not followed.
    #[inline]
    fn by_convention(&self, mut marks: Marks) -> Marks {
        if !(Marks::HAS_ID | Marks::HAS_ROLE | Marks::HAS_STYLE).contains(marks) {
            for (own, convention) in [
                (Marks::FLEX | Marks::SPACED, Convention::SPACING),
                (Marks::CODE_BLOCK | Marks::CODE_TABLE | Marks::CODE_LINE, Convention::CODE_MARKUP),
                (Marks::KEEPS_LINES, Convention::KEPT_LINES),
                (Marks::EMOJI, Convention::EMOJI),
            ] {
                if marks.intersects(own) && !self.conventions.follow(convention) {
                    marks -= own;
                }
            }
        }
        marks
    }

    /// The tag that says what an element's style makes of it.
    fn displayed_as(&self, element: Node<'_>, look: Look) -> Tag {
        let follow = |convention| self.conventions.follow(convention);
        let has_ink =
            |beside: Option<Node<'_>>| beside.and_then(Node::as_text).is_some_and(|text| text.contains(is_ink));
        match element.tag() {
            Tag::Span | Tag::Font | Tag::Small if look.intersects(Look::RAISED) && follow(Convention::SUPERSCRIPTS) => {
                Tag::Sup
            }
            Tag::Span | Tag::Font | Tag::Small
                if look.intersects(Look::LOWERED) && follow(Convention::SUPERSCRIPTS) =>
            {
                Tag::Sub
            }
            Tag::Div
                if look.intersects(Look::INLINE)
                    && (has_ink(element.previous_sibling()) || has_ink(element.next_sibling()))
                    && follow(Convention::INLINE_BLOCKS) =>
            {
                Tag::Span
            }
            tag => tag,
        }
    }
}

pub(super) fn links_sheet(tree: &Tree<'_>) -> bool {
    tree.apparatus_of(Tag::Link).any(|link| link.attribute("rel").is_some_and(|rel| mentions(&rel, "stylesheet")))
}

#[inline(always)]
pub(super) fn is_never_text(element: Node<'_>) -> bool {
    use Tag::*;
    match element.tag() {
        Head | Title | Script | Style | Template | Svg | Canvas | Iframe | Object | Embed | Audio | Video => true,
        Noscript | Noembed | Noframes | Datalist | Select | Option | Optgroup | Textarea | Button | Rp => true,
        Dialog => !element.has_attribute("open"),
        Other => element.space() == Some(Space::MathMl) && matches!(element.name(), "annotation" | "annotation-xml"),
        _ => false,
    }
}

/// As in a forum's "Ann wrote:", which its style sheet puts on a line of its own.
fn introduces_quotation(cite: Node<'_>) -> bool {
    cite.children().filter_map(Node::as_text).last().is_some_and(|text| text.ends_with(':'))
}

#[inline]
fn is_styled_as_code(element: Node<'_>, look: Look) -> bool {
    (look.contains(Look::UNWRAPPED | Look::MONOSPACE) && element.tag() == Tag::Div)
        || (element.tag() == Tag::Code && (look.contains(Look::KEEPS_LINES | Look::BLOCK) || is_listing(element)))
}

/// Where an editor has no button for a code block, authors put several lines in a `code` of its own.
fn is_listing(code: Node<'_>) -> bool {
    use Tag::*;
    let is_edge = |step: for<'t> fn(Node<'t>) -> std::option::Option<Node<'t>>| {
        let is_blank = |node: &Node| node.as_text().is_some_and(|text| text.trim_ascii().is_empty());
        let beside = step(code).and_then(|next| if is_blank(&next) { step(next) } else { Some(next) });
        beside.is_none_or(|node| node.tag().is_block())
    };
    let breaks_line =
        |child: Node| child.tag() == Br || child.as_text().is_some_and(|text| text.trim_ascii().contains('\n'));
    code.parent().is_some_and(|parent| matches!(parent.tag(), P | Div | Blockquote | Section | Article | Main | Body))
        && is_edge(|node| node.previous_sibling())
        && is_edge(|node| node.next_sibling())
        && code.children().any(breaks_line)
}
