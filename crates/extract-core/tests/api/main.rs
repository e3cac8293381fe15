//! Tests of the public API, in one target because linking is slow.

mod chunks;
mod context;
mod controls;
mod differential;
mod digest;
mod metadata;
mod outline;
mod query;
mod rules;
mod tokens;
mod truncation;
mod warnings;
