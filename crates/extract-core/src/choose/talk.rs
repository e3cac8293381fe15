//! Divides a thread or a section of comments into what each person said.

use super::threads::{self, Posts};
use super::{Choice, MIN_PARAGRAPH_LEN, comments, speakers};
use crate::base::ids::{IdVec, Span};
use crate::lexicon::dates::AGO;
use crate::lexicon::purposes::Purpose;
use crate::metadata::date_among;
use crate::parse::Tag;
use crate::score::turns::{MAX_BYLINE_LEN, NAME_DEPTH, leads_to_profile, names_speaker};
use crate::segment::{Scope, SegmentId, Sums};
use crate::types::Kind;
use crate::view::{ItemId, Marks, View};

const MAX_NAME_SIZE: u32 = 60;
/// A linked line this short is a button, unless it is a paragraph.
const MAX_BUTTON_LEN: u32 = 24;
/// `says:` or `wrote:`.
const MAX_VERB_SIZE: u32 = 6;
/// A name stands among the first items of its line, even after an avatar and some icons.
const MAX_ITEMS_BEFORE_NAME: usize = 24;
/// A post names its speaker within this many lines of its start, or else the name is that of someone else.
const MAX_LINES_BEFORE_NAME: usize = 24;

pub(crate) struct Talk {
    /// In order, and apart.
    pub turns: Vec<Turn>,
    /// Whether an item is part of what was said, and not a name, a date or a button.
    pub is_said: IdVec<ItemId, bool>,
}

pub(crate) struct Turn {
    /// All that belongs to it, without the replies to it.
    pub items: Span<ItemId>,
    pub speaker: Option<ItemId>,
}

