//! What is shown and kept (section 1 of the rules).

use super::dom::{Dom, Node};
use super::{Reading, Selector, is_invisible};

#[rustfmt::skip]
const LEFT_OUT: &[&str] = &[
    "head", "title", "script", "style", "noscript", "template", "svg", "canvas", "iframe", "object", "embed", "audio",
    "video", "noembed", "noframes", "datalist", "select", "option", "optgroup", "textarea", "button", "rp",
    "annotation", "annotation-xml",
];
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog", "dir", "div",
    "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header",
    "hgroup", "hr", "legend", "li", "main", "menu", "nav", "ol", "p", "search", "section", "summary", "table", "tbody",
    "td", "tfoot", "th", "thead", "tr", "ul",
];
const MAX_SHORT: usize = 300;

/// An element or a text that is shown and kept.
pub struct Shown<'a> {
    pub(super) node: Node<'a>,
    pub children: Vec<Shown<'a>>,
    is_outermost_match: bool,
}

/// Where reading starts, or `None` if no match is shown.
pub fn start<'a>(dom: &'a Dom, reading: &Reading) -> Option<Shown<'a>> {
    let html = read(dom.nodes().find(|node| node.is("html"))?, reading.exclude.as_ref())?;
    match &reading.selector {
        Some(selector) => Some(lowest(keep_matches(html, selector)?)),
        None => Some(html),
    }
}

fn read<'a>(node: Node<'a>, exclude: Option<&Selector>) -> Option<Shown<'a>> {
    let is_shown = node.text().is_some()
        || node.is_any(&["html", "body"])
        || (node.is_element() && !is_left_out(node) && !exclude.is_some_and(|exclude| exclude.matches(node)));
    let children = || node.children().filter_map(|child| read(child, exclude)).collect();
    is_shown.then(|| Shown { node, children: children(), is_outermost_match: false })
}

fn is_left_out(element: Node<'_>) -> bool {
    element.is_any(LEFT_OUT)
        || (element.is("dialog") && element.attribute("open").is_none())
        || element.attribute("hidden").is_some()
        || element.value("aria-hidden").eq_ignore_ascii_case("true")
        || element.value("class").split_ascii_whitespace().any(|class| class == "hidden")
        || style(element, "display") == "none"
        || style(element, "visibility") == "hidden"
}

fn style(element: Node<'_>, property: &str) -> String {
    let mut declarations = element.value("style").split(';').filter_map(|part| part.split_once(':'));
    let last = declarations.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(property));
    let value = last.map_or("", |(_, value)| value).trim().to_ascii_lowercase();
    value.strip_suffix("!important").unwrap_or(&value).trim().to_owned()
}

fn keep_matches<'a>(mut shown: Shown<'a>, selector: &Selector) -> Option<Shown<'a>> {
    if selector.matches(shown.node) {
        return Some(Shown { is_outermost_match: true, ..shown });
    }
    shown.children = shown.children.into_iter().filter_map(|child| keep_matches(child, selector)).collect();
    (!shown.children.is_empty()).then_some(shown)
}

/// The lowest element that holds every match, or its table, or the outermost code block around it.
fn lowest(root: Shown<'_>) -> Shown<'_> {
    let mut path = vec![&root];
    while let [.., last] = path[..]
        && !last.is_outermost_match
        && !last.is_code_block()
        && let [only] = &last.children[..]
    {
        path.push(only);
    }
    let depth = path.iter().rposition(|shown| !shown.node.is_any(&["thead", "tbody", "tfoot", "tr"])).unwrap_or(0);
    (0..depth).fold(root, |mut shown, _| shown.children.remove(0))
}

impl Shown<'_> {
    pub fn is_code_block(&self) -> bool {
        self.node.is_any(&["pre", "listing", "xmp", "plaintext"])
    }

    pub fn is_block(&self) -> bool {
        self.node.is_any(BLOCKS) || self.is_code_block() || self.is_outermost_match
    }

    pub fn is_short(&self) -> bool {
        self.size() <= MAX_SHORT
    }

    fn size(&self) -> usize {
        let own = self.node.text().unwrap_or_default().chars().filter(|&c| !c.is_whitespace() && !is_invisible(c));
        own.count() + self.children.iter().map(Self::size).sum::<usize>()
    }

    pub fn children_named(&self, names: &[&str]) -> Vec<&Self> {
        self.children.iter().filter(|child| child.node.is_any(names)).collect()
    }

    pub fn contains(&self, test: fn(&Self) -> bool) -> bool {
        self.children.iter().any(|child| test(child) || child.contains(test))
    }
}
