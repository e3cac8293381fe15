//! The roles of controls, native or declared.

use crate::parse::{Node, Tag};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Role {
    /// As it is written in a description.
    pub word: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Its text is its name.
    Action,
    /// An action that is checked or not.
    Toggle,
    /// Its text is its value.
    Field,
    /// A number between two others.
    Range,
    /// A part of a grid that can be selected or sorted.
    Cell,
    /// It shows something that is not in the page's markup.
    Surface,
    /// It holds other controls.
    Group,
}

/// A declared role is a word without its `input:`.
#[rustfmt::skip]
const DECLARED: [(Kind, &str); 6] = [
    (Kind::Action, "button link tab menuitem option treeitem"),
    (Kind::Toggle, "input:checkbox input:radio input:switch menuitemcheckbox menuitemradio"),
    (Kind::Field, "textbox searchbox combobox"),
    (Kind::Range, "slider spinbutton progressbar meter"),
    (Kind::Cell, "gridcell columnheader row"),
    (Kind::Group, "listbox menu tree grid treegrid menubar tablist radiogroup toolbar group"),
];
#[rustfmt::skip]
const INPUTS: [(Kind, &str); 3] = [
    (Kind::Toggle, "input:checkbox input:radio"),
    (Kind::Range, "input:range input:number"),
    (Kind::Field, "input:text input:search input:tel input:url input:email input:password input:date input:month \
        input:week input:time input:datetime-local input:color input:file"),
];
/// The other words that open a description.
const OTHER_WORDS: &str = "select textarea frame canvas clickable item dialog alert status message";

impl Role {
    pub const BUTTON: Self = Self { word: "button", kind: Kind::Action };
    pub const LINK: Self = Self { word: "link", kind: Kind::Action };
    /// Something that takes clicks, and does not say what it is.
    pub const CLICKABLE: Self = Self { word: "clickable", kind: Kind::Action };

    /// `None` for what is no control, and for a plain link.
    pub fn of(element: Node<'_>) -> Option<Self> {
        let roles = element.attribute("role").unwrap_or_default();
        let declared = roles.split_ascii_whitespace().take(2).find_map(|role| Self::among(&DECLARED, role));
        let role = |word, kind| Some(Self { word, kind });
        let native = match element.tag() {
            Tag::Input => Some(Self::of_input(element)?),
            Tag::Select => return role("select", Kind::Field),
            Tag::Textarea => role("textarea", Kind::Field),
            Tag::Button | Tag::Summary => Some(Self::BUTTON),
            Tag::Iframe => return role("frame", Kind::Surface),
            Tag::Canvas => role("canvas", Kind::Surface),
            Tag::Other if element.name() == "progress" => role("progressbar", Kind::Range),
            Tag::Other if element.name() == "meter" => role("meter", Kind::Range),
            _ if is_editable(element) => role("textbox", Kind::Field),
            Tag::Td if declared.is_none() => role("gridcell", Kind::Cell),
            Tag::Th if declared.is_none() => role("columnheader", Kind::Cell),
            Tag::Tr if declared.is_none() => role("row", Kind::Cell),
            _ => None,
        };
        let chosen = match (native, declared) {
            (Some(native), Some(declared)) if !declared.replaces(native) => native,
            _ => declared.or(native)?,
        };
        let states = ["aria-selected", "aria-sort", "aria-expanded", "tabindex"];
        (chosen.kind != Kind::Cell || states.iter().any(|state| element.has_attribute(state))).then_some(chosen)
    }

    /// Whether a description may start with this word, or seem to.
    pub fn is_word(word: &str) -> bool {
        let mut lists = DECLARED.iter().chain(&INPUTS).map(|(_, words)| *words).chain([OTHER_WORDS]);
        lists.any(|words| words.split(' ').any(|known| known == word))
            || Self::among(&DECLARED, word).is_some_and(|role| role.word.ends_with(word))
    }

    /// Whether there is anything to do with it, or only something to read.
    pub fn takes_input(self) -> bool {
        self.word == "listbox" || (self.kind != Kind::Group && !matches!(self.word, "progressbar" | "meter"))
    }

    /// A field's type says more than the role that only repeats it.
    fn replaces(self, native: Self) -> bool {
        match native.kind {
            Kind::Field | Kind::Range => self.word == "combobox",
            _ => !matches!(self.kind, Kind::Group | Kind::Cell),
        }
    }

    fn of_input(input: Node<'_>) -> Option<Self> {
        let kind = input.attribute("type").unwrap_or_default().trim().to_ascii_lowercase();
        match &*kind {
            "hidden" => None,
            "submit" | "reset" | "button" | "image" => Some(Self::BUTTON),
            _ => Self::among(&INPUTS, &kind).or(Some(Self { word: "input:text", kind: Kind::Field })),
        }
    }

    fn among(table: &[(Kind, &'static str)], name: &str) -> Option<Self> {
        table.iter().find_map(|&(kind, words)| {
            let word = words
                .split_ascii_whitespace()
                .find(|word| word.strip_prefix("input:").unwrap_or(word).eq_ignore_ascii_case(name))?;
            Some(Self { word, kind })
        })
    }
}

pub(crate) fn is_editable(element: Node<'_>) -> bool {
    element.attribute("contenteditable").is_some_and(|it| !matches!(&*it.to_ascii_lowercase(), "false" | "inherit"))
}
