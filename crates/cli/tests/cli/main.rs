//! Tests that run the real binary. They share one target, because each target is linked anew.

mod archives;
mod completing;
mod crawl;
mod dialects;
mod documents;
mod endpoint;
mod extract;
mod fetching;
#[path = "../../../extract-core/tests/layers.rs"]
mod layers;
mod lines;
mod mcp;
mod outputs;
mod prompts;
mod proxies;
mod reading;
mod recrawl;
mod replies;
mod resuming;
mod saved;
mod server;
mod site;
mod support;
mod wire;
