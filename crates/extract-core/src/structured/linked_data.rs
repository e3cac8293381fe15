//! A page's JSON-LD as values, in spite of the faults that pages ship it with.

use serde_json::Value;

use crate::metadata::linked_scripts;
use crate::parse::Tree;

/// A value takes about the memory of this many nodes.
const PARTS_PER_VALUE: usize = 2;

/// Each top-level object, with arrays opened. One that cannot be mended is passed over.
pub(super) fn find(tree: &Tree<'_>) -> Vec<Value> {
    let is_affordable = |json: &String| {
        tree.work.parts.take(PARTS_PER_VALUE * memchr::memchr3_iter(b',', b'{', b'[', json.as_bytes()).count())
    };
    let objects = linked_scripts(tree).into_iter().flat_map(objects).take_while(is_affordable);
    objects.filter_map(|json| serde_json::from_str(&json).ok()).collect()
}

/// The outermost objects of a text, without trailing commas, comments and raw line feeds, and closed if it breaks off.
fn objects(mut rest: &str) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        rest = &rest[rest.find('{')?..];
        let (mut json, mut closers) = (String::new(), Vec::new());
        let close = |json: &mut String, closer: char| {
            json.truncate(json.trim_end_matches(',').len());
            json.push(closer);
        };
        while let Some(c) = rest.chars().next() {
            rest = &rest[c.len_utf8()..];
            match c {
                '"' => rest = copy_string(rest, &mut json),
                '{' | '[' => {
                    json.push(c);
                    closers.push(if c == '{' { '}' } else { ']' });
                }
                '}' | ']' => {
                    closers.pop().into_iter().for_each(|closer| close(&mut json, closer));
                    if closers.is_empty() {
                        break;
                    }
                }
                '/' => rest = rest.split_once(if rest.starts_with('*') { "*/" } else { "\n" }).map_or("", |it| it.1),
                _ if c.is_whitespace() => {}
                _ => json.push(c),
            }
        }
        closers.into_iter().rev().for_each(|closer| close(&mut json, closer));
        Some(json)
    })
}

/// Appends the string that `text` is the inside of, and returns what follows it.
fn copy_string<'t>(text: &'t str, json: &mut String) -> &'t str {
    let (mut decoded, mut rest) = (String::new(), text);
    let unit = crate::base::json::code_unit;
    loop {
        let (plain, after) = rest.split_at(rest.find(['"', '\\']).unwrap_or(rest.len()));
        decoded.push_str(plain);
        rest = after;
        if unit(rest).is_some() {
            let units = std::iter::from_fn(|| unit(rest).inspect(|_| rest = &rest[r"\uXXXX".len()..]));
            decoded.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
            continue;
        }
        let mut chars = rest.chars();
        if chars.next() != Some('\\') {
            json.push_str(&Value::String(decoded).to_string());
            return chars.as_str();
        }
        decoded.extend(chars.next().map(|escaped| match escaped {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'b' => '\u{8}',
            'f' => '\u{c}',
            other => other,
        }));
        rest = chars.as_str();
    }
}
