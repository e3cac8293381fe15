//! The shapes of a blog's special pages. Each test gives the segments of the page's entries, in order.

use std::collections::HashSet;

use crate::base::ids::{Id, IdVec, Span};
use crate::base::text::mentions;
use crate::base::words::hash;
use crate::lexicon::dates;
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::segment::{Layout, Segment, SegmentId, Sums};
use crate::view::ItemId;

/// A site's name with its motto, or a post's title with its date, is shorter than this.
const MAX_ENTRY_LEN: i64 = 260;
const MAX_TITLE_LEN: u32 = 160;
/// A shorter link is a button or a tag, unless it is marked as a title.
const MIN_BARE_TITLE_LEN: u32 = 26;
const MAX_DATE_CHARS: usize = 40;
/// A year, with the number of its posts.
const MAX_YEAR_LEN: u32 = 16;
/// Room for a date and a time at either end of a line.
const DATE_BYTES: usize = 24;
/// A short post, on average.
const MAX_POST_LEN: i64 = 700;

pub(super) type Entries = Vec<Span<SegmentId>>;

/// Links to other sites, each with a name. `body` says which segments are neither the site's frame nor comments.
pub(super) fn friend_links(
    layout: &Layout<'_, '_>,
    body: &IdVec<SegmentId, bool>,
    metadata: &Metadata,
    home_pages_only: bool,
) -> Vec<(ItemId, Span<SegmentId>)> {
    let view = layout.view;
    let own = metadata.url.as_ref().and_then(|url| url.host_str()).unwrap_or(" ").trim_start_matches("www.");
    let mut hosts = HashSet::new();
    let mut entries = Vec::new();
    for link in view.ids().filter(|&item| view.items[item].tag == Tag::A) {
        let href = view.node(link).attribute("href").unwrap_or_default();
        let Some(address) = ["https://", "http://", "//"].iter().find_map(|scheme| href.strip_prefix(scheme)) else {
            continue;
        };
        let (host, path) = address.split_once('/').unwrap_or((address, ""));
        let around = std::iter::once(link).chain(view.ancestors(link));
        let segments =
            around.map(|item| layout.segments_in(item)).find(|segments| !segments.is_empty()).unwrap_or_default();
        let is_home = !path.trim_end_matches('/').contains(['/', '-', '?']);
        if !host.ends_with(own)
            && (is_home || !home_pages_only)
            && body.get(segments.start) == Some(&true)
            && layout.weighted_len.over(segments) <= MAX_ENTRY_LEN
            && hosts.insert(host.to_owned())
        {
            entries.push((link, segments));
        }
    }
    entries
}

/// Where a page has the parts that entries are made of.
pub(super) struct Parts {
    /// How many short segments have a date in them.
    dates: Sums,
    /// How many are a linked title that leads elsewhere than the one before.
    titles: Sums,
}

impl Parts {
    pub fn of(layout: &Layout<'_, '_>, body: &IdVec<SegmentId, bool>) -> Self {
        let is_short = |index: SegmentId| layout.segments[index].weighted_len <= MAX_TITLE_LEN;
        let dates = Sums::of(layout.ids().map(|index| i64::from(is_short(index) && is_dated(layout, index))));
        let mut last = String::new();
        let mut is_title = |index: SegmentId| {
            let segment = &layout.segments[index];
            let href = layout.view.node(segment.link?).attribute("href")?;
            let page = href.split('#').next()?;
            let is_title = body[index]
                && is_short(index)
                && segment.linked_len * 2 > segment.weighted_len
                && (is_marked_title(layout, index)
                    || (segment.linked_len >= MIN_BARE_TITLE_LEN && dates.at(index) == 0))
                && !(page.is_empty() || page == last || is_bare_date(segment));
            is_title.then(|| last = page.to_owned())
        };
        let titles = Sums::of(layout.ids().map(|index| i64::from(is_title(index).is_some())));
        Self { dates, titles }
    }
}

/// Like groups that each have one linked title and a date, with or without the post's text.
pub(super) fn titled_cards(layout: &Layout<'_, '_>, parts: &Parts) -> Entries {
    let mut cards = Entries::new();
    for group in layout.groups.iter().filter(|group| group.repeats > 1) {
        let is_new = cards.last().is_none_or(|last| last.end <= group.segments.start);
        if is_new && parts.titles.over(group.segments) == 1 && parts.dates.over(group.segments) > 0 {
            cards.push(group.segments);
        }
    }
    cards
}

