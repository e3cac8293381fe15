//! `.pagelens-crawl`: what a crawl into a folder has learned of each address, for the next run.
//!
//! A line is added as soon as a page is done, and the last whole line for an address counts. Only where each line starts
//! is held in memory.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::failure::Stop;
use crate::http::Validators;
use crate::output::atomic::Replacement;

const NAME: &str = ".pagelens-crawl";
const VERSION: u32 = 1;

/// What became of a page since the last run that finished.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Change {
    New,
    Changed,
    Unchanged,
    Gone,
}

/// All that the crawl itself needs of a response, so that it can go on from a 304.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Seen {
    pub is_page: bool,
    pub noindex: bool,
    pub links: Vec<String>,
    /// The later pages that were joined to a page, or the sitemaps in an index.
    pub parts: Vec<String>,
    pub canonical: Option<String>,
    pub described_by: Option<String>,
    pub markdown: Option<String>,
    /// A page's fingerprints. Of robots.txt, `text` is the file.
    pub text: String,
    pub gist: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    pub version: u32,
    /// Which kind of file the crawl writes, since crawls of several kinds may share a folder.
    pub output: String,
    pub url: String,
    /// A fingerprint of the release and the options.
    pub settings: String,
    pub depth: usize,
    pub validators: Validators,
    /// A fingerprint of the page's file, if it has one.
    pub result: Option<String>,
    /// Set until the run that wrote it has finished.
    pub pending: Option<Change>,
    pub seen: Seen,
}

struct Line {
    start: u64,
    /// If the page has a file or is yet to be reported, how far it was from the start.
    depth: Option<usize>,
}

/// With no folder it remembers nothing.
pub(super) struct State {
    file: Option<File>,
    path: PathBuf,
    output: String,
    settings: String,
    /// By output and address.
    lines: HashMap<(String, String), Line>,
}

impl State {
    pub fn open(folder: Option<&Path>, output: String, settings: String) -> Result<Self, Stop> {
        let path = folder.map(|folder| folder.join(NAME)).unwrap_or_default();
        let mut state = Self { file: None, path, output, settings, lines: HashMap::new() };
        if folder.is_some() {
            state.load().map_err(|cause| state.unwritable(&cause))?;
        }
        Ok(state)
    }

    fn load(&mut self) -> io::Result<()> {
        let file = File::options().read(true).append(true).create(true).open(&self.path)?;
        file.try_lock().map_err(|cause| match cause {
            TryLockError::WouldBlock => io::Error::other("another crawl is writing to this folder; wait for it to end"),
            TryLockError::Error(cause) => cause,
        })?;
        let (mut reader, mut line, mut start) = (BufReader::new(&file), Vec::new(), 0);
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            match serde_json::from_slice::<Record>(&line) {
                Ok(record) if record.version > VERSION => {
                    return Err(io::Error::other("a later release of pagelens wrote it; use that, or another folder"));
                }
                Ok(record) => self.note(record, start),
                Err(_) => {}
            }
            start += line.len() as u64;
            line.clear();
        }
        // A killed run may have left half a line.
        if !line.is_empty() {
            (&file).write_all(b"\n")?;
        }
        self.file = Some(file);
        Ok(())
    }

    fn note(&mut self, record: Record, start: u64) {
        let depth = (record.result.is_some() || record.pending == Some(Change::Gone)).then_some(record.depth);
        self.lines.insert((record.output, record.url), Line { start, depth });
    }

    pub fn get(&self, url: &str) -> Result<Option<Record>, Stop> {
        let line = self.lines.get(&(self.output.clone(), url.to_owned()));
        let found = self.file.as_ref().zip(line).map(|(file, line)| read_at(file, line.start));
        found.transpose().map_err(|cause| self.unwritable(&cause))
    }

    /// Whether a record was made by this release with these options.
    pub fn is_current(&self, record: &Record) -> bool {
        record.settings == self.settings
    }

    pub fn put(&mut self, record: Record) -> Result<(), Stop> {
        let Some(mut file) = self.file.as_ref() else { return Ok(()) };
        let record =
            Record { version: VERSION, output: self.output.clone(), settings: self.settings.clone(), ..record };
        let mut append = || {
            let start = file.seek(SeekFrom::End(0))?;
            file.write_all((serde_json::to_string(&record)? + "\n").as_bytes()).map(|()| start)
        };
        let start = append().map_err(|cause| self.unwritable(&cause))?;
        self.note(record, start);
        Ok(())
    }

    /// The pages that have files, each with its depth, in the order in which they were found.
    pub fn pages(&self) -> Vec<(String, usize)> {
        let own = self.lines.iter().filter(|((output, _), _)| *output == self.output);
        let mut pages: Vec<_> =
            own.filter_map(|((_, url), line)| Some((line.start, url.clone(), line.depth?))).collect();
        pages.sort_unstable();
        pages.into_iter().map(|(_, url, depth)| (url, depth)).collect()
    }

    /// Ends the run: each address keeps one line, and none is pending.
    pub fn finish(self) -> Result<(), Stop> {
        let Some(file) = &self.file else { return Ok(()) };
        let mut starts: Vec<_> = self.lines.values().map(|line| line.start).collect();
        starts.sort_unstable();
        let rewrite = || {
            let draft = Replacement::of(&self.path)?;
            let mut writer = BufWriter::new(&draft.file);
            for start in starts {
                let mut record = read_at(file, start)?;
                record.pending.take_if(|_| record.output == self.output);
                serde_json::to_writer(&mut writer, &record)?;
                writer.write_all(b"\n")?;
            }
            writer.into_inner()?;
            draft.commit()
        };
        rewrite().map_err(|cause| self.unwritable(&cause))
    }

    fn unwritable(&self, cause: &io::Error) -> Stop {
        Stop::writing(self.path.display(), cause)
    }
}

fn read_at(mut file: &File, start: u64) -> io::Result<Record> {
    let mut line = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    BufReader::new(file).read_until(b'\n', &mut line)?;
    Ok(serde_json::from_slice(&line)?)
}
