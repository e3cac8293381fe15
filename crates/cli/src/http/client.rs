//! How every HTTP client of this crate is set up.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::config::{Config, ConfigBuilder};
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{Connector, DefaultConnector, NextTimeout};

use super::proxy;
use super::wire::Mender;

const DEFAULT_TIMEOUT_SECONDS: u32 = 30;
const DEFAULT_PER_HOST: u16 = 2;
const USER_AGENT: &str = concat!("pagelens/", env!("CARGO_PKG_VERSION"));

/// Decides whether an address that a host's name resolved to may be connected to. The error is the reason why not.
pub type Vet = Arc<dyn Fn(SocketAddr) -> Result<(), String> + Send + Sync>;

/// How pages are fetched.
#[derive(Clone, clap::Args)]
pub struct Settings {
    #[arg(long, value_name = "SECONDS", help_heading = "Fetching", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help = format!(
        "The time allowed for each request, from looking up the host to the last byte [default: {}]",
        DEFAULT_TIMEOUT_SECONDS
    ))]
    pub timeout: Option<u32>,
    /// The most requests open to one host at a time
    #[arg(long, value_name = "N", help_heading = "Fetching", default_value_t = DEFAULT_PER_HOST)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    pub per_host: u16,
    /// The User-Agent header
    #[arg(long, value_name = "TEXT", help_heading = "Fetching", default_value = USER_AGENT)]
    pub user_agent: String,
    /// Ask servers for Markdown before HTML. What a server makes of a page then takes the place of our extraction
    #[arg(long, help_heading = "Fetching")]
    pub accept_markdown: bool,
    /// Asked about every address of every hop, after the look-up whose answer is then used. Setting it turns proxies
    /// off, since a proxy would look the name up again, unchecked.
    #[arg(skip)]
    pub vet: Option<Vet>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            timeout: None,
            per_host: DEFAULT_PER_HOST,
            user_agent: USER_AGENT.into(),
            accept_markdown: false,
            vet: None,
        }
    }
}

impl Settings {
    /// The time allowed for each request.
    pub fn seconds(&self) -> u32 {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS)
    }

    /// What every client in this crate starts from: ureq has no TLS without it. Statuses are not errors, and redirects
    /// are not followed. Give it to [`Reach::agent`].
    pub fn client_config(&self) -> ConfigBuilder<AgentScope> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but aws-lc is a far larger C build")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(provider));
        Config::builder()
            .tls_config(tls.build())
            .user_agent(&self.user_agent)
            .timeout_global(Some(Duration::from_secs(self.seconds().into())))
            .http_status_as_error(false)
            .max_redirects(0)
    }
}

/// How a client gets to a host.
pub enum Reach {
    Direct,
    /// As the proxy variables say.
    Proxied,
    /// Directly, and only at an address that passes.
    Vetted(Vet),
}

impl Reach {
    pub fn agent(self, config: ConfigBuilder<AgentScope>) -> Agent {
        let (config, connector) = (config.proxy(None), DefaultConnector::new().chain(Mender));
        let resolver = DefaultResolver::default();
        match self {
            Self::Direct => Agent::with_parts(config.build(), connector, resolver),
            Self::Proxied => Agent::with_parts(config.middleware(proxy::route).build(), connector, resolver),
            Self::Vetted(vet) => Agent::with_parts(config.build(), connector, Vetted(vet)),
        }
    }
}

struct Vetted(Vet);

impl Resolver for Vetted {
    fn resolve(&self, uri: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
        for address in addresses.iter() {
            self.0(*address).map_err(|reason| ureq::Error::Other(Box::new(Refusal(reason))))?;
        }
        Ok(addresses)
    }
}

impl fmt::Debug for Vetted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Vetted")
    }
}

#[derive(Debug)]
pub(super) struct Refusal(String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
