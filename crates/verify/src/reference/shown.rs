//! What is never content, hidden or furniture (section 2 of the rules).

use std::collections::{HashMap, HashSet};

use super::dom::{Dom, Node};
use super::formula::is_tex_script;
use super::terms::HEADINGS;

#[rustfmt::skip]
const NEVER_CONTENT: &[&str] = &[
    "head", "title", "script", "style", "template", "svg", "canvas", "iframe", "object", "embed", "audio", "video",
    "noembed", "noframes", "datalist", "select", "option", "optgroup", "textarea", "rp",
];
#[rustfmt::skip]
const LINE_NUMBERS: &[&str] = &[
    "linenos", "lineno", "linenodiv", "linenumber", "line-number", "line-numbers", "line-numbers-wrapper", "line-num",
    "gutter", "rouge-gutter", "ln", "lnt", "hljs-ln-numbers", "blob-num", "CodeMirror-linenumber", "line_numbers", "pre-numbering",
    "crayon-nums", "urvanov-syntax-highlighter-nums",
];
#[rustfmt::skip]
const ICON_FONTS: &[&str] = &[
    "material-icons", "material-icons-outlined", "material-symbols-outlined", "material-symbols-rounded",
    "google-symbols",
];
const COPY_LABELS: &[&str] =
    &["copy", "copied", "copied!", "copycode", "copytoclipboard", "复制", "复制代码", "已复制", "コピー"];

/// What the rules need to know of the page as a whole.
pub struct Page<'a> {
    scripting: bool,
    controlled_ids: HashSet<&'a str>,
    /// React's segments, by what follows `S:` in their ids.
    segments: HashMap<&'a str, Node<'a>>,
}

impl<'a> Page<'a> {
    pub fn new(dom: &'a Dom) -> Self {
        let mut page = Self { scripting: dom.scripting, controlled_ids: HashSet::new(), segments: HashMap::new() };
        for node in dom.nodes() {
            if (node.has("aria-expanded") || node.has_role(&["tab"])) && !has_popup(node) {
                page.controlled_ids.extend(node.value("aria-controls").split_ascii_whitespace());
            }
            if let Some(key) = node.value("id").strip_prefix("S:").filter(|_| node.has("hidden")) {
                page.segments.entry(key).or_insert(node);
            }
        }
        page
    }

    pub fn segment(&self, key: &str) -> Option<Node<'a>> {
        self.segments.get(key).copied()
    }

    pub fn is_segment(&self, node: Node<'_>) -> bool {
        node.value("id").strip_prefix("S:").and_then(|key| self.segment(key)).is_some_and(|it| it.index == node.index)
    }

    pub fn is_never_content(&self, node: Node<'_>) -> bool {
        match node.name() {
            "noscript" => self.scripting,
            "dialog" => !node.has("open"),
            "button" => !is_accordion_heading(node),
            _ => node.is_any(NEVER_CONTENT),
        }
    }

    pub fn is_hidden(&self, node: Node<'_>) -> bool {
        let is_hidden = (node.has("hidden") && !node.has_keyword("hidden", "until-found"))
            || (node.has_keyword("aria-hidden", "true") && !node.has_class(&["katex-html"]))
            || node.style("display") == "none"
            || node.style("visibility") == "hidden"
            || node.classes().filter_map(rank_and_hiding).max_by_key(|&(rank, _)| rank).is_some_and(|(_, hides)| hides);
        is_hidden && !self.can_be_opened(node)
    }

    fn can_be_opened(&self, node: Node<'_>) -> bool {
        let is_panel_class = |class: &str| {
            let holds = |words: &[&str]| words.iter().any(|word| class.to_ascii_lowercase().contains(word));
            holds(&["accordion", "collapsible", "expander", "spoiler", "faq", "tab-", "tabs", "tabpanel", "tabbed"])
                && holds(&["pane", "content", "body", "answer", "collapse"])
        };
        let is_menu = node.is("nav") || node.has_role(&["menu", "dialog", "listbox", "navigation"]);
        node.has_role(&["tabpanel"])
            || (node.has_role(&["region"]) && node.attribute("aria-labelledby").is_some())
            || node.classes().any(is_panel_class)
            || (self.controlled_ids.contains(node.value("id")) && !is_menu)
            || self.is_segment(node)
    }
}

fn has_popup(node: Node<'_>) -> bool {
    node.has("aria-haspopup") && !node.has_keyword("aria-haspopup", "false")
}

