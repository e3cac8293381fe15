//! The parsed page, copied out of `markup5ever_rcdom` in page order, with a template's contents as its children.

use std::fmt::Write;

use html5ever::TokenizerResult;
use html5ever::tokenizer::{BufferQueue, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, ns};
use markup5ever_rcdom::{Handle, NodeData, RcDom};
use serde_json::Value;

/// A parsed page.
pub struct Dom {
    entries: Vec<Entry>,
}

struct Entry {
    data: Data,
    parent: Option<usize>,
    previous: Option<usize>,
    /// The index after its last descendant.
    end: usize,
}

enum Data {
    Document,
    Doctype(String),
    Text(String),
    Comment(String),
    /// `space` is empty for HTML, else `svg` or `math`.
    Element {
        space: String,
        name: String,
        attributes: Vec<(String, String)>,
    },
}

/// Keeps parse errors from the tree builder, which would take one for the token after `<pre>` and so keep the line
/// feed in `<pre>&#10x`, against the standard.
struct WithoutErrors(TreeBuilder<Handle, RcDom>);

impl TokenSink for WithoutErrors {
    type Handle = Handle;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Handle> {
        match token {
            Token::ParseError(_) => TokenSinkResult::Continue,
            token => self.0.process_token(token, line),
        }
    }

