//! From Python's strings to UTF-8.
//!
//! One curly quote makes Python hold a whole page in wide characters, which it would encode one at a time. Most stretches
//! of a page are ASCII, and are narrowed in bulk here. Nor is a copy left attached to the string.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

/// Few pages grow by more than this part in UTF-8.
const SPARE_ONE_IN: usize = 8;

pub fn text(text: &Bound<'_, PyString>) -> PyResult<String> {
    encode(text).map_or_else(|| mend(text), Ok)
}

/// Gives one U+FFFD for a lone surrogate, as JavaScript does; `to_string_lossy` would give three.
fn mend(text: &Bound<'_, PyString>) -> PyResult<String> {
    let encoded = text.call_method1("encode", ("utf-16-le", "surrogatepass"))?;
    let units = encoded.cast::<PyBytes>()?.as_bytes().as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair));
    Ok(char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

/// `None` if the string has a surrogate.
#[cfg(not(any(Py_LIMITED_API, PyPy, GraalPy)))]
fn encode(text: &Bound<'_, PyString>) -> Option<String> {
    use pyo3::types::string::PyStringData;

    fn narrow<Unit: Copy + Into<u32>>(units: &[Unit]) -> Option<String> {
        const STRETCH: usize = 64;
        let mut encoded = String::with_capacity(units.len() + units.len() / SPARE_ONE_IN);
        let one_by_one = |encoded: &mut String, units: &[Unit]| {
            units.iter().try_for_each(|&unit| char::from_u32(unit.into()).map(|c| encoded.push(c)))
        };
        let (stretches, rest) = units.as_chunks::<STRETCH>();
        for stretch in stretches {
            if stretch.iter().fold(0, |all, &unit| all | unit.into()) < 0x80 {
                // SAFETY: each byte is ASCII.
                unsafe { encoded.as_mut_vec() }.extend(stretch.iter().map(|&unit| unit.into() as u8));
            } else {
                one_by_one(&mut encoded, stretch)?;
            }
        }
        one_by_one(&mut encoded, rest).map(|()| encoded)
    }

    // SAFETY: pyo3 decodes a C bit field here, and the tests check that on strings of each width.
    match unsafe { text.data() }.ok()? {
        PyStringData::Ucs1(units) => narrow(units),
        PyStringData::Ucs2(units) => narrow(units),
        PyStringData::Ucs4(units) => narrow(units),
    }
}

/// Where a string's memory is hidden, Python narrows each slice that is ASCII.
#[cfg(any(Py_LIMITED_API, PyPy, GraalPy))]
fn encode(text: &Bound<'_, PyString>) -> Option<String> {
    /// Short enough that most slices of a page are ASCII, and long enough that making them costs little.
    const SLICE_CHARS: isize = 2048;
    // A subclass may have its own idea of slices.
    if !text.is_exact_instance_of::<PyString>() {
        return text.to_str().ok().map(str::to_owned);
    }
    let length = text.len().ok()?;
    let mut encoded = String::with_capacity(length + length / SPARE_ONE_IN);
    for start in (0..length as isize).step_by(SLICE_CHARS as usize) {
        let slice = text.get_item(pyo3::types::PySlice::new(text.py(), start, start + SLICE_CHARS, 1)).ok()?;
        encoded.push_str(slice.cast::<PyString>().ok()?.to_str().ok()?);
    }
    Some(encoded)
}
