//! Names a text by its hash, for ids that callers store.

use siphasher::sip128::SipHasher13;

/// 32 hexadecimal digits, which must stay the same in every release.
pub fn fingerprint(bytes: &[u8]) -> String {
    let hash = SipHasher13::new().hash(bytes).as_bytes();
    hash.iter().flat_map(|byte| [byte >> 4, byte & 15]).filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
