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
    /// The pages that lack their last line.
    begun: HashMap<String, Begun>,
    /// The page of the line before, with its lines so far, if those were chunks with no mark.
    may_go_on: Option<(String, Vec<Vec<u8>>)>,
}

/// The lines that a page already has.
#[derive(Default)]
struct Begun {
    marked: HashSet<Vec<u8>>,
    /// In order, since only their places tell two equal chunks apart.
    unmarked: Vec<Vec<u8>>,
}

impl Pages {
    fn see(&mut self, line: &[u8], command: &str) {
        let before = self.may_go_on.take();
        let Ok(row) = serde_json::from_slice::<Row>(line) else {
            if let Some((source, unmarked)) = before.filter(|(source, _)| may_be_of(line, source)) {
                self.whole.remove(&(source.clone(), None));
                self.begun.entry(source).or_default().unmarked = unmarked;
            }
            return;
        };
        if row.error.is_some() || !row.is_from(command) {
            return;
        }
        if row.log.as_ref().is_some_and(|mark| mark.left > 0) {
            self.begun.entry(row.source).or_default().marked.insert(line.to_vec());
        } else {
            if row.log.is_none() && row.headings.is_some() {
                let before = before.filter(|(source, _)| *source == row.source);
                self.may_go_on.insert(before.unwrap_or((row.source.clone(), Vec::new()))).1.push(line.to_vec());
            }
            self.begun.remove(&row.source);
            self.whole.insert((row.source, row.log.and_then(|mark| mark.address)));
        }
    }

    fn has(&self, page: &Identity) -> bool {
        let is_whole = |address| self.whole.contains(&(page.source.clone(), address));
        page.location.is_some() && [page.address.clone(), None].into_iter().any(is_whole)
    }
}

/// Whether a line that is cut off starts as those of `source` do.
fn may_be_of(line: &[u8], source: &str) -> bool {
    let start = format!("{{\"source\":{}", serde_json::Value::from(source));
    line.iter().zip(start.as_bytes()).all(|(found, expected)| found == expected)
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
        let (mut held, mut written) = (self.journal.hold()?, Begun::default());
        if let Some(pages) = &mut self.pages {
            held.catch_up(|line| pages.see(line, self.command))?;
            if pages.has(page) {
                return Ok(());
            }
            written = pages.begun.remove(&page.source).unwrap_or_default();
        }
        let mut marked = String::new();
        let known = text.lines().zip(&written.unmarked).take_while(|(line, old)| line.as_bytes() == *old).count();
        for (line, left) in text.lines().zip((0..text.lines().count()).rev()).skip(known) {
            let mark = Mark { version: VERSION, command: self.command.into(), left, address: page.address.clone() };
            let line =
                format!("{},\"log\":{}}}", line.strip_suffix('}').unwrap_or(line), serde_json::to_string(&mark)?);
            if !written.marked.contains(line.as_bytes()) {
                marked.extend([&line, "\n"]);
            }
        }
        held.append(&marked)
    }
}
