//! A blog's links page, archive, guestbook and feed of short posts.
//!
//! No public data labels these kinds, so rules find them: by shape alone if it is unmistakable, else with a name.
//! What the model has learned to drop, such as rows of links and comments, is their content.

mod names;
mod shapes;

use super::{Choice, Proposal, comments};
use crate::base::ids::{IdVec, Span};
use crate::base::words::hash;
use crate::lexicon::blogs::ENGINES;
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::segment::{Layout, SegmentId};
use crate::types::Kind;
use crate::view::ItemId;

/// A name such as `has-sidebar` on something with more of the page than this, out of 255, does not describe it.
const MOST_OF_THE_PAGE: u8 = 200;
/// A segment longer than this is a paragraph of an article.
const PARAGRAPH_LEN: u32 = 280;
/// A guestbook's own text is an invitation, shorter than this.
const MAX_INVITATION_LEN: i64 = 500;
/// A page with more segments than this is only taken for one of these kinds if it is named so, or says it is a blog's.
const MAX_UNNAMED_SEGMENTS: usize = 120;
const INVITATIONS: [&str; 14] = [
    "guestbook",
    "guest book",
    "visitors' book",
    "visitors’ book",
    "say hi",
    "say hello",
    "leave a note",
    "leave a message",
    "leave me a",
    "tell us where",
    "留言",
    "留下",
    "写在这里",
    "脚印",
];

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

/// A special page, with where its entries are.
pub(super) struct Special {
    pub kind: Kind,
    entries: Span<SegmentId>,
    /// By segment: whether it is outside the site's frame.
    inside: IdVec<SegmentId, bool>,
    /// The links of a links page or an archive that have no text of their own.
    pub bare_links: Vec<ItemId>,
}

