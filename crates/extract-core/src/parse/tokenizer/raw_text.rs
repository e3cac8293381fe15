//! Where RCDATA, RAWTEXT and script data end.

use memchr::{memchr, memchr2};

use super::starts_with_ignoring_case;
use super::tag::ends_name;

/// The offset of the end tag that closes `element`, or of the end of the input.
pub(super) fn end(bytes: &[u8], mut at: usize, element: &str) -> usize {
    while let Some(distance) = memchr(b'<', &bytes[at..]) {
        at += distance;
        if is_end_tag(&bytes[at..], element) {
            return at;
        }
        at += 1;
    }
    bytes.len()
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Data,
    /// After `<!--`.
    Escaped,
    /// After `<!--` and `<script>`, where `</script>` does not close the element.
    DoubleEscaped,
}

/// As [`end`], through the script data escape states.
pub(super) fn script_end(bytes: &[u8], mut at: usize, element: &str) -> usize {
    let mut state = Script::Data;
    loop {
        let found = if state == Script::Data { memchr(b'<', &bytes[at..]) } else { memchr2(b'<', b'>', &bytes[at..]) };
        let Some(distance) = found else { return bytes.len() };
        at += distance;
        let rest = &bytes[at..];
        state = match state {
            Script::Data | Script::Escaped if is_end_tag(rest, element) => return at,
            Script::Data if rest.starts_with(b"<!--") => Script::Escaped,
            Script::Escaped if rest[0] == b'<' && is_name(&rest[1..], "script") => Script::DoubleEscaped,
            Script::DoubleEscaped if is_end_tag(rest, "script") => Script::Escaped,
            _ if rest[0] == b'>' && bytes[..at].ends_with(b"--") => Script::Data,
            unchanged => unchanged,
        };
        at += 1;
    }
}

fn is_end_tag(bytes: &[u8], element: &str) -> bool {
    bytes.strip_prefix(b"</").is_some_and(|rest| !element.is_empty() && is_name(rest, element))
}

fn is_name(bytes: &[u8], name: &str) -> bool {
    starts_with_ignoring_case(bytes, name) && bytes.get(name.len()).is_some_and(|&next| ends_name(next))
}