    fn end(&self) {
        self.0.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.0.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

impl Dom {
    /// Parses with html5ever's tokenizer and tree builder.
    pub fn parse(html: &str, scripting: bool) -> Self {
        let options = TreeBuilderOpts { scripting_enabled: scripting, ..TreeBuilderOpts::default() };
        let builder = WithoutErrors(TreeBuilder::new(RcDom::default(), options));
        // `discard_bom` would also drop a U+FEFF after each `</script>`.
        let tokenizer = Tokenizer::new(builder, TokenizerOpts { discard_bom: false, ..TokenizerOpts::default() });
        let input = BufferQueue::default();
        input.push_back(html.strip_prefix('\u{feff}').unwrap_or(html).into());
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
        tokenizer.end();
        Self::copy(tokenizer.sink.0.sink.document.clone(), &from_rcdom)
    }

    /// Takes the list of nodes that `jsdom/dom.js` describes.
    pub(crate) fn from_json(nodes: &Value) -> Self {
        Self::copy(0, &|index| from_json(&nodes[index]))
    }

    fn copy<T>(document: T, open: &dyn Fn(T) -> (Data, Vec<T>)) -> Self {
        let mut dom = Self { entries: Vec::new() };
        dom.add(document, None, None, open);
        dom
    }

    fn add<T>(
        &mut self,
        source: T,
        parent: Option<usize>,
        previous: Option<usize>,
        open: &dyn Fn(T) -> (Data, Vec<T>),
    ) {
        let index = self.entries.len();
        let (data, children) = open(source);
        self.entries.push(Entry { data, parent, previous, end: 0 });
        let mut previous = None;
        for child in children {
            let next = self.entries.len();
            self.add(child, Some(index), previous.replace(next), open);
        }
        self.entries[index].end = self.entries.len();
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.entries.len()).map(|index| Node { dom: self, index })
    }

    /// The tree in the format of the html5lib tests, with attribute names in lower case.
    pub fn dump(&self) -> String {
        let mut out = String::new();
        Node { dom: self, index: 0 }.children().for_each(|child| child.dump(0, &mut out));
        out
    }
}

fn from_rcdom(handle: Handle) -> (Data, Vec<Handle>) {
    let mut children = handle.children.borrow().clone();
    let data = match &handle.data {
        NodeData::Document => Data::Document,
        NodeData::Doctype { name, public_id, system_id } => doctype(name, public_id, system_id),
        NodeData::Text { contents } => Data::Text(contents.borrow().to_string()),
        NodeData::Comment { contents } | NodeData::ProcessingInstruction { contents, .. } => {
            Data::Comment(contents.to_string())
        }
        NodeData::Element { name, attrs, template_contents, .. } => {
            if let Some(contents) = &*template_contents.borrow() {
                children = contents.children.borrow().clone();
            }
            let space = match name.ns {
                ns!(svg) => "svg",
                ns!(mathml) => "math",
                _ => "",
            };
            let attributes = attrs.borrow().iter().map(as_written).collect();
            Data::Element { space: space.to_owned(), name: name.local.to_string(), attributes }
        }
    };
    (data, children)
}

fn as_written(attribute: &Attribute) -> (String, String) {
    let name = match attribute.name.prefix.as_deref() {
        None | Some("") => attribute.name.local.to_string(),
        Some(prefix) => format!("{prefix}:{}", attribute.name.local),
    };
    (name.to_ascii_lowercase(), attribute.value.to_string())
}

fn from_json(node: &Value) -> (Data, Vec<usize>) {
    let string = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let data = match node["kind"].as_str() {
        Some("text") => Data::Text(string(&node["text"])),
        Some("comment") => Data::Comment(string(&node["text"])),
        Some("doctype") => doctype(&string(&node["name"]), &string(&node["public"]), &string(&node["system"])),
        Some("element") => {
            let pairs = node["attributes"].as_array().into_iter().flatten();
            let attributes = pairs.map(|pair| (string(&pair[0]).to_ascii_lowercase(), string(&pair[1]))).collect();
            Data::Element { space: string(&node["space"]), name: string(&node["name"]), attributes }
        }
        _ => Data::Document,
    };
    let children = node["children"].as_array().into_iter().flatten();
    (data, children.filter_map(|index| index.as_u64()?.try_into().ok()).collect())
}

fn doctype(name: &str, public: &str, system: &str) -> Data {
    let is_bare = public.is_empty() && system.is_empty();
    Data::Doctype(if is_bare { name.to_owned() } else { format!("{name} \"{public}\" \"{system}\"") })
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    dom: &'a Dom,
    pub index: usize,
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.dom.entries[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| self.at(index))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    fn next(self) -> Option<Self> {
        (self.entry().end < self.parent()?.entry().end).then(|| self.at(self.entry().end))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.descendants().next(), |node| node.next())
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.entry().end).map(move |index| self.at(index))
    }

    pub fn following_elements(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.next(), |node| node.next()).filter(|node| node.is_element())
    }

    /// Nearest first.
    pub fn preceding_elements(self) -> impl Iterator<Item = Self> {
        let previous = |node: &Self| node.entry().previous.map(|index| node.at(index));
        std::iter::successors(previous(&self), previous).filter(|node| node.is_element())
    }

    pub fn is_element(self) -> bool {
        matches!(self.entry().data, Data::Element { .. })
    }

    /// The name in any namespace; empty for other nodes.
    pub fn local_name(self) -> &'a str {
        match &self.entry().data {
            Data::Element { name, .. } => name,
            _ => "",
        }
    }

    /// The name as the rules mean it: that of an HTML element, any `svg` or a MathML annotation; else empty.
    pub fn name(self) -> &'a str {
        let Data::Element { space, name, .. } = &self.entry().data else { return "" };
        let meant = match name.as_str() {
            "svg" => space,
            "annotation" | "annotation-xml" => "math",
            _ => "",
        };
        if space == meant { name } else { "" }
    }

    pub fn is(self, name: &str) -> bool {
        self.name() == name
    }

    pub fn is_any(self, names: &[&str]) -> bool {
        names.contains(&self.name())
    }

    pub fn attributes(self) -> &'a [(String, String)] {
        match &self.entry().data {
            Data::Element { attributes, .. } => attributes,
            _ => &[],
        }
    }

    pub fn attribute(self, wanted: &str) -> Option<&'a str> {
        self.attributes().iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str())
    }

    /// An attribute's value, empty if it is missing.
    pub fn value(self, attribute: &str) -> &'a str {
        self.attribute(attribute).unwrap_or_default()
    }

    pub fn text(self) -> Option<&'a str> {
        match &self.entry().data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn comment(self) -> Option<&'a str> {
        match &self.entry().data {
            Data::Comment(text) => Some(text),
            _ => None,
        }
    }

    fn dump(self, mut depth: usize, out: &mut String) {
        let mut line = |depth: usize, text: &str| {
            let _ = writeln!(out, "| {}{text}", "  ".repeat(depth));
        };
        match &self.entry().data {
            Data::Document => {}
            Data::Doctype(text) => line(depth, &format!("<!DOCTYPE {text}>")),
            Data::Text(text) => line(depth, &format!("\"{text}\"")),
            Data::Comment(text) => line(depth, &format!("<!-- {text} -->")),
            Data::Element { space, name, attributes } => {
                line(depth, &if space.is_empty() { format!("<{name}>") } else { format!("<{space} {name}>") });
                let mut sorted: Vec<_> = attributes.iter().collect();
                sorted.sort();
                sorted.into_iter().for_each(|(name, value)| line(depth + 1, &format!("{name}=\"{value}\"")));
                if self.is("template") {
                    depth += 1;
                    line(depth, "content");
                }
            }
        }
        self.children().for_each(|child| child.dump(depth + 1, out));
    }
}
