//! HTTP, both live and as archives store it.

mod answer;
pub mod body;
mod client;
mod fetch;
pub mod head;
mod hosts;
mod proxy;
mod wire;

pub use answer::{Answer, Validators, linked, values_of};
pub use client::{Reach, Settings};
pub use fetch::{
    Fetcher, MAX_REDIRECTS, come_back_later, endless_redirects, refusal, retry_after, text_of, without_credentials,
};
pub use hosts::Hosts;
#[cfg(test)]
pub use hosts::MAX_WAIT;
