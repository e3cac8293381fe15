//! URLs and lists of them.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use crate::server::{HTML, page, response, serve, silence};
use crate::support::{Run, Scratch, gzip, gzip_bomb};

pub fn fetch(site: &str, paths: &[&str], flags: &str) -> Run {
    let urls: Vec<_> = paths.iter().map(|path| format!("{site}/{path}")).collect();
    Scratch::new().run(&format!("extract {} --json --scope page {flags}", urls.join(" ")))
}

#[test]
fn links_resolve_against_where_the_redirects_ended() {
    let site = serve(|request| match request.path.as_str() {
        "/old" => response(301, &["Location: new/中"], ""),
        _ => response(200, &[HTML, "Content-Encoding: gzip"], gzip("<a href=next>Next</a>")),
    });
    let run = fetch(&site, &["old#part"], "");
    assert_eq!(run.outcomes(), [format!("[Next]({site}/new/next)")]);
    assert_eq!(run.column("source"), [format!("{site}/old#part")]);
    assert_eq!(run.column("url"), [format!("{site}/new/%E4%B8%AD")]);
}

#[test]
fn a_prompt_refresh_is_followed_like_a_redirect() {
    let site = serve(|request| match request.path.split_once('?') {
        Some(("/meta", value)) => page(&format!("<meta http-equiv=refresh content='{value}'>Stays")),
        Some((_, value)) => response(200, &[HTML, &format!("Refresh: {value}")], "Stays"),
        None if request.path == "/ping" => page("<meta http-equiv=refresh content=0;pong>"),
        None if request.path == "/pong" => response(302, &["Location: ping"], ""),
        None => page("Arrived"),
    });
    let paths = ["meta?0;url=/new", "header?5;new", "meta?0", "meta?0;file:///page.html", "meta?900;/out", "ping"];
    let run = fetch(&site, &paths, "");
    let (file, late) = ("Stays\n\n[file:///page.html](file:///page.html)", format!("Stays\n\n<{site}/out>"));
    assert_eq!(run.outcomes(), ["Arrived", "Arrived", "Stays", file, &late, "!too_many_redirects"]);
    assert_eq!(run.column("url")[0], format!("{site}/new"));
    let warning = &run.rows()[4]["warnings"][0];
    assert_eq!(warning["code"], "late_refresh");
    assert_eq!(warning["message"], format!("after 900 s this page goes on to {site}/out, which was not read"));
}

#[test]
fn the_headers_charset_is_used_unless_the_flag_names_another() {
    let site = serve(|_| response(200, &["Content-Type: text/html; charset=GBK"], b"\xd6\xd0"));
    assert_eq!(fetch(&site, &[""], "").outcomes(), ["中"]);
    assert_eq!(fetch(&site, &[""], "--encoding latin1").outcomes(), ["ÖÐ"]);
}

#[test]
fn a_charset_is_found_in_an_untidy_header() {
    for rest in ["charset='gbk'", " charset= \"GBK\" ;", "odd; charset=gbk", "charset=gbk, text/html"] {
        let site = serve(move |_| response(200, &[&format!("{HTML};{rest}")], b"\xd6\xd0"));
        assert_eq!(fetch(&site, &[""], "").outcomes(), ["中"], "{rest}");
    }
}

#[test]
fn a_redirect_that_is_not_in_utf_8_keeps_its_bytes() {
    let site = serve(|request| match request.path.as_str() {
        "/old" => b"HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /\xd6\xd0?a=%20\r\n\r\n".to_vec(),
        path => page(path),
    });
    assert_eq!(fetch(&site, &["old"], "").outcomes(), ["/%D6%D0?a=%20"]);
}

#[test]
fn each_way_a_download_fails_has_its_code_and_the_rest_are_still_done() {
    let site = serve(|request| match request.path.as_str() {
        "/missing" => response(404, &[HTML], "Not found"),
        "/loop" => response(302, &["Location: /loop"], ""),
        "/file" => response(302, &["Location: file:///page.html"], ""),
        "/pdf" => response(200, &["Content-Type: application/pdf"], "%PDF-1.7"),
        "/huge" => response(200, &[HTML, "Content-Length: 9999999999"], ""),
        "/bomb" => response(200, &[HTML, "Content-Encoding: gzip"], gzip_bomb()),
        "/cut" => response(200, &[HTML, "Content-Length: 100"], "Short"),
        _ => page("Good"),
    });
    let run = fetch(&site, &["missing", "loop", "file", "pdf", "huge", "bomb", "cut", "good"], "");
    let expected = "!http_status !too_many_redirects !invalid_url !not_html !too_large !too_large !network Good";
    assert_eq!(run.outcomes().join(" "), expected);
    run.fails(1, "404 Not Found");
}

