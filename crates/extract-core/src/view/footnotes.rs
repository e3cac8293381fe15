//! Finds footnotes by their shape: a short raised link to a later block.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::{Item, ItemId};
use crate::base::ids::IdVec;
use crate::base::text::mentions;
use crate::lexicon::content::NOTE;
use crate::parse::{Tag, label, short_label};
use crate::view::{Convention, Marks, View};

/// `[note 123]`.
const MAX_MARKER: usize = 9;
/// An arrow repeated for each reference.
const MAX_BACKLINK_LABEL: usize = 16;

#[derive(Default)]
pub(crate) struct Footnotes {
    /// Empty on a page with no footnotes.
    parts: IdVec<ItemId, Part>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    None,
    Reference(u32),
    Note(u32),
    Backlink,
    /// A note's first text, which starts with this many bytes of the note's own number.
    Numbered(u32),
}

impl Footnotes {
    pub fn find(view: &View<'_>) -> Self {
        let candidates = candidates(view);
        if candidates.is_empty() || !view.follows(Convention::FOOTNOTES) {
            return Self::default();
        }
        let targets = targets(view);
        let mut parts = view.items.table(Part::None);
        let mut notes: BTreeMap<ItemId, u32> = BTreeMap::new();
        let mut first_links = HashMap::new();
        let mut notes_by_target = HashMap::new();
        for (link, name) in candidates {
            let Some(&target) = targets.get(name.as_str()) else { continue };
            let Some(note) = *notes_by_target.entry(target).or_insert_with(|| note_at(view, target)) else { continue };
            let overlaps = notes
                .range(..view.end(note))
                .next_back()
                .is_some_and(|(&other, _)| other != note && view.end(other) > note);
            if note.min(target) >= view.end(link) && view.size(note) > view.size(link) && !overlaps {
                let next = notes.len() as u32 + 1;
                parts[link] = Part::Reference(*notes.entry(note).or_insert(next));
                first_links.entry(note).or_insert(link);
                if view.items[target].tag == Tag::Dt {
                    parts[target] = Part::Backlink;
                }
                brackets_around(view, link).into_iter().flatten().for_each(|bracket| parts[bracket] = Part::Backlink);
            }
        }
        for (&note, &number) in &notes {
            parts[note] = Part::Note(number);
            let label = first_links.get(&note).and_then(|&link| short_label(view.node(link), MAX_MARKER));
            let written = bare(label.as_deref().unwrap_or_default());
            let is_own_number = |inner: ItemId| {
                matches!(view.items[inner].tag, Tag::Sup | Tag::Span)
                    && view.size_before(inner) == view.size_before(note)
                    && short_label(view.node(inner), MAX_MARKER).is_some_and(|label| bare(&label) == written)
            };
            let mut backlinks: Vec<ItemId> = Vec::new();
            for inner in view.descendants(note) {
                if parts[inner] == Part::None
                    && view.size(inner) < view.size(note)
                    && (leads_back(view, inner) || is_own_number(inner))
                {
                    backlinks.push(inner);
                }
            }
            let mut outermost = backlinks.clone();
            outermost.dedup_by(|inner, outer| view.holds(*outer, *inner));
            // An empty note is not written, and its references would lead nowhere.
            if outermost.iter().map(|&backlink| view.size(backlink)).sum::<u32>() < view.size(note) {
                backlinks.into_iter().for_each(|backlink| parts[backlink] = Part::Backlink);
            }
            let mut inner = note + 1;
            while inner < view.end(note) && (parts[inner] != Part::None || !is_inked_text(view, inner)) {
                inner = if parts[inner] == Part::Backlink { view.end(inner) } else { inner + 1 };
            }
            if inner < view.end(note)
                && let Some(rest) = after_number(view.items[inner].text, written)
            {
                parts[inner] = Part::Numbered((view.items[inner].text.len() - rest.len()) as u32);
            }
        }
        Self { parts }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn reference(&self, index: ItemId) -> Option<u32> {
        if let Some(&Part::Reference(number)) = self.parts.get(index) { Some(number) } else { None }
    }

    pub fn note(&self, index: ItemId) -> Option<u32> {
        if let Some(&Part::Note(number)) = self.parts.get(index) { Some(number) } else { None }
    }

    /// How many bytes at the start of a text only repeat its note's number.
    #[inline]
    pub fn repeated_marker(&self, index: ItemId) -> usize {
        if let Some(&Part::Numbered(length)) = self.parts.get(index) { length as usize } else { 0 }
    }

    pub fn is_backlink(&self, index: ItemId) -> bool {
        self.parts.get(index) == Some(&Part::Backlink)
    }
}

fn is_inked_text(view: &View<'_>, index: ItemId) -> bool {
    view.items[index].is(Marks::TEXT) && view.size(index) > 0
}

/// What follows `[1] `, `(1) `, `1. ` or, where the number was a link back, `. `.
fn after_number<'t>(text: &'t str, number: &str) -> Option<&'t str> {
    let (word, rest) = text.trim_start().split_once(char::is_whitespace)?;
    let is_number = word == "." || (word != number && bare(word) == number);
    (is_number && crate::base::text::size(rest) > 0).then_some(rest)
}

