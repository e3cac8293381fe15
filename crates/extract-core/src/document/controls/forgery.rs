//! Keeps page text from passing for a description, or for a part of one.

use super::{first_reference, state};
use crate::aria::Role;
use crate::base::text::is_ink;
use crate::document::{Block, BlockKind, Inline, RunKind, Style};

/// The markers that have no role.
const NOTES: [&str; 5] = ["end of dialog", "end of menu", "end of listbox", "… truncated", "no changes "];
/// In characters: how far the opening words of a description may reach.
const OPENING: usize = 48;

/// A name or a value, written so that it cannot end its description or add a state to it.
pub(super) fn contained(text: &str) -> String {
    let adds_state = text.split(", ").skip(1).any(|rest| {
        let first = rest.split([' ', ',', ']']).next().unwrap_or("");
        state::WORDS.split(' ').any(|word| word == first)
            && (rest == first || !first.ends_with('d') || rest.contains(']'))
    });
    let text = bracketed(text);
    if adds_state || text.contains(" = ") { format!("\"{}\"", text.replace('"', "'")) } else { text }
}

/// Brackets stay if they are in pairs, as in `user[email]`, and none opens like a description.
pub(super) fn bracketed(text: &str) -> String {
    let mut depth = 0i32;
    let is_harmless = text.match_indices(['[', ']']).all(|(at, bracket)| {
        depth += if bracket == "[" { 1 } else { -1 };
        depth >= 0 && !(bracket == "[" && opens_marker(&text[at + 1..], false))
    });
    let mut text = if is_harmless && depth == 0 { text.to_owned() } else { text.replace('[', "(").replace(']', ")") };
    defuse_text(&mut text);
    text
}

/// Turns the brackets of what would read as a description into parentheses.
pub(crate) fn defuse(blocks: &mut [Block]) {
    for block in blocks {
        match &mut block.kind {
            BlockKind::Paragraph(inline) | BlockKind::Heading(_, inline) => defuse_inline(inline),
            BlockKind::Code { code: text, .. } | BlockKind::Math(text) => replace_brackets(text, &|_| Some(true)),
            BlockKind::Table(table) => table.header.iter_mut().chain(&mut table.rows).flatten().for_each(defuse_inline),
            BlockKind::Rule => {}
        }
    }
}

pub(crate) fn defuse_text(text: &mut String) {
    replace_brackets(text, &|_| Some(false));
}

fn defuse_inline(inline: &mut Inline) {
    let Inline { text, runs } = inline;
    replace_brackets(text, &|at| {
        let run = &runs[runs.partition_point(|run| run.end <= at)];
        let is_code = run.style.intersects(Style::CODE) || run.kind == RunKind::Math;
        (!run.style.intersects(Style::CONTROL)).then_some(is_code)
    });
    // Markdown puts brackets around a link's text and a picture's.
    if inline.runs.iter().all(|run| run.link.is_none() && !run.kind.is_media()) {
        return;
    }
    let (mut labelled, mut link) = (Inline::default(), None);
    for (range, run) in inline.spans() {
        let opens = (run.link.is_some() && !run.has_link(link)) || run.kind.is_media();
        let onwards = &inline.text[range.start..inline.text.floor_char_boundary(range.end + OPENING)];
        let is_forged = opens && !run.style.intersects(Style::CONTROL) && opens_marker(onwards, true);
        let role = match run.kind {
            _ if !is_forged => "",
            RunKind::Image(_) => "image ",
            _ => "link ",
        };
        labelled.text.extend([role, &inline.text[range]]);
        labelled.runs.push(crate::document::Run { end: labelled.text.len(), ..run.clone() });
        link = run.link.as_ref();
    }
    *inline = labelled;
}

/// `is_code_at` gives `None` where the text is ours. Each bracket gives way to a character of its own length.
fn replace_brackets(text: &mut String, is_code_at: &dyn Fn(usize) -> Option<bool>) {
    let (mut changes, mut is_open) = (Vec::new(), false);
    for (at, bracket) in text.match_indices(['[', '［', ']', '］']) {
        let Some(is_code) = is_code_at(at) else { continue };
        let is_wide = bracket.len() > 1;
        if matches!(bracket, "]" | "］") {
            changes.extend(std::mem::take(&mut is_open).then_some((at, if is_wide { "）" } else { ")" })));
        } else if opens_marker(&text[at + bracket.len()..], is_code) {
            changes.push((at, if is_wide { "（" } else { "(" }));
            is_open = true;
        }
    }
    changes.into_iter().for_each(|(at, with)| text.replace_range(at..at + with.len(), with));
}

/// Whether a bracket before this text would open a description. Code has `[row for row in rows]`, and a link may be
/// about the `button element`, so there it `must_be_named` with a capital.
fn opens_marker(after: &str, must_be_named: bool) -> bool {
    let shown = after.chars().filter(|&c| !is_format_mark(c)).skip_while(|&c| !is_ink(c)).take(OPENING);
    let opening: String = shown.map(|c| if is_ink(c) { c } else { ' ' }).collect();
    let mut opening = opening.trim_start();
    let has_reference = first_reference(opening).is_some();
    if has_reference {
        opening = opening.split_once(' ').map_or("", |(_, rest)| rest.trim_start());
    }
    let (word, rest) = opening.split_at(opening.find([' ', ',', ']', '］']).unwrap_or(opening.len()));
    let name = rest.trim_start_matches([' ', ',']).chars().next().filter(|_| rest.starts_with([' ', ',']));
    let is_named = match must_be_named {
        true => name.is_some_and(|c| c.is_alphabetic() && !c.is_lowercase()),
        false => name.is_some_and(|c| !matches!(c, '.' | '…' | ']')),
    };
    (has_reference && !must_be_named)
        || (Role::is_word(word) && (has_reference || is_named || word.contains(':')))
        || NOTES.iter().any(|note| opening.starts_with(note))
        || (word == "changes" && rest.trim_start().bytes().take_while(u8::is_ascii_hexdigit).count() == 8)
}

/// Joiners, marks of direction and variation selectors, which could stand unseen in a word.
fn is_format_mark(c: char) -> bool {
    matches!(c, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}')
}
