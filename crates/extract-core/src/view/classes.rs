//! The class names that the text rules know, read in one pass over an element's `class`.

use super::Marks;
use crate::base::text::mentions;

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
    }
}

impl Classes {
    pub fn read(attribute: &str) -> Self {
        let mention_copying = mentions(attribute, "copy") || mentions(attribute, "clipboard");
        let mut classes = Self { mention_copying, ..Self::default() };
        if attribute.starts_with("MathJax") || attribute.starts_with("mjx-chtml") {
            classes.role = Role::MATHJAX;
        }
        let mut deciding_rank = 0;
        for class in attribute.split_ascii_whitespace() {
            if let Some((rank, hides)) = responsive_display(class) {
                classes.hide |= class == "hidden";
                if rank >= deciding_rank {
                    (deciding_rank, classes.hide_on_desktop, classes.show_on_desktop) = (rank, hides, !hides);
                }
                continue;
            }
            match class {
                "flex" | "inline-flex" | "grid" | "d-flex" => classes.marks |= Marks::FLEX,
                "block" | "d-block" | "ltx_bibblock" => classes.marks |= Marks::SPACED,
                "sidenote" | "marginnote" | "tooltiptext" | "ltx_note_content" => classes.marks |= Marks::SIDE_NOTE,
                "whitespace-pre-wrap" | "whitespace-pre-line" => classes.marks |= Marks::KEEPS_LINES,
                "emoji" | "wp-smiley" | "twemoji" | "emojione" | "smilie" | "smilies" => classes.marks |= Marks::EMOJI,
                "line" | "code-line" | "token-line" => classes.marks |= Marks::CODE_LINE,
                "cm-content" | "CodeMirror-code" | "ql-code-block-container" => classes.marks |= Marks::CODE_BLOCK,
                "blockcode" | "crayon-pre" | "urvanov-syntax-highlighter-pre" => classes.marks |= Marks::CODE_BLOCK,
                "js-file-line-container" | "syntaxhighlighter" => {
                    classes.marks |= Marks::CODE_BLOCK | Marks::CODE_TABLE
                }
                "linenos" | "linenodiv" | "linenumber" | "line-number" | "line-numbers" | "line-num" | "ln" | "lnt" => {
                    classes.role |= Role::GUTTER;
                }
                "line-numbers-wrapper" | "gutter" | "rouge-gutter" | "hljs-ln-numbers" | "blob-num" => {
                    classes.role |= Role::GUTTER;
                }
                "crayon-nums" | "urvanov-syntax-highlighter-nums" => classes.role |= Role::GUTTER,
                "CodeMirror-linenumber" | "line_numbers" | "pre-numbering" => classes.role |= Role::GUTTER,
                "select-none" | "user-select-none" => classes.role |= Role::UNSELECTABLE,
                "line-through" | "text-decoration-line-through" => classes.marks |= Marks::STRUCK,
                "lineno" => classes.role |= Role::LINENO,
                "lang" | "example-header" => classes.role |= Role::LANGUAGE_TAG,
                "toolbar" => classes.role |= Role::TOOLBAR,
                "sr-only" | "speechify-ignore" => classes.role |= Role::SCREEN_READER,
                "mw-editsection" | "crayon-toolbar" | "ltx_tag_note" | "viewcode-link" => classes.role |= Role::TOOL,
                // A table's key for sorting, and the noise that Discuz puts in posts against copying.
                "sortkey" | "jammer" => classes.role |= Role::TOOL,
                "ltx_note_mark" | "ltx_tag_item" => classes.role |= Role::LATEXML_TAG,
                "material-icons" | "material-icons-outlined" | "google-symbols" => classes.role |= Role::ICON,
                "material-symbols-outlined" | "material-symbols-rounded" => classes.role |= Role::ICON,
                "katex-html" => classes.role |= Role::KATEX_HTML,
                "katex" | "mwe-math-element" => classes.role |= Role::FORMULA_WRAPPER,
                "latex" | "tex" | "mathcode" | "ee_img" | "ql-img-inline-formula" => classes.role |= Role::TEX_IMAGE,
                "math" => classes.role |= Role::TEX_IMAGE | Role::TEX_SOURCE,
                "arithmatex" | "math-container" | "math-tex" | "mathjax-tex" => classes.role |= Role::TEX_SOURCE,
                "math-inline" | "math-display" | "ztext-math" | "wp-katex-eq" => classes.role |= Role::BARE_TEX,
                _ => {}
            }
        }
        classes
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
