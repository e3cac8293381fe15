//! The words that the stages look for, by meaning and language, and the one way of finding them in a text.

/// A [`Words`] from entries in lower case, after the codes of their languages where they have one.
macro_rules! words {
    ($($entry:literal)+) => {
        $crate::lexicon::Words::new(&[$($entry),+], &[$($crate::lexicon::hash_if_word($entry)),+])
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
pub(crate) mod screens;
pub(crate) mod secrets;

/// Words and phrases of one meaning. They match text in any case.
pub(crate) struct Words {
    entries: &'static [&'static str],
    /// To compare with what `base::words` splits off a name or a text. That finds an entry of one word in ASCII.
    pub hashes: &'static [u32],
    /// A bit for each entry's first byte, which rules out most places in a text.
    initials: [u64; 2],
    /// A bit for the first two bytes of each entry, if they are ASCII, which rules out most of the rest.
    pairs: u64,
    /// A bit for each hash, which rules out most others.
    filter: u64,
}

impl Words {
    const fn new(entries: &'static [&'static str], hashes: &'static [u32]) -> Self {
        let (mut initials, mut pairs, mut filter, mut index) = ([0; 2], 0, 0, 0);
        while index < entries.len() {
            let byte = entries[index].as_bytes()[0];
            initials[byte as usize / 64 % 2] |= 1 << (byte % 64);
            pairs |= match *entries[index].as_bytes() {
                [first @ 0..0x80, second @ 0..0x80, ..] => pair_bit(first, second),
                [_] => u64::MAX,
                _ => 0,
            };
            filter |= 1 << (hashes[index] % 64);
            index += 1;
        }
        Self { entries, hashes, initials, pairs, filter }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.entries.iter().copied()
    }

    /// Whether this is one of the [`Self::hashes`].
    #[inline(always)]
    pub fn has_hash(&self, hash: u32) -> bool {
        self.filter >> (hash % 64) & 1 == 1 && self.hashes.contains(&hash)
    }

    /// What follows each entry that the text starts with.
    #[inline]
    pub fn after<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
        crate::base::work::tick(1);
        let initial = text.chars().next().map_or(0, initial);
        let entries = if self.may_start(text.as_bytes()) && self.has_initial(initial) { self.entries } else { &[] };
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

    /// As [`Self::is_in`], but not right after a letter of ASCII.
    pub fn opens_word_in(&self, text: &str) -> bool {
        crate::base::work::tick(text.len());
        let is_start = |&(at, _): &(usize, char)| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
        text.char_indices().filter(is_start).any(|(at, _)| self.opens(&text[at..]))
    }

    /// Where in the text the first entry starts.
    pub fn find(&self, text: &str) -> Option<usize> {
        crate::base::work::tick(text.len());
        (0..text.len()).find(|&at| self.may_start(&text.as_bytes()[at..]) && self.opens(&text[at..]))
    }

    /// False if no entry starts with these bytes, or no character does.
    #[inline(always)]
    fn may_start(&self, bytes: &[u8]) -> bool {
        match *bytes {
            [first @ 0..0x80, second @ 0..0x80, ..] => {
                self.has_initial(first.to_ascii_lowercase()) & (self.pairs & pair_bit(first, second) != 0)
            }
            _ => !matches!(bytes, [0x80..0xc0, ..]),
        }
    }

    /// Whether some entry may start with this character, in either case.
    pub fn may_open_with(&self, c: char) -> bool {
        self.has_initial(initial(c))
    }

    #[inline(always)]
    fn has_initial(&self, byte: u8) -> bool {
        self.initials[usize::from(byte / 64 % 2)] >> (byte % 64) & 1 == 1
    }
}

/// The same in either case.
#[inline(always)]
const fn pair_bit(first: u8, second: u8) -> u64 {
    1 << ((first % 32 * 7 + second % 32) % 64)
}

/// No other entry can be found by its hash, and zeros cost a download nothing.
const fn hash_if_word(entry: &str) -> u32 {
    let mut at = 0;
    while at < entry.len() && entry.as_bytes()[at].is_ascii_graphic() {
        at += 1;
    }
    if at == entry.len() { crate::base::words::hash(entry) } else { 0 }
}

/// The first byte of a character's lower case.
#[inline]
fn initial(c: char) -> u8 {
    lower(c).encode_utf8(&mut [0; 4]).as_bytes()[0]
}

#[inline]
fn strip<'t>(text: &'t str, entry: &str) -> Option<&'t str> {
    // Of the entries with the right initial, most differ in their second letter.
    if let ([0..0x80, written @ 0..0x80, ..], [_, wanted, ..]) = (text.as_bytes(), entry.as_bytes())
        && written.to_ascii_lowercase() != *wanted
    {
        return None;
    }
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
