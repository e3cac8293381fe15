//! Finds a code block's language where the common highlighters leave it.

use std::collections::HashMap;

use crate::lexicon::names::NOT_LANGUAGES;
use crate::parse::{Node, NodeId, Tag};

const ATTRIBUTES: [&str; 6] =
    ["data-language", "data-lang", "data-code-language", "data-tagsearch-lang", "data-enlighter-language", "lang"];
/// Longest first, as `highlight-` is a prefix of GitHub's two.
const CLASS_PREFIXES: [&str; 8] = [
    "language-",
    "mw-highlight-lang-",
    "brush:",
    "lang-",
    "highlight-source-",
    "highlight-text-",
    "highlight-",
    "src-",
];
/// After these classes, the next one is the language: Hexo, highlight.js, Pandoc, SyntaxHighlighter.
const INTRODUCING_CLASSES: [&str; 5] = ["highlight", "hljs", "sourceCode", "syntaxhighlighter", "brush:"];
/// GeSHi, rustdoc, old Pandoc and many hand-made pages give the code a bare name as its class.
const BARE_NAMES: &str = "bash c cpp csharp css diff go haskell html java javascript js json kotlin lua mermaid \
    perl php powershell python ruby rust scala sh shell sql swift toml typescript xml yaml";
const MAX_NAME: usize = 20;
/// Hexo names the language on a `figure` five levels above the `pre`, and Chroma's line-number table is as deep.
const MAX_WRAPPERS: usize = 7;
/// How far into the block its `code` element may be.
const MAX_LEADING_NODES: usize = 32;

#[derive(Default)]
pub(super) struct Languages {
    /// One wrapper may hold thousands of blocks, so its classes are read once.
    on_wrappers: HashMap<NodeId, Option<String>>,
}

impl Languages {
    pub fn of(&mut self, block: Node<'_>) -> Option<String> {
        let code = block.descendants().take(MAX_LEADING_NODES).find(|node| node.tag() == Tag::Code);
        let is_wrapper = |node: &Node| {
            matches!(node.tag(), Tag::Div | Tag::Figure | Tag::Table | Tag::Tbody | Tag::Tr | Tag::Td | Tag::Code)
        };
        let wrappers = block.ancestors().take(MAX_WRAPPERS).take_while(is_wrapper);
        code.into_iter().chain([block]).find_map(|own| named_on(own, true)).or_else(|| {
            wrappers.into_iter().find_map(|wrapper| {
                self.on_wrappers.entry(wrapper.id).or_insert_with(|| named_on(wrapper, false)).clone()
            })
        })
    }
}

/// On a wrapper, `lang` is more likely to be the language of the prose.
fn named_on(element: Node<'_>, is_code: bool) -> Option<String> {
    let attributes = ATTRIBUTES.iter().filter(|&&name| is_code || name != "lang");
    let in_confluence = || valid(element.attribute("data-syntaxhighlighter-params")?.strip_prefix("brush:")?);
    let named = attributes.filter_map(|name| element.attribute(name)).find_map(|value| valid(&value));
    named.or_else(in_confluence).or_else(|| {
        let class = element.attribute("class")?;
        let tokens = || class.split_ascii_whitespace();
        let prefixes = || CLASS_PREFIXES.iter().filter(|&&prefix| is_code || prefix != "lang-");
        let prefixed = tokens().filter_map(|token| prefixes().find_map(|prefix| token.strip_prefix(prefix)));
        let introduced = tokens()
            .zip(tokens().skip(1))
            .filter(|(first, next)| INTRODUCING_CLASSES.contains(first) && !next.contains('-'));
        let before_hljs =
            tokens().zip(tokens().skip(1)).filter(|(first, next)| *next == "hljs" && !first.contains('-'));
        let bare = tokens().take(1).filter(|&first| is_code && BARE_NAMES.split(' ').any(|name| name == first));
        let introduced = introduced.map(|(_, next)| next);
        prefixed.chain(introduced).chain(before_hljs.map(|(first, _)| first)).chain(bare).find_map(valid)
    })
}

fn valid(name: &str) -> Option<String> {
    let name = name.split([';', ',', ':', '{']).next()?.trim();
    let is_name = (1..=MAX_NAME).contains(&name.len())
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#._-".contains(&byte));
    is_name.then(|| name.to_ascii_lowercase()).filter(|name| !NOT_LANGUAGES.has(name))
}
