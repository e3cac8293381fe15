//! Formulas, and MathML as TeX.

use super::dom::Node;
use super::terms::without_invisible;

const PICTURES: &[&str] = &["latex", "tex", "math", "mathcode", "ee_img", "ql-img-inline-formula"];
const DELIMITED: &[&str] = &["math", "arithmatex", "math-container", "math-tex", "mathjax-tex"];
const BARE: &[&str] = &["math-inline", "math-display", "ztext-math", "wp-katex-eq"];

pub struct Formula {
    pub tex: String,
    pub is_display: bool,
}

pub fn is_tex_script(node: Node<'_>) -> bool {
    node.is("script") && node.value("type").to_ascii_lowercase().starts_with("math/tex")
}

pub fn formula(node: Node<'_>, is_hidden: bool) -> Option<Formula> {
    let (tex, is_display) = if is_tex_script(node) {
        (node.all_text(), node.value("type").to_ascii_lowercase().contains("mode=display"))
    } else if is_hidden {
        return None;
    } else if node.is("math") {
        (tex_of_math(node), node.has_keyword("display", "block"))
    } else {
        wrapped(node).or_else(|| pictured(node)).or_else(|| delimited(node)).or_else(|| broken(node))?
    };
    Some(Formula { tex: tidy(&tex), is_display })
}

fn tex_of_math(math: Node<'_>) -> String {
    let is_tex =
        |node: &Node<'_>| node.local_name() == "annotation" && node.has_keyword("encoding", "application/x-tex");
    let annotation = math.descendants().find(is_tex).map(Node::all_text);
    annotation.or_else(|| math.attribute("alttext").map(str::to_owned)).unwrap_or_else(|| convert(math, 0))
}

fn wrapped(node: Node<'_>) -> Option<(String, bool)> {
    if !node.is("mjx-container") && !node.has_class(&["katex", "mwe-math-element"]) {
        return None;
    }
    let is_display = node.has_keyword("display", "true")
        || (node.following_elements().next().is_none()
            && node.parent().is_some_and(|parent| parent.has_class(&["katex-display"])));
    if let Some(math) = node.descendants().find(|inner| inner.is("math")) {
        return Some((tex_of_math(math), is_display || math.has_keyword("display", "block")));
    }
    if let Some(mathml) = node.child_elements().next().filter(|first| first.has_class(&["katex-mathml"]))
        && let [only] = mathml.children().collect::<Vec<_>>()[..]
        && let Some(text) = only.text()
    {
        let lines: Vec<_> = text.trim_ascii().split('\n').collect();
        if let Some(blank) = lines.iter().rposition(|line| line.chars().all(|c| c == ' ')).filter(|&at| at > 0) {
            return Some((lines[blank..].join("\n"), is_display));
        }
    }
    let latex = node.descendants().find_map(|inner| inner.attribute("data-latex"));
    let tex = latex.or_else(|| node.descendants().find(|inner| inner.is("img"))?.attribute("alt"))?;
    Some((tex.to_owned(), is_display))
}

fn pictured(node: Node<'_>) -> Option<(String, bool)> {
    let alt = node.attribute("alt").filter(|_| node.is("img") && node.has_class(PICTURES))?;
    Some((alt.to_owned(), false))
}

fn delimited(node: Node<'_>) -> Option<(String, bool)> {
    let is_marked = node.is_any(&["span", "div", "p"]) && (node.has_class(DELIMITED) || node.has_class(BARE));
    if !is_marked && !node.is("math-renderer") {
        return None;
    }
    let [only] = node.children().collect::<Vec<_>>()[..] else { return None };
    let text = only.text()?.trim();
    let is_set_out = node.has_class(&["display", "math-display"]) || node.has_keyword("data-display", "true");
    let is_bare = node.has_class(BARE) || node.has_class(&["inline", "display"]);
    [("\\(", "\\)", false), ("\\[", "\\]", true), ("$$", "$$", true), ("$", "$", false)]
        .into_iter()
        .find_map(|(open, close, is_display)| {
            Some((text.strip_prefix(open)?.strip_suffix(close)?.to_owned(), is_display))
        })
        .or(is_bare.then(|| (text.to_owned(), is_set_out)))
}

fn broken(node: Node<'_>) -> Option<(String, bool)> {
    let is_marked = node.has_class(DELIMITED) || node.has_class(BARE) || node.has_class(&["katex", "mwe-math-element"]);
    if !node.is("p") || is_marked || !node.children().any(|child| child.is("br")) {
        return None;
    }
    let text: String = node.children().map(|it| it.text().or(it.is("br").then_some("\n"))).collect::<Option<_>>()?;
    [("$$", "$$"), ("\\[", "\\]")].into_iter().find_map(|(open, close)| {
        let tex = text.trim_ascii_end().strip_prefix(open)?.strip_suffix(close)?;
        (!tex.contains(close)).then(|| (tex.to_owned(), true))
    })
}

