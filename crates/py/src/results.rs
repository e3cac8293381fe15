//! From the core's results and errors to the classes in `pagelens._schema`.

use pagelens::binding::{Failure, Spelling, Type};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use serde_json::Value;

fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static SCHEMA: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    SCHEMA.get_or_try_init(py, || py.import("pagelens._schema").map(Bound::unbind))?.bind(py).getattr(name)
}

pub fn page_class(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    static PAGE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    PAGE.import(py, "pagelens._base", "Page").cloned()
}

pub fn object<'py>(py: Python<'py>, value: &Value, kind: Type) -> PyResult<Bound<'py, PyAny>> {
    match (value, kind) {
        (Value::Null, _) => Ok(py.None().into_bound(py)),
        (Value::Bool(flag), _) => flag.into_bound_py_any(py),
        (Value::Number(share), _) if share.is_f64() => share.as_f64().into_bound_py_any(py),
        (Value::Number(count), _) => count.as_i128().into_bound_py_any(py),
        (Value::String(text), _) => text.into_bound_py_any(py),
        (_, Type::Optional(inner)) => object(py, value, *inner),
        (Value::Array(items), Type::List(kind)) => {
            items.iter().map(|item| object(py, item, *kind)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        (Value::Object(entries), Type::Map) => {
            entries.iter().map(|(name, text)| (name, text.as_str())).into_py_dict(py).map(Bound::into_any)
        }
        (Value::Array(_), Type::Json) => object(py, value, Type::List(&Type::Json)),
        (Value::Object(members), Type::Json) => {
            let dict = PyDict::new(py);
            for (key, member) in members {
                dict.set_item(key, object(py, member, kind)?)?;
            }
            Ok(dict.into_any())
        }
        (Value::Object(_), Type::Record(name, fields)) => {
            let values = fields.iter().map(|field| object(py, &value[field.name], field.kind));
            class(py, name)?.call1(PyTuple::new(py, values.collect::<PyResult<Vec<_>>>()?)?)
        }
        _ => Err(error(py, Failure::internal("a result does not match its description"))),
    }
}

pub fn error(py: Python<'_>, failure: Failure) -> PyErr {
    let name = Spelling::Camel.spell(&format!("_{}_error", failure.code));
    class(py, &name).and_then(|class| class.call1((failure.message,))).map_or_else(|cause| cause, PyErr::from_value)
}
