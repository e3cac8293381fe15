//! Notices when different pages give the same content, the sign of a container that is not theirs.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::types::{Extraction, Html, Warning, WarningCode};

/// Two pages may simply be copies of each other.
const SUSPICIOUS_PAGES: usize = 3;
/// A site's pages come close together in a batch, so forgetting all at this count keeps memory flat and loses little.
const MAX_REMEMBERED: usize = 1 << 16;
/// Of a page, only its length and this many bytes from each of its start, middle and end are compared.
const SAMPLE_BYTES: usize = 4096;

/// A page and its content, reduced to what tells them from others.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    page: u64,
    content: u64,
}

impl Trace {
    /// `None` for a page with no content.
    pub fn of(html: Html<'_>, extraction: &Extraction) -> Option<Self> {
        let bytes = html.as_bytes();
        let sample = |start: usize| &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
        let samples = [0, bytes.len() / 2, bytes.len().saturating_sub(SAMPLE_BYTES)].map(sample);
        // A header or a restored headline differs from page to page, even above a decoy.
        let names = [extraction.title.as_deref(), extraction.url.as_deref()];
        let is_own = |part: &&str| names.iter().flatten().any(|name| part.contains(name));
        let parts: Vec<_> = extraction.content.splitn(3, "\n\n").collect();
        let own = parts[..parts.len() - 1].iter().take_while(|part| is_own(part)).count();
        let start: usize = parts[..own].iter().map(|part| part.len() + 2).sum();
        let body = &extraction.content[start..];
        (!body.is_empty()).then(|| Self { page: hash((bytes.len(), samples, names)), content: hash(body) })
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Watches a batch's results go by.
#[derive(Debug, Default)]
pub struct DecoyWatch(HashMap<u64, Vec<u64>>);

impl DecoyWatch {
    /// Gives a warning from the third different page on that has the same content.
    pub fn see(&mut self, trace: Trace) -> Option<Warning> {
        if self.0.len() >= MAX_REMEMBERED {
            self.0.clear();
        }
        let pages = self.0.entry(trace.content).or_default();
        if pages.len() < SUSPICIOUS_PAGES && !pages.contains(&trace.page) {
            pages.push(trace.page);
        }
        (pages.len() == SUSPICIOUS_PAGES).then(|| {
            let message = "several different pages gave this same content, so it is probably the site's and not this \
                           page's; set a `selector` that names the page's own text";
            Warning::new(WarningCode::RepeatedContent, message)
        })
    }
}
