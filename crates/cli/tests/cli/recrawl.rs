//! A second crawl into the same folder.

use std::io::{BufRead, BufReader};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::server::{HTML, page, response, serve, silence};
use crate::site::{Site, linking};
use crate::support::Scratch;

/// Each line of the report as a change and a path.
#[track_caller]
fn report(scratch: &Scratch, url: &str, flags: &str) -> Vec<String> {
    let run = scratch.run(&format!("crawl {url}/ --out-dir out {flags}"));
    run.ok().lines().map(|line| line.replace(url, "").split('\t').take(2).collect::<Vec<_>>().join(" ")).collect()
}

fn files(scratch: &Scratch) -> Vec<String> {
    scratch.list("out").into_iter().filter(|name| !name.starts_with('.')).collect()
}

fn harbour() -> (Site, Scratch) {
    let (site, scratch) = (Site::new(), Scratch::new());
    site.page("/", &["a", "b", "data"]).page("/a", &["c"]).page("/b", &[]).page("/c", &[]).page("/d", &[]);
    site.file("/data", "application/json", "{}").file("/robots.txt", "text/plain", "User-agent: *\nDisallow: /x");
    site.file("/sitemap.xml", "text/xml", "<urlset><url><loc>@/d</loc></url></urlset>");
    assert_eq!(report(&scratch, &site.url, ""), ["new /", "new /a", "new /b", "new /c", "new /d"]);
    site.asked_and_sent();
    (site, scratch)
}

#[test]
fn a_second_run_downloads_no_body_and_still_reaches_every_page() {
    let (site, scratch) = harbour();
    let before = scratch.read("out/.pagelens-crawl");
    assert_eq!(report(&scratch, &site.url, ""), ["/", "/a", "/b", "/c", "/d"].map(|path| format!("unchanged {path}")));
    assert_eq!(site.asked_and_sent().1, [""; 0]);
    assert_eq!(scratch.read("out/.pagelens-crawl"), before);
    report(&scratch, &site.url, "--skip-done");
    assert!(!site.asked_and_sent().0.contains(&"/a".to_owned()));
}

#[test]
fn pages_are_new_changed_unchanged_or_gone_and_the_folder_follows() {
    let (site, scratch) = harbour();
    site.html("/b", &linking("tides", &["e"])).page("/e", &[]).remove("/c").page("/a", &[]).remove("/sitemap.xml");
    let expected = ["unchanged /", "unchanged /a", "changed /b", "new /e", "gone /c", "unchanged /d"];
    assert_eq!(report(&scratch, &site.url, ""), expected);
    let names = files(&scratch);
    assert!(names.len() == 5 && !names.iter().any(|name| name.ends_with("-c.md")), "{names:?}");
    assert!(scratch.read(&format!("out/{}", names[1])).contains("about tides"));
    assert!(report(&scratch, &site.url, "").iter().all(|line| line.starts_with("unchanged")));
    site.page("/c", &[]).page("/a", &["c"]);
    assert!(report(&scratch, &site.url, "").contains(&"new /c".to_owned()) && files(&scratch).len() == 6);
}

#[test]
fn a_failure_or_a_limit_makes_no_page_gone() {
    let (site, scratch) = harbour();
    assert_eq!(report(&scratch, &site.url, "--max-pages 1"), ["unchanged /"]);
    site.put("/a", response(500, &[], ""));
    scratch.run(&format!("crawl {}/ --out-dir out", site.url)).fails(1, "4 unchanged, 0 gone");
    for path in ["/", "/a", "/b", "/c", "/d"] {
        site.remove(path);
    }
    scratch.run(&format!("crawl {}/ --out-dir out", site.url)).fails(1, "404");
    assert_eq!(files(&scratch).len(), 5);
}

#[test]
fn other_options_a_deleted_file_and_another_kind_of_output_are_noticed() {
    let (site, scratch) = harbour();
    std::fs::remove_file(scratch.path(&format!("out/{}", files(&scratch)[0]))).unwrap();
    report(&scratch, &site.url, "");
    assert_eq!((site.asked_and_sent().1, files(&scratch).len()), (vec!["/a".to_owned()], 5));
    let chunks = scratch.run(&format!("crawl {}/ --out-dir out --chunks --json", site.url));
    assert_eq!(chunks.column("status"), ["new"; 5]);
    assert!(scratch.read(&format!("out/{}", chunks.column("file")[1])).contains("\"index\":0"));
    assert!(report(&scratch, &site.url, "--no-title").iter().all(|line| line.starts_with("changed")));
    scratch.write("out/.pagelens-crawl", "{\"version\":2}\n");
    scratch.run(&format!("crawl {}/ --out-dir out", site.url)).fails(1, "a later release");
}

#[test]
fn last_modified_is_echoed_as_it_came() {
    let date = "Tuesday, 05-Mar-24 10:00:00 GMT";
    let url = serve(move |request| match request.headers.contains(&format!("if-modified-since: {date}")) {
        true => response(304, &[], ""),
        false => response(
            200,
            &[HTML, &format!("Last-Modified: {date}")],
            linking(&format!("{:?}", std::time::Instant::now()), &[]),
        ),
    });
    let scratch = Scratch::new();
    assert_eq!([(); 2].map(|()| report(&scratch, &url, "").concat()), ["new /", "unchanged /"]);
}

#[test]
fn a_killed_run_resumes_without_reading_its_pages_again() {
    let is_first = Arc::new(AtomicBool::new(true));
    let first = Arc::clone(&is_first);
    let url = serve(move |request| match (&*request.path, first.load(SeqCst)) {
        ("/", true) => page(&linking("Home", &["a"])),
        ("/a", true) => page(&linking("A", &["b"])),
        ("/b", true) => silence(),
        ("/b", false) => page(&linking("B", &[])),
        ("/" | "/a", false) => response(500, &[], ""),
        _ => response(404, &[], ""),
    });
    let (scratch, call) = (Scratch::new(), format!("crawl {url}/ --out-dir out"));
    let mut killed = scratch.command(&call).spawn().unwrap();
    let mut lines = BufReader::new(killed.stdout.take().unwrap()).lines();
    assert!(lines.nth(1).is_some());
    scratch.run(&call).fails(1, "another crawl is writing");
    killed.kill().and_then(|()| killed.wait()).unwrap();
    scratch.write("out/.pagelens-crawl", scratch.read("out/.pagelens-crawl") + "{\"version\":1,\"ou");
    is_first.store(false, SeqCst);
    assert_eq!(report(&scratch, &url, ""), ["new /", "new /a", "new /b"]);
    assert_eq!(files(&scratch).len(), 3);
}
