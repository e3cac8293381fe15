//! Counts what makes text look like prose.

use crate::base::scan::{self, Chunk};

#[derive(Clone, Copy, Default)]
pub(crate) struct Prose {
    /// Chinese and Japanese characters.
    pub wide: u32,
    pub commas: u32,
    pub stops: u32,
    pub digits: u32,
    pub capitals: u32,
    pub has_currency: bool,
}

/// A byte adds its entry to six counters of this many bits, all in one number.
const COUNTER_BITS: usize = 10;
const COUNTER_MAX: usize = (1 << COUNTER_BITS) - 1;
static COUNTS: [u64; 256] = {
    let (mut counts, mut byte) = ([0; 256], 0);
    while byte < counts.len() {
        let counter = match byte as u8 {
            b',' | b';' => Some(0),
            b'.' | b'?' | b'!' => Some(1),
            b'0'..=b'9' => Some(2),
            b'A'..=b'Z' => Some(3),
            b'$' => Some(4),
            0x80.. => Some(5),
            _ => None,
        };
        if let Some(counter) = counter {
            counts[byte] = 1 << (counter * COUNTER_BITS);
        }
        byte += 1;
    }
    counts
};

impl Prose {
    #[inline]
    pub fn add(&mut self, text: &str) {
        let mut is_ascii = true;
        for stretch in text.as_bytes().chunks(COUNTER_MAX) {
            let counts: u64 = stretch.iter().map(|&byte| COUNTS[usize::from(byte)]).sum();
            let counter = |counter: usize| (counts >> (counter * COUNTER_BITS)) as u32 & COUNTER_MAX as u32;
            self.commas += counter(0);
            self.stops += counter(1);
            self.digits += counter(2);
            self.capitals += counter(3);
            self.has_currency |= counter(4) > 0;
            is_ascii &= counter(5) == 0;
        }
        if !is_ascii {
            self.add_beyond_ascii(text);
        }
    }

    fn add_beyond_ascii(&mut self, text: &str) {
        let mut rest = text;
        while let Some(at) = scan::find(rest.as_bytes(), 0, Chunk::beyond_ascii) {
            let mut chars = rest[at..].chars();
            let c = chars.next().unwrap_or_default();
            rest = chars.as_str();
            match c {
                '，' | '、' | '；' | '،' => self.commas += 1,
                '。' | '！' | '？' | '।' | '؟' => self.stops += 1,
                '€' | '£' | '¥' | '￥' | '₹' | '₽' | '₩' => self.has_currency = true,
                '\u{3040}'..='\u{9fff}' => self.wide += 1,
                _ => {}
            }
        }
    }
}