impl Choice<'_> {
    /// A forum's posts, or any other page's comments.
    pub fn talk(&self) -> Talk {
        let mut talk = if self.kind == Kind::Forum { self.thread() } else { self.remarks() };
        talk.turns.retain(|turn| !turn.items.is_empty());
        let mut end = ItemId::FIRST;
        for turn in &talk.turns {
            talk.is_said[end.min(turn.items.start).to(turn.items.start)].fill(false);
            end = turn.items.end;
            turn.speaker.into_iter().for_each(|name| talk.is_said[self.layout.view.subtree(name)].fill(false));
        }
        talk.is_said[end.to(self.layout.view.items.end())].fill(false);
        talk
    }

    fn thread(&self) -> Talk {
        let (view, names) = (self.layout.view, speakers::speakers(self));
        let mut is_said = view.items.table(false);
        self.body_items().into_iter().for_each(|range| is_said[range].fill(true));
        let in_post = &Posts::of(self).in_post;
        let bylines = self.all_kept().filter(|&index| !in_post[index] && self.is_byline(index));
        names.iter().copied().chain(bylines).for_each(|index| is_said[self.segment(index).items()].fill(false));

        let owner = |place: usize| self.segment(names[place]).owner;
        let speaker =
            |index: SegmentId| self.named_in(index).unwrap_or_else(|| narrowed(view, self.segment(index).owner));
        let top = self.layout.headline.map_or(ItemId::FIRST, |headline| self.segment(headline.start).start);
        let mut starts = vec![(ItemId::FIRST, None)];
        if names.len() < 2 {
            starts.extend(threads::openings(self).into_iter().map(|start| (start, None)));
            starts[0].1 = names.first().map(|&name| speaker(name));
        } else {
            // A post starts at the largest element that holds its speaker and no other.
            starts.extend((0..names.len()).map(|place| {
                let other = owner(if place == 0 { 1 } else { place - 1 });
                let own = view.ancestors(owner(place)).take_while(|&up| !view.holds(up, other)).last();
                (own.unwrap_or(self.segment(names[place]).start), Some(speaker(names[place])))
            }));
            // The post that opens a thread may have a markup of its own.
            let mut before = self.all_kept().take_while(|&index| self.segment(index).start < starts[1].0);
            if !before.any(|index| self.len(index) >= MIN_PARAGRAPH_LEN && !self.tag(index).is_heading()) {
                starts.remove(0);
            }
        }
        if starts[0].0 == ItemId::FIRST && starts.get(1).is_none_or(|second| top < second.0) {
            starts[0].0 = top;
        }
        let mut turns = turns(starts.into_iter().map(|(start, name)| (start.to(view.items.end()), name)));
        for turn in turns.iter_mut().filter(|turn| turn.speaker.is_none()) {
            turn.speaker = self.stray_name(turn.items, &mut is_said);
        }
        Talk { turns, is_said }
    }

    /// A name in a post whose markup is unlike the others', or in a thread whose speakers have no common markup.
    fn stray_name(&self, post: Span<ItemId>, is_said: &mut IdVec<ItemId, bool>) -> Option<ItemId> {
        let (layout, view, in_post) = (self.layout, self.layout.view, &Posts::of(self).in_post);
        let inside = layout.segments_in(post.start).start.to(layout.end());
        let mut lines = inside.take_while(|&index| self.segment(index).first < post.end).take(MAX_LINES_BEFORE_NAME);
        let (line, name) = lines.find_map(|index| {
            let is_line = !in_post[index] && self.len(index) <= MAX_BYLINE_LEN;
            let is_profile = |&item: &ItemId| view.size(item) > 1 && leads_to_profile(view, item);
            let linked = || view.search(self.segment(index).items()).find(is_profile);
            Some((index, is_line.then(|| self.named_in(index).or_else(linked))??))
        })?;
        is_said[self.segment(line).items()].fill(false);
        Some(name)
    }

    fn remarks(&self) -> Talk {
        let (layout, view) = (self.layout, self.layout.view);
        // By scope: the share of the page that the section of comments around it has, or 0 outside any.
        let mut sections = layout.scopes.table(0);
        for (index, scope) in layout.scopes.entries() {
            let opens = scope.purposes.has(Purpose::Comments)
                && !scope.purposes.has(Purpose::Related)
                && !scope.is_within(Purpose::Sidebar, 128)
                && view.items[scope.item].is(Marks::BLOCK)
                && self.metadata.headline.is_none_or(|headline| headline < scope.item);
            sections[index] = sections[scope.parent].max(u8::from(opens) * scope.share);
        }
        let section = |index: SegmentId| sections[self.segment(index).scope];
        let is_open =
            |index: SegmentId| section(index) > 0 && !layout.scope_of(index).is_within(Purpose::Form, section(index));
        let mut names: IdVec<SegmentId, _> =
            layout.ids().map(|index| is_open(index).then(|| self.named_in(index))?).collect();
        let mut boxes: Vec<(Span<ItemId>, Option<ItemId>)> = Vec::new();
        if names.iter().all(Option::is_none) {
            let mut end = ItemId::FIRST;
            for (_, scope) in layout.scopes.entries().filter(|&(index, _)| sections[index] > 0) {
                let item = &view.items[scope.item];
                let is_classed = item.is(Marks::BLOCK) && item.text.split(' ').any(|class| class == "comment");
                if is_classed || (matches!(item.tag, Tag::Li | Tag::Article) && scope.item >= end) {
                    let name = leading_name(view, scope.item);
                    names[layout.segments_in(scope.item).start.min(layout.end() - 1)] = name;
                    boxes.push((view.subtree(scope.item), name));
                    end = end.max(item.end);
                }
            }
        }
        let says = |index: SegmentId| {
            is_open(index)
                && comments::is_said(layout, index, section(index))
                && !(self.is_link(index) && self.len(index) <= MAX_BUTTON_LEN && self.tag(index) != Tag::P)
                && names[index].map_or_else(|| !self.is_byline(index), |name| self.goes_on_after(index, name))
        };
        let said = Sums::of(layout.ids().map(|index| says(index).into()));
        if boxes.is_empty() {
            boxes = self.boxes_around(&names, &said);
        }

        let mut is_said = view.items.table(false);
        for index in layout.ids().filter(|&index| said.at(index) > 0) {
            // Pictures may stand between two paragraphs.
            let before = index.previous().filter(|&before| said.at(before) > 0).map(|before| self.segment(before).end);
            is_said[before.unwrap_or(self.segment(index).start).to(self.segment(index).end)].fill(true);
        }
        Talk { turns: turns(boxes.into_iter()), is_said }
    }

    /// Each comment is the smallest element that holds a name and something said.
    fn boxes_around(
        &self,
        names: &IdVec<SegmentId, Option<ItemId>>,
        said: &Sums,
    ) -> Vec<(Span<ItemId>, Option<ItemId>)> {
        let (layout, view) = (self.layout, self.layout.view);
        let (mut boxes, mut last) = (Vec::new(), None::<(SegmentId, ItemId)>);
        for (index, name) in names.entries().filter_map(|(index, name)| Some((index, (*name)?))) {
            let Some(around) = view.ancestors(name).find(|&up| said.over(layout.segments_in(up)) > 0) else { continue };
            let start = match last {
                Some((_, name)) if name < around => around,
                None => around,
                // Whom the comment answers.
                Some((before, _)) if said.over(before.to(index)) == 0 => continue,
                Some(_) => self.segment(index).start,
            };
            boxes.push((start.to(view.end(around)), Some(name)));
            last = Some((index, name));
        }
        boxes
    }

    /// Whether a segment is a date, a rank or the like.
    fn is_byline(&self, index: SegmentId) -> bool {
        let (layout, segment) = (self.layout, self.segment(index));
        let is_small_byline = |scope: &Scope| {
            (scope.purposes.has(Purpose::Byline) || scope.purposes.has(Purpose::Profile))
                && !matches!(layout.view.items[scope.item].tag, Tag::Li | Tag::Article)
                && layout.weighted_len.over(layout.segments_in(scope.item)) <= 2 * i64::from(MAX_BYLINE_LEN)
        };
        let has_date =
            || date_among(layout.view, segment.items(), Some("en-US")).is_some() || AGO.is_in(&layout.text(index));
        let is_sentence = self.tag(index) == Tag::P && segment.links == 0 && segment.words().len() > 6;
        self.len(index) <= MAX_BYLINE_LEN
            && (layout.scopes_around(index).take(NAME_DEPTH).any(is_small_byline) || (!is_sentence && has_date()))
    }

    /// Whether the line that has a speaker's name also has what they said.
    fn goes_on_after(&self, index: SegmentId, name: ItemId) -> bool {
        let (view, segment) = (self.layout.view, self.segment(index));
        let size = view.size_before(segment.end) - view.size_before(segment.start);
        size > view.size(name) + MAX_VERB_SIZE && !self.is_byline(index)
    }

    /// The element in or around a segment that says it holds a speaker's name.
    fn named_in(&self, index: SegmentId) -> Option<ItemId> {
        let (layout, view, segment) = (self.layout, self.layout.view, self.segment(index));
        let around = view.ancestors(segment.first).take(NAME_DEPTH);
        let is_name = |&item: &ItemId| {
            (1..=MAX_NAME_SIZE).contains(&view.size(item))
                && layout.segments_in(item).len() <= 1
                && names_speaker(view, item)
        };
        let is_quoted =
            || view.ancestors(segment.first).take(2 * NAME_DEPTH).any(|up| view.items[up].tag == Tag::Blockquote);
        let name = view.search(segment.items()).chain(around).find(is_name).filter(|_| !is_quoted())?;
        Some(narrowed(view, name))
    }
}

