//! Splits text and class names into words, and hashes them the same way on every target.

const FNV_OFFSET: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;

#[inline]
const fn add(hash: u32, unit: u32) -> u32 {
    (hash ^ unit).wrapping_mul(FNV_PRIME)
}

/// The hash that the splitters give for this lower-case word.
pub(crate) const fn hash(word: &str) -> u32 {
    let (mut hash, mut index) = (FNV_OFFSET, 0);
    while index < word.len() {
        hash = add(hash, word.as_bytes()[index] as u32);
        index += 1;
    }
    hash
}

/// Combines two hashes, in order, into one whose bits all depend on both.
#[inline]
pub(crate) const fn mix(a: u32, b: u32) -> u32 {
    let product = ((a as u64) << 32 | b as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let folded = (product ^ (product >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    (folded >> 32) as u32
}

/// Gives the words of an identifier: `postMeta__date-2` is `post`, `meta`, `date`.
#[inline]
pub(crate) fn split_name(name: &str, mut word: impl FnMut(u32)) {
    let (mut hash, mut length, mut after_lower) = (FNV_OFFSET, 0, false);
    for byte in name.bytes() {
        let is_lower = byte.is_ascii_lowercase();
        if !is_lower && (after_lower || !byte.is_ascii_uppercase()) {
            if length > 1 {
                word(hash);
            }
            (hash, length) = (FNV_OFFSET, 0);
        }
        if is_lower || byte.is_ascii_uppercase() {
            (hash, length) = (add(hash, u32::from(byte | 0x20)), length + 1);
        }
        after_lower = is_lower;
    }
    if length > 1 {
        word(hash);
    }
}

/// Appends the words of prose until `words` has `limit` of them. Numbers count by their length alone, a few symbols
/// are words, and Chinese and Japanese give each pair of neighbouring characters.
pub(crate) fn split_text(text: &str, words: &mut Vec<u32>, limit: usize) {
    let bytes = text.as_bytes();
    let (mut at, mut previous_cjk) = (0, 0);
    while at < bytes.len() && words.len() < limit {
        let byte = bytes[at];
        if byte.is_ascii_digit() {
            let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            words.push(add(hash("0"), digits.min(5) as u32));
            at += digits;
        } else if byte.is_ascii() && !byte.is_ascii_alphabetic() {
            if matches!(byte, b'$' | b'%' | b'@' | b'?' | b':' | b'|' | b'#' | b'!' | b'/' | b'(' | b'*') {
                words.push(add(FNV_OFFSET, byte.into()));
            }
            at += 1;
        } else {
            let (length, word) = word_at(&text[at..]);
            match (word, text[at..].chars().next()) {
                (Some(word), _) => words.push(word),
                (None, Some(c)) if ('\u{3040}'..='\u{9fff}').contains(&c) => {
                    words.push(mix(std::mem::replace(&mut previous_cjk, c as u32), c as u32));
                }
                (None, Some(c)) if !c.is_whitespace() => words.push(add(FNV_OFFSET, c as u32)),
                _ => {}
            }
            at += length;
        }
    }
}

/// The length and hash of the word at the start of `text`; or the length of its first character, if that is none.
#[inline]
fn word_at(text: &str) -> (usize, Option<u32>) {
    let (mut hash, mut at) = (FNV_OFFSET, 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        if byte.is_ascii_alphabetic() {
            (hash, at) = (add(hash, u32::from(byte | 0x20)), at + 1);
            continue;
        }
        // A fixed range, and not the Unicode tables, so that the model does not depend on the compiler's version.
        let is_letter = |c: &char| matches!(c, '\u{c0}'..='\u{1fff}' | '\u{ac00}'..='\u{d7a3}');
        let Some(letter) = text[at..].chars().next().filter(is_letter) else { break };
        (hash, at) = (add(hash, letter as u32 | 0x20), at + letter.len_utf8());
    }
    if at == 0 { (text.chars().next().map_or(1, char::len_utf8), None) } else { (at, Some(hash)) }
}
