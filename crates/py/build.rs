//! Lets plain `cargo build` link the module on macOS, as maturin would, and tells the code which Python it is for.

fn main() {
    pyo3_build_config::use_pyo3_cfgs();
    pyo3_build_config::add_extension_module_link_args();
}
