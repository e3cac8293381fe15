//! What a caller passes as a page.

/// A page, as text or as bytes in any encoding. Made with `into()` from `&str`, `&String`, `&[u8]` or `&Vec<u8>`.
#[derive(Clone, Copy, Debug)]
pub struct Html<'a>(Form<'a>);

#[derive(Clone, Copy, Debug)]
enum Form<'a> {
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl<'a> Html<'a> {
    pub(crate) fn as_text(self) -> Option<&'a str> {
        match self.0 {
            Form::Text(text) => Some(text),
            Form::Bytes(_) => None,
        }
    }

    pub(crate) fn as_bytes(self) -> &'a [u8] {
        match self.0 {
            Form::Text(text) => text.as_bytes(),
            Form::Bytes(bytes) => bytes,
        }
    }
}

impl<'a> From<&'a str> for Html<'a> {
    fn from(text: &'a str) -> Self {
        Self(Form::Text(text))
    }
}

impl<'a> From<&'a String> for Html<'a> {
    fn from(text: &'a String) -> Self {
        Self(Form::Text(text))
    }
}

impl<'a> From<&'a [u8]> for Html<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self(Form::Bytes(bytes))
    }
}

impl<'a, const N: usize> From<&'a [u8; N]> for Html<'a> {
    fn from(bytes: &'a [u8; N]) -> Self {
        Self(Form::Bytes(bytes))
    }
}

impl<'a> From<&'a Vec<u8>> for Html<'a> {
    fn from(bytes: &'a Vec<u8>) -> Self {
        Self(Form::Bytes(bytes))
    }
}
