//! Okapi BM25 in integer arithmetic, so that every target ranks alike.

use std::collections::{BTreeMap, HashMap};

use crate::base::text::is_cjk;

/// Fixed point: this stands for 1.
const ONE: u64 = 1 << 10;
/// The usual k1 = 1.2 and b = 0.75.
const K1: u64 = ONE * 6 / 5;
const B: u64 = ONE * 3 / 4;
/// An ending is only an ending if this many letters come before it.
const MIN_STEM: usize = 3;

/// A question's terms, each with a number.
pub(super) struct Query(HashMap<String, usize>);

/// A text, as far as one query cares.
#[derive(Clone, Default)]
pub(super) struct Counts {
    matches: BTreeMap<usize, u64>,
    length: u64,
}

impl Counts {
    pub fn add(&mut self, other: &Self) {
        self.length += other.length;
        for (&term, count) in &other.matches {
            *self.matches.entry(term).or_default() += count;
        }
    }
}

impl Query {
    pub fn new(question: &str) -> Self {
        let mut numbers = HashMap::new();
        each_term(question, |term| {
            let next = numbers.len();
            numbers.entry(term.to_owned()).or_insert(next);
        });
        Self(numbers)
    }

    pub fn count(&self, text: &str) -> Counts {
        let mut counts = Counts::default();
        each_term(text, |term| {
            counts.length += 1;
            if let Some(&number) = self.0.get(term) {
                *counts.matches.entry(number).or_default() += 1;
            }
        });
        counts
    }

    /// Zero for a text that has none of the terms.
    pub fn scores(&self, texts: &[Counts]) -> Vec<u64> {
        let mut holders = vec![0; self.0.len()];
        texts.iter().flat_map(|text| text.matches.keys()).for_each(|&term| holders[term] += 1);
        let (count, total_length) = (texts.len() as u64, texts.iter().map(|text| text.length).sum::<u64>().max(1));
        let score = |text: &Counts| {
            let damping = K1 * (ONE - B + B * text.length * count / total_length) / ONE;
            let term_score = |(&term, &times): (&usize, &u64)| {
                // Lucene's form, which is never negative: log((N + 1) / (n + 0.5)).
                let rarity = log2(2 * count + 2) - log2(2 * holders[term] + 1);
                rarity.max(1) * (times * ONE * (K1 + ONE) / (times * ONE + damping)).max(1)
            };
            text.matches.iter().map(term_score).sum()
        };
        texts.iter().map(score).collect()
    }
}

/// Exact at powers of two, and a straight line between them.
fn log2(number: u64) -> u64 {
    u64::from(number.ilog2()) * ONE + ((number * ONE) >> number.ilog2()) - ONE
}

/// Scripts whose words are not set apart by spaces, or take their particles without one: CJK, Hangul and Thai.
fn is_unspaced(c: char) -> bool {
    (is_cjk(c) || matches!(c, '\u{ac00}'..='\u{d7af}' | '\u{e00}'..='\u{e7f}')) && c.is_alphabetic()
}

/// Words in lower case without common English endings, and in unspaced scripts each character and each pair.
fn each_term(text: &str, mut found: impl FnMut(&str)) {
    let mut word = String::new();
    let mut previous = None;
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        if c.is_alphanumeric() && !is_unspaced(c) {
            word.extend(c.to_lowercase());
        } else if !word.is_empty() {
            found(stem(&word));
            word.clear();
        }
        if is_unspaced(c) {
            [Some(at), previous].into_iter().flatten().for_each(|start| found(&text[start..at + c.len_utf8()]));
        }
        previous = is_unspaced(c).then_some(at);
    }
}

fn stem(word: &str) -> &str {
    let stems = ["ing", "ies", "ied", "ed", "es", "e", "y", "s"].iter().filter_map(|ending| word.strip_suffix(ending));
    stems.into_iter().find(|stem| stem.len() >= MIN_STEM && !word.ends_with("ss")).unwrap_or(word)
}
