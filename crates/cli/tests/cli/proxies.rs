//! The proxy variables. Each proxy here answers by itself, and forwards nothing.

use std::io::Read;

use crate::server::{Connection, listen, page, receive, send, serve};
use crate::support::{Run, Scratch};

fn run(arguments: &str, variables: &[(&str, &str)]) -> Run {
    Scratch::new().write("a.html", "A").command(arguments).envs(variables.iter().copied()).output().unwrap().into()
}

fn tunnel(name: &'static str) -> String {
    listen(move |mut stream| {
        receive(&mut stream)?;
        send(&mut stream, "HTTP/1.1 200 OK\r\n\r\n")?;
        receive(&mut stream)?;
        send(&mut stream, page(name))
    })
}

/// RFC 1928, with no authentication. Its page is the host that it was asked for.
fn socks5(mut stream: Connection) -> Option<()> {
    let bytes = |stream: &mut Connection, count: u8| {
        let mut bytes = vec![0; count.into()];
        stream.read_exact(&mut bytes).ok().map(|()| bytes)
    };
    let methods = bytes(&mut stream, 2)?[1];
    bytes(&mut stream, methods)?;
    send(&mut stream, [5, 0])?;
    let is_name = bytes(&mut stream, 4)?[3] == 3;
    let length = if is_name { bytes(&mut stream, 1)?[0] } else { 4 };
    let host = bytes(&mut stream, length)?;
    bytes(&mut stream, 2)?;
    send(&mut stream, [5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
    receive(&mut stream)?;
    send(&mut stream, page(if is_name { str::from_utf8(&host).ok()? } else { "By address" }))
}

#[test]
fn the_proxy_is_chosen_by_scheme_unless_the_host_is_exempt() {
    let (site, http, all) = (serve(|_| page("Direct")), tunnel("Http"), tunnel("All"));
    for (variables, route) in [
        (&[("HTTP_PROXY", &*http), ("HTTPS_PROXY", &all), ("ALL_PROXY", &all)][..], "Http\n"),
        (&[("http_proxy", ""), ("all_proxy", &all)], "All\n"),
        (&[("HTTPS_PROXY", &all)], "Direct\n"),
        (&[("ALL_PROXY", &all), ("NO_PROXY", "a.example, 127.0.0.0/8")], "Direct\n"),
        (&[("ALL_PROXY", &all), ("NO_PROXY", "a.example, 10.0.0.0/8")], "All\n"),
    ] {
        assert_eq!(run(&format!("extract {site}"), variables).ok(), route, "{variables:?}");
    }
}

#[test]
fn https_goes_to_its_own_proxy() {
    let (site, refusing) = (serve(|_| page("Direct")), serve(|_| b"HTTP/1.1 418 No\r\n\r\n".to_vec()));
    let variables = [("HTTP_PROXY", &*tunnel("Http")), ("HTTPS_PROXY", &refusing)];
    run(&format!("extract {}", site.replace("http:", "https:")), &variables).fails(1, "418");
}

#[test]
fn a_socks_proxy_is_used_and_can_be_left_to_look_the_host_up() {
    let (site, proxy) = (serve(|_| page("Direct")), listen(socks5));
    let through =
        |scheme, site: &str| run(&format!("extract {site}"), &[("ALL_PROXY", &proxy.replace("http", scheme))]);
    assert_eq!(through("socks5", &site).ok(), "By address\n");
    assert_eq!(through("socks5h", &site.replace("127.0.0.1", "localhost")).ok(), "localhost\n");
}

#[test]
fn a_proxy_that_cannot_be_used_is_never_bypassed() {
    let (site, broken) = (serve(|_| page("Direct")), listen(|_| None));
    for (scheme, cause) in
        [("socks4://", "the proxy in ALL_PROXY"), ("socks9://me:secret@", "ALL_PROXY is not"), ("a b", "ALL_PROXY")]
    {
        let run = run(&format!("extract {site}"), &[("ALL_PROXY", &broken.replace("http://", scheme))]);
        run.fails(1, cause);
        assert!(run.stdout.is_empty() && !run.stderr.contains("secret"), "{run:?}");
    }
}
