//! Splits text and class names into words, and hashes them the same way on every target.

use crate::base::scan;

const FNV_OFFSET: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;
/// 2^32 over the golden ratio. Multiplying by it spreads a difference over the higher bits.
pub(crate) const SPREAD: u32 = 0x9e37_79b1;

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

/// Gives the words of an identifier: `postMeta__date-2` is `post`, `meta`, `date`. Letters that touch a digit on their
/// left are part of a generated id, so `box-4ad7` is no `ad`.
#[inline]
pub(crate) fn split_name(name: &str, mut word: impl FnMut(u32)) {
    let (bytes, mut at) = (name.as_bytes(), 0);
    let mut in_id = false;
    while let Some(&first) = bytes.get(at) {
        if !first.is_ascii_alphabetic() {
            (in_id, at) = (first.is_ascii_digit(), at + 1);
            continue;
        }
        let (start, mut hash) = (at, FNV_OFFSET);
        while let Some(&capital @ b'A'..=b'Z') = bytes.get(at) {
            (hash, at) = (add(hash, u32::from(capital | 0x20)), at + 1);
        }
        while let Some(&small @ b'a'..=b'z') = bytes.get(at) {
            (hash, at) = (add(hash, small.into()), at + 1);
        }
        if at - start > 1 && !in_id {
            word(hash);
        }
        let is_parted = matches!(bytes.get(at), Some(b'-' | b' ' | b'_'));
        (in_id, at) = (in_id & !is_parted, at + usize::from(is_parted));
    }
}

/// Appends the words of prose until `words` has `limit` of them. Numbers count by their length alone, a few symbols
/// are words, and Chinese and Japanese give each pair of neighbouring characters.
pub(crate) fn split_text(text: &str, words: &mut Vec<u32>, limit: usize) {
    let bytes = text.as_bytes();
    let (mut at, mut previous_cjk) = (0, 0);
    while words.len() < limit {
        let Some(&byte) = bytes.get(at) else { return };
        // Apart from the `match`, whose jump the processor cannot predict.
        if byte.is_ascii_alphabetic() {
            words.push(letters(text, &mut at));
            at += usize::from(bytes.get(at) == Some(&b' '));
            continue;
        }
        let word = match byte {
            b' ' => {
                at += 1;
                continue;
            }
            b'0'..=b'9' => {
                let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                at += digits;
                add(const { hash("0") }, digits.min(5) as u32)
            }
            b'$' | b'%' | b'@' | b'?' | b':' | b'|' | b'#' | b'!' | b'/' | b'(' | b'*' => {
                at += 1;
                add(FNV_OFFSET, byte.into())
            }
            b'\n' => {
                at = scan::find(bytes, at, |chunk| !chunk.blank()).unwrap_or(bytes.len());
                continue;
            }
            0..0x80 => {
                at += 1;
                continue;
            }
            _ => match text[at..].chars().next().unwrap_or(' ') {
                c if is_letter(c) => letters(text, &mut at),
                c => {
                    at += c.len_utf8();
                    match c {
                        '\u{3040}'..='\u{9fff}' => mix(std::mem::replace(&mut previous_cjk, c as u32), c as u32),
                        _ if c.is_whitespace() => continue,
                        _ => add(FNV_OFFSET, c as u32),
                    }
                }
            },
        };
        words.push(word);
    }
}

/// A fixed range, and not the Unicode tables, so that the model does not depend on the compiler's version.
fn is_letter(c: char) -> bool {
    matches!(c, '\u{c0}'..='\u{1fff}' | '\u{ac00}'..='\u{d7a3}')
}

/// The hash of the word that starts at `at`, which is moved past it.
#[inline(always)]
fn letters(text: &str, at: &mut usize) -> u32 {
    let mut hash = FNV_OFFSET;
    while let Some(&byte) = text.as_bytes().get(*at) {
        if (byte | 0x20).is_ascii_lowercase() {
            (hash, *at) = (add(hash, u32::from(byte | 0x20)), *at + 1);
        } else if byte.is_ascii() {
            break;
        } else {
            let Some(letter) = text[*at..].chars().next().filter(|&c| is_letter(c)) else { break };
            (hash, *at) = (add(hash, letter as u32 | 0x20), *at + letter.len_utf8());
        }
    }
    hash
}
