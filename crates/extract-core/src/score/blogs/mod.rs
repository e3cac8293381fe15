//! A blog's links page, archive, guestbook, feed of short posts, and pages of posts.
//!
//! No public data labels these kinds, so rules find them: by shape alone if it is unmistakable, else with a name.
//! A post is none of them, whatever its shape.

mod names;
mod shapes;

use names::Naming;
use shapes::Parts;
pub(crate) use shapes::is_marked_title;

use super::frame::{self, is_frame};
use crate::base::ids::{IdVec, Span};
use crate::lexicon::blogs::{ENGINES, NAMES};
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::segment::{Layout, SegmentId};
use crate::types::Kind;
use crate::view::ItemId;

/// A segment longer than this is a paragraph of an article.
const PARAGRAPH_LEN: u32 = 280;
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

/// A special page, with where its entries are.
pub(crate) struct Special {
    pub kind: Kind,
    pub entries: Span<SegmentId>,
    /// By segment: whether it is outside the site's frame.
    pub inside: IdVec<SegmentId, bool>,
    /// The links of a links page or an archive that have no text of their own.
    pub bare_links: Vec<ItemId>,
}

impl Special {
    /// `learned` is the model's best guess, and `given` a kind that the caller knows the page to be.
    pub(super) fn find(
        layout: &Layout<'_, '_>,
        metadata: &Metadata,
        learned: Kind,
        given: Option<Kind>,
    ) -> Option<Self> {
        let is_blog = metadata
            .declared_types
            .iter()
            .filter_map(|declared| declared.strip_prefix("generator:"))
            .any(|engine| ENGINES.has(engine));
        let is_shop = matches!(learned, Kind::Product | Kind::Collection)
            && layout.segments.iter().any(|segment| segment.prose.has_currency);
        let declares = |name: &str| metadata.declared_types.iter().any(|declared| declared == name);
        let (is_story, is_wordpress) = (declares("newsarticle"), declares("generator:wordpress"));
        let may_be_blog = !metadata.feeds.is_empty() || layout.len() <= MAX_UNNAMED_SEGMENTS / 2 || is_wordpress;
        let Naming { mut named, is_post, is_index, is_titled_post, is_standing } = Naming::of(layout, metadata);
        if let Some(given) = given {
            named = vec![given];
        } else if is_shop
            || (is_post && !is_index && named.is_empty())
            || frame::is_all(layout)
            || (named.is_empty() && !is_blog && (layout.len() > MAX_UNNAMED_SEGMENTS || is_story || !may_be_blog))
        {
            return None;
        }
        let main = frame::main(layout);
        // What comes before the main element is the site's, whatever it is called.
        let start = main.map_or(layout.ids().start, |main| layout.segments_in(main.item).start);
        let inside: IdVec<SegmentId, bool> = layout.ids().map(|index| !is_frame(layout, main, index)).collect();
        let body: IdVec<SegmentId, bool> =
            layout.ids().map(|index| index >= start && inside[index] && !is_comment(layout, index)).collect();
        let parts = Parts::of(layout, &body);
        let len_of = |test: &dyn Fn(SegmentId) -> bool| {
            layout
                .ids()
                .filter(|&index| body[index] && test(index))
                .map(|index| i64::from(layout.segments[index].weighted_len))
                .sum::<i64>()
        };
        let body_len = len_of(&|_| true);
        let is_prose = len_of(&|index| layout.segments[index].weighted_len > PARAGRAPH_LEN) * 2 > body_len;

        let fit = |kind: Kind, entries: &[Span<SegmentId>], demand: &Demand| {
            let span =
                entries.iter().map(|entry| entry.start).min()?.to(entries.iter().map(|entry| entry.end).max()?);
            let spanned = len_of(&|index| span.contains(index));
            let own: i64 = entries.iter().map(|&entry| layout.weighted_len.over(entry)).sum();
            // Only a post has a tag or a category of its own, outside the entries.
            let is_filed = || {
                let is_own = |index: SegmentId| body[index] && !span.contains(index) && names::is_topic(layout, index);
                !is_index && !declares("og:website") && layout.ids().any(is_own)
            };
            let may_be = match kind {
                Kind::Listing => !is_titled_post && (is_index || !is_post),
                Kind::Feed if named.contains(&kind) => !is_filed(),
                _ if named.contains(&kind) => !is_prose,
                Kind::Archive => !is_prose && (is_index || !is_post) && !(is_titled_post && is_filed()),
                _ => !(is_prose || is_post || is_titled_post || is_filed()),
            };
            // A post's licence and its author are two links already.
            let least = if is_post && !is_index { UNNAMED.entries } else { demand.entries };
            let fits = may_be
                && entries.len() >= least
                && spanned * 100 >= body_len * demand.spanned
                && own * 100 >= spanned * demand.own;
            // The caller's word is enough, except for a listing: most are not a blog's.
            let fits = given.map_or(fits, |given| given == kind && (fits || kind != Kind::Listing));
            fits.then_some((kind, span))
        };
        let demand = |kind: Kind| if named.contains(&kind) { &NAMED } else { &UNNAMED };
        let links = shapes::friend_links(layout, &body, metadata, !named.contains(&Kind::Links));
        let link_entries: Vec<_> = links.iter().map(|&(_, segments)| segments).collect();
        let guestbook = || {
            let is_named = named.contains(&Kind::Guestbook);
            // A manual's "Messages" are no guestbook.
            let is_called_so = body_len <= MAX_INVITATION_LEN
                && metadata.title.as_ref().is_some_and(|title| NAMES[0].phrases.is_in(title));
            let may_be = !is_prose && (learned != Kind::Documentation || is_called_so);
            // A page that stands apart from the posts, and says next to nothing, is there for its comments.
            let is_for_comments = || {
                let comments = layout.ids().filter(|&index| inside[index] && is_comment(layout, index));
                let (count, len) =
                    comments.fold((0, 0), |(count, len), at| (count + 1, len + layout.weighted_len.at(at)));
                is_standing
                    && (is_blog || is_wordpress)
                    && body_len <= MAX_INVITATION_LEN
                    && count >= UNNAMED.entries
                    && len >= body_len * MIN_COMMENT_RATIO
            };
            let fits = given.map_or_else(|| may_be && (is_named || is_for_comments()), |_| is_named);
            fits.then_some((Kind::Guestbook, start.to(layout.end())))
        };
        let feed = || {
            let posts = shapes::short_posts(layout, &body, &parts, named.contains(&Kind::Feed));
            let is_thread = !named.contains(&Kind::Feed)
                && ((learned == Kind::Forum && !is_blog) || shapes::has_several_speakers(layout, &posts));
            // An article's schedule has this shape too, so it takes a name.
            let written_out = || named.contains(&Kind::Feed).then(|| shapes::dated_lines(layout, &body));
            let found = fit(Kind::Feed, &posts, demand(Kind::Feed)).filter(|_| !is_thread);
            found.or_else(|| fit(Kind::Feed, &written_out()?, &NAMED)).or_else(|| {
                // Some themes make a feed of the owner's own comments on a page.
                let posts = named.contains(&Kind::Feed).then(|| shapes::short_posts(layout, &inside, &parts, false))?;
                let span = posts.first()?.start.to(posts.last()?.end);
                let fits = body_len <= MAX_INVITATION_LEN
                    && is_comment(layout, span.start)
                    && !shapes::has_several_speakers(layout, &posts);
                fits.then_some((Kind::Feed, span))
            })
        };
        let posts = || {
            let is_named = named.contains(&Kind::Archive);
            let cards = if is_blog || is_named { shapes::titled_cards(layout, &parts) } else { Vec::new() };
            let len: i64 = cards.iter().map(|&card| layout.weighted_len.over(card)).sum();
            let is_bare = len <= MAX_ARCHIVED_LEN * cards.len() as i64;
            let kind = if is_bare || given == Some(Kind::Archive) { Kind::Archive } else { Kind::Listing };
            let titles = || shapes::dated_titles(layout, &body, &parts, is_named);
            let titles_demand = if is_named && is_index { &MONTH } else { demand(Kind::Archive) };
            fit(kind, &cards, if is_index { &INDEX } else { &UNNAMED })
                .filter(|_| is_blog || kind == Kind::Archive)
                .or_else(|| fit(Kind::Archive, &titles(), titles_demand))
        };
        // An article that recommends sites says more about them than a links page does.
        let leeway = if learned == Kind::Article && !named.contains(&Kind::Links) { 1 } else { 2 };
        let full = demand(Kind::Links);
        // Bare names weigh next to nothing beside the rules for joining them.
        let is_plain = named.contains(&Kind::Links)
            && shapes::friend_links(layout, &body, metadata, true).len() >= UNNAMED.entries;
        let spanned = if is_plain { 0 } else { full.spanned / leeway };
        let links_demand = Demand { spanned, own: full.own / leeway, ..*full };
        let (kind, entries) =
            fit(Kind::Links, &link_entries, &links_demand).or_else(posts).or_else(feed).or_else(guestbook)?;
        let view = layout.view;
        let covers_entry = |&item: &ItemId| {
            let around = layout.segments_in(view.parent(item));
            view.items[item].tag == Tag::A
                && view.end(item) == item + 1
                && !around.is_empty()
                && entries.contains(around.start)
        };
        let bare_links = match kind {
            Kind::Links => links.into_iter().map(|(link, _)| link).filter(|&link| view.size(link) == 0).collect(),
            Kind::Archive => view.ids().filter(covers_entry).collect(),
            _ => Vec::new(),
        };
        Some(Self { kind, entries, inside, bare_links })
    }
}

pub(crate) fn is_comment(layout: &Layout<'_, '_>, index: SegmentId) -> bool {
    layout.scope_of(index).is_within(Purpose::Comments, u8::MAX)
}
