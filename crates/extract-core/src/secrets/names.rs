//! What a field's names say of its value.

use crate::base::text::is_cjk;
use crate::lexicon::Words;
use crate::lexicon::secrets::{
    BESIDE_SECRETS, CARD_PARTS, LIKELY_SECRETS, NUMBER_PARTS, NUMBERS, SECRET_PARTS, SECRETS,
};

/// In characters. The rest of a longer name is a sentence about something else.
const MAX_NAME: usize = 80;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub(super) struct Says: u8 {
        const SECRET = 1;
        const CARD = 1 << 1;
        /// A number that is no secret, such as an order's.
        const NUMBER = 1 << 2;
    }
}

pub(super) fn says(name: &str) -> Says {
    // The letters without what parts them, and the words, of which `cardNo` has two.
    let (mut joined, mut spaced, mut previous) = (String::new(), String::new(), ' ');
    for c in name.trim_start().chars().take(MAX_NAME) {
        if c.is_ascii_alphabetic() || !(c.is_ascii() || c.is_whitespace()) {
            joined.push(c);
        }
        if previous.is_ascii_lowercase() && c.is_ascii_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() && !is_cjk(c) { c } else { ' ' });
        previous = c;
    }
    let words: Vec<_> = spaced.split_ascii_whitespace().collect();
    let has = |known: &Words| words.iter().any(|word| known.has(word));
    let mut says = Says::empty();
    says.set(
        Says::SECRET,
        SECRET_PARTS.is_in(&joined)
            || has(&SECRETS)
            || words.windows(2).any(|pair| SECRETS.has(&pair.concat()))
            || (has(&LIKELY_SECRETS) && !has(&BESIDE_SECRETS)),
    );
    says.set(Says::CARD, CARD_PARTS.is_in(&joined) || words.contains(&"cc"));
    says.set(Says::NUMBER, has(&NUMBERS) || NUMBER_PARTS.is_in(&joined));
    says
}
