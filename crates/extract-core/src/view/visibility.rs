//! Whether an element is shown: the never-content and hidden rules, and their exceptions.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::classes::{Classes, Role};
use super::{Convention, Conventions, Formula, Marks, controls, formula, furniture};
use crate::base::memo::Memo;
use crate::base::text::mentions;
use crate::parse::entities::decode_attribute;
use crate::parse::{Node, NodeId, Space, Tag, Tree, label};

pub(super) enum Verdict<'t> {
    NotShown,
    /// Text that the page has, and hides.
    Hidden,
    Formula(Formula),
    /// With its marks and its `class`.
    Shown(Marks, &'t str),
}

pub(super) struct Rules<'t> {
    tree: &'t Tree<'t>,
    conventions: &'t Conventions,
    /// The ids of the panels that some button or tab opens.
    controlled: OnceCell<HashSet<String>>,
    /// For a heading with a button in it, how many of its children have text.
    labelled_children: HashMap<NodeId, usize>,
    classes: Memo<'t, Classes>,
    styles: Memo<'t, Styling>,
    shows_controls: bool,
}

/// What the rules read in a `style` attribute.
#[derive(Clone, Copy, Default)]
struct Styling {
    hides: bool,
    is_unselectable: bool,
    marks: Marks,
}

impl Styling {
    fn of(element: Node<'_>) -> Self {
        let styled = |property, value| element.style(property).is_some_and(|found| found == value);
        let display = element.style("display").unwrap_or_default();
        let keeps_spaces = element.style("white-space").is_some_and(|value| value.starts_with("pre"));
        let mut marks = Marks::HAS_STYLE
            | match &*display {
                "flex" | "grid" => Marks::FLEX | Marks::SPACED,
                "inline-flex" => Marks::FLEX,
                "block" => Marks::SPACED | Marks::CODE_LINE,
                _ => Marks::default(),
            };
        if keeps_spaces {
            marks |= Marks::KEEPS_LINES;
        }
        Self {
            marks,
            hides: display == "none" || styled("visibility", "hidden"),
            is_unselectable: styled("user-select", "none"),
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

impl<'t> Rules<'t> {
    pub fn new(tree: &'t Tree<'t>, conventions: &'t Conventions, shows_controls: bool) -> Self {
        Self {
            tree,
            conventions,
            controlled: OnceCell::new(),
            labelled_children: HashMap::new(),
            classes: Memo::new(),
            styles: Memo::new(),
            shows_controls,
        }
    }

    /// A streamed segment is hidden only until React moves it into place.
    #[inline]
    pub fn judge(&mut self, element: Node<'t>, is_streamed: bool) -> Verdict<'t> {
        let (tag, conventions) = (element.tag(), self.conventions);
        let written_class = element.written_class();
        let classes = match written_class {
            "" => Classes::default(),
            written => self.classes.get(written, || Classes::read(&decode_attribute(written))),
        };
        let styling = match element.written("style") {
            Some(written) => self.styles.get(written.as_written(), || Styling::of(element)),
            None => Styling::default(),
        };
        let mut marks = marks_of_attributes(element) | classes.marks | styling.marks;
        if !matches!(tag, Tag::Html | Tag::Body) {
            if furniture::is_mathjax_output(element, classes.role) && conventions.follow(Convention::FORMULAS) {
                return Verdict::NotShown;
            }
            let hidden = !is_streamed
                && self.is_hidden(element, styling, classes)
                && !(self.can_be_opened(element) && conventions.follow(Convention::PANELS));
            if (!hidden || tag == Tag::Script)
                && let Some(formula) = formula::read(element, classes.role)
                && conventions.follow(Convention::FORMULAS)
            {
                return if formula.tex.is_empty() { Verdict::NotShown } else { Verdict::Formula(formula) };
            }
            if hidden {
                return Verdict::Hidden;
            }
            if ((styling.is_unselectable && furniture::is_number_in_code(element))
                || furniture::is_furniture(element, classes))
                && conventions.follow(Convention::FURNITURE)
            {
                return Verdict::NotShown;
            }
            if tag == Tag::Button
                && self.is_accordion_heading(element)
                && conventions.follow(Convention::HEADING_BUTTONS)
            {
                marks |= Marks::SPACED;
            } else if self.shows_controls && controls::is_control(element, marks) {
                return Verdict::Shown(self.by_convention(marks) | Marks::CONTROL | Marks::SPACED, written_class);
            } else if is_never_text(element) && (tag != Tag::Noscript || self.tree.scripting) {
                return Verdict::NotShown;
            }
        }
        if is_styled_as_code(element, styling) {
            marks |= Marks::CODE_BLOCK;
        }
        if tag == Tag::Cite && introduces_quotation(element) {
            marks |= Marks::SPACED;
        }
        marks = self.by_convention(marks);
        if matches!(tag, Tag::Pre | Tag::Listing | Tag::Xmp | Tag::Plaintext) {
            marks |= Marks::CODE_BLOCK;
        }
        if tag.is_block() || marks.intersects(Marks::CODE_BLOCK) {
            marks |= Marks::BLOCK;
        }
        Verdict::Shown(marks, written_class)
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
    fn is_hidden(&self, element: Node<'_>, styling: Styling, classes: Classes) -> bool {
        let follow = |convention| self.conventions.follow(convention);
        let by_breakpoint = classes.hide != classes.hide_on_desktop && follow(Convention::BREAKPOINTS);
        (element.has_attribute("hidden") && !(element.attribute_is("hidden", "until-found") && follow(Convention::PANELS)))
            // With no MathML beside it, KaTeX's drawing is all there is of the formula.
            || (element.attribute_is("aria-hidden", "true")
                && !(classes.role.intersects(Role::KATEX_HTML) && follow(Convention::FORMULAS)))
            || classes.hide != by_breakpoint
            || styling.hides
    }

    #[inline(never)]
    fn is_accordion_heading(&mut self, button: Node<'t>) -> bool {
        if opens_popup(button) {
            return false;
        }
        let class = &*button.attribute("class").unwrap_or_default();
        let expands = button.has_attribute("aria-expanded");
        let is_heading =
            |node: &Node| node.tag().is_heading() || node.tag() == Tag::Dt || node.attribute_is("role", "heading");
        button.parent().filter(is_heading).is_some_and(|heading| expands || self.is_only_text_of(heading, button))
            || button.children().any(|child| child.tag().is_heading())
            || mentions(class, "accordion")
            || mentions(class, "faq")
            || (expands
                && button.has_attribute("aria-controls")
                && !button.ancestors().any(|ancestor| matches!(ancestor.tag(), Tag::Nav | Tag::Header)))
    }

    fn is_only_text_of(&mut self, heading: Node<'t>, button: Node<'t>) -> bool {
        let has_text = |node: &Node| {
            node.as_text().map_or_else(|| label(*node).next().is_some(), |text| crate::base::text::size(text) > 0)
        };
        let count =
            self.labelled_children.entry(heading.id).or_insert_with(|| heading.children().filter(has_text).count());
        *count == usize::from(has_text(&button))
    }

    #[inline(never)]
    fn can_be_opened(&self, element: Node<'t>) -> bool {
        let role = element.attribute("role").unwrap_or_default().to_ascii_lowercase();
        let class = element.attribute("class").unwrap_or_default();
        // The ARIA pattern for an accordion makes each panel a region that its heading labels.
        let is_labelled_region = role == "region" && element.has_attribute("aria-labelledby");
        if role == "tabpanel" || is_labelled_region || class.split_ascii_whitespace().any(names_a_panel) {
            return true;
        }
        let is_chrome = element.tag() == Tag::Nav || matches!(&*role, "menu" | "dialog" | "listbox" | "navigation");
        !is_chrome && element.attribute("id").is_some_and(|id| self.controlled().contains(&*id))
    }

    fn controlled(&self) -> &HashSet<String> {
        self.controlled.get_or_init(|| {
            let mut ids = HashSet::new();
            for element in self.tree.elements() {
                if let Some(controls) = element.attribute("aria-controls")
                    && (element.has_attribute("aria-expanded") || element.attribute_is("role", "tab"))
                    && !opens_popup(element)
                {
                    let named = controls.split_ascii_whitespace().take_while(|_| self.tree.work.parts.take(1));
                    ids.extend(named.map(str::to_owned));
                }
            }
            ids
        })
    }
}

fn opens_popup(element: Node<'_>) -> bool {
    element.attribute("aria-haspopup").is_some_and(|value| !value.eq_ignore_ascii_case("false"))
}

fn names_a_panel(class: &str) -> bool {
    ["pane", "content", "body", "answer", "collapse"].iter().any(|word| mentions(class, word))
        && ["accordion", "collapsible", "expander", "spoiler", "faq", "tab-", "tabs", "tabpanel", "tabbed"]
            .iter()
            .any(|word| mentions(class, word))
}

#[inline]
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

fn is_styled_as_code(element: Node<'_>, styling: Styling) -> bool {
    let styled = |property, test: fn(&str) -> bool| {
        styling.marks.intersects(Marks::KEEPS_LINES) && element.style(property).is_some_and(|value| test(&value))
    };
    match element.tag() {
        Tag::Code => styled("display", |v| v == "block") || is_listing(element),
        Tag::Div => styled("white-space", |v| v == "pre") && styled("font-family", |v| v.contains("mono")),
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
