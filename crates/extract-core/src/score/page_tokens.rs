//! The hashed tokens that the page's kind is decided from.

use super::family::Families;
use super::means::Means;
use super::scale::{EVEN, log, share};
use crate::base::ids::Span;
use crate::base::words::{hash, mix, split_name};
use crate::lexicon::names::{Hints, KINDS_IN_ADDRESS, KINDS_IN_NAMES};
use crate::lexicon::purposes::Purpose;
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::segment::{Layout, SegmentId};

const MAX_TITLE_WORDS: usize = 24;
/// Scopes with less of the page than this, out of 255, count only if they repeat.
const MIN_SCOPE_SHARE: u8 = 25;
/// Types of structured data, and the starts of generators' names.
#[rustfmt::skip]
const THREADS: [&str; 9] = [
    "discussionforumposting", "qapage", "socialmediaposting", "generator:discourse", "generator:discuz",
    "generator:vbulletin", "generator:nodebb", "generator:flarum", "generator:phpwind",
];
/// Labels such as "Add to cart" and "Reply" are this short.
const MAX_LABEL_WORDS: usize = 4;
/// Enough to tell any page's kind, and a bound on the work.
const MAX_TOKENS: usize = 2048;

/// The purposes whose share of a page tells its kind.
const TELLING: [Purpose; 6] =
    [Purpose::Comments, Purpose::Post, Purpose::Profile, Purpose::Byline, Purpose::Content, Purpose::Sidebar];

/// The lowest bits of a token say which sort it is, so that training can weigh the sorts differently.
#[derive(Clone, Copy)]
enum Sort {
    Measure,
    Declared,
    Address,
    Title,
    Name,
    Label,
    Opening,
}

struct Tokens {
    list: Vec<u32>,
    /// A bit for each token in the list. A collision hides one from the model, and does so in training too.
    seen: [u64; 1024],
}

impl Tokens {
    fn add(&mut self, sort: Sort, token: u32) {
        let token = mix(sort as u32, token) & !7 | sort as u32;
        let (seen, bit) = (&mut self.seen[token as usize >> 22], 1 << (token >> 16 & 63));
        if *seen & bit == 0 && self.list.len() < MAX_TOKENS {
            *seen |= bit;
            self.list.push(token);
        }
    }

    /// For each kind, a token for each doubling of how many of the words hint at it.
    fn hints(&mut self, sort: Sort, place: &str, hints: &Hints, words: &[u32]) {
        for (kind, known) in hints {
            let count = words.iter().filter(|&&word| known.has_hash(word)).count();
            for doubling in 0..(count + 1).ilog2() {
                self.add(sort, mix(mix(hash(place), hash(kind.as_str())), doubling));
            }
        }
    }

    /// One token for each step that the value reaches, so that near values share most of theirs.
    fn measure(&mut self, name: u32, value: u8, step: u8) {
        for reached in 1..=value / step {
            self.add(Sort::Measure, mix(name, reached.into()));
        }
    }
}

/// Each once. `means` are the first stage's.
pub(crate) fn of(layout: &Layout<'_, '_>, families: &Families, metadata: &Metadata, means: &Means<'_>) -> Vec<u32> {
    let mut tokens = Tokens { list: Vec::with_capacity(MAX_TOKENS), seen: [0; _] };
    declared(metadata, &layout.title, &mut tokens);
    let region = region(layout, means);
    measures(layout, families, means, region, &mut tokens);

    let mut names = Vec::new();
    for group in &layout.groups {
        let scope = &layout.scopes[group.outer];
        if scope.share >= MIN_SCOPE_SHARE || (group.rank == 2 && region.contains(group.segments.start)) {
            for &name in layout.wrappers(group).flat_map(|scope| &layout.names[scope.names()]) {
                tokens.add(Sort::Name, mix((group.rank == 2).into(), name));
                names.push(name);
            }
        }
    }
    for index in region.filter(|&index| families.copies.ranks[index] == 0) {
        let words = &layout.words[layout.segments[index].words()];
        if words.len() <= MAX_LABEL_WORDS {
            words.iter().for_each(|&word| tokens.add(Sort::Label, word));
        } else if means.probabilities[index] >= EVEN {
            words[..MAX_LABEL_WORDS].iter().for_each(|&word| tokens.add(Sort::Opening, word));
        }
    }
    tokens.hints(Sort::Declared, "names", KINDS_IN_NAMES, &names);
    tokens.list
}

/// The content with its headline, and no site-wide menus.
fn region(layout: &Layout<'_, '_>, means: &Means<'_>) -> Span<SegmentId> {
    let best = layout.groups[means.best_group(layout)].segments;
    let headline = layout.headline.map_or(best.start, |headline| headline.start);
    best.start.min(headline).to(layout.end().min(best.end.max(headline) + 10))
}

pub(super) fn declares_thread(metadata: &Metadata) -> bool {
    metadata.declared_types.iter().any(|declared| THREADS.iter().any(|thread| declared.starts_with(thread)))
}