pub fn tidy(source: &str) -> String {
    let mut kept = String::new();
    let mut chars = source.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' => kept.extend([Some(c), chars.next()].into_iter().flatten()),
            '%' => while chars.next_if(|&next| next != '\n').is_some() {},
            '$' => {}
            '`' => kept.push('\''),
            _ => kept.push(c),
        }
    }

    let mut tex = without_invisible(&kept).split_whitespace().collect::<Vec<_>>().join(" ");
    if tex.chars().rev().take_while(|&c| c == '\\').count() % 2 == 1 {
        tex.pop();
    }
    let tex = tex.trim_end();

    let opens = ["{\\displaystyle ", "{\\textstyle "];
    let unwrapped = opens.iter().find_map(|open| tex.strip_prefix(open)?.strip_suffix('}'));
    let tex = unwrapped.filter(|_| is_wrapped(tex)).unwrap_or(tex).trim();

    let mut spaced = String::new();
    for c in tex.chars() {
        if (spaced.ends_with('<') && c != ' ') || (spaced.ends_with(']') && c == '(') {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let bare = spaced.replace("\\\\", "").replace("\\{", "").replace("\\}", "");
    let mut braces: String = bare.matches(['{', '}']).collect();
    while braces.contains("{}") {
        braces = braces.replace("{}", "");
    }
    "{".repeat(braces.matches('}').count()) + &spaced + &"}".repeat(braces.matches('{').count())
}

/// Whether the first brace stays open up to the last character, which is a brace that counts.
fn is_wrapped(tex: &str) -> bool {
    let bare = tex.replace("\\\\", "..").replace("\\{", "..").replace("\\}", "..");
    let is_open_before = |(at, _): (usize, _)| bare[..at].matches('{').count() > bare[..at].matches('}').count();
    bare.ends_with('}') && bare.char_indices().skip(1).all(is_open_before)
}

fn convert(node: Node<'_>, level: usize) -> String {
    let token = || escape(&node.label().replace(|c| ('\u{2061}'..='\u{2064}').contains(&c), ""));
    let name = if level > 32 { "mi" } else { node.local_name() };
    let children: Vec<_> =
        node.child_elements().filter(|_| level <= 32).map(|child| convert(child, level + 1)).collect();
    let [a, b, c] = [0, 1, 2].map(|index| children.get(index).map_or("", String::as_str));
    let script = |tex: &str| if tex.chars().count() == 1 { tex.to_owned() } else { format!("{{{tex}}}") };
    match name {
        "mi" if token().len() >= 2 && token().chars().all(|c| c.is_ascii_alphabetic()) => {
            format!("\\mathrm{{{}}}", token())
        }
        "mi" | "mn" | "mo" => token(),
        "mtext" | "ms" => format!("\\text{{{}}}", escape(&node.all_text())),
        "mfrac" => format!("\\frac{{{a}}}{{{b}}}"),
        "mroot" => format!("\\sqrt[{b}]{{{a}}}"),
        "msqrt" => format!("\\sqrt{{{}}}", children.concat()),
        "msup" => format!("{a}^{}", script(b)),
        "msub" => format!("{a}_{}", script(b)),
        "msubsup" | "munderover" => format!("{a}_{}^{}", script(b), script(c)),
        "mover" if !accent(b).is_empty() => format!("\\{}{{{a}}}", accent(b)),
        "mover" => format!("\\overset{{{b}}}{{{a}}}"),
        "munder" => format!("\\underset{{{b}}}{{{a}}}"),
        "mfenced" => {
            let fence = |name, default| escape(node.attribute(name).unwrap_or(default));
            format!("{}{}{}", fence("open", "("), children.join(","), fence("close", ")"))
        }
        "mtable" => format!("\\begin{{matrix}}{}\\end{{matrix}}", children.join("\\\\")),
        "mtr" => children.join("&"),
        "mspace" => "\\,".to_owned(),
        "semantics" | "maction" => a.to_owned(),
        "annotation" | "annotation-xml" | "mphantom" => String::new(),
        _ if children.is_empty() => token(),
        _ => children.concat(),
    }
}

fn accent(sign: &str) -> &str {
    match sign {
        "^" | "ˆ" => "hat",
        "~" | "˜" => "tilde",
        "¯" | "‾" | "―" => "overline",
        "→" | "\u{20d7}" => "vec",
        "˙" => "dot",
        _ => "",
    }
}

fn escape(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '\\' => "\\backslash ".to_owned(),
        '{' | '}' | '%' | '#' | '&' | '_' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    });
    escaped.collect()
}
