//! Where a page sends its reader, by a `Refresh` header or its `<meta>`.

use url::Url;

use super::{Tag, bytes, parse};
use crate::base::text::mentions;
use crate::types::Html;

/// The delay in seconds and the target of the page's first valid refresh. `header` is the value of `Refresh`, and `url`
/// the page's address, which is the target of a reload. Scripts count as on, so `<noscript>` sends nobody anywhere.
pub fn refresh(html: Html<'_>, header: Option<&str>, url: &Url) -> Option<(u64, Url)> {
    header.and_then(|header| declared(header, url, url)).or_else(|| {
        let (text, _) = bytes::decode(html, html.encoding).ok().filter(|(text, _)| mentions(text, "refresh"))?;
        let (tree, mut base) = (parse(&text, true), None);
        tree.document().all_descendants().find_map(|node| match node.tag() {
            Tag::Base | Tag::Meta if node.ancestors().any(|outer| outer.tag() == Tag::Template) => None,
            Tag::Base if base.is_none() => {
                base = node.attribute("href").and_then(|href| url.join(&href).ok());
                None
            }
            Tag::Meta if node.attribute_is("http-equiv", "refresh") => {
                declared(&node.attribute("content")?, url, base.as_ref().unwrap_or(url))
            }
            _ => None,
        })
    })
}

/// The HTML standard's shared declarative refresh steps.
fn declared(value: &str, url: &Url, base: &Url) -> Option<(u64, Url)> {
    let (seconds, target) = delay_and_target(value)?;
    Some((seconds, if target.is_empty() { url.clone() } else { base.join(target).ok()? }))
}

/// The target is as written, and empty for a reload.
pub(crate) fn delay_and_target(value: &str) -> Option<(u64, &str)> {
    let value = value.trim_ascii_start();
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    if rest.len() == value.len() || rest.starts_with(|c: char| !c.is_ascii_whitespace() && c != ';' && c != ',') {
        return None;
    }
    let digits = value.bytes().take_while(u8::is_ascii_digit);
    let seconds = digits.fold(0, |sum: u64, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
    let rest = rest.trim_ascii_start();
    let rest = rest.strip_prefix([';', ',']).unwrap_or(rest).trim_ascii_start();
    let named = rest.split_once('=').filter(|(name, _)| name.trim_ascii_end().eq_ignore_ascii_case("url"));
    let target = named.map_or(rest, |(_, target)| target.trim_ascii_start());
    let target = match target.chars().next() {
        Some(quote @ ('\'' | '"')) => target.split(quote).nth(1)?,
        _ => target,
    };
    Some((seconds, target))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(html: &str, header: Option<&str>) -> String {
        let found = refresh(html.into(), header, &Url::parse("https://a.example/d/p").unwrap());
        found.map_or(String::new(), |(seconds, url)| format!("{seconds} {}", &url[url::Position::BeforePath..]))
    }

    #[test]
    fn a_refresh_is_read_in_each_form_that_the_standard_allows() {
        for (value, expected) in [
            ("0; url=/x", "0 /x"),
            (" 3.9 , URL = 'x' y", "3 /d/x"),
            ("1 \"x?a=b", "1 /d/x?a=b"),
            (".5;urls", "0 /d/urls"),
            ("0;x?url=y", "0 /d/x?url=y"),
            ("30", "30 /d/p"),
            ("url=/x", ""),
            ("5s; url=/x", ""),
            ("-1; url=/x", ""),
        ] {
            assert_eq!(target("", Some(value)), expected, "{value}");
        }
    }

    #[test]
    fn the_first_valid_refresh_that_a_browser_would_obey_counts() {
        let meta = |content: &str| format!("<META HTTP-EQUIV=Refresh CONTENT='{content}'>");
        let inert = format!("<noscript>{0}</noscript><!--{0}--><template>{0}</template>", meta("0;/no"));
        let html = [inert, meta("soon"), "<base href=/b/>".into(), meta("1;x?a&amp;b"), meta("0;/no")].concat();
        assert_eq!(target(&html, None), "1 /b/x?a&b");
        assert_eq!(target(&html, Some("2;/header")), "2 /header");
    }
}