/// Each turn ends where the next starts, if not sooner.
fn turns(boxes: impl Iterator<Item = (Span<ItemId>, Option<ItemId>)>) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    for (items, speaker) in boxes {
        if let Some(last) = turns.last_mut() {
            if items.start < last.items.start {
                continue;
            }
            last.items.end = last.items.end.min(items.start);
        }
        turns.push(Turn { items, speaker });
    }
    turns
}

/// The part of a byline that is the name alone.
fn narrowed(view: &View<'_>, byline: ItemId) -> ItemId {
    // One letter is an avatar's stand-in.
    let parts = |of: ItemId| view.descendants(of).take(MAX_ITEMS_BEFORE_NAME).filter(|&part| view.size(part) > 1);
    let is_set_off = |&part: &ItemId| matches!(view.items[part].tag, Tag::A | Tag::B | Tag::Strong);
    let inner = |&of: &ItemId| {
        let sure = parts(of).find(|&part| names_speaker(view, part) || leads_to_profile(view, part));
        sure.or_else(|| parts(of).find(is_set_off))
    };
    let name = std::iter::successors(Some(byline), inner).take(NAME_DEPTH + 1).last().unwrap_or(byline);
    let first_text = parts(name).find(|&part| view.items[part].is(Marks::TEXT));
    first_text.filter(|_| date_among(view, parts(name), Some("en-US")).is_some()).unwrap_or(name)
}

/// The bold words or the link that a comment opens with.
fn leading_name(view: &View<'_>, comment: ItemId) -> Option<ItemId> {
    let first = view.text_at(view.size_before(comment));
    let mut around = view.ancestors(first).take(NAME_DEPTH).take_while(|&up| up > comment);
    let is_set_off = |tag: Tag| matches!(tag, Tag::A | Tag::B | Tag::Strong) || tag.is_heading();
    let name = around.find(|&up| is_set_off(view.items[up].tag))?;
    (view.size(name) <= MAX_NAME_SIZE && view.size(name) < view.size(comment)).then_some(name)
}
