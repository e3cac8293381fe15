//! The words that the stages look for, by meaning and language, and the one way of finding them in a text.

/// A [`Words`] from entries in lower case, after the codes of their languages where they have one.
macro_rules! words {
    ($($entry:literal)+) => {
        $crate::lexicon::Words::new(&[$($entry),+], &[$($crate::base::words::hash($entry)),+])
    };
    ($($($language:ident)+: $($entry:literal)+);+ $(;)?) => { words!($($($entry)+)+) };
}

pub(crate) mod blogs;
pub(crate) mod bylines;
pub(crate) mod chrome;
pub(crate) mod content;
pub(crate) mod dates;
pub(crate) mod folds;
pub(crate) mod names;
pub(crate) mod notices;
pub(crate) mod prices;
pub(crate) mod purposes;

/// Words and phrases of one meaning. They match text in any case.
pub(crate) struct Words {
    entries: &'static [&'static str],
    /// To compare with what `base::words` splits off a name or a text. That finds an entry of one word in ASCII.
    pub hashes: &'static [u32],
    /// A bit for each entry's first byte, which rules out most places in a text.
    initials: u128,
}

impl Words {
    const fn new(entries: &'static [&'static str], hashes: &'static [u32]) -> Self {
        let (mut initials, mut index) = (0, 0);
        while index < entries.len() {
            (initials, index) = (initials | 1 << (entries[index].as_bytes()[0] % 128), index + 1);
        }
        Self { entries, hashes, initials }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.entries.iter().copied()
    }

    /// What follows each entry that the text starts with.
    #[inline]
    pub fn after<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        crate::base::work::tick(1);
        let initial = text.chars().next().map_or(0, |c| lower(c).encode_utf8(&mut [0; 4]).as_bytes()[0]);
        let entries = if self.initials >> (initial % 128) & 1 == 1 { self.entries } else { &[] };
        entries.iter().filter(move |entry| entry.as_bytes()[0] == initial).filter_map(move |entry| strip(text, entry))
    }

    /// Whether the whole text is an entry.
    pub fn has(&self, text: &str) -> bool {
        self.after(text).any(str::is_empty)
    }

    /// Whether the text starts with an entry.
    pub fn opens(&self, text: &str) -> bool {
        self.after(text).next().is_some()
    }

    /// Whether the text ends with an entry.
    pub fn closes(&self, text: &str) -> bool {
        self.iter()
            .any(|entry| text.get(text.len().saturating_sub(entry.len())..).and_then(|end| strip(end, entry)).is_some())
    }

    /// Whether an entry is anywhere in the text, even within a word.
    pub fn is_in(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// Where in the text the first entry starts.
    pub fn find(&self, text: &str) -> Option<usize> {
        text.char_indices().map(|(at, _)| at).find(|&at| self.after(&text[at..]).next().is_some())
    }
}

fn strip<'t>(text: &'t str, entry: &str) -> Option<&'t str> {
    let mut rest = text.chars();
    entry.chars().all(|wanted| rest.next().map(lower) == Some(wanted)).then_some(rest.as_str())
}

/// The alphabets that have capitals come first in Unicode, which spares Chinese text the search of a table.
#[inline]
fn lower(c: char) -> char {
    match c {
        '\u{80}'..'\u{2000}' => c.to_lowercase().next().unwrap_or(c),
        _ => c.to_ascii_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    const SAMPLE: super::Words = words! { en: "by" "by way of"; fr: "écrit par"; ru: "автор"; zh ja: "作者" };

    #[test]
    fn entries_match_in_any_case_and_script() {
        assert!(["BY", "Écrit Par", "АВТОР", "作者"].into_iter().all(|text| SAMPLE.has(text)));
        assert!(!["", "b", "bye", "ecrit par", "作"].into_iter().any(|text| SAMPLE.has(text)));
        assert_eq!(SAMPLE.after("By way of Ann").collect::<Vec<_>>(), [" way of Ann", " Ann"]);
    }

    #[test]
    fn an_entry_is_found_only_where_it_is_asked_for() {
        let places = |text| [SAMPLE.opens(text), SAMPLE.is_in(text), SAMPLE.closes(text)];
        assert_eq!(places("Автор: 李"), [true, true, false]);
        assert_eq!(places("本文作者：李"), [false, true, false]);
        assert_eq!(places("é, Écrit par"), [false, true, true]);
        assert_eq!(places("李"), [false; 3]);
    }
}
