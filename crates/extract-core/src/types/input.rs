//! What a caller passes as a page.

use super::{Page, Warning};

/// A page, as text or as bytes in any encoding. Made with `into()` from `&str`, `&String`, `&[u8]`, `&Vec<u8>` or
/// `&Page`.
#[derive(Clone, Copy, Debug)]
pub struct Html<'a> {
    form: Form<'a>,
    pub(crate) url: Option<&'a str>,
    pub(crate) encoding: Option<&'a str>,
    /// Makes HTML of a document in another markup, all of which is content.
    pub(crate) converter: Option<fn(&str) -> String>,
    /// About how the page was stored or served.
    pub(crate) caveat: Option<&'a Warning>,
    /// The later pages of the same article or thread, which are read with it as one.
    pub(crate) sequels: &'a [Page],
}

#[derive(Clone, Copy, Debug)]
enum Form<'a> {
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl<'a> Html<'a> {
    /// This page's address, in place of the `url` option.
    #[must_use]
    pub fn url(self, url: &'a str) -> Self {
        Self { url: Some(url), ..self }
    }

    /// The encoding of this page's bytes, in place of the `encoding` option.
    #[must_use]
    pub fn encoding(self, label: &'a str) -> Self {
        Self { encoding: Some(label), ..self }
    }

    fn of(form: Form<'a>) -> Self {
        Self { form, url: None, encoding: None, converter: None, caveat: None, sequels: &[] }
    }

    pub(crate) fn as_text(self) -> Option<&'a str> {
        match self.form {
            Form::Text(text) => Some(text),
            Form::Bytes(_) => None,
        }
    }

    pub(crate) fn as_bytes(self) -> &'a [u8] {
        match self.form {
            Form::Text(text) => text.as_bytes(),
            Form::Bytes(bytes) => bytes,
        }
    }
}

impl<'a> From<&'a str> for Html<'a> {
    fn from(text: &'a str) -> Self {
        Self::of(Form::Text(text))
    }
}

impl<'a> From<&'a String> for Html<'a> {
    fn from(text: &'a String) -> Self {
        Self::of(Form::Text(text))
    }
}

impl<'a> From<&'a [u8]> for Html<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::of(Form::Bytes(bytes))
    }
}

impl<'a, const N: usize> From<&'a [u8; N]> for Html<'a> {
    fn from(bytes: &'a [u8; N]) -> Self {
        Self::of(Form::Bytes(bytes))
    }
}

impl<'a> From<&'a Vec<u8>> for Html<'a> {
    fn from(bytes: &'a Vec<u8>) -> Self {
        Self::of(Form::Bytes(bytes))
    }
}
