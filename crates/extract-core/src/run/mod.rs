//! Runs the stages in order, under a caller's options.

pub(crate) mod pipeline;
pub(crate) mod site_rules;
pub(crate) mod task;
