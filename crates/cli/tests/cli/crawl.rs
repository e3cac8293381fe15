//! What `crawl` reads, and what it leaves alone.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::server::{HTML, page, response, serve};
use crate::site::{Site, linking};
use crate::support::{Run, Scratch, gzip};

fn crawl(site: &Site, rest: &str) -> Run {
    Scratch::new().run(&format!("crawl --json {}{rest}", site.url))
}

fn read(site: &Site, rest: &str) -> Vec<String> {
    site.paths(&crawl(site, rest))
}

#[test]
fn a_crawl_writes_what_extract_does_for_each_page_under_the_start() {
    let (site, other) = (Site::new(), Site::new());
    site.page(
        "/docs/",
        &["a#top", "/docs-old/", "/", "b.pdf", "data", "a.txt", "lost", &other.url, "mailto:a@example.com"],
    );
    site.html(
        "/docs/a",
        &(linking("A", &["./"]) + "<ul hidden><li><a href=deep/b>B</a></ul><template><a href=c>C</a></template>"),
    );
    site.page("/docs/deep/b", &[]).file("/docs/data", "application/json", "{}").file(
        "/docs/a.txt",
        "text/plain",
        "Source",
    );
    let run = crawl(&site, "/docs/");
    assert_eq!(site.paths(&run), ["/docs/", "/docs/a", "/docs/deep/b"]);
    assert!(
        run.stderr.contains("/docs/lost: the server answered 404") && run.stderr.contains("3 pages read, 0 failed"),
        "{run:?}"
    );
    let asked = site.asked_and_sent().0;
    assert!(!asked.iter().any(|path| ["/", "/docs-old/", "/docs/b.pdf", "/docs/c"].contains(&&**path)), "{asked:?}");
    assert!(other.asked_and_sent().0.is_empty());
    assert_eq!(run.rows()[1], Scratch::new().run(&format!("extract --json {}/docs/a", site.url)).rows()[0]);
    let chunks = Scratch::new().run(&format!("chunks --json {}/docs/a", site.url));
    assert_eq!(crawl(&site, "/docs/ --chunks").rows()[1], chunks.rows()[0]);
}

#[test]
fn limits_and_filters_narrow_a_crawl_and_within_widens_it() {
    let site = Site::new();
    site.page("/d/", &["api/a", "tag/b", "/blog/c"]).page("/d/api/a", &["d"]).page("/d/api/d", &[]);
    site.page("/d/tag/b", &[]).page("/blog/c", &[]);
    assert_eq!(read(&site, "/d/ --max-pages 2"), ["/d/", "/d/api/a"]);
    assert_eq!(site.asked_and_sent().1.len(), 2);
    assert_eq!(read(&site, "/d/ --max-depth 0"), ["/d/"]);
    assert_eq!(read(&site, "/d/ --max-depth 1"), ["/d/", "/d/api/a", "/d/tag/b"]);
    assert_eq!(read(&site, "/d/ --include-path /d/api/"), ["/d/api/a", "/d/api/d"]);
    assert_eq!(
        read(&site, &format!("/d/ --exclude-path /*/api --within {}/blog", site.url)),
        ["/d/", "/d/tag/b", "/blog/c"]
    );
    crawl(&site, "/d/ --url https://example.com/").fails(2, "`--url` has no meaning");
    Scratch::new().run("crawl saved/").fails(2, "give a web address");
    crawl(&site, "/none/").fails(1, "404");
}

