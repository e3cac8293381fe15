//! `--out-dir`: a file for each page, and an index that says which page owns which file.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::journal::Journal;
use super::names;
use crate::input::Identity;

const INDEX: &str = ".pagelens-index";
/// Only the run that holds the index writes it, so the next run replaces one that a killed run left.
const DRAFT: &str = ".pagelens-draft";

#[derive(serde::Serialize, serde::Deserialize)]
struct Row {
    /// The subcommand that wrote the file, so that a page's summary does not replace its text.
    command: String,
    source: String,
    file: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
}

pub struct Folder {
    path: PathBuf,
    index: Journal,
    files: Files,
}

/// What the index says of other runs.
#[derive(Default)]
struct Files {
    command: &'static str,
    extension: &'static str,
    /// The file that this subcommand wrote for each page, and whether it holds only the start of a result.
    owned: HashMap<String, (String, bool)>,
    /// All files' names in lower case. Each stays its page's own, even if the file has been deleted.
    reserved: HashSet<String>,
    /// For each stem that has collided, the last number tried, so that many `index.html` take linear time.
    numbers: HashMap<String, u64>,
}

impl Files {
    fn see(&mut self, line: &[u8]) {
        let Ok(Row { command, source, file, partial }) = serde_json::from_slice(line) else { return };
        self.reserved.insert(file.to_lowercase());
        // The index may have come with the folder from elsewhere, so it cannot point outside.
        let is_inside = Path::new(&file).file_name().is_some_and(|name| *name == *file);
        if command == self.command && file.ends_with(self.extension) && is_inside {
            self.owned.insert(source, (file, partial));
        }
    }

    fn free_name(&mut self, folder: &Path, name: &str) -> String {
        let stem = names::stem(name);
        let mut file = format!("{stem}{}", self.extension);
        while self.reserved.contains(&file.to_lowercase()) || folder.join(&file).symlink_metadata().is_ok() {
            let number = self.numbers.entry(stem.clone()).and_modify(|number| *number += 1).or_insert(2);
            file = format!("{stem}-{number}{}", self.extension);
        }
        file
    }
}

impl Folder {
    pub fn open(path: &Path, command: &'static str, extension: &'static str) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        let (mut index, mut files) =
            (Journal::open(&path.join(INDEX))?, Files { command, extension, ..Files::default() });
        index.hold()?.catch_up(|line| files.see(line))?;
        Ok(Self { path: path.to_owned(), index, files })
    }

    /// Whether another run wrote this page's whole file, and it is still there.
    pub fn has(&self, page: &Identity) -> bool {
        let owned = key(page).and_then(|key| self.files.owned.get(&key));
        owned.is_some_and(|(file, partial)| !partial && self.path.join(file).exists())
    }

    /// The name of the file that another run wrote for this page.
    pub fn file_of(&self, page: &Identity) -> Option<&str> {
        self.files.owned.get(&key(page)?).map(|(file, _)| file.as_str())
    }

    /// Deletes that file. Its name stays the page's own.
    pub fn remove(&self, page: &Identity) -> io::Result<()> {
        match self.file_of(page).map(|file| fs::remove_file(self.path.join(file))) {
            Some(Err(cause)) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            _ => Ok(()),
        }
    }

    /// Replaces the page's own file from another run, and never any other. Returns the file's name.
    pub fn write(&mut self, page: &Identity, name: &str, text: &str, partial: bool) -> io::Result<String> {
        let mut index = self.index.hold()?;
        index.catch_up(|line| self.files.see(line))?;
        let draft = TempPath::try_from_path(self.path.join(DRAFT))?;
        // If one is there and stays, the next line says so.
        let _ = fs::remove_file(&draft);
        File::create_new(&draft)?.write_all(text.as_bytes())?;

        let (key, command) = (key(page), self.files.command);
        let mut record = |file: &str| {
            let Some(source) = key.clone() else { return Ok(()) };
            let row = Row { command: command.to_owned(), source, file: file.to_owned(), partial };
            index.append(&(serde_json::to_string(&row)? + "\n"))
        };
        // In an order that is safe to stop in: a row whose file is missing is only a page to do again.
        match key.as_ref().and_then(|key| self.files.owned.get(key)) {
            Some((file, true)) if !partial => {
                draft.persist(self.path.join(file))?;
                record(file).map(|()| file.clone())
            }
            Some((file, was_partial)) => {
                if partial && !was_partial {
                    record(file)?;
                }
                draft.persist(self.path.join(file))?;
                Ok(file.clone())
            }
            None => {
                let file = self.files.free_name(&self.path, name);
                record(&file)?;
                draft.persist_noclobber(self.path.join(&file))?;
                Ok(file)
            }
        }
    }
}

/// The index's `source`.
fn key(Identity { location, address, .. }: &Identity) -> Option<String> {
    let location = location.as_ref()?;
    Some(address.as_ref().map_or_else(|| location.clone(), |address| format!("{location} {address}")))
}
