//! WARC files.

use std::io::Read;

use flate2::read::{DeflateEncoder, MultiGzDecoder, ZlibEncoder};

use crate::server::{HTML, page, response, serve};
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
fn no_flipped_bit_gives_a_changed_page_or_loses_one_in_silence() {
    let pages = ["Before", "High water is at noon, and low water is at six.", "After"];
    let [before, middle, after] = pages.map(|text| gzip(stored(&page(text))));
    let scratch = Scratch::new();
    for bit in 0..middle.len() * 8 {
        let mut middle = middle.clone();
        middle[bit / 8] ^= 1 << (bit % 8);
        scratch.write(&format!("in/{bit}.warc.gz"), [&before[..], &middle, &after].concat());
    }
    let run = scratch.run("extract in --json --scope page --quiet");
    let rows: Vec<_> = run.column("source").into_iter().zip(run.outcomes()).collect();
    let (mut archives, mut recovered) = (0, 0);
    for archive in rows.chunk_by(|a, b| a.0.split('#').next() == b.0.split('#').next()) {
        let outcomes: Vec<_> = archive.iter().map(|(_, outcome)| outcome.as_str()).collect();
        let is_reported = matches!(outcomes[..], ["Before", "!bad_archive"] | ["Before", "!bad_archive", "After"]);
        assert!(is_reported || outcomes == pages, "{archive:?}");
        (archives, recovered) = (archives + 1, recovered + usize::from(outcomes.len() == 3));
    }
    // Damage can run on into the next member.
    assert!(archives == middle.len() * 8 && recovered * 10 > archives * 9, "{recovered} of {archives}");
}

#[test]
fn a_member_longer_than_what_is_held_back_is_checked_too() {
    let long = gzip(stored(&page(&format!("<!--{}-->Long", " ".repeat(3 << 20)))));
    let mut damaged = long.clone();
    damaged[long.len() - 8] ^= 1;
    assert_eq!(outcomes(&[damaged, long, vec![0; 512]]), ["!bad_archive", "Long"]);
}

#[test]
fn a_record_with_the_wrong_length_is_not_a_page() {
    let short =
        b"WARC/1.1\r\nWARC-Type: resource\r\nContent-Type: text/html\r\nContent-Length: 4\r\n\r\nHigh water\r\n\r\n";
    assert_eq!(outcomes(&[short.to_vec()]), ["!bad_archive"]);
    let unclosed = stored(&page("A")).strip_suffix(b"\r\n\r\n").unwrap().to_vec();
    assert_eq!(outcomes(&[unclosed.clone(), unclosed]), ["A", "A"]);
}

#[test]
fn a_folded_field_hides_none_of_the_others() {
    let folded = record("Content-Type:\r\n text/html;\r\n\tcharset=gbk\r\nWARC-Type: resource", b"\xd6\xd0");
    assert_eq!(outcomes(&[folded, stored(&page("Next"))]), ["中", "Next"]);
}

#[test]
fn a_wet_file_gives_its_texts_though_other_plain_text_is_skipped() {
    let text = |kind: &str| record(&format!("WARC-Type: {kind}\r\nContent-Type: text/plain"), b"Home\nTides <b>\n");
    let records = [text("resource"), stored(&response(200, &["Content-Type: text/plain"], "Log")), text("conversion")];
    let run = Scratch::new().write("a.warc.wet.gz", gzip(records.concat())).run("extract . --json --format text");
    assert_eq!(
        (run.outcomes(), run.column("url")),
        (vec!["Home\nTides <b>".into()], vec!["https://example.com/".into()])
    );
}

#[test]
fn an_arc_file_is_named_and_not_read_as_a_page() {
    let arc = gzip("filedesc://a.arc 0.0.0.0 20010101000000 text/plain 9\n1 0 Test\n\n");
    for flags in ["", "--from warc"] {
        Scratch::new().write("a.arc.gz", &arc).run(&format!("extract a.arc.gz {flags}")).fails(1, "ARC format");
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
    for record in [
        record("WARC-Type: response\r\nWARC-Truncated: length", &http),
        record("WARC-Type: response\r\nWARC-Segment-Number: 1", &http),
        stored(&response(200, &[HTML, "Content-Length: 99"], "The start")),
        stored(&response(206, &[HTML], "The start")),
    ] {
        let run = Scratch::new().feed("extract - --from warc", record);
        assert_eq!(run.ok(), "The start\n");
        assert!(run.stderr.contains("stored only"), "{run:?}");
    }
}

#[test]
fn every_result_of_a_partial_page_holds_the_warning() {
    let (part, scratch) = (response(206, &[HTML], "The start"), Scratch::new());
    scratch.write("a.warc", stored(&part));
    let site = serve(move |_| part.clone());
    for command in ["extract", "read", "chunks", "digest", "explain", "context --offline"] {
        for input in ["a.warc", &site] {
            let run = scratch.run(&format!("{command} {input} --json"));
            assert!(run.ok().contains(r#""code":"partial_page""#), "{command}: {run:?}");
        }
    }
}

#[test]
fn a_page_is_found_behind_an_interim_answer() {
    let hints = b"HTTP/1.1 100 Continue\r\n\r\nHTTP/2 103\r\nLink: <a.css>\r\n\r\n";
    assert_eq!(outcomes(&[stored(hints), stored(&[&hints[..], &page("A")].concat())]), ["A"]);
}

#[test]
fn an_archive_with_no_record_is_no_success() {
    assert_eq!([Vec::new(), gzip("")].map(|file| outcomes(&[file])), [["!bad_archive"]; 2]);
}
