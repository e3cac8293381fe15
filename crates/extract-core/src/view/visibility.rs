//! Whether an element is shown, and as what.

use super::classes::{Classes, Role};
use super::css::{Candidates, Cascade, Context, Declared, Look};
use super::hidden::Cause;
use super::panels::Panels;
use super::tabs::{Part, Tabs};
use super::{Convention, Conventions, Formula, Marks, Showing, controls, formula, furniture, icons, roles, sight};
use crate::base::memo::Memo;
use crate::base::text::{is_ink, mentions};
use crate::parse::entities::decode_attribute;
use crate::parse::{Node, Space, Tag, Tree};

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
    let has_role = element.has_attribute("role")
        || element.has_attribute("itemprop")
        || element.has_attribute("itemtype")
        || element.has_attribute("data-testid")
        || element.has_attribute("data-pagefind-body");
    let mark = |is_set: bool, mark: Marks| if is_set { mark } else { Marks::default() };
    mark(element.has_attribute("id"), Marks::HAS_ID) | mark(has_role, Marks::HAS_ROLE)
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
    #[inline]
    pub fn judge(&mut self, element: Node<'t>, is_revealed: bool, inherited: &mut Inherited) -> Verdict<'t> {
        let (mut tag, conventions) = (element.tag(), self.conventions);
        let written_class = element.written_class();
        let (classes, candidates) = match written_class {
            "" => Default::default(),
            written => self.classes.get(written, || {
                let class = decode_attribute(written);
                (Classes::read(&class), self.cascade.for_classes(&class))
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
        if !matches!(tag, Tag::Html | Tag::Body) {
            if furniture::is_mathjax_output(element, classes.role) && conventions.follow(Convention::FORMULAS) {
                return Verdict::NotShown;
            }
            let is_revealed = match self.tabs.part(element) {
                Part::Label if conventions.follow(Convention::TAB_LABELS) => return Verdict::NotShown,
                Part::Panel(_) => conventions.follow(Convention::TAB_LABELS),
                _ => is_revealed,
            };
            let hidden = self.hidden_by(element, styling, classes, look).filter(|_| {
                !(is_revealed
                    || (element.first_child().is_some()
                        && tag != Tag::Svg
                        && self.panels.can_be_opened(element)
                        && conventions.follow(Convention::PANELS)))
            });
            if (hidden.is_none_or(|cause| cause == Cause::OutOfSight) || tag == Tag::Script)
                && let Some(formula) = formula::read(element, classes.role)
                && conventions.follow(Convention::FORMULAS)
            {
                return if formula.tex.is_empty() { Verdict::NotShown } else { Verdict::Formula(formula) };
            }
            if let Some(cause) = hidden {
                return Verdict::Hidden(cause);
            }
            if self.showing > Showing::Text {
                if controls::is_closed(element, self.showing) {
                    return Verdict::NotShown;
                }
                // A button that copies code is furniture to all but a caller that can click it.
                if controls::is_control(element) && (self.showing == Showing::Actions || !classes.mention_copying) {
                    return self.control(element, marks, written_class);
                }
            }
            let is_unselectable = look.intersects(Look::UNSELECTABLE) || classes.role.intersects(Role::UNSELECTABLE);
            if ((is_unselectable && furniture::is_number_in_code(element)) || furniture::is_furniture(element, classes))
                && conventions.follow(Convention::FURNITURE)
            {
                return Verdict::NotShown;
            }
            if tag == Tag::Button
                && self.panels.is_accordion_heading(element)
                && conventions.follow(Convention::HEADING_BUTTONS)
            {
                marks |= Marks::SPACED;
            } else if self.showing > Showing::Text && controls::is_control(element) {
                return self.control(element, marks, written_class);
            } else if (tag == Tag::Svg || marks.intersects(Marks::HAS_ROLE))
                && tag != Tag::Img
                && icons::is_icon_in_sentence(element)
                && conventions.follow(Convention::ICONS)
            {
                return Verdict::Leaf(Marks::ICON);
            } else if is_never_text(element) {
                match tag {
                    Tag::Iframe | Tag::Video | Tag::Audio | Tag::Embed | Tag::Object
                        if conventions.follow(Convention::EMBEDS) =>
                    {
                        return Verdict::Leaf(Marks::EMBED);
                    }
                    Tag::Button
                        if icons::is_button_in_sentence(element) && conventions.follow(Convention::NAMED_BUTTONS) => {}
                    _ => return Verdict::NotShown,
                }
            }
            let has_role = marks.intersects(Marks::HAS_ROLE);
            if (classes.role.intersects(Role::TAB_LIST) || (has_role && element.attribute_is("role", "tablist")))
                && self.showing == Showing::Text
                && conventions.is_on(Convention::TAB_LABELS)
            {
                self.tabs.add_row(self.tree, element);
            }
            if inherited.is_tiny || look.intersects(Look::TINY) {
                inherited.is_tiny = self.is_tiny(element, look) && conventions.follow(Convention::OUT_OF_SIGHT);
            }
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
        if matches!(tag, Tag::Pre | Tag::Listing | Tag::Xmp | Tag::Plaintext) {
            marks |= Marks::CODE_BLOCK;
        }
        if tag.is_block() || marks.intersects(Marks::CODE_BLOCK) {
            marks |= Marks::BLOCK;
        }
        Verdict::Shown(tag, marks, written_class)
    }

    #[cold]
    fn control(&self, element: Node<'t>, marks: Marks, class: &'t str) -> Verdict<'t> {
        let tag = roles::tag_of(element).unwrap_or(element.tag());
        let marks = self.by_convention(marks) | Marks::CONTROL | Marks::SPACED;
        match tag {
            Tag::Iframe | Tag::Canvas | Tag::Svg => Verdict::Leaf(marks),
            _ if tag.is_block() => Verdict::Shown(tag, marks | Marks::BLOCK, class),
            _ => Verdict::Shown(tag, marks, class),
        }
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

    #[inline(always)]
    fn hidden_by(&self, element: Node<'_>, styling: Styling, classes: Classes, look: Look) -> Option<Cause> {
        let follow = |convention| self.conventions.follow(convention);
        let by_breakpoint = classes.hide != classes.hide_on_desktop && follow(Convention::BREAKPOINTS);
        if element.has_attribute("hidden")
            && !(element.attribute_is("hidden", "until-found") && follow(Convention::PANELS))
        {
            Some(Cause::Attribute)
        } else if styling.hides {
            Some(Cause::Style)
        } else if classes.hide != by_breakpoint {
            Some(Cause::Class)
        // With no MathML beside it, KaTeX's drawing is all there is of the formula.
        } else if element.attribute_is("aria-hidden", "true")
            && !(classes.role.intersects(Role::KATEX_HTML) && follow(Convention::FORMULAS))
        {
            Some(Cause::Aria)
        } else if look.is_empty() {
            None
        // The rule that shows it on a wide screen may be in a sheet that the page only links to.
        } else if look.intersects(Look::HIDDEN) && !classes.show_on_desktop && follow(Convention::STYLE_SHEETS) {
            Some(Cause::StyleSheet)
        } else {
            (sight::is_out_of(element, look) && follow(Convention::OUT_OF_SIGHT)).then_some(Cause::OutOfSight)
        }
    }

    /// For an element that is set too small, or whose parent is. A row of boxes is set so to close its gaps, and then
    /// each box has a size of its own, which may be in a sheet that the page only links to.
    #[cold]
    fn is_tiny(&self, element: Node<'_>, look: Look) -> bool {
        if look.intersects(Look::TINY) {
            return !sight::is_name(element, true);
        }
        let has_unread_sheet = *self.has_unread_sheet.get_or_init(|| links_sheet(self.tree));
        let may_be_sized = has_unread_sheet && (element.has_attribute("class") || element.tag().is_block());
        !(look.intersects(Look::SIZED) || element.has_attribute("size") || may_be_sized)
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
    match element.tag() {
        Tag::Code => look.contains(Look::KEEPS_LINES | Look::BLOCK) || is_listing(element),
        Tag::Div => look.contains(Look::UNWRAPPED | Look::MONOSPACE),
        _ => false,
    }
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
