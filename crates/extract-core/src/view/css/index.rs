//! The page's rules by the last class or id in their selectors. A rule is read only once an element has that name.

use super::look::{Declared, Look};
use super::media::holds_on_desktop;
use super::syntax::{self, Rule, find_any};
use crate::base::limits::MAX_STYLE_SELECTORS;
use crate::base::memo::SPREAD;
use crate::base::scan::Word;
use crate::base::text::mentions;
use crate::parse::{Selector, Tag, Tree};

const CLASS_SPECIFICITY: u32 = 1 << 10;
const ID_SPECIFICITY: u32 = 1 << 20;
const BYTES_PER_BUCKET: usize = 64;
const MAX_BUCKETS: usize = 1 << 16;

/// One selector of a rule that decides something of an element's [`Look`].
pub(super) struct Live {
    pub declared: Declared,
    /// By layer, then specificity, then order.
    pub rank: (u16, u32, u32),
    /// `None` if it is only a class or an id.
    pub selector: Option<Selector>,
    /// The name that it is indexed by is an ancestor's.
    pub is_for_inside: bool,
    /// What its subject must be, or [`Tag::None`].
    pub tag: Tag,
}

struct Entry<'t> {
    selector: &'t str,
    /// An index of the blocks.
    block: u32,
    /// Where the name's `.` or `#` is in the selector, and where the name ends.
    name: (u16, u16),
    layer: u16,
    /// One more than the index of the next entry in its bucket.
    next: u32,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Unread,
    Idle,
    Live(u32),
}

#[derive(Default)]
pub(super) struct Index<'t> {
    entries: Vec<Entry<'t>>,
    buckets: Vec<u32>,
    pub live: Vec<Live>,
    /// The rules with no name to be found by.
    pub general: Vec<u32>,
    pub has_ids: bool,
    /// Each with its declarations, once they have been read.
    blocks: Vec<(&'t str, Option<Declared>)>,
}

