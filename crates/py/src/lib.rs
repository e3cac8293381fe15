//! The module `pagelens._native`. The package's public functions are in `python/pagelens`.

mod arguments;
mod batch;
mod counter;
mod results;

use std::ffi::OsString;

use pagelens::Page;
use pagelens::internal::Call;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::counter::Counter;

#[pyfunction]
fn call<'py>(name: &str, html: &Bound<'py, PyAny>, options: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
    run(name, vec![arguments::html(html)?], options)
}

#[pyfunction]
fn call_on_many<'py>(
    name: &str,
    pages: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    run(name, arguments::pages(pages)?.map(|item| arguments::page(&item?)).collect::<PyResult<_>>()?, options)
}

fn run<'py>(name: &str, pages: Vec<Page>, options: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
    let (py, counter) = (options.py(), Counter::default());
    let raise = |failure| counter.with_cause(py, results::error(py, failure));
    let call = Call::named(name).map_err(raise)?;
    let options = arguments::options(options, &counter)?;
    let value = py.detach(|| call.run(pages, &options)).map_err(raise)?;
    results::object(py, &value, call.result)
}

#[pyfunction]
fn run_command(py: Python<'_>, argv: Vec<OsString>) -> u8 {
    py.detach(|| pagelens_cli::run(argv))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("CALLS", pagelens::internal::CALLS.iter().map(|call| call.name).collect::<Vec<_>>())?;
    module.add_class::<batch::Batch>()?;
    module.add_function(wrap_pyfunction!(call_on_many, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(call, module)?)
}
