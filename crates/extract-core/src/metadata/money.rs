//! Finds sums of money in a text.

use std::ops::Range;

use crate::lexicon::prices::{CODES, CURRENCIES, SIGNS};

/// No currency's name is longer.
const MAX_CURRENCY_CHARS: usize = 6;

/// A number's whole and decimal digits. Pages write `1238.50` as `1.238,50` or `1 238.5`, and `40.00` as `40`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Amount(String, String);

impl Amount {
    /// The first number in a text.
    pub fn of(text: &str) -> Option<Self> {
        let number = &text[numbers(text).next()?];
        let (whole, decimals) =
            number.rsplit_once(['.', ',']).filter(|(_, last)| last.len() != 3).unwrap_or((number, ""));
        Some(Self(whole.chars().filter(char::is_ascii_digit).collect(), decimals.trim_end_matches('0').to_owned()))
    }

    /// As `1238.50` or `40`.
    pub fn written(&self) -> String {
        let Self(whole, decimals) = self;
        match decimals.len() {
            0 => whole.clone(),
            1 => [whole, ".", decimals, "0"].concat(),
            _ => [whole, ".", decimals].concat(),
        }
    }
}

/// The ISO 4217 code for what stands right before or after a sum, unless that is a sign such as `$`, which many share.
pub(crate) fn currency_beside(before: &str, after: &str) -> Option<String> {
    let (before, after) = (before.trim_end(), after.trim_start_matches([',', '.', '-', '–']).trim_start());
    let is_apart = |c: char| !c.is_ascii_uppercase();
    let words = [before.trim_end_matches([' ', '$']).rsplit(is_apart).next(), after.split(is_apart).next()];
    let named = CODES.iter().find(|(_, signs)| signs.closes(before) || signs.opens(after)).map(|(code, _)| *code);
    let is_code = |word: &&str| word.len() == 3 && CURRENCIES.has(word);
    named.or_else(|| words.into_iter().flatten().find(is_code)).map(str::to_owned)
}

/// Where the numbers are that stand beside a currency. `code` is one more, which the page declares.
pub(crate) fn sums<'t>(text: &'t str, code: Option<&'t str>) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |c: &char| c.is_alphabetic() || *c == '.';
    let is_currency = move |word: String| CURRENCIES.has(word.trim_matches('.')) || Some(&*word) == code;
    numbers(text).filter(move |number| {
        let before = text[..number.start].trim_end();
        // Round prices are written `40,- €`.
        let after = text[number.end..].trim_start_matches([',', '.', '-', '–']).trim_start();
        let last_word: Vec<char> = before.chars().rev().take_while(is_letter).take(MAX_CURRENCY_CHARS + 1).collect();
        SIGNS.closes(before)
            || SIGNS.opens(after)
            || is_currency(last_word.into_iter().rev().collect())
            || is_currency(after.chars().take_while(is_letter).take(MAX_CURRENCY_CHARS + 1).collect())
    })
}

/// Runs of digits, with the marks and spaces that group them.
fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let digits = move |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|c: char| c.is_ascii_digit())?;
        end = start + digits(start);
        let mut may_group = end - start <= 3;
        while let Some(mark) = text[end..].chars().next() {
            let next = end + mark.len_utf8();
            match (mark, digits(next)) {
                (' ' | '\u{a0}' | '\u{202f}' | '\'' | '’', 3) if may_group => end = next + 3,
                ('.' | ',', count @ 1..) => (end, may_group) = (next + count, false),
                _ => break,
            }
        }
        Some(start..end)
    })
}

#[cfg(test)]
mod tests {
    use super::{Amount, sums};

    #[test]
    fn a_sum_is_a_number_beside_a_currency() {
        let text = "2 for $9.50, 1 299,00 zł or 40,- €; EUR110.00, 12 cm, 5 cars, 7 XTS, 99元起";
        let found: Vec<_> = sums(text, Some("XTS")).map(|sum| &text[sum]).collect();
        assert_eq!(found, ["9.50", "1 299,00", "40", "110.00", "7", "99"]);
    }

    #[test]
    fn an_amount_is_the_same_however_it_is_written() {
        assert!(
            ["1.238,50", "1 238,5", "1'238.50", "1,238.5"].iter().all(|it| Amount::of(it) == Amount::of("1238.50"))
        );
        assert_ne!(Amount::of("12.50"), Amount::of("1250"));
    }
}
