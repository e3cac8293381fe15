//! TeX in ordinary text.

use super::dom::{Dom, Node};
use super::formula::{Formula, tidy};

#[rustfmt::skip]
const ENVIRONMENTS: &[&str] = &[
    "equation", "align", "aligned", "alignat", "gather", "multline", "eqnarray", "split", "cases", "array", "matrix",
    "pmatrix", "bmatrix",
];

pub enum Part<'a> {
    Text(&'a str),
    Formula(Formula),
}

pub fn has_typesetter(dom: &Dom) -> bool {
    let names_one = |node: Node<'_>, attribute| {
        ["mathjax", "katex"].iter().any(|name| node.value(attribute).to_ascii_lowercase().contains(name))
    };
    let calls_one = |node: Node<'_>| ["MathJax", "renderMathInElement"].iter().any(|it| node.all_text().contains(it));
    dom.nodes().any(|node| {
        (node.is("link") && names_one(node, "href"))
            || (node.is("script") && (names_one(node, "src") || calls_one(node)))
    })
}

pub fn split(text: &str, has_typesetter: bool) -> Vec<Part<'_>> {
    let (mut parts, mut written, mut at) = (Vec::new(), 0, 0);
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let name = rest.strip_prefix("\\begin{").and_then(|after| after.split_once('}')).map(|(name, _)| name);
        let name = name.filter(|name| ENVIRONMENTS.contains(&name.strip_suffix('*').unwrap_or(name)));
        let pair = [("\\(", "\\)"), ("\\[", "\\]"), ("$$", "$$")].into_iter().find(|(open, _)| rest.starts_with(open));
        let (source, length) = if let Some(name) = name {
            let closer = format!("\\end{{{name}}}");
            let Some(end) = rest.find(&closer) else { break };
            (&rest[..end + closer.len()], end + closer.len())
        } else if let Some((_, closer)) = pair {
            let Some((source, _)) = rest[2..].split_once(closer) else { break };
            (source, source.len() + 4)
        } else if let Some(source) = between_dollars(rest).filter(|_| has_typesetter) {
            (source, source.len() + 2)
        } else {
            at += if rest.starts_with("\\\\") || rest.starts_with("\\$") { 2 } else { c.len_utf8() };
            continue;
        };
        let formula = Formula { tex: tidy(source), is_display: !rest.starts_with("\\(") && length != source.len() + 2 };
        if source.chars().any(char::is_alphanumeric) && (has_typesetter || has_sign(source)) && !formula.tex.is_empty()
        {
            parts.extend([Part::Text(&text[written..at]), Part::Formula(formula)]);
            written = at + length;
        }
        at += length;
    }
    parts.push(Part::Text(&text[written..]));
    parts
}

fn between_dollars(text: &str) -> Option<&str> {
    let (source, after) = text.strip_prefix('$')?.split_once('$')?;
    let is_refused = source.starts_with(char::is_whitespace)
        || source.ends_with(|c: char| c.is_whitespace() || c == '\\')
        || after.starts_with(|c| matches!(c, '0'..='9' | 'A'..='Z'));
    (!is_refused).then_some(source)
}

fn has_sign(source: &str) -> bool {
    source.chars().collect::<Vec<_>>().windows(3).any(|three| {
        matches!(
            three,
            ['\\', 'a'..='z' | 'A'..='Z', 'a'..='z' | 'A'..='Z']
                | ['a'..='z' | 'A'..='Z' | '0'..='9' | ')' | '}', '^', _]
                | [_, '_', '{' | '0'..='9']
        )
    })
}
