//! The words that the stages look for.

pub(crate) mod purposes;