#[test]
fn sitemaps_and_llms_txt_add_the_pages_that_nothing_links_to() {
    let site = Site::new();
    site.page("/d/", &["a.html"]).page("/d/a.html", &[]).page("/d/b?x=1&y=2", &[]).page("/d/c", &[]).page("/e", &[]);
    site.file("/robots.txt", "text/plain", "Sitemap: @/index.xml");
    site.file(
        "/index.xml",
        "text/xml",
        "<sitemapindex><sitemap><loc>@/1.gz</loc></sitemap><sitemap><loc>@/index.xml</loc></sitemap></sitemapindex>",
    );
    let urls = "<urlset><url><loc> @/d/b?x=1&amp;y=2 </loc><image:image><image:loc>@/d/i</image:loc></image:image></url><url><loc>@/e</loc></url></urlset>";
    site.put("/1.gz", response(200, &[], gzip(urls.replace('@', &site.url))));
    site.file(
        "/d/llms.txt",
        "text/plain",
        "# D\nBase URL: @/d/sub/\n\n## Pages\n- [A](../a.md): twin\n- [C](../c)\n- [F](f.md)",
    );
    site.file("/d/a.md", "text/markdown", "# A").file("/d/sub/f.md", "text/plain", "# F\n\nOnly *here*.");
    assert_eq!(read(&site, "/d/"), ["/d/", "/d/a.html", "/d/b?x=1&y=2", "/d/c", "/d/sub/f.md"]);
    assert!(!site.asked_and_sent().0.iter().any(|path| ["/d/i", "/d/a.md", "/llms.txt"].contains(&&**path)));
    assert_eq!(read(&site, "/index.xml"), ["/d/b?x=1&y=2", "/e"]);
}

#[test]
fn robots_txt_holds_for_links_and_redirects_and_one_that_fails_forbids_all() {
    let site = Site::new();
    site.page("/", &["private/a", "private/open", "go", "b"])
        .page("/private/a", &[])
        .page("/private/open", &[])
        .page("/b", &[]);
    site.put("/go", response(302, &["Location: /private/a"], ""));
    site.file(
        "/robots.txt",
        "text/plain",
        "User-agent: *\nDisallow: /\n\nUser-agent: PageLens\nDisallow: /private\nAllow: /private/open$",
    );
    assert_eq!(read(&site, "/"), ["/", "/private/open", "/b"]);
    assert!(!site.asked_and_sent().0.contains(&"/private/a".to_owned()));
    crawl(&site, "/ --user-agent other/1").fails(1, "robots.txt asks crawlers not to read");
    site.put("/robots.txt", response(500, &[], "")).asked_and_sent();
    crawl(&site, "/").fails(1, "robots.txt cannot be read");
    assert_eq!(site.asked_and_sent().0, ["/robots.txt"]);
}

#[test]
fn a_crawl_delay_stands_between_all_requests() {
    let times = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&times);
    let url = serve(move |request| {
        log.lock().unwrap().push(Instant::now());
        match &*request.path {
            "/robots.txt" => response(200, &[], "User-agent: *\nCrawl-delay: 0.1"),
            path => page(&linking(path, &["a", "b"])),
        }
    });
    Scratch::new().run(&format!("crawl {url}/ --jobs 4")).fails(0, "asks for 0.1 s between requests");
    let times = times.lock().unwrap();
    assert!(times.len() > 4 && times.windows(2).all(|pair| pair[1] - pair[0] >= Duration::from_millis(100)));
}

#[test]
fn noindex_keeps_a_page_out_and_nofollow_its_links() {
    let site = Site::new();
    site.html("/", &(linking("Home", &["a", "b", "c", "d"]) + "<a rel='ugc NoFollow' href=x>X</a>"));
    site.html("/a", &format!("<meta name=ROBOTS content='noindex, follow'>{}", linking("A", &["e"])));
    site.html("/b", &format!("<meta name=pagelens content=nofollow>{}", linking("B", &["x"])));
    site.put("/c", response(200, &[HTML, "X-Robots-Tag: none"], linking("C", &["x"])));
    site.put("/d", response(200, &[HTML, "X-Robots-Tag: otherbot: noindex"], linking("D", &[])));
    site.page("/e", &[]).page("/x", &[]);
    assert_eq!(read(&site, "/"), ["/", "/b", "/d", "/e"]);
}

#[test]
fn a_page_is_written_once_under_its_canonical_address_unless_that_cannot_be_believed() {
    let site = Site::new();
    let copy = |name: &str, canonical: &str| format!("<link rel=canonical href={canonical}>{}", linking(name, &[]));
    let home = linking("Home", &["print", "old", "index.html", "orphan", "own", "a?page=2", "loop"]);
    site.html("/", &home).html("/index.html", &home).html("/print", &copy("Print", "/a")).html("/a", &copy("A", "/a"));
    site.html("/orphan", &copy("Orphan", "/none"))
        .html("/own", &copy("Own", "/"))
        .html("/a?page=2", &copy("Two", "/a"));
    site.put("/old", response(301, &["Location: /a"], "")).html("/loop", &copy("Loop", "/loop/"));
    site.put("/loop/", response(301, &["Location: /loop"], ""));
    assert_eq!(read(&site, "/"), ["/", "/own", "/a?page=2", "/a", "/orphan", "/loop"]);
    assert_eq!(site.asked_and_sent().0.iter().filter(|path| *path == "/a").count(), 1);
}