impl<'t> Index<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let styles = tree.elements_where(|tag| tag == Tag::Style).filter(|style| {
            style.attribute("media").is_none_or(|media| holds_on_desktop(&media))
                && style.attribute("type").is_none_or(|kind| kind.is_empty() || mentions(&kind, "css"))
                && !style.ancestors().any(|outer| outer.tag() == Tag::Template)
        });
        let sheets: Vec<_> = styles.filter_map(|style| style.only_text()).collect();
        let expected = (sheets.iter().map(|css| css.len()).sum::<usize>() / BYTES_PER_BUCKET).min(MAX_BUCKETS);
        let (mut index, mut layers) = (Self::default(), 0);
        (index.buckets, index.entries) = (vec![0; expected.next_power_of_two()], Vec::with_capacity(expected));
        for css in sheets {
            syntax::rules(css, &mut layers, |rule| index.add(&rule));
        }
        index
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Splits a list at its commas, and notes the last `.` or `#` before each that is outside brackets.
    #[inline]
    fn add(&mut self, rule: &Rule<'t>) {
        if self.entries.len() >= MAX_STYLE_SELECTORS {
            return;
        }
        self.blocks.push((rule.block, None));
        let (list, mut start, mut at, mut depth, mut name) = (rule.selectors, 0, 0, 0usize, None);
        while let Some(found) = find_any(list.as_bytes(), at, [b'.', b'#', b',', b'(', b')', b'[', b']', b'\\']) {
            at = found + 1;
            match list.as_bytes()[found] {
                b'\\' => at += 1,
                b'(' | b'[' => depth += 1,
                b')' | b']' => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                b',' => {
                    self.add_selector(&list[start..found], name.take(), rule);
                    start = at;
                }
                _ => name = Some(found - start),
            }
        }
        self.add_selector(&list[start..], name, rule);
    }

    #[inline]
    fn add_selector(&mut self, selector: &'t str, name: Option<usize>, rule: &Rule<'t>) {
        if self.entries.len() >= MAX_STYLE_SELECTORS || selector.len() > usize::from(u16::MAX) {
            return;
        }
        let mut entry = Entry {
            selector,
            block: self.blocks.len() as u32 - 1,
            name: (0, 0),
            layer: rule.layer,
            next: 0,
            state: State::Unread,
        };
        if let Some(start) = name {
            let (length, has_escapes) = name_length(&selector.as_bytes()[start + 1..]);
            let end = (start + 1 + length).min(selector.len());
            let written = &selector[start + 1..end];
            let bucket = if has_escapes { self.bucket(&written.replace('\\', "")) } else { self.bucket(written) };
            (entry.name, entry.next) = ((start as u16, end as u16), self.buckets[bucket]);
            self.has_ids |= selector.as_bytes()[start] == b'#';
            self.entries.push(entry);
            self.buckets[bucket] = self.entries.len() as u32;
            // What stands beside the named element cannot be found from it.
            if end == selector.len() || !selector[end..].contains(['+', '~']) {
                return;
            }
        } else {
            self.entries.push(entry);
        }
        let last = self.entries.len() - 1;
        let live = self.read(last, name.is_none());
        live.inspect(|&live| self.live[live as usize].is_for_inside = false);
        self.general.extend(live);
        self.entries[last].state = State::Idle;
    }

    /// Looks only at the length and both ends.
    #[inline]
    fn bucket(&self, name: &str) -> usize {
        let bytes = name.as_bytes();
        let ends = Word::at(bytes, 0).0.wrapping_mul(SPREAD) ^ Word::at(bytes, bytes.len().saturating_sub(8)).0;
        (ends.wrapping_add(bytes.len() as u64).wrapping_mul(SPREAD) >> 40) as usize & (self.buckets.len() - 1)
    }

    /// Appends the live rules for a class or an id, as `sign` says. Returns how many entries were looked at.
    pub fn find(&mut self, sign: u8, name: &str, found: &mut Vec<u32>) -> usize {
        let (mut next, mut steps) = (self.buckets[self.bucket(name)], 0);
        while let Some(at) = (next as usize).checked_sub(1) {
            let entry = &self.entries[at];
            (next, steps) = (entry.next, steps + 1);
            let written = &entry.selector.as_bytes()[usize::from(entry.name.0)..usize::from(entry.name.1)];
            let is_escaped = || written[1..].iter().copied().filter(|&byte| byte != b'\\').eq(name.bytes());
            if written[0] != sign
                || !(&written[1..] == name.as_bytes() || (written.len() > name.len() + 1 && is_escaped()))
            {
                continue;
            }
            if matches!(entry.state, State::Unread) {
                self.entries[at].state = self.read(at, false).map_or(State::Idle, State::Live);
            }
            if let State::Live(live) = self.entries[at].state {
                found.push(live);
            }
        }
        steps
    }

    fn read(&mut self, at: usize, is_nameless: bool) -> Option<u32> {
        let Entry { selector: written, block, name: (start, end), layer, .. } = self.entries[at];
        let (before, after) = (&written[..usize::from(start)], written[usize::from(end)..].trim_ascii_end());
        if [":hover", ":focus", "::", ":before", ":after", "cloak"].iter().any(|part| after.contains(part))
            || is_before_scripts(before)
            || (has_combinator(after) && is_before_scripts(written))
            || (is_nameless && after.contains("[hidden]"))
        {
            return None;
        }
        let (block, declared) = &mut self.blocks[block as usize];
        let declared = *declared.get_or_insert_with(|| Declared::read(block));
        let hides = declared.set().intersects(Look::HIDDEN);
        // Most rules for bare tags undo the browser's own styles, style what has a meaning already, or keep a
        // custom element invisible until it is defined.
        if declared.decided().is_empty()
            || (is_nameless && !declared.set().intersects(Look::UNDISPLAYED | Look::STRUCK))
        {
            return None;
        }
        let mut live =
            Live { declared, rank: (layer, 0, at as u32), selector: None, is_for_inside: false, tag: Tag::None };
        if !is_nameless && after.is_empty() && before.trim_ascii().is_empty() {
            live.rank.1 =
                if written.as_bytes()[usize::from(start)] == b'#' { ID_SPECIFICITY } else { CLASS_SPECIFICITY };
        } else {
            // What a click on a tab's label shows counts as shown. With any other state, a selector does not parse.
            let opened = (!hides && written.contains(':'))
                .then(|| written.replace(":checked", ":is(*)").replace(":target", ":is(*)"));
            let selector = Selector::parse(opened.as_deref().unwrap_or(written)).ok()?;
            live.rank.1 =
                selector.specificity() + if opened.is_some_and(|it| it != written) { CLASS_SPECIFICITY } else { 0 };
            live.tag = selector.subject_tag();
            live.is_for_inside = has_combinator(after);
            live.selector = Some(selector);
        }
        self.live.push(live);
        Some(self.live.len() as u32 - 1)
    }
}

/// In bytes, and whether it has an escape.
#[inline]
fn name_length(bytes: &[u8]) -> (usize, bool) {
    const IS_IN_NAME: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
            byte += 1;
        }
        table
    };
    let (mut length, mut has_escapes) = (0, false);
    loop {
        length +=
            bytes.get(length..).unwrap_or_default().iter().take_while(|&&byte| IS_IN_NAME[usize::from(byte)]).count();
        if bytes.get(length) != Some(&b'\\') {
            return (length, has_escapes);
        }
        (length, has_escapes) = (length + 2, true);
    }
}

/// A script takes these classes off at once.
fn is_before_scripts(selector: &str) -> bool {
    ["no-js", "nojs", ".ssr", "loading", "preload"].iter().any(|state| selector.contains(state))
}

fn has_combinator(selector: &str) -> bool {
    let mut depth = 0usize;
    selector.bytes().any(|byte| {
        depth = (depth + usize::from(b"([".contains(&byte))).saturating_sub(usize::from(b")]".contains(&byte)));
        depth == 0 && (byte == b'>' || byte.is_ascii_whitespace())
    })
}
