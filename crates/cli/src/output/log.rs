//! `--json --append`: a file whose lines say which pages it holds whole.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use serde::de::IgnoredAny;

use super::journal::Journal;
use crate::input::Identity;

const VERSION: u32 = 1;

/// The `log` field, which ends each line of a result.
#[derive(serde::Serialize, serde::Deserialize)]
struct Mark {
    version: u32,
    command: String,
    /// How many more lines the page has.
    left: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    address: Option<String>,
}

#[derive(serde::Deserialize)]
struct Row {
    source: String,
    error: Option<IgnoredAny>,
    log: Option<Mark>,
    // A line with no mark, from an earlier release or a redirected stdout, shows its subcommand by one of these.
    headings: Option<IgnoredAny>,
    segments: Option<IgnoredAny>,
    wants: Option<IgnoredAny>,
    model: Option<IgnoredAny>,
}

impl Row {
    fn is_from(&self, command: &str) -> bool {
        match self {
            Self { log: Some(mark), .. } => mark.command == command,
            Self { headings: Some(_), .. } => command == "chunks",
            Self { segments: Some(_), .. } => command == "explain",
            Self { wants: Some(_), .. } => command == "context",
            Self { model: Some(_), .. } => matches!(command, "summarize" | "ask"),
            _ => matches!(command, "extract" | "read"),
        }
    }
}

pub struct Log {
    pub journal: Journal,
    command: &'static str,
    /// `None` if nothing is to be skipped.
    pages: Option<Pages>,
}

/// What other runs of this subcommand have written, by source.
#[derive(Default)]
struct Pages {
    /// Each with its address, if its lines give one.
    whole: HashSet<(String, Option<String>)>,
    /// The lines of the pages that lack their last.
    begun: HashMap<String, HashSet<Vec<u8>>>,
    /// The page of the line before, if that was a chunk with no mark.
    may_go_on: Option<String>,
}

impl Pages {
    fn see(&mut self, line: &[u8], command: &str) {
        let before = self.may_go_on.take();
        let Ok(row) = serde_json::from_slice::<Row>(line) else {
            if let Some(source) = before {
                self.whole.remove(&(source, None));
            }
            return;
        };
        if row.error.is_some() || !row.is_from(command) {
            return;
        }
        if row.log.as_ref().is_some_and(|mark| mark.left > 0) {
            self.begun.entry(row.source).or_default().insert(line.to_vec());
        } else {
            self.may_go_on = (row.log.is_none() && row.headings.is_some()).then(|| row.source.clone());
            self.begun.remove(&row.source);
            self.whole.insert((row.source, row.log.and_then(|mark| mark.address)));
        }
    }

    fn has(&self, page: &Identity) -> bool {
        [page.address.clone(), None].into_iter().any(|address| self.whole.contains(&(page.source.clone(), address)))
    }
}

impl Log {
    pub fn open(path: &Path, command: &'static str, skip_done: bool) -> io::Result<Self> {
        let (mut journal, mut pages) = (Journal::open(path)?, skip_done.then(Pages::default));
        if let Some(pages) = &mut pages {
            journal.hold()?.catch_up(|line| pages.see(line, command))?;
        }
        Ok(Self { journal, command, pages })
    }

    pub fn has(&self, page: &Identity) -> bool {
        self.pages.as_ref().is_some_and(|pages| pages.has(page))
    }

    /// Adds a page's lines of JSON. When skipping, it adds only those that no other run has.
    pub fn write(&mut self, page: &Identity, text: &str) -> io::Result<()> {
        let (mut held, mut written) = (self.journal.hold()?, HashSet::new());
        if let Some(pages) = &mut self.pages {
            held.catch_up(|line| pages.see(line, self.command))?;
            if pages.has(page) {
                return Ok(());
            }
            written = pages.begun.remove(&page.source).unwrap_or_default();
        }
        let mut marked = String::new();
        for (line, left) in text.lines().zip((0..text.lines().count()).rev()) {
            let mark = Mark { version: VERSION, command: self.command.into(), left, address: page.address.clone() };
            let line =
                format!("{},\"log\":{}}}", line.strip_suffix('}').unwrap_or(line), serde_json::to_string(&mark)?);
            if !written.contains(line.as_bytes()) {
                marked.extend([&line, "\n"]);
            }
        }
        held.append(&marked)
    }
}
