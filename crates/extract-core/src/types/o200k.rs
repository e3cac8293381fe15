//! The built-in count of tokens.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

/// In bytes.
pub(super) const LONGEST_TOKEN: usize = 128;
/// With more bytes of words than this, the counts start afresh.
const MAX_KEPT_BYTES: usize = 1 << 19;

/// Finding a cut measures much the same text many times, so each word is encoded only once.
#[derive(Default)]
pub(super) struct Counts(Mutex<(HashMap<Box<str>, usize>, usize)>);

impl Counts {
    pub fn of(&self, text: &str) -> Result<usize, String> {
        let (known, kept_bytes) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = |word: &str| {
            if let Some(&count) = known.get(word) {
                return Ok(count);
            }
            let count = encode(word)?;
            *kept_bytes += word.len();
            if *kept_bytes > MAX_KEPT_BYTES {
                known.clear();
                *kept_bytes = 0;
            } else {
                known.insert(word.into(), count);
            }
            Ok(count)
        };
        words(text).map(count).sum()
    }
}

/// Splits where o200k's own pattern always does: at a space after a visible character, and after a line feed that a
/// visible character other than a slash follows.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let parts = |pair: &[u8]| match *pair {
            [before, b' '] => before.is_ascii_graphic(),
            [b'\n', after] => after.is_ascii_graphic() && after != b'/',
            _ => false,
        };
        let word;
        (word, text) = text.split_at(text.as_bytes().windows(2).position(parts).map_or(text.len(), |at| at + 1));
        (!word.is_empty()).then_some(word)
    })
}

/// Unlike `count_ordinary`, this reports it when a megabyte of spaces overflows the pattern matcher's stack.
fn encode(text: &str) -> Result<usize, String> {
    vocabulary().count(text, &HashSet::new()).map_err(|cause| cause.to_string())
}

/// One thread of each process loads the vocabulary, while the others wait. They hold no lock: a child that is forked
/// meanwhile would inherit it without the thread that is to release it.
fn vocabulary() -> &'static tiktoken_rs::CoreBPE {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    static VOCABULARY: once_cell::race::OnceBox<tiktoken_rs::CoreBPE> = once_cell::race::OnceBox::new();
    static LOADING_PROCESS: AtomicU32 = AtomicU32::new(0);
    while VOCABULARY.get().is_none() && LOADING_PROCESS.swap(std::process::id(), Relaxed) == std::process::id() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    VOCABULARY.get_or_init(|| Box::new(tiktoken_rs::o200k_base().expect("the embedded vocabulary is valid")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_have_as_many_tokens_as_the_whole_text() {
        const PIECES: [&str; 12] = ["a", "Tide", "'s", "1234", " ", "  ", "\n", ".", "/", "潮", "\u{a0}", "\t"];
        let counts = Counts::default();
        // One in thirty of all the texts of five pieces.
        for number in (0..PIECES.len().pow(5)).step_by(31) {
            let text: String = (0..5).map(|place| PIECES[number / PIECES.len().pow(place) % PIECES.len()]).collect();
            assert_eq!(counts.of(&text), encode(&text), "{text:?}");
        }
    }
}
