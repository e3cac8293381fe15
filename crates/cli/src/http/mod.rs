//! HTTP, both live and as archives store it.

pub mod body;
mod fetch;
mod hosts;

pub use fetch::{Fetcher, Settings, come_back_later, retry_after, text_of};
pub use hosts::Hosts;
#[cfg(test)]
pub use hosts::MAX_WAIT;
