//! From Python's values to the core's.

use pagelens::binding::{Failure, Spelling, compile, options_of, set_option};
use pagelens::{Extractor, Page};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyIterator, PyList, PyMemoryView, PyString, PyTuple};
use serde_json::Value;

use crate::counter::Counter;
use crate::results;
use crate::strings::text;

/// Deeper than any option, and an end for a list that holds itself.
const MAX_OPTION_DEPTH: usize = 6;

pub fn html(given: &Bound<'_, PyAny>) -> PyResult<Page> {
    if let Ok(string) = given.cast::<PyString>() {
        text(string).map(Page::from)
    } else if is_bytes(given) {
        Ok(given.py().get_type::<PyBytes>().call1((given,))?.cast::<PyBytes>()?.as_bytes().into())
    } else {
        Err(PyTypeError::new_err(format!("a page must be str or bytes, not {}", given.get_type().name()?)))
    }
}

fn is_bytes(given: &Bound<'_, PyAny>) -> bool {
    given.is_instance_of::<PyBytes>() || given.is_instance_of::<PyByteArray>() || given.is_instance_of::<PyMemoryView>()
}

/// Refuses a single page, whose characters would each be read as a page.
pub fn pages<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if given.is_instance_of::<PyString>() || is_bytes(given) || given.is_instance(&results::page_class(given.py())?)? {
        return Err(PyTypeError::new_err("`pages` must be an iterable of pages, not one page; put it in a list"));
    }
    given.try_iter()
}

/// HTML alone, or a `Page`, for which a plain `(html, url)` tuple will do.
pub fn page(item: &Bound<'_, PyAny>) -> PyResult<Page> {
    let class = results::page_class(item.py())?;
    let item = item.cast::<PyTuple>().map_or_else(|_| class.call1((item,)), |fields| class.call1(fields))?;
    let (body, url, encoding): (Bound<PyAny>, Option<Bound<PyString>>, Option<Bound<PyString>>) = item.extract()?;
    let mut page = html(&body)?;
    if let Some(url) = url {
        page = page.url(text(&url)?);
    }
    if let Some(encoding) = encoding {
        page = page.encoding(text(&encoding)?);
    }
    Ok(page)
}

/// `base`, or the defaults, with the given options.
pub fn extractor(base: Option<&Extractor>, given: &Bound<'_, PyDict>, counter: &Counter) -> PyResult<Extractor> {
    let (py, mut options) = (given.py(), options_of(base));
    let raise = |error: pagelens::Error| results::error(py, error.into());
    for (name, value) in given {
        let name = text(name.cast()?)?;
        if name == "count_tokens" {
            options = counter.install(options, value)?;
            continue;
        }
        set_option(&mut options, &name, &json(&name, &value, 0)?, Spelling::Snake).map_err(raise)?;
    }
    compile(base, options).map_err(raise)
}

fn json(option: &str, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    let refuse = |why: &str| results::error(value.py(), Failure::invalid_option(format!("`{option}` {why}")));
    if depth > MAX_OPTION_DEPTH {
        Err(refuse("is nested too deeply"))
    } else if value.is_none() {
        Ok(Value::Null)
    } else if let Ok(string) = value.cast::<PyString>() {
        text(string).map(Value::String)
    } else if let Ok(flag) = value.cast::<PyBool>() {
        Ok(flag.is_true().into())
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value.try_iter()?.map(|item| json(option, &item?, depth + 1)).collect()
    } else if let Ok(dict) = value.cast::<PyDict>() {
        dict.iter().map(|(key, item)| Ok((text(&key.str()?)?, json(option, &item, depth + 1)?))).collect()
    } else if let Ok(number) = value.extract::<i64>() {
        Ok(number.into())
    } else if let Some(number) = value.cast::<PyFloat>().ok().and_then(|n| serde_json::Number::from_f64(n.value())) {
        Ok(number.into())
    } else {
        Err(refuse(&format!("cannot be {}; see help(pagelens.Options) for what it takes", value.repr()?)))
    }
}
