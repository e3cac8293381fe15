//! What class names suggest about the elements near a headline, and the order in which to look at those elements.

use crate::base::ids::Span;
use crate::parse::Tag;
use crate::view::{ItemId, Marks, View};

/// How far after the headline a byline may be: past a standfirst, a picture and a share bar.
const REACH_AFTER: Reach = Reach { items: 500, size: 900 };
/// How far before it: past a section's name.
const REACH_BEFORE: Reach = Reach { items: 60, size: 120 };
/// How far up an element's surroundings are looked at.
const NEAR_ANCESTORS: usize = 8;

/// The length of a long article. It bounds the search on pages that have no byline.
const MAX_ITEMS_BEYOND: usize = 3000;
/// A picture, a title, a summary and a line of details.
const MAX_TEASER_ITEMS: usize = 100;
/// A shorter linked heading is more likely a name.
const MIN_TEASER_TITLE_SIZE: u32 = 22;

/// An ancestor's class is read once for each candidate in it, so only this much of it is.
const MAX_CLASS_BYTES: usize = 1000;

struct Reach {
    items: usize,
    size: u32,
}

bitflags::bitflags! {
    /// What a class name says.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Clues: u8 {
        const AUTHOR = 1;
        const USER = 1 << 1;
        const NAME = 1 << 2;
        const DATE = 1 << 3;
        const MODIFIED = 1 << 4;
        /// A part of the page that is about something else, such as comments or related posts.
        const ELSEWHERE = 1 << 5;
    }
}

impl Clues {
    /// One pass, with the last four bytes as one number: utility classes make this text longer than the page's own.
    pub fn of(class: &str) -> Self {
        const LOWER_CASE: u8 = 0x20;
        let bytes = &class.as_bytes()[..class.len().min(MAX_CLASS_BYTES)];
        let (mut clues, mut window) = (Self::empty(), 0u32);
        for (at, &byte) in bytes.iter().enumerate() {
            window = window << 8 | u32::from(byte | LOWER_CASE);
            let then = |rest: &str| {
                bytes[at + 1..].get(..rest.len()).is_some_and(|next| next.eq_ignore_ascii_case(rest.as_bytes()))
            };
            let starts_word = || at < 4 || !bytes[at - 4].is_ascii_alphabetic() || bytes[at - 3].is_ascii_uppercase();
            let clue = match &window.to_be_bytes() {
                b"auth" if then("or") && !then("ori") => Self::AUTHOR,
                b"auto" if then("r") && starts_word() => Self::AUTHOR,
                b"byli" => Self::AUTHOR,
                b"writ" if then("er") && starts_word() => Self::AUTHOR,
                b"user" => Self::USER,
                b"crea" if then("tor") => Self::USER,
                b"name" => Self::NAME,
                b"pdat" | b"modi" => Self::MODIFIED,
                b"date" | b"time" | b"publ" | b"meta" => Self::DATE,
                b"post" if then("ed") => Self::DATE,
                b"comm" if then("ent") => Self::ELSEWHERE,
                b"rela" if then("ted") => Self::ELSEWHERE,
                b"revi" if then("ew") && starts_word() => Self::ELSEWHERE,
                b"test" if then("imon") => Self::ELSEWHERE,
                b"quot" | b"capt" => Self::ELSEWHERE,
                _ => continue,
            };
            clues |= clue;
        }
        clues
    }

    /// The clues in an element's `class`, `itemprop` and `data-testid`.
    pub fn at(view: &View<'_>, index: ItemId) -> Self {
        let item = &view.items[index];
        if item.tag == Tag::None {
            return Self::default();
        }
        let names = ["itemprop", "data-testid"].into_iter().take_while(|_| item.is(Marks::HAS_ROLE));
        let values = names.filter_map(|name| view.node(index).attribute(name));
        values.fold(Self::of(item.text), |clues, value| clues | Self::of(&value))
    }
}

/// The part of the page that a byline or dateline may be in.
pub(super) struct Vicinity<'v> {
    view: &'v View<'v>,
    /// The headline, or without one the start of the main part.
    pub anchor: ItemId,
    pub before: Span<ItemId>,
    pub after: Span<ItemId>,
}

