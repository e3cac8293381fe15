//! Runs the stages in order, under a caller's options.

mod compiled;
pub(crate) mod lite;
mod pipeline;
pub(crate) mod site_rules;
pub(crate) mod task;
mod visible;

pub(crate) use compiled::Compiled;
pub(crate) use pipeline::{Request, Trace};
