//! The API key. It has no `Debug` or `Display`, so it cannot be printed by accident.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const HIDDEN: &str = "[key]";
/// Local servers are given words such as `none` for a key, which a reply may well use as words.
const MIN_SECRET_BYTES: usize = 8;
const RESERVED_IN_URLS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Empty if there is none.
pub struct Key(String);

impl Key {
    /// `None` if no header can hold it.
    pub fn new(text: &str) -> Option<Self> {
        text.bytes().all(|byte| byte.is_ascii_graphic()).then(|| Self(text.to_owned()))
    }

    pub fn authorization(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("Bearer {}", self.0))
    }

    /// For what a server says of an error, where it may echo the request as it came, as JSON or in an address.
    pub fn hide_in_error(&self, text: &str) -> String {
        let in_json = self.0.replace('\\', r"\\").replace('"', r#"\""#);
        let in_url = utf8_percent_encode(&self.0, RESERVED_IN_URLS).to_string();
        let mut forms = vec![in_json.replace('/', r"\/"), in_json, in_url, self.0.clone()];
        forms.retain(|form| !form.is_empty());
        forms.dedup();
        forms.iter().fold(text.to_owned(), |text, form| text.replace(form, HIDDEN))
    }

    pub fn hide_in_reply(&self, text: &str) -> String {
        if self.0.len() < MIN_SECRET_BYTES { text.to_owned() } else { self.hide_in_error(text) }
    }
}