#[test]
fn a_server_that_never_answers_times_out() {
    let site = serve(|_| silence());
    assert_eq!(fetch(&site, &[""], "--timeout 1").outcomes(), ["!timeout"]);
}

#[test]
fn a_host_gets_no_more_requests_at_once_than_the_limit() {
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = Arc::clone(&most);
    let site = serve(move |request| {
        seen.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        // Holds the first requests until the limit is reached, then long enough for any beyond it to arrive.
        while seen.load(SeqCst) < 3 {
            std::thread::sleep(Duration::from_millis(5));
        }
        std::thread::sleep(Duration::from_millis(50));
        open.fetch_sub(1, SeqCst);
        page(&request.path[1..])
    });
    let paths = ["a", "b", "c", "d", "e", "f", "g", "h"];
    assert_eq!(fetch(&site, &paths, "--per-host 3").outcomes(), paths);
    assert_eq!(most.load(SeqCst), 3);
}

#[test]
fn retry_after_is_waited_out() {
    let first = Mutex::new(None);
    let site = serve(move |_| match first.lock().unwrap().replace(Instant::now()) {
        None => response(429, &["Retry-After: 2"], ""),
        Some(asked) => page(if asked.elapsed() >= Duration::from_secs(2) { "Waited" } else { "Too soon" }),
    });
    assert_eq!(fetch(&site, &[""], "").outcomes(), ["Waited"]);
}

#[test]
fn a_busy_server_is_asked_a_bounded_number_of_times() {
    let tomorrow = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(86_400));
    for (wait, outcome, requests) in [("0".to_owned(), "!http_status", 6), (tomorrow, "!rate_limited", 1)] {
        let count = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&count);
        let site = serve(move |_| {
            counter.fetch_add(1, SeqCst);
            response(503, &[&format!("Retry-After: {wait}")], "")
        });
        assert_eq!(fetch(&site, &["a", "b"], "--per-host 1").outcomes(), [outcome; 2]);
        assert_eq!(count.load(SeqCst), requests);
    }
}

#[test]
fn a_password_goes_to_its_own_server_and_nowhere_else() {
    let tell = |request: &crate::server::Request| {
        let header = request.headers.iter().find(|line| line.starts_with("authorization"));
        page(&format!("<a href=x>{}</a>", header.map_or("none", String::as_str)))
    };
    let other = serve(tell);
    let site = serve(move |request| match request.path.as_str() {
        "/away" => response(302, &[&format!("Location: {other}/")], ""),
        _ => tell(request),
    });
    let run = fetch(&site.replace("//", "//me:secret@"), &["", "away"], "");
    assert!(run.outcomes()[0].starts_with("[authorization: Basic bWU6c2VjcmV0]"), "{run:?}");
    assert!(run.outcomes()[1].starts_with("[none]"), "{run:?}");
    assert!(!run.stdout.contains("secret"));
}

#[test]
fn a_list_skips_comments_and_names_its_bad_lines() {
    let site = serve(|request| page(&request.path[1..]));
    let list = format!("\u{feff}{site}/a\r\n\r\n# a comment\r\npage.html\r\n  {site}/b  ");
    let run = Scratch::new().write("urls.txt", list).run("extract urls.txt --json");
    assert_eq!(run.outcomes(), ["a", "!invalid_url", "b"]);
    assert_eq!(run.column("source"), [format!("{site}/a"), "urls.txt:4".to_owned(), format!("{site}/b")]);
}

#[test]
fn a_line_with_more_than_an_address_is_refused_and_not_joined_up() {
    let site = serve(|_| page("Fetched"));
    for (rest, cause) in [("\tTitle", "a tab"), (" # note", "a space"), (&format!("\r{site}/b"), "carriage return")] {
        let run = Scratch::new().feed("extract - --from urls --json", format!("{site}/a{rest}\n{site}/c"));
        assert_eq!(run.outcomes(), ["!invalid_url", "Fetched"]);
        run.fails(1, cause);
    }
}

#[test]
fn a_rerun_fetches_only_what_failed() {
    let count = AtomicUsize::new(0);
    let site = serve(move |_| match count.fetch_add(1, SeqCst) {
        1 => response(500, &[], ""),
        number => page(&format!("Request {number}")),
    });
    let (scratch, command) = (Scratch::new(), format!("extract {site}/a {site}/b --out-dir out --skip-done -j 1"));
    scratch.run(&command).fails(1, "500");
    scratch.run(&command).fails(0, "1 page read, 0 failed, 1 already done");
    let contents: Vec<_> = scratch.list("out")[1..].iter().map(|name| scratch.read(&format!("out/{name}"))).collect();
    assert_eq!(contents, ["Request 0\n", "Request 2\n"]);
}
