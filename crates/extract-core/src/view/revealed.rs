//! Finds the hidden elements that a script or a click reveals, by what they hold and by what stands beside them.
//!
//! Being hidden and having prose is never enough: so has keyword spam, and an instruction planted for a model.

use super::hidden::{Cause, Contents, Hidden, is_dialog};
use super::panels::opens_popup;
use super::shown::Shown;
use super::{Convention, ItemId, View};
use crate::base::text::size;
use crate::base::words::split_name;
use crate::lexicon::Words;
use crate::lexicon::folds::{
    ENTRANCE, FOLDED, FOR_MODELS, METERED, MODELS, ONE_OF_SERIES, ORDERS, READ_MORE, SLIDE, SMALL_PRINT, THIS_PAGE,
};
use crate::lexicon::purposes::{Purpose, Purposes, purposes};
use crate::parse::{Node, Tag, short_label};

/// By weight, as the others here. A page with less prose has nothing to say without its wrapper.
const MAX_BARE_PROSE: usize = 150;
const MIN_WRAPPED_PROSE: usize = 200;
/// A wrapper with headings and this much prose is the page's text, if it has several times what is shown.
const MIN_DOMINANT_PROSE: usize = 1500;
const DOMINANCE: usize = 4;
const MIN_UNLOADED_PROSE: usize = 1000;
/// What a sheet hides with this many passages is a section, and no planted sentence.
const MIN_SECTION_PASSAGES: usize = 3;
const MAX_PLANTED_WEIGHT: usize = 1000;
const MIN_FOLDED_WEIGHT: usize = 20;
/// In characters.
const MAX_TOGGLE_LABEL: usize = 200;
const MAX_MORE_LABEL: usize = 30;
/// How many elements are looked at around a hidden one, or inside its neighbour.
const NEAR: usize = 3;
const MAX_TOGGLE_NODES: usize = 24;
const MAX_NAME_BYTES: usize = 200;

/// What has been settled about a node.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Fate {
    #[default]
    Open,
    StaysHidden,
    Revealed,
    /// An excerpt of something revealed, or the label of the control that reveals it.
    Withdrawn,
}

/// Settles the view's hidden elements in `fates`, which is indexed by node. Returns whether any is revealed.
pub(super) fn settle(view: &View<'_>, fates: &mut [Fate]) -> bool {
    let (mut shown, mut has_changed) = (Shown::of(view), false);
    let mut candidates = Vec::new();
    for (number, &hidden) in view.hidden.iter().enumerate() {
        let element = view.tree.node(hidden.node);
        if fates[element.id.index()] != Fate::Open || element.first_child().is_none() {
            continue;
        }
        fates[element.id.index()] = Fate::StaysHidden;
        candidates.extend(Candidate::of(view, number));
    }
    // A sheet that hides most of a page's prose describes the page before its scripts have run.
    let is_by_sheet =
        |it: &Candidate<'_, '_>| it.hidden.cause == Cause::StyleSheet && !it.is_chrome() && it.contents.is_text();
    let by_sheet: usize = candidates.iter().filter(|it| is_by_sheet(it)).map(|it| it.contents.prose).sum();
    let is_unloaded = by_sheet >= MIN_UNLOADED_PROSE && by_sheet > shown.prose();
    for candidate in &candidates {
        let with_the_rest = || (is_unloaded && is_by_sheet(candidate)).then_some(Convention::WRAPPERS);
        let Some(convention) = candidate.revealed_by(&shown).or_else(with_the_rest) else { continue };
        let element = candidate.element;
        let excerpt = candidate.excerpt(&shown);
        let is_new = excerpt.is_some() || !shown.has_twin_of(&candidate.contents);
        if is_new && !candidate.is_planted() && view.follows(convention) {
            fates[element.id.index()] = Fate::Revealed;
            excerpt.inspect(|&excerpt| fates[view.items[excerpt].node.index()] = Fate::Withdrawn);
            shown.add(&candidate.contents);
            has_changed = true;
        }
    }
    has_changed
}

struct Candidate<'v, 't> {
    view: &'v View<'t>,
    /// Its place among the view's hidden elements.
    number: usize,
    hidden: Hidden,
    element: Node<'t>,
    names: Vec<u32>,
    purposes: Purposes,
    contents: Contents<'t>,
}

impl<'v, 't> Candidate<'v, 't> {
    /// `None` for a dialog, and for what is in a menu.
    fn of(view: &'v View<'t>, number: usize) -> Option<Self> {
        let hidden = view.hidden[number];
        let element = view.tree.node(hidden.node);
        let is_menu = |tag: Tag| matches!(tag, Tag::Nav | Tag::Menu | Tag::Footer | Tag::Dialog | Tag::Svg);
        let mut around = std::iter::once(hidden.parent).chain(view.ancestors(hidden.parent));
        if is_menu(element.tag())
            || element.tag() == Tag::Button
            || is_dialog(element)
            || around.any(|outer| is_menu(view.items[outer].tag))
        {
            return None;
        }
        let contents = Some(Contents::of(element)).filter(|contents| contents.weight > 0)?;
        let names = names(element);
        let purposes = purposes(&names) | Purposes::of_tag(element.tag());
        Some(Self { view, number, hidden, element, names, purposes, contents })
    }

