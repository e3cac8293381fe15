//! Bytes in a known encoding to text.
//!
//! The decoders would be an eighth of the WebAssembly module, and every browser has them already. So there the package
//! lends one, which follows the same standard.

use std::borrow::Cow;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

use crate::base::Error;

const IS_LENT: bool = cfg!(all(target_family = "wasm", feature = "binding"));

/// From an encoding's name and some bytes to their text. `None` if it lacks the encoding, or if it is to be strict and
/// some bytes are not valid.
pub type Decoder = fn(name: &str, bytes: &[u8], is_strict: bool) -> Option<String>;

/// What the WebAssembly package decodes with.
pub static DECODER: OnceLock<Decoder> = OnceLock::new();

pub(super) fn as_utf8(bytes: &[u8]) -> Option<Cow<'_, str>> {
    match IS_LENT {
        true => str::from_utf8(bytes).ok().map(Cow::Borrowed),
        false => UTF_8.decode_without_bom_handling_and_without_replacement(bytes),
    }
}

/// Also says whether some bytes were not valid.
pub(super) fn decode<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Result<(Cow<'a, str>, bool), Error> {
    if !IS_LENT {
        return Ok(encoding.decode_without_bom_handling(bytes));
    }
    let name = encoding.name();
    let lent = |is_strict| Some((DECODER.get()?(name, bytes, is_strict)?.into(), !is_strict));
    lent(true).or_else(|| lent(false)).ok_or_else(|| {
        Error::invalid_option(format!("this JavaScript runtime cannot decode {name}; pass the page as a string"))
    })
}
