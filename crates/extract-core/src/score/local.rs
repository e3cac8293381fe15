//! Features that need no score: a segment's own text, its markup, and the shape of the groups around it.

use super::columns::Columns;
use super::family::Families;
use super::scale::{count, flag, log, share};
use crate::base::ids::IdVec;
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
    containers(layout, families, columns);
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
    let next = |segment: &Segment| [count(segment.weighted_len), rank(layout, segment)];
    columns.add_several(["next mass", "next heading"], layout.segments.iter().skip(1).map(next));
}

/// 0 for text, and otherwise the more the higher the heading.
fn rank(layout: &Layout<'_, '_>, segment: &Segment) -> u8 {
    layout.tag(segment).heading_level().map_or(0, |level| 10 * (7 - level))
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
        let section = families.sections[index];
        [
            rank(layout, segment),
            count(layout.scope_of(index).names().len()),
            count(layout.groups[segment.group].segments.start.to(index).len()),
            layout.tag(&layout.segments[section.start]).heading_level().map_or(0, |level| 10 * level),
            log(layout.weighted_len.over(section)),
        ]
    };
    columns.add_several(
        ["heading", "names", "in group", "section level", "section mass"],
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

    let card = |(index, group): (SegmentId, &Option<GroupId>)| {
        group.map(|group| &layout.groups[group]).map_or([0; 3], |card| {
            [count(card.segments.start.to(index).len()), count(card.repeats), count(card.rank + 1)]
        })
    };
    columns.add_several(["in card", "cards", "card's rank"], families.repeated.entries().map(card));
}

fn containers(layout: &Layout<'_, '_>, families: &Families, columns: &mut Columns) {
    let sums = |part: fn(&Segment) -> u32| Sums::of(layout.segments.iter().map(|segment| part(segment).into()));
    let (fields, stops, prices) = (sums(|s| s.fields), sums(|s| s.prose.stops), sums(|s| s.prose.has_currency.into()));
    let copied = Sums::of(families.copies.sizes().map(|size| i64::from(size > 1)));
    let describe = |group: &Group| {
        let (range, weighted_len, length) =
            (group.segments, layout.weighted_len.over(group.segments), group.segments.len() as i64);
        [
            share(copied.over(range), length),
            share(stops.over(range) * 20, weighted_len),
            share(layout.linked_len.over(range), weighted_len),
            log(weighted_len / length),
            share(prices.over(range), length),
            log(fields.over(range)),
        ]
    };
    let described: IdVec<GroupId, _> = layout.groups.iter().map(describe).collect();
    // The innermost group is too small for most of these to say much, and the largest too mixed.
    let names = ["copied", "stops", "linked", "mean mass", "prices", "fields"];
    columns.add_several(part::<_, 3>(names, 0), layout.segments.iter().map(|own| part(described[own.group], 0)));
    columns.add_several(part::<_, 4>(names, 2), families.boxes.iter().map(|&group| part(described[group], 2)));
    columns.add_several(part::<_, 2>(names, 3), families.regions.iter().map(|&group| part(described[group], 3)));
}

fn part<T: Copy, const N: usize>(values: [T; 6], start: usize) -> [T; N] {
    std::array::from_fn(|index| values[start + index])
}
