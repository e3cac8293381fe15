//! Text that a site's tools put beside the content: line numbers, copy buttons, permalinks.

use super::classes::{Classes, Role};
use super::formula::is_tex_script;
use crate::lexicon::chrome::{COPY, FRAME_LABELS, PERMALINK};
use crate::parse::{Node, Tag, label, label_initial, short_label};

const LONGEST_COPY_LABEL: usize = "copytoclipboard".len();

/// A language or a file's name, and a button or two.
const MAX_TITLE_BAR: usize = 60;

#[inline(always)]
pub(super) fn is_furniture(element: Node<'_>, classes: Classes) -> bool {
    (classes.role != Role::default() && has_role_of_furniture(element, classes.role))
        || (classes.mention_copying && has_copy_label(element))
        || (element.tag() == Tag::A && is_permalink(element))
        || (element.tag() == Tag::Div && is_title_bar(element))
        || (element.tag() == Tag::Em && element.has_attribute("onclick") && has_copy_label(element))
}

fn has_role_of_furniture(element: Node<'_>, role: Role) -> bool {
    role.intersects(Role::TOOL)
        // An icon font draws a word as a picture. Alone in a cell, `check` or `close` is the cell's value.
        || (role.intersects(Role::ICON) && !element.parent().is_some_and(|parent| parent.tag() == Tag::Td))
        || (role.intersects(Role::LATEXML_TAG) && is_repeated_mark(element))
        || (role.intersects(Role::TOOLBAR)
            && element.following_elements().next().is_none()
            && element.parent().is_some_and(|parent| parent.has_class("code-toolbar")))
        || (role.intersects(Role::SCREEN_READER) && FRAME_LABELS.iter().any(|known| label(element).map(|c| c.to_ascii_lowercase()).eq(known.chars())))
        || is_line_numbers(element, role)
        || (role.intersects(Role::LANGUAGE_TAG)
            && element.following_elements().next().is_some_and(|next| next.tag() == Tag::Pre))
}

/// Inside `pre` before the code, or before a `pre` if it only repeats the code's language.
#[inline]
fn is_title_bar(element: Node<'_>) -> bool {
    let Some(next) =
        element.next_sibling().and_then(|next| if next.is_element() { Some(next) } else { next.next_sibling() })
    else {
        return false;
    };
    let names_language = |label: String| {
        let label = label.to_lowercase();
        let class = format!("language-{}", label.trim_end_matches("copycode").trim_end_matches("copy"));
        next.has_class(&class) || next.first_child().is_some_and(|code| code.has_class(&class))
    };
    match next.tag() {
        Tag::Pre => short_label(element, MAX_TITLE_BAR).is_some_and(names_language),
        Tag::Code => {
            element.parent().is_some_and(|parent| parent.tag() == Tag::Pre)
                && !element.descendants().any(|inner| inner.tag() == Tag::Code)
                && short_label(element, MAX_TITLE_BAR).is_some()
        }
        _ => false,
    }
}

/// LaTeXML writes out a list's bullets, and a note's number again inside the note.
fn is_repeated_mark(element: Node<'_>) -> bool {
    label(element).eq(['•'])
        || (element.preceding_elements().next().is_none()
            && element.parent().is_some_and(|parent| parent.has_class("ltx_note_content")))
}

/// MathJax 2 leaves a preview and a drawing before the script that holds the TeX.
pub(super) fn is_mathjax_output(element: Node<'_>, role: Role) -> bool {
    role.intersects(Role::MATHJAX) && element.following_elements().take(2).any(is_tex_script)
}

fn is_line_numbers(element: Node<'_>, role: Role) -> bool {
    // Prism puts `line-numbers` on the code itself.
    let named = role.intersects(Role::LINENO)
        || (role.intersects(Role::GUTTER) && !matches!(element.tag(), Tag::Pre | Tag::Code));
    named && label(element).all(|c| c.is_ascii_digit())
}

/// With inline styles in place of classes, Chroma marks a line number only by making it unselectable.
pub(super) fn is_number_in_code(element: Node<'_>) -> bool {
    let is_number =
        |text: &str| !text.trim_ascii().is_empty() && text.trim_ascii().bytes().all(|byte| byte.is_ascii_digit());
    matches!(element.tag(), Tag::Span | Tag::Div | Tag::Td | Tag::A)
        && element.only_text().is_some_and(is_number)
        && element.ancestors().any(|ancestor| matches!(ancestor.tag(), Tag::Pre | Tag::Code))
}

fn has_copy_label(element: Node<'_>) -> bool {
    short_label(element, LONGEST_COPY_LABEL).is_some_and(|label| COPY.has(&label))
}

fn is_permalink(element: Node<'_>) -> bool {
    let opens_with =
        |opening: &str| label(element).take(opening.len()).map(|c| c.to_ascii_lowercase()).eq(opening.chars());
    match label_initial(element) {
        // Icon fonts use the private-use area.
        Some('#' | '¶' | '§' | '🔗' | '\u{e000}'..='\u{f8ff}') => {
            element.has_fragment() && label(element).nth(1).is_none()
        }
        Some(initial) if PERMALINK.may_open_with(initial) => {
            element.attribute("href").is_some_and(|href| href.starts_with('#'))
                && PERMALINK.iter().filter(|opening| opening.starts_with(initial.to_ascii_lowercase())).any(opens_with)
        }
        _ => false,
    }
}
