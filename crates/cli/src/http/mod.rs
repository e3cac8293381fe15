//! HTTP, both live and as archives store it.

pub mod body;
mod client;
mod fetch;
pub mod head;
mod hosts;
mod proxy;
mod wire;

pub use client::{Reach, Settings};
pub use fetch::{Fetcher, come_back_later, retry_after, text_of};
pub use hosts::Hosts;
#[cfg(test)]
pub use hosts::MAX_WAIT;
