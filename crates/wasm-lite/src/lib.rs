//! The WebAssembly module without the model. Its public functions are in `js/wasm/lite.ts`.

#[path = "../../wasm/src/host.rs"]
mod host;

use pagelens::Html;
use pagelens::binding::{extract_lite, js_reply, to_value};
use wasm_bindgen::prelude::wasm_bindgen;

/// Reads `text`, or else `bytes`. The options and the reply are JSON.
#[wasm_bindgen]
pub fn extract(text: Option<String>, bytes: Option<Vec<u8>>, options: &str, counts: bool) -> String {
    let html = text.as_ref().map_or(Html::from(bytes.as_deref().unwrap_or_default()), Html::from);
    js_reply(host::read_options(None, options, counts).and_then(|options| to_value(extract_lite(html, options))))
}
