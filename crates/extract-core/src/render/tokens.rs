//! Turns runs, each with its own set of marks, into properly nested opening and closing marks.

use std::ops::Range;

use crate::document::{Inline, Run, RunKind, Style};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A range of the inline's text.
    Text(Range<usize>),
    Code(Range<usize>),
    /// A run that is written whole: a formula, an image, a break.
    Atom(&'a RunKind, Range<usize>),
    Open(Mark<'a>),
    Close(Mark<'a>),
}

impl<'a> Token<'a> {
    fn of(run: &'a Run, range: Range<usize>) -> Self {
        match &run.kind {
            RunKind::Text if run.style.intersects(Style::CODE) => Self::Code(range),
            RunKind::Text => Self::Text(range),
            kind => Self::Atom(kind, range),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark<'a> {
    Link(&'a str),
    Superscript,
    Subscript,
    Strike,
    Strong,
    Emphasis,
}

impl Mark<'_> {
    /// For the marks that only work beside the right characters. They give way to the others.
    pub fn delimiter(self) -> Option<&'static str> {
        match self {
            Self::Strike => Some("~~"),
            Self::Strong => Some("**"),
            Self::Emphasis => Some("*"),
            _ => None,
        }
    }
}

/// The styles that are marks, outermost first among those that cover the same runs. A link is outside them all.
const STYLES: [(Style, Mark<'static>); 6] = [
    (Style::SUPERSCRIPTS[0], Mark::Superscript),
    (Style::SUPERSCRIPTS[1], Mark::Superscript),
    (Style::SUBSCRIPT, Mark::Subscript),
    (Style::STRIKE, Mark::Strike),
    (Style::STRONG, Mark::Strong),
    (Style::EMPHASIS, Mark::Emphasis),
];
const SLOTS: usize = STYLES.len() + 1;

/// A mark and the index of the first run that no longer has it.
type Reach<'a> = (Mark<'a>, usize);

pub(super) fn nest(inline: &Inline) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(2 * inline.runs.len() + 2);
    if inline.runs.iter().all(|run| Style::CODE.union(Style::CONTROL).contains(run.style)) {
        return with_links_alone(inline, tokens);
    }
    let mut reaches: [Option<Reach<'_>>; SLOTS] = [None; SLOTS];
    // Slots of `reaches`, outermost first.
    let mut open: Vec<(usize, Reach<'_>)> = Vec::new();
    for (index, (range, run)) in inline.spans().enumerate() {
        if !open.is_empty() || run.style != Style::PLAIN || run.link.is_some() {
            for (slot, reach) in reaches.iter_mut().enumerate() {
                if reach.is_none_or(|(_, end)| end <= index) {
                    *reach = reach_of(slot, &inline.runs, index);
                }
            }
            let is_new = |open: &[(usize, Reach<'_>)], slot: usize, reach: Reach<'_>| !open.contains(&(slot, reach));
            let wanted = || reaches.iter().enumerate().filter_map(|(slot, reach)| Some((slot, (*reach)?)));
            // A link or superscript is never cut in two: emphasis that would end inside it is closed first.
            let firm_end = wanted()
                .filter(|&(slot, reach)| reach.0.delimiter().is_none() && is_new(&open, slot, reach))
                .map(|(_, (_, end))| end)
                .max();
            let must_close = |&(_, (mark, end)): &(usize, Reach<'_>)| {
                end <= index || (mark.delimiter().is_some() && firm_end.is_some_and(|firm_end| end < firm_end))
            };
            let kept = open.iter().position(must_close).unwrap_or(open.len());
            tokens.extend(open.drain(kept..).rev().map(|(_, (mark, _))| Token::Close(mark)));
            for (slot, reach) in wanted() {
                if is_new(&open[..kept], slot, reach) {
                    open.push((slot, reach));
                }
            }
            open[kept..].sort_by_cached_key(|&(_, (_, end))| inline.runs.len() - end);
            tokens.extend(open[kept..].iter().map(|&(_, (mark, _))| Token::Open(mark)));
        }
        tokens.push(Token::of(run, range));
    }
    tokens.extend(open.into_iter().rev().map(|(_, (mark, _))| Token::Close(mark)));
    tokens
}

/// Links do not nest, and most blocks have no other marks.
fn with_links_alone<'a>(inline: &'a Inline, mut tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let mut open = None;
    for (range, run) in inline.spans() {
        if !run.has_link(open) {
            tokens.extend(open.map(|link| Token::Close(Mark::Link(link))));
            open = run.link.as_ref();
            tokens.extend(open.map(|link| Token::Open(Mark::Link(link))));
        }
        tokens.push(Token::of(run, range));
    }
    tokens.extend(open.map(|link| Token::Close(Mark::Link(link))));
    tokens
}

fn reach_of(slot: usize, runs: &[Run], index: usize) -> Option<Reach<'_>> {
    let end = |has: &dyn Fn(&Run) -> bool| index + runs[index..].iter().take_while(|run| has(run)).count();
    match slot.checked_sub(1).map(|style| STYLES[style]) {
        None => runs[index].link.as_ref().map(|link| (Mark::Link(link), end(&|run| run.has_link(Some(link))))),
        Some((style, mark)) => {
            runs[index].style.intersects(style).then(|| (mark, end(&|run| run.style.intersects(style))))
        }
    }
}

/// Joins neighbours of one kind and drops empty text, so that escaping sees what a parser will.
pub(super) fn join(tokens: &mut Vec<Token<'_>>) {
    tokens.retain(|token| !matches!(token, Token::Text(range) if range.is_empty()));
    tokens.dedup_by(|next, last| match (last, next) {
        (Token::Text(last), Token::Text(next)) | (Token::Code(last), Token::Code(next)) => {
            last.end = next.end;
            true
        }
        _ => false,
    });
}
