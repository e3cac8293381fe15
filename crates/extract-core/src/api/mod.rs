//! The public functions.

pub(crate) mod batch;
pub(crate) mod calls;
pub(crate) mod context;
pub(crate) mod decoy;
pub(crate) mod explain;
pub(crate) mod extractor;
#[cfg(test)]
mod growth;
mod last_reads;
mod open_pages;
pub(crate) mod parallel;
