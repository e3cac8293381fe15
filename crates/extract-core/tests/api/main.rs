//! Tests of the public API, in one target because linking is slow.

mod authors_parts;
mod blogs;
mod chunks;
mod constructs;
mod context;
mod controls;
#[cfg(feature = "internal")]
mod conventions;
mod corpus;
mod differential;
mod digest;
mod explain;
mod extractor;
mod hidden;
mod input;
mod main_content;
mod metadata;
mod metadata_sources;
mod outline;
mod products;
mod query;
mod references;
mod released;
mod rules;
mod screens;
mod secrets;
mod shapes;
mod threads;
mod tokens;
mod truncation;
mod warnings;
mod whole_texts;
mod work;
