//! Where the output goes.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::atomic::Replacement;
use super::folder::Folder;
use super::journal::Journal;
use super::log::Log;
use crate::failure::Stop;
use crate::input::{Identity, Inputs, Item};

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

    pub fn folder(&self) -> Option<&Path> {
        self.out_dir.as_deref()
    }

    pub fn skips_done(&self) -> bool {
        self.skip_done
    }

    /// The subcommand's name and the `extension`, with its dot, are for the files of `--out-dir`. A crawl has no `inputs`.
    pub fn open(
        &self,
        inputs: Option<&Inputs>,
        json: bool,
        command: &'static str,
        extension: &'static str,
    ) -> Result<Sink, Stop> {
        let wrong = |message: &str| Err(Stop::WrongCall(message.to_owned()));
        if self.skip_done && self.out_dir.is_none() && !(json && self.append) {
            return wrong("`--skip-done` needs `--out-dir FOLDER`, or `--json --append -o FILE`");
        }
        if self.skip_done && inputs.is_some_and(Inputs::has_nameless_pages) {
            return wrong("`--skip-done` cannot tell pages on standard input apart; name the file");
        }
        let output = self.output.as_deref().filter(|path| *path != Path::new("-"));
        if output.zip(inputs).is_some_and(|(path, inputs)| inputs.includes(path)) {
            return wrong("`--output` is one of the inputs; choose another file");
        }
        if output.is_some_and(Path::is_dir) {
            return wrong("`--output` is a folder; name a file, or say `--out-dir`");
        }
        let name = self.out_dir.as_deref().or(output).map_or("the output".into(), |path| path.display().to_string());
        let mut sink = Sink { target: Target::Stdout, name, json, begun: false, skip_done: self.skip_done };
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
            (None, Some(path)) if self.append && sink.json => Target::Log(Log::open(path, command, self.skip_done)?),
            (None, Some(path)) if self.append => {
                let journal = Journal::open(path)?;
                sink.begun = path.metadata()?.len() > 0;
                Target::Appended(journal)
            }
            (None, Some(path)) => Target::Draft(Replacement::of(path)?),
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
}

enum Target {
    Stdout,
    File(File),
    Appended(Journal),
    Log(Log),
    Draft(Replacement),
    Folder(Folder),
}

impl Sink {
    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Stdout) && io::stdout().is_terminal()
    }

    pub fn folder(&mut self) -> Option<&mut Folder> {
        if let Target::Folder(folder) = &mut self.target { Some(folder) } else { None }
    }

    /// Whether it records the pages' identities.
    pub fn is_resumable(&self) -> bool {
        matches!(self.target, Target::Folder(_) | Target::Log(_))
    }

    /// Whether `--skip-done` passes over this item.
    pub fn skips(&self, item: &Item) -> bool {
        match &self.target {
            Target::Folder(folder) if self.skip_done => folder.has(&item.identity()),
            Target::Log(log) if self.skip_done => log.has(&item.identity()),
            _ => false,
        }
    }

    /// Writes a page's text, which is empty or ends in a line feed. `--skip-done` will not skip a `partial` one.
    pub fn page(&mut self, identity: &Identity, name: &str, text: &str, partial: bool) -> Result<(), Stop> {
        let written = match &mut self.target {
            Target::Folder(folder) => folder.write(identity, name, text, partial).map(drop),
            Target::Log(log) if !partial => log.write(identity, text),
            _ if self.begun && !self.json && !text.is_empty() => return self.stream(&format!("\n{text}")),
            _ => return self.stream(text),
        };
        written.map_err(|cause| Stop::writing(&self.name, &cause))
    }

    /// Writes to a stream in one piece, so that two runs that append to one file do not mix their pages.
    pub fn stream(&mut self, text: &str) -> Result<(), Stop> {
        self.begun |= !text.is_empty();
        let written = match &mut self.target {
            Target::Stdout => io::stdout().write_all(text.as_bytes()),
            Target::File(file) => file.write_all(text.as_bytes()),
            Target::Appended(journal) | Target::Log(Log { journal, .. }) => {
                journal.hold().and_then(|mut held| held.append(text))
            }
            Target::Draft(draft) => draft.file.write_all(text.as_bytes()),
            Target::Folder(_) => Ok(()),
        };
        written.map_err(|cause| Stop::writing(&self.name, &cause))
    }

    /// Puts the `--output` file in place. After failures that left nothing to write, the old one stays.
    pub fn finish(self, failures: bool) -> Result<(), Stop> {
        match self.target {
            Target::Draft(draft) if self.begun || !failures => {
                draft.commit().map_err(|cause| Stop::writing(&self.name, &cause))
            }
            _ => Ok(()),
        }
    }
}