    fn is_named(&self, words: &Words) -> bool {
        self.names.iter().any(|name| words.has_hash(*name))
    }

    fn revealed_by(&self, shown: &Shown<'_, '_>) -> Option<Convention> {
        let contents = &self.contents;
        if self.hidden.cause == Cause::OutOfSight {
            return self.is_named(&SLIDE).then_some(Convention::SLIDES);
        }
        if (contents.has_main && !shown.has_main()) || (!self.is_chrome() && self.wraps_the_text(shown)) {
            return Some(Convention::WRAPPERS);
        }
        if self.is_chrome() {
            return None;
        }
        if (self.is_named(&ENTRANCE) && !self.is_out_of_flow()) || self.is_shown_caption() {
            Some(Convention::WRAPPERS)
        } else if contents.weight < MIN_FOLDED_WEIGHT || !contents.is_text() || self.is_in_chrome() {
            None
        } else if self.is_metered() || (!self.purposes.has(Purpose::Promotion) && self.is_read_more()) {
            Some(Convention::READ_MORE)
        } else if self.purposes.has(Purpose::Promotion) {
            None
        } else if self.follows_toggle() || self.is_closed_section() {
            Some(Convention::PANELS)
        } else {
            self.is_one_of_series().then_some(Convention::SLIDES)
        }
    }

    fn is_chrome(&self) -> bool {
        is_chrome(self.purposes)
    }

    /// A short text that gives a model orders. A longer one is about such things, as is one that a control opens.
    fn is_planted(&self) -> bool {
        let is_order = |text: &&str| {
            FOR_MODELS.is_in(text) || [THIS_PAGE, MODELS, ORDERS].iter().all(|words| words.opens_word_in(text))
        };
        self.contents.weight <= MAX_PLANTED_WEIGHT
            && self.contents.passages.iter().any(is_order)
            && !self.follows_toggle()
    }

    /// A site may spare screen readers the caption, since they read the picture's own description.
    fn is_shown_caption(&self) -> bool {
        self.hidden.cause == Cause::Aria && self.element.tag() == Tag::Figcaption
    }

    fn is_in_chrome(&self) -> bool {
        self.element
            .ancestors()
            .take(NEAR)
            .take_while(|outer| outer.tag() != Tag::Body)
            .any(|outer| is_dialog(outer) || is_chrome(purposes(&names(outer))))
    }

    /// What is about to fade in keeps its place on the page.
    fn is_out_of_flow(&self) -> bool {
        !matches!(self.hidden.cause, Cause::Style | Cause::StyleSheet) || self.element.style("display").is_some()
    }

    fn wraps_the_text(&self, shown: &Shown<'_, '_>) -> bool {
        let Contents { prose, weight, headings, has_h1, .. } = self.contents;
        // A short post, or a list of posts, under a menu that is all that shows.
        let is_short_page = || {
            self.hidden.cause == Cause::StyleSheet
                && shown.prose() == 0
                && headings > 0
                && weight > self.view.total_size() as usize
                && self.element.descendants().any(|part| part.tag() == Tag::Article)
        };
        if self.purposes.has(Purpose::Promotion) {
            return false;
        }
        if prose < MIN_WRAPPED_PROSE || prose <= shown.prose() {
            return is_short_page();
        }
        let is_all_there_is = shown.prose() < MAX_BARE_PROSE
            && self.contents.passages.len() > 1
            && self.element.tag() != Tag::P
            && !self.is_named(&SMALL_PRINT)
            && weight > self.view.total_size() as usize / 2;
        let dominates = prose >= MIN_DOMINANT_PROSE.max(DOMINANCE * shown.prose()) && headings > 1;
        (has_h1 && !shown.has_h1())
            || self.purposes.has(Purpose::Content)
            || is_all_there_is
            || dominates
            || is_short_page()
    }

    /// A meter lets its script show the story's later paragraphs, which are hidden one by one.
    fn is_metered(&self) -> bool {
        let class = self.element.written_class();
        let mut near = self.view.hidden.iter().skip(self.number.saturating_sub(NEAR)).take(2 * NEAR + 1);
        self.is_named(&METERED)
            && (self.element.tag() == Tag::P || self.element.child_elements().all(|child| is_story_part(child.tag())))
            && near
                .any(|other| other.node != self.element.id && self.view.tree.node(other.node).written_class() == class)
    }

    fn is_read_more(&self) -> bool {
        let (element, before) = (self.element, self.element.preceding_elements().next());
        let last_of = |node: Node<'t>| node.child_elements().take(MAX_TOGGLE_NODES).last();
        let outwards = std::iter::successors(Some(element), |inner| {
            inner.parent().filter(|_| inner.following_elements().next().is_none())
        });
        let after = outwards.take(NEAR).find_map(|outer| outer.following_elements().next());
        // Paragraphs may be hidden one by one, with the control after the last.
        let is_alike = |other: &Node<'_>| !element.written_class().is_empty() && is_like(*other, element);
        let after_run = element.following_elements().take(MAX_TOGGLE_NODES).find(|other| !is_alike(other));
        self.is_named(&FOLDED)
            || [after, after_run, before, before.and_then(last_of)].into_iter().flatten().any(is_more_control)
    }

