//! `extract_many`, as an iterator that draws on a Python iterator.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};

use pagelens::binding::{Described, check_batch, guard, to_value};
use pagelens::{ExtractMany, Extraction, Extractor, Page};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};

use crate::counter::Counter;
use crate::{arguments, results};

/// Ends at the first exception, which it passes on to be raised after the results of the pages before it.
struct Pages {
    items: Py<PyIterator>,
    raised: Sender<PyErr>,
}

impl Iterator for Pages {
    type Item = Page;

    fn next(&mut self) -> Option<Page> {
        Python::attach(|py| {
            let item = self.items.bind(py).clone().next()?;
            item.and_then(|item| arguments::page(&item)).map_err(|error| self.raised.send(error)).ok()
        })
    }
}

/// The mutex only makes the class `Sync`: `&mut self` already keeps other threads out.
#[pyclass(module = "pagelens._native")]
pub struct Batch(Mutex<(ExtractMany<Pages>, Receiver<PyErr>)>, Counter);

impl Batch {
    pub fn new(
        base: Option<&Extractor>,
        pages: &Bound<'_, PyAny>,
        jobs: usize,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let counter = Counter::default();
        let extractor = check_batch(arguments::extractor(base, options, &counter)?)
            .map_err(|error| results::error(pages.py(), error.into()))?;
        let (raised, caught) = channel();
        let pages = Pages { items: arguments::pages(pages)?.unbind(), raised };
        Ok(Self(Mutex::new((extractor.extract_many(pages).jobs(jobs), caught)), counter))
    }
}

#[pymethods]
impl Batch {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        // `list(batch)` runs no bytecode between pages, so nothing else would notice Ctrl-C.
        py.check_signals()?;
        let (outcomes, caught) = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let outcome = py.detach(|| guard(|| outcomes.next().map(to_value).transpose()));
        self.1.check_interruption(py)?;
        match outcome {
            Ok(Some(value)) => results::object(py, &value, Extraction::TYPE).map(Some),
            Ok(None) => caught.try_recv().map_or(Ok(None), Err),
            Err(failure) => Ok(Some(results::error(py, failure).into_value(py).into_bound(py).into_any())),
        }
    }
}
