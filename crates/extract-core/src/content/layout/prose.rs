//! Counts what makes text look like prose.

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

impl Prose {
    #[inline]
    pub fn add(&mut self, text: &str) {
        // In stretches that a byte counter cannot overflow in, so that the loop is vectorised.
        for stretch in text.as_bytes().chunks(usize::from(u8::MAX)) {
            let (mut commas, mut stops, mut digits, mut capitals, mut dollars) = (0u8, 0u8, 0u8, 0u8, 0u8);
            for &byte in stretch {
                commas += u8::from((byte == b',') | (byte == b';'));
                stops += u8::from((byte == b'.') | (byte == b'?') | (byte == b'!'));
                digits += u8::from(byte.is_ascii_digit());
                capitals += u8::from(byte.is_ascii_uppercase());
                dollars |= u8::from(byte == b'$');
            }
            self.commas += u32::from(commas);
            self.stops += u32::from(stops);
            self.digits += u32::from(digits);
            self.capitals += u32::from(capitals);
            self.has_currency |= dollars > 0;
        }
        if !text.is_ascii() {
            self.add_beyond_ascii(text);
        }
    }

    fn add_beyond_ascii(&mut self, text: &str) {
        for c in text.chars().filter(|c| !c.is_ascii()) {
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
