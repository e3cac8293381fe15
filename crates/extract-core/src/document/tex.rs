//! Finds TeX that stands in ordinary text, waiting for MathJax or KaTeX to typeset it in the browser.

use std::cell::OnceCell;
use std::ops::Range;

use crate::base::text::mentions;
use crate::parse::{Tag, Tree};
use crate::view::Formula;

/// The environments that are math with no delimiters around them. Others, such as `itemize`, are prose about LaTeX.
const ENVIRONMENTS: &str =
    "equation align aligned alignat gather multline eqnarray split cases array matrix pmatrix bmatrix";

#[derive(Default)]
pub(super) struct Finder {
    has_typesetter: OnceCell<bool>,
}

impl Finder {
    /// The first formula in the text, and the range that it takes with its delimiters.
    pub fn first(&self, text: &str, tree: &Tree<'_>) -> Option<(Range<usize>, Formula)> {
        let has_typesetter = || *self.has_typesetter.get_or_init(|| loads_typesetter(tree));
        let mut from = 0;
        loop {
            let start = from + memchr::memchr2(b'\\', b'$', &text.as_bytes()[from..])?;
            let rest = &text[start..];
            // Giving up at an opener with no closer keeps the search linear.
            let (source, length, display) = if let Some(name) = environment(rest) {
                let end = ["\\end{", name, "}"].concat();
                let length = rest.find(&end)? + end.len();
                (&rest[..length], length, true)
            } else if let Some(&(open, close, display)) =
                Formula::DELIMITERS.iter().find(|(open, ..)| rest.starts_with(open))
            {
                let inner = &rest[open.len()..];
                let source = match inner.find(close) {
                    Some(end) if open != "$" || is_between_dollars(inner, end) && has_typesetter() => &inner[..end],
                    None if open != "$" => return None,
                    _ => {
                        from = start + 1;
                        continue;
                    }
                };
                (source, open.len() + source.len() + close.len(), display)
            } else {
                from = start + if rest[1..].starts_with(['\\', '$']) { 2 } else { 1 };
                continue;
            };
            from = start + length;
            if source.contains(char::is_alphanumeric) && (has_command_or_script(source) || has_typesetter()) {
                let formula = Formula::new(source, display);
                if !formula.tex.is_empty() {
                    return Some((start..from, formula));
                }
            }
        }
    }
}

fn environment(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("\\begin{")?;
    let (name, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic() && c != '*')?);
    let is_math = ENVIRONMENTS.split(' ').any(|known| known == name.strip_suffix('*').unwrap_or(name));
    (is_math && after.starts_with('}')).then_some(name)
}

/// Prices and shell variables have dollar signs too: `$5 or $6`, `$5-$6`, `$HOME/$USER`.
fn is_between_dollars(inner: &str, end: usize) -> bool {
    let source = &inner[..end];
    source.trim().len() == source.len()
        && !source.ends_with('\\')
        && !inner[end + 1..].starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
}

/// What regular expressions and escaped Markdown, which use the same delimiters, seldom have.
fn has_command_or_script(source: &str) -> bool {
    source.as_bytes().windows(3).any(|three| match *three {
        [b'\\', first, second] => first.is_ascii_alphabetic() && second.is_ascii_alphabetic(),
        [base, b'^', _] => base.is_ascii_alphanumeric() || matches!(base, b')' | b'}'),
        [_, b'_', script] => script == b'{' || script.is_ascii_digit(),
        _ => false,
    })
}

fn loads_typesetter(tree: &Tree<'_>) -> bool {
    tree.apparatus().filter(|it| matches!(it.tag(), Tag::Script | Tag::Link)).any(|element| {
        let address = element.attribute(if element.tag() == Tag::Link { "href" } else { "src" }).unwrap_or_default();
        mentions(&address, "mathjax")
            || mentions(&address, "katex")
            || element.texts().any(|code| code.contains("MathJax") || code.contains("renderMathInElement"))
    })
}
