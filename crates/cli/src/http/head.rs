//! The head of a response, read as leniently as browsers do.

/// A status and its header fields.
pub struct Head {
    pub status: u16,
    is_http_10: bool,
    fields: Vec<(String, Vec<u8>)>,
}

impl Head {
    /// The head that `bytes` start with, and its length. `None` if it is not all there yet.
    pub fn parse(bytes: &[u8]) -> Result<Option<(Self, usize)>, httparse::Error> {
        let mut fields = vec![httparse::EMPTY_HEADER; bytes.iter().filter(|&&byte| byte == b'\n').count()];
        let mut response = httparse::Response::new(&mut fields);
        let parsed = httparse::ParserConfig::default()
            .allow_spaces_after_header_name_in_responses(true)
            .allow_obsolete_multiline_headers_in_responses(true)
            .allow_multiple_spaces_in_response_status_delimiters(true)
            .ignore_invalid_headers_in_responses(true)
            .parse_response(&mut response, bytes)?;
        let httparse::Status::Complete(length) = parsed else { return Ok(None) };
        let fields = response.headers.iter().map(|field| (field.name.to_ascii_lowercase(), unfold(field.value)));
        let (status, is_http_10) = (response.code.unwrap_or_default(), response.version == Some(0));
        Ok(Some((Self { status, is_http_10, fields: fields.collect() }, length)))
    }

    /// Whether the real head follows, as after 103 Early Hints.
    pub fn is_interim(&self) -> bool {
        matches!(self.status, 100 | 102..200)
    }

    /// The values of the fields called `name`, in lower case.
    pub fn values(&self, name: &str) -> Vec<String> {
        let named = self.fields.iter().filter(|(field, _)| field == name);
        named.map(|(_, value)| String::from_utf8_lossy(value).into_owned()).collect()
    }

    /// In a form that a strict parser takes, and no longer than it came. Cookies are left out: none is kept, and enough
    /// of them would pass ureq's limit on fields.
    pub fn tidied(&self) -> Vec<u8> {
        let mut head = format!("HTTP/1.{} {:03}\n", u8::from(!self.is_http_10), self.status).into_bytes();
        for (name, value) in self.fields.iter().filter(|(name, _)| name != "set-cookie") {
            head.extend([name.as_bytes(), b":", value, b"\n"].concat());
        }
        head.push(b'\n');
        head
    }
}

/// Joins each line that starts with a space or a tab to the one before, by one space.
pub fn unfold(lines: &[u8]) -> Vec<u8> {
    let mut joined = Vec::with_capacity(lines.len());
    for line in lines.split_inclusive(|&byte| byte == b'\n') {
        let indent = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        if indent > 0 {
            joined.truncate(joined.trim_ascii_end().len());
            joined.push(b' ');
        }
        joined.extend(&line[indent..]);
    }
    joined
}
