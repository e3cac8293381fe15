//! Where the output goes.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use tempfile::NamedTempFile;

use super::atomic;
use super::folder::Folder;
use crate::failure::Stop;
use crate::input::{Inputs, Item};

/// The flags that say where the output goes.
#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file, which is replaced only once the run is complete
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Add to the end of the --output file, page by page
    #[arg(long, requires = "output", conflicts_with = "out_dir", help_heading = "Output")]
    append: bool,
    /// Write each page to a file of its own in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "output", help_heading = "Output")]
    out_dir: Option<PathBuf>,
    /// Skip the pages that an earlier run wrote to the --out-dir, or to the --json --append file
    #[arg(long, help_heading = "Output")]
    skip_done: bool,
}

impl Destination {
    pub fn appends(&self) -> bool {
        self.append
    }

    pub fn is_folder(&self) -> bool {
        self.out_dir.is_some()
    }

    /// The subcommand's name and the `extension`, with its dot, are for the files of `--out-dir`.
    pub fn open(
        &self,
        inputs: &Inputs,
        json: bool,
        command: &'static str,
        extension: &'static str,
    ) -> Result<Sink, Stop> {
        let wrong = |message: &str| Err(Stop::WrongCall(message.to_owned()));
        if self.skip_done && self.out_dir.is_none() && !(json && self.append) {
            return wrong("`--skip-done` needs `--out-dir FOLDER`, or `--json --append -o FILE`");
        }
        if self.skip_done && inputs.has_nameless_pages() {
            return wrong("`--skip-done` cannot tell pages on standard input apart; name the file");
        }
        let output = self.output.as_deref().filter(|path| *path != Path::new("-"));
        if output.is_some_and(|path| inputs.includes(path)) {
            return wrong("`--output` is one of the inputs; choose another file");
        }
        if output.is_some_and(Path::is_dir) {
            return wrong("`--output` is a folder; name a file, or say `--out-dir`");
        }
        let name = self.out_dir.as_deref().or(output).map_or("the output".into(), |path| path.display().to_string());
        let mut sink =
            Sink { target: Target::Stdout, name, json, begun: false, skip_done: self.skip_done, done: HashSet::new() };
        self.aim(&mut sink, output, command, extension).map_err(|cause| Stop::writing(&sink.name, &cause))?;
        Ok(sink)
    }

    fn aim(
        &self,
        sink: &mut Sink,
        output: Option<&Path>,
        command: &'static str,
        extension: &'static str,
    ) -> io::Result<()> {
        sink.target = match (&self.out_dir, output) {
            (Some(folder), _) => Target::Folder(Folder::open(folder, command, extension)?),
            (None, None) => Target::Stdout,
            // A device or a pipe, which must not be replaced by a file.
            (None, Some(path)) if path.exists() && !path.is_file() => Target::File(File::create(path)?),
            (None, Some(path)) if self.append => {
                let (file, begun) = open_to_append(path)?;
                sink.begun = begun;
                if self.skip_done {
                    sink.done = sources_done(path)?;
                }
                Target::File(file)
            }
            (None, Some(path)) => {
                // Through a symbolic link, as the shell would write.
                let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
                let draft = atomic::draft(path.parent().unwrap_or(&path))?;
                if let Ok(old) = path.metadata() {
                    draft.as_file().set_permissions(old.permissions())?;
                }
                Target::Draft(draft, path)
            }
        };
        Ok(())
    }
}

/// An open destination.
pub struct Sink {
    target: Target,
    name: String,
    json: bool,
    /// Whether the stream holds anything yet.
    begun: bool,
    skip_done: bool,
    /// The sources that the appended file holds a result for.
    done: HashSet<String>,
}

enum Target {
    Stdout,
    File(File),
    Draft(NamedTempFile, PathBuf),
    Folder(Folder),
}

impl Sink {
    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Stdout) && io::stdout().is_terminal()
    }

    /// Whether `--skip-done` passes over this item.
    pub fn skips(&self, item: &Item) -> bool {
        match &self.target {
            _ if !self.skip_done => false,
            Target::Folder(folder) => item.identity().is_some_and(|identity| folder.has(&identity)),
            _ => self.done.contains(&item.source),
        }
    }

    /// Writes a page's text, which is empty or ends in a line feed. `--skip-done` will not skip a `partial` one.
    pub fn page(&mut self, identity: Option<&str>, name: &str, text: &str, partial: bool) -> Result<(), Stop> {
        match &mut self.target {
            Target::Folder(folder) => {
                folder.write(identity, name, text, partial).map_err(|cause| Stop::writing(&self.name, &cause))
            }
            _ if self.begun && !self.json && !text.is_empty() => self.stream(&format!("\n{text}")),
            _ => self.stream(text),
        }
    }

    /// Writes to a stream in one piece, so that two runs that append to one file do not mix their pages.
    pub fn stream(&mut self, text: &str) -> Result<(), Stop> {
        self.begun |= !text.is_empty();
        let written = match &mut self.target {
            Target::Stdout => io::stdout().write_all(text.as_bytes()),
            Target::File(file) => file.write_all(text.as_bytes()),
            Target::Draft(draft, _) => draft.write_all(text.as_bytes()),
            Target::Folder(_) => Ok(()),
        };
        written.map_err(|cause| Stop::writing(&self.name, &cause))
    }

    /// Puts the `--output` file in place. After failures that left nothing to write, the old one stays.
    pub fn finish(self, failures: bool) -> Result<(), Stop> {
        match self.target {
            Target::Draft(draft, path) if self.begun || !failures => {
                draft.persist(path).map(drop).map_err(|cause| Stop::writing(&self.name, &cause.error))
            }
            _ => Ok(()),
        }
    }
}

/// Opens a log, ends a last line that was left open, and says whether the log holds anything.
pub(super) fn open_to_append(path: &Path) -> io::Result<(File, bool)> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let begun = file.metadata()?.len() > 0;
    if begun {
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        if last != *b"\n" {
            file.write_all(b"\n")?;
        }
    }
    Ok((file, begun))
}

/// The lines of our own log that are whole. One that a killed run cut off is simply not done.
pub(super) fn json_rows<T: DeserializeOwned>(path: &Path) -> io::Result<impl Iterator<Item = io::Result<T>> + use<T>> {
    let lines = BufReader::new(File::open(path)?).split(b'\n');
    Ok(lines.filter_map(|line| line.map(|line| serde_json::from_slice(&line).ok()).transpose()))
}

fn sources_done(path: &Path) -> io::Result<HashSet<String>> {
    #[derive(serde::Deserialize)]
    struct Row {
        source: String,
        error: Option<IgnoredAny>,
    }
    json_rows(path)?
        .filter_map(|row| row.map(|row: Row| row.error.is_none().then_some(row.source)).transpose())
        .collect()
}
