//! `wasm-glue MODULE FOLDER`: wasm-bindgen as a library call, so that its version is the one in `Cargo.lock`.

mod reorder;
mod traps;

use std::error::Error;
use std::fs;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let (module, folder) = arguments.next().zip(arguments.next()).ok_or("usage: wasm-glue MODULE FOLDER")?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_bytes("pagelens", traps::trap_at_once(&fs::read(module)?)?)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&folder)?;
    let path = Path::new(&folder).join("pagelens_bg.wasm");
    Ok(fs::write(&path, reorder::reorder(&fs::read(&path)?)?)?)
}
