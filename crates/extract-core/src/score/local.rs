//! Features that need no score: a segment's own text, its markup, and the shape of the groups around it.

use super::columns::Columns;
use super::family::Families;
use super::scale::{count, flag, log, share};
use crate::base::ids::IdVec;
use crate::lexicon::chrome::LEGAL;
use crate::parse::Tag;
use crate::score::readability::Readability;
use crate::segment::{Group, GroupId, Layout, Segment, SegmentId, Sums};

pub(super) fn add(layout: &Layout<'_, '_>, families: &Families, readability: &Readability, columns: &mut Columns) {
    let total = layout.weighted_len.total();
    let wide = layout.segments.iter().map(|segment| i64::from(segment.prose.wide)).sum::<i64>();
    let readable = layout.weighted_len.over(layout.groups[readability.best].segments);
    columns.constants(
        ["page mass", "page wide", "readable share"],
        [log(total), share(3 * wide, total), share(readable, total)],
    );
    columns.add("readable", readability.chosen.iter().map(|&chosen| flag(chosen)));
    own_text(layout, columns);
    markup(layout, families, columns);
    repetition(layout, families, columns);
    containers(layout, families, readability, columns);
}

fn own_text(layout: &Layout<'_, '_>, columns: &mut Columns) {
    let describe = |segment: &Segment| {
        let of_len = |part: u32| share(part.into(), segment.weighted_len.into());
        [
            count(segment.weighted_len),
            of_len(segment.linked_len),
            of_len(segment.prose.digits),
            count(segment.prose.commas),
            count(segment.prose.stops),
            count(segment.links),
            count(segment.images),
            ending(segment.last_char),
        ]
    };
    columns.add_several(
        ["mass", "linked", "digits", "commas", "stops", "links", "images", "ending"],
        layout.segments.iter().map(describe),
    );
    columns.add("next mass", layout.segments.iter().skip(1).map(|segment| count(segment.weighted_len)));
}

/// Ordered from a teaser's ending to a sentence's.
fn ending(last: char) -> u8 {
    match last {
        '…' | ']' | '»' | '→' | '>' | '›' => 0,
        ':' | '：' => 20,
        '?' | '？' => 30,
        '!' | '！' => 40,
        '"' | '”' | '“' | ')' => 50,
        '.' | '。' => 60,
        _ => 10,
    }
}

fn markup(layout: &Layout<'_, '_>, families: &Families, columns: &mut Columns) {
    let describe = |(index, segment): (SegmentId, &Segment)| {
        let (scope, group) = (layout.scope_of(index), &layout.groups[segment.group]);
        let section = families.sections[index];
        let heading = &layout.segments[section.start];
        [
            layout.tag(segment).heading_level().map_or(0, |level| 10 * (7 - level)),
            flag(layout.tag(segment) == Tag::P),
            count(scope.depth),
            count(scope.depth.saturating_sub(layout.scopes[group.inner].depth)),
            count(scope.names().len()),
            count(group.segments.start.to(index).len()),
            layout.tag(heading).heading_level().map_or(0, |level| 10 * level),
            share(heading.linked_len.into(), heading.weighted_len.into()),
            log(layout.weighted_len.over(section)),
        ]
    };
    columns.add_several(
        [
            "heading",
            "paragraph",
            "depth",
            "wrappers",
            "names",
            "in group",
            "section level",
            "section linked",
            "section mass",
        ],
        layout.segments.entries().map(describe),
    );
}

fn repetition(layout: &Layout<'_, '_>, families: &Families, columns: &mut Columns) {
    let (copies, lookalikes) = (&families.copies, &families.lookalikes);
    let ranks = copies.sizes().zip(&copies.ranks).zip(&lookalikes.ranks);
    columns.add_several(
        ["copies", "earlier copies", "earlier lookalikes"],
        ranks.map(|((copies, &earlier), &rank)| [copies, earlier, rank].map(count)),
    );

    let lengths = lookalikes.totals(layout.segments.iter().map(|segment| segment.weighted_len.into()));
    let copied = lookalikes.totals(copies.sizes().map(|size| (size > 1).into()));
    let follows =
        |index: SegmentId| index > SegmentId::FIRST && layout.scope_of(index).path == layout.scope_of(index - 1).path;
    let runs = lookalikes.totals(layout.ids().map(|index| follows(index).into()));
    let describe = |family: usize| {
        let size = i64::from(lookalikes.size(family));
        [log(size), log(lengths[family] / size), share(copied[family], size), share(runs[family], size)]
    };
    columns.add_several(["lookalikes", "their mass", "their copies", "their runs"], lookalikes.spread(describe));

    let titles = Sums::of(layout.segments.iter().map(|segment| segment.is_linked_title().into()));
    let card = |(index, group): (SegmentId, &Option<GroupId>)| {
        group.map(|group| &layout.groups[group]).map_or([0; 4], |card| {
            [
                count(card.repeats),
                count(card.rank + 1),
                count(card.segments.start.to(index).len()),
                log(titles.over(card.segments)),
            ]
        })
    };
    columns.add_several(["cards", "card's rank", "in card", "card's titles"], families.repeated.entries().map(card));
}

fn containers(layout: &Layout<'_, '_>, families: &Families, readability: &Readability, columns: &mut Columns) {
    let sums = |part: fn(&Segment) -> u32| Sums::of(layout.segments.iter().map(|segment| part(segment).into()));
    let (images, fields, stops) = (sums(|s| s.images), sums(|s| s.fields), sums(|s| s.prose.stops));
    let prices = sums(|segment| segment.prose.has_currency.into());
    let copied = Sums::of(families.copies.sizes().map(|size| i64::from(size > 1)));
    let legal = Sums::of(layout.segments.iter().map(|segment| {
        i64::from(segment.weighted_len)
            * i64::from(layout.words[segment.words()].iter().any(|&word| LEGAL.has_hash(word)))
    }));
    let best = readability.scores[readability.best];
    let describe = |(group, &score): (&Group, &i64)| {
        let (range, weighted_len, length) =
            (group.segments, layout.weighted_len.over(group.segments), group.segments.len() as i64);
        [
            share(layout.linked_len.over(range), weighted_len),
            share(score, best),
            share(images.over(range), length),
            share(copied.over(range), length),
            share(stops.over(range) * 20, weighted_len),
            log(weighted_len),
            log(weighted_len / length),
            log(fields.over(range)),
            share(prices.over(range), length),
            share(legal.over(range), weighted_len),
        ]
    };
    let described: IdVec<GroupId, _> = layout.groups.iter().zip(&readability.scores).map(describe).collect();
    let level = |level: usize| families.levels[level].iter().map(|&group| described[group]);
    // The innermost group is too small for most of these to say much, and the largest too mixed for some.
    let names =
        ["linked", "readability", "images", "copied", "stops", "mass", "mean mass", "fields", "prices", "legal"];
    columns.add_several(part::<_, 5>(names, 0), level(0).map(|values| part(values, 0)));
    columns.add_several(names, level(1));
    columns.add_several(part::<_, 6>(names, 4), level(2).map(|values| part(values, 4)));
}

fn part<T: Copy, const N: usize>(values: [T; 10], start: usize) -> [T; N] {
    std::array::from_fn(|index| values[start + index])
}
