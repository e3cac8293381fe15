//! Downloads a page.

use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use pagelens::MAX_PAGE_BYTES;
use percent_encoding::{CONTROLS, percent_encode};
use ureq::config::{Config, ConfigBuilder};
use ureq::http::{Response, StatusCode, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Body};
use url::Url;

use super::body::{self, ContentType};
use super::hosts::{Hosts, MAX_WAIT};
use crate::failure::Failure;
use crate::page::Page;

const MAX_REDIRECTS: usize = 10;
/// Further tries after a 429 or 503.
const MAX_RETRIES: u32 = 2;
/// The first wait when such an answer has no `Retry-After`. It doubles each time.
const FIRST_BACKOFF: Duration = Duration::from_secs(1);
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
    /// Asked about every address of every hop, after the look-up whose answer is then used. Setting it turns proxies
    /// off, since a proxy would look the name up again, unchecked.
    #[arg(skip)]
    pub vet: Option<Vet>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { timeout: None, per_host: DEFAULT_PER_HOST, user_agent: USER_AGENT.into(), vet: None }
    }
}

impl Settings {
    /// The time allowed for each request.
    pub fn seconds(&self) -> u32 {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS)
    }

    /// What every client in this crate starts from: ureq has no TLS without it. Statuses are not errors, and redirects
    /// are not followed.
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

/// Fetches pages, for any number of threads. It sets nothing up until the first.
pub struct Fetcher {
    settings: Settings,
    agent: OnceLock<Agent>,
    hosts: Hosts,
}

impl Fetcher {
    pub fn new(settings: Settings) -> Self {
        Self { hosts: Hosts::new(settings.per_host.into()), agent: OnceLock::new(), settings }
    }

    /// The page at `address`. Its `url` is where the redirects ended.
    pub fn fetch(&self, address: &str) -> Result<Page, Failure> {
        self.get(address, |response, url| self.read(response, url))
    }

    /// A feed or a text file, decoded.
    pub fn fetch_text(&self, address: &str) -> Result<String, Failure> {
        self.get(address, |response, _| {
            let charset = ContentType::parse(&text_of(&response, header::CONTENT_TYPE).unwrap_or_default()).charset;
            Ok(body::decode_document(&self.bytes(response)?, charset))
        })
    }

