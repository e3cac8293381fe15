//! Chooses the title where a page's headline and its declared titles disagree.
//!
//! Which of them names the page depends on its kind: an article's headline does, but a service's is often a slogan.

use super::model::Model;
use super::scale::share;
use crate::base::words::{hash, mix, split_text};
use crate::metadata::Metadata;
use crate::types::Kind;

/// How many words of each text are compared.
const MAX_WORDS: usize = 40;
const LENGTHS: [usize; 6] = [2, 3, 4, 6, 9, 13];
/// Shares out of 255: some, most and all.
const SHARES: [u8; 3] = [76, 153, 255];
/// Of the rules' choice, the headline, the best declared title and the last. A headline that the rules have refused as a
/// slogan or a label stays refused.
const OFFERED: [usize; 3] = [0, 2, 3];
const MARKS: [&str; 4] = [":", " - ", "|", "("];

/// The first of equals is the rules' own choice, which an empty model leaves standing.
pub(crate) fn choose(metadata: &Metadata, kind: Kind, model: &Model<'_>) -> Option<String> {
    let best = options(metadata, kind).into_iter().rev().max_by_key(|(_, tokens)| model.title_weights.sum(tokens));
    best.map(|(text, _)| text.to_owned()).or_else(|| metadata.title.clone())
}

/// Each wording with its tokens. There are none if the page has only one.
pub(crate) fn options(metadata: &Metadata, kind: Kind) -> Vec<(&str, Vec<u32>)> {
    let [shown, best, last] = metadata.wordings.each_ref().map(Option::as_deref);
    let texts = [metadata.title.as_deref(), shown, best, last];
    if OFFERED.iter().all(|&index| texts[index].is_none() || texts[index] == texts[0]) {
        return Vec::new();
    }
    let sources = texts.map(|text| words(text.unwrap_or("")));
    let path = metadata.url.as_ref().map_or("", |url| url.path().trim_end_matches('/'));
    let (address, slug) = (words(path), words(path.rsplit('/').next().unwrap_or("")));
    let circumstances = [
        hash("any"),
        hash(kind.as_str()),
        mix(hash("dated"), metadata.published.is_some().into()),
        mix(hash("home"), path.is_empty().into()),
        mix(hash("headline opens"), sources[2].starts_with(&sources[1]).into()),
        mix(hash("declared agree"), (sources[2] == sources[3]).into()),
    ];

    let describe = |text: &str, own: &[u32]| {
        let mut tokens = Vec::new();
        for (source, _) in (0..).zip(&sources).filter(|&(_, words)| words == own) {
            tokens.extend(circumstances.map(|circumstance| mix(source, circumstance)));
        }
        tokens
            .extend(LENGTHS.iter().filter(|&&least| own.len() >= least).map(|&least| mix(hash("words"), least as u32)));
        let overlaps = [(own, &*address), (&slug, own), (own, &sources[1]), (own, &sources[3])];
        for (name, (part, whole)) in (hash("overlap")..).zip(overlaps) {
            let found = share(part.iter().filter(|word| whole.contains(word)).count() as i64, part.len() as i64);
            tokens.extend(SHARES.iter().filter(|&&least| found >= least).map(|&least| mix(name, least.into())));
        }
        let marks =
            MARKS.into_iter().filter(|mark| text.contains(mark)).chain(text.ends_with(['.', '!']).then_some("."));
        tokens.extend(marks.map(|mark| mix(hash("mark"), hash(mark))));
        tokens
    };
    let is_new = |&index: &usize| {
        !sources[index].is_empty() && OFFERED.iter().all(|&other| other >= index || sources[other] != sources[index])
    };
    let new = OFFERED.into_iter().filter(is_new).filter_map(|index| Some((texts[index]?, &sources[index])));
    new.map(|(text, own)| (text, describe(text, own))).collect()
}

/// Without punctuation, which is all that two wordings often differ in.
fn words(text: &str) -> Vec<u32> {
    let mut words = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        split_text(word, &mut words, MAX_WORDS);
    }
    words
}
