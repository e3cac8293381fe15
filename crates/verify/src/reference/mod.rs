//! The Rust reference: `docs/text-rules.md` read literally, over html5ever's own tokenizer and `markup5ever_rcdom`.
//!
//! It shares no code with the core, and prefers the obvious to the fast: it recurses, and computes things again.

mod code;
mod css;
mod decode;
mod dom;
mod fields;
mod formula;
mod notes;
mod shown;
mod table;
mod terms;
mod tex;
mod text;
mod tokens;
mod view;

pub use css::Selector;
pub use decode::decode;
pub use dom::Dom;
pub use tokens::tokens;

pub(crate) use dom::Node;
use view::View;

/// The `selector` and `exclude` options under which a page is read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Keeps only the matching elements.
    pub selector: Option<Selector>,
    /// Drops the matching elements.
    pub exclude: Option<Selector>,
}

/// Parses a page with scripting on, or off if its content is in `noscript` (section 1 of the rules).
pub fn parse(html: &str) -> Dom {
    let size = |dom: &Dom| View::new(dom, &Reading::default()).map_or(0, |view| view.root().size());
    let first = Dom::parse(html, true);
    if first.nodes().any(is_substantial_noscript) && size(&first) < 1000 {
        let second = Dom::parse(html, false);
        if size(&second) >= 2 * size(&first) + 80 {
            return second;
        }
    }
    first
}

fn is_substantial_noscript(node: Node<'_>) -> bool {
    node.is("noscript")
        && node.ancestors().any(|ancestor| ancestor.is("body"))
        && (node.all_text().len() >= 400 || !node.all_text().to_ascii_lowercase().contains("javascript"))
}

/// The page's text, or `None` if the selector matches nothing.
pub fn text(dom: &Dom, reading: &Reading) -> Option<String> {
    if reading.selector.as_ref().is_some_and(|selector| !dom.nodes().any(|node| selector.matches(node))) {
        return None;
    }
    Some(View::new(dom, reading).map(|view| text::write(&view, tex::has_typesetter(dom))).unwrap_or_default())
}

/// An element that a selector matched.
pub struct Match {
    /// The text of all its descendants, as it is, with a line feed for each `br`.
    pub text: String,
    /// Names and values.
    pub attributes: Vec<(String, String)>,
    /// Whether it is a `pre`, or inside one.
    pub is_preformatted: bool,
}

/// The matching elements, in page order.
pub fn select(dom: &Dom, selector: &Selector) -> Vec<Match> {
    let found = dom.nodes().filter(|&node| selector.matches(node)).map(|node| Match {
        text: node.descendants().filter_map(|inner| inner.text().or(inner.is("br").then_some("\n"))).collect(),
        attributes: node.attributes().to_vec(),
        is_preformatted: node.is("pre") || node.ancestors().any(|outer| outer.is("pre")),
    });
    found.collect()
}
