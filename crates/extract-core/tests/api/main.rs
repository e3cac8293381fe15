//! Tests of the public API, in one target because linking is slow.

mod truncation;
