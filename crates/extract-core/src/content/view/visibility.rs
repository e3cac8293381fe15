//! Whether an element is shown: the never-content and hidden rules, and their exceptions.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::classes::{Classes, Role};
use super::{Formula, Marks, controls, formula, furniture};
use crate::html::{Node, NodeId, Tag, Tree};
use crate::memo::Memo;
use crate::text::{label, mentions};

pub(super) enum Verdict<'t> {
    NotShown,
    Formula(Formula),
    /// With its marks and its `class`.
    Shown(Marks, &'t str),
}

pub(super) struct Rules<'t> {
    tree: &'t Tree,
    /// The ids of the panels that some button or tab opens.
    controlled: OnceCell<HashSet<String>>,
    /// For a heading with a button in it, how many of its children have text.
    labelled_children: HashMap<NodeId, usize>,
    classes: Memo<'t, Classes>,
    shows_controls: bool,
}

/// The attributes that the rules look at, gathered in one pass.
#[derive(Default)]
struct Attributes<'t> {
    class: Cow<'t, str>,
    written_class: &'t str,
    hidden: bool,
    aria_hidden: bool,
    has_style: bool,
    marks: Marks,
}

impl<'t> Attributes<'t> {
    fn of(element: Node<'t>) -> Self {
        let mut found = Self::default();
        // Backwards, so that the first of duplicates wins.
        for (name, value) in element.written_attributes().rev() {
            let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
            match name.len() {
                2 if is("id") => found.marks |= Marks::HAS_ID,
                4 if is("role") => found.marks |= Marks::HAS_ROLE,
                5 if is("class") => (found.class, found.written_class) = (value.decode(), value.as_written()),
                5 if is("style") => found.has_style = true,
                6 if is("hidden") => found.hidden = !value.decode().eq_ignore_ascii_case("until-found"),
                8 if is("itemprop") || is("itemtype") => found.marks |= Marks::HAS_ROLE,
                11 if is("aria-hidden") => found.aria_hidden = value.decode().eq_ignore_ascii_case("true"),
                11 if is("data-testid") => found.marks |= Marks::HAS_ROLE,
                18 if is("data-pagefind-body") => found.marks |= Marks::HAS_ROLE,
                _ => {}
            }
        }
        found
    }
}

impl<'t> Rules<'t> {
    pub fn new(tree: &'t Tree, shows_controls: bool) -> Self {
        Self {
            tree,
            controlled: OnceCell::new(),
            labelled_children: HashMap::new(),
            classes: Memo::new(),
            shows_controls,
        }
    }

    /// A streamed segment is hidden only until React moves it into place.
    pub fn judge(&mut self, element: Node<'t>, is_streamed: bool) -> Verdict<'t> {
        let tag = element.tag();
        let attributes = Attributes::of(element);
        let class = &*attributes.class;
        let classes = match attributes.written_class {
            "" => Classes::default(),
            written => self.classes.get(written, || Classes::read(class)),
        };
        let mut marks = attributes.marks | classes.marks;
        if !matches!(tag, Tag::Html | Tag::Body) {
            if furniture::is_mathjax_output(element, class) {
                return Verdict::NotShown;
            }
            let hidden =
                !is_streamed && is_hidden(element, &attributes, &classes) && !self.can_be_opened(element, class);
            if (!hidden || tag == Tag::Script)
                && let Some(formula) = formula::read(element, classes.role)
            {
                return if formula.tex.is_empty() { Verdict::NotShown } else { Verdict::Formula(formula) };
            }
            if self.shows_controls
                && !hidden
                && controls::is_control(element, marks)
                && !(tag == Tag::Button && self.is_accordion_heading(element, class))
                && !furniture::is_furniture(element, classes)
            {
                return Verdict::Shown(marks | Marks::CONTROL | Marks::SPACED, attributes.written_class);
            }
            if hidden
                || self.is_never_content(element, class)
                || (attributes.has_style && furniture::is_unselectable_number(element))
                || furniture::is_furniture(element, classes)
            {
                return Verdict::NotShown;
            }
        }
        if is_code_block(element, attributes.has_style) {
            marks |= Marks::CODE_BLOCK;
        }
        if tag.is_block() || marks.has(Marks::CODE_BLOCK) {
            marks |= Marks::BLOCK;
        } else if tag == Tag::Button {
            marks |= Marks::SPACED;
        }
        Verdict::Shown(marks, attributes.written_class)
    }

    fn is_never_content(&mut self, element: Node<'t>, class: &str) -> bool {
        use Tag::*;
        match element.tag() {
            Head | Title | Script | Style | Template | Svg | Canvas | Iframe | Object | Embed | Audio | Video => true,
            Noembed | Noframes | Datalist | Select | Option | Optgroup | Textarea | Rp => true,
            Noscript => self.tree.scripting,
            Dialog => !element.has_attribute("open"),
            Button => !self.is_accordion_heading(element, class),
            _ => false,
        }
    }

    fn is_accordion_heading(&mut self, button: Node<'t>, class: &str) -> bool {
        if opens_popup(button) {
            return false;
        }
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
            node.as_text().map_or_else(|| label(*node).next().is_some(), |text| crate::text::size(text) > 0)
        };
        let count =
            self.labelled_children.entry(heading.id).or_insert_with(|| heading.children().filter(has_text).count());
        *count == usize::from(has_text(&button))
    }

    fn can_be_opened(&self, element: Node<'t>, class: &str) -> bool {
        let role = element.attribute("role").unwrap_or_default().to_ascii_lowercase();
        if role == "tabpanel" || class.split_ascii_whitespace().any(names_a_panel) {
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
                    ids.extend(controls.split_ascii_whitespace().map(str::to_owned));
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
        && ["accordion", "faq", "tab-", "tabs", "tabpanel", "tabbed"].iter().any(|word| mentions(class, word))
}

fn is_hidden(element: Node<'_>, attributes: &Attributes<'_>, classes: &Classes) -> bool {
    let styled = |property, value| element.style(property).is_some_and(|found| found == value);
    attributes.hidden
        // With no MathML beside it, KaTeX's drawing is all there is of the formula.
        || (attributes.aria_hidden && !classes.role.has(Role::KATEX_HTML))
        || classes.hide_on_desktop
        || (attributes.has_style && (styled("display", "none") || styled("visibility", "hidden")))
}

fn is_code_block(element: Node<'_>, has_style: bool) -> bool {
    let styled =
        |property, test: fn(&str) -> bool| has_style && element.style(property).is_some_and(|value| test(&value));
    match element.tag() {
        Tag::Pre | Tag::Listing | Tag::Xmp | Tag::Plaintext => true,
        Tag::Code => styled("white-space", |v| v.starts_with("pre")) && styled("display", |v| v == "block"),
        Tag::Div => styled("white-space", |v| v == "pre") && styled("font-family", |v| v.contains("mono")),
        _ => false,
    }
}
