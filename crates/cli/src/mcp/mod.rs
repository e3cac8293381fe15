//! The Model Context Protocol server.

mod arguments;
mod guard;
mod outline;
mod server;
mod stdin;
mod tools;

pub use self::guard::vet;
pub use self::server::serve;
