//! Downloads a page.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use pagelens::{MAX_PAGE_BYTES, WarningCode};
use percent_encoding::{CONTROLS, percent_encode};
use ureq::http::{Response, StatusCode, header};
use ureq::{Agent, Body};
use url::Url;

use super::answer::{Answer, Validators};
use super::body::{self, ContentType};
use super::client::{Reach, Refusal, Settings};
use super::hosts::{Hosts, MAX_WAIT};
use crate::failure::Failure;
use crate::markup::Markup;
use crate::page::Page;

pub const MAX_REDIRECTS: usize = 10;
/// Further tries after a 429 or 503.
const MAX_RETRIES: u32 = 2;
/// The first wait when such an answer has no `Retry-After`. It doubles each time.
const FIRST_BACKOFF: Duration = Duration::from_secs(1);
/// A page that sends its reader on within this many seconds is not meant to be read. Sites use longer delays to end a
/// session.
const MAX_REFRESH_SECONDS: u64 = 10;
const HTML_FIRST: &str = "text/html,application/xhtml+xml,*/*;q=0.1";
const MARKDOWN_FIRST: &str = "text/markdown,text/html;q=0.9,application/xhtml+xml;q=0.9,*/*;q=0.1";
/// The ends of paths that are Markdown even when served as plain text.
const MARKDOWN_PATHS: [&str; 4] = [".md", ".markdown", "/llms.txt", "/llms-full.txt"];

/// Fetches pages, for any number of threads. It sets nothing up until the first.
pub struct Fetcher {
    settings: Settings,
    agent: OnceLock<Agent>,
    hosts: Arc<Hosts>,
    is_cancelled: AtomicBool,
}

impl Fetcher {
    pub fn new(settings: Settings) -> Self {
        let hosts = Arc::new(Hosts::new(settings.per_host.into()));
        Self { settings, agent: OnceLock::new(), hosts, is_cancelled: false.into() }
    }

    /// A fetcher that can be cancelled by itself, and shares this one's limits on each host.
    pub fn branch(&self) -> Self {
        Self { hosts: Arc::clone(&self.hosts), ..Self::new(self.settings.clone()) }
    }

