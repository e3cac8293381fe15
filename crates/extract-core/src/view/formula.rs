//! Finds the TeX behind KaTeX, MathJax, MediaWiki and MathML markup.

use super::classes::Role;
use super::mathml;
use crate::base::text::{collapse, mentions};
use crate::parse::{Node, Tag};

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub tex: String,
    pub display: bool,
}

impl Formula {
    /// Openers and closers, and whether they mean display math. `$$` comes before `$`.
    pub const DELIMITERS: [(&str, &str, bool); 4] =
        [("\\(", "\\)", false), ("\\[", "\\]", true), ("$$", "$$", true), ("$", "$", false)];

    pub fn new(source: &str, display: bool) -> Self {
        Self { tex: tidy(source), display }
    }
}

pub(super) fn is_tex_script(element: Node<'_>) -> bool {
    let is_tex = |kind: &str| kind.as_bytes().get(..8).is_some_and(|head| head.eq_ignore_ascii_case(b"math/tex"));
    element.tag() == Tag::Script && element.attribute("type").is_some_and(|kind| is_tex(&kind))
}

#[inline]
pub(super) fn read(element: Node<'_>, role: Role) -> Option<Formula> {
    let (tex, display) = match element.tag() {
        Tag::Span | Tag::Div | Tag::Img | Tag::Other if has_tex_attribute(element) => from_attribute(element)?,
        Tag::Script if is_tex_script(element) => {
            (element.texts().collect(), mentions(&element.attribute("type")?, "mode=display"))
        }
        Tag::Math => from_mathml(element),
        tag if role.intersects(Role::FORMULA_WRAPPER) || (tag == Tag::Other && element.name() == "mjx-container") => {
            let (tex, display) = from_wrapper(element)?;
            let is_set_out = element.following_elements().next().is_none()
                && element.parent().is_some_and(|parent| parent.has_class("katex-display"));
            (tex, display || is_set_out || element.attribute_is("display", "true"))
        }
        Tag::Img if role.intersects(Role::TEX_IMAGE) => (element.attribute("alt")?.into_owned(), false),
        Tag::Img => (element.attribute("alt").filter(|alt| is_pictured_tex(element, alt))?.into_owned(), false),
        Tag::Span | Tag::Div | Tag::P if role.intersects(Role::TEX_SOURCE) || role.intersects(Role::BARE_TEX) => {
            from_source(element, role)?
        }
        Tag::P => (from_broken_lines(element)?, true),
        Tag::Other if element.name() == "math-renderer" => from_source(element, role)?,
        _ => return None,
    };
    Some(Formula::new(&tex, display))
}

pub(super) const TEX_ATTRIBUTES: [&str; 5] = ["data-tex", "data-latex", "data-math", "data-formula", "data-equation"];

#[inline(always)]
fn has_tex_attribute(element: Node<'_>) -> bool {
    let [tex, latex, math, formula, equation] = TEX_ATTRIBUTES;
    (element.has_attribute(tex)
        || element.has_attribute(latex)
        || element.has_attribute(math)
        || element.has_attribute(formula)
        || element.has_attribute(equation))
        && tex_attribute(element).is_some()
}

/// The last three names are also those of switches, and of a calculator's sums.
fn tex_attribute(element: Node<'_>) -> Option<String> {
    let is_drawn = || element.descendants().take(3).any(|inner| inner.written_class().starts_with("katex"));
    TEX_ATTRIBUTES.iter().enumerate().find_map(|(number, name)| {
        let value = element
            .attribute(name)
            .filter(|value| !matches!(&**value, "" | "true" | "false" | "inline" | "display" | "block"))?;
        (number < 2 || value.contains(['\\', '^']) || is_drawn() || mentions(element.written_class(), "math"))
            .then(|| value.into_owned())
    })
}

