//! Resolves the addresses of links and images, and refuses those that carry code or data.

use std::borrow::Cow;

use url::{Position, Url};

use crate::base::limits::MAX_URL_BYTES;
use crate::base::scan::{self, Chunk};

/// These hold a script or the content itself, or mean nothing outside the page that made them.
const REFUSED_SCHEMES: [&str; 5] = ["javascript", "vbscript", "data", "blob", "about"];
const IMAGE_ENDINGS: [&str; 8] = [".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg", ".bmp"];

/// What relative addresses are relative to. With none, they are kept as written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Base(Option<Url>);

impl Base {
    pub const NONE: &Self = &Self(None);

    /// `base_href` is that of the page's `<base>`, which applies on top of its address.
    pub fn new(page: Option<&Url>, base_href: Option<&str>) -> Self {
        let usable =
            |url: &Url| !url.cannot_be_a_base() && url.as_str().len() <= MAX_URL_BYTES && !is_refused(url.scheme());
        let declared = base_href.and_then(|href| Url::options().base_url(page).parse(href).ok());
        Self(declared.filter(usable).or_else(|| page.cloned().filter(usable)))
    }

    /// The address of a link, if it leads anywhere.
    pub fn link<'h>(&self, href: &'h str, has_text: bool) -> Option<Cow<'h, str>> {
        // A picture that links to its own larger copy would be written twice.
        if matches!(href.trim(), "#" | "##" | "###" | "#!") || (!has_text && has_image_ending(href)) {
            return None;
        }
        self.whole(href)
    }

    pub fn resolve(&self, written: &str) -> Option<String> {
        self.whole(written).map(Cow::into_owned)
    }

    fn whole<'w>(&self, written: &'w str) -> Option<Cow<'w, str>> {
        let written = written.trim_matches(|c: char| c <= ' ');
        if written.is_empty() || written.len() > MAX_URL_BYTES {
            return None;
        }
        // Browsers drop these, so `java\nscript:` is a script.
        let is_dropped = |c: char| matches!(c, '\t' | '\n' | '\r');
        let mut cleaned = Cow::Borrowed(written);
        if scan::find(written.as_bytes(), 0, |chunk| chunk.within(b'\t', b'\r')).is_some() {
            cleaned = written.replace(is_dropped, "").into();
        }
        let address = &*cleaned;
        if let Some(scheme) = scheme_of(address) {
            return (!is_refused(scheme)).then_some(cleaned);
        }
        let Some(base) = &self.0 else { return Some(cleaned) };
        crate::base::work::tick(base.as_str().len() / 8);
        // Most links are simple enough to need no parsing.
        if let Some(resolved) = beside(base, address) {
            return Some(resolved.into());
        }
        let prefix = match address.as_bytes() {
            _ if may_change_folder(address) => None,
            [b'/', b'/', ..] => Some(&base.as_str()[..=base.scheme().len()]),
            [b'/', ..] => Some(&base[..Position::BeforePath]),
            [b'#', ..] => Some(&base[..Position::AfterQuery]),
            _ => None,
        };
        let joined = prefix.map(|prefix| [prefix, address].concat());
        joined.or_else(|| base.join(address).ok().map(String::from)).map(Cow::Owned)
    }
}

/// Resolves a path from the base's folder or one above it, if no character of it needs encoding.
fn beside(base: &Url, address: &str) -> Option<String> {
    let path = address.trim_start_matches("../");
    // The second range is `- . /` and the digits.
    let is_plain = |chunk: Chunk| chunk.folded().within(b'a', b'z') | chunk.within(b'-', b'9') | chunk.among(*b"_#?=&");
    if !path.starts_with(|c: char| c.is_ascii_alphanumeric())
        || !matches!(base.scheme(), "http" | "https")
        || scan::find(path.as_bytes(), 0, |chunk| !is_plain(chunk)).is_some()
        || may_change_folder(path)
    {
        return None;
    }
    let steps_up = (address.len() - path.len()) / "../".len();
    let folder = base.path().rmatch_indices('/').take(1 + steps_up).last()?.0;
    Some([&base[..Position::BeforePath], &base.path()[..=folder], path].concat())
}

/// Whether an address has a backslash, or a dot after a slash.
fn may_change_folder(address: &str) -> bool {
    let suspect = |chunk: Chunk| chunk.equal(b'\\') | (chunk.equal(b'/') & chunk.equal(b'.').maybe_before());
    let mut from = 0;
    while let Some(at) = scan::find(address.as_bytes(), from, suspect) {
        if matches!(address.as_bytes()[at..], [b'\\', ..] | [_, b'.', ..]) {
            return true;
        }
        from = at + 1;
    }
    false
}

fn scheme_of(address: &str) -> Option<&str> {
    let length =
        address.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !matches!(byte, b'+' | b'-' | b'.'))?;
    (address.as_bytes()[length] == b':' && address.starts_with(|c: char| c.is_ascii_alphabetic()))
        .then(|| &address[..length])
}

fn is_refused(scheme: &str) -> bool {
    REFUSED_SCHEMES.iter().any(|refused| scheme.eq_ignore_ascii_case(refused))
}

pub(crate) fn has_image_ending(name: &str) -> bool {
    let path = name.split(['?', '#']).next().unwrap_or(name).as_bytes();
    IMAGE_ENDINGS
        .iter()
        .any(|ending| path[path.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_path_resolves_as_the_standard_says() {
        for base in ["https://example.com", "http://ann@example.com:8/a//b/c.html?d=/e#f", "https://example.com/a/"] {
            let base = Url::parse(base).unwrap();
            for address in ["g", "g/h.html#i/j", "../g?h=1&i", "../../g/", "../../../../../g", "g//h?#"] {
                assert_eq!(beside(&base, address), Some(base.join(address).unwrap().into()), "{base} {address}");
            }
            assert!(["g/../h", "./g", "g h", "%2e%2e/g", "?g", ".."].iter().all(|it| beside(&base, it).is_none()));
        }
    }
}
