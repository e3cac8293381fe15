//! Makes sure that every `*` and `~~` we write is read back as emphasis.
//!
//! CommonMark only honours a delimiter beside certain characters: `**注意：**雨` is not bold. So white space and
//! punctuation at the edge move outside, and a mark that still would not be honoured is left out. Its text stays.

use super::tokens::{Token, join};
use crate::document::RunKind;

/// Leaving out one mark changes its neighbours' surroundings. If that has not settled by now, all are left out.
const MAX_ROUNDS: usize = 4;

const PAIRS: [(char, char); 8] =
    [('(', ')'), ('"', '"'), ('“', '”'), ('（', '）'), ('「', '」'), ('『', '』'), ('【', '】'), ('《', '》')];

/// What a delimiter stands next to.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Space,
    Punctuation,
    /// Either: symbols are punctuation only since CommonMark 0.31, and rare punctuation is not worth Unicode's table
    /// in the WebAssembly module. What we write must work both ways.
    Symbol,
    Letter,
}

impl Side {
    fn of(c: char) -> Self {
        match c {
            ' ' => Self::Space,
            _ if c.is_ascii_punctuation() => Self::Punctuation,
            _ if c.is_ascii() => Self::Letter,
            '¡' | '§' | '«' | '¶' | '·' | '»' | '¿' | '،' | '؛' | '؟' | '।' | '‐'..='‧' | '‰'..='⁃' => {
                Self::Punctuation
            }
            '、'..='〃' | '〈'..='】' | '〔'..='〟' | '・' | '！'..='＃' | '％'..='＊' | '，'..='／' => {
                Self::Punctuation
            }
            '：' | '；' | '？' | '＠' | '［'..='］' | '｛' | '｝' | '｟'..='･' => Self::Punctuation,
            // Combining accents, and Thai's vowel and tone marks.
            '\u{300}'..='\u{36f}' | '\u{e31}'..='\u{e3a}' | '\u{e47}'..='\u{e4e}' => Self::Letter,
            _ if c.is_alphanumeric() && !matches!(c, 'Ⓐ'..='ⓩ' | '🄰'..='🆉') => Self::Letter,
            _ => Self::Symbol,
        }
    }
}

/// Whether a delimiter with these neighbours surely marks the text on its inner side.
fn flanks(outer: Side, inner: Side) -> bool {
    inner == Side::Letter || (inner != Side::Space && matches!(outer, Side::Space | Side::Punctuation))
}

/// Whether some parser might take it so.
fn may_flank(outer: Side, inner: Side) -> bool {
    inner != Side::Space && (inner != Side::Punctuation || outer != Side::Letter)
}

fn delimiter(token: &Token<'_>) -> Option<&'static str> {
    if let Token::Open(mark) | Token::Close(mark) = token { mark.delimiter() } else { None }
}

/// The side that a token shows to its left (`at_start`) or right. Every token but text has punctuation at its ends.
fn side(token: Option<&Token<'_>>, text: &str, at_start: bool) -> Side {
    match token {
        None => Side::Space,
        Some(Token::Text(range)) => {
            let mut chars = text[range.clone()].chars();
            if at_start { chars.next() } else { chars.next_back() }.map_or(Side::Space, Side::of)
        }
        Some(Token::Atom(RunKind::Checkbox, _)) if !at_start => Side::Space,
        Some(_) => Side::Punctuation,
    }
}

pub(super) fn settle(tokens: &mut Vec<Token<'_>>, text: &str) {
    if !tokens.iter().any(|token| delimiter(token).is_some()) {
        return;
    }
    *tokens = with_edges_outside(std::mem::take(tokens), text);
    join(tokens);
    keep_pairs_together(tokens, text);
    for _ in 0..MAX_ROUNDS {
        join(tokens);
        let failing = failing(tokens, text);
        if !failing.contains(&true) {
            return;
        }
        let mut failing = failing.into_iter();
        tokens.retain(|_| failing.next() == Some(false));
    }
    tokens.retain(|token| delimiter(token).is_none());
}

fn with_edges_outside<'a>(mut tokens: Vec<Token<'a>>, text: &str) -> Vec<Token<'a>> {
    let mut out: Vec<Token<'a>> = Vec::with_capacity(tokens.len() + 2);
    let mut index = 0;
    while index < tokens.len() {
        let is_closing = |token: &&Token<'_>| matches!(token, Token::Close(_)) && delimiter(token).is_some();
        let closing = tokens[index..].iter().take_while(is_closing).count();
        let end = index + tokens[index..].iter().take_while(|token| delimiter(token).is_some()).count();
        if end == index {
            out.push(tokens[index].clone());
            index += 1;
            continue;
        }
        let mut between = None;
        let after = side(tokens.get(end), text, true);
        if let (1.., Some(Token::Text(range))) = (closing, out.last_mut()) {
            let cut = range.end - edge_length(text[range.clone()].chars().rev(), after);
            between = Some(cut..std::mem::replace(&mut range.end, cut)).filter(|moved| !moved.is_empty());
        }
        let before = between
            .clone()
            .map_or_else(|| side(out.last(), text, false), |moved| side(Some(&Token::Text(moved)), text, false));
        out.extend_from_slice(&tokens[index..index + closing]);
        out.extend(between.map(Token::Text));
        if let (true, Some(Token::Text(range))) = (index + closing < end, tokens.get_mut(end)) {
            let cut = range.start + edge_length(text[range.clone()].chars(), before);
            out.push(Token::Text(std::mem::replace(&mut range.start, cut)..cut));
        }
        out.extend_from_slice(&tokens[index + closing..end]);
        index = end;
    }
    out
}