fn from_attribute(element: Node<'_>) -> Option<(String, bool)> {
    let source = tex_attribute(element)?;
    let delimited = Formula::DELIMITERS.iter().find_map(|&(open, close, display)| {
        Some((source.trim().strip_prefix(open)?.strip_suffix(close)?.to_owned(), display))
    });
    let display =
        element.tag() == Tag::Div || ["display", "block"].iter().any(|word| mentions(element.written_class(), word));
    Some(delimited.unwrap_or((source, display)))
}

/// Whether a picture's alt text is TeX: it has a command with an argument, or the class says so.
fn is_pictured_tex(img: Node<'_>, alt: &str) -> bool {
    alt.bytes().any(|byte| byte == b'\\' || byte == b'^') && {
        let is_named = ["equation", "formula", "math"].iter().any(|word| mentions(img.written_class(), word));
        let has_argument = |after: &str| after.trim_start_matches(|c: char| c.is_ascii_lowercase()).starts_with('{');
        is_named || alt.split('\\').skip(1).any(|after| !after.starts_with('{') && has_argument(after))
    }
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
    if let Some(tex) = after_stripped_mathml(wrapper) {
        return Some((tex.to_owned(), false));
    }
    let latex = wrapper.descendants().find_map(|node| node.attribute("data-latex"));
    let tex = latex.or_else(|| wrapper.descendants().find(|node| node.tag() == Tag::Img)?.attribute("alt"))?;
    Some((tex.into_owned(), false))
}

/// A sanitizer that strips MathML leaves its symbols, each on a line, and last the TeX.
fn after_stripped_mathml(wrapper: Node<'_>) -> Option<&str> {
    let mathml = wrapper.child_elements().next().filter(|first| first.has_class("katex-mathml"))?;
    let text = mathml.only_text()?.trim_ascii();
    let mut line_feeds = text.rmatch_indices('\n').map(|(at, _)| at);
    let blank_line = line_feeds.find(|&at| text[..at].trim_end_matches(' ').ends_with('\n'))?;
    Some(&text[blank_line..])
}

/// TeX that a script has yet to typeset.
fn from_source(element: Node<'_>, role: Role) -> Option<(String, bool)> {
    let source = element.only_text()?.trim();
    let delimited = Formula::DELIMITERS
        .iter()
        .find_map(|&(open, close, display)| Some((source.strip_prefix(open)?.strip_suffix(close)?, display)));
    let bare = || {
        let display = element.has_class("display") || element.has_class("math-display");
        let is_tex = role.intersects(Role::BARE_TEX) || display || element.has_class("inline");
        is_tex.then_some((source, display || element.attribute_is("data-display", "true")))
    };
    delimited.or_else(bare).map(|(tex, display)| (tex.to_owned(), display))
}

/// A Markdown processor that knows no math puts a `br` after each line of a display formula.
#[inline]
pub(super) fn from_broken_lines(paragraph: Node<'_>) -> Option<String> {
    let start = paragraph.first_child()?.as_text()?;
    let (open, close) = [("$$", "$$"), ("\\[", "\\]")].into_iter().find(|(open, _)| start.starts_with(open))?;
    let lines = paragraph.children().map(|child| if child.tag() == Tag::Br { Some("\n") } else { child.as_text() });
    let source = lines.collect::<Option<String>>()?;
    let tex = source.trim_ascii_end().strip_prefix(open)?.strip_suffix(close)?;
    (paragraph.child_elements().next().is_some() && !tex.contains(close)).then(|| tex.to_owned())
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
    balanced(safe)
}

/// Markdown parsers pair braces before they look for the closing `$`.
fn balanced(tex: String) -> String {
    let (mut unopened, mut unclosed) = (0, 0);
    let mut bytes = tex.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => unclosed += 1,
            b'}' if unclosed == 0 => unopened += 1,
            b'}' => unclosed -= 1,
            _ => {}
        }
    }
    "{".repeat(unopened) + &tex + &"}".repeat(unclosed)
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
