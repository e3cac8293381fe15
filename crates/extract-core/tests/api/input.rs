//! Bytes in any encoding, input that is refused, and selectors.

use encoding_rs::{BIG5, GBK, ISO_2022_JP, SHIFT_JIS, WINDOWS_1252};
use pagelens::{ErrorKind, Extraction, MAX_PAGE_BYTES, Options, Scope, WarningCode, extract};

fn whole() -> Options {
    Options::default().scope(Scope::Page)
}

fn read(bytes: &[u8]) -> Extraction {
    extract(bytes, &whole()).unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn legacy_encodings_are_read_by_meta_or_by_option() {
    for (encoding, text) in [
        (GBK, "潮汐表"),
        (BIG5, "潮汐與港灣"),
        (SHIFT_JIS, "満潮の表"),
        (ISO_2022_JP, "七時の満潮"),
        (WINDOWS_1252, "“café” €5"),
    ] {
        let name = encoding.name();
        for meta in [
            format!("<meta charset={name}>"),
            format!("<META HTTP-EQUIV='Content-Type' CONTENT='text/html; CHARSET={name}'>"),
            format!("<?xml version='1.0' encoding = \"{name}\"?>"),
            format!("<?xml version='1.0' encoding='koi8-r'?><meta charset={name}>"),
        ] {
            assert_eq!(read(&encoding.encode(&format!("{meta}<p>{text}")).0).content, text);
        }
        let mislabelled = encoding.encode(&format!("<meta charset=koi8-r><p>{text}")).0.into_owned();
        assert_eq!(extract(&mislabelled, &whole().encoding(name)).unwrap().content, text);
    }
}

#[test]
fn undeclared_encoding_gives_a_warning_that_names_the_option() {
    for encoding in [GBK, ISO_2022_JP] {
        let warnings = read(&encoding.encode("<p>潮汐表").0).warnings;
        let warning = warnings.iter().find(|warning| warning.code == WarningCode::UndecodableBytes).unwrap();
        assert!(warning.message.contains("`encoding`"));
    }
}

#[test]
fn a_stale_declaration_does_not_outvote_valid_utf_8() {
    for stale in ["<meta charset=iso-2022-jp>", "<?xml version='1.0' encoding='gbk'?>"] {
        assert_eq!(read(format!("{stale}<p>満潮").as_bytes()).content, "満潮");
    }
}

#[test]
fn an_xml_declaration_shows_utf_16_without_a_byte_order_mark() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(read(&utf16("<?xml version='1.0'?><p>Tides", order)).content, "Tides");
    }
}

#[test]
fn resaved_corpus_pages_give_the_same_content() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus");
    for name in ["article--news-zh", "article--essay-footnotes", "documentation--sphinx", "forum--discuz-zh"] {
        let html = std::fs::read_to_string(folder.join(name).with_extension("html")).unwrap();
        let capitals =
            ["div", "p", "a", "li", "table", "pre", "h1", "h2", "script"].iter().fold(html.clone(), |html, tag| {
                let upper = tag.to_uppercase();
                [("<", " "), ("<", ">"), ("</", ">")].iter().fold(html, |html, (open, close)| {
                    html.replace(&format!("{open}{tag}{close}"), &format!("{open}{upper}{close}"))
                })
            });
        let marked = format!("\u{feff}{html}");
        let forms = [
            ("CRLF", html.replace('\n', "\r\n").into_bytes()),
            ("BOM", marked.clone().into_bytes()),
            ("upper-case tags", capitals.into_bytes()),
            ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
            ("stale meta", html.replacen("<head>", "<head><meta charset=gbk>", 1).into_bytes()),
            ("GBK", GBK.encode(&html.replacen("<head>", "<head><meta charset=gbk>", 1)).0.into_owned()),
        ];
        let clean = extract(&html, &Options::default()).unwrap().content;
        for (form, bytes) in forms {
            assert_eq!(extract(&bytes, &Options::default()).unwrap().content, clean, "{name} as {form}");
        }
    }
}

#[test]
fn binary_input_is_refused_with_its_cause() {
    let unmarked = utf16("<p>High water is at noon.", u16::to_le_bytes);
    for (bytes, cause) in [
        (&b"%PDF-1.7\n"[..], "PDF"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (b"PK\x03\x04", "ZIP"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (&[1; 64], "binary data"),
        (&unmarked, "utf-16le"),
    ] {
        let error = extract(bytes, &whole()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotHtml);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn page_over_the_size_limit_is_refused() {
    assert_eq!(extract(&vec![b' '; MAX_PAGE_BYTES + 1], &whole()).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn wrong_options_give_errors_of_their_own_kinds() {
    let kind = |options: Options| extract("<p>a", &options).unwrap_err().kind();
    assert_eq!(kind(whole().encoding("klingon")), ErrorKind::InvalidOption);
    assert_eq!(kind(Options::default().selector("p[")), ErrorKind::InvalidSelector);
    assert_eq!(kind(Options::default().selector(".post")), ErrorKind::NoMatch);
}

#[test]
fn nested_matches_of_a_selector_are_read_once() {
    let html = "<div class=a>one<div class=a>two</div></div><p>no</p><span class=a>three</span>";
    assert_eq!(extract(html, &Options::default().selector(".a")).unwrap().content, "one\n\ntwo\n\nthree");
}