    fn get<T>(
        &self,
        address: &str,
        read: impl FnOnce(Response<Body>, Url) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut url = web_address(Url::parse(address), "the address")?;
        let (mut redirects, mut retries) = (0, 0);
        loop {
            let host = url.host_str().unwrap_or_default();
            let turn = self.hosts.turn(host).map_err(|wait| come_back_later(host, wait))?;
            let response = self.agent().get(url.as_str()).call().map_err(|cause| self.failure(cause))?;
            let status = response.status();
            if status.is_success() {
                return read(response, url);
            }
            if status.is_redirection()
                && let Some(location) = response.headers().get(header::LOCATION)
            {
                redirects += 1;
                if redirects > MAX_REDIRECTS {
                    let message = format!("more than {MAX_REDIRECTS} redirects; the site may need cookies or a login");
                    return Err(Failure::new("too_many_redirects", message));
                }
                // Byte for byte, since a site in GBK or Latin-1 may not have escaped its own address.
                let location = percent_encode(location.as_bytes(), CONTROLS).to_string();
                url = web_address(url.join(&location), "the redirect's target")?;
                continue;
            }
            if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
                let asked = retry_after(&response);
                let backoff = (retries < MAX_RETRIES).then(|| FIRST_BACKOFF * (1 << retries));
                turn.pause(asked.or(backoff).unwrap_or_default());
                if retries < MAX_RETRIES {
                    retries += 1;
                    continue;
                }
            }
            return Err(Failure::new("http_status", format!("the server answered {status}")));
        }
    }

    fn agent(&self) -> &Agent {
        self.agent.get_or_init(|| {
            let config = self
                .settings
                .client_config()
                .accept("text/html,application/xhtml+xml,*/*;q=0.1")
                .accept_encoding("gzip, br");
            match self.settings.vet.clone() {
                Some(vet) => Agent::with_parts(config.proxy(None).build(), DefaultConnector::new(), Vetted(vet)),
                None => config.build().new_agent(),
            }
        })
    }

    fn read(&self, response: Response<Body>, mut url: Url) -> Result<Page, Failure> {
        let content_type = ContentType::parse(&text_of(&response, header::CONTENT_TYPE).unwrap_or_default());
        if let Some(essence) = content_type.essence.as_ref().filter(|_| !content_type.is_html()) {
            let message = format!("the server sent {essence}, not HTML; if it is HTML, save it and name the file");
            return Err(Failure::new("not_html", message));
        }
        let bytes = self.bytes(response)?;
        // Or they would be written into every link. These fail only on an address with no host.
        let _ = (url.set_password(None), url.set_username(""));
        Ok(Page::served(bytes, Some(url.into()), content_type.charset))
    }

    fn bytes(&self, response: Response<Body>) -> Result<Vec<u8>, Failure> {
        if response.body().content_length().is_some_and(|length| length > MAX_PAGE_BYTES as u64) {
            return Err(pagelens::binding::too_large().into());
        }
        let codings = text_of(&response, header::CONTENT_ENCODING).unwrap_or_default();
        let bytes = body::read_limited(response.into_body().into_reader(), |cause| self.failure(cause.into()))?;
        body::decompress(bytes, &codings)
    }

    fn failure(&self, cause: ureq::Error) -> Failure {
        match cause {
            ureq::Error::Timeout(_) => {
                Failure::new("timeout", format!("no whole answer in {} s; raise `--timeout`", self.settings.seconds()))
            }
            ureq::Error::Other(cause) if cause.is::<Refusal>() => Failure::new("refused_address", cause.to_string()),
            ureq::Error::Io(cause) => Failure::new("network", format!("cannot be fetched: {cause}")),
            cause => Failure::new("network", format!("cannot be fetched: {cause}")),
        }
    }
}

fn web_address(parsed: Result<Url, url::ParseError>, what: &str) -> Result<Url, Failure> {
    let invalid = |problem: String| Failure::new("invalid_url", format!("{what} {problem}"));
    let mut url = parsed.map_err(|cause| invalid(format!("is not valid: {cause}")))?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(invalid(format!("starts with {}:, but only http and https are fetched", url.scheme())));
    }
    url.set_fragment(None);
    Ok(url)
}

pub fn text_of(response: &Response<Body>, name: header::HeaderName) -> Option<String> {
    response.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
}

/// The header holds seconds, to which some servers add a fraction, or a date.
pub fn retry_after(response: &Response<Body>) -> Option<Duration> {
    let value = text_of(response, header::RETRY_AFTER)?;
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    let seconds = value.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| httpdate::parse_http_date(&value).ok().map(until))
}

pub fn come_back_later(host: &str, wait: Duration) -> Failure {
    let (wait, most) = (wait.as_secs_f64().ceil(), MAX_WAIT.as_secs());
    Failure::new("rate_limited", format!("{host} asks for a wait of {wait} s, over the limit of {most} s; try later"))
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
struct Refusal(String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, ErrorKind, Write};
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_redirect_to_a_refused_address_is_never_connected_to() {
        let [allowed, refused] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [first, second] = [&allowed, &refused].map(|listener| listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut stream, _) = allowed.accept().unwrap();
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(stream, "HTTP/1.1 302 Found\r\nLocation: http://{second}/\r\nContent-Length: 0\r\n\r\n").unwrap();
        });
        let vet: Vet = Arc::new(move |address| if address == first { Ok(()) } else { Err(format!("not {address}")) });
        let fetcher = Fetcher::new(Settings { vet: Some(vet), ..Settings::default() });

        let failure = fetcher.fetch(&format!("http://{first}/")).err().unwrap();

        assert_eq!((failure.code, failure.message), ("refused_address", format!("not {second}")));
        refused.set_nonblocking(true).unwrap();
        assert_eq!(refused.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}