    /// Makes the downloads under way fail, and all later ones.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, SeqCst);
        self.agent().clone().shutdown();
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(SeqCst)
    }

    /// Keeps this long between the requests to a host, one at a time.
    pub fn pace(&self, url: &Url, delay: Duration) {
        self.hosts.pace(url.host_str().unwrap_or_default(), delay);
    }

    /// Does what another program does with a host, in a turn of ours.
    pub fn in_turn<T>(&self, url: &Url, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        let host = url.host_str().unwrap_or_default();
        let _turn = self.hosts.turn(host).map_err(|wait| come_back_later(host, wait))?;
        work()
    }

    /// The page at `address`. Its `url` is where the redirects and refreshes ended.
    pub fn fetch(&self, address: &str) -> Result<Page, Failure> {
        let (mut url, mut redirects) = (web_address(Url::parse(address), "the address")?, 0);
        loop {
            match self.get(&mut url, &mut redirects, |response, url| self.page(response, url))? {
                Ok(page) => return Ok(page),
                Err(target) => url = redirect(target, &mut redirects)?,
            }
        }
    }

    /// A response's page, or else where that sends its reader at once.
    pub fn page(&self, response: Response<Body>, url: &Url) -> Result<Result<Page, Url>, Failure> {
        let header = response.headers().get(header::REFRESH).map(|value| escaped(value.as_bytes()));
        let page = self.read(response, url.clone())?;
        let refresh = page.refresh(header.as_deref(), url);
        let onward = refresh.and_then(|(seconds, target)| Some((seconds, web_address(Ok(target), "").ok()?)));
        Ok(match onward.filter(|(_, target)| target != url) {
            Some((..=MAX_REFRESH_SECONDS, target)) => Err(target),
            Some((seconds, target)) => {
                let target = without_credentials(target);
                let message = format!("after {seconds} s this page goes on to {target}, which was not read");
                Ok(page.with_caveat(WarningCode::LateRefresh, message))
            }
            None => Ok(page),
        })
    }

    /// A feed or a text file, decoded.
    pub fn fetch_text(&self, address: &str) -> Result<String, Failure> {
        self.get(&mut web_address(Url::parse(address), "the address")?, &mut 0, |response, _| {
            let charset = ContentType::parse(&text_of(&response, header::CONTENT_TYPE).unwrap_or_default()).charset;
            Ok(body::decode_document(&self.bytes(response)?, charset))
        })
    }

    /// Leaves `url` where the redirects ended.
    fn get<T>(
        &self,
        url: &mut Url,
        redirects: &mut usize,
        read: impl Fn(Response<Body>, &Url) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        loop {
            match self.ask(url, &Validators::default(), |response| read(response, url))? {
                Answer::Body(body) => return Ok(body),
                Answer::Moved(target) => *url = redirect(target, redirects)?,
                Answer::Unchanged => return Err(refusal(StatusCode::NOT_MODIFIED)),
                Answer::Refused(status) => return Err(refusal(status)),
            }
        }
    }

    /// Asks for one address, and follows no redirect. `read` is given a response that has a body.
    pub fn ask<T>(
        &self,
        url: &Url,
        known: &Validators,
        read: impl FnOnce(Response<Body>) -> Result<T, Failure>,
    ) -> Result<Answer<T>, Failure> {
        let mut retries = 0;
        loop {
            let host = url.host_str().unwrap_or_default();
            let turn = self.hosts.turn(host).map_err(|wait| come_back_later(host, wait))?;
            let response = self.call(url, known).map_err(|cause| self.failure(cause))?;
            let status = response.status();
            if status.is_success() {
                return read(response).map(Answer::Body);
            }
            if status == StatusCode::NOT_MODIFIED && !known.is_empty() {
                return Ok(Answer::Unchanged);
            }
            if status.is_redirection()
                && let Some(location) = response.headers().get(header::LOCATION)
            {
                return web_address(url.join(&escaped(location.as_bytes())), "the redirect's target")
                    .map(Answer::Moved);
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
            return Ok(Answer::Refused(status));
        }
    }

    /// A server may close a connection that was kept open just as it is used again, so a new one gets a second try.
    fn call(&self, url: &Url, known: &Validators) -> Result<Response<Body>, ureq::Error> {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        let conditions = [(header::IF_NONE_MATCH, &known.etag), (header::IF_MODIFIED_SINCE, &known.last_modified)];
        let request = || {
            let given = conditions.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
            given.fold(self.agent().get(url.as_str()), |request, (name, value)| request.header(name, value))
        };
        match request().call() {
            Err(ureq::Error::Io(cause))
                if matches!(cause.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof) => {}
            Ok(response) if response.status() == StatusCode::REQUEST_TIMEOUT => {}
            outcome => return outcome,
        }
        request().config().max_idle_age(Duration::ZERO).build().call()
    }

    fn agent(&self) -> &Agent {
        self.agent.get_or_init(|| {
            let config = self
                .settings
                .client_config()
                .accept(if self.settings.accept_markdown { MARKDOWN_FIRST } else { HTML_FIRST })
                .accept_encoding("gzip, br");
            self.settings.vet.clone().map_or(Reach::Proxied, Reach::Vetted).agent(config)
        })
    }

    fn read(&self, response: Response<Body>, url: Url) -> Result<Page, Failure> {
        let content_type = ContentType::parse(&text_of(&response, header::CONTENT_TYPE).unwrap_or_default());
        let path = url.path().to_ascii_lowercase();
        let markup = match (content_type.markup(), &content_type.essence) {
            (Some(Markup::Text), _) if MARKDOWN_PATHS.iter().any(|end| path.ends_with(end)) => Markup::Markdown,
            (None, Some(essence)) => {
                let message = format!("the server sent {essence}, not HTML; if it is HTML, save it and name the file");
                return Err(Failure::new("not_html", message));
            }
            (markup, _) => markup.unwrap_or(Markup::Html),
        };
        let is_range = response.status() == StatusCode::PARTIAL_CONTENT;
        let page =
            Page::served(self.bytes(response)?, markup, Some(without_credentials(url).into()), content_type.charset);
        Ok(if is_range {
            page.with_caveat(WarningCode::PartialPage, "the server sent only a part of this page")
        } else {
            page
        })
    }

    pub fn bytes(&self, response: Response<Body>) -> Result<Vec<u8>, Failure> {
        if response.body().content_length().is_some_and(|length| length > MAX_PAGE_BYTES as u64) {
            return Err(pagelens::binding::too_large().into());
        }
        let codings = response.headers().get_all(header::CONTENT_ENCODING).iter();
        let codings = codings.map(|value| String::from_utf8_lossy(value.as_bytes())).collect::<Vec<_>>().join(",");
        let bytes = body::read_limited(response.into_body().into_reader(), |cause| self.failure(cause.into()))?;
        // To a body of no stated length, that looks like its end.
        if self.is_cancelled() {
            return Err(Failure::new("network", "the download was cancelled"));
        }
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

pub fn refusal(status: StatusCode) -> Failure {
    Failure::new("http_status", format!("the server answered {status}"))
}

fn redirect(target: Url, count: &mut usize) -> Result<Url, Failure> {
    *count += 1;
    if *count > MAX_REDIRECTS { Err(endless_redirects()) } else { Ok(target) }
}

pub fn endless_redirects() -> Failure {
    let message = format!("more than {MAX_REDIRECTS} redirects; the site may need cookies or a login");
    Failure::new("too_many_redirects", message)
}

/// Byte for byte, since a site in GBK or Latin-1 may not have escaped its own address.
fn escaped(header: &[u8]) -> String {
    percent_encode(header, CONTROLS).to_string()
}

/// They would be written into every link.
pub fn without_credentials(mut url: Url) -> Url {
    // These fail only on an address with no host.
    let _ = (url.set_password(None), url.set_username(""));
    url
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

/// Of a header that is repeated the last counts, as in browsers and in an archive's records.
pub fn text_of(response: &Response<Body>, name: header::HeaderName) -> Option<String> {
    response
        .headers()
        .get_all(name)
        .iter()
        .next_back()
        .map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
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

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, ErrorKind, Write};
    use std::net::TcpListener;

    use super::*;
    use crate::http::client::Vet;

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