/// Linked titles, each with a date in it or beside it. With `by_year`, a year above them will do.
pub(super) fn dated_titles(
    layout: &Layout<'_, '_>,
    body: &IdVec<SegmentId, bool>,
    parts: &Parts,
    by_year: bool,
) -> Entries {
    let is_year = |&index: &SegmentId| {
        body[index] && layout.segments[index].weighted_len <= MAX_YEAR_LEN && {
            let text = layout.text(index);
            text.get(..4).is_some_and(super::names::is_year)
        }
    };
    let year = layout.ids().filter(|_| by_year).find(is_year);
    let is_title = |&index: &SegmentId| {
        let segment = &layout.segments[index];
        let around = layout.groups[segment.group].segments;
        // A card may be covered by an empty link, with its title beside it.
        let is_linked =
            segment.linked_len * 2 > segment.weighted_len || layout.tag(segment).is_heading() && around.len() <= 4;
        body[index] && is_linked && segment.weighted_len <= MAX_TITLE_LEN && !is_bare_date(segment)
    };
    let with_date = |index: SegmentId| {
        let is_date = |&near: &SegmentId| body.get(near) == Some(&true) && parts.dates.at(near) > 0;
        let date = [index, index.saturating_sub(1), index + 1].into_iter().find(is_date);
        let date = date.or(year.filter(|&year| year < index).map(|_| index))?;
        Some(index.min(date).to(index.max(date) + 1))
    };
    layout
        .ids()
        .filter(is_title)
        .filter(|&index| !super::names::is_topic(layout, index))
        .filter_map(with_date)
        .collect()
}

/// The longest row of like groups that each have a date and some text, but no title. With `is_named`, a place for a
/// date will do, since scripts write "3 days ago" there.
pub(super) fn short_posts(
    layout: &Layout<'_, '_>,
    body: &IdVec<SegmentId, bool>,
    parts: &Parts,
    is_named: bool,
) -> Entries {
    let is_post = |segments: Span<SegmentId>| {
        let is_date = |index: SegmentId| {
            let is_placed = is_named && layout.scope_of(index).is_within(Purpose::Byline, 128);
            layout.segments[index].weighted_len as usize <= 2 * MAX_DATE_CHARS
                && (parts.dates.at(index) > 0 || is_placed)
        };
        let is_title = |index: SegmentId| {
            let segment = &layout.segments[index];
            (layout.tag(segment).is_heading()
                || (segment.linked_len == segment.weighted_len && segment.weighted_len >= MIN_BARE_TITLE_LEN))
                && !is_date(index)
        };
        let is_text = |index: SegmentId| {
            layout.segments[index].linked_len < layout.segments[index].weighted_len && !is_date(index)
        };
        layout.weighted_len.over(segments) <= 4 * MAX_POST_LEN
            && parts.titles.over(segments) == 0
            && segments.iter().any(|index| body[index] && is_text(index))
            && !segments.iter().any(is_title)
            && segments.iter().any(is_date)
    };
    let mut posts: Vec<_> = layout.groups.iter().filter(|group| group.repeats > 1 && is_post(group.segments)).collect();
    posts.sort_by_cached_key(|group| group.parent.index());
    let weighted_len =
        |row: &&[&crate::segment::Group]| row.iter().map(|group| layout.weighted_len.over(group.segments)).sum::<i64>();
    let rows =
        posts.chunk_by(|a, b| a.parent == b.parent).filter(|row| weighted_len(row) <= MAX_POST_LEN * row.len() as i64);
    rows.max_by_key(weighted_len).unwrap_or_default().iter().map(|group| group.segments).collect()
}

