//! The data that Next.js streams to a page in `self.__next_f.push([1, "…"])`, as JSON.
//!
//! Joined, the pushed strings are rows. A row is `id:` and a line of JSON, or `id:T` with a length in hexadecimal, a comma
//! and a long text. JSON refers to such a text as `"$id"`.

use std::collections::HashMap;

use crate::base::json::unescape;
use crate::parse::{Node, Tag, Tree};

const PUSH: &str = "self.__next_f.push([1,\"";

pub(super) fn is_part(script: &str) -> bool {
    script.starts_with(PUSH)
}

/// The rows of JSON, with each long text in the place of its first reference.
pub(super) fn as_json(tree: &Tree<'_>) -> String {
    let pushed = |script: &str| Some(unescape(script.strip_prefix(PUSH)?.rsplit_once('"')?.0, '\n').into_owned());
    let stream: String = tree.apparatus_of(Tag::Script).filter_map(Node::only_text).filter_map(pushed).collect();
    let (mut rest, mut rows, mut texts) = (stream.as_str(), String::new(), HashMap::new());
    while let Some((id, row)) = rest.split_once(':') {
        let value;
        if let Some(text) = long_text(row) {
            (value, rest) = text;
            texts.insert(id, value);
        } else {
            (value, rest) = row.split_once('\n').unwrap_or((row, ""));
            rows.push_str(value);
        }
    }
    let mut parts = rows.split("\"$");
    let mut json = parts.next().unwrap_or("").to_owned();
    for part in parts {
        match part.split_once('"').and_then(|(id, after)| Some((texts.remove(id)?, after))) {
            Some((text, after)) => json.extend([&serde_json::Value::from(text).to_string(), after]),
            None => json.extend(["\"$", part]),
        }
    }
    json
}

/// A row's text, and what follows it.
fn long_text(row: &str) -> Option<(&str, &str)> {
    let row = row.strip_prefix('T')?;
    let (length, after) = row.split_at(row.bytes().take_while(u8::is_ascii_hexdigit).count());
    after.strip_prefix(',')?.split_at_checked(usize::from_str_radix(length, 16).ok()?)
}
