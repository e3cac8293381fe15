//! The elements that are not simply shown: hidden ones, formulas, controls, furniture, and those that hold no text.

use super::{Findings, Rules, Styling, Verdict, is_never_text, links_sheet};
use crate::parse::{NameBits, Node, Tag, Tags};
use crate::view::classes::{Classes, Role};
use crate::view::css::Look;
use crate::view::hidden::Cause;
use crate::view::tabs::Part;
use crate::view::{Convention, Marks, Showing, controls, formula, furniture, icons, roles, sight};

/// The common tags that make no exception by themselves.
#[rustfmt::skip]
const ORDINARY: &Tags = {
    use Tag::*;
    &Tags::of(&[
        A, Article, Aside, B, Blockquote, Br, Code, Dd, Div, Dl, Dt, Em, Figcaption, Figure, Font, Footer, Form, H1, H2,
        H3, H4, H5, H6, Header, Hr, I, Input, Label, Li, Nav, Ol, P, Picture, Pre, Section, Small, Source, Span, Strong,
        Sub, Sup, Table, Tbody, Td, Th, Thead, Time, Tr, Ul,
    ])
};

impl<'t> Rules<'t> {
    /// Whether [`Self::exception`] might do anything, which for most elements it would not. A debug build checks that.
    #[inline(always)]
    pub(super) fn may_be_exception(&self, element: Node<'t>, found: &Findings<'t>) -> bool {
        let names =
            const { NameBits::of(&["hidden", "aria-hidden"]) } | const { NameBits::of(&formula::TEX_ATTRIBUTES) };
        // With `|`, these are one branch.
        let is_remarkable = !ORDINARY.has(element.tag())
            | element.may_have_any(names)
            | found.marks.intersects(Marks::HAS_ROLE)
            | found.classes.are_remarkable()
            | found.styling.hides
            | found.look.intersects(Look::CONCEALING)
            | found.is_tiny
            | (self.showing > Showing::Text)
            | (self.tabs.part(element) != Part::None);
        is_remarkable
            || furniture::is_furniture(element, Classes::default())
            || sight::is_flat_with_link(element)
            || (element.tag() == Tag::P && formula::from_broken_lines(element).is_some())
    }

    /// `None` if the element is shown after all. Then its marks, and whether it is tiny, may have changed.
    #[inline(never)]
    pub(super) fn exception(&mut self, element: Node<'t>, found: &mut Findings<'t>) -> Option<Verdict<'t>> {
        let Findings { written_class, classes, styling, look, marks, is_revealed, .. } = *found;
        let (tag, conventions) = (element.tag(), self.conventions);
        if matches!(tag, Tag::Html | Tag::Body) {
            return None;
        }
        if furniture::is_mathjax_output(element, classes.role) && conventions.follow(Convention::FORMULAS) {
            return Some(Verdict::NotShown);
        }
        let is_revealed = match self.tabs.part(element) {
            Part::Label if conventions.follow(Convention::TAB_LABELS) => return Some(Verdict::NotShown),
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
            return Some(if formula.tex.is_empty() { Verdict::NotShown } else { Verdict::Formula(formula) });
        }
        if let Some(cause) = hidden {
            return Some(Verdict::Hidden(cause));
        }
        if self.showing > Showing::Text && controls::is_closed(element, self.showing) {
            return Some(Verdict::NotShown);
        }
        let is_control = self.showing > Showing::Text && controls::is_control(element);
        // A button that copies code is furniture to all but a caller that can click it.
        if is_control && (self.showing == Showing::Actions || !classes.mention_copying) {
            return Some(self.control(element, marks, written_class));
        }
        let is_unselectable = look.intersects(Look::UNSELECTABLE) || classes.role.intersects(Role::UNSELECTABLE);
        if ((is_unselectable && furniture::is_number_in_code(element)) || furniture::is_furniture(element, classes))
            && conventions.follow(Convention::FURNITURE)
        {
            return Some(Verdict::NotShown);
        }
        if tag == Tag::Button
            && self.panels.is_accordion_heading(element)
            && conventions.follow(Convention::HEADING_BUTTONS)
        {
            found.marks |= Marks::SPACED;
        } else if is_control {
            return Some(self.control(element, marks, written_class));
        } else if (tag == Tag::Svg || marks.intersects(Marks::HAS_ROLE))
            && tag != Tag::Img
            && icons::is_icon_in_sentence(element)
            && conventions.follow(Convention::ICONS)
        {
            return Some(Verdict::Leaf(Marks::ICON));
        } else if is_never_text(element) {
            match tag {
                Tag::Iframe | Tag::Video | Tag::Audio | Tag::Embed | Tag::Object
                    if conventions.follow(Convention::EMBEDS) =>
                {
                    return Some(Verdict::Leaf(Marks::EMBED));
                }
                Tag::Button
                    if icons::is_button_in_sentence(element) && conventions.follow(Convention::NAMED_BUTTONS) => {}
                _ => return Some(Verdict::NotShown),
            }
        }
        let has_role = marks.intersects(Marks::HAS_ROLE);
        if (classes.role.intersects(Role::TAB_LIST) || (has_role && element.attribute_is("role", "tablist")))
            && self.showing == Showing::Text
            && conventions.is_on(Convention::TAB_LABELS)
        {
            self.tabs.add_row(self.tree, element);
        }
        if found.is_tiny || look.intersects(Look::TINY) {
            found.is_tiny = self.is_tiny(element, look) && conventions.follow(Convention::OUT_OF_SIGHT);
        }
        None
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
        } else if sight::is_flat_with_link(element) && follow(Convention::OUT_OF_SIGHT) {
            Some(Cause::OutOfSight)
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
}
