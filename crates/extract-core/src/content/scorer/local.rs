//! Features that need no score: a segment's own text, its place, and the shape of the groups around it.

use super::columns::Columns;
use super::family::Families;
use super::landmarks;
use super::scale::{count, log, share};
use crate::content::layout::vocabulary::Purpose;
use crate::content::layout::{Layout, Segment, Sums};
use crate::content::readability::Readability;
use crate::html::Tag;
use crate::metadata::Metadata;

pub(super) fn add(
    layout: &Layout<'_, '_>,
    families: &Families,
    readability: &Readability,
    metadata: &Metadata,
    columns: &mut Columns,
) {
    own_text(layout, columns);
    markup(layout, columns);
    landmarks::add(layout, metadata, columns);
    repetition(layout, families, columns);
    containers(layout, families, readability, columns);
}

fn own_text(layout: &Layout<'_, '_>, columns: &mut Columns) {
    let segments = || layout.segments.iter();
    let of_mass =
        |part: fn(&Segment) -> u32| segments().map(move |segment| share(part(segment).into(), segment.mass.into()));
    columns.add("mass", segments().map(|segment| log(segment.mass.into())));
    columns.add("linked", of_mass(|segment| segment.link_mass));
    columns.add("digits", of_mass(|segment| segment.prose.digits));
    columns.add("capitals", of_mass(|segment| segment.prose.capitals));
    columns.add("commas", segments().map(|segment| count(segment.prose.commas)));
    columns.add("stops", segments().map(|segment| count(segment.prose.stops)));
    columns.add("links", segments().map(|segment| count(segment.links)));
    columns.add("images", segments().map(|segment| count(segment.images)));
    columns.add("ending", segments().map(|segment| ending(segment.last_char)));
    let mass_at = |index: usize| layout.segments.get(index).map_or(0, |segment| log(segment.mass.into()));
    columns.add("previous mass", (0..layout.len()).map(|index| mass_at(index.wrapping_sub(1))));
    columns.add("next mass", (0..layout.len()).map(|index| mass_at(index + 1)));
}

/// Ordered from a teaser's ending to a sentence's.
fn ending(last: char) -> u8 {
    match last {
        '…' | ']' | '»' | '→' | '>' | '›' => 0,
        ':' | '：' => 2,
        '?' | '？' => 3,
        '!' | '！' => 4,
        '"' | '”' | '“' | ')' => 5,
        '.' | '。' => 6,
        _ => 1,
    }
}

fn markup(layout: &Layout<'_, '_>, columns: &mut Columns) {
    let tags = || layout.segments.iter().map(|segment| layout.view.items[segment.block as usize].tag);
    columns.add("heading", tags().map(|tag| tag.heading_level().map_or(0, |level| 7 - level)));
    let order = |tag| match tag {
        Tag::Figcaption => 0,
        Tag::Div => 2,
        Tag::Li => 3,
        Tag::Dt | Tag::Dd => 4,
        Tag::P => 5,
        Tag::Td | Tag::Th => 6,
        Tag::Blockquote | Tag::Pre => 7,
        _ => 1,
    };
    columns.add("tag", tags().map(order));
    let scopes: Vec<_> = (0..layout.len()).map(|index| layout.scope_of(index)).collect();
    columns.add("depth", scopes.iter().map(|scope| scope.depth));
    let wrappers = layout.segments.iter().zip(&scopes).map(|(segment, scope)| {
        scope.depth.saturating_sub(layout.scopes[layout.groups[segment.group as usize].inner as usize].depth)
    });
    columns.add("wrappers", wrappers);
    columns.add("name count", scopes.iter().map(|scope| count(scope.names().len())));
    for purpose in Purpose::ALL {
        columns.add(format_args!("within {purpose:?}"), scopes.iter().map(|scope| scope.within[purpose as usize]));
    }
}

fn repetition(layout: &Layout<'_, '_>, families: &Families, columns: &mut Columns) {
    columns.add("copies", families.copies.sizes().map(count));
    columns.add("earlier copies", families.copies.ranks.iter().map(|&rank| count(rank)));
    columns.add("lookalikes", families.lookalikes.sizes().map(|size| log(size.into())));
    let masses = families.lookalikes.totals(layout.segments.iter().map(|segment| segment.mass.into()));
    let links = families.lookalikes.totals(layout.segments.iter().map(|segment| segment.link_mass.into()));
    let lookalikes = &families.lookalikes;
    columns.add("lookalikes' share", lookalikes.spread(|family| share(masses[family], layout.mass.total())));
    columns.add(
        "lookalikes' mean mass",
        lookalikes.spread(|family| log(masses[family] / i64::from(lookalikes.size(family)))),
    );
    columns.add("lookalikes linked", lookalikes.spread(|family| share(links[family], masses[family])));
    let repeated = || families.repeated.iter().map(|group| group.map(|group| &layout.groups[group as usize]));
    columns.add("repeats", repeated().map(|group| group.map_or(0, |group| count(group.repeats))));
    columns.add("repeat rank", repeated().map(|group| group.map_or(0, |group| count(group.rank + 1))));
    columns.add("repeat mass", repeated().map(|group| group.map_or(0, |group| log(layout.mass.over(&group.segments)))));
}

fn containers(layout: &Layout<'_, '_>, families: &Families, readability: &Readability, columns: &mut Columns) {
    let sums = |part: fn(&Segment) -> u32| Sums::of(layout.segments.iter().map(|segment| part(segment).into()));
    let (images, fields, stops) = (sums(|s| s.images), sums(|s| s.fields), sums(|s| s.prose.stops));
    let prices = sums(|segment| segment.prose.has_currency.into());
    let copied = Sums::of(families.copies.sizes().map(|size| i64::from(size > 1)));
    let best = readability.scores[readability.best];
    let describe = |(index, group): (usize, &crate::content::layout::Group)| {
        let (range, mass, length) = (&group.segments, layout.mass.over(&group.segments), group.segments.len() as i64);
        [
            log(mass),
            share(layout.link_mass.over(range), mass),
            log(mass / length),
            share(readability.scores[index], best),
            share(stops.over(range) * 20, mass),
            share(images.over(range), length),
            count(fields.over(range)),
            share(prices.over(range), length),
            share(copied.over(range), length),
        ]
    };
    let described: Vec<_> = layout.groups.iter().enumerate().map(describe).collect();
    let names = ["mass", "linked", "mean mass", "readability", "stops", "images", "fields", "prices", "copied"];
    for (level, groups) in families.levels.iter().enumerate() {
        for (part, name) in names.iter().enumerate() {
            columns
                .add(format_args!("level {level} {name}"), groups.iter().map(|&group| described[group as usize][part]));
        }
    }
    let place = |(index, segment): (usize, &Segment)| {
        let range = &layout.groups[segment.group as usize].segments;
        (count(index - range.start), count(range.end - 1 - index))
    };
    columns.add("from group's start", layout.segments.iter().enumerate().map(|segment| place(segment).0));
    columns.add("to group's end", layout.segments.iter().enumerate().map(|segment| place(segment).1));
    columns.add("readable", readability.chosen.iter().map(|&chosen| chosen.into()));
    columns.constant(
        "readable share",
        share(layout.mass.over(&layout.groups[readability.best].segments), layout.mass.total()),
    );
}
