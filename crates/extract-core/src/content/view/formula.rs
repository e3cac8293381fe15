//! Finds the TeX behind KaTeX, MathJax, MediaWiki and MathML markup.

use super::classes::Role;
use super::mathml;
use crate::html::{Node, Tag};
use crate::text::collapse;

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub tex: String,
    pub display: bool,
}

/// Opening and closing delimiters, and whether they mean display math.
const DELIMITERS: [(&str, &str, bool); 4] =
    [("\\(", "\\)", false), ("\\[", "\\]", true), ("$$", "$$", true), ("$", "$", false)];

pub(super) fn is_tex_script(element: Node<'_>) -> bool {
    let is_tex = |kind: &str| kind.as_bytes().get(..8).is_some_and(|head| head.eq_ignore_ascii_case(b"math/tex"));
    element.tag() == Tag::Script && element.attribute("type").is_some_and(|kind| is_tex(&kind))
}

#[inline]
pub(super) fn read(element: Node<'_>, role: Role) -> Option<Formula> {
    let (tex, display) = match element.tag() {
        Tag::Script if is_tex_script(element) => {
            (element.texts().collect(), crate::text::mentions(&element.attribute("type")?, "mode=display"))
        }
        Tag::Math => from_mathml(element),
        tag if role.has(Role::FORMULA_WRAPPER) || (tag == Tag::Other && element.name() == "mjx-container") => {
            let (tex, display) = from_wrapper(element)?;
            let is_set_out = element.following_elements().next().is_none()
                && element.parent().is_some_and(|parent| parent.has_class("katex-display"));
            (tex, display || is_set_out || element.attribute_is("display", "true"))
        }
        Tag::Img if role.has(Role::TEX_IMAGE) => (element.attribute("alt")?.into_owned(), false),
        Tag::Span | Tag::Div | Tag::P if role.has(Role::TEX_SOURCE) => from_delimited(element)?,
        _ => return None,
    };
    Some(Formula { tex: tidy(&tex), display })
}

fn from_mathml(math: Node<'_>) -> (String, bool) {
    let is_tex = |node: &Node| node.name() == "annotation" && node.attribute_is("encoding", "application/x-tex");
    let annotated = math.descendants().find(is_tex).map(|annotation| annotation.texts().collect());
    let tex = annotated.or_else(|| math.attribute("alttext").map(String::from)).unwrap_or_else(|| mathml::to_tex(math));
    (tex, math.attribute_is("display", "block"))
}

fn from_wrapper(wrapper: Node<'_>) -> Option<(String, bool)> {
    if let Some(math) = wrapper.descendants().find(|node| node.tag() == Tag::Math) {
        return Some(from_mathml(math));
    }
    let latex = wrapper.descendants().find_map(|node| node.attribute("data-latex"));
    let tex = latex.or_else(|| wrapper.descendants().find(|node| node.tag() == Tag::Img)?.attribute("alt"))?;
    Some((tex.into_owned(), false))
}

/// TeX that a script has yet to typeset.
fn from_delimited(element: Node<'_>) -> Option<(String, bool)> {
    let source = element.first_child().filter(|only| only.next_sibling().is_none())?.as_text()?.trim();
    DELIMITERS
        .iter()
        .find_map(|&(open, close, display)| Some((source.strip_prefix(open)?.strip_suffix(close)?.to_owned(), display)))
}

/// Makes TeX one line that cannot end its `$` early, and that is harmless where `$` means nothing.
fn tidy(source: &str) -> String {
    let mut tex = collapse(&without_comments(source));
    if (tex.len() - tex.trim_end_matches('\\').len()) % 2 == 1 {
        tex.pop();
    }
    let tex = tex.trim_end();
    let unwrapped =
        ["{\\displaystyle ", "{\\textstyle "].iter().find_map(|open| tex.strip_prefix(open)?.strip_suffix('}'));
    let unwrapped = unwrapped.filter(|inner| stays_inside_braces(inner));
    let mut safe = String::with_capacity(tex.len());
    let mut previous = ' ';
    for c in unwrapped.map_or(tex, str::trim).chars() {
        if (previous == '<' && c != ' ') || (previous == ']' && c == '(') {
            safe.push(' ');
        }
        safe.push(c);
        previous = c;
    }
    safe
}

/// False for the middle of `{a}+{b}`, whose outer braces are not a pair.
fn stays_inside_braces(inner: &str) -> bool {
    let mut depth = 0usize;
    let mut chars = inner.chars();
    while let Some(c) = chars.next() {
        match c {
            // With nothing after it, it escapes the last brace.
            '\\' if chars.next().is_none() => return false,
            '{' => depth += 1,
            '}' if depth == 0 => return false,
            '}' => depth -= 1,
            _ => {}
        }
    }
    true
}

fn without_comments(source: &str) -> String {
    let mut tex = String::with_capacity(source.len());
    let mut chars = source.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => tex.extend([c].into_iter().chain(chars.next())),
            '%' => tex.extend(chars.find(|&c| c == '\n')),
            '$' => {}
            '`' => tex.push('\''),
            _ => tex.push(c),
        }
    }
    tex
}
