//! Finds footnotes by their shape: a short raised link to a later block.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use crate::content::{Marks, View};
use crate::html::Tag;
use crate::text::{mentions, short_label};

/// `[123]`, or an arrow repeated for each reference.
const MAX_MARKER: usize = 5;
const MAX_BACKLINK_LABEL: usize = 16;

#[derive(Default)]
pub(crate) struct Footnotes {
    /// By item. Empty on a page with no footnotes.
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    None,
    Reference(u32),
    Note(u32),
    Backlink,
}

impl Footnotes {
    pub fn find(view: &View<'_>) -> Self {
        let candidates = candidates(view);
        if candidates.is_empty() {
            return Self::default();
        }
        let targets = targets(view);
        let mut parts = vec![Part::None; view.len()];
        let mut notes: BTreeMap<usize, u32> = BTreeMap::new();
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
                if view.items[target].tag == Tag::Dt {
                    parts[target] = Part::Backlink;
                }
            }
        }
        for (&note, &number) in &notes {
            parts[note] = Part::Note(number);
            let mut backlinks: Vec<usize> = Vec::new();
            for inner in view.descendants(note) {
                if parts[inner] == Part::None && view.size(inner) < view.size(note) && leads_back(view, inner) {
                    backlinks.push(inner);
                }
            }
            let mut outermost = backlinks.clone();
            outermost.dedup_by(|inner, outer| view.holds(*outer, *inner));
            // An empty note is not written, and its references would lead nowhere.
            if outermost.iter().map(|&backlink| view.size(backlink)).sum::<u32>() < view.size(note) {
                backlinks.into_iter().for_each(|backlink| parts[backlink] = Part::Backlink);
            }
        }
        Self { parts }
    }

    pub fn reference(&self, index: usize) -> Option<u32> {
        if let Some(&Part::Reference(number)) = self.parts.get(index) { Some(number) } else { None }
    }

    pub fn note(&self, index: usize) -> Option<u32> {
        if let Some(&Part::Note(number)) = self.parts.get(index) { Some(number) } else { None }
    }

    pub fn is_backlink(&self, index: usize) -> bool {
        self.parts.get(index) == Some(&Part::Backlink)
    }
}

/// The links that look like references, each with the name that it points to.
fn candidates(view: &View<'_>) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    let mut index = 0;
    while let Some(item) = view.items.get(index) {
        if item.is(Marks::CODE_BLOCK) {
            index = view.end(index);
            continue;
        }
        if item.tag == Tag::A && view.size(index) as usize <= MAX_MARKER {
            found.extend(referenced_name(view, index).map(|name| (index, name)));
        }
        index += 1;
    }
    found
}

fn referenced_name(view: &View<'_>, index: usize) -> Option<String> {
    let link = view.node(index);
    // Most short links are icons and pictures, with long addresses.
    let label = short_label(link, MAX_MARKER).filter(|label| is_marker(label))?;
    let href = link.attribute("href")?;
    let (_, name) = href.split_once('#').filter(|(_, name)| !name.is_empty())?;
    let is_set_off = (index > 0 && view.items[view.parent(index)].tag == Tag::Sup)
        || view.contains(index, |item| item.tag == Tag::Sup)
        || link.attribute_is("role", "doc-noteref")
        || mentions(view.items[index].text, "footnote")
        || label.starts_with('[');
    is_set_off.then(|| name.to_owned())
}

fn is_marker(label: &str) -> bool {
    let enclosed = |open, close| label.strip_prefix(open)?.strip_suffix(close);
    let bare = enclosed('[', ']').or_else(|| enclosed('(', ')')).or_else(|| label.strip_suffix('.')).unwrap_or(label);
    matches!(bare, "*" | "†" | "‡")
        || matches!(bare.as_bytes(), [b'a'..=b'z'])
        || ((1..=3).contains(&bare.len()) && bare.bytes().all(|byte| byte.is_ascii_digit()))
}

fn targets<'t>(view: &View<'t>) -> HashMap<Cow<'t, str>, usize> {
    let mut targets = HashMap::new();
    for (index, item) in view.items.iter().enumerate() {
        let id = item.is(Marks::HAS_ID).then(|| view.node(index).attribute("id"));
        let name = (item.tag == Tag::A).then(|| view.node(index).attribute("name"));
        for name in [id, name].into_iter().flatten().flatten() {
            targets.entry(name).or_insert(index);
        }
    }
    targets
}

fn note_at(view: &View<'_>, target: usize) -> Option<usize> {
    let target = definition_of(view, target).unwrap_or(target);
    let note =
        std::iter::once(target).chain(view.ancestors(target)).find(|&index| view.items[index].is(Marks::BLOCK))?;
    let is_single_line_or_code = |index: usize| {
        let item = &view.items[index];
        item.tag == Tag::Table || item.tag.is_heading() || item.is(Marks::CODE_BLOCK)
    };
    let is_note = matches!(view.items[note].tag, Tag::Li | Tag::P | Tag::Div | Tag::Aside | Tag::Dd)
        && view.size_before(note) == view.size_before(target)
        && !view.ancestors(note).any(is_single_line_or_code)
        && !view.contains(note, |item| item.tag.is_heading());
    is_note.then_some(note)
}

/// Docutils wrote a note as a definition whose term is the note's number.
fn definition_of(view: &View<'_>, term: usize) -> Option<usize> {
    if view.items[term].tag != Tag::Dt || !is_marker(&short_label(view.node(term), MAX_MARKER)?) {
        return None;
    }
    let next = (view.end(term)..view.end(view.parent(term))).find(|&next| !view.items[next].is(Marks::TEXT))?;
    (view.items[next].tag == Tag::Dd).then_some(next)
}

fn leads_back(view: &View<'_>, index: usize) -> bool {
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
