//! `wasm-glue MODULE NAME FOLDER`: wasm-bindgen as a library call, so that its version is the one in `Cargo.lock`.

use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, name, folder] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("usage: wasm-glue MODULE NAME FOLDER".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_bytes(name, fs::read(module)?)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