#[test]
fn a_start_that_redirects_takes_the_crawl_with_it_and_a_loop_is_an_error() {
    let (old, site) = (Site::new(), Site::new());
    old.put("/d/", response(301, &[&format!("Location: {}/d/en/start", site.url)], ""));
    site.page("/d/en/start", &["../fr/", "/out"]).page("/d/fr/", &[]).page("/out", &[]);
    assert_eq!(site.paths(&crawl(&old, "/d/")), ["/d/en/start", "/d/fr/"]);
    old.put("/l/", response(302, &["Location: b"], "")).put("/l/b", response(302, &["Location: ./"], ""));
    crawl(&old, "/l/").fails(1, "more than 10 redirects");
}

#[test]
fn a_password_is_sent_to_its_site_and_written_nowhere() {
    let url = serve(|request| match request.headers.iter().any(|line| line.starts_with("authorization: Basic")) {
        true => page(&linking(&request.path, &["/a"])),
        false => response(401, &[], ""),
    });
    let scratch = Scratch::new();
    let run = scratch.run(&format!("crawl {}/ --out-dir out --json", url.replace("//", "//ann:hunter2@")));
    let stored: String = scratch.list("out").iter().map(|name| scratch.read(&format!("out/{name}"))).collect();
    assert!(run.ok().lines().count() == 2 && !format!("{run:?}{stored}").contains("hunter2"), "{run:?}");
}

#[test]
fn calendars_sessions_and_endless_folders_end_but_a_long_chain_of_real_pages_does_not() {
    let visits = std::sync::atomic::AtomicUsize::new(0);
    let site = Site::making_up(move |path| {
        let number = |prefix: &str| path.strip_prefix(prefix)?.replace('/', "").parse::<usize>().ok();
        let visit = visits.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        if let Some(month) = number("/events?month=") {
            let name = ["January", "February", "March"][month % 3];
            Some(linking(
                &format!("{name} {month}"),
                &[&format!("?month={}", month + 1), &format!("?month={}", month - 1)],
            ))
        } else if let Some(day) = number("/2024/01/").filter(|&day| day <= 40) {
            Some(linking(&"ha".repeat(day), &[&(day + 1).to_string()]))
        } else if path.starts_with("/shop") {
            Some(linking("Shop", &[&format!("/shop?PHPSESSID={visit}"), &format!("/shop?visitor={visit}")]))
        } else {
            path.starts_with("/any/").then(|| linking("Any", &["more/", "other/"]))
        }
    });
    site.page("/", &["events?month=5000", "shop", "any/", "2024/01/1"]);
    let run = crawl(&site, "/");
    let count = |start: &str| site.paths(&run).iter().filter(|path| path.starts_with(start)).count();
    assert_eq!([count("/shop"), count("/any"), count("/2024")], [1, 1, 40]);
    assert!(
        count("/events") < 30 && site.asked_and_sent().0.len() < 90 && run.stderr.contains("seem to have no end"),
        "{run:?}"
    );
}

#[test]
fn pages_that_differ_in_a_sessions_number_or_a_picture_are_no_copies() {
    let site = Site::new();
    let paths = ["/talk?SessionID=41", "/talk?SessionID=42", "/p?id=1", "/p?id=2"];
    site.page("/", &paths).html(paths[0], &linking("Tides", &[])).html(paths[1], &linking("Winds", &[]));
    site.html(paths[2], &(linking("Boat", &[]) + "<img src=1.png>"));
    site.html(paths[3], &(linking("Boat", &[]) + "<img src=2.png>"));
    assert_eq!(read(&site, "/")[1..], paths);
}

#[test]
fn a_list_that_is_the_start_and_gives_no_page_is_an_error() {
    crawl(&Site::new(), "/llms.txt").fails(1, "leads to no page");
}
