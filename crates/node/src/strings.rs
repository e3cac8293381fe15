//! From JavaScript's strings to UTF-8. Asked for UTF-8, V8 passes over a string twice, a character at a time.

use encoding_rs::mem::convert_utf16_to_str_partial;

/// Few pages grow by more than this part in UTF-8.
const SPARE_ONE_IN: usize = 8;
/// Small enough to stay in the processor's nearest cache.
const BUFFER_BYTES: usize = 4096;

/// Gives one U+FFFD for a lone surrogate, as V8 does.
pub fn text(mut units: &[u16]) -> String {
    let mut text = String::with_capacity(units.len() + units.len() / SPARE_ONE_IN);
    let mut buffer = "\0".repeat(BUFFER_BYTES);
    while !units.is_empty() {
        let (read, written) = convert_utf16_to_str_partial(units, &mut buffer);
        text.push_str(&buffer[..written]);
        units = &units[read..];
    }
    text
}
