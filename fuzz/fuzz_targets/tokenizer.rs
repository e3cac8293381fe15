//! Our tokenizer gives html5ever's tokens from every starting state, and drives the tree builder to the same tree.

#![no_main]

use pagelens::internal::{dump_tree, tokens};
use pagelens_verify::reference::{self, Dom};

const STARTS: [(&str, &str); 5] = [
    ("Data state", ""),
    ("RCDATA state", "title"),
    ("RAWTEXT state", "style"),
    ("Script data state", "script"),
    ("PLAINTEXT state", "plaintext"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let html = String::from_utf8_lossy(bytes);
    for (state, tag) in STARTS {
        assert_eq!(tokens(&html, state, tag), reference::tokens(&html, state, tag), "{html:?} in {state}");
    }
    let scripting = bytes.len() % 2 == 0;
    let (tree, was_limited) = dump_tree(&html, scripting);
    if !was_limited {
        assert_eq!(tree, Dom::parse(&html, scripting).dump(), "{html:?}");
    }
});
