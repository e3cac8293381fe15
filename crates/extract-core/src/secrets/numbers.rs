//! Card numbers, by their shape.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// ISO/IEC 7812, without the shortest numbers, which are rare and look like phone numbers.
pub(super) const CARD_DIGITS: RangeInclusive<usize> = 13..=19;
/// The zeros of full-width, Arabic, Persian and Devanagari digits.
const ZEROS: [u32; 4] = [0xff10, 0x660, 0x6f0, 0x966];

/// A digit of any of those scripts as ASCII, and any space or dash as a space.
pub(super) fn plain(c: char) -> char {
    match c {
        '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ff0d}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ if c.is_ascii() => c,
        _ => ZEROS.iter().find_map(|&zero| char::from_digit(u32::from(c).checked_sub(zero)?, 10)).unwrap_or(c),
    }
}

/// The digits of a value that has nothing else but separators.
pub(super) fn digits(value: &str) -> Option<String> {
    let digits: String = value.chars().map(plain).filter(|c| !matches!(c, ' ' | '.' | '_')).collect();
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits)
}

/// Whether the value is set out as a card prints its number, even if a digit is wrong, missing or extra.
pub(super) fn is_grouped_as_card(value: &str) -> bool {
    let value: String = value.chars().map(plain).collect();
    let lengths: Vec<_> = value.split_ascii_whitespace().map(str::len).collect();
    digits(&value).is_some_and(|digits| has_issuer(&digits))
        && matches!(lengths[..], [4, 4, 4, 1..=5] | [4, 4, 4, 4, 1..=3] | [4, 6, 4..=5])
}

/// The first groups of digits in a row that, taken together, are a valid card number.
pub(crate) fn card_number(value: &str) -> Option<String> {
    let value: String = value.chars().map(plain).collect();
    value.split(|c: char| !c.is_ascii_digit() && !matches!(c, ' ' | '.')).find_map(|run| {
        // The latest groups, as long as they have few enough digits.
        let (mut groups, mut digits) = (VecDeque::new(), String::new());
        run.split([' ', '.']).filter(|group| !group.is_empty()).find_map(|group| {
            groups.push_back(group.len());
            digits.push_str(group);
            while digits.len() > *CARD_DIGITS.end() {
                digits.drain(..groups.pop_front().unwrap_or(digits.len()));
            }
            let mut tails =
                groups.iter().scan(&*digits, |rest, &length| Some(std::mem::replace(rest, &rest[length..])));
            tails
                .find(|tail| CARD_DIGITS.contains(&tail.len()) && has_issuer(tail) && passes_luhn(tail))
                .map(Into::into)
        })
    })
}

/// The first digit gives the industry. An ISBN starts with 9, and a time in milliseconds with 1.
fn has_issuer(digits: &str) -> bool {
    digits.starts_with(['2', '3', '4', '5', '6', '8'])
}

fn passes_luhn(digits: &str) -> bool {
    let weighted =
        digits.bytes().rev().zip([1, 2].into_iter().cycle()).map(|(digit, weight)| u32::from(digit - b'0') * weight);
    weighted.map(|product| product / 10 + product % 10).sum::<u32>() % 10 == 0
}
