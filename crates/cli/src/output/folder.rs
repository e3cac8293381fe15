//! `--out-dir`: a file for each page, and an index that says which page owns which file.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::sink::{json_rows, open_to_append};
use super::{atomic, names};

const INDEX: &str = ".pagelens-index";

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
    command: &'static str,
    extension: &'static str,
    index: File,
    /// The file that an earlier run of this subcommand wrote for each page.
    earlier: HashMap<String, String>,
    /// The pages whose file holds only the start of a result.
    partial: HashSet<String>,
    /// The earlier files' names in lower case. Each stays its page's own, even if the file has been deleted.
    reserved: HashSet<String>,
    /// For each stem that has collided, the last number tried, so that many `index.html` take linear time.
    numbers: HashMap<String, u64>,
}

impl Folder {
    pub fn open(path: &Path, command: &'static str, extension: &'static str) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        let (index, _) = open_to_append(&path.join(INDEX))?;
        let (mut earlier, mut partial, mut reserved) = (HashMap::new(), HashSet::new(), HashSet::new());
        for row in json_rows::<Row>(&path.join(INDEX))? {
            let Row { command: writer, source, file, partial: is_partial } = row?;
            reserved.insert(file.to_lowercase());
            if writer != command || !file.ends_with(extension) {
                continue;
            }
            if is_partial {
                partial.insert(source.clone());
            } else {
                partial.remove(&source);
            }
            // The index may have come with the folder from elsewhere, so it cannot point outside.
            if Path::new(&file).file_name().is_some_and(|name| *name == *file) {
                earlier.insert(source, file);
            }
        }
        Ok(Self {
            path: path.to_owned(),
            command,
            extension,
            index,
            earlier,
            partial,
            reserved,
            numbers: HashMap::new(),
        })
    }

    /// Whether an earlier run wrote this page's whole file, and it is still there.
    pub fn has(&self, identity: &str) -> bool {
        !self.partial.contains(identity) && self.earlier.get(identity).is_some_and(|file| self.path.join(file).exists())
    }

    /// Replaces the page's own file from an earlier run, and never any other.
    pub fn write(&mut self, identity: Option<&str>, name: &str, text: &str, partial: bool) -> io::Result<()> {
        let mut draft = atomic::draft(&self.path)?;
        draft.write_all(text.as_bytes())?;
        if let Some(file) = identity.and_then(|identity| self.earlier.get(identity)) {
            draft.persist(self.path.join(file))?;
            let changed = identity.filter(|identity| self.partial.contains(*identity) != partial);
            return self.record(changed, file.clone(), partial);
        }
        let stem = names::stem(name);
        let mut file = format!("{stem}{}", self.extension);
        loop {
            if !self.reserved.contains(&file.to_lowercase()) {
                match draft.persist_noclobber(self.path.join(&file)) {
                    Ok(_) => break,
                    Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
                    Err(other) => return Err(other.error),
                }
            }
            let number = self.numbers.entry(stem.clone()).and_modify(|number| *number += 1).or_insert(2);
            file = format!("{stem}-{number}{}", self.extension);
        }
        self.record(identity, file, partial)
    }

    fn record(&mut self, identity: Option<&str>, file: String, partial: bool) -> io::Result<()> {
        let Some(source) = identity.map(str::to_owned) else { return Ok(()) };
        let row = Row { command: self.command.to_owned(), source, file, partial };
        self.index.write_all((serde_json::to_string(&row)? + "\n").as_bytes())
    }
}
