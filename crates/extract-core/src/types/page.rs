//! A page that owns its bytes.

use super::{Html, Warning};

/// One page of a batch. Made with `Page::from` a `String`, `&str`, `Vec<u8>` or `&[u8]`.
#[derive(Clone, Debug)]
pub struct Page {
    body: Body,
    url: Option<String>,
    encoding: Option<String>,
    pub(crate) converter: Option<fn(&str) -> String>,
    pub(crate) caveat: Option<Warning>,
    pub(crate) sequels: Vec<Page>,
}

#[derive(Clone, Debug)]
enum Body {
    Text(String),
    Bytes(Vec<u8>),
}

impl Page {
    /// This page's address, in place of the batch's `url` option.
    #[must_use]
    pub fn url(mut self, url: impl Into<String>) -> Self {
        self.url = Some(url.into());
        self
    }

    /// The encoding of this page's bytes, in place of the batch's `encoding` option.
    #[must_use]
    pub fn encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    fn of(body: Body) -> Self {
        Self { body, url: None, encoding: None, converter: None, caveat: None, sequels: Vec::new() }
    }
}

impl<'a> From<&'a Page> for Html<'a> {
    fn from(page: &'a Page) -> Self {
        let mut html = match &page.body {
            Body::Text(text) => Self::from(text),
            Body::Bytes(bytes) => Self::from(bytes),
        };
        (html.url, html.encoding, html.converter) = (page.url.as_deref(), page.encoding.as_deref(), page.converter);
        (html.caveat, html.sequels) = (page.caveat.as_ref(), &page.sequels);
        html
    }
}

impl From<String> for Page {
    fn from(text: String) -> Self {
        Self::of(Body::Text(text))
    }
}

impl From<&str> for Page {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Vec<u8>> for Page {
    fn from(bytes: Vec<u8>) -> Self {
        Self::of(Body::Bytes(bytes))
    }
}

impl From<&[u8]> for Page {
    fn from(bytes: &[u8]) -> Self {
        bytes.to_vec().into()
    }
}
