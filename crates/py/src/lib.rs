//! The module `pagelens._native`. The package's public functions are in `python/pagelens`.

mod arguments;
mod batch;
mod counter;
mod results;
mod strings;

use std::ffi::OsString;

use pagelens::binding::Call;
use pagelens::{Extractor, Page};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::Batch;
use crate::counter::Counter;

/// The options that calls start from: an extractor's, or with none the defaults.
#[pyclass(frozen, module = "pagelens._native")]
struct Base(Option<Extractor>);

#[pymethods]
impl Base {
    #[new]
    fn new(options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let compile = |options| arguments::extractor(Some(&Extractor::default()), options, &Counter::default());
        options.map(compile).transpose().map(Self)
    }

    fn call<'py>(
        &self,
        name: &str,
        html: &Bound<'py, PyAny>,
        options: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.run(name, vec![arguments::html(html)?], options)
    }

    fn call_on_many<'py>(
        &self,
        name: &str,
        pages: &Bound<'py, PyAny>,
        options: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.run(name, arguments::pages(pages)?.map(|item| arguments::page(&item?)).collect::<PyResult<_>>()?, options)
    }

    fn batch(&self, pages: &Bound<'_, PyAny>, jobs: usize, options: &Bound<'_, PyDict>) -> PyResult<Batch> {
        Batch::new(self.0.as_ref(), pages, jobs, options)
    }
}

impl Base {
    fn run<'py>(&self, name: &str, pages: Vec<Page>, options: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
        let (py, counter) = (options.py(), Counter::default());
        let raise = |failure| counter.with_cause(py, results::error(py, failure));
        let call = Call::named(name).map_err(raise)?;
        let extractor = arguments::extractor(self.0.as_ref(), options, &counter)?;
        let value = py.detach(|| call.run(&extractor, pages)).map_err(raise)?;
        results::object(py, &value, call.result)
    }
}

#[pyfunction]
fn run_command(py: Python<'_>, argv: Vec<OsString>) -> u8 {
    py.detach(|| pagelens_cli::run(argv))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("CALLS", pagelens::binding::CALLS.iter().map(|call| call.name).collect::<Vec<_>>())?;
    module.add_class::<Base>()?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