/// Posts written out in one text: the longest row of like lines that start or end with a date, each with what follows it.
pub(super) fn dated_lines(layout: &Layout<'_, '_>, body: &IdVec<SegmentId, bool>) -> Entries {
    let is_dated = |&index: &SegmentId| {
        let segment = &layout.segments[index];
        let is_marked = |text: String| {
            let (start, end) = (text.ceil_char_boundary(DATE_BYTES), text.len().saturating_sub(DATE_BYTES));
            has_date(&text[..start]) || has_date(&text[text.floor_char_boundary(end)..])
        };
        body[index] && segment.prose.digits > 0 && !segment.is_linked_title() && is_marked(layout.text(index))
    };
    let look = |&index: &SegmentId| (layout.segments[index].group.index(), layout.scope_of(index).signature);
    let mut dated: Vec<_> = layout.ids().filter(is_dated).collect();
    dated.sort_by_cached_key(|index| look(index).1 as usize);
    dated.sort_by_cached_key(|index| look(index).0);
    let row = dated.chunk_by(|a, b| look(a) == look(b)).max_by_key(|row| row.len()).unwrap_or_default();
    let Some(&first) = row.first() else { return Vec::new() };
    let text = layout.groups[layout.segments[first].group].segments;
    let ends = row.iter().copied().skip(1).chain([text.end]);
    let is_short = layout.weighted_len.over(text) <= MAX_POST_LEN * row.len() as i64;
    row.iter().zip(ends).map(|(start, end)| start.to(end)).filter(|_| is_short).collect()
}

/// Whether the posts are by several people, which makes them a thread or comments.
pub(super) fn has_several_speakers(layout: &Layout<'_, '_>, posts: &Entries) -> bool {
    let speaker = |&post: &Span<SegmentId>| {
        let is_name = |&index: &SegmentId| {
            layout.scope_of(index).is_within(Purpose::Profile, 128)
                || layout.scope_of(index).is_within(Purpose::Byline, 128)
        };
        post.filter(is_name)
            .find(|&index| !is_dated(layout, index))
            .map(|index| &layout.words[layout.segments[index].words()])
    };
    posts.iter().filter_map(speaker).collect::<HashSet<_>>().len() * 2 > posts.len()
}

/// Whether it is a heading, or it or its link is named as a title.
pub(crate) fn is_marked_title(layout: &Layout<'_, '_>, index: SegmentId) -> bool {
    let segment = &layout.segments[index];
    layout.tag(segment).is_heading()
        || layout.is_named(index, 2, &[const { hash("title") }])
        || segment.link.is_some_and(|link| mentions(layout.view.items[link].text, "title"))
}

/// Whether it has too few letters beside its digits to be a title.
fn is_bare_date(segment: &Segment) -> bool {
    segment.weighted_len <= 2 * segment.prose.digits + 2
}

/// Whether a segment is a `time`, or has a date in it.
fn is_dated(layout: &Layout<'_, '_>, index: SegmentId) -> bool {
    let segment = &layout.segments[index];
    let may_have = segment.prose.digits > 0 || segment.weighted_len as usize <= 3 * MAX_DATE_CHARS;
    layout.view.items[segment.owner].tag == Tag::Time || (may_have && has_date(&layout.text(index)))
}

/// Whether text has a date or a part of one: `10-06`, `2025/3/1`, `11月3日`, `04日`, `Nov 9`, `3 days ago`.
fn has_date(text: &str) -> bool {
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return text.chars().count() <= MAX_DATE_CHARS && dates::AGO.is_in(text);
    }
    // Typographers put spaces between digits and Chinese characters.
    let joined = (!text.is_ascii()).then(|| text.replace(" 年 ", "年").replace(" 月 ", "月").replace("月 ", "月"));
    let chars: Vec<char> = joined.as_deref().unwrap_or(text).chars().collect();
    let is_numeric = chars.windows(3).enumerate().any(|(at, window)| {
        let parts_numbers = window[0].is_ascii_digit() && window[2].is_ascii_digit();
        // A lone dot is more often in a price or a version.
        parts_numbers
            && ("-/年月".contains(window[1]) || (window[1] == '.' && chars[at + 2..].iter().take(3).any(|&c| c == '.')))
    });
    let starts_with_day = matches!(*chars, ['0'..='9', '日', ..] | ['0'..='3', '0'..='9', '日', ..]);
    let words: Vec<&str> = text.split([' ', ',', '.']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_day = |number: &str, month: &str| is_number(number) && dates::month(month).is_some();
    is_numeric
        || starts_with_day
        || words.windows(2).any(|pair| is_day(pair[0], pair[1]) || is_day(pair[1], pair[0]))
        || (chars.len() <= MAX_DATE_CHARS && dates::AGO.is_in(text))
}
