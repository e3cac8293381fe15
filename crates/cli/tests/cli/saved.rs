//! MHTML.

use crate::support::{Scratch, gzip};

/// A page, and what Chromium saved of it, by `tests/data/save.mjs`.
const LIVE: &[u8] = include_bytes!("../data/harbour.html");
const SAVED: &[u8] = include_bytes!("../data/harbour.mhtml");

fn mhtml(fields: &str, body: &[u8]) -> Vec<u8> {
    let head = "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=\"=_b\"\r\n\r\nA preamble.\r\n";
    [format!("{head}--=_b\r\n{fields}\r\n\r\n").as_bytes(), body, b"\r\n--=_b--\r\n"].concat()
}

fn outcome(file: impl AsRef<[u8]>) -> String {
    Scratch::new().feed("extract - --from mhtml --json", file).outcomes().concat()
}

#[test]
fn a_page_that_chromium_saved_gives_the_result_of_the_page() {
    let scratch = Scratch::new();
    let unix: Vec<_> = SAVED.iter().copied().filter(|&byte| byte != b'\r').collect();
    scratch.write("live.html", LIVE).write("in/a.mhtml", SAVED).write("in/b.MHT.gz", gzip(unix)).write("c.html", SAVED);
    for scope in ["main", "page"] {
        let read = |inputs: &str| {
            let mut rows = scratch.run(&format!("extract {inputs} --json --scope {scope}")).rows();
            rows.iter_mut().for_each(|row| row["source"].take().is_string().then_some(()).unwrap());
            rows
        };
        let live = read("live.html --url http://127.0.0.1:8471/harbour").remove(0);
        assert!(
            ["港の朝", "from the shadow", "[^1]: It is"]
                .iter()
                .all(|text| live["content"].as_str().unwrap().contains(text))
        );
        assert_eq!(read("in c.html"), [live.clone(), live.clone(), live]);
    }
}

#[test]
fn each_transfer_encoding_and_charset_is_read() {
    let html = |more: &str| format!("Content-Type: text/html{more}");
    let nested =
        b"--c\r\nContent-Type: text/plain\r\n\r\nNo\r\n--c\r\nContent-Type: text/html\r\n\r\n&#x4e2d;\r\n--c--";
    for (fields, body) in [
        (html("\r\nContent-Transfer-Encoding: binary"), &b"<meta charset=gbk>\xd6\xd0"[..]),
        (html("; charset=\"gb2312\"\r\nContent-Transfer-Encoding: Quoted-Printable"), b"=D6=\r\n=D0"),
        (html("; charset=\"us-ascii\"\r\nContent-Transfer-Encoding: base64"), b"5Lit\r\n"),
        (html("; charset=iso-2022-jp\r\nContent-Location: file:///C:/a.htm"), b"\x1b$BCf\x1b(B"),
        ("Content-Type: multipart/alternative; boundary=c".into(), nested),
    ] {
        assert_eq!(Scratch::new().feed("extract -", mhtml(&fields, body)).ok(), "中\n", "{fields}");
    }
    assert_eq!(outcome("MIME-Version: 1.0\r\nContent-Type: text/html\r\n\r\n<p>One part"), "One part");
}

#[test]
fn a_file_that_is_cut_off_damaged_or_no_mhtml_says_so() {
    let damaged = mhtml("Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable", b"=ZZ");
    for file in [&SAVED[..900], &damaged, &mhtml("Content-Type: image/png", b""), b"<p>A page", b""] {
        assert_eq!(outcome(file), "!bad_archive");
    }
    let quoting = "<pre>\nMIME-Version: 1.0\nContent-Type: multipart/related";
    assert!(Scratch::new().feed("extract -", quoting).ok().contains("MIME-Version"));
}

#[test]
fn the_page_is_the_part_that_start_names_and_ends_only_at_a_whole_boundary() {
    let part = |id: &str, html: &str| format!("--b\r\nContent-Type: text/html\r\nContent-ID: <{id}>\r\n\r\n{html}\r\n");
    let head = "Content-Type: multipart/related; boundary=b; start=\"<root>\"\r\n\r\n";
    let file = [head, &part("frame", "No"), &part("root", "Say\r\n--brief now"), "--b-- \r\n"].concat();
    assert_eq!(outcome(file), "Say --brief now");
}

#[test]
fn a_file_that_is_cut_off_after_its_page_is_read_with_a_warning() {
    for (file, is_cut) in [(SAVED, false), (&SAVED[..SAVED.len() - 200], true)] {
        assert_eq!(Scratch::new().feed("extract - --json", file).ok().contains("partial_page"), is_cut);
    }
}
