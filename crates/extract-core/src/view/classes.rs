//! The class names that the text rules know, read in one pass over an element's `class`.

use super::Marks;
use crate::base::text::mentions;

#[derive(Clone, Copy, Default)]
pub(super) struct Classes {
    pub marks: Marks,
    pub role: Role,
    pub hide_on_desktop: bool,
    pub mention_copying: bool,
}

/// Classes that call for a closer look at the element, as bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Role(u16);

impl Role {
    pub const GUTTER: Self = Self(1);
    pub const LINENO: Self = Self(1 << 1);
    pub const LANGUAGE_TAG: Self = Self(1 << 2);
    pub const TOOL: Self = Self(1 << 3);
    pub const KATEX_HTML: Self = Self(1 << 4);
    pub const FORMULA_WRAPPER: Self = Self(1 << 5);
    pub const TEX_IMAGE: Self = Self(1 << 6);
    pub const TEX_SOURCE: Self = Self(1 << 7);
    pub const TOOLBAR: Self = Self(1 << 8);
    pub const SCREEN_READER: Self = Self(1 << 9);
    pub const MATHJAX: Self = Self(1 << 10);
    pub const BARE_TEX: Self = Self(1 << 11);
    pub const ICON: Self = Self(1 << 12);
    pub const LATEXML_TAG: Self = Self(1 << 13);

    pub fn has(self, role: Self) -> bool {
        self.0 & role.0 != 0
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
                if rank >= deciding_rank {
                    (deciding_rank, classes.hide_on_desktop) = (rank, hides);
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
                    classes.role.0 |= Role::GUTTER.0;
                }
                "line-numbers-wrapper" | "gutter" | "rouge-gutter" | "hljs-ln-numbers" | "blob-num" => {
                    classes.role.0 |= Role::GUTTER.0;
                }
                "crayon-nums" | "urvanov-syntax-highlighter-nums" => classes.role.0 |= Role::GUTTER.0,
                "CodeMirror-linenumber" | "line_numbers" | "pre-numbering" => classes.role.0 |= Role::GUTTER.0,
                "lineno" => classes.role.0 |= Role::LINENO.0,
                "lang" | "example-header" => classes.role.0 |= Role::LANGUAGE_TAG.0,
                "toolbar" => classes.role.0 |= Role::TOOLBAR.0,
                "sr-only" | "speechify-ignore" => classes.role.0 |= Role::SCREEN_READER.0,
                "mw-editsection" | "crayon-toolbar" | "ltx_tag_note" | "viewcode-link" => {
                    classes.role.0 |= Role::TOOL.0
                }
                // A table's key for sorting, and the noise that Discuz puts in posts against copying.
                "sortkey" | "jammer" => classes.role.0 |= Role::TOOL.0,
                "ltx_note_mark" | "ltx_tag_item" => classes.role.0 |= Role::LATEXML_TAG.0,
                "material-icons" | "material-icons-outlined" | "google-symbols" => classes.role.0 |= Role::ICON.0,
                "material-symbols-outlined" | "material-symbols-rounded" => classes.role.0 |= Role::ICON.0,
                "katex-html" => classes.role.0 |= Role::KATEX_HTML.0,
                "katex" | "mwe-math-element" => classes.role.0 |= Role::FORMULA_WRAPPER.0,
                "latex" | "tex" | "mathcode" | "ee_img" | "ql-img-inline-formula" => {
                    classes.role.0 |= Role::TEX_IMAGE.0
                }
                "math" => classes.role.0 |= Role::TEX_IMAGE.0 | Role::TEX_SOURCE.0,
                "arithmatex" | "math-container" | "math-tex" | "mathjax-tex" => classes.role.0 |= Role::TEX_SOURCE.0,
                "math-inline" | "math-display" | "ztext-math" | "wp-katex-eq" => classes.role.0 |= Role::BARE_TEX.0,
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
