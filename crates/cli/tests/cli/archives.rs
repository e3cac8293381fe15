//! WARC files.

use std::io::Read;

use flate2::read::{DeflateEncoder, MultiGzDecoder, ZlibEncoder};

use crate::server::{HTML, page, response};
use crate::support::{Scratch, gzip, gzip_bomb};

/// Written by wget from a server on loopback, by `tests/data/record.py`.
const WGET: &[u8] = include_bytes!("../data/wget.warc.gz");
const WGET_PAGES: [&str; 6] =
    ["[Plain](http://127.0.0.1:8471/next)", "潮汐表", "Chunked and gzipped", "Brotli", "Zstandard", "Moved here"];

fn all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn record(fields: &str, block: &[u8]) -> Vec<u8> {
    let header =
        format!("WARC/1.1\r\n{fields}\r\nWARC-Target-URI: https://example.com/\r\nContent-Length: {}", block.len());
    [header.as_bytes(), b"\r\n\r\n", block, b"\r\n\r\n"].concat()
}

fn stored(response: &[u8]) -> Vec<u8> {
    record("WARC-Type: response\r\nContent-Type: application/http; msgtype=response", response)
}

fn outcomes(records: &[Vec<u8>]) -> Vec<String> {
    Scratch::new().write("a.warc", records.concat()).run("extract a.warc --json --scope page").outcomes()
}

#[test]
fn an_archive_that_wget_wrote_gives_its_html_pages_and_counts_the_rest() {
    for bytes in [WGET.to_vec(), all(MultiGzDecoder::new(WGET))] {
        let run = Scratch::new().write("a.warc.gz", bytes).run("extract a.warc.gz --json --scope page");
        assert_eq!(run.outcomes(), WGET_PAGES);
        assert_eq!(run.column("source")[0], "a.warc.gz#3");
        assert_eq!(run.column("url")[1], "http://127.0.0.1:8471/gbk");
        run.fails(0, "6 pages read, 0 failed, 15 skipped");
    }
}

#[test]
fn a_cut_off_archive_gives_its_good_records_and_an_error() {
    let (first, second) = (stored(&page("First")), stored(&page("Second")));
    let plain = [3, 40, second.len() - 30, second.len() - 6].map(|cut| [&first, &second[..cut]].concat());
    let gzipped = [1, 12, 100].map(|cut| [&gzip(&first), &gzip(&second)[..cut]].concat());
    for bytes in plain.iter().chain(&gzipped) {
        let run = Scratch::new().feed("extract - --from warc --json", bytes);
        assert_eq!(run.outcomes(), ["First", "!bad_archive"]);
        run.fails(1, "cut off");
    }
}

#[test]
fn a_file_that_is_no_archive_says_so() {
    Scratch::new().write("a.warc", "<html>\n\n").run("extract a.warc").fails(1, "no WARC record starts here");
}

#[test]
fn the_forms_in_which_crawlers_store_a_page_are_all_read() {
    let level = flate2::Compression::fast();
    let records = [
        record("WARC-Type: resource\r\nContent-Type: text/html", b"A"),
        stored(b"HTTP/2 200\r\ncontent-type: TEXT/HTML; Charset=\"ISO-8859-1\";\r\n\r\n\xc9"),
        stored(&response(200, &[HTML, "Transfer-Encoding: chunked", "Content-Encoding: gzip"], "<p>Stored decoded")),
        stored(&response(200, &[HTML, "Content-Encoding: deflate"], all(ZlibEncoder::new(&b"Zlib"[..], level)))),
        stored(&response(200, &[HTML, "Content-Encoding: deflate"], all(DeflateEncoder::new(&b"Bare"[..], level)))),
        stored(&response(200, &[], "<!DOCTYPE html>Untyped")),
        stored(&response(200, &["Content-Type: text/html; charset=none"], "Unknown charset")),
    ];
    assert_eq!(outcomes(&records), ["A", "É", "Stored decoded", "Zlib", "Bare", "Untyped", "Unknown charset"]);
}

#[test]
fn a_bad_record_does_not_end_the_archive() {
    let records = [
        stored(&response(200, &[HTML, "Transfer-Encoding: chunked"], "ff\r\nShort")),
        stored(&response(200, &[HTML, "Content-Encoding: gzip"], &gzip("Cut off")[..14])),
        stored(&response(200, &[HTML, "Content-Encoding: gzip"], gzip_bomb())),
        stored(b"Not HTTP"),
        stored(&page("Good")),
    ];
    assert_eq!(outcomes(&records), ["!bad_body", "!bad_body", "!too_large", "!invalid_record", "Good"]);
}

#[test]
fn a_page_that_the_crawler_truncated_is_read_with_a_warning() {
    let http = response(200, &[HTML, "Transfer-Encoding: chunked"], "ff\r\nThe start");
    let run =
        Scratch::new().feed("extract - --from warc", record("WARC-Type: response\r\nWARC-Truncated: length", &http));
    assert_eq!(run.ok(), "The start\n");
    assert!(run.stderr.contains("stored only the start"), "{run:?}");
}
