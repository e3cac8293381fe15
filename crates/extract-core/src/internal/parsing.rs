//! The tokenizer and the parser alone, for the conformance tests, the differential harness and the benchmark.

use std::fmt::Write;

use html5ever::tokenizer::Doctype;

use crate::parse::entities::{decode_text, normal_name, replace_nul};
use crate::parse::tokenizer::{Attributes, Consumer, RawAttribute, Span, State, tokenize};
use crate::parse::{self, Data, Space, Tag};

/// A decoded token. Adjacent text is joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// The name, the public and system identifiers, and whether it forces quirks mode.
    Doctype(Option<String>, Option<String>, Option<String>, bool),
    /// The name, the attributes in order without duplicates, and whether it is self-closing.
    StartTag(String, Vec<(String, String)>, bool),
    /// The name.
    EndTag(String),
    /// The text.
    Comment(String),
    /// The text.
    Text(String),
}

/// Tokenizes with no tree builder. `state` is named as in the standard, such as `RCDATA state`.
pub fn tokens(html: &str, state: &str, last_start_tag: &str) -> Vec<Token> {
    let state = match state {
        "RCDATA state" => State::Rcdata,
        "RAWTEXT state" => State::Rawtext,
        "Script data state" => State::ScriptData,
        "PLAINTEXT state" => State::Plaintext,
        "CDATA section state" => State::CdataSection,
        _ => State::Data,
    };
    let source = parse::normalize_newlines(html);
    let mut recorder = Recorder { source: &source, attributes: Vec::new(), tokens: Vec::new() };
    tokenize(&source, state, last_start_tag, &mut recorder);
    recorder.tokens
}

/// Parses a page and returns its number of nodes.
pub fn parse_and_count(html: &str) -> usize {
    parse::parse(html, true).len()
}

/// Writes the tree in the format of the html5lib tests, and says whether the limits guard changed it.
///
/// Attribute names are in lower case as the page wrote them, even on foreign elements (`viewbox`, `xlink:href`).
pub fn dump_tree(html: &str, scripting: bool) -> (String, bool) {
    let tree = parse::parse(html, scripting);
    let mut out = String::new();
    let mut indents = vec![0; tree.len()];
    for node in tree.document().all_descendants() {
        let indent = node.parent().map_or(0, |parent| indents[parent.id.index()]);
        indents[node.id.index()] = indent + if node.tag() == Tag::Template { 4 } else { 2 };
        let mut line = |extra: usize, text: std::fmt::Arguments<'_>| {
            let _ = writeln!(out, "| {:1$}{text}", "", indent + extra);
        };
        match node.data() {
            Data::Document => {}
            Data::Text(_) => line(0, format_args!("\"{}\"", node.as_text().unwrap_or_default())),
            Data::Comment(_) => line(0, format_args!("<!-- {} -->", node.as_comment().unwrap_or_default())),
            Data::Doctype => match tree.doctype() {
                [name, public, system] if public.is_empty() && system.is_empty() => {
                    line(0, format_args!("<!DOCTYPE {name}>"));
                }
                [name, public, system] => line(0, format_args!("<!DOCTYPE {name} \"{public}\" \"{system}\">")),
            },
            Data::Element { space, .. } => {
                let prefix = match space {
                    Space::Html => "",
                    Space::Svg => "svg ",
                    Space::MathMl => "math ",
                };
                line(0, format_args!("<{prefix}{}>", node.name()));
                let mut attributes = node.attributes();
                attributes.sort();
                for (name, value) in attributes {
                    line(2, format_args!("{name}=\"{value}\""));
                }
                if node.tag() == Tag::Template {
                    line(2, format_args!("content"));
                }
            }
        }
    }
    (out, tree.flattened)
}

struct Recorder<'a> {
    source: &'a str,
    attributes: Vec<RawAttribute>,
    tokens: Vec<Token>,
}

impl Consumer for Recorder<'_> {
    fn text(&mut self, span: Span, state: State, _has_references: bool) {
        let raw = span.of(self.source);
        let text = match state {
            State::Data => decode_text(raw),
            State::Rcdata => replace_nul(&decode_text(raw)).into_owned().into(),
            State::CdataSection => raw.into(),
            State::Rawtext | State::ScriptData | State::Plaintext => replace_nul(raw),
        };
        match self.tokens.last_mut() {
            Some(Token::Text(before)) => before.push_str(&text),
            _ => self.tokens.push(Token::Text(text.into_owned())),
        }
    }

    fn attribute_list(&mut self) -> &mut Vec<RawAttribute> {
        &mut self.attributes
    }

    fn start_tag(&mut self, name: Span, attributes: Attributes, self_closing: bool) -> State {
        let attributes = parse::distinct_attributes(self.source, &self.attributes[attributes.list.range()]);
        let attributes = attributes.into_iter().map(|(name, value)| (name.into_owned(), value.into_owned())).collect();
        self.tokens.push(Token::StartTag(normal_name(name.of(self.source)).into_owned(), attributes, self_closing));
        State::Data
    }

    fn end_tag(&mut self, name: Span) {
        self.tokens.push(Token::EndTag(normal_name(name.of(self.source)).into_owned()));
    }

    fn comment(&mut self, text: Span) {
        self.tokens.push(Token::Comment(replace_nul(text.of(self.source)).into_owned()));
    }

    fn doctype(&mut self, doctype: Doctype) {
        let [name, public, system] = [doctype.name, doctype.public_id, doctype.system_id].map(|f| f.map(String::from));
        self.tokens.push(Token::Doctype(name, public, system, doctype.force_quirks));
    }

    fn allows_cdata(&mut self) -> bool {
        false
    }
}
