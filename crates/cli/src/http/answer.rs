//! What a server says to one request, and the header fields that a crawl goes by.

use ureq::Body;
use ureq::http::{Response, StatusCode, header};
use url::Url;

pub enum Answer<T> {
    Body(T),
    Moved(Url),
    /// To a request with [`Validators`].
    Unchanged,
    Refused(StatusCode),
}

/// What lets a server say that a page is as it was, without sending it.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Validators {
    pub etag: Option<String>,
    pub last_modified: Option<String>,
}

impl Validators {
    /// Only values that can be sent back byte for byte.
    pub fn of(response: &Response<Body>) -> Self {
        let value = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
        Self { etag: value(header::ETAG), last_modified: value(header::LAST_MODIFIED) }
    }

    pub fn is_empty(&self) -> bool {
        self.etag.is_none() && self.last_modified.is_none()
    }
}

/// The value of each field with this name.
pub fn values_of(response: &Response<Body>, name: &str) -> Vec<String> {
    response.headers().get_all(name).iter().map(|value| String::from_utf8_lossy(value.as_bytes()).into()).collect()
}

/// The target of the first link in `Link` fields that has all of `words` among its parameters.
pub fn linked(fields: &[String], words: &[&str], base: &Url) -> Option<Url> {
    let mut links = fields.iter().flat_map(|field| field.split('<').skip(1)).filter_map(|link| link.split_once('>'));
    let has = |parameters: &str, word: &str| {
        parameters.split([' ', ';', ',', '=', '"']).any(|token| token.eq_ignore_ascii_case(word))
    };
    base.join(links.find(|(_, parameters)| words.iter().all(|word| has(parameters, word)))?.0).ok()
}