impl<'v> Vicinity<'v> {
    pub fn of(view: &'v View<'v>, headline: Option<ItemId>) -> Self {
        let first = |tag: Tag| view.ids().find(|&index| view.items[index].tag == tag);
        let anchor = headline.or_else(|| first(Tag::Main)).or_else(|| first(Tag::Article)).unwrap_or_default();
        let start = headline.map_or(anchor, |headline| view.end(headline));
        let mut following = start.to(view.items.end().min(start + REACH_AFTER.items));
        let (limit, size) = (following.end, view.size_before(start));
        let end = following.find(|&index| view.size_before(index) - size > REACH_AFTER.size).unwrap_or(limit);
        let mut preceding = anchor.saturating_sub(REACH_BEFORE.items).to(anchor);
        let from = preceding.find(|&index| view.size_before(anchor) - view.size_before(index) <= REACH_BEFORE.size);
        Self { view, anchor, before: from.unwrap_or(anchor).to(anchor), after: start.to(end) }
    }

    /// The items after the headline, then those before it.
    pub fn items(&self) -> impl Iterator<Item = ItemId> + use<> {
        self.after.chain(self.before.rev())
    }

    /// The [`items`](Self::items) that are no more than `size` characters after the headline.
    pub fn within(&self, size: u32) -> impl Iterator<Item = ItemId> {
        let start = self.view.size_before(self.after.start);
        let after = self.after.take_while(move |&index| self.view.size_before(index) - start <= size);
        after.chain(self.before.rev())
    }

    /// Whether the item is in a part of the page that speaks of other pages or for other people.
    pub fn is_elsewhere(&self, index: ItemId) -> bool {
        let view = self.view;
        let apart = [index].into_iter().chain(view.ancestors(index)).take_while(|&up| !view.holds(up, self.anchor));
        apart.take(NEAR_ANCESTORS).any(|up| {
            matches!(view.items[up].tag, Tag::Nav | Tag::Blockquote | Tag::Figcaption)
                || (view.size(up) * 2 < view.total_size() && Clues::at(view, up).intersects(Clues::ELSEWHERE))
                || self.is_teaser(up)
        })
    }

    /// Whether the element is a card for another page: small, with a heading that links there.
    fn is_teaser(&self, index: ItemId) -> bool {
        let view = self.view;
        let leads_away = |near: ItemId| {
            view.items[near].tag == Tag::A && view.node(near).attribute("href").is_some_and(|href| !href.contains('#'))
        };
        let is_linked_title = |heading: ItemId| {
            view.items[heading].tag.is_heading()
                && view.size(heading) >= MIN_TEASER_TITLE_SIZE
                && !view.holds(heading, self.anchor)
                && !Clues::at(view, heading).intersects(Clues::AUTHOR | Clues::NAME)
                && view.descendants(heading).take(3).chain(view.ancestors(heading).take(3)).any(leads_away)
        };
        view.descendants(index).len() <= MAX_TEASER_ITEMS && view.descendants(index).any(is_linked_title)
    }

    /// The items past the vicinity, where a signature or an author's box may be.
    pub fn beyond(&self) -> Span<ItemId> {
        self.after.end.to(self.view.items.end().min(self.after.end + MAX_ITEMS_BEYOND))
    }

    /// The shown text from an item onwards, with a space between elements, cut after about `bytes`.
    pub fn text_from(&self, index: ItemId, bytes: usize) -> String {
        /// Enough for a label, an avatar and an icon between two words.
        const MAX_ITEMS: usize = 40;
        let mut text = String::new();
        for item in
            self.view.items[index.to(self.view.items.end())].iter().take(MAX_ITEMS).filter(|item| item.is(Marks::TEXT))
        {
            let part = item.text.trim();
            let end = (0..=part.len().min(bytes)).rev().find(|&end| part.is_char_boundary(end)).unwrap_or(0);
            if end > 0 {
                text.extend([&part[..end], " "]);
            }
            if text.len() >= bytes {
                break;
            }
        }
        crate::base::text::collapse(&text)
    }

    /// The size of the block that the item's text runs in, to tell a dateline from a sentence.
    pub fn line_size(&self, index: ItemId) -> u32 {
        let view = self.view;
        let is_break = |&near: &ItemId| view.items[near].is(Marks::BLOCK) || view.items[near].tag == Tag::Br;
        let block = view.ancestors(index).find(is_break).unwrap_or_default();
        let start = block.to(index).rev().take(REACH_BEFORE.items).find(is_break).unwrap_or(block);
        let end = (index + 1).to(view.end(block)).take(REACH_BEFORE.items).find(is_break).unwrap_or(view.end(block));
        view.size_before(end) - view.size_before(start)
    }
}