    /// Whether it is the body under a heading that opens it.
    fn follows_toggle(&self) -> bool {
        // The panel's own wrapper may be shown.
        let outwards = std::iter::successors(Some(self.element), |inner| {
            inner.parent().filter(|_| neighbours(*inner).next().is_none())
        });
        let element = outwards.take(NEAR).last().unwrap_or(self.element);
        let Some(parent) = element.parent() else { return false };
        if parent.tag() == Tag::Details {
            return true;
        }
        let Some(head) = element.preceding_elements().next() else { return false };
        let Some(label) = short_label(head, MAX_TOGGLE_LABEL).filter(|label| !label.is_empty()) else { return false };
        let parts = || std::iter::once(head).chain(head.descendants().take(MAX_TOGGLE_NODES));
        let is_control = |part: Node<'_>| {
            part.tag() == Tag::Button || part.attribute_is("role", "button") || part.has_attribute("onclick")
        };
        let is_title =
            label.ends_with(['?', '？']) || parts().any(|part| part.tag().is_heading() || part.tag() == Tag::Dt);
        let is_pair = self.view.search(parent.children()).filter(|it| it.is_element()).nth(2).is_none()
            && neighbours(parent).any(|other| is_like(other, parent));
        let alternates = [element.following_elements().nth(1), element.preceding_elements().nth(1)]
            .into_iter()
            .flatten()
            .any(|other| is_like(other, element) && (element.tag() == Tag::Dd || !other.written_class().is_empty()));
        let signs = [is_title, parts().any(is_control), is_pair || (alternates && element.tag() != Tag::P)];
        !parts().any(opens_popup)
            && (parts().any(|part| part.attribute_is("aria-expanded", "false"))
                || signs.into_iter().filter(|&sign| sign).count() >= 2)
    }

    /// A sheet hides by class, so that a script can show by adding another. Spam has links.
    fn is_closed_section(&self) -> bool {
        let Contents { weight, linked, prose, headings, .. } = self.contents;
        let is_in_run = || neighbours(self.element).any(|other| other.written_class() == self.element.written_class());
        self.hidden.cause == Cause::StyleSheet
            && prose > 0
            && 10 * linked < weight
            && (headings > 0
                || self.contents.passages.len() >= MIN_SECTION_PASSAGES
                || (!self.element.written_class().is_empty() && is_in_run()))
    }

    /// A slide, or an entry of a list that shows its first few.
    fn is_one_of_series(&self) -> bool {
        let element = self.element;
        self.contents.prose > 0
            && element.tag() != Tag::P
            && (self.is_named(&SLIDE)
                || (self.is_named(&ONE_OF_SERIES) && neighbours(element).any(|other| is_like(other, element))))
    }

    /// The shown sibling that gives only the start of the same text.
    fn excerpt(&self, shown: &Shown<'_, '_>) -> Option<ItemId> {
        let (view, text) = (self.view, shown.item_like(self.contents.passages.first()?)?);
        let sibling = view.ancestors(text).take(NEAR).find(|&outer| view.parent(outer) == self.hidden.parent)?;
        let whole: u32 = self.contents.passages.iter().map(|text| size(text)).sum();
        (sibling != self.hidden.parent && view.size(sibling) < whole).then_some(sibling)
    }
}

fn is_chrome(purposes: Purposes) -> bool {
    purposes.has(Purpose::Navigation) || purposes.has(Purpose::Overlay) || purposes.has(Purpose::Footer)
}

fn is_story_part(tag: Tag) -> bool {
    tag.is_heading() || tag.is_list() || matches!(tag, Tag::P | Tag::Blockquote | Tag::Div | Tag::Figure)
}

/// The hashed words of its class, id and role.
fn names(element: Node<'_>) -> Vec<u32> {
    let mut names = Vec::new();
    for name in ["class", "id", "role"].into_iter().filter_map(|name| element.attribute(name)) {
        split_name(&name[..name.floor_char_boundary(MAX_NAME_BYTES)], |word| names.push(word));
    }
    names
}

fn neighbours(element: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    element.preceding_elements().take(1).chain(element.following_elements().take(1))
}

/// Later classes give an element's state.
fn is_like(one: Node<'_>, other: Node<'_>) -> bool {
    let first = |element: Node<'_>| element.attribute("class")?.split_ascii_whitespace().next().map(str::to_owned);
    one.tag() == other.tag() && first(one) == first(other)
}

/// "Read more" that stays on the page.
fn is_more_control(element: Node<'_>) -> bool {
    let leaves = |part: Node<'_>| {
        part.attribute("href")
            .is_some_and(|href| !(href.is_empty() || href.starts_with('#') || href.starts_with("javascript")))
    };
    short_label(element, MAX_MORE_LABEL).is_some_and(|label| READ_MORE.is_in(&label))
        && !element.tag().is_heading()
        && !std::iter::once(element).chain(element.descendants()).any(leaves)
}
