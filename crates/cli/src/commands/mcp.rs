//! `pagelens mcp`.

use std::io::{self, IsTerminal};
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;

use crate::failure::{Status, Stop, tell};
use crate::{http, mcp};

/// Give an agent the tools read_page and digest, as a Model Context Protocol server on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Mcp {
    /// Let the agent fetch from this private or local host and port, such as localhost:3000. May be repeated
    #[arg(long, value_name = "HOST:PORT")]
    allow: Vec<String>,
    /// Let the agent fetch from any address, private, loopback and link-local ones too, and use the proxy variables
    #[arg(long, conflicts_with = "allow")]
    allow_private: bool,
    #[command(flatten)]
    fetching: http::Settings,
}

const EXAMPLES: &str = r#"It reads no local files, and fetches only from public addresses unless a flag allows more.

Example, in an MCP client's configuration:
  {"mcpServers": {"pagelens": {"command": "pagelens", "args": ["mcp"]}}}"#;

impl Mcp {
    pub fn run(self) -> Result<Status, Stop> {
        let mut settings = self.fetching;
        if !self.allow_private {
            let allowed = self.allow.iter().map(|place| look_up(place)).collect::<Result<Vec<_>, _>>()?.concat();
            settings.vet = Some(Arc::new(move |address| mcp::vet(address, &allowed)));
        }
        if io::stdin().is_terminal() {
            tell("waiting for an MCP client on stdin; `pagelens mcp --help` shows how to set one up");
        }
        mcp::serve(settings).map(|()| Status::Success)
    }
}

fn look_up(place: &str) -> Result<Vec<SocketAddr>, Stop> {
    let wrong =
        |cause| Stop::WrongCall(format!("`--allow {place}`: {cause}; give a host and port, as in localhost:3000"));
    place.to_socket_addrs().map(Iterator::collect).map_err(wrong)
}
