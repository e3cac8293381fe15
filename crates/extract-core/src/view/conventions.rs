//! The names of all that is read into a page beyond the rules of `docs/literal.md`.

use std::cell::Cell;

bitflags::bitflags! {
    /// A convention's id is its name in lower case, and is stable. `docs/text-rules.md` describes each.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Convention: u64 {
        const NOSCRIPT = 1;
        const SHADOW_ROOTS = 1 << 1;
        const STREAMED_SEGMENTS = 1 << 2;
        const BREAKPOINTS = 1 << 3;
        const PANELS = 1 << 4;
        const HEADING_BUTTONS = 1 << 5;
        const FURNITURE = 1 << 6;
        const FORMULAS = 1 << 7;
        const TEX_IN_TEXT = 1 << 8;
        const CODE_MARKUP = 1 << 9;
        const SPACING = 1 << 10;
        const FIELDS = 1 << 11;
        const KEPT_LINES = 1 << 12;
        const PUNCTUATION = 1 << 13;
        const SUPERSCRIPTS = 1 << 14;
        const CHECKBOXES = 1 << 15;
        const EMOJI = 1 << 16;
        const IMAGES = 1 << 17;
        const TABLES = 1 << 18;
        const FOOTNOTES = 1 << 19;
        const PRODUCT_DATA = 1 << 20;
        const WRAPPERS = 1 << 21;
        const READ_MORE = 1 << 22;
        const SLIDES = 1 << 23;
        const PAGE_DATA = 1 << 24;
        const STYLE_SHEETS = 1 << 25;
        const OUT_OF_SIGHT = 1 << 26;
        const INLINE_BLOCKS = 1 << 27;
        const XHTML = 1 << 28;
        const ROLES = 1 << 29;
        const TAB_LABELS = 1 << 30;
        const NAMED_BUTTONS = 1 << 31;
        const ICONS = 1 << 32;
        const EMBEDS = 1 << 33;
        const CALLOUTS = 1 << 34;
        const LIST_LABELS = 1 << 35;
        const EDITOR_LISTS = 1 << 36;
        const DIFF_SIGNS = 1 << 37;
        const FORWARDING = 1 << 38;
    }
}

/// Which conventions one reading follows, and which of them it has met.
#[derive(Default)]
pub(crate) struct Conventions {
    off: Convention,
    pub met: Cell<Convention>,
}

impl Conventions {
    pub fn without(off: Convention) -> Self {
        Self { off, met: Cell::default() }
    }

    /// To be asked last, once the page is known to have what the convention is about.
    #[inline]
    pub fn follow(&self, convention: Convention) -> bool {
        let is_on = self.is_on(convention);
        if is_on {
            self.met.set(self.met.get() | convention);
        }
        is_on
    }

    /// For sparing the search for what the convention is about.
    #[inline]
    pub fn is_on(&self, convention: Convention) -> bool {
        !self.off.intersects(convention)
    }
}
