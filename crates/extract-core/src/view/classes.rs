//! The class names that the text rules know, read in one pass over an element's `class`.

use super::Marks;
use crate::base::scan::{self, Chunk};
use crate::base::text::{mentions, tokens};

#[derive(Clone, Copy, Default)]
pub(super) struct Classes {
    pub marks: Marks,
    pub role: Role,
    /// One of them is `hidden`.
    pub hide: bool,
    pub hide_on_desktop: bool,
    /// A breakpoint shows it.
    pub show_on_desktop: bool,
    pub mention_copying: bool,
}

bitflags::bitflags! {
    /// Classes that call for a closer look at the element.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Role: u16 {
        const GUTTER = 1;
        const LINENO = 1 << 1;
        const LANGUAGE_TAG = 1 << 2;
        const TOOL = 1 << 3;
        const KATEX_HTML = 1 << 4;
        const FORMULA_WRAPPER = 1 << 5;
        const TEX_IMAGE = 1 << 6;
        const TEX_SOURCE = 1 << 7;
        const TOOLBAR = 1 << 8;
        const SCREEN_READER = 1 << 9;
        const MATHJAX = 1 << 10;
        const BARE_TEX = 1 << 11;
        const ICON = 1 << 12;
        const LATEXML_TAG = 1 << 13;
        const UNSELECTABLE = 1 << 14;
        const TAB_LIST = 1 << 15;
    }
}

#[rustfmt::skip]
const MARKED: &[(Marks, &[&str])] = &[
    (Marks::FLEX, &["flex", "inline-flex", "grid", "d-flex"]),
    (Marks::SPACED, &["block", "d-block", "ltx_bibblock"]),
    (Marks::SIDE_NOTE, &["sidenote", "marginnote", "tooltiptext", "ltx_note_content"]),
    (Marks::KEEPS_LINES, &["whitespace-pre-wrap", "whitespace-pre-line"]),
    (Marks::EMOJI, &["emoji", "wp-smiley", "twemoji", "emojione", "smilie", "smilies"]),
    (Marks::CODE_LINE, &["line", "code-line", "token-line"]),
    (Marks::CODE_BLOCK, &["cm-content", "CodeMirror-code", "ql-code-block-container", "blockcode", "crayon-pre",
        "urvanov-syntax-highlighter-pre"]),
    (Marks::CODE_BLOCK.union(Marks::CODE_TABLE), &["js-file-line-container", "syntaxhighlighter"]),
    (Marks::STRUCK, &["line-through", "text-decoration-line-through"]),
    (Marks::CALLOUT, &["admonition", "theme-admonition", "callout", "markdown-alert", "custom-block", "notecard",
        "notice", "starlight-aside", "alert", "hint", "note", "tip", "warning", "caution", "important"]),
    (Marks::ADDED, &["add", "added", "ins", "inserted", "diff-add", "line-added"]),
    (Marks::REMOVED, &["remove", "removed", "del", "deleted", "diff-remove", "line-removed"]),
];
#[rustfmt::skip]
const WITH_ROLE: &[(Role, &[&str])] = &[
    (Role::GUTTER, &["linenos", "linenodiv", "linenumber", "line-number", "line-numbers", "line-num", "ln", "lnt",
        "line-numbers-wrapper", "gutter", "rouge-gutter", "hljs-ln-numbers", "blob-num", "crayon-nums",
        "urvanov-syntax-highlighter-nums", "CodeMirror-linenumber", "line_numbers", "pre-numbering"]),
    (Role::UNSELECTABLE, &["select-none", "user-select-none"]),
    (Role::TAB_LIST, &["tabbed-labels", "nav-tabs", "nav-pills", "wc-tabs", "tab-buttons", "tab-list", "tab-nav",
        "tabs-nav"]),
    (Role::LINENO, &["lineno"]),
    (Role::LANGUAGE_TAG, &["lang", "example-header"]),
    (Role::TOOLBAR, &["toolbar"]),
    (Role::SCREEN_READER, &["sr-only", "speechify-ignore"]),
    // With a table's key for sorting, and the noise that Discuz puts in posts against copying.
    (Role::TOOL, &["mw-editsection", "crayon-toolbar", "ltx_tag_note", "viewcode-link", "sortkey", "jammer"]),
    (Role::LATEXML_TAG, &["ltx_note_mark", "ltx_tag_item"]),
    (Role::ICON, &["material-icons", "material-icons-outlined", "google-symbols", "material-symbols-outlined",
        "material-symbols-rounded"]),
    (Role::KATEX_HTML, &["katex-html"]),
    (Role::FORMULA_WRAPPER, &["katex", "mwe-math-element"]),
    (Role::TEX_IMAGE, &["latex", "tex", "mathcode", "ee_img", "ql-img-inline-formula"]),
    (Role::TEX_IMAGE.union(Role::TEX_SOURCE), &["math"]),
    (Role::TEX_SOURCE, &["arithmatex", "math-container", "math-tex", "mathjax-tex"]),
    (Role::BARE_TEX, &["math-inline", "math-display", "ztext-math", "wp-katex-eq"]),
];

