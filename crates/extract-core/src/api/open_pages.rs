//! The pages that an extractor's callers are part way through, so that reading on by cursors parses each once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::limits::MAX_PAGE_BYTES;
use crate::budget::Pager;
use crate::run::Compiled;
use crate::types::Html;

/// Enough for several threads or agents that read at once. Together they may be as large as one page may.
const MAX_OPEN_PAGES: usize = 16;

/// Oldest first.
#[derive(Default)]
pub(super) struct OpenPages(Mutex<Vec<OpenPage>>);

pub(super) struct OpenPage {
    bytes: Vec<u8>,
    /// All else that decides how the bytes were read.
    settings: String,
    pub pager: Pager,
}

impl OpenPage {
    pub fn new(html: Html<'_>, call: &Compiled, pager: Pager) -> Self {
        Self { bytes: html.as_bytes().to_vec(), settings: settings(html, call), pager }
    }
}

impl OpenPages {
    /// The caller puts it back if there is more to read.
    pub fn take(&self, html: Html<'_>, call: &Compiled) -> Option<OpenPage> {
        let (settings, mut pages) = (settings(html, call), self.pages());
        let place = pages.iter().rposition(|page| page.settings == settings && page.bytes == html.as_bytes())?;
        Some(pages.remove(place))
    }

    pub fn put(&self, page: OpenPage) {
        let mut pages = self.pages();
        pages.push(page);
        while pages.len() > MAX_OPEN_PAGES || pages.iter().map(|page| page.bytes.len()).sum::<usize>() > MAX_PAGE_BYTES
        {
            pages.remove(0);
        }
    }

    fn pages(&self) -> MutexGuard<'_, Vec<OpenPage>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn settings(html: Html<'_>, call: &Compiled) -> String {
    let page =
        serde_json::json!([html.as_text().is_some(), html.url, html.encoding, html.converter.map(|f| f as usize)]);
    format!("{page}{}{}", call.options.describe(&["cursor", "since"]), call.rules.json)
}