fn declared(metadata: &Metadata, title: &[u32], tokens: &mut Tokens) {
    for declared in &metadata.declared_types {
        tokens.add(Sort::Declared, hash(declared));
    }
    if declares_thread(metadata) {
        tokens.add(Sort::Declared, hash("thread"));
    }
    tokens.add(Sort::Declared, mix(hash("author"), metadata.author.is_some().into()));
    tokens.add(Sort::Declared, mix(hash("published"), metadata.published.is_some().into()));
    if let Some(url) = &metadata.url {
        let parts: Vec<&str> = url.path().split('/').filter(|part| !part.is_empty()).collect();
        let last = parts.last().copied().unwrap_or("");
        tokens.add(Sort::Address, mix(hash("depth"), parts.len().min(5) as u32));
        tokens.measure(hash("slug"), last.matches(['-', '_']).count().min(8) as u8, 1);
        tokens.measure(hash("digits"), last.bytes().filter(u8::is_ascii_digit).count().min(8) as u8, 2);
        let host = url.host_str().unwrap_or("");
        let subdomain = host.split('.').next().filter(|_| host.matches('.').count() > 1);
        for part in parts.iter().rev().skip(1).copied().chain(subdomain) {
            split_name(part, |word| tokens.add(Sort::Address, word));
        }
        split_name(last, |word| tokens.add(Sort::Title, word));
        // A long part is a slug, whose words are the subject's.
        let mut words = Vec::new();
        for part in
            parts.iter().copied().chain(subdomain).filter(|part| part.matches('-').count() < 2).chain(url.query())
        {
            split_name(part, |word| words.push(word));
        }
        tokens.hints(Sort::Address, "address", KINDS_IN_ADDRESS, &words);
    }
    tokens.measure(hash("title"), title.len().min(12) as u8, 2);
    title.iter().take(MAX_TITLE_WORDS).for_each(|&word| tokens.add(Sort::Title, word));
}

fn measures(
    layout: &Layout<'_, '_>,
    families: &Families,
    means: &Means<'_>,
    region: Span<SegmentId>,
    tokens: &mut Tokens,
) {
    let content = means.weighted.total();
    tokens.measure(hash("content"), log(content / 255).saturating_sub(56), 6);
    tokens.measure(hash("mean"), means.over(layout.ids()), 32);

    let counts = totals(layout.segments[region].iter().map(|segment| {
        let is_heading = layout.tag(segment).is_heading();
        let found = [
            segment.prose.has_currency && segment.weighted_len < 40,
            segment.images > 0,
            segment.fields > 0,
            is_heading,
            is_heading && segment.linked_len > 0,
            segment.linked_len > 25 && segment.linked_len == segment.weighted_len,
            layout.tag(segment) == Tag::Pre,
            segment.weighted_len > 250,
        ];
        (found, 1)
    }));
    (hash("count")..).zip(counts).for_each(|(name, count)| tokens.measure(name, log(count), 8));

    let parts = totals(layout.segments.entries().map(|(index, segment)| {
        let found = [
            segment.weighted_len > 200,
            layout.tag(segment) == Tag::P,
            segment.weighted_len < 50,
            families.repeated[index].is_some(),
        ];
        (found, means.weighted.at(index))
    }));
    (hash("part")..).zip(parts).for_each(|(name, part)| tokens.measure(name, share(part, content), 32));

    let inside = totals(layout.segments.entries().map(|(index, segment)| {
        (TELLING.map(|purpose| layout.scope_of(index).is_within(purpose, 250)), segment.weighted_len.into())
    }));
    let purposeful = layout.scopes.iter().filter(|scope| !scope.purposes.is_empty());
    let named = totals(purposeful.map(|scope| (TELLING.map(|purpose| scope.purposes.has(purpose)), 1)));
    for ((purpose, inside), named) in TELLING.into_iter().zip(inside).zip(named) {
        tokens.measure(mix(hash("within"), purpose.bit().bits()), share(inside, layout.weighted_len.total()), 40);
        tokens.measure(mix(hash("named"), purpose.bit().bits()), log(named), 12);
    }
    let before_comments = layout
        .ids()
        .find(|&index| {
            layout.scope_of(index).is_within(Purpose::Comments, 250) && layout.segments[index].weighted_len > 60
        })
        .unwrap_or(layout.end());
    tokens.measure(hash("before comments"), log(means.weighted.before(before_comments) / 255).saturating_sub(48), 8);
    let mut direct = layout.groups.table(0);
    for (index, segment) in layout.segments.entries() {
        direct[segment.group] += means.weighted.at(index);
    }
    tokens.measure(hash("one container"), share(direct.iter().copied().max().unwrap_or(0), content), 24);
    let rows = layout.groups.iter().filter(|group| region.contains(group.segments.start)).map(|group| group.repeats);
    tokens.measure(hash("longest row"), log(rows.max().unwrap_or(0).into()), 6);
    let copied = families.copies.ranks[region].iter().filter(|&&rank| rank > 0).count();
    tokens.measure(hash("copied"), share(copied as i64, region.len() as i64), 24);
}

/// For each of several tests, the sum of the amounts that pass it.
fn totals<const N: usize>(results: impl Iterator<Item = ([bool; N], i64)>) -> [i64; N] {
    let mut totals = [0; N];
    for (passes, amount) in results {
        for (total, passes) in totals.iter_mut().zip(passes) {
            *total += amount * i64::from(passes);
        }
    }
    totals
}