/// The texts `[` and `]` in `<sup>[<a>1</a>]</sup>`.
fn brackets_around(view: &View<'_>, link: ItemId) -> Option<[ItemId; 2]> {
    let (sup, after) = (view.parent(link), view.end(link));
    let is = |index: ItemId, bracket: &str| view.items[index].is(Marks::TEXT) && view.items[index].text == bracket;
    let is_alone = view.items[sup].tag == Tag::Sup && link == sup + 2 && after + 1 == view.end(sup);
    (is_alone && is(link - 1, "[") && is(after, "]")).then(|| [link - 1, after])
}

/// The links that look like references, each with the name that it points to.
fn candidates(view: &View<'_>) -> Vec<(ItemId, String)> {
    let (mut found, mut code_end) = (Vec::new(), ItemId::FIRST);
    for (index, item) in view.items.entries().filter(|(_, item)| (item.tag == Tag::A) | item.is(Marks::CODE_BLOCK)) {
        if item.is(Marks::CODE_BLOCK) {
            code_end = code_end.max(item.end);
        } else if index >= code_end && view.size(index) as usize <= MAX_MARKER {
            found.extend(referenced_name(view, index).map(|name| (index, name)));
        }
    }
    found
}

fn referenced_name(view: &View<'_>, index: ItemId) -> Option<String> {
    let link = view.node(index);
    let has_bracket = |item: &Item<'_>| item.is(Marks::TEXT) && item.text.trim_ascii().bytes().any(|byte| byte == b'[');
    let is_set_off = (index > ItemId::FIRST && view.items[view.parent(index)].tag == Tag::Sup)
        || view.contains(index, |item| item.tag == Tag::Sup)
        || link.attribute_is("role", "doc-noteref")
        || mentions(view.items[index].text, "footnote")
        || (view.contains(index, has_bracket) && label(link).next() == Some('['));
    let href = (is_set_off && is_marker(&short_label(link, MAX_MARKER)?)).then(|| link.attribute("href"))??;
    href.split_once('#').map(|(_, name)| name.to_owned()).filter(|name| !name.is_empty())
}

fn bare(label: &str) -> &str {
    let enclosed = |open, close| label.strip_prefix(open)?.strip_suffix(close);
    enclosed('[', ']').or_else(|| enclosed('(', ')')).or_else(|| label.strip_suffix('.')).unwrap_or(label)
}

fn is_marker(label: &str) -> bool {
    let bare = bare(label);
    let number = NOTE.after(bare).next().unwrap_or(bare);
    matches!(bare, "*" | "†" | "‡")
        || matches!(bare.as_bytes(), [b'a'..=b'z'])
        || ((1..=3).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit()))
        // Word numbers endnotes so.
        || ((2..=5).contains(&bare.len()) && bare.bytes().all(|byte| b"ivx".contains(&byte)))
}

fn targets<'t>(view: &View<'t>) -> HashMap<Cow<'t, str>, ItemId> {
    let mut targets = HashMap::new();
    for (index, item) in view.items.entries() {
        let id = item.is(Marks::HAS_ID).then(|| view.node(index).attribute("id"));
        let name = (item.tag == Tag::A).then(|| view.node(index).attribute("name"));
        for name in [id, name].into_iter().flatten().flatten() {
            targets.entry(name).or_insert(index);
        }
    }
    targets
}

fn note_at(view: &View<'_>, target: ItemId) -> Option<ItemId> {
    let target = definition_of(view, target).unwrap_or(target);
    let note =
        std::iter::once(target).chain(view.ancestors(target)).find(|&index| view.items[index].is(Marks::BLOCK))?;
    let is_single_line_or_code = |index: ItemId| {
        let item = &view.items[index];
        item.tag == Tag::Table || item.tag.is_heading() || item.is(Marks::CODE_BLOCK)
    };
    let is_note = (matches!(view.items[note].tag, Tag::Li | Tag::P | Tag::Div | Tag::Aside | Tag::Dd)
        || (view.items[note].tag == Tag::Table && view.node(note).has_class("footnote")))
        && view.size_before(note) == view.size_before(target)
        && !view.ancestors(note).any(is_single_line_or_code)
        && !view.contains(note, |item| item.tag.is_heading());
    is_note.then_some(note)
}

/// Docutils wrote a note as a definition whose term is the note's number.
fn definition_of(view: &View<'_>, term: ItemId) -> Option<ItemId> {
    if view.items[term].tag != Tag::Dt || !is_marker(&short_label(view.node(term), MAX_MARKER)?) {
        return None;
    }
    let next =
        view.search(view.end(term).to(view.end(view.parent(term)))).find(|&next| !view.items[next].is(Marks::TEXT))?;
    (view.items[next].tag == Tag::Dd).then_some(next)
}

fn leads_back(view: &View<'_>, index: ItemId) -> bool {
    let (item, element) = (&view.items[index], view.node(index));
    let is_arrows = |label: &str| !label.is_empty() && label.chars().all(|c| "↩↑⤴^\u{fe0e}\u{fe0f}".contains(c));
    item.tag != Tag::None
        && (element.attribute_is("role", "doc-backlink")
            || item.text.split_ascii_whitespace().any(|class| matches!(class, "label" | "footnote-number"))
            || mentions(item.text, "backlink")
            || mentions(item.text, "backref")
            || (item.tag == Tag::A
                && element.attribute("href").is_some_and(|href| href.contains('#'))
                && short_label(element, MAX_BACKLINK_LABEL)
                    .is_some_and(|label| is_marker(&label) || is_arrows(&label))))
}
