//! Tests that run the real binary. They share one target, because each target is linked anew.

mod archives;
mod endpoint;
mod extract;
mod fetching;
mod lines;
mod outputs;
mod prompts;
mod reading;
mod replies;
mod server;
mod support;
