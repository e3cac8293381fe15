//! A thread's posts and an article's comments, each written by itself.

use super::Finder;
use crate::base::ids::{IdVec, Span};
use crate::choose::{Talk, Turn};
use crate::document::{self, Block, BlockKind};
use crate::lexicon::bylines::BY;
use crate::metadata::date_among;
use crate::parse::Tag;
use crate::render::render;
use crate::types::{Kind, Post};
use crate::view::{ItemId, Marks, View, is_data_table};

pub(super) fn find(finder: &Finder<'_>) -> Vec<Post> {
    let (source, page) = (finder.source, finder.source.page);
    let Some(Talk { turns, mut is_said }) = source.choice.map(|choice| choice.talk()) else { return Vec::new() };
    if source.is_selected {
        page.ids().for_each(|item| is_said[item] &= finder.in_content(item));
    }
    for control in page.ids().filter(|&item| page.items[item].is(Marks::CONTROL)) {
        if is_said[control] {
            is_said[page.subtree(control)].fill(false);
        }
    }
    let blocks = document::build(&said(page, &turns, &is_said), &source.metadata.base, source.options);
    let mut rest = blocks.as_slice();
    let post = |turn: &Turn| {
        let is_first = rest.len() == blocks.len();
        let place = |block: &Block| finder.items[block.node.index()];
        let (own, after) = rest.split_at(rest.iter().take_while(|block| place(block) < turn.items.end).count());
        rest = after;
        let is_text = |block: &Block| !matches!(block.kind, BlockKind::Rule);
        let own = &own[own.iter().position(is_text)?..=own.iter().rposition(is_text)?];
        let starter = source.metadata.author.clone().filter(|_| is_first && source.kind == Kind::Forum);
        let around = turn.items.filter(|&item| !is_said[item]);
        Some(Post {
            speaker: turn.speaker.map_or_else(|| starter, |speaker| bare_name(&finder.words(speaker)?)),
            date: date_among(page, around, source.metadata.language.as_deref()),
            content: render(own, source.options.format),
        })
    };
    turns.iter().filter_map(post).collect()
}

/// What was said, without the lists, quotations and tables that only arrange the posts.
fn said<'t>(page: &View<'t>, turns: &[Turn], is_said: &IdVec<ItemId, bool>) -> View<'t> {
    let mut view = page.clone();
    let mut arranges = page.items.table(false);
    for mut item in turns.iter().flat_map(|turn| [turn.items.start, turn.speaker.unwrap_or(turn.items.start)]) {
        while !std::mem::replace(&mut arranges[item], true) {
            item = page.parent(item);
        }
    }
    let mut ranges: Vec<Span<ItemId>> = Vec::new();
    for (index, item) in page.items.entries() {
        if arranges[index] && item.is(Marks::BLOCK) && !item.is(Marks::CODE_BLOCK) {
            view.items[index].tag = Tag::Div;
        } else if item.tag == Tag::Table && !is_data_table(page, index) {
            view.items[index].marks |= Marks::LAYOUT_TABLE;
        }
        match ranges.last_mut() {
            _ if !is_said[index] => {}
            Some(last) if last.end == index => last.end += 1,
            _ => ranges.push(index.to(index + 1)),
        }
    }
    view.keep(&ranges)
}

fn bare_name(written: &str) -> Option<String> {
    let name = BY.after(written).filter_map(|rest| rest.strip_prefix(' ')).last().unwrap_or(written);
    super::filled(name.trim_end_matches([':', '：']))
}