fn is_accordion_heading(button: Node<'_>) -> bool {
    let heads_its_parent = button.parent().is_some_and(|parent| {
        let mut siblings = parent.children().filter(|child| child.index != button.index);
        (parent.is_any(HEADINGS) || parent.is("dt") || parent.has_role(&["heading"]))
            && (button.has("aria-expanded") || siblings.all(|sibling| sibling.label().is_empty()))
    });
    !has_popup(button)
        && (heads_its_parent
            || button.children().any(|child| child.is_any(HEADINGS))
            || button.class_mentions(&["accordion", "faq"])
            || (button.has("aria-expanded")
                && button.has("aria-controls")
                && !button.ancestors().any(|ancestor| ancestor.is_any(&["nav", "header"]))))
}

/// For a class that counts, its rank and whether it hides.
fn rank_and_hiding(class: &str) -> Option<(u8, bool)> {
    if class == "hidden" || class == "d-none" {
        return Some((0, true));
    }
    [("sm", 1), ("md", 2), ("lg", 3), ("xl", 4), ("2xl", 5), ("xxl", 5)].into_iter().find_map(|(breakpoint, rank)| {
        let tailwind = class.strip_prefix(breakpoint).and_then(|rest| rest.strip_prefix(':'));
        let bootstrap = || class.strip_prefix("d-")?.strip_prefix(breakpoint)?.strip_prefix('-');
        match tailwind.or_else(bootstrap)? {
            "hidden" | "none" => Some((rank, true)),
            "block" | "flex" | "grid" | "contents" => Some((rank, false)),
            value => (value.starts_with("inline") || value.starts_with("table")).then_some((rank, false)),
        }
    })
}

pub fn is_furniture(node: Node<'_>) -> bool {
    let may_number_lines = if node.is_any(&["pre", "code"]) { &["lineno"] } else { LINE_NUMBERS };
    (node.has_class(may_number_lines) && node.label().chars().all(|c| c.is_ascii_digit()))
        || ((node.class_mentions(&["copy", "clipboard"]) || (node.is("em") && node.has("onclick")))
            && COPY_LABELS.contains(&node.label().to_lowercase().as_str()))
        || (node.has_class(&["lang", "example-header"])
            && node.following_elements().next().is_some_and(|next| next.is("pre")))
        || (node.is("a") && node.value("href").contains('#') && is_permalink_sign(&node.label()))
        || node.has_class(&["mw-editsection", "crayon-toolbar", "ltx_tag_note", "viewcode-link", "sortkey", "jammer"])
        || (node.has_class(ICON_FONTS) && !node.parent().is_some_and(|parent| parent.is("td")))
        || (node.has_class(&["ltx_note_mark", "ltx_tag_item"]) && (node.label() == "•" || is_first_in_note(node)))
        || (node.is("a") && node.value("href").starts_with('#') && is_permalink_wording(&node.label()))
        || (node.has_class(&["toolbar"])
            && node.following_elements().next().is_none()
            && node.parent().is_some_and(|parent| parent.has_class(&["code-toolbar"])))
        || (node.has_class(&["sr-only", "speechify-ignore"])
            && ["Terminalwindow", "Pressenterorclicktoviewimageinfullsize"].contains(&node.label().as_str()))
        || is_unselectable_number(node)
}

fn is_first_in_note(node: Node<'_>) -> bool {
    node.preceding_elements().next().is_none() && node.parent().is_some_and(|it| it.has_class(&["ltx_note_content"]))
}

fn is_unselectable_number(node: Node<'_>) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit());
    node.is("span")
        && node.style("user-select") == "none"
        && node.ancestors().any(|outer| outer.is("pre"))
        && matches!(node.children().collect::<Vec<_>>()[..], [only] if only.text().is_some_and(|text| is_number(text.trim_ascii())))
}

fn is_permalink_wording(label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    ["permalink", "permanentlink", "sectiontitled", "linktothis", "anchorlink", "directlinkto"]
        .iter()
        .any(|opening| label.starts_with(opening))
}

fn is_permalink_sign(label: &str) -> bool {
    matches!(label.chars().collect::<Vec<_>>()[..], ['#' | '¶' | '§' | '🔗' | '\u{e000}'..='\u{f8ff}'])
}

pub fn is_mathjax_2_output(node: Node<'_>) -> bool {
    ["MathJax", "mjx-chtml"].iter().any(|start| node.value("class").starts_with(start))
        && node.following_elements().take(2).any(is_tex_script)
}
