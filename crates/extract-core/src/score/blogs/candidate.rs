//! Tries a page for each special kind: whether its entries come to enough, given what the page is called.

use super::is_comment;
use super::names::{self, Naming};
use super::shapes::{self, Parts};
use crate::base::ids::{IdVec, Span};
use crate::lexicon::blogs::{ENGINES, NAMES};
use crate::metadata::Metadata;
use crate::score::frame::{self, is_frame};
use crate::segment::{Layout, SegmentId, Sums};
use crate::types::Kind;

/// A segment longer than this is a paragraph of an article.
const PARAGRAPH_LEN: i64 = 280;
/// A guestbook's own text is an invitation, shorter than this.
const MAX_INVITATION_LEN: i64 = 500;
/// A page with more segments than this is only taken for one of these kinds if it is named so, or says it is a blog's.
const MAX_UNNAMED_SEGMENTS: usize = 120;
/// An archive's entries are shorter than this on average. Longer ones have some of the post's text.
const MAX_ARCHIVED_LEN: i64 = 80;
/// A page that is not named as a guestbook needs this many times more text in its comments than of its own.
const MIN_COMMENT_RATIO: i64 = 2;

/// What a kind's entries must come to. A links page gets half the percentages, since its mottoes and its rules for
/// joining are not entries.
struct Demand {
    entries: usize,
    /// The part of the page's own text from the first entry to the last, in percent.
    spanned: i64,
    /// The entries' own part of that. Entries scattered through other text are an article's links and dates.
    own: i64,
}

const NAMED: Demand = Demand { entries: 2, spanned: 35, own: 45 };
const UNNAMED: Demand = Demand { entries: 4, spanned: 80, own: 70 };
/// An archive by name and by address may be that of a month with one post.
const MONTH: Demand = Demand { entries: 1, ..NAMED };
/// A home page has banners and featured posts beside its list.
const INDEX: Demand = Demand { entries: 2, spanned: 60, own: 70 };

/// A kind, with the segments from its first entry to its last.
type Found = Option<(Kind, Span<SegmentId>)>;

pub(super) struct Candidate<'a> {
    layout: &'a Layout<'a, 'a>,
    metadata: &'a Metadata,
    learned: Kind,
    given: Option<Kind>,
    naming: Naming,
    /// A blog's engine made it.
    is_blog: bool,
    /// What comes before the main element is the site's, whatever it is called.
    start: SegmentId,
    /// By segment: whether it is outside the site's frame, and whether it is also the page's own and no comment.
    pub inside: IdVec<SegmentId, bool>,
    pub body: IdVec<SegmentId, bool>,
    body_len: Sums,
    /// Most of the body is in long paragraphs.
    is_prose: bool,
    parts: Parts,
}

impl<'a> Candidate<'a> {
    /// `None` for a page that can be none of the kinds.
    pub fn of(layout: &'a Layout<'a, 'a>, metadata: &'a Metadata, learned: Kind, given: Option<Kind>) -> Option<Self> {
        let is_blog = metadata.generators().any(|engine| ENGINES.has(engine));
        let is_shop = matches!(learned, Kind::Product | Kind::Collection)
            && layout.segments.iter().any(|segment| segment.prose.has_currency);
        let may_be_blog = layout.len() <= MAX_UNNAMED_SEGMENTS
            && !metadata.declares("newsarticle")
            && (!metadata.feeds.is_empty()
                || layout.len() <= MAX_UNNAMED_SEGMENTS / 2
                || metadata.declares("generator:wordpress"));
        let mut naming = Naming::of(layout, metadata);
        if let Some(given) = given {
            naming.named = vec![given];
        } else if is_shop
            || (naming.named.is_empty() && (naming.is_only_post() || !(is_blog || may_be_blog)))
            || frame::is_all(layout)
        {
            return None;
        }
        let main = frame::main(layout);
        let start = main.map_or(layout.ids().start, |main| layout.segments_in(main.item).start);
        let inside: IdVec<SegmentId, bool> = layout.ids().map(|index| !is_frame(layout, main, index)).collect();
        let body: IdVec<SegmentId, bool> =
            layout.ids().map(|index| index >= start && inside[index] && !is_comment(layout, index)).collect();
        let body_len = Sums::of(layout.ids().map(|index| layout.weighted_len.at(index) * i64::from(body[index])));
        let paragraphs = layout.ids().map(|index| body_len.at(index)).filter(|&len| len > PARAGRAPH_LEN);
        let is_prose = paragraphs.sum::<i64>() * 2 > body_len.total();
        let parts = Parts::of(layout, &body);
        Some(Self { layout, metadata, learned, given, naming, is_blog, start, inside, body, body_len, is_prose, parts })
    }

    pub fn is_named(&self, kind: Kind) -> bool {
        self.naming.named.contains(&kind)
    }

