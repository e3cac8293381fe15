//! HTTP, both live and as archives store it.

pub mod body;
mod fetch;
mod hosts;

pub use fetch::{Fetcher, Settings};
