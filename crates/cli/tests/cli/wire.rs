//! Servers that bend HTTP, or break off.

use std::io::Read;
use std::time::Duration;

use crate::fetching::fetch;
use crate::server::{HTML, listen, page, receive, response, send, serve};
use crate::support::{Scratch, gzip};

fn outcome(reply: Vec<u8>) -> String {
    fetch(&serve(move |_| reply.clone()), &[""], "").outcomes().concat()
}

#[test]
fn a_head_that_browsers_accept_is_read() {
    let cookies = "Set-Cookie: a=b\r\n".repeat(200) + "Content-Type: text/html; charset=gbk";
    for fields in [
        "Content-Type: text/html;\r\n charset=gbk",
        "Content-Type:\r\n\ttext/html;\r\n\t charset=gbk\r\nServer: a\r\n b",
        "No colon\r\nBad name: a\r\nContent-Type : text/html; charset=gbk",
        "Content-Type: application/octet-stream\r\nContent-Type: text/html; charset=gbk",
        &cookies,
    ] {
        let reply = response(200, &[fields], b"\xd6\xd0");
        assert_eq!(outcome([&b"HTTP/1.1 103 Early Hints\r\nLink: <a>,\r\n <b>\r\n\r\n"[..], &reply].concat()), "中");
    }
    assert_eq!(outcome(b"SSH-2.0-server\r\n".to_vec()), "!network");
    assert_eq!(outcome(b"HTTP/1.1 200 OK\r\nContent-Ty".to_vec()), "!network");
}

#[test]
fn a_head_may_come_in_pieces_and_the_body_is_not_unfolded() {
    let site = listen(|mut stream| {
        receive(&mut stream)?;
        response(200, &["Content-Type:\r\n text/html"], "<pre>a\r\n b").chunks(3).try_for_each(|piece| {
            std::thread::sleep(Duration::from_millis(2));
            send(&mut stream, piece)
        })
    });
    assert_eq!(fetch(&site, &[""], "").outcomes(), ["```\na\n b\n```"]);
}

#[test]
fn every_member_or_frame_is_read_and_what_follows_them_is_ignored() {
    let frame = |flags: u8, text: &[u8]| {
        [&[0x28, 0xb5, 0x2f, 0xfd, flags, 0x58, (text.len() as u8) << 3 | 1, 0, 0], text].concat()
    };
    let skippable = b"\x50\x2a\x4d\x18\x01\0\0\0x".to_vec();
    let zstd = [skippable.clone(), frame(0, b"High "), skippable, frame(0, b"water")].concat();
    let brotli = b"\x8b\x04\x80High water\x03".to_vec();
    for (coding, body) in [("gzip", [gzip("High "), gzip("water")].concat()), ("zstd", zstd), ("br", brotli)] {
        let sent = |body: &[u8]| outcome(response(200, &[HTML, &format!("Content-Encoding: {coding}")], body));
        for after in [&b""[..], b"\n", b"\n<!-- cached -->\n"] {
            assert_eq!(sent(&[&body, after].concat()), "High water", "{coding}");
        }
        assert_eq!(sent(&body[..body.len() - 2]), "!bad_body", "{coding}");
    }
    let cut_frame = [frame(0, b"High"), frame(0, b"water")[..3].to_vec()].concat();
    assert_eq!(outcome(response(200, &[HTML, "Content-Encoding: zstd"], cut_frame)), "!bad_body");
    let wrong_checksum = [frame(4, b"High"), vec![0; 4]].concat();
    assert_eq!(outcome(response(200, &[HTML, "Content-Encoding: zstd"], wrong_checksum)), "!bad_body");
    assert_eq!(outcome(response(200, &["Content-Encoding: gzip"; 2], gzip(gzip("Twice")))), "Twice");
    assert_eq!(Scratch::new().feed("extract -", [gzip("Saved"), b"<!-- cached -->".to_vec()].concat()).ok(), "Saved\n");
}

#[test]
fn a_reset_is_not_the_end_of_a_body() {
    // Closing a socket that has unread bytes resets it.
    let site = listen(|mut stream| {
        stream.get_mut().read_exact(&mut [0]).ok()?;
        send(&mut stream, page("The start"))
    });
    assert_eq!(fetch(&site, &[""], "").outcomes(), ["!network"]);
}

#[test]
fn a_connection_that_the_server_gave_up_is_replaced() {
    for farewell in [Vec::new(), response(408, &[], "")] {
        let site = listen(move |mut stream| {
            receive(&mut stream)?;
            send(&mut stream, "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nGood")?;
            receive(&mut stream)?;
            send(&mut stream, &farewell)
        });
        assert_eq!(fetch(&site, &["a", "b", "c"], "--jobs 1").outcomes(), ["Good"; 3]);
    }
    assert_eq!(outcome(Vec::new()), "!network");
}