const SLOTS: usize = 2048;

/// By open addressing: one more than the number of a class's row, counted through both tables.
static ROWS: [u8; SLOTS] = {
    let (mut rows, mut row) = ([0; SLOTS], 0);
    while row < MARKED.len() + WITH_ROLE.len() {
        let (classes, mut index) = (row_at(row).0, 0);
        while index < classes.len() {
            let mut slot = first_slot(classes[index].as_bytes());
            while rows[slot] != 0 {
                slot = (slot + 1) % SLOTS;
            }
            (rows[slot], index) = (row as u8 + 1, index + 1);
        }
        row += 1;
    }
    rows
};

const fn row_at(row: usize) -> (&'static [&'static str], Marks, Role) {
    match row.checked_sub(MARKED.len()) {
        None => (MARKED[row].1, MARKED[row].0, Role::empty()),
        Some(row) => (WITH_ROLE[row].1, Marks::empty(), WITH_ROLE[row].0),
    }
}

#[inline]
const fn first_slot(class: &[u8]) -> usize {
    (class[0] as usize * 461 + class[class.len() - 1] as usize * 23 + class.len() * 131) % SLOTS
}

#[inline]
fn meaning(class: &str) -> (Marks, Role) {
    let mut slot = first_slot(class.as_bytes());
    while let Some(row) = ROWS[slot].checked_sub(1) {
        let (classes, marks, role) = row_at(row.into());
        if classes.contains(&class) {
            return (marks, role);
        }
        slot = (slot + 1) % SLOTS;
    }
    Default::default()
}

impl Classes {
    /// `also` is given each class, for a caller that would otherwise split them again.
    pub fn read(attribute: &str, mut also: impl FnMut(&str)) -> Self {
        // One search for `py` and `pb` rules out both words in most classes.
        let may_mention = |chunk: Chunk| chunk.folded().equal(b'p') & chunk.folded().among([b'y', b'b']).maybe_before();
        let mention_copying = scan::find(attribute.as_bytes(), 0, may_mention).is_some()
            && (mentions(attribute, "copy") || mentions(attribute, "clipboard"));
        let mut classes = Self { mention_copying, ..Self::default() };
        if attribute.starts_with("MathJax") || attribute.starts_with("mjx-chtml") {
            classes.role = Role::MATHJAX;
        }
        let mut deciding_rank = 0;
        for class in tokens(attribute) {
            also(class);
            if let Some((rank, hides)) = responsive_display(class) {
                classes.hide |= class == "hidden";
                if rank >= deciding_rank {
                    (deciding_rank, classes.hide_on_desktop, classes.show_on_desktop) = (rank, hides, !hides);
                }
                continue;
            }
            let (marks, role) = meaning(class);
            (classes.marks, classes.role) = (classes.marks | marks, classes.role | role);
        }
        classes
    }

    /// Whether they say more than their marks.
    #[inline(always)]
    pub fn are_remarkable(self) -> bool {
        !self.role.is_empty() | self.hide | self.hide_on_desktop | self.mention_copying
    }
}

/// For a Tailwind or Bootstrap display class: its breakpoint's rank, and whether it hides.
#[inline]
fn responsive_display(class: &str) -> Option<(u8, bool)> {
    let (breakpoint, display) = match class.as_bytes() {
        b"hidden" | b"d-none" => return Some((0, true)),
        [b'd', b'-', ..] => class[2..].split_once('-')?,
        [_, _, b':', ..] | [_, _, _, b':', ..] => class.split_once(':')?,
        _ => return None,
    };
    let rank = match breakpoint {
        "sm" => 1,
        "md" => 2,
        "lg" => 3,
        "xl" => 4,
        "2xl" | "xxl" => 5,
        _ => return None,
    };
    match display {
        "hidden" | "none" => Some((rank, true)),
        "block" | "flex" | "grid" | "contents" => Some((rank, false)),
        _ => (display.starts_with("inline") || display.starts_with("table")).then_some((rank, false)),
    }
}