/// Where one of two brackets had to leave the marks, its partner follows: `「**重要**」`, not `**「重要**」`.
fn keep_pairs_together(tokens: &mut Vec<Token<'_>>, text: &str) {
    let mut moves = Vec::new();
    for (open, three) in tokens.windows(3).enumerate() {
        let [Token::Open(mark), Token::Text(range), Token::Close(_)] = three else { continue };
        let (before, inner, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
        let is_text = |index: usize| matches!(tokens.get(index), Some(Token::Text(_)));
        let is_word = |rest: &str| !rest.is_empty() && rest.trim_matches(' ').len() == rest.len();
        for (left, right) in PAIRS.into_iter().filter(|_| mark.delimiter().is_some()) {
            if let Some(rest) = inner.strip_prefix(left)
                && (is_text(open + 3) && after.starts_with(right) && !rest.contains(right) && is_word(rest))
            {
                moves.push((open, range.start + left.len_utf8()..range.end));
                break;
            } else if let Some(rest) = inner.strip_suffix(right)
                && (open > 0 && is_text(open - 1) && before.ends_with(left) && !rest.contains(left) && is_word(rest))
            {
                moves.push((open, range.start..range.end - right.len_utf8()));
                break;
            }
        }
    }
    if moves.is_empty() {
        return;
    }
    let (old, mut copied) = (std::mem::take(tokens), 0);
    for (open, kept) in moves {
        let Token::Text(whole) = &old[open + 1] else { continue };
        tokens.extend_from_slice(&old[copied..open]);
        tokens.extend([Token::Text(whole.start..kept.start), old[open].clone(), Token::Text(kept.clone())]);
        tokens.extend([old[open + 2].clone(), Token::Text(kept.end..whole.end)]);
        copied = open + 3;
    }
    tokens.extend_from_slice(&old[copied..]);
}

/// How many bytes must move from the inner side of a delimiter to its outer side.
fn edge_length(inner: impl Iterator<Item = char>, mut outer: Side) -> usize {
    let must_move = |&c: &char| !flanks(std::mem::replace(&mut outer, Side::of(c)), Side::of(c));
    inner.take_while(must_move).map(char::len_utf8).sum()
}

/// Flags both ends of each mark that a parser might not honour.
fn failing(tokens: &[Token<'_>], text: &str) -> Vec<bool> {
    let mut failing = vec![false; tokens.len()];
    // Each open mark's index, and whether it had its run of delimiters to itself.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let symbol = |token: &Token<'_>| delimiter(token).map(|delimiter| delimiter.as_bytes()[0]);
    let mut start = 0;
    for run in tokens.chunk_by(|a, b| symbol(a) == symbol(b)) {
        let end = start + run.len();
        if symbol(&run[0]).is_some() {
            let before = side(start.checked_sub(1).map(|before| &tokens[before]), text, false);
            let after = side(tokens.get(end), text, true);
            for index in start..end {
                if matches!(tokens[index], Token::Open(_)) {
                    // An opener that could also close would end the mark around it, but for CommonMark's rule of three.
                    let inside_shared_run = open
                        .iter()
                        .any(|&(outer, alone)| outer < start && symbol(&tokens[outer]) == symbol(&run[0]) && !alone);
                    let is_mixed = matches!(run[0], Token::Close(_));
                    failing[index] =
                        is_mixed || !flanks(before, after) || (may_flank(after, before) && inside_shared_run);
                    open.push((index, run.len() == 1));
                } else if let Some((opener, _)) = open.pop() {
                    let is_empty = tokens[opener..index].iter().all(|token| delimiter(token).is_some());
                    let fails = failing[opener] || is_empty || !flanks(after, before);
                    (failing[opener], failing[index]) = (fails, fails);
                }
            }
        }
        start = end;
    }
    failing
}
