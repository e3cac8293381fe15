//! What the module needs of the JavaScript around it. `crates/wasm-lite` has this file too.

use pagelens::binding::{DECODER, Failure, js_options};
use pagelens::{Extractor, Options};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(raw_module = "./counter.js")]
extern "C" {
    /// The caller's count of tokens, or a string that says why there is none.
    fn count(text: &str) -> JsValue;
}

#[wasm_bindgen(raw_module = "./decoder.js")]
extern "C" {
    fn decode(name: &str, bytes: &[u8], is_strict: bool) -> Option<String>;
}

/// For `js/wasm/tables.ts`, which has yet to put the constants in order: this must not read one.
#[wasm_bindgen]
pub fn linear_memory() -> JsValue {
    wasm_bindgen::memory()
}

/// The options of a call, with the caller's own count of tokens if `counts`. It also readies the decoders.
pub fn read_options(base: Option<&Extractor>, json: &str, counts: bool) -> Result<Options, Failure> {
    DECODER.get_or_init(|| decode);
    let options = js_options(base, json)?;
    if !counts {
        return Ok(options);
    }
    Ok(options.count_tokens(|text| {
        let answer = count(text);
        answer.as_f64().map(|tokens| tokens as usize).ok_or_else(|| answer.as_string().unwrap_or_default())
    }))
}
