//! Which values of a form are never written.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::lexicon::content::{SECRET_PARTS, SECRETS};
use crate::parse::Node;

/// ISO/IEC 7812, without the shortest numbers, which are rare and look like phone numbers.
const CARD_DIGITS: RangeInclusive<usize> = 13..=19;

/// A "show password" button changes the type to text, so a field's names count as well as its type.
pub(super) fn is_secret(field: Node<'_>, label: &str) -> bool {
    let attributes = ["type", "autocomplete", "name", "id", "placeholder", "aria-label"];
    let mut names = attributes.into_iter().filter_map(|name| field.attribute(name)).chain([label.into()]);
    field.style("-webkit-text-security").is_some_and(|mask| mask != "none")
        || names.any(|name| {
            let mut words = name.split(|c: char| !c.is_alphabetic());
            SECRET_PARTS.is_in(&words.clone().collect::<String>()) || words.any(|word| SECRETS.has(word))
        })
}

/// Whether some groups of digits in a row, taken together, pass the Luhn check.
pub(super) fn shows_card_number(value: &str) -> bool {
    value.split(|c: char| !c.is_ascii_digit() && !matches!(c, ' ' | '-' | '.')).any(|run| {
        // The latest groups, as long as they have few enough digits.
        let (mut groups, mut digits) = (VecDeque::new(), String::new());
        run.split([' ', '-', '.']).filter(|group| !group.is_empty()).any(|group| {
            groups.push_back(group.len());
            digits.push_str(group);
            while digits.len() > *CARD_DIGITS.end() {
                digits.drain(..groups.pop_front().unwrap_or(digits.len()));
            }
            let mut tails =
                groups.iter().scan(&*digits, |rest, &length| Some(std::mem::replace(rest, &rest[length..])));
            tails.any(|tail| CARD_DIGITS.contains(&tail.len()) && passes_luhn(tail))
        })
    })
}

fn passes_luhn(digits: &str) -> bool {
    let weighted =
        digits.bytes().rev().zip([1, 2].into_iter().cycle()).map(|(digit, weight)| u32::from(digit - b'0') * weight);
    weighted.map(|product| product / 10 + product % 10).sum::<u32>() % 10 == 0
}
