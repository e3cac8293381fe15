//! The DOCTYPE states. The result decides quirks mode, which changes how a table closes a paragraph.

use html5ever::tendril::StrTendril;
use html5ever::tokenizer::Doctype;

use super::starts_with_ignoring_case;
use crate::parse::entities::{normal_name, replace_nul};

const KEYWORD_LENGTH: usize = "public".len();

/// Parses what stands between `<!DOCTYPE` and `>`. `closed` is false if the input ended in place of the `>`.
pub(super) fn parse(inside: &str, closed: bool) -> Doctype {
    let mut doctype = Doctype::default();
    doctype.force_quirks = match read_fields(inside, &mut doctype) {
        None => true,
        // Anything after the system identifier is a bogus DOCTYPE, which even the end of the input leaves alone.
        Some(rest) => rest.is_empty() && !closed,
    };
    doctype
}

/// Returns what follows the last field, or `None` if the fields are malformed.
fn read_fields<'a>(inside: &'a str, doctype: &mut Doctype) -> Option<&'a str> {
    let inside = inside.trim_ascii_start();
    if inside.is_empty() {
        return None;
    }
    let (name, rest) = inside.split_once(|c: char| c.is_ascii_whitespace()).unwrap_or((inside, ""));
    doctype.name = Some(StrTendril::from_slice(&normal_name(name)));
    let rest = rest.trim_ascii_start();
    if starts_with_ignoring_case(rest.as_bytes(), "public") {
        let rest = read_identifier(&rest[KEYWORD_LENGTH..], &mut doctype.public_id)?;
        if rest.is_empty() { Some(rest) } else { read_identifier(rest, &mut doctype.system_id) }
    } else if starts_with_ignoring_case(rest.as_bytes(), "system") {
        read_identifier(&rest[KEYWORD_LENGTH..], &mut doctype.system_id)
    } else {
        rest.is_empty().then_some(rest)
    }
}

fn read_identifier<'a>(text: &'a str, field: &mut Option<StrTendril>) -> Option<&'a str> {
    let text = text.trim_ascii_start();
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let closed = text[1..].split_once(quote);
    *field = Some(StrTendril::from_slice(&replace_nul(closed.map_or(&text[1..], |(value, _)| value))));
    closed.map(|(_, rest)| rest.trim_ascii_start())
}
