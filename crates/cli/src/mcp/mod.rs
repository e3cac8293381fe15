//! The Model Context Protocol server.

mod arguments;
mod guard;
mod server;
mod tools;

pub use self::guard::vet;
pub use self::server::serve;
