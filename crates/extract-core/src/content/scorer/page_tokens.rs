//! The hashed tokens that the page's kind is decided from.

use super::context::Means;
use super::family::Families;
use super::scale::{log, share};
use crate::content::layout::vocabulary::Purpose;
use crate::content::layout::words::{hash, mix, split_name, split_text};
use crate::content::layout::{Layout, Segment};
use crate::html::Tag;
use crate::metadata::Metadata;

const MAX_TITLE_WORDS: usize = 24;
/// Scopes with less of the page than this, out of 255, count only if they repeat.
const MIN_SCOPE_SHARE: u8 = 25;
/// Labels such as "Add to cart" and "Reply" are this short.
const MAX_LABEL_WORDS: usize = 4;
/// Enough to tell any page's kind, and a bound on the work.
const MAX_TOKENS: usize = 4096;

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

struct Tokens(Vec<u32>);

impl Tokens {
    fn add(&mut self, sort: Sort, token: u32) {
        if self.0.len() < MAX_TOKENS {
            self.0.push(mix(sort as u32, token) & !7 | sort as u32);
        }
    }

    /// One token for each step that the value reaches, so that near values share most of theirs.
    fn measure(&mut self, name: u32, value: u8, step: u8) {
        for reached in 1..=value / step {
            self.add(Sort::Measure, mix(name, reached.into()));
        }
    }
}

/// Sorted, each once. `scores` are the first stage's.
pub(crate) fn of(layout: &Layout<'_, '_>, families: &Families, metadata: &Metadata, scores: &[i32]) -> Vec<u32> {
    let mut tokens = Tokens(Vec::new());
    let means = Means::of(layout, scores);
    declared(metadata, &mut tokens);
    measures(layout, families, &means, &mut tokens);

    let region = region(layout, &means);
    for group in &layout.groups {
        let scope = &layout.scopes[group.outer as usize];
        if scope.share >= MIN_SCOPE_SHARE || (group.rank == 2 && region.contains(&group.segments.start)) {
            for &name in layout.wrappers(group).flat_map(|scope| &layout.names[scope.names()]) {
                tokens.add(Sort::Name, mix((group.rank == 2).into(), name));
            }
        }
    }
    for index in region.filter(|&index| families.copies.ranks[index] == 0) {
        let words = &layout.words[layout.segments[index].words()];
        if words.len() <= MAX_LABEL_WORDS {
            words.iter().for_each(|&word| tokens.add(Sort::Label, word));
        } else if means.probabilities[index] >= 128 {
            words[..MAX_LABEL_WORDS].iter().for_each(|&word| tokens.add(Sort::Opening, word));
        }
    }
    tokens.0.sort_unstable();
    tokens.0.dedup();
    tokens.0
}

/// The content with its headline, and no site-wide menus.
fn region(layout: &Layout<'_, '_>, means: &Means<'_>) -> std::ops::Range<usize> {
    let best = &layout.groups[means.best_group(layout)].segments;
    let headline = layout.headline.as_ref().map_or(best.start, |headline| headline.start);
    best.start.min(headline)..layout.len().min(best.end.max(headline) + 10)
}

fn declared(metadata: &Metadata, tokens: &mut Tokens) {
    for declared in &metadata.declared_types {
        tokens.add(Sort::Declared, hash(declared));
    }
    tokens.add(Sort::Declared, mix(hash("author"), metadata.author.is_some().into()));
    tokens.add(Sort::Declared, mix(hash("published"), metadata.published.is_some().into()));
    if let Some(url) = &metadata.url {
        let parts: Vec<&str> = url.path().split('/').filter(|part| !part.is_empty()).collect();
        let last = parts.last().copied().unwrap_or("");
        tokens.add(Sort::Address, mix(hash("depth"), parts.len().min(5) as u32));
        tokens.measure(hash("slug"), super::scale::count(last.matches(['-', '_']).count().min(8)), 1);
        tokens.measure(hash("digits"), super::scale::count(last.bytes().filter(u8::is_ascii_digit).count().min(8)), 2);
        let host = url.host_str().unwrap_or("");
        let subdomain = host.split('.').next().filter(|_| host.matches('.').count() > 1);
        for part in parts.iter().rev().skip(1).copied().chain(subdomain) {
            split_name(part, |word| tokens.add(Sort::Address, word));
        }
        split_name(last, |word| tokens.add(Sort::Title, word));
    }
    let mut words = Vec::new();
    split_text(metadata.title.as_deref().unwrap_or(""), &mut words, MAX_TITLE_WORDS);
    tokens.measure(hash("title"), words.len().min(12) as u8, 2);
    words.into_iter().for_each(|word| tokens.add(Sort::Title, word));
}