impl Special {
    /// `learned` is the model's best guess, and `given` a kind that the caller knows the page to be.
    pub fn find(layout: &Layout<'_, '_>, metadata: &Metadata, learned: Kind, given: Option<Kind>) -> Option<Self> {
        let named = given.map_or_else(|| names::named_kinds(layout, metadata), |given| vec![given]);
        let is_blog = metadata
            .declared_types
            .iter()
            .filter_map(|declared| declared.strip_prefix("generator:"))
            .any(|engine| ENGINES.has(engine));
        let is_shop = matches!(learned, Kind::Product | Kind::Collection)
            && layout.segments.iter().any(|segment| segment.prose.has_currency);
        let is_story = metadata.declared_types.iter().any(|declared| declared == "newsarticle");
        let may_be_blog = !metadata.feeds.is_empty()
            || layout.len() <= MAX_UNNAMED_SEGMENTS / 2
            || metadata.declared_types.iter().any(|declared| declared == "generator:wordpress");
        if given.is_none()
            && (is_shop
                || super::frame::is_all(layout)
                || (named.is_empty() && !is_blog && (layout.len() > MAX_UNNAMED_SEGMENTS || is_story || !may_be_blog)))
        {
            return None;
        }
        let inside: IdVec<SegmentId, bool> = layout.ids().map(|index| !is_frame(layout, index)).collect();
        let body: IdVec<SegmentId, bool> =
            layout.ids().map(|index| inside[index] && !is_comment(layout, index)).collect();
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
            let fits = entries.len() >= demand.entries
                && spanned * 100 >= body_len * demand.spanned
                && own * 100 >= spanned * demand.own
                && (!is_prose || (kind == Kind::Feed && named.contains(&kind)));
            given.map_or(fits, |given| given == kind).then_some((kind, span))
        };
        let demand = |kind: Kind| if named.contains(&kind) { &NAMED } else { &UNNAMED };
        let links = shapes::friend_links(layout, &body, metadata, !named.contains(&Kind::Links));
        let link_entries: Vec<_> = links.iter().map(|&(_, segments)| segments).collect();
        let guestbook = || {
            let is_named = named.contains(&Kind::Guestbook);
            let may_be = !is_prose && learned != Kind::Documentation;
            let fits =
                given.map_or_else(|| may_be && is_guestbook(layout, metadata, &body, body_len, is_named), |_| is_named);
            fits.then_some((Kind::Guestbook, layout.ids()))
        };
        let feed = || {
            let posts = shapes::short_posts(layout, &body);
            let is_thread = !named.contains(&Kind::Feed)
                && ((learned == Kind::Forum && !is_blog) || shapes::has_several_speakers(layout, &posts));
            fit(Kind::Feed, &posts, demand(Kind::Feed)).filter(|_| !is_thread).or_else(|| {
                // Some themes make a feed of the owner's own comments on a page.
                let posts = named.contains(&Kind::Feed).then(|| shapes::short_posts(layout, &inside))?;
                let span = posts.first()?.start.to(posts.last()?.end);
                let fits = body_len <= MAX_INVITATION_LEN && !shapes::has_several_speakers(layout, &posts);
                fits.then_some((Kind::Feed, span))
            })
        };
        // An article that recommends sites says more about them than a links page does.
        let leeway = if learned == Kind::Article && !named.contains(&Kind::Links) { 1 } else { 2 };
        let full = demand(Kind::Links);
        // Bare names weigh next to nothing beside the rules for joining them.
        let is_plain = named.contains(&Kind::Links)
            && shapes::friend_links(layout, &body, metadata, true).len() >= UNNAMED.entries;
        let spanned = if is_plain { 0 } else { full.spanned / leeway };
        let links_demand = Demand { spanned, own: full.own / leeway, ..*full };
        let (kind, entries) = fit(Kind::Links, &link_entries, &links_demand)
            .or_else(|| fit(Kind::Archive, &shapes::dated_titles(layout, &body), demand(Kind::Archive)))
            .or_else(feed)
            .or_else(guestbook)?;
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

/// Whether a segment is in the site's own menus, header, footer or sidebar, and not in an entry's.
fn is_frame(layout: &Layout<'_, '_>, index: SegmentId) -> bool {
    let scope = layout.scope_of(index);
    let in_entry = || {
        let is_content = |purpose: Purpose| scope.within[Purpose::Content as usize] >= scope.within[purpose as usize];
        let is_sites = layout.is_named(index, 3, &[const { hash("site") }]);
        (is_content(Purpose::Header) && is_content(Purpose::Footer) && !is_sites)
            || layout.groups_around(index).take(3).any(|group| layout.groups[group].repeats > 2)
    };
    scope.is_within_any(&[Purpose::Navigation, Purpose::Sidebar, Purpose::Overlay], MOST_OF_THE_PAGE)
        || (scope.is_within_any(&[Purpose::Header, Purpose::Footer], MOST_OF_THE_PAGE) && !in_entry())
}

fn is_comment(layout: &Layout<'_, '_>, index: SegmentId) -> bool {
    layout.scope_of(index).is_within(Purpose::Comments, u8::MAX)
}

fn is_guestbook(
    layout: &Layout<'_, '_>,
    metadata: &Metadata,
    body: &IdVec<SegmentId, bool>,
    body_len: i64,
    is_named: bool,
) -> bool {
    let first_comment = layout.ids().find(|&index| is_comment(layout, index) && !is_frame(layout, index));
    let invites = |index: SegmentId| {
        let text = layout.text(index).to_lowercase();
        body[index] && INVITATIONS.iter().any(|phrase| text.contains(phrase))
    };
    is_named
        || (body_len <= MAX_INVITATION_LEN
            && metadata.published.is_none()
            && first_comment.is_some_and(|first| SegmentId::FIRST.to(first).any(invites)))
}

pub(super) fn entries(choice: &Choice<'_>) -> Proposal {
    judged(choice, true)
}

pub(super) fn frame(choice: &Choice<'_>) -> Proposal {
    judged(choice, false)
}

/// The segments that the page's kind needs, or those that it rules out.
fn judged(choice: &Choice<'_>, keep: bool) -> Proposal {
    let (layout, Some(special)) = (choice.layout, &choice.special) else { return Vec::new() };
    let list = layout.common_group(special.entries.start, special.entries.end - 1).segments;
    let start = layout.headline.map_or(list.start, |headline| list.start.min(headline.end));
    let is_all_comments = special.entries.iter().all(|index| is_comment(layout, index));
    let verdict = |index: SegmentId| {
        let (scope, is_entry) = (layout.scope_of(index), special.entries.contains(index));
        if !special.inside[index] {
            Some(false)
        } else if !is_comment(layout, index) {
            let is_action = scope.is_within_any(&[Purpose::Form, Purpose::Share], 60)
                && (special.kind == Kind::Guestbook || !is_entry);
            if is_action { Some(false) } else { start.to(list.end).contains(index).then_some(true) }
        } else if special.kind == Kind::Guestbook || (special.kind == Kind::Feed && is_all_comments && is_entry) {
            Some(comments::is_said(layout, index, scope.within[Purpose::Comments as usize].max(128)))
        } else {
            (!choice.options.comments).then_some(false)
        }
    };
    layout.ids().filter(|&index| verdict(index) == Some(keep)).collect()
}
