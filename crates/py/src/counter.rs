//! The caller's own `count_tokens` function.

use std::sync::{Arc, Mutex};

use pagelens::Options;
use pagelens::binding::Failure;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::results;

/// Keeps what the function raised, since the core passes on only its message.
#[derive(Clone, Default)]
pub struct Counter(Arc<Mutex<Option<PyErr>>>);

impl Counter {
    pub fn install(&self, options: Options, function: Bound<'_, PyAny>) -> PyResult<Options> {
        if function.is_none() {
            return Ok(options);
        }
        if !function.is_callable() {
            let message = "`count_tokens` must be a function from a text to its number of tokens".to_owned();
            return Err(results::error(function.py(), Failure::invalid_option(message)));
        }
        let (function, counter) = (function.unbind(), self.clone());
        Ok(options.count_tokens(move |text| {
            let count = |py: Python<'_>| function.bind(py).call1((text,))?.extract();
            Python::try_attach(|py| count(py).map_err(|raised| counter.keep(raised)))
                .unwrap_or_else(|| Err("the interpreter is shutting down".to_owned()))
        }))
    }

    /// `error` with the function's exception as its cause, or that exception itself if it is such as Ctrl-C.
    pub fn with_cause(&self, py: Python<'_>, error: PyErr) -> PyErr {
        match self.replace(None) {
            Some(raised) if !raised.is_instance_of::<PyException>(py) => return raised,
            raised => error.set_cause(py, raised),
        }
        error
    }

    /// Raises what must end a batch, not just fail one of its pages.
    pub fn check_interruption(&self, py: Python<'_>) -> PyResult<()> {
        self.replace(None).filter(|raised| !raised.is_instance_of::<PyException>(py)).map_or(Ok(()), Err)
    }

    fn keep(&self, raised: PyErr) -> String {
        let message = raised.to_string();
        self.replace(Some(raised));
        message
    }

    fn replace(&self, raised: Option<PyErr>) -> Option<PyErr> {
        std::mem::replace(&mut *self.0.lock().ok()?, raised)
    }
}