fn measures(layout: &Layout<'_, '_>, families: &Families, means: &Means<'_>, tokens: &mut Tokens) {
    let content = means.weighted.total();
    let region = region(layout, means);
    let tag = |segment: &Segment| layout.view.items[segment.block as usize].tag;
    let count = |test: &dyn Fn(&Segment) -> bool| {
        log(layout.segments[region.clone()].iter().filter(|segment| test(segment)).count() as i64)
    };
    let part = |test: &dyn Fn(usize, &Segment) -> bool| {
        let passing = layout.segments.iter().enumerate().filter(|&(index, segment)| test(index, segment));
        share(passing.map(|(index, _)| means.weighted.over(&(index..index + 1))).sum(), content)
    };
    tokens.measure(hash("content"), log(content / 255).saturating_sub(56), 6);
    tokens.measure(hash("mean"), means.over(&(0..layout.len())), 32);
    tokens.measure(hash("prices"), count(&|segment| segment.prose.has_currency && segment.mass < 40), 8);
    tokens.measure(hash("pictures"), count(&|segment| segment.images > 0), 8);
    tokens.measure(hash("fields"), count(&|segment| segment.fields > 0), 8);
    tokens.measure(hash("headings"), count(&|segment| tag(segment).is_heading()), 8);
    tokens.measure(hash("linked headings"), count(&|segment| tag(segment).is_heading() && segment.link_mass > 0), 8);
    tokens.measure(
        hash("long links"),
        count(&|segment| segment.link_mass > 25 && segment.link_mass == segment.mass),
        8,
    );
    tokens.measure(hash("code"), count(&|segment| tag(segment) == Tag::Pre), 8);
    tokens.measure(hash("long"), count(&|segment| segment.mass > 250), 8);
    tokens.measure(hash("prose part"), part(&|_, segment| segment.mass > 200), 32);
    tokens.measure(hash("paragraph part"), part(&|_, segment| tag(segment) == Tag::P), 32);
    tokens.measure(hash("short part"), part(&|_, segment| segment.mass < 50), 24);
    tokens.measure(hash("repeated part"), part(&|index, _| families.repeated[index].is_some()), 32);
    for purpose in
        [Purpose::Comments, Purpose::Post, Purpose::Profile, Purpose::Byline, Purpose::Content, Purpose::Sidebar]
    {
        let mass = |index: usize| layout.mass.over(&(index..index + 1));
        let inside = (0..layout.len()).filter(|&index| layout.scope_of(index).is_within(purpose, 250));
        let named = layout.scopes.iter().filter(|scope| scope.purposes & purpose.bit() != 0).count();
        tokens.measure(mix(hash("within"), purpose.bit()), share(inside.map(mass).sum(), layout.mass.total()), 40);
        tokens.measure(mix(hash("named"), purpose.bit()), log(named as i64), 12);
    }
    let before_comments = (0..layout.len())
        .take_while(|&index| {
            !(layout.scope_of(index).is_within(Purpose::Comments, 250) && layout.segments[index].mass > 60)
        })
        .count();
    tokens.measure(hash("before comments"), log(means.weighted.before(before_comments) / 255).saturating_sub(48), 8);
    let mut direct = vec![0; layout.groups.len()];
    for (index, segment) in layout.segments.iter().enumerate() {
        direct[segment.group as usize] += means.weighted.over(&(index..index + 1));
    }
    tokens.measure(hash("one container"), share(direct.into_iter().max().unwrap_or(0), content), 24);
    let rows = layout.groups.iter().filter(|group| region.contains(&group.segments.start)).map(|group| group.repeats);
    tokens.measure(hash("longest row"), log(rows.max().unwrap_or(0).into()), 6);
    let copied = families.copies.ranks[region.clone()].iter().filter(|&&rank| rank > 0).count();
    tokens.measure(hash("copied"), share(copied as i64, region.len() as i64), 24);
}
