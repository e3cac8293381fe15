//! Converts presentation MathML to TeX, for pages that give no TeX of their own.

use crate::base::limits::MAX_MATHML_DEPTH;
use crate::base::text::is_ink;
use crate::parse::Node;

const BACKSLASH: &str = "\\backslash ";

pub(super) fn to_tex(math: Node<'_>) -> String {
    convert(math, 0)
}

fn convert(element: Node<'_>, depth: usize) -> String {
    let children = || element.child_elements().map(|child| convert(child, depth + 1));
    let joined = |separator: &str| children().collect::<Vec<_>>().join(separator);
    let first_three = || -> [String; 3] {
        let mut children = children();
        std::array::from_fn(|_| children.next().unwrap_or_default())
    };
    match if depth > MAX_MATHML_DEPTH { "mi" } else { element.name() } {
        "mi" => match token(element) {
            name if name.len() > 1 && name.bytes().all(|b| b.is_ascii_alphabetic()) => format!("\\mathrm{{{name}}}"),
            symbol => symbol,
        },
        "mn" | "mo" => token(element),
        "mtext" | "ms" => format!("\\text{{{}}}", escape(element, element.texts().flat_map(str::chars))),
        "msqrt" => format!("\\sqrt{{{}}}", joined("")),
        "mfenced" => {
            let fence =
                |name, default: &str| escape(element, element.attribute(name).as_deref().unwrap_or(default).chars());
            fence("open", "(") + &joined(",") + &fence("close", ")")
        }
        "mtable" => format!("\\begin{{matrix}}{}\\end{{matrix}}", joined("\\\\")),
        "mtr" => joined("&"),
        "mspace" => "\\,".to_owned(),
        "semantics" | "maction" => children().next().unwrap_or_default(),
        "annotation" | "annotation-xml" | "mphantom" => String::new(),
        name @ ("mfrac" | "mroot" | "msup" | "msub" | "msubsup" | "munderover" | "mover" | "munder") => {
            arrange(name, first_three())
        }
        _ if element.child_elements().next().is_none() => token(element),
        _ => joined(""),
    }
}

fn arrange(name: &str, [a, b, c]: [String; 3]) -> String {
    let script = |tex: &str| if tex.chars().count() == 1 { tex.to_owned() } else { format!("{{{tex}}}") };
    match name {
        "mfrac" => format!("\\frac{{{a}}}{{{b}}}"),
        "mroot" => format!("\\sqrt[{b}]{{{a}}}"),
        "mover" => match &*b {
            "^" | "ˆ" => format!("\\hat{{{a}}}"),
            "~" | "˜" => format!("\\tilde{{{a}}}"),
            "¯" | "‾" | "―" => format!("\\overline{{{a}}}"),
            "→" | "\u{20d7}" => format!("\\vec{{{a}}}"),
            "˙" => format!("\\dot{{{a}}}"),
            _ => format!("\\overset{{{b}}}{{{a}}}"),
        },
        "munder" => format!("\\underset{{{b}}}{{{a}}}"),
        "msup" => format!("{a}^{}", script(&b)),
        "msub" => format!("{a}_{}", script(&b)),
        _ => format!("{a}_{}^{}", script(&b), script(&c)),
    }
}

fn token(element: Node<'_>) -> String {
    // These are MathML's invisible operators, such as function application.
    escape(
        element,
        element.texts().flat_map(str::chars).filter(|&c| is_ink(c) && !('\u{2061}'..='\u{2064}').contains(&c)),
    )
}

fn escape(element: Node<'_>, text: impl Iterator<Item = char>) -> String {
    let mut tex = String::new();
    for c in text {
        match c {
            '\\' if element.work().repeats.take(BACKSLASH.len()) => tex.push_str(BACKSLASH),
            '\\' => tex.push('∖'),
            '{' | '}' | '%' | '#' | '&' | '_' | '$' => tex.extend(['\\', c]),
            _ => tex.push(c),
        }
    }
    tex
}
