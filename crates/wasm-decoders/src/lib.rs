//! encoding_rs as a WebAssembly module of its own, which browsers need not download. See `js/wasm/decoder.ts`.

use encoding_rs::Encoding;
use wasm_bindgen::prelude::wasm_bindgen;

/// `None` if the encoding is unknown, or if it is to be strict and some bytes are not valid.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: &[u8], is_strict: bool) -> Option<String> {
    let (text, had_errors) = Encoding::for_label(name.as_bytes())?.decode_without_bom_handling(bytes);
    (!(is_strict && had_errors)).then(|| text.into_owned())
}
