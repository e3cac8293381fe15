//! A page in memory.

use encoding_rs::Encoding;
use pagelens::{Extractor, Html, Options};
use url::Url;

/// A page, with what its origin says of it.
pub struct Page {
    body: Body,
    /// Its own address, which comes before `--url`.
    pub url: Option<String>,
    /// What the user should be told about how it was stored or served.
    pub caveat: Option<String>,
}

enum Body {
    Text(String),
    Bytes(Vec<u8>, Option<&'static Encoding>),
}

impl Page {
    pub fn served(bytes: Vec<u8>, url: Option<String>, charset: Option<&'static Encoding>) -> Self {
        Self { body: Body::Bytes(bytes, charset), url, caveat: None }
    }

    pub fn text(text: String, url: Option<String>) -> Self {
        Self { body: Body::Text(text), url, caveat: None }
    }

    pub fn html(&self) -> Html<'_> {
        match &self.body {
            Body::Text(text) => text.into(),
            Body::Bytes(bytes, _) => bytes.into(),
        }
    }

    /// The delay in seconds and the target of its refresh, if it has one. `header` is the value of `Refresh`.
    pub fn refresh(&self, header: Option<&str>, url: &Url) -> Option<(u64, Url)> {
        let html = match self.body {
            Body::Bytes(_, Some(charset)) => self.html().encoding(charset.name()),
            _ => self.html(),
        };
        pagelens::binding::refresh(html, header, url)
    }

    /// For a call that takes several pages. `options` are that call's.
    pub fn into_core(self, options: &Options) -> pagelens::Page {
        let page = match self.body {
            Body::Text(text) => pagelens::Page::from(text),
            Body::Bytes(bytes, Some(charset)) if !pagelens::binding::has_encoding(options) => {
                pagelens::Page::from(bytes).encoding(charset.name())
            }
            Body::Bytes(bytes, _) => pagelens::Page::from(bytes),
        };
        self.url.into_iter().fold(page, pagelens::Page::url)
    }

    /// The call's extractor, with this page's [`Self::options`].
    pub fn extractor(&self, call: &Extractor) -> Result<Extractor, pagelens::Error> {
        call.with(|options| self.options(&options))
    }

    /// The call's options, with this page's address and charset. `--encoding` comes before the charset, because it
    /// is the remedy for a wrong one.
    pub fn options(&self, options: &Options) -> Options {
        let mut options = options.clone();
        if let Some(url) = &self.url {
            options = options.url(url);
        }
        match self.body {
            Body::Bytes(_, Some(charset)) if !pagelens::binding::has_encoding(&options) => {
                options.encoding(charset.name())
            }
            _ => options,
        }
    }
}
