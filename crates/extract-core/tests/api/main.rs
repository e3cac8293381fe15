//! Tests of the public API, in one target because linking is slow.

mod chunks;
mod context;
mod controls;
mod corpus;
mod differential;
mod digest;
mod main_content;
mod metadata;
mod outline;
mod query;
mod rules;
mod tokens;
mod truncation;
mod warnings;
