//! The limits that bound time and memory. `docs/limits.md` states them for users.

/// The largest page, in bytes, that is accepted. A caller that decompresses or downloads pages can stop reading here.
pub const MAX_PAGE_BYTES: usize = 64 << 20;

/// A page in UTF-8. The largest page of Chinese, Japanese or Korean grows to this when it is decoded.
pub(crate) const MAX_DECODED_BYTES: usize = MAX_PAGE_BYTES / 2 * 3;

/// Elements, texts and comments in a page. With this many, the densest page is still read within 1 GiB.
pub(crate) const MAX_NODES: usize = 1_500_000;

pub(crate) const MAX_ATTRIBUTES: usize = 4_000_000;

/// The steps that a page's searches may take: these, and more for each byte.
pub(crate) const LEAST_STEPS: u64 = 2 << 20;
pub(crate) const STEPS_PER_BYTE: u64 = 8;

/// The bytes that may be repeated in a page's output: these, and more for each byte.
pub(crate) const LEAST_REPEATS: u64 = 16 << 10;
pub(crate) const REPEATS_PER_BYTE: u64 = 4;

/// What each search may look at without drawing on the page's steps: nodes or attributes, and bytes of one value.
pub(crate) const NEAR_STEPS: usize = 16;
pub(crate) const NEAR_BYTES: usize = 256;

/// Open elements. Browsers stop nesting at the same depth.
pub(crate) const MAX_DEPTH: usize = 512;
/// Unclosed `<b>`, `<font>` and the like. The tree builder compares each new one with all of them.
pub(crate) const MAX_OPEN_FORMATTING: usize = 64;
/// Bytes' worth of formatting elements that may be reopened, on top of the page's own length.
pub(crate) const REOPENING_ALLOWANCE: usize = 256 << 10;
/// `object`, `applet`, `marquee` and `template` scopes that were never properly closed.
pub(crate) const MAX_UNCLOSED_SCOPES: usize = 512;
/// Different long tag names. Further unknown names are read as `span`.
pub(crate) const MAX_TAG_NAMES: usize = 4096;

pub(crate) const MAX_SELECTOR_BYTES: usize = 4096;
pub(crate) const MAX_SELECTOR_PARENTHESES: usize = 64;

/// The selectors of a page's style sheets that are read. Later ones hide nothing.
pub(crate) const MAX_STYLE_SELECTORS: usize = 100_000;

/// Lists and quotes inside each other. Each level indents every line, so deeper ones are written at this level.
pub(crate) const MAX_MARKDOWN_NESTING: usize = 12;
/// Columns that a table may reach through spans.
pub(crate) const MAX_SPANNED_COLUMNS: usize = 128;
/// A longer address is left out, and its text kept. Servers commonly refuse such addresses too.
pub(crate) const MAX_URL_BYTES: usize = 8192;
/// Levels of MathML that are converted to TeX. Deeper ones keep their text.
pub(crate) const MAX_MATHML_DEPTH: usize = 32;