    fn demand(&self, kind: Kind) -> &'static Demand {
        if self.is_named(kind) { &NAMED } else { &UNNAMED }
    }

    fn has_only_invitation(&self) -> bool {
        self.body_len.total() <= MAX_INVITATION_LEN
    }

    fn fit(&self, kind: Kind, entries: &[Span<SegmentId>], demand: &Demand) -> Found {
        let span = entries.iter().map(|entry| entry.start).min()?.to(entries.iter().map(|entry| entry.end).max()?);
        let spanned = self.body_len.over(span);
        let own: i64 = entries.iter().map(|&entry| self.layout.weighted_len.over(entry)).sum();
        // A post's licence and its author are two links already.
        let least = if self.naming.is_only_post() { UNNAMED.entries } else { demand.entries };
        let fits = self.may_be(kind, span)
            && entries.len() >= least
            && spanned * 100 >= self.body_len.total() * demand.spanned
            && own * 100 >= spanned * demand.own;
        // The caller's word is enough, except for a listing: most are not a blog's.
        let fits = self.given.map_or(fits, |given| given == kind && (fits || kind != Kind::Listing));
        fits.then_some((kind, span))
    }

    /// Whether nothing says that the page is a post with entries in it.
    fn may_be(&self, kind: Kind, entries: Span<SegmentId>) -> bool {
        let Naming { is_post, is_index, is_titled_post, .. } = self.naming;
        // Only a post has a tag or a category of its own, outside the entries.
        let is_filed = || {
            let is_own =
                |index: SegmentId| self.body[index] && !entries.contains(index) && names::is_topic(self.layout, index);
            !is_index && !self.metadata.declares("og:website") && self.layout.ids().any(is_own)
        };
        let is_ruled_out = match kind {
            Kind::Listing => is_titled_post || self.naming.is_only_post(),
            Kind::Feed if self.is_named(kind) => is_filed(),
            _ if self.is_named(kind) => self.is_prose,
            Kind::Archive => self.is_prose || self.naming.is_only_post() || (is_titled_post && is_filed()),
            _ => self.is_prose || is_post || is_titled_post || is_filed(),
        };
        !is_ruled_out
    }

    pub fn links(&self, entries: &[Span<SegmentId>]) -> Found {
        let (is_named, full) = (self.is_named(Kind::Links), self.demand(Kind::Links));
        // An article that recommends sites says more about them than a links page does.
        let leeway = if self.learned == Kind::Article && !is_named { 1 } else { 2 };
        // Bare names weigh next to nothing beside the rules for joining them.
        let is_plain =
            is_named && shapes::friend_links(self.layout, &self.body, self.metadata, true).len() >= UNNAMED.entries;
        let spanned = if is_plain { 0 } else { full.spanned / leeway };
        self.fit(Kind::Links, entries, &Demand { spanned, own: full.own / leeway, ..*full })
    }

    /// An archive, or a listing if the entries have some of their posts' text.
    pub fn posts(&self) -> Found {
        let (layout, is_named, is_index) = (self.layout, self.is_named(Kind::Archive), self.naming.is_index);
        let cards = if self.is_blog || is_named { shapes::titled_cards(layout, &self.parts) } else { Vec::new() };
        let len: i64 = cards.iter().map(|&card| layout.weighted_len.over(card)).sum();
        let is_bare = len <= MAX_ARCHIVED_LEN * cards.len() as i64;
        let kind = if is_bare || self.given == Some(Kind::Archive) { Kind::Archive } else { Kind::Listing };
        let titles = || shapes::dated_titles(layout, &self.body, &self.parts, is_named);
        let titles_demand = if is_named && is_index { &MONTH } else { self.demand(Kind::Archive) };
        self.fit(kind, &cards, if is_index { &INDEX } else { &UNNAMED })
            .filter(|_| self.is_blog || kind == Kind::Archive)
            .or_else(|| self.fit(Kind::Archive, &titles(), titles_demand))
    }

    pub fn feed(&self) -> Found {
        let (layout, is_named) = (self.layout, self.is_named(Kind::Feed));
        let posts = shapes::short_posts(layout, &self.body, &self.parts, is_named);
        let found = self.fit(Kind::Feed, &posts, self.demand(Kind::Feed));
        if !is_named {
            let is_thread =
                (self.learned == Kind::Forum && !self.is_blog) || shapes::has_several_speakers(layout, &posts);
            return found.filter(|_| !is_thread);
        }
        // An article's schedule is dated lines too, so they take a name.
        found.or_else(|| self.fit(Kind::Feed, &shapes::dated_lines(layout, &self.body), &NAMED)).or_else(|| {
            // Some themes make a feed of the owner's own comments on a page.
            let posts = shapes::short_posts(layout, &self.inside, &self.parts, false);
            let span = posts.first()?.start.to(posts.last()?.end);
            let fits = self.has_only_invitation()
                && is_comment(layout, span.start)
                && !shapes::has_several_speakers(layout, &posts);
            fits.then_some((Kind::Feed, span))
        })
    }

    pub fn guestbook(&self) -> Found {
        let (layout, is_named) = (self.layout, self.is_named(Kind::Guestbook));
        // A manual's "Messages" are no guestbook.
        let is_called_so = self.has_only_invitation()
            && self.metadata.title.as_ref().is_some_and(|title| NAMES[0].phrases.is_in(title));
        let may_be = !self.is_prose && (self.learned != Kind::Documentation || is_called_so);
        // A page that stands apart from the posts, and says next to nothing, is there for its comments.
        let is_for_comments = || {
            let comments = layout.ids().filter(|&index| self.inside[index] && is_comment(layout, index));
            let (count, len) = comments.fold((0, 0), |(count, len), at| (count + 1, len + layout.weighted_len.at(at)));
            self.naming.is_standing
                && (self.is_blog || self.metadata.declares("generator:wordpress"))
                && self.has_only_invitation()
                && count >= UNNAMED.entries
                && len >= self.body_len.total() * MIN_COMMENT_RATIO
        };
        let fits = self.given.map_or_else(|| may_be && (is_named || is_for_comments()), |_| is_named);
        fits.then_some((Kind::Guestbook, self.start.to(layout.end())))
    }
}
