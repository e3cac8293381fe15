//! The Rust reference: `docs/literal.md` as a plain walk, over html5ever's own tokenizer and `markup5ever_rcdom`.
//!
//! It shares no code with the core, and prefers the obvious to the fast: it recurses, and computes things again.

mod code;
mod css;
mod decode;
mod dom;
mod shown;
mod text;
mod tokens;

pub use css::Selector;
pub use decode::decode;
pub use dom::Dom;
pub use tokens::tokens;

pub(crate) use dom::Node;

/// The options under which a page is read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Keeps only the matching elements.
    pub selector: Option<Selector>,
    /// Drops the matching elements.
    pub exclude: Option<Selector>,
    /// Writes each image's alt text through this template.
    pub image_caption: Option<String>,
}

/// The page's literal text, or `None` if the selector matches nothing.
pub fn text(dom: &Dom, reading: &Reading) -> Option<String> {
    if reading.selector.as_ref().is_some_and(|selector| !dom.nodes().any(|node| selector.matches(node))) {
        return None;
    }
    Some(shown::start(dom, reading).map_or(String::new(), |it| text::write(&it, reading.image_caption.as_deref())))
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}') || (c.is_control() && !c.is_whitespace())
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
