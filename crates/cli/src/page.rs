//! A page in memory.

use encoding_rs::Encoding;
use pagelens::binding::{converted, has_encoding, page_bytes, with_caveat, with_sequel};
use pagelens::{Extractor, Html, Options, WarningCode};
use url::Url;

use crate::markup::Markup;

/// A page, with what its origin says of it.
pub struct Page {
    body: pagelens::Page,
    charset: Option<&'static Encoding>,
    /// Its own address, which comes before `--url`.
    pub url: Option<String>,
    pub markup: Markup,
    /// Where the later pages that have been joined to it came from.
    pub joined: Vec<Url>,
}

impl Page {
    pub fn served(bytes: Vec<u8>, markup: Markup, url: Option<String>, charset: Option<&'static Encoding>) -> Self {
        Self {
            body: markup.converter().into_iter().fold(bytes.into(), converted),
            charset,
            url,
            markup,
            joined: Vec::new(),
        }
    }

    pub fn text(text: String, url: Option<String>) -> Self {
        Self { body: text.into(), charset: None, url, markup: Markup::Html, joined: Vec::new() }
    }

    /// Adds a warning about how it was stored or served to its results.
    pub fn with_caveat(self, code: WarningCode, message: impl Into<String>) -> Self {
        Self { body: with_caveat(self.body, code, message.into()), ..self }
    }

    pub fn html(&self) -> Html<'_> {
        (&self.body).into()
    }

    /// Gives it this address, unless it has its own.
    pub fn or_at(self, url: Option<Url>) -> Self {
        Self { url: self.url.or(url.map(String::from)), ..self }
    }

    /// Adds the next page of the same article or thread.
    pub fn with_sequel(self, sequel: Self) -> Self {
        Self { body: with_sequel(self.body, sequel.into_core(&Options::default())), ..self }
    }

    pub fn bytes(&self) -> &[u8] {
        page_bytes(&self.body)
    }

    /// For a look at it without the call's options.
    pub fn html_as_served(&self) -> Html<'_> {
        self.charset.map(Encoding::name).into_iter().fold(self.html(), Html::encoding)
    }

    /// The delay in seconds and the target of its refresh, if it has one. `header` is the value of `Refresh`.
    pub fn refresh(&self, header: Option<&str>, url: &Url) -> Option<(u64, Url)> {
        pagelens::binding::refresh(self.html_as_served(), header, url)
    }

    /// For a call that takes several pages. `options` are that call's.
    pub fn into_core(self, options: &Options) -> pagelens::Page {
        let page = self.encoding(options).into_iter().fold(self.body, pagelens::Page::encoding);
        self.url.into_iter().fold(page, pagelens::Page::url)
    }

    /// The call's extractor, with this page's [`Self::options`].
    pub fn extractor(&self, call: &Extractor) -> Result<Extractor, pagelens::Error> {
        call.with(|options| self.options(&options))
    }

    /// The call's options, with this page's address and charset.
    pub fn options(&self, options: &Options) -> Options {
        let options = self.encoding(options).into_iter().fold(options.clone(), Options::encoding);
        self.url.iter().fold(options, Options::url)
    }

    /// `--encoding` comes before the charset, because it is the remedy for a wrong one.
    fn encoding(&self, options: &Options) -> Option<&'static str> {
        self.charset.filter(|_| !has_encoding(options)).map(Encoding::name)
    }
}
