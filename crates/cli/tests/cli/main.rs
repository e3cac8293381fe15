//! Tests that run the real binary. They share one target, because each target is linked anew.

mod archives;
mod extract;
mod fetching;
mod lines;
mod outputs;
mod reading;
mod server;
mod support;
