//! The page's rules by the last class or id in their selectors. A rule is read only once an element has that name.

use std::ops::Range;

use super::look::{Declared, Look};
use super::media::holds_on_desktop;
use super::names::{name_at, plain_name_end};
use super::rule::Rule;
use super::syntax::{self, Written};
use crate::base::limits::MAX_STYLE_SELECTORS;
use crate::base::memo::quick_hash;
use crate::base::scan::{self, Pair};
use crate::base::text::{mentions, split_at};
use crate::base::work::Work;
use crate::parse::{Tag, Tree};

const BYTES_PER_BUCKET: usize = 64;
const MAX_BUCKETS: usize = 1 << 16;
/// This much of a selector, once parsed, can take the memory of a node.
const SELECTOR_BYTES_PER_PART: usize = 8;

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
    /// There is none where no sheet is read.
    pub work: Option<&'t Work>,
    entries: Vec<Entry<'t>>,
    buckets: Vec<u32>,
    pub live: Vec<Rule<'t>>,
    /// The rules with no name to be found by.
    pub general: Vec<u32>,
    pub has_ids: bool,
    /// Each with its declarations, once they have been read.
    blocks: Vec<(&'t str, Option<Declared>)>,
}

impl<'t> Index<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let styles = tree.apparatus_of(Tag::Style).filter(|style| {
            style.attribute("media").is_none_or(|media| holds_on_desktop(&media))
                && style.attribute("type").is_none_or(|kind| kind.is_empty() || mentions(&kind, "css"))
                && !style.ancestors().any(|outer| outer.tag() == Tag::Template)
        });
        let sheets: Vec<_> = styles.filter_map(|style| style.only_text()).collect();
        let expected = (sheets.iter().map(|css| css.len()).sum::<usize>() / BYTES_PER_BUCKET).min(MAX_BUCKETS);
        let (mut index, mut reader) = (Self { work: Some(&tree.work), ..Self::default() }, syntax::Reader::default());
        (index.buckets, index.entries) = (vec![0; expected.next_power_of_two()], Vec::with_capacity(expected));
        index.blocks.reserve(expected);
        for css in sheets {
            reader.rules(css, |rule| index.add(&rule));
        }
        index
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Splits a list at its commas, and notes the last `.` or `#` before each that is outside brackets.
    #[inline]
    fn add(&mut self, rule: &Written<'t>) {
        if self.entries.len() >= MAX_STYLE_SELECTORS {
            return;
        }
        self.blocks.push((rule.block, None));
        let (list, mut start, mut at, mut depth, mut name) = (rule.selectors, 0, 0, 0usize, None);
        // The last `+` or `~`, wherever it stands.
        let mut sibling = None;
        'list: while at < list.len() {
            let pair = Pair::at(rule.onwards, at, list.len());
            let mut signs = pair.test(|chunk| chunk.among(*b".#"));
            let last = |signs: scan::Found, depth| signs.highest().filter(|_| depth == 0).map(|offset| at + offset);
            // The ranges are `( ) * + ,` and `[ \ ]`.
            for offset in pair.test(|chunk| chunk.within(b'(', b',') | chunk.within(b'[', b']') | chunk.equal(b'~')) {
                name = last(signs.take_before(offset), depth).or(name);
                match list.as_bytes()[at + offset] {
                    b',' if depth == 0 => {
                        self.add_selector(start..at + offset, name.take(), sibling, rule);
                        start = at + offset + 1;
                    }
                    b'(' | b'[' => depth += 1,
                    b')' | b']' => depth = depth.saturating_sub(1),
                    b'+' | b'~' => sibling = Some(at + offset),
                    b'\\' => {
                        at += offset + 2;
                        sibling =
                            matches!(list.as_bytes().get(at - 1), Some(b'+' | b'~')).then_some(at - 1).or(sibling);
                        continue 'list;
                    }
                    _ => {}
                }
            }
            name = last(signs, depth).or(name);
            at += Pair::WIDTH;
        }
        self.add_selector(start..list.len(), name, sibling, rule);
    }

    /// The places are in the rule's list.
    #[inline]
    fn add_selector(&mut self, range: Range<usize>, name: Option<usize>, sibling: Option<usize>, rule: &Written<'t>) {
        let (offset, selector) = (range.start, &rule.selectors[range]);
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
        if let Some(start) = name.map(|name| name - offset) {
            let (name, end) = match plain_name_end(&rule.onwards[offset..], start + 1) {
                Some(end) => (selector[start + 1..end].into(), end),
                None => name_at(selector, start + 1),
            };
            // What stands beside the named element cannot be found from it.
            if sibling.is_none_or(|sibling| sibling < offset + end) {
                let bucket = self.bucket(quick_hash(&name));
                (entry.name, entry.next) = ((start as u16, end as u16), self.buckets[bucket]);
                self.has_ids |= selector.as_bytes()[start] == b'#';
                self.entries.push(entry);
                self.buckets[bucket] = self.entries.len() as u32;
                return;
            }
        }
        self.entries.push(entry);
        // Most rules for bare tags undo the browser's own styles, style what has a meaning already, or keep a custom
        // element invisible until it is defined.
        let last = self.entries.len() - 1;
        let set = self.declared(last).set();
        if name.is_some() || (set.intersects(Look::UNDISPLAYED | Look::STRUCK) && !selector.contains("[hidden]")) {
            let live = self.read(last);
            self.general.extend(live);
        }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> usize {
        (hash >> 40) as usize & (self.buckets.len() - 1)
    }

    /// Appends the live rules for a class or an id, as `sign` says. Returns how many entries were looked at.
    #[inline]
    pub fn find(&mut self, sign: u8, name: &str, hash: u64, found: &mut Vec<u32>) -> usize {
        let (mut next, mut steps) = (self.buckets[self.bucket(hash)], 0);
        while let Some(at) = (next as usize).checked_sub(1) {
            let entry = &self.entries[at];
            (next, steps) = (entry.next, steps + 1);
            if matches!(entry.state, State::Idle) {
                continue;
            }
            let written = &entry.selector.as_bytes()[usize::from(entry.name.0)..usize::from(entry.name.1)];
            let is_escaped = || written[1..].iter().copied().filter(|&byte| byte != b'\\').eq(name.bytes());
            if written[0] != sign
                || !(&written[1..] == name.as_bytes() || (written.len() > name.len() + 1 && is_escaped()))
            {
                continue;
            }
            if matches!(entry.state, State::Unread) {
                self.entries[at].state = self.read(at).map_or(State::Idle, State::Live);
            }
            if let State::Live(live) = self.entries[at].state {
                found.push(live);
            }
        }
        steps
    }

    fn declared(&mut self, at: usize) -> Declared {
        let (block, declared) = &mut self.blocks[self.entries[at].block as usize];
        *declared.get_or_insert_with(|| Declared::read(block))
    }

    fn read(&mut self, at: usize) -> Option<u32> {
        let Entry { selector, name: (start, end), layer, .. } = self.entries[at];
        let is_state = |after: &str| {
            after.starts_with([':', 'h'])
                || ["before", "after", "focus", "active"].iter().any(|it| after.starts_with(it))
        };
        if split_at(&selector[usize::from(end)..], ":").is_some_and(|(_, after)| is_state(after)) {
            return None;
        }
        let declared = Some(self.declared(at)).filter(|declared| !declared.decided().is_empty())?;
        self.work?.parts.take(selector.len() / SELECTOR_BYTES_PER_PART).then_some(())?;
        self.live.push(Rule::new(
            selector,
            (end > 0).then_some((start.into(), end.into())),
            declared,
            layer,
            at as u32,
        ));
        Some(self.live.len() as u32 - 1)
    }
}
