//! Which proxy a request goes through. The variables mean what they do to curl: ureq's own reading of them uses one
//! proxy for every scheme, and goes direct if it cannot parse that.

use std::io;
use std::net::IpAddr;

use ureq::http::{Request, Response};
use ureq::middleware::MiddlewareNext;
use ureq::{Body, Proxy, RequestExt, SendBody};

/// A middleware.
pub(super) fn route(request: Request<SendBody>, next: MiddlewareNext) -> Result<Response<Body>, ureq::Error> {
    let (scheme, host) = (request.uri().scheme_str().unwrap_or_default(), request.uri().host().unwrap_or_default());
    let is_exempt = variable("no").is_some_and(|(_, list)| is_listed(host, &list));
    let named = variable(scheme).or_else(|| variable("all")).filter(|_| !is_exempt);
    // Without the value, which may hold a password.
    let unusable = |name| format!("{name} is not a proxy's address, such as http://HOST:PORT or socks5h://HOST:PORT");
    let proxy =
        named.as_ref().map(|(name, value)| Proxy::new(value.trim()).map_err(|_| io::Error::other(unusable(name))));
    let proxy = proxy.transpose()?;
    let outcome = next.handle(request.middleware_config().expect("this is a middleware").proxy(proxy).build());
    outcome.map_err(|error| match (error, &named) {
        // Or a proxy that is down would look like a site that is.
        (ureq::Error::Io(cause), Some((name, _))) => {
            io::Error::new(cause.kind(), format!("{cause}, through the proxy in {name}")).into()
        }
        (error, _) => error,
    })
}

/// The name and value of `KIND_proxy`, in lower case or else in upper.
fn variable(kind: &str) -> Option<(String, String)> {
    let name = format!("{kind}_proxy");
    [name.clone(), name.to_uppercase()].into_iter().find_map(|name| {
        let value = std::env::var_os(&name).filter(|value| !value.is_empty())?;
        Some((name, value.to_string_lossy().into_owned()))
    })
}

fn is_listed(host: &str, list: &str) -> bool {
    let host = host.trim_matches(['[', ']', '.']).to_ascii_lowercase();
    list.to_ascii_lowercase().split([',', ' ', '\t']).filter(|entry| !entry.is_empty()).any(|entry| {
        let domain = entry.trim_start_matches('*').trim_matches('.');
        let covers = match host.parse() {
            Ok(address) => in_range(address, entry).unwrap_or(entry.ends_with('.') && host.starts_with(entry)),
            Err(_) => host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')),
        };
        // As in `*` and `192.168.*`.
        covers || entry.strip_suffix('*').is_some_and(|start| host.starts_with(start))
    })
}

/// `range` is an address, or a block such as `10.0.0.0/8`.
fn in_range(address: IpAddr, range: &str) -> Option<bool> {
    let (first, prefix) = range.split_once('/').map_or((range, None), |(first, prefix)| (first, Some(prefix)));
    let (shared, all) = match (address, first.trim_matches(['[', ']']).parse().ok()?) {
        (IpAddr::V4(one), IpAddr::V4(other)) => ((one.to_bits() ^ other.to_bits()).leading_zeros(), u32::BITS),
        (IpAddr::V6(one), IpAddr::V6(other)) => ((one.to_bits() ^ other.to_bits()).leading_zeros(), u128::BITS),
        _ => return None,
    };
    Some(shared >= prefix.map_or(Ok(all), str::parse).ok()?)
}

#[cfg(test)]
mod tests {
    use super::is_listed;

    #[test]
    fn an_exception_covers_its_subdomains_or_its_range_and_no_more() {
        for (list, inside, outside) in [
            ("b.example , A.example", "a.example www.a.example a.example.", "aa.example a.example.org example"),
            (".a.example,*.b.example", "a.example www.a.example www.b.example", "ab.example"),
            ("10.0.0.0/8,192.0.2.1", "10.0.0.0 10.255.255.255 192.0.2.1", "11.0.0.0 192.0.2.10 [::a00:1] a.example"),
            ("::1 fc00::/7", "[::1] [fd00::1]", "[::2] [fe00::]"),
            ("192.168.*,10.", "192.168.0.1 10.0.0.1", "192.169.0.1 100.0.0.1 10.example"),
            ("a.example.", "a.example www.a.example", "a.example.org"),
            ("*", "a.example 10.0.0.1", ""),
            (",0.1,10.0.0.0/x", "", "10.0.0.1 a.example"),
        ] {
            for (hosts, listed) in [(inside, true), (outside, false)] {
                hosts.split_whitespace().for_each(|host| assert_eq!(is_listed(host, list), listed, "{host} in {list}"));
            }
        }
    }
}
