//! What counts as a character of text, for every stage.

use crate::html::Node;

/// Characters that show nothing and are never written.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}') || (c.is_control() && !c.is_whitespace())
}

pub(crate) fn is_ink(c: char) -> bool {
    !c.is_whitespace() && !is_invisible(c)
}

/// Scripts that are written without spaces between words, and their punctuation.
pub(crate) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

/// The number of characters that are neither white space nor invisible.
pub(crate) fn size(text: &str) -> u32 {
    /// Short enough for a byte to hold the count, so that the loop is vectorised, and for most to be ASCII alone.
    const STRETCH: usize = 64;
    let mut size = 0;
    for (index, stretch) in text.as_bytes().chunks(STRETCH).enumerate() {
        size += u32::from(stretch.iter().map(|byte| u8::from(byte.is_ascii_graphic())).sum::<u8>());
        if !stretch.is_ascii() {
            let start = index * STRETCH;
            let part = &text[text.ceil_char_boundary(start)..text.ceil_char_boundary(start + stretch.len())];
            size += part.chars().filter(|&c| !c.is_ascii() && is_ink(c)).count() as u32;
        }
    }
    size
}

/// One line: white space collapsed and trimmed, invisible characters removed.
pub(crate) fn collapse(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    let mut space = false;
    for c in text.chars().filter(|&c| !is_invisible(c)) {
        if c.is_whitespace() {
            space = !line.is_empty();
        } else {
            if std::mem::take(&mut space) {
                line.push(' ');
            }
            line.push(c);
        }
    }
    line
}

/// All of an element's text, shown or not, without white space.
pub(crate) fn label(node: Node<'_>) -> impl Iterator<Item = char> {
    node.texts().flat_map(str::chars).filter(|&c| is_ink(c))
}

/// The [`label`], unless it is longer than `max` characters.
pub(crate) fn short_label(node: Node<'_>, max: usize) -> Option<String> {
    let mut label = label(node);
    let head = label.by_ref().take(max).collect();
    label.next().is_none().then_some(head)
}

/// Whether `text` holds the lower-case ASCII `word`, in any case.
pub(crate) fn mentions(text: &str, word: &str) -> bool {
    let (text, word) = (text.as_bytes(), word.as_bytes());
    let Some(&first) = word.first() else { return true };
    memchr::memchr2_iter(first, first.to_ascii_uppercase(), text)
        .any(|at| text.get(at..at + word.len()).is_some_and(|part| part.eq_ignore_ascii_case(word)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn size_counts_a_character_once_wherever_its_bytes_fall() {
        for letters in 0..140 {
            assert_eq!(super::size(&format!("{}中\u{a0}😀 é\u{200b}.", "a".repeat(letters))), letters as u32 + 4);
        }
    }
}
