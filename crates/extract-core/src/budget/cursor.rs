//! Cursors: what is left to read, tied to the content and options that it came from.

use crate::base::{Error, ErrorKind};
use crate::types::Options;

/// Raised whenever the same content and options would give a position another meaning.
const VERSION: u8 = 2;
/// The options that say where to read, or that matter only through the content.
const NOT_HASHED: [&str; 6] = ["cursor", "encoding", "include", "rules", "since", "url"];

/// FNV-1a, which is the same on every target. It guards against mistakes, not against forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);
    const PRIME: u64 = 0x100_0000_01b3;

    fn and(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(Self::PRIME)))
    }

    pub fn of_text(text: &str) -> u32 {
        Self::EMPTY.and(text.as_bytes()).folded()
    }

    fn folded(self) -> u32 {
        (self.0 >> 32) as u32 ^ self.0 as u32
    }

    pub fn of_reading(content: &str, options: &Options) -> Self {
        Self::EMPTY.and(&[VERSION]).and(content.as_bytes()).and(options.describe(&NOT_HASHED).as_bytes())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor {
    /// The position to read from.
    pub from: usize,
    /// What else has been read: positions at the end of the document or, with a query, whole passages.
    pub done: usize,
}

impl Cursor {
    pub fn write(self, source: Fingerprint) -> String {
        let place =
            if self.done == 0 { format!("c{:x}", self.from) } else { format!("c{:x}.{:x}", self.from, self.done) };
        format!("{place}-{:08x}", source.and(place.as_bytes()).folded())
    }

    pub fn read(written: &str, source: Fingerprint) -> Result<Self, Error> {
        Self::parse(written).filter(|cursor| cursor.write(source) == written).ok_or_else(Self::foreign)
    }

    fn parse(written: &str) -> Option<Self> {
        let (place, _) = written.strip_prefix('c')?.split_once('-')?;
        let (from, done) = place.split_once('.').unwrap_or((place, "0"));
        Some(Self { from: usize::from_str_radix(from, 16).ok()?, done: usize::from_str_radix(done, 16).ok()? })
    }

    pub fn foreign() -> Error {
        Error::new(
            ErrorKind::InvalidCursor,
            "`cursor` is not from this page with these options, or the page has changed; omit it to start again",
        )
    }
}
